/* One loop, made for each type from how it is read, summed and written. */
#include "collectives/reduce.h"

#include <cutover/float16_bits.h>
#include <stdint.h>

#define SAME(value) (value)
#define TO_HALF(value) cto_half_round((float)(value), ctoRoundNearest)
#define TO_BFLOAT16(value) cto_bfloat16_round((float)(value), ctoRoundNearest)

/* `Value` compares and divides, and `Sum` adds and multiplies without overflow.
 * NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types. */
#define DEFINE_REDUCTION(name, Stored, Value, Sum, read, write)                                 \
    static void name(void *parts, int ranks, size_t count, ctocclRedOp_t op) {                  \
        Stored *elements = parts;                                                               \
        for (size_t i = 0; i < count; i++) {                                                    \
            Value result = read(elements[i]);                                                   \
            for (int rank = 1; rank < ranks; rank++) {                                          \
                const Value next = read(elements[(size_t)rank * count + i]);                    \
                if (op == ctocclSum || op == ctocclAvg)                                         \
                    result = (Value)((Sum)result + (Sum)next);                                  \
                else if (op == ctocclProd)                                                      \
                    result = (Value)((Sum)result * (Sum)next);                                  \
                else if (result != result || (op == ctocclMax ? next > result : next < result)) \
                    result = next;                                                              \
            }                                                                                   \
            elements[i] = (Stored)write(op == ctocclAvg ? result / (Value)ranks : result);      \
        }                                                                                       \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

/* NOLINTBEGIN(misc-redundant-expression, bugprone-signed-char-misuse, cert-str34-c): a NaN differs
 * from itself, and bytes are numbers here. */
DEFINE_REDUCTION(reduce_int8, int8_t, int64_t, uint64_t, SAME, SAME)
DEFINE_REDUCTION(reduce_uint8, uint8_t, uint64_t, uint64_t, SAME, SAME)
DEFINE_REDUCTION(reduce_int32, int32_t, int64_t, uint64_t, SAME, SAME)
DEFINE_REDUCTION(reduce_uint32, uint32_t, uint64_t, uint64_t, SAME, SAME)
DEFINE_REDUCTION(reduce_int64, int64_t, int64_t, uint64_t, SAME, SAME)
DEFINE_REDUCTION(reduce_uint64, uint64_t, uint64_t, uint64_t, SAME, SAME)
DEFINE_REDUCTION(reduce_half, uint16_t, double, double, cto_half_to_float, TO_HALF)
DEFINE_REDUCTION(reduce_float, float, double, double, SAME, SAME)
DEFINE_REDUCTION(reduce_double, double, double, double, SAME, SAME)
DEFINE_REDUCTION(reduce_bfloat16, uint16_t, double, double, cto_bfloat16_to_float, TO_BFLOAT16)
/* NOLINTEND(misc-redundant-expression, bugprone-signed-char-misuse, cert-str34-c) */

static const struct {
    size_t size;
    void (*reduce)(void *parts, int ranks, size_t count, ctocclRedOp_t op);
} types[ctocclNumTypes] = {
    [ctocclInt8] = {1, reduce_int8},      [ctocclUint8] = {1, reduce_uint8},
    [ctocclInt32] = {4, reduce_int32},    [ctocclUint32] = {4, reduce_uint32},
    [ctocclInt64] = {8, reduce_int64},    [ctocclUint64] = {8, reduce_uint64},
    [ctocclFloat16] = {2, reduce_half},   [ctocclFloat32] = {4, reduce_float},
    [ctocclFloat64] = {8, reduce_double}, [ctocclBfloat16] = {2, reduce_bfloat16},
};

size_t cto_ccl_type_size(ctocclDataType_t type) {
    return (unsigned)type < ctocclNumTypes ? types[type].size : 0;
}

void cto_ccl_reduce(void *parts, int ranks, size_t count, ctocclDataType_t type, ctocclRedOp_t op) {
    types[type].reduce(parts, ranks, count, op);
}
