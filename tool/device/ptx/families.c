/* Chooses an instruction's translation: its own rule, else its family's function, else the rule of
 * the same instruction without .ftz and .sat. */
#include "device/ptx/families.h"

#include "device/ir/build.h"

static const struct {
    const char *name;
    void (*translate)(PtxInstruction *instruction);
} families[] = {
    {"set", ptx_translate_comparison},
    {"setp", ptx_translate_comparison},
    {"cvt", ptx_translate_conversion},
    {"ld", ptx_translate_access},
    {"ldu", ptx_translate_access},
    {"st", ptx_translate_access},
    {"atom", ptx_translate_atomic},
    {"red", ptx_translate_atomic},
    {"cvta", ptx_translate_address},
    {"cp", ptx_translate_copy},
    {"mbarrier", ptx_translate_mbarrier},
    {"elect", ptx_translate_election},
    {"shfl", ptx_translate_shuffle},
    {"vote", ptx_translate_vote},
    {"match", ptx_translate_match},
    {"redux", ptx_translate_reduction},
    {"bar", ptx_translate_barrier},
    {"barrier", ptx_translate_barrier},
    {"ldmatrix", ptx_translate_matrix_access},
    {"stmatrix", ptx_translate_matrix_access},
    {"movmatrix", ptx_translate_matrix_move},
    {"mma", ptx_translate_mma},
};

/* The rule for the modifiers that are left, or NULL. */
static const Intrinsic *find_rule(PtxInstruction *instruction) {
    g_autoptr(GString) opcode = g_string_new(instruction->name);
    for (guint i = 0; i < instruction->modifiers->len; i++)
        g_string_append_printf(opcode, ".%s", (const char *)instruction->modifiers->pdata[i]);
    const Intrinsic *rule = ptx_rule(instruction->builder, "ptx:%s", opcode->str);
    return rule && rule->operands ? rule : NULL;
}

static IrExpr *read_argument(PtxInstruction *instruction, const char *type_name) {
    PtxBuilder *builder = instruction->builder;
    if (g_str_equal(type_name, "carry"))
        return ir_address(builder->module, ptx_registers_use_carry(instruction->registers));
    const bool is_address = *type_name == '&';
    const IrType *type = ptx_type(type_name + is_address);
    if (!type)
        return ptx_refuse(builder, ptx_type("u32"));
    const PtxOperand *operand = ptx_take_operand(instruction);
    return is_address ? ptx_read_pointer(instruction, operand, type, false)
                      : ptx_read(instruction, operand, type);
}

static void apply_rule(PtxInstruction *instruction, const Intrinsic *rule, bool flushes,
                       bool saturates) {
    PtxBuilder *builder = instruction->builder;
    g_ptr_array_set_size(instruction->modifiers, 0);
    const IrType *result = ptx_type(rule->operands[0]);
    const PtxOperand *destination = result ? ptx_take_operand(instruction) : NULL;
    IrExpr *value = ptx_call(builder, rule, result ? result : ir_void_type(), NULL);
    for (const char *const *type = rule->operands + 1; *type; type++) {
        IrExpr *argument = read_argument(instruction, *type);
        /* PTX puts a warp operation's mask last, and the rules put it first. */
        const bool is_mask = rule->effect == EFFECT_WARP && !type[1];
        g_ptr_array_insert(value->operands, is_mask ? 0 : -1,
                           flushes ? ptx_flush(builder, argument) : argument);
    }
    value = flushes ? ptx_flush(builder, value) : value;
    value = saturates ? ptx_saturate(builder, value) : value;
    if (destination)
        ptx_write(instruction, destination, value);
    else
        ptx_emit(builder, value);
}

static void translate_modified(PtxInstruction *instruction) {
    const bool is_float = g_str_has_suffix(instruction->line->name, ".f32");
    const bool saturates = is_float && ptx_take(instruction, "sat");
    const bool flushes = is_float && !find_rule(instruction) && ptx_take(instruction, "ftz");
    const Intrinsic *rule = find_rule(instruction);
    if (rule)
        apply_rule(instruction, rule, flushes, saturates);
    else
        instruction->builder->has_failed = true;
}

void ptx_translate_instruction(PtxInstruction *instruction) {
    void (*translate)(PtxInstruction *) = translate_modified;
    for (size_t i = 0; i < G_N_ELEMENTS(families); i++)
        if (g_str_equal(instruction->name, families[i].name))
            translate = families[i].translate;
    const Intrinsic *rule = find_rule(instruction);
    if (rule)
        apply_rule(instruction, rule, false, false);
    else
        translate(instruction);
    instruction->builder->has_failed |= instruction->modifiers->len || ptx_has_operand(instruction);
}
