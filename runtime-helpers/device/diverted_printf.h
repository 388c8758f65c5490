/* Makes printf fill the buffer at CTO_OUTPUT_ADDRESS. The runtime puts this before the kernels of
 * a CPU. */
#ifndef CUTOVER_DEVICE_DIVERTED_PRINTF_H
#define CUTOVER_DEVICE_DIVERTED_PRINTF_H

#include "device/output.h"

/* The host reads a missing argument as zero, so the zeros at the end need no room. */
static __attribute__((unused, noinline)) int cto_diverted_printf(cto_arguments given) {
    uint count = sizeof given.values / sizeof *given.values;
    while (count > 1 && !given.values[count - 1])
        count--;
    return cto_printf((__global struct cto_output *)CTO_OUTPUT_ADDRESS, count, given);
}

#define CTO_EIGHT_ARGUMENTS(a, b, c, d, e, f, g, h)                                      \
    cto_argument(a), cto_argument(b), cto_argument(c), cto_argument(d), cto_argument(e), \
        cto_argument(f), cto_argument(g), cto_argument(h)
#define CTO_PRINT_FIRST(format, a0, a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, a12, a13, a14,   \
                        a15, a16, a17, a18, a19, a20, a21, a22, a23, a24, a25, a26, a27, a28, a29, \
                        a30, a31, ...)                                                             \
    cto_diverted_printf((cto_arguments){                                                           \
        {cto_argument(format), CTO_EIGHT_ARGUMENTS(a0, a1, a2, a3, a4, a5, a6, a7),                \
         CTO_EIGHT_ARGUMENTS(a8, a9, a10, a11, a12, a13, a14, a15),                                \
         CTO_EIGHT_ARGUMENTS(a16, a17, a18, a19, a20, a21, a22, a23),                              \
         CTO_EIGHT_ARGUMENTS(a24, a25, a26, a27, a28, a29, a30, a31)}})

#undef printf
#define printf(...)                                                                                \
    CTO_PRINT_FIRST(__VA_ARGS__, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, \
                    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)

#endif
