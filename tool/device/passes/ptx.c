/* PTX's registers hold bits, and each instruction says how to read them. So every operand is
 * converted to the type that the instruction's rule gives it, and the result back to the type of
 * the register. A function here returns NULL, or false, for what it does not understand. */
#include "device/passes/ptx.h"

#include "device/ir/build.h"
#include "device/ir/walk.h"
#include "device/passes/ptx_parse.h"

#include <string.h>

typedef struct {
    IrModule *module;
    const IntrinsicTable *intrinsics;
    Target target;
    IrFunction *function;
    GPtrArray *warnings;
    GHashTable *vectors; /* a name such as uint4 to its IrType */

    /* Of the statement in hand. */
    GHashTable *registers; /* an atom to the IrExpr that each use copies */
    IrStmt *block;         /* where the translation goes */
} Translator;

/* Types and conversions */

static const IrType *named_type(const char *name) {
    guint64 bits;
    if (g_str_equal(name, "pred"))
        return ir_bool_type();
    if (g_str_equal(name, "f16") || g_str_equal(name, "f16x2"))
        return ir_integer_type(name[3] ? 4 : 2, false);
    if (!*name || !strchr("busf", *name) ||
        !g_ascii_string_to_unsigned(name + 1, 10, 8, 64, &bits, NULL) || (bits & (bits - 1)))
        return NULL;
    if (*name == 'f')
        return bits < 32 ? NULL : ir_float_type((int64_t)bits / 8);
    return ir_integer_type((int64_t)bits / 8, *name == 's');
}

static const Intrinsic *find_rule(Translator *translator, const char *name) {
    return intrinsic_find(translator->intrinsics, ir_format(translator->module, "ptx:%s", name),
                          NULL);
}

static IrExpr *call(Translator *translator, const char *name, const IrType *result,
                    IrExpr *argument) {
    const Intrinsic *intrinsic = intrinsic_find(translator->intrinsics, name, NULL);
    IrExpr *expr = ir_intrinsic(translator->module, intrinsic, result);
    if (argument)
        g_ptr_array_add(expr->operands, argument);
    return expr;
}

/* The same bits as another type. An integer is cut or extended, as a wider register is. */
static IrExpr *reinterpret(Translator *translator, const IrType *type, IrExpr *value) {
    IrModule *module = translator->module;
    if (!value || type->kind == IR_RECORD || value->type->kind == IR_RECORD)
        return NULL;
    if (value->type->kind == IR_FLOAT && !ir_same_type(type, value->type))
        value = value->type->size == 4
                    ? call(translator, "__float_as_uint", named_type("u32"), value)
                    : call(translator, "__double_as_longlong", named_type("s64"), value);
    if (type->kind == IR_FLOAT && value->type->kind != IR_FLOAT)
        return type->size == 4 ? call(translator, "__uint_as_float", named_type("f32"),
                                      ir_convert(module, named_type("u32"), value))
                               : call(translator, "__longlong_as_double", named_type("f64"),
                                      ir_convert(module, named_type("s64"), value));
    if (type->kind == IR_POINTER || value->type->kind == IR_POINTER)
        return ir_same_type(type, value->type) ? value : ir_cast(module, type, value);
    return ir_convert(module, type, value);
}

