/* Makes printf fill the runtime's buffer. The runtime puts this before the kernels of a CPU, with
 * the buffer's address as CTO_OUTPUT_ADDRESS, and before those of NVIDIA's GPUs. There the address
 * differs from run to run, so a kernel stores it in the program, which can then be cached.
 *
 * NVIDIA's compiler takes a variadic macro only where its last parameter has a name. */
#ifndef CUTOVER_DEVICE_DIVERTED_PRINTF_H
#define CUTOVER_DEVICE_DIVERTED_PRINTF_H

#include "device/output.h"

#ifdef CTO_NVIDIA
__asm__(".global .align 8 .u64 cto_output_address;");

CTO_FUNCTION void cto_store_output_address(ulong address) {
    __asm__ volatile("st.global.u64 [cto_output_address], %0;" ::"l"(address));
}

CTO_FUNCTION ulong cto_load_output_address(void) {
    ulong address;
    __asm__("ld.global.u64 %0, [cto_output_address];" : "=l"(address));
    return address;
}
#define CTO_OUTPUT_ADDRESS cto_load_output_address()
#endif

/* The host reads a missing argument as zero, so the zeros at the end need no room. */
static __attribute__((unused, noinline)) int cto_diverted_printf(const cto_arguments *given) {
    uint count = sizeof given->values / sizeof *given->values;
    CTO_ROLLED while (count > 1 && !given->values[count - 1]) count--;
    return cto_print_arguments((__global struct cto_output *)CTO_OUTPUT_ADDRESS, count,
                               given->values);
}

/* Passed by value to a function that stays apart, they would all take registers. */
CTO_FUNCTION __attribute__((always_inline)) int cto_pass_arguments(cto_arguments given) {
    return cto_diverted_printf(&given);
}

#define CTO_EIGHT_ARGUMENTS(a, b, c, d, e, f, g, h)                                      \
    cto_argument(a), cto_argument(b), cto_argument(c), cto_argument(d), cto_argument(e), \
        cto_argument(f), cto_argument(g), cto_argument(h)
#define CTO_PRINT_FIRST(format, a0, a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, a12, a13, a14,   \
                        a15, a16, a17, a18, a19, a20, a21, a22, a23, a24, a25, a26, a27, a28, a29, \
                        a30, a31, rest...)                                                         \
    cto_pass_arguments((cto_arguments){                                                            \
        {cto_argument(format), CTO_EIGHT_ARGUMENTS(a0, a1, a2, a3, a4, a5, a6, a7),                \
         CTO_EIGHT_ARGUMENTS(a8, a9, a10, a11, a12, a13, a14, a15),                                \
         CTO_EIGHT_ARGUMENTS(a16, a17, a18, a19, a20, a21, a22, a23),                              \
         CTO_EIGHT_ARGUMENTS(a24, a25, a26, a27, a28, a29, a30, a31)}})

#undef printf
#define printf(all...)                                                                           \
    CTO_PRINT_FIRST(all, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, \
                    0, 0, 0, 0, 0, 0, 0, 0, 0)

#endif
