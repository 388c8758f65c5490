/* Reads modifiers and operands, and writes results. */
#include "device/ptx/instruction.h"

#include "device/ir/build.h"
#include "device/ir/walk.h"

#include <string.h>

PtxInstruction ptx_instruction(PtxBuilder *builder, PtxRegisters *registers, const PtxLine *line) {
    g_auto(GStrv) words = g_strsplit(line->name, ".", 0);
    GPtrArray *modifiers = ir_list(builder->module);
    for (char **word = words + 1; *word; word++)
        g_ptr_array_add(modifiers, (char *)ir_string(builder->module, *word));
    return (PtxInstruction){builder,   registers, line, ir_string(builder->module, words[0]),
                            modifiers, 0};
}

/* Modifiers */

const char *ptx_take(PtxInstruction *instruction, const char *choices) {
    g_auto(GStrv) patterns = g_strsplit(choices, " ", 0);
    for (guint i = 0; i < instruction->modifiers->len; i++)
        for (char **pattern = patterns; *pattern; pattern++)
            if (g_pattern_match_simple(*pattern, instruction->modifiers->pdata[i]))
                return g_ptr_array_remove_index(instruction->modifiers, i);
    return NULL;
}

const char *ptx_require(PtxInstruction *instruction, const char *choices) {
    const char *word = ptx_take(instruction, choices);
    instruction->builder->has_failed |= !word;
    return word ? word
                : ir_format(instruction->builder->module, "%.*s", (int)strcspn(choices, " "),
                            choices);
}

const char *ptx_take_type(PtxInstruction *instruction) {
    return ptx_require(instruction, "u32 u8 u16 u64 s8 s16 s32 s64 b8 b16 b32 b64 f32 f64 f16 bf16 "
                                    "f16x2 bf16x2");
}

/* Taking operands */

bool ptx_has_operand(const PtxInstruction *instruction) {
    return instruction->next < instruction->line->operands->len;
}

const PtxOperand *ptx_take_operand(PtxInstruction *instruction) {
    if (ptx_has_operand(instruction))
        return instruction->line->operands->pdata[instruction->next++];
    IrModule *module = instruction->builder->module;
    instruction->builder->has_failed = true;
    PtxOperand *missing = IR_NEW(module, PtxOperand);
    *missing = (PtxOperand){.kind = PTX_WORD, .word = "_", .parts = ir_list(module)};
    return missing;
}

const PtxOperand *ptx_take_pair(PtxInstruction *instruction, const PtxOperand **second) {
    const PtxOperand *operand = ptx_take_operand(instruction);
    *second = operand->kind == PTX_PAIR ? operand->parts->pdata[1] : NULL;
    return *second ? operand->parts->pdata[0] : operand;
}

IrExpr *ptx_next(PtxInstruction *instruction, const char *type) {
    return ptx_read(instruction, ptx_take_operand(instruction), ptx_type(type));
}

/* Reading */

/* 0f3F800000 and 0d3FF0000000000000 are the bits of a real. */
static IrExpr *read_number(PtxBuilder *builder, const char *word, const IrType *type) {
    IrModule *module = builder->module;
    char *end;
    const char prefix = word[0] == '0' ? g_ascii_tolower(word[1]) : 0;
    const bool is_bits = prefix == 'f' || prefix == 'd';
    if (type->kind == IR_FLOAT && !is_bits && prefix != 'x') {
        const double real = g_ascii_strtod(word, &end);
        return *end ? ptx_refuse(builder, type)
                    : ir_real(module, type, type->size == 4 ? (float)real : real);
    }
    const unsigned base = is_bits ? 16 : prefix == 'b' ? 2 : 0;
    const uint64_t value = g_ascii_strtoull(word + (base ? 2 : 0), &end, base);
    if (*end && !g_str_equal(end, "U"))
        return ptx_refuse(builder, type);
    IrExpr *number = ir_integer(module, ptx_type(value >> 32 ? "u64" : "u32"), value);
    number->text = is_bits ? ir_format(module, "0x%s", word + 2) : base || *end ? NULL : word;
    if (!is_bits || type->kind != IR_FLOAT)
        return ptx_reinterpret(builder, type, number);
    return ir_convert(module, type,
                      ptx_reinterpret(builder, ptx_type(prefix == 'f' ? "f32" : "f64"), number));
}

static IrExpr *read_special_register(PtxBuilder *builder, const char *word) {
    static const char *const variables[][2] = {{"tid.", "threadIdx"},
                                               {"ntid.", "blockDim"},
                                               {"ctaid.", "blockIdx"},
                                               {"nctaid.", "gridDim"}};
    const char *name = word + strspn(word, "%");
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++)
        if (g_str_has_prefix(name, variables[i][0]))
            return ptx_call(
                builder,
                ptx_rule(builder, "%s.%s", variables[i][1], name + strlen(variables[i][0])),
                ptx_type("u32"), NULL);
    const Intrinsic *rule = ptx_rule(builder, "ptx:%%%s", name);
    if (!rule || !rule->operands || !ptx_type(rule->operands[0]))
        return ptx_refuse(builder, ptx_type("u32"));
    return ptx_call(builder, rule, ptx_type(rule->operands[0]),
                    rule->operands[1] ? ptx_thread_rank(builder) : NULL, NULL);
}

