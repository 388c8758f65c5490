/* The steps of mma.h without tensor cores, from the factors that all the lanes have published.
 *
 * Reals are summed as an H100 sums them: the exact products and the old sum are cut, towards zero,
 * 25 places below the largest exponent among them. Their total is cut to a float, or rounded to a
 * half.
 */
#ifndef CUTOVER_DEVICE_MMA_EMULATION_H
#define CUTOVER_DEVICE_MMA_EMULATION_H

#include "device/float16.h"
#include "device/ptx_fp8.h"

enum { CTO_MMA_WORDS = 6, CTO_MMA_B_WORD = 4, CTO_MMA_KEPT_PLACES = 25 };

/* The formats of factors, by PTX's names. Volta's shape has only halves, and gives their layout. */
enum {
    CTO_MMA_f16,
    CTO_MMA_bf16,
    CTO_MMA_tf32,
    CTO_MMA_f64,
    CTO_MMA_e4m3,
    CTO_MMA_e5m2,
    CTO_MMA_s8,
    CTO_MMA_u8,
    CTO_MMA_s4,
    CTO_MMA_u4,
    CTO_MMA_row,
    CTO_MMA_col
};

/* On sub-groups each lane keeps its own words, and all must ask for the same word at once. */
#ifdef CTO_SUB_GROUP
#include "device/sub_groups.h"
typedef const uint *cto_mma_words;
#define cto_mma_word(view, holder, word) cto_read_lane((view).words[word], holder)
#else
typedef const CTO_SHARED uint *cto_mma_words;
#define cto_mma_word(view, holder, word) (view).words[(holder) * CTO_MMA_WORDS + (word)]
#endif

/* One lane's view of a step. */
typedef struct {
    cto_mma_words words;
    uint lane;
    int a_format, b_format, depth;
    bool saturates;
} cto_mma_view;

