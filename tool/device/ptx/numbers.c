/* Comparisons and conversions, built from the rules of CUDA's own conversions. A 16-bit real is
 * worked on as a float. */
#include "device/ptx/families.h"

#include "base/strings.h"
#include "device/ir/build.h"

#include <string.h>

static IrExpr *apply(PtxBuilder *builder, const char *name, IrExpr *value) {
    return ptx_call(builder, ptx_rule(builder, "%s", name), value->type, value, NULL);
}

IrExpr *ptx_flush(PtxBuilder *builder, IrExpr *value) {
    return ir_same_type(value->type, ptx_type("f32")) ? apply(builder, "ptx:flush", value) : value;
}

IrExpr *ptx_saturate(PtxBuilder *builder, IrExpr *value) {
    return ir_same_type(value->type, ptx_type("f32")) ? apply(builder, "ptx:saturate", value)
                                                      : ptx_refuse(builder, value->type);
}

/* The word for a 16-bit format in the names of rules, or NULL for any other type. */
static const char *narrow_format(const char *type) {
    return g_str_has_prefix(type, "f16")    ? "half"
           : g_str_has_prefix(type, "bf16") ? "bfloat16"
                                            : NULL;
}

static IrExpr *widen(PtxBuilder *builder, const char *type, IrExpr *value, bool flushes) {
    if (narrow_format(type)) {
        builder->has_failed |= flushes;
        return ptx_call(builder, ptx_rule(builder, "cto_%s_to_float", narrow_format(type)),
                        ptx_type("f32"), ir_convert(builder->module, ptx_type("u16"), value), NULL);
    }
    return flushes ? ptx_flush(builder, value) : value;
}

static IrExpr *join_halves(PtxBuilder *builder, IrExpr *low, IrExpr *high) {
    IrModule *module = builder->module;
    const IrType *word = ptx_type("u32");
    return ir_binary(
        module, IR_BIT_OR, ir_cast(module, word, low),
        ir_binary(module, IR_SHIFT_LEFT, ir_cast(module, word, high), ir_int(module, 16)));
}

/* Comparisons */

static IrExpr *compare(PtxBuilder *builder, const char *test, IrExpr *left, IrExpr *right) {
    static const struct {
        const char *name, *unsigned_name, *opposite;
        IrOperator op;
    } tests[] = {{"eq", "", "neu", IR_EQUAL},     {"ne", "", "equ", IR_NOT_EQUAL},
                 {"lt", "lo", "geu", IR_LESS},    {"le", "ls", "gtu", IR_LESS_EQUAL},
                 {"gt", "hi", "leu", IR_GREATER}, {"ge", "hs", "ltu", IR_GREATER_EQUAL},
                 {"nan", "", "num", IR_SET}};
    IrModule *module = builder->module;
    const Intrinsic *rule =
        left->type->kind == IR_FLOAT ? ptx_rule(builder, "ptx:compare.%s", test) : NULL;
    if (rule)
        return ir_convert(module, ir_bool_type(),
                          ptx_call(builder, rule, ptx_type("s32"), left, right, NULL));
    const IrType *promoted = left->type->size < 4 ? ptx_type("s32") : left->type;
    for (size_t i = 0; i < G_N_ELEMENTS(tests); i++) {
        if (g_str_equal(test, tests[i].opposite))
            return ir_unary(module, IR_NOT, compare(builder, tests[i].name, left, right));
        if (string_is_any(test, tests[i].name, tests[i].unsigned_name) && tests[i].op != IR_SET)
            return ir_binary(module, tests[i].op, ir_convert(module, promoted, left),
                             ir_convert(module, promoted, right));
    }
    return ptx_refuse(builder, ir_bool_type());
}

/* A narrow integer is cut where it is read, since the operator would promote it. */
static IrExpr *read_number(PtxInstruction *instruction, const char *type, bool flushes) {
    IrExpr *value = ptx_next(instruction, type);
    if (value->kind == IR_CAST && value->type->size < 4)
        value->is_implicit = false;
    return widen(instruction->builder, type, value, flushes);
}