IrExpr *ptx_find(PtxInstruction *instruction, const PtxOperand *operand) {
    return operand->kind == PTX_WORD ? ptx_registers_use(instruction->registers, operand->word)
                                     : NULL;
}

static IrExpr *read_word(PtxInstruction *instruction, const PtxOperand *operand,
                         const IrType *type) {
    PtxBuilder *builder = instruction->builder;
    if (g_ascii_isdigit(*operand->word))
        return read_number(builder, operand->word, type);
    IrExpr *value = ptx_find(instruction, operand);
    return ptx_reinterpret(builder, type,
                           value ? value : read_special_register(builder, operand->word));
}

/* Integers are worked on as unsigned, so that they wrap. */
static IrExpr *read_operation(PtxInstruction *instruction, const PtxOperand *operation,
                              const IrType *type) {
    IrModule *module = instruction->builder->module;
    const IrType *work = type;
    if (operation->op == IR_NOT)
        work = ir_bool_type();
    else if (type->kind != IR_FLOAT || operation->op != IR_NEGATE)
        work = ptx_type(type->size == 8 ? "u64" : "u32");
    IrExpr *value = ptx_read(instruction, operation->parts->pdata[0], work);
    value = operation->parts->len == 1
                ? ir_unary(module, operation->op, value)
                : ir_binary(module, operation->op, value,
                            ptx_read(instruction, operation->parts->pdata[1], work));
    if (type->kind == IR_FLOAT && work != type)
        return ptx_refuse(instruction->builder, type);
    return ir_convert(module, type, value);
}

/* The type of each part of `operand`, where it splits a number as {low, high} does; or NULL. */
static const IrType *part_type(const PtxOperand *operand, const IrType *whole) {
    const int64_t count = operand->parts->len;
    return whole->kind == IR_INTEGER && whole->size % count == 0
               ? ir_integer_type(whole->size / count, false)
               : NULL;
}

static IrExpr *shift(IrModule *module, IrOperator direction, IrExpr *value, int64_t bytes) {
    if (value->type->size < 4)
        value = ir_cast(module, ptx_type("u32"), value);
    return bytes ? ir_binary(module, direction, value, ir_int(module, 8 * (int)bytes)) : value;
}

static IrExpr *join_parts(PtxInstruction *instruction, const PtxOperand *operand,
                          const IrType *type) {
    IrModule *module = instruction->builder->module;
    const IrType *part = part_type(operand, type);
    IrExpr *whole = part ? NULL : ptx_refuse(instruction->builder, type);
    for (guint i = 0; part && i < operand->parts->len; i++) {
        IrExpr *value =
            ir_cast(module, part, ptx_read(instruction, operand->parts->pdata[i], part));
        value = shift(module, IR_SHIFT_LEFT, ir_cast(module, type, value), i * part->size);
        whole = whole ? ir_binary(module, IR_BIT_OR, whole, value) : value;
    }
    return ir_convert(module, type, whole);
}

static bool fits_vector(const PtxOperand *operand, const IrType *type) {
    return operand->kind == PTX_VECTOR && operand->parts->len == type->record->fields->len;
}

IrExpr *ptx_read(PtxInstruction *instruction, const PtxOperand *operand, const IrType *type) {
    if (type->kind == IR_RECORD && fits_vector(operand, type)) {
        IrExpr *vector = ir_expr(instruction->builder->module, IR_AGGREGATE, type, NULL, NULL);
        for (guint i = 0; i < operand->parts->len; i++) {
            const IrField *field = type->record->fields->pdata[i];
            g_ptr_array_add(vector->operands,
                            ptx_read(instruction, operand->parts->pdata[i], field->type));
        }
        return vector;
    }
    switch (type->kind == IR_RECORD ? PTX_PAIR : operand->kind) {
    case PTX_WORD: return read_word(instruction, operand, type);
    case PTX_OPERATION: return read_operation(instruction, operand, type);
    case PTX_VECTOR:
        return operand->parts->len == 1 ? ptx_read(instruction, operand->parts->pdata[0], type)
                                        : join_parts(instruction, operand, type);
    default: return ptx_refuse(instruction->builder, type);
    }
}

int64_t ptx_constant(PtxInstruction *instruction, const PtxOperand *operand) {
    const IrExpr *value = ptx_read(instruction, operand, ptx_type("u32"));
    while (value->kind == IR_CAST || value->kind == IR_CONSTANT)
        value = value->kind == IR_CAST ? ir_operand(value, 0) : value->constant->value;
    return value->kind == IR_INTEGER_LITERAL || value->kind == IR_SIZEOF ? (int64_t)value->integer
                                                                         : -1;
}

