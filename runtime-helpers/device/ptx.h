/* PTX instructions that are more than one C operator, in portable form.
 *
 * With constant operands these fold to little, and NVIDIA's assembler finds its instruction again.
 */
#ifndef CUTOVER_DEVICE_PTX_H
#define CUTOVER_DEVICE_PTX_H

#include "device/base.h"

/* Bit 4a + 2b + c of `table` is the result for the bits a, b and c. */
CTO_FUNCTION uint cto_lop3(uint a, uint b, uint c, uint table) {
    /* The table's algebraic normal form: which products of the inputs it is the XOR of. A constant
     * table leaves just those, so 0x96 is a ^ b ^ c with no work for the optimiser. */
    uint terms = table ^ (table << 1 & 0xaa);
    terms ^= terms << 2 & 0xcc;
    terms ^= terms << 4 & 0xf0;
    return (terms & 1 ? ~0u : 0) ^ (terms & 2 ? c : 0) ^ (terms & 4 ? b : 0) ^
           (terms & 8 ? b & c : 0) ^ (terms & 16 ? a : 0) ^ (terms & 32 ? a & c : 0) ^
           (terms & 64 ? a & b : 0) ^ (terms & 128 ? a & b & c : 0);
}

/* PTX shifts everything out where C takes the distance modulo the width. */
CTO_FUNCTION uint cto_shl_b32(uint a, uint distance) { return distance < 32 ? a << distance : 0; }
CTO_FUNCTION uint cto_shr_u32(uint a, uint distance) { return distance < 32 ? a >> distance : 0; }
CTO_FUNCTION int cto_shr_s32(int a, uint distance) { return a >> (distance < 32 ? distance : 31); }
CTO_FUNCTION ulong cto_shl_b64(ulong a, uint distance) { return distance < 64 ? a << distance : 0; }
CTO_FUNCTION ulong cto_shr_u64(ulong a, uint distance) { return distance < 64 ? a >> distance : 0; }
CTO_FUNCTION long cto_shr_s64(long a, uint distance) {
    return a >> (distance < 64 ? distance : 63);
}

/* Bit fields. Only the low byte of a position or a length counts. */

#define CTO_BIT_FIELDS(bits, Signed, Unsigned, insert)                                        \
    CTO_FUNCTION Unsigned cto_field_mask_##bits(uint length) {                                \
        return ~cto_shl_b##bits(~(Unsigned)0, length & 0xff);                                 \
    }                                                                                         \
    CTO_FUNCTION Unsigned cto_bfe_u##bits(Unsigned a, uint position, uint length) {           \
        return cto_shr_u##bits(a, position & 0xff) & cto_field_mask_##bits(length);           \
    }                                                                                         \
    CTO_FUNCTION Signed cto_bfe_s##bits(Signed a, uint position, uint length) {               \
        Unsigned mask = cto_field_mask_##bits(length),                                        \
                 field = cto_shr_s##bits(a, position & 0xff) & mask;                          \
        return (Signed)(field & ~(mask >> 1) ? field | ~mask : field);                        \
    }                                                                                         \
    CTO_FUNCTION Unsigned insert(Unsigned field, Unsigned base, uint position, uint length) { \
        Unsigned mask = cto_shl_b##bits(cto_field_mask_##bits(length), position & 0xff);      \
        return (base & ~mask) | (cto_shl_b##bits(field, position & 0xff) & mask);             \
    }
CTO_BIT_FIELDS(32, int, uint, cto_bfi)
CTO_BIT_FIELDS(64, long, ulong, cto_bfi_b64)
#undef CTO_BIT_FIELDS

/* On NVIDIA this is the warp's slot in its multiprocessor, which may differ from its rank. */
CTO_FUNCTION uint cto_warp_id(uint thread) {
    uint warp = thread / 32;
#ifdef CTO_NVIDIA
    __asm__ volatile("mov.u32 %0, %%warpid;" : "=r"(warp));
#endif
    return warp;
}

CTO_FUNCTION uint cto_vabsdiff4_add(uint a, uint b, uint sum) {
    for (int shift = 0; shift < 32; shift += 8) {
        uint left = a >> shift & 0xff, right = b >> shift & 0xff;
        sum += left < right ? right - left : left - right;
    }
    return sum;
}

#endif