/* CUDA's uint4 and its like, so that one instruction stays one access. */
static const IrType *vector_type(Translator *translator, const IrType *element, unsigned count) {
    static const char *const integers[] = {[1] = "char", [2] = "short", [4] = "int", [8] = "long"};
    IrModule *module = translator->module;
    const char *base = element->kind != IR_FLOAT ? integers[element->size]
                       : element->size == 4      ? "float"
                                                 : "double";
    const char *name = ir_format(
        module, "%s%s%u", element->kind == IR_FLOAT || element->is_signed ? "" : "u", base, count);
    const IrType *type = g_hash_table_lookup(translator->vectors, name);
    if (type)
        return type;

    IrRecord *record = IR_NEW(module, IrRecord);
    record->declaration = (IrDeclaration){.name = name, .is_library = true};
    record->size = record->alignment = element->size * count;
    record->is_vector = true;
    record->fields = ir_list(module);
    for (unsigned i = 0; i < count; i++) {
        IrField *field = IR_NEW(module, IrField);
        field->declaration.name = ir_format(module, "%c", "xyzw"[i]);
        field->type = element;
        field->bit_offset = 8 * element->size * i;
        g_ptr_array_add(record->fields, field);
    }
    type = ir_record_type(module, record);
    g_hash_table_insert(translator->vectors, (char *)name, (IrType *)type);
    return type;
}

/* Operands */

static IrExpr *read_number(Translator *translator, const char *atom) {
    IrModule *module = translator->module;
    char *end;
    bool is_negative = *atom == '-';
    const char *digits = atom + is_negative;
    if (!g_ascii_isdigit(*digits))
        return NULL;
    /* 0f3F800000 and 0d3FF0000000000000 are the bits of a real. */
    bool is_bits = atom[0] == '0' && atom[1] && strchr("fFdD", atom[1]);
    uint64_t value = g_ascii_strtoull(is_bits ? digits + 2 : digits, &end, is_bits ? 16 : 0);
    if (*end && !g_str_equal(end, "U"))
        return NULL;
    const char *type = is_negative ? value >> 31 ? "s64" : "s32" : value >> 32 ? "u64" : "u32";
    IrExpr *number = ir_integer(module, named_type(type), is_negative ? -value : value);
    number->text = is_bits               ? ir_format(module, "0x%s", digits + 2)
                   : is_negative || *end ? NULL
                                         : atom;
    return number;
}

static IrExpr *thread_rank(Translator *translator) {
    IrModule *module = translator->module;
    const IrType *type = named_type("u32");
    IrExpr *rank = call(translator, "threadIdx.z", type, NULL);
    for (const char *axis = "yx"; *axis; axis++) {
        IrExpr *size = call(translator, ir_format(module, "blockDim.%c", *axis), type, NULL);
        IrExpr *index = call(translator, ir_format(module, "threadIdx.%c", *axis), type, NULL);
        rank = ir_binary(module, IR_ADD, ir_binary(module, IR_MULTIPLY, rank, size), index);
    }
    return rank;
}

static IrExpr *read_special_register(Translator *translator, const char *atom) {
    static const char *const variables[][2] = {{"tid.", "threadIdx"},
                                               {"ntid.", "blockDim"},
                                               {"ctaid.", "blockIdx"},
                                               {"nctaid.", "gridDim"}};
    const char *name = atom + strspn(atom, "%");
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++) {
        const char *axis =
            g_str_has_prefix(name, variables[i][0]) ? name + strlen(variables[i][0]) : "";
        if (strlen(axis) == 1 && strchr("xyz", *axis))
            return call(translator, ir_format(translator->module, "%s.%s", variables[i][1], axis),
                        named_type("u32"), NULL);
    }
    const Intrinsic *rule = find_rule(translator, ir_format(translator->module, "%%%s", name));
    if (!rule || !rule->operands || !named_type(rule->operands[0]))
        return NULL;
    IrExpr *value = ir_intrinsic(translator->module, rule, named_type(rule->operands[0]));
    if (rule->operands[1])
        g_ptr_array_add(value->operands, thread_rank(translator));
    return value;
}

static IrExpr *use_register(Translator *translator, const char *atom) {
    return ir_copy_expr(translator->module, g_hash_table_lookup(translator->registers, atom), NULL);
}

static IrExpr *read_atom(Translator *translator, const char *atom, const IrType *type) {
    IrExpr *value = use_register(translator, atom);
    if (!value && type->kind == IR_FLOAT && g_regex_match_simple("^-?[0-9]+\\.[0-9]*$", atom, 0, 0))
        return ir_real(translator->module, type, g_ascii_strtod(atom, NULL));
    if (!value)
        value = read_number(translator, atom);
    return reinterpret(translator, type, value ? value : read_special_register(translator, atom));
}

