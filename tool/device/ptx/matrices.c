/* ldmatrix, stmatrix, movmatrix and mma. Each becomes one warp operation of all lanes, which is the
 * same instruction on NVIDIA. Elsewhere a lane publishes its row's address, or its factors. */
#include "device/ptx/families.h"

#include "device/passes/edit.h"

#include <string.h>

static void take_layout(PtxInstruction *instruction) {
    ptx_require(instruction, "sync");
    ptx_require(instruction, "aligned");
    ptx_require(instruction, "m8n8");
    ptx_require(instruction, "b16");
}

void ptx_translate_matrix_access(PtxInstruction *instruction) {
    PtxBuilder *builder = instruction->builder;
    take_layout(instruction);
    const char *count = ptx_require(instruction, "x1 x2 x4");
    const Intrinsic *rule = ptx_rule(builder, "ptx:%s.%s%s", instruction->name, count,
                                     ptx_take(instruction, "trans") ? "_trans" : "");
    const bool is_shared = ptx_take(instruction, PTX_SHARED);
    const IrType *type = ptx_vector_type(builder, ptx_type("u32"), count[1] - '0');

    const PtxOperand *destination =
        *instruction->name == 'l' ? ptx_take_operand(instruction) : NULL;
    IrExpr *row = ptx_read_shared_address(instruction, ptx_take_operand(instruction), is_shared);
    IrExpr *stored =
        destination ? NULL : ptx_read(instruction, ptx_take_operand(instruction), type);
    IrExpr *access =
        ptx_call(builder, rule, destination ? type : ir_void_type(), ptx_all_lanes(builder), row,
                 ptx_shared_origin(builder), stored, NULL);
    if (destination)
        ptx_write(instruction, destination, access);
    else
        ptx_emit(builder, access);
}

void ptx_translate_matrix_move(PtxInstruction *instruction) {
    PtxBuilder *builder = instruction->builder;
    take_layout(instruction);
    ptx_require(instruction, "trans");
    const PtxOperand *destination = ptx_take_operand(instruction);
    ptx_write(instruction, destination,
              ptx_call(builder, ptx_rule(builder, "ptx:movmatrix"), ptx_type("u32"),
                       ptx_all_lanes(builder), ptx_next(instruction, "b32"), NULL));
}

/* mma */

typedef struct {
    const char *shape, *sum, *factors; /* the last two as patterns of PTX's types */
    unsigned sums, a_words, b_words;   /* a lane's registers */
    const char *emulation;             /* the function of mma_emulation.h that gives one sum */
} Shape;

static const Shape shapes[] = {
    {"m16n8k8", "f32", "*f16", 4, 2, 1, "f32"},     {"m16n8k16", "f32", "*f16", 4, 4, 2, "f32"},
    {"m16n8k8", "f16", "f16", 2, 2, 1, "f16"},      {"m16n8k16", "f16", "f16", 2, 4, 2, "f16"},
    {"m16n8k4", "f32", "tf32", 4, 2, 1, "f32"},     {"m16n8k8", "f32", "tf32", 4, 4, 2, "f32"},
    {"m16n8k32", "f32", "e?m?", 4, 4, 2, "fp8"},    {"m8n8k16", "s32", "?8", 2, 1, 1, "s32"},
    {"m16n8k16", "s32", "?8", 4, 2, 1, "s32"},      {"m16n8k32", "s32", "?8", 4, 4, 2, "s32"},
    {"m8n8k32", "s32", "?4", 2, 1, 1, "s32"},       {"m16n8k32", "s32", "?4", 4, 2, 1, "s32"},
    {"m16n8k64", "s32", "?4", 4, 4, 2, "s32"},      {"m8n8k4", "f64", "f64", 2, 2, 2, "f64"},
    {"m8n8k4", "f32", "f16", 8, 2, 2, "volta_f32"}, {"m8n8k4", "f16", "f16", 4, 2, 2, "volta_f16"},
};

static const Shape *find_shape(const char *name, const char *sum, const char *a, const char *b) {
    for (const Shape *shape = shapes; shape < shapes + G_N_ELEMENTS(shapes); shape++)
        if (g_str_equal(name, shape->shape) && g_str_equal(sum, shape->sum) &&
            g_pattern_match_simple(shape->factors, a) && g_pattern_match_simple(shape->factors, b))
            return shape;
    return NULL;
}

/* The record that mma.h and mma_emulation.h expect. */
static const IrType *factors_type(PtxBuilder *builder) {
    IrModule *module = builder->module;
    const IrType *type = g_hash_table_lookup(builder->records, "mma_factors");
    if (type)
        return type;
    IrRecord *record = edit_new_record(module, "mma_factors");
    record->declaration.is_library = true;
    edit_add_field(module, record, "wide", ir_array_type(module, ptx_type("u32"), 4), 0);
    edit_add_field(module, record, "narrow", ir_array_type(module, ptx_type("u32"), 2), 0);
    type = ir_record_type(module, record);
    g_hash_table_insert(builder->records, "mma_factors", (IrType *)type);
    return type;
}