#define CTO_MMA_VIEW(lanes, lane, a, b, depth, saturates) \
    ((cto_mma_view){(cto_mma_words)(lanes), lane, CTO_MMA_##a, CTO_MMA_##b, depth, saturates})

/* Word `index` of the row, and of the column, that meet in a lane's sum number `element`. */

CTO_FUNCTION uint cto_mma_row_word(cto_mma_view view, int element, int index) {
    uint holder = view.lane / 4 * 4 + index % 4;
    return cto_mma_word(view, holder, index / 4 * 2 + element / 2);
}

CTO_FUNCTION uint cto_mma_column_word(cto_mma_view view, int element, int index) {
    uint holder = (view.lane % 4 * 2 + element % 2) * 4 + index % 4;
    return cto_mma_word(view, holder, CTO_MMA_B_WORD + index / 4);
}

/* Reals */

/* The bits that tf32 lacks are ignored, so a float that was not rounded first is truncated. */
CTO_FUNCTION float cto_mma_real(int format, uint word, int k) {
    switch (format) {
    case CTO_MMA_f16: return cto_half_to_float((ushort)(word >> k % 2 * 16));
    case CTO_MMA_bf16: return cto_bfloat16_to_float((ushort)(word >> k % 2 * 16));
    case CTO_MMA_e4m3: return cto_decode_e4m3(word >> k % 4 * 8);
    case CTO_MMA_e5m2: return cto_decode_e5m2(word >> k % 4 * 8);
    default: return as_float(word & 0xffffe000);
    }
}

/* A subnormal number has its format's least exponent. */
CTO_FUNCTION int cto_mma_exponent(float value, int least) {
    int exponent = (int)(as_uint(value) >> 23 & 0xff) - 127;
    return value == 0 ? -512 : exponent < least ? least : exponent;
}

/* A result that will become a half is rounded to odd, so that it is rounded only once. */
CTO_FUNCTION float cto_mma_dot(const float *a, const float *b, int count, int least, float sum,
                               bool is_for_half) {
    float plain = sum;
    int top = cto_mma_exponent(sum, is_for_half ? -14 : -126);
    for (int k = 0; k < count; k++) {
        int exponent = cto_mma_exponent(a[k], least) + cto_mma_exponent(b[k], least);
        top = exponent > top ? exponent : top;
        plain += a[k] * b[k];
    }
    if (!isfinite(plain) || top < -100 || top > 127) /* The scale below would not be a float. */
        return plain;

    float scale = as_float((uint)(127 + CTO_MMA_KEPT_PLACES - top) << 23);
    long total = (int)(sum * scale);
    for (int k = 0; k < count; k++)
        total += (int)(a[k] * b[k] * scale);
    float nearest = (float)total;
    bool too_far = total < 0 ? (long)nearest < total : (long)nearest > total;
    return as_float((as_uint(nearest) - too_far) | (is_for_half && (long)nearest != total)) / scale;
}

/* Adds the view's depth of products, from number `first` on, in one pass of the tensor core. */
CTO_FUNCTION float cto_mma_pass(cto_mma_view view, int element, int first, float sum,
                                bool is_for_half) {
    const int per_word = view.a_format == CTO_MMA_tf32 ? 1 : 2;
    float a[16], b[16];
    for (int i = 0, k = first; i < view.depth; i++, k++) {
        a[i] = cto_mma_real(view.a_format, cto_mma_row_word(view, element, k / per_word), k);
        b[i] = cto_mma_real(view.b_format, cto_mma_column_word(view, element, k / per_word), k);
    }
    return cto_mma_dot(a, b, view.depth, view.a_format == CTO_MMA_f16 ? -14 : -126, sum,
                       is_for_half);
}

/* Each cto_mma_KIND(view, index, sum) gives a lane's register number `index` of the result. */

CTO_FUNCTION float cto_mma_f32(cto_mma_view view, int index, float sum) {
    return cto_mma_pass(view, index, 0, sum, false);
}

CTO_FUNCTION uint cto_mma_f16(cto_mma_view view, int index, uint sums) {
    return cto_half2_from_floats(
        cto_mma_pass(view, 2 * index, 0, cto_mma_real(CTO_MMA_f16, sums, 0), true),
        cto_mma_pass(view, 2 * index + 1, 0, cto_mma_real(CTO_MMA_f16, sums, 1), true));
}

/* An H100 widens the factors to halves, and takes the low and the high half of each word apart. */
CTO_FUNCTION float cto_mma_fp8(cto_mma_view view, int index, float sum) {
    float total = 0;
    for (int pass = 0; pass < 2; pass++) {
        float a[16], b[16];
        for (int i = 0; i < 16; i++) {
            a[i] =
                cto_mma_real(view.a_format, cto_mma_row_word(view, index, i / 2), 2 * pass + i % 2);
            b[i] = cto_mma_real(view.b_format, cto_mma_column_word(view, index, i / 2),
                                2 * pass + i % 2);
        }
        total = cto_mma_dot(a, b, 16, -14, total, false);
    }
    return total + sum;
}

#ifdef CTO_HAS_DOUBLE
CTO_FUNCTION double cto_mma_double(cto_mma_view view, uint holder, int word) {
    const ulong high = cto_mma_word(view, holder, word + 1);
    return as_double((long)(high << 32 | cto_mma_word(view, holder, word)));
}

CTO_FUNCTION double cto_mma_f64(cto_mma_view view, int index, double sum) {
    for (uint k = 0; k < 4; k++)
        sum = fma(cto_mma_double(view, view.lane / 4 * 4 + k, 0),
                  cto_mma_double(view, (view.lane % 4 * 2 + index) * 4 + k, CTO_MMA_B_WORD), sum);
    return sum;
}
#endif

/* Integers */

CTO_FUNCTION int cto_mma_integer(int format, uint word, int width, int k) {
    const uint raised = word >> k * width % 32 << (32 - width);
    return format == CTO_MMA_s8 || format == CTO_MMA_s4 ? (int)raised >> (32 - width)
                                                        : (int)(raised >> (32 - width));
}

CTO_FUNCTION int cto_mma_s32(cto_mma_view view, int index, int sum) {
    const int width = view.a_format >= CTO_MMA_s4 ? 4 : 8;
    long total = sum;
    for (int k = 0; k < view.depth; k++)
        total += cto_mma_integer(view.a_format, cto_mma_row_word(view, index, k * width / 32),
                                 width, k) *
                 cto_mma_integer(view.b_format, cto_mma_column_word(view, index, k * width / 32),
                                 width, k);
    return (int)(view.saturates ? min(max(total, (long)INT_MIN), (long)INT_MAX) : total);
}

/* Volta's shape is four products at once. Each has one quad of lanes from each half of the warp,
 * and a lane holds four halves of each factor: a whole line along k, or one k of four lines. */

CTO_FUNCTION float cto_mma_volta_factor(cto_mma_view view, int word, bool is_along_k, uint line,
                                        uint k) {
    const uint holder = line / 4 * 16 + (view.lane & 12) + (is_along_k ? line % 4 : k);
    const uint index = is_along_k ? k : line % 4;
    return cto_mma_real(CTO_MMA_f16, cto_mma_word(view, holder, word + index / 2), (int)index);
}

/* An H100 does this shape without its tensor cores, and adds the old sum last. */
CTO_FUNCTION float cto_mma_volta(cto_mma_view view, uint row, uint column, float sum) {
    float total = 0;
    for (uint k = 0; k < 4; k++)
        total +=
            cto_mma_volta_factor(view, 0, view.a_format == CTO_MMA_row, view.lane / 16 * 4 + row,
                                 k) *
            cto_mma_volta_factor(view, CTO_MMA_B_WORD, view.b_format == CTO_MMA_col, column, k);
    return total + sum;
}

CTO_FUNCTION float cto_mma_volta_f32(cto_mma_view view, uint index, float sum) {
    return cto_mma_volta(view, (view.lane & 1) | (index & 2), (index & 5) | (view.lane & 2), sum);
}

CTO_FUNCTION uint cto_mma_volta_f16(cto_mma_view view, uint index, uint sums) {
    return cto_half2_from_floats(
        cto_mma_volta(view, view.lane % 4, 2 * index, cto_mma_real(CTO_MMA_f16, sums, 0)),
        cto_mma_volta(view, view.lane % 4, 2 * index + 1, cto_mma_real(CTO_MMA_f16, sums, 1)));
}

/* wmma takes tf32 four at a time. */
CTO_FUNCTION float cto_mma_twice(cto_mma_view view, int index, float sum) {
    return cto_mma_pass(view, index, view.depth, cto_mma_f32(view, index, sum), false);
}

/* All of a lane's registers. The loop stays a loop, since a kernel may have hundreds of steps. */
#define CTO_MMA_ALL(kind, Sum)                                                       \
    CTO_FUNCTION void cto_mma_all_##kind(cto_mma_view view, void *sums, int count) { \
        _Pragma("GCC unroll 1") for (int i = 0; i < count; i++)((Sum *)sums)[i] =    \
            cto_mma_##kind(view, i, ((Sum *)sums)[i]);                               \
    }
CTO_MMA_ALL(f32, float)
CTO_MMA_ALL(f16, uint)
CTO_MMA_ALL(fp8, float)
CTO_MMA_ALL(s32, int)
CTO_MMA_ALL(volta_f32, float)
CTO_MMA_ALL(volta_f16, uint)
CTO_MMA_ALL(twice, float)
#ifdef CTO_HAS_DOUBLE
CTO_MMA_ALL(f64, double)
#endif
#undef CTO_MMA_ALL

#define cto_mma_registers(count, kind, Sums, view, sums) \
    __extension__({                                      \
        Sums cto_sums = (sums);                          \
        cto_mma_all_##kind(view, &cto_sums, count);      \
        cto_sums;                                        \
    })

/* wmma's steps. */

#define CTO_WMMA(kind, format, depth, Sums, lanes, lane, sums) \
    cto_mma_registers(4, kind, Sums, CTO_MMA_VIEW(lanes, lane, format, format, depth, false), sums)
#define CTO_WMMA_half(Sums, lanes, lane, sums) CTO_WMMA(f32, f16, 16, Sums, lanes, lane, sums)
#define CTO_WMMA_bfloat16(Sums, lanes, lane, sums) CTO_WMMA(f32, bf16, 16, Sums, lanes, lane, sums)
#define CTO_WMMA_tf32(Sums, lanes, lane, sums) CTO_WMMA(twice, tf32, 4, Sums, lanes, lane, sums)
#define CTO_WMMA_char(Sums, lanes, lane, sums) CTO_WMMA(s32, s8, 16, Sums, lanes, lane, sums)
#define CTO_WMMA_uchar(Sums, lanes, lane, sums) CTO_WMMA(s32, u8, 16, Sums, lanes, lane, sums)
#define cto_mma_lanes(format, Sums, lanes, lane, sums) CTO_WMMA_##format(Sums, lanes, lane, sums)

#endif