static void emit(Translator *translator, IrExpr *expr) {
    ir_append(translator->block, ir_stmt(translator->module, IR_EVALUATE, expr));
}

static IrExpr *declare(Translator *translator, const char *name, const IrType *type,
                       IrExpr *value) {
    IrModule *module = translator->module;
    IrVariable *variable =
        ir_new_variable(module, name, ir_unqualified(module, type), IR_STORAGE_LOCAL);
    ir_append(translator->block, ir_declare(module, variable, value));
    return ir_use(module, variable);
}

static bool write_atom(Translator *translator, const char *atom, IrExpr *value) {
    if (g_str_equal(atom, "_"))
        return true;
    IrExpr *place = use_register(translator, atom);
    if (!place || !ir_is_lvalue(place) || !(value = reinterpret(translator, place->type, value)))
        return false;
    emit(translator, ir_assign(translator->module, place, value));
    return true;
}

/* The type of each part of `operand`, where it splits an integer as {low, high} does. */
static const IrType *part_type(const PtxOperand *operand, const IrType *whole) {
    int64_t count = operand->atoms->len;
    if (operand->kind != PTX_VECTOR || whole->kind != IR_INTEGER || whole->size % count != 0)
        return NULL;
    return ir_integer_type(whole->size / count, false);
}

static IrExpr *shift(Translator *translator, IrOperator direction, IrExpr *value, int64_t bytes) {
    IrModule *module = translator->module;
    return bytes ? ir_binary(module, direction, value, ir_int(module, 8 * (int)bytes)) : value;
}

static IrExpr *read_operand(Translator *translator, const PtxOperand *operand, const IrType *type) {
    IrModule *module = translator->module;
    if (operand->kind == PTX_SCALAR)
        return read_atom(translator, operand->atoms->pdata[0], type);
    const IrType *part = part_type(operand, type);
    IrExpr *whole = NULL;
    for (unsigned i = 0; part && type->size >= 4 && i < operand->atoms->len; i++) {
        IrExpr *value = read_atom(translator, operand->atoms->pdata[i], part);
        if (!value)
            return NULL;
        value = shift(translator, IR_SHIFT_LEFT,
                      ir_cast(module, type, ir_cast(module, part, value)), i * part->size);
        whole = whole ? ir_binary(module, IR_BIT_OR, whole, value) : value;
    }
    return whole;
}

static bool write_operand(Translator *translator, const PtxOperand *operand, IrExpr *value) {
    IrModule *module = translator->module;
    if (operand->kind == PTX_SCALAR)
        return write_atom(translator, operand->atoms->pdata[0], value);
    const IrRecord *vector = value->type->record;
    const IrType *part = part_type(operand, value->type);
    if (vector ? operand->kind != PTX_VECTOR || operand->atoms->len != vector->fields->len
               : !part || value->type->size < 4)
        return false;
    const IrExpr *whole = declare(translator, "parts", value->type, value);
    for (unsigned i = 0; i < operand->atoms->len; i++) {
        IrExpr *copy = ir_copy_expr(module, whole, NULL);
        IrExpr *element =
            vector ? ir_member(module, copy, vector->fields->pdata[i])
                   : ir_cast(module, part, shift(translator, IR_SHIFT_RIGHT, copy, i * part->size));
        if (!write_atom(translator, operand->atoms->pdata[i], element))
            return false;
    }
    return true;
}