/* A double takes two words, the low one first. */
static IrExpr *read_factor(PtxInstruction *instruction, const IrField *field, unsigned count,
                           bool is_double) {
    PtxBuilder *builder = instruction->builder;
    IrModule *module = builder->module;
    const IrType *word = ptx_type("u32");
    IrExpr *words = ir_expr(module, IR_AGGREGATE, field->type, NULL, NULL);
    const PtxOperand *operand = ptx_take_operand(instruction);
    IrExpr *value = ptx_read(instruction, operand,
                             is_double ? ptx_type("u64") : ptx_vector_type(builder, word, count));
    if (is_double) {
        g_ptr_array_add(words->operands, ir_cast(module, word, ptx_again(builder, value)));
        g_ptr_array_add(
            words->operands,
            ir_cast(module, word, ir_binary(module, IR_SHIFT_RIGHT, value, ir_int(module, 32))));
    } else if (count == 1) {
        g_ptr_array_add(words->operands, value);
    } else {
        words->operands = value->operands;
    }
    return words;
}

static IrExpr *declare_factors(PtxInstruction *instruction, const Shape *shape) {
    PtxBuilder *builder = instruction->builder;
    const IrType *type = factors_type(builder);
    const bool is_double = g_str_equal(shape->sum, "f64");
    IrExpr *a = read_factor(instruction, type->record->fields->pdata[0], shape->a_words, is_double);
    IrExpr *b = read_factor(instruction, type->record->fields->pdata[1], shape->b_words, is_double);
    return ptx_declare(builder, "factors", type,
                       ir_expr(builder->module, IR_AGGREGATE, type, a, b));
}

typedef struct {
    const char *shape, *a_layout, *b_layout, *sum, *a, *b, *addend;
    bool saturates;
} Form;

/* NULL if it has no emulation. */
static const Shape *shape_of(const Form *form) {
    const Shape *shape = find_shape(form->shape, form->sum, form->a, form->b);
    const bool is_volta = shape && g_str_has_prefix(shape->emulation, "volta");
    return g_str_equal(form->sum, form->addend) &&
                   (is_volta || (*form->a_layout == 'r' && *form->b_layout == 'c'))
               ? shape
               : NULL;
}

static const IrType *sums_type(PtxBuilder *builder, const Shape *shape) {
    return ptx_vector_type(builder, ptx_type(g_str_equal(shape->sum, "f16") ? "f16x2" : shape->sum),
                           shape->sums);
}

static const Intrinsic *rule_of(PtxBuilder *builder, const Form *form, const Shape *shape) {
    IrModule *module = builder->module;
    const bool is_volta = g_str_has_prefix(shape->emulation, "volta");
    return ptx_specialize(builder, ptx_rule(builder, "ptx:mma"),
                          ir_format(module, "%s.%s.%s%s.%s.%s.%s.%s", form->shape, form->a_layout,
                                    form->b_layout, form->saturates ? ".satfinite" : "", form->sum,
                                    form->a, form->b, form->sum),
                          sums_type(builder, shape)->record->declaration.name,
                          ir_format(module, "a%ub%u", shape->a_words, shape->b_words),
                          ir_format(module, "%u", shape->sums), shape->emulation,
                          ir_format(module, "%s, %s, %s, %d", is_volta ? form->a_layout : form->a,
                                    is_volta ? form->b_layout : form->b,
                                    strchr(form->shape, 'k') + 1, form->saturates),
                          NULL);
}

const Intrinsic *ptx_find_mma(PtxBuilder *builder, const char *modifiers) {
    const bool saturates = strstr(modifiers, ".satfinite.");
    g_auto(GStrv) words = g_strsplit(modifiers, ".", 0);
    if (g_strv_length(words) != 7U + saturates)
        return NULL;
    char **types = words + 3 + saturates;
    const Form form = {words[0], words[1], words[2], types[0],
                       types[1], types[2], types[3], saturates};
    return shape_of(&form) ? rule_of(builder, &form, shape_of(&form)) : NULL;
}

void ptx_translate_mma(PtxInstruction *instruction) {
    PtxBuilder *builder = instruction->builder;
    IrModule *module = builder->module;
    static const char sums[] = "f32 f16 s32 f64";
    static const char formats[] = "f16 bf16 tf32 f64 e4m3 e5m2 s8 u8 s4 u4";
    ptx_require(instruction, "sync");
    ptx_require(instruction, "aligned");
    Form form = {.shape = ptx_require(instruction, "m*n*k*")};
    form.a_layout = ptx_require(instruction, "row col");
    form.b_layout = ptx_require(instruction, "col row");
    form.sum = ptx_require(instruction, sums);
    form.a = ptx_require(instruction, formats);
    form.b = ptx_require(instruction, formats);
    form.addend = ptx_require(instruction, sums);
    form.saturates = *form.sum == 's' && ptx_take(instruction, "satfinite");
    const Shape *shape = shape_of(&form);
    if (!shape) {
        builder->has_failed = true;
        return;
    }

    const IrType *type = sums_type(builder, shape);
    const Intrinsic *rule = rule_of(builder, &form, shape);
    const PtxOperand *destination = ptx_take_operand(instruction);
    IrExpr *factors = declare_factors(instruction, shape);
    IrExpr *total = ptx_declare(builder, "sums", type,
                                ptx_read(instruction, ptx_take_operand(instruction), type));
    ptx_emit(builder, ir_assign(module, ptx_again(builder, total),
                                ptx_call(builder, rule, type, ptx_all_lanes(builder), factors,
                                         ptx_again(builder, total), NULL)));
    ptx_write(instruction, destination, total);
}