static IrExpr *combine(PtxBuilder *builder, const char *logic, IrExpr *result,
                       const IrExpr *other) {
    if (!logic)
        return result;
    const IrOperator op = *logic == 'a' ? IR_AND : *logic == 'o' ? IR_OR : IR_NOT_EQUAL;
    return ir_binary(builder->module, op, result, ptx_again(builder, other));
}

/* What `set` writes: all ones, or the real 1. */
static IrExpr *as_number(PtxBuilder *builder, const char *type, IrExpr *truth) {
    IrModule *module = builder->module;
    builder->has_failed |= !string_is_any(type, "u32", "s32", "f32");
    IrExpr *one =
        *type == 'f' ? ir_real(module, ptx_type("f32"), 1) : ptx_word(builder, UINT32_MAX);
    return ir_conditional(module, truth, one, ir_zero(module, one->type));
}

void ptx_translate_comparison(PtxInstruction *instruction) {
    PtxBuilder *builder = instruction->builder;
    IrModule *module = builder->module;
    const char *test = ptx_require(instruction, "eq ne lt le gt ge lo ls hi hs ??u num nan");
    const char *logic = ptx_take(instruction, "and or xor");
    const bool flushes = ptx_take(instruction, "ftz");
    const char *result_type =
        g_str_equal(instruction->name, "set") ? ptx_take_type(instruction) : NULL;
    const char *type = ptx_take_type(instruction);
    builder->has_failed |= strchr(type, 'x') != NULL;

    const PtxOperand *opposite, *destination = ptx_take_pair(instruction, &opposite);
    IrExpr *left = read_number(instruction, type, flushes);
    IrExpr *result = compare(builder, test, left, read_number(instruction, type, flushes));
    IrExpr *other = logic ? ptx_next(instruction, "pred") : NULL;
    if (opposite) {
        result = ptx_declare(builder, "holds", result->type, result);
        other = other ? ptx_declare(builder, "other", other->type, other) : NULL;
        ptx_write(
            instruction, opposite,
            combine(builder, logic, ir_unary(module, IR_NOT, ptx_again(builder, result)), other));
    }
    result = combine(builder, logic, result, other);
    ptx_write(instruction, destination,
              result_type ? as_number(builder, result_type, result) : result);
}

/* Conversions */

typedef struct {
    const char *ptx, *cuda, *mode;
} Rounding;

static const Rounding roundings[] = {{"rn", "rn", "CTO_ROUND_NEAREST"},
                                     {"rz", "rz", "CTO_ROUND_ZERO"},
                                     {"rp", "ru", "CTO_ROUND_UP"},
                                     {"rm", "rd", "CTO_ROUND_DOWN"}};

typedef struct {
    PtxBuilder *builder;
    const char *to;
    const Rounding *rounding;
    bool rounds_to_integer, flushes, saturates, rectifies, stays_finite;
} Conversion;

/* The word for a type in the names of CUDA's conversions. */
static const char *cuda_word(const IrType *type) {
    if (type->kind == IR_FLOAT)
        return type->size == 4 ? "float" : "double";
    return type->size == 8 ? (type->is_signed ? "ll" : "ull") : type->is_signed ? "int" : "uint";
}

static const IrType *promoted(const IrType *type) {
    return type->size < 4 ? ir_integer_type(4, type->is_signed) : type;
}

static IrExpr *convert_as_cuda(const Conversion *conversion, const IrType *to, IrExpr *value) {
    PtxBuilder *builder = conversion->builder;
    return ptx_call(builder,
                    ptx_rule(builder, "__%s2%s_%s", cuda_word(value->type), cuda_word(to),
                             conversion->rounding->cuda),
                    to, value, NULL);
}

static uint64_t largest(const IrType *type) {
    return UINT64_MAX >> (64 - 8 * type->size + type->is_signed);
}

static IrExpr *limit(PtxBuilder *builder, const char *name, IrExpr *value, uint64_t bound) {
    const IrType *type = value->type;
    return ptx_call(
        builder,
        ptx_rule(builder, "ptx:%s.%c%d", name, type->is_signed ? 's' : 'u', 8 * (int)type->size),
        type, value, ir_integer(builder->module, type, bound), NULL);
}