/* Writing */

static void write_parts(PtxInstruction *instruction, const PtxOperand *operand, IrExpr *whole) {
    PtxBuilder *builder = instruction->builder;
    IrModule *module = builder->module;
    const IrRecord *vector = whole->type->record;
    const IrType *part = part_type(operand, whole->type);
    if (vector ? !fits_vector(operand, whole->type) : !part) {
        builder->has_failed = true;
        return;
    }
    if (!vector || whole->kind != IR_VARIABLE)
        whole = ptx_declare(builder, "parts", whole->type, whole);
    for (guint i = 0; i < operand->parts->len; i++) {
        IrExpr *copy = ptx_again(builder, whole);
        ptx_write(instruction, operand->parts->pdata[i],
                  vector
                      ? ir_member(module, copy, vector->fields->pdata[i])
                      : ir_cast(module, part, shift(module, IR_SHIFT_RIGHT, copy, i * part->size)));
    }
}

void ptx_write(PtxInstruction *instruction, const PtxOperand *operand, IrExpr *value) {
    PtxBuilder *builder = instruction->builder;
    IrExpr *place = ptx_find(instruction, operand);
    if (operand->kind == PTX_VECTOR && operand->parts->len == 1)
        ptx_write(instruction, operand->parts->pdata[0], value);
    else if (operand->kind == PTX_VECTOR)
        write_parts(instruction, operand, value);
    else if (place && ir_is_lvalue(place))
        ptx_emit(builder,
                 ir_assign(builder->module, place, ptx_reinterpret(builder, place->type, value)));
    else if (!g_str_equal(operand->word, "_"))
        builder->has_failed = true;
    else if (ir_has_effects(value))
        ptx_emit(builder, ir_cast(builder->module, ir_void_type(), value));
}

/* Addresses */

IrExpr *ptx_to_shared_address(PtxBuilder *builder, IrExpr *pointer) {
    return ptx_call(builder, ptx_rule(builder, "ptx:shared_address"), ptx_type("u32"), pointer,
                    ptx_shared_origin(builder), NULL);
}

static const IrType *pointer_to(PtxBuilder *builder, const IrType *target) {
    return ir_pointer_type(builder->module, target, IR_SPACE_UNKNOWN);
}

IrExpr *ptx_from_shared_address(PtxBuilder *builder, IrExpr *address) {
    return ptx_call(
        builder, ptx_rule(builder, "ptx:shared_pointer"), pointer_to(builder, ir_void_type()),
        ir_convert(builder->module, ptx_type("u32"), address), ptx_shared_origin(builder), NULL);
}

/* The pointer that an address starts from, moved by what is added; NULL if it is an integer. */
static IrExpr *find_pointer(PtxInstruction *instruction, const PtxOperand *address) {
    IrModule *module = instruction->builder->module;
    if (address->kind != PTX_OPERATION || (address->op != IR_ADD && address->op != IR_SUBTRACT)) {
        IrExpr *base = ptx_find(instruction, address);
        return base && base->type->kind == IR_POINTER ? base : NULL;
    }
    IrExpr *base = find_pointer(instruction, address->parts->pdata[0]);
    return base ? ir_binary(module, address->op,
                            ptx_reinterpret(instruction->builder,
                                            pointer_to(instruction->builder, ptx_type("s8")), base),
                            ptx_read(instruction, address->parts->pdata[1], ptx_type("s32")))
                : NULL;
}

static const PtxOperand *inside_brackets(PtxInstruction *instruction, const PtxOperand *operand) {
    instruction->builder->has_failed |= operand->kind != PTX_ADDRESS;
    return operand->kind == PTX_ADDRESS ? operand->parts->pdata[0] : operand;
}

IrExpr *ptx_read_pointer(PtxInstruction *instruction, const PtxOperand *operand,
                         const IrType *target, bool is_shared) {
    PtxBuilder *builder = instruction->builder;
    const PtxOperand *address = inside_brackets(instruction, operand);
    IrExpr *pointer = find_pointer(instruction, address);
    if (!pointer && is_shared)
        pointer = ptx_from_shared_address(builder, ptx_read(instruction, address, ptx_type("u32")));
    else if (!pointer)
        pointer = ptx_read(instruction, address, ptx_type("u64"));
    return ptx_reinterpret(builder, pointer_to(builder, target), pointer);
}

IrExpr *ptx_read_shared_address(PtxInstruction *instruction, const PtxOperand *operand,
                                bool is_shared) {
    const PtxOperand *address = inside_brackets(instruction, operand);
    if (is_shared && !find_pointer(instruction, address))
        return ptx_read(instruction, address, ptx_type("u32"));
    /* The cast makes the arrays that it may point into aligned for whole rows. */
    const IrType *row = ptx_vector_type(instruction->builder, ptx_type("u32"), 4);
    return ptx_to_shared_address(instruction->builder,
                                 ptx_read_pointer(instruction, operand, row, false));
}