static IrExpr *read_vector(Translator *translator, const PtxOperand *operand, const IrType *type) {
    const GPtrArray *fields = type->record->fields;
    if (operand->kind != PTX_VECTOR || operand->atoms->len != fields->len)
        return NULL;
    IrExpr *vector = ir_expr(translator->module, IR_AGGREGATE, type, NULL, NULL);
    for (unsigned i = 0; i < fields->len; i++) {
        const IrField *field = fields->pdata[i];
        IrExpr *element = read_atom(translator, operand->atoms->pdata[i], field->type);
        if (!element)
            return NULL;
        g_ptr_array_add(vector->operands, element);
    }
    return vector;
}

/* Only a pointer will do: an integer does not say which memory it is an address in. */
static IrExpr *read_address(Translator *translator, const PtxOperand *operand,
                            const IrType *target) {
    IrModule *module = translator->module;
    IrExpr *pointer = use_register(translator, operand->atoms->pdata[0]);
    if (operand->kind != PTX_ADDRESS || !pointer || pointer->type->kind != IR_POINTER)
        return NULL;
    if (operand->atoms->len == 2) {
        IrExpr *offset = read_atom(translator, operand->atoms->pdata[1], named_type("s32"));
        if (!offset)
            return NULL;
        const IrType *bytes = ir_pointer_type(module, named_type("s8"), IR_SPACE_UNKNOWN);
        pointer = ir_binary(module, IR_ADD, ir_cast(module, bytes, pointer), offset);
    }
    if (ir_same_type(pointer->type->target, target))
        return pointer;
    return ir_cast(module, ir_pointer_type(module, target, IR_SPACE_UNKNOWN), pointer);
}

/* Instructions */

/* ld and st: the rule is that of the opcode less its vector, its type and its eviction hints. */
static bool translate_access(Translator *translator, const PtxInstruction *instruction) {
    g_auto(GStrv) parts = g_strsplit(instruction->opcode, ".", 0);
    g_autoptr(GString) name = g_string_new(parts[0]);
    unsigned last = g_strv_length(parts) - 1, count = 1;
    for (unsigned i = 1; i < last; i++) {
        if (g_str_equal(parts[i], "v2") || g_str_equal(parts[i], "v4"))
            count = parts[i][1] - '0';
        else if (!g_str_has_prefix(parts[i], "L1::") && !g_str_has_prefix(parts[i], "L2::"))
            g_string_append_printf(name, ".%s", parts[i]);
    }
    const Intrinsic *rule = find_rule(translator, name->str);
    const IrType *type = named_type(parts[last]);
    if (!rule || !type || type->size * count > 16 || instruction->operands->len != 2)
        return false;
    if (count > 1)
        type = vector_type(translator, type, count);

    bool is_load = g_str_equal(parts[0], "ld");
    const PtxOperand *data = instruction->operands->pdata[!is_load];
    IrExpr *address = read_address(translator, instruction->operands->pdata[is_load], type);
    if (!address)
        return false;
    IrExpr *access = ir_intrinsic(translator->module, rule, is_load ? type : ir_void_type());
    g_ptr_array_add(access->operands, address);
    if (is_load)
        return write_operand(translator, data, access);
    IrExpr *value =
        count > 1 ? read_vector(translator, data, type) : read_operand(translator, data, type);
    g_ptr_array_add(access->operands, value);
    emit(translator, access);
    return value != NULL;
}

static IrExpr *read_argument(Translator *translator, const PtxOperand *operand,
                             const char *type_name) {
    bool is_address = *type_name == '&';
    const IrType *type = named_type(type_name + is_address);
    if (!type)
        return NULL;
    return is_address ? read_address(translator, operand, type)
                      : read_operand(translator, operand, type);
}

