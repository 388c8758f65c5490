/* Sobol's direction numbers, from the primitive polynomials and starting values of Joe and Kuo. */
#include "libraries/rand/generator.h"

#include "core/log.h"

#include "sobol_table.h"

#ifdef SOBOL_TABLE_IS_MISSING
static const unsigned short polynomials[] = {3}, starts[] = {1};
enum { DIMENSIONS = 0 };
#else
enum { DIMENSIONS = sizeof polynomials / sizeof *polynomials + 1 };
#endif

bool cto_sobol_has_dimensions(unsigned dimensions) {
    if (dimensions > DIMENSIONS)
        cto_report("cuRAND: Sobol's generators have %d dimensions, from the table in Boost's "
                   "headers when the runtime was built",
                   DIMENSIONS);
    return dimensions <= DIMENSIONS;
}

/* Each number after the starting ones follows from those before, by the polynomial's recurrence. */
static void follow(unsigned polynomial, const unsigned short *start, unsigned long long *numbers) {
    const int degree = 31 - __builtin_clz(polynomial);
    for (int i = 0; i < 64; i++) {
        numbers[i] =
            i < degree ? (unsigned long long)start[i] << (63 - i) : numbers[i - degree] >> degree;
        for (int back = 1; i >= degree && back <= degree; back++)
            numbers[i] ^= polynomial >> (degree - back) & 1 ? numbers[i - back] : 0;
    }
}

unsigned long long *cto_sobol_directions(unsigned dimensions) {
    const size_t row = sizeof starts / sizeof *starts / (sizeof polynomials / sizeof *polynomials);
    unsigned long long *numbers = calloc(dimensions, sizeof(unsigned long long[64]));
    for (int i = 0; numbers && i < 64; i++)
        numbers[i] = 1ull << (63 - i);
    for (size_t i = 0; numbers && i + 1 < dimensions; i++)
        follow(polynomials[i], starts + i * row, numbers + (i + 1) * 64);
    return numbers;
}