static IrExpr *to_integer(const Conversion *conversion, IrExpr *value) {
    PtxBuilder *builder = conversion->builder;
    const IrType *to = ptx_type(conversion->to);
    const bool saturates = conversion->saturates || value->type->kind == IR_FLOAT;
    if (value->type->kind == IR_FLOAT)
        value = convert_as_cuda(conversion, promoted(to), value);
    if (saturates && value->type->is_signed && (!to->is_signed || to->size < value->type->size))
        value = limit(builder, "max", value, to->is_signed ? ~largest(to) : 0);
    if (saturates && largest(to) < largest(value->type))
        value = limit(builder, "min", value, largest(to));
    return ir_same_type(to, value->type) ? value : ir_cast(builder->module, to, value);
}

/* A wider number goes by way of a float that is rounded to odd, so it is rounded only once. */
static IrExpr *to_narrow(const Conversion *conversion, IrExpr *value) {
    PtxBuilder *builder = conversion->builder;
    const IrType *from = value->type;
    const char *format = narrow_format(conversion->to);
    if (from->kind != IR_FLOAT || from->size == 8) {
        const char *source = from->kind == IR_FLOAT ? "double"
                             : from->is_signed      ? "signed"
                                                    : "unsigned";
        value = ptx_call(builder, ptx_rule(builder, "cto_odd_from_%s", source), ptx_type("f32"),
                         value, NULL);
    }
    if (conversion->saturates)
        value = ptx_saturate(builder, value);
    if (conversion->rectifies)
        value = apply(builder, "ptx:rectify", value);
    if (conversion->stays_finite)
        value = apply(builder, ir_format(builder->module, "ptx:finite.%s", format), value);
    if (conversion->rounding == roundings)
        return ptx_call(builder, ptx_rule(builder, "cto_%s_from_float", format), ptx_type("u16"),
                        value, NULL);
    return ptx_call(builder,
                    ptx_specialize(builder, ptx_rule(builder, "ptx:round.%s", format),
                                   conversion->rounding->mode, NULL),
                    ptx_type("u16"), value, NULL);
}

static IrExpr *convert(const Conversion *conversion, IrExpr *value) {
    PtxBuilder *builder = conversion->builder;
    const IrType *to = ptx_type(conversion->to);
    if (value->type->kind == IR_INTEGER)
        value = ir_convert(builder->module, promoted(value->type), value);
    if (to->kind == IR_INTEGER && !narrow_format(conversion->to))
        return to_integer(conversion, value);
    if (conversion->rounds_to_integer)
        value =
            apply(builder, ir_format(builder->module, "ptx:%si", conversion->rounding->ptx), value);
    if (narrow_format(conversion->to))
        return to_narrow(conversion, value);
    if (to->size == 8 && value->type->size == 4)
        value = ir_cast(builder->module, to, value);
    else if (!ir_same_type(to, value->type))
        value = convert_as_cuda(conversion, to, value);
    value = conversion->flushes ? ptx_flush(builder, value) : value;
    return conversion->saturates ? ptx_saturate(builder, value) : value;
}

void ptx_translate_conversion(PtxInstruction *instruction) {
    PtxBuilder *builder = instruction->builder;
    Conversion conversion = {builder, ptx_take_type(instruction), .rounding = roundings};
    const char *from = ptx_take_type(instruction);
    const char *rounding = ptx_take(instruction, "rn rz rp rm rni rzi rpi rmi");
    for (size_t i = 0; rounding && i < G_N_ELEMENTS(roundings); i++)
        if (g_str_has_prefix(rounding, roundings[i].ptx))
            conversion.rounding = &roundings[i];
    conversion.rounds_to_integer = rounding && rounding[2];
    conversion.flushes = ptx_take(instruction, "ftz");
    conversion.saturates = ptx_take(instruction, "sat");
    conversion.rectifies = narrow_format(conversion.to) && ptx_take(instruction, "relu");
    conversion.stays_finite = narrow_format(conversion.to) && ptx_take(instruction, "satfinite");
    builder->has_failed |= strchr(from, 'x') != NULL;

    const PtxOperand *destination = ptx_take_operand(instruction);
    IrExpr *value = convert(&conversion, read_number(instruction, from, conversion.flushes));
    if (strchr(conversion.to, 'x'))
        value = join_halves(builder, convert(&conversion, read_number(instruction, from, false)),
                            value);
    ptx_write(instruction, destination, value);
}