static bool translate_by_rule(Translator *translator, const PtxInstruction *instruction) {
    const Intrinsic *rule = find_rule(translator, instruction->opcode);
    if (!rule || !rule->operands)
        return false;
    const IrType *result = named_type(rule->operands[0]);
    const char *const *types = rule->operands + !result;
    if (g_strv_length((char **)types) != instruction->operands->len)
        return false;
    IrExpr *value = ir_intrinsic(translator->module, rule, result ? result : ir_void_type());
    for (unsigned i = result != NULL; types[i]; i++) {
        IrExpr *argument = read_argument(translator, instruction->operands->pdata[i], types[i]);
        if (!argument)
            return false;
        /* PTX puts a warp operation's mask last, and the rules put it first. */
        bool is_mask = rule->effect == EFFECT_WARP && !types[i + 1];
        g_ptr_array_insert(value->operands, is_mask ? 0 : -1, argument);
    }
    if (result)
        return write_operand(translator, instruction->operands->pdata[0], value);
    emit(translator, value);
    return true;
}

static bool declare_registers(Translator *translator, const PtxInstruction *instruction) {
    const IrType *type = named_type(instruction->opcode + strlen(".reg."));
    for (unsigned i = 0; type && i < instruction->operands->len; i++) {
        const PtxOperand *operand = instruction->operands->pdata[i];
        char *atom = operand->atoms->pdata[0];
        g_autofree char *name = g_strcanon(g_strdup(atom + strspn(atom, "%")),
                                           G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
        if (!*name || g_ascii_isdigit(*name) ||
            !g_hash_table_insert(translator->registers, atom,
                                 declare(translator, name, type, NULL)))
            return false;
    }
    return type != NULL;
}

/* Barrier 0, with no count of threads. */
static bool is_block_barrier(const PtxInstruction *instruction) {
    if (!g_str_equal(instruction->opcode, "bar.sync") || instruction->operands->len != 1)
        return false;
    const PtxOperand *barrier = instruction->operands->pdata[0];
    return g_str_equal(barrier->atoms->pdata[0], "0");
}

static bool translate_unconditionally(Translator *translator, const PtxInstruction *instruction) {
    if (g_str_has_prefix(instruction->opcode, "ld.") ||
        g_str_has_prefix(instruction->opcode, "st."))
        return translate_access(translator, instruction);
    if (!is_block_barrier(instruction))
        return translate_by_rule(translator, instruction);
    emit(translator, call(translator, "__syncthreads", ir_void_type(), NULL));
    return true;
}

static bool translate_instruction(Translator *translator, const PtxInstruction *instruction) {
    IrModule *module = translator->module;
    if (!instruction->predicate)
        return g_str_has_prefix(instruction->opcode, ".reg.")
                   ? declare_registers(translator, instruction)
                   : translate_unconditionally(translator, instruction);
    IrExpr *condition = read_atom(translator, instruction->predicate, ir_bool_type());
    if (!condition)
        return false;
    if (instruction->is_negated)
        condition = ir_unary(module, IR_NOT, condition);
    IrStmt *outer = translator->block, *guard = ir_append(outer, ir_stmt(module, IR_IF, condition));
    translator->block = guard->body = ir_block(module);
    bool is_understood = translate_unconditionally(translator, instruction);
    translator->block = outer;
    return is_understood;
}

/* Statements */

/* One instruction reads all that it needs before it writes, so it can use the operands where they
 * stand. Otherwise each is evaluated once into a variable, and the outputs are stored at the end.
 */
static bool needs_variables(const IrAssembly *assembly, const GPtrArray *instructions) {
    bool has_effects = false;
    for (unsigned i = 0; i < assembly->operands->len; i++)
        has_effects |= ir_has_effects(((IrAsmOperand *)assembly->operands->pdata[i])->value);
    return has_effects || instructions->len != 1;
}

static bool bind_operands(Translator *translator, const IrAssembly *assembly, bool use_variables) {
    IrModule *module = translator->module;
    for (unsigned i = 0; i < assembly->operands->len; i++) {
        const IrAsmOperand *operand = assembly->operands->pdata[i];
        IrExpr *value = ir_copy_expr(module, operand->value, NULL);
        if (strpbrk(operand->constraint, G_CSET_DIGITS) ||
            (*operand->constraint == '+' && ir_has_effects(value)))
            return false;
        bool is_plain_input =
            i >= assembly->output_count && value->operands->len == 0 && !ir_has_effects(value);
        if (use_variables && !is_plain_input)
            value = declare(translator, ir_format(module, "operand%u", i), value->type,
                            *operand->constraint == '=' ? NULL : value);
        g_hash_table_insert(translator->registers, (char *)ir_format(module, "%%%u", i), value);
    }
    return true;
}

static void store_outputs(Translator *translator, const IrAssembly *assembly) {
    IrModule *module = translator->module;
    for (unsigned i = 0; i < assembly->output_count; i++) {
        const IrAsmOperand *operand = assembly->operands->pdata[i];
        emit(translator, ir_assign(module, operand->value,
                                   use_register(translator, ir_format(module, "%%%u", i))));
    }
}

/* Fills translator->block, or returns what stood in the way. */
static const char *translate_assembly(Translator *translator, const IrAssembly *assembly) {
    const GPtrArray *instructions = ptx_parse(translator->module, assembly->text);
    if (!instructions)
        return "this PTX";
    if (instructions->len == 0) /* An empty statement only keeps the compiler from moving code. */
        instructions = ptx_parse(translator->module, assembly->clobbers->len ? "membar.cta;" : "");
    bool use_variables = needs_variables(assembly, instructions);
    if (!bind_operands(translator, assembly, use_variables))
        return "this PTX";
    for (unsigned i = 0; i < instructions->len; i++) {
        const PtxInstruction *instruction = instructions->pdata[i];
        if (!translate_instruction(translator, instruction))
            return ir_format(translator->module, "this PTX instruction, %s,", instruction->opcode);
    }
    if (use_variables)
        store_outputs(translator, assembly);
    return NULL;
}

static void keep_statement(Translator *translator, const IrStmt *statement, const char *obstacle) {
    IrModule *module = translator->module;
    if (translator->target == TARGET_C) {
        ir_fail(module, translator->function, statement->origin, "ptx-not-portable",
                ir_format(module, "%s has no form in C; write it as plain CUDA", obstacle));
        return;
    }
    IrFailure *warning = IR_NEW(module, IrFailure);
    *warning = (IrFailure){
        statement->origin, "ptx-not-portable",
        ir_format(module,
                  "%s has no portable form, so kernels that reach it run only on NVIDIA's GPUs",
                  obstacle)};
    g_ptr_array_add(translator->warnings, warning);
}

static void visit_statement(IrStmt *statement, void *data) {
    Translator *translator = data;
    if (statement->kind != IR_ASM)
        return;
    g_hash_table_remove_all(translator->registers);
    translator->block = ir_block(translator->module);
    const char *obstacle = translate_assembly(translator, statement->assembly);
    if (obstacle) {
        keep_statement(translator, statement, obstacle);
        return;
    }
    GPtrArray *statements = translator->block->statements;
    const IrStmt *only = statements->len == 1 ? statements->pdata[0] : NULL;
    statement->assembly = NULL;
    if (only && only->kind == IR_EVALUATE) {
        statement->kind = IR_EVALUATE;
        statement->value = only->value;
    } else {
        statement->kind = IR_BLOCK;
        statement->statements = statements;
    }
}

GPtrArray *ptx_translate(IrModule *module, const IntrinsicTable *intrinsics, Target target) {
    g_autoptr(GHashTable) vectors = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) registers = g_hash_table_new(g_str_hash, g_str_equal);
    Translator translator = {module,
                             intrinsics,
                             target,
                             .warnings = ir_list(module),
                             .vectors = vectors,
                             .registers = registers};
    for (unsigned i = 0; i < module->functions->len; i++) {
        translator.function = module->functions->pdata[i];
        ir_walk_stmt(translator.function->body,
                     &(IrVisitor){.stmt = visit_statement, .data = &translator});
    }
    return translator.warnings;
}
