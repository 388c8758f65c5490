/* The table of jumps over XORWOW's subsequences, against the squares from which it follows. */
#include "require.h"

#include <cutover/rand_kernel.h>
#include <string.h>

static void compare(unsigned long long count) {
    unsigned one_subsequence[CTO_XORWOW_WORDS] = {2};
    for (int i = 0; i < 67; i++)
        cto_xorwow_square(one_subsequence);
    ctorandState expected, got;
    ctorand_init(5, 0, 0, &expected);
    cto_xorwow_jump(expected.v, one_subsequence, count);
    ctorand_init(5, count, 0, &got);
    REQUIRE(memcmp(got.v, expected.v, sizeof got.v) == 0);
}

int main(void) {
    for (int bit = 0; bit < 64; bit += 2)
        for (unsigned long long digit = 1; digit < 4; digit++)
            compare(digit << bit);
    compare(0x9e3779b97f4a7c15);
    compare(~0ull);
    return 0;
}
