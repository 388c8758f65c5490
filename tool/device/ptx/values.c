/* Types, calls and statements, as the translation of every instruction needs them. */
#include "device/ptx/values.h"

#include "base/strings.h"
#include "device/passes/edit.h"

#include <stdarg.h>
#include <string.h>

IrExpr *ptx_refuse(PtxBuilder *builder, const IrType *type) {
    builder->has_failed = true;
    return ir_zero(builder->module, type->kind == IR_VOID ? ptx_type("u32") : type);
}

/* Types */

const IrType *ptx_type(const char *name) {
    guint64 bits;
    if (g_str_equal(name, "pred"))
        return ir_bool_type();
    if (string_is_any(name, "f16", "bf16", "f16x2", "bf16x2"))
        return ir_integer_type(strchr(name, 'x') ? 4 : 2, false);
    if (!*name || !strchr("busf", *name) ||
        !g_ascii_string_to_unsigned(name + 1, 10, 8, 64, &bits, NULL) || (bits & (bits - 1)))
        return NULL;
    if (*name == 'f')
        return bits < 32 ? NULL : ir_float_type((int64_t)bits / 8);
    return ir_integer_type((int64_t)bits / 8, *name == 's');
}

const IrType *ptx_vector_type(PtxBuilder *builder, const IrType *element, unsigned count) {
    static const char *const integers[] = {[1] = "char", [2] = "short", [4] = "int", [8] = "long"};
    if (count == 1)
        return element;
    IrModule *module = builder->module;
    const char *base = element->kind != IR_FLOAT ? integers[element->size]
                       : element->size == 4      ? "float"
                                                 : "double";
    const char *name = ir_format(
        module, "%s%s%u", element->kind == IR_FLOAT || element->is_signed ? "" : "u", base, count);
    const IrType *type = g_hash_table_lookup(builder->records, name);
    if (type)
        return type;

    IrRecord *record = edit_new_record(module, name);
    record->declaration.is_library = true;
    record->is_vector = count <= 4;
    for (unsigned i = 0; i < count; i++)
        edit_add_field(module, record,
                       record->is_vector ? ir_format(module, "%c", "xyzw"[i])
                                         : ir_format(module, "s%u", i),
                       element, 0);
    if (record->is_vector)
        record->alignment = record->size;
    type = ir_record_type(module, record);
    g_hash_table_insert(builder->records, (char *)name, (IrType *)type);
    return type;
}

/* Calls */

const Intrinsic *ptx_rule(PtxBuilder *builder, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *name = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return intrinsic_find(builder->intrinsics, name, NULL);
}

static void fill_in(IrModule *module, const char **text, const char *mark, const char *word) {
    if (!*text)
        return;
    g_autoptr(GString) filled = g_string_new(*text);
    g_string_replace(filled, mark, word, 0);
    *text = ir_string(module, filled->str);
}

const Intrinsic *ptx_specialize(PtxBuilder *builder, const Intrinsic *rule, ...) {
    if (!rule)
        return NULL;
    Intrinsic *special = IR_NEW(builder->module, Intrinsic);
    *special = *rule;
    va_list words;
    va_start(words, rule);
    char mark[] = "@1";
    for (const char *word; (word = va_arg(words, const char *)); mark[1]++)
        for (Target target = 0; target < TARGET_COUNT; target++) {
            fill_in(builder->module, &special->spellings[target], mark, word);
            fill_in(builder->module, &special->emulations[target], mark, word);
        }
    va_end(words);
    return special;
}

IrExpr *ptx_call(PtxBuilder *builder, const Intrinsic *rule, const IrType *result, ...) {
    if (!rule)
        return ptx_refuse(builder, result);
    IrExpr *call = ir_intrinsic(builder->module, rule, result);
    call->origin = builder->origin;
    va_list arguments;
    va_start(arguments, result);
    for (IrExpr *argument; (argument = va_arg(arguments, IrExpr *));)
        g_ptr_array_add(call->operands, argument);
    va_end(arguments);
    return call;
}

/* Values */

static IrExpr *apply(PtxBuilder *builder, const char *name, const char *result, IrExpr *value) {
    return ptx_call(builder, ptx_rule(builder, "%s", name), ptx_type(result), value, NULL);
}

IrExpr *ptx_reinterpret(PtxBuilder *builder, const IrType *type, IrExpr *value) {
    IrModule *module = builder->module;
    if (ir_same_type(type, value->type))
        return value;
    if (type->kind == IR_RECORD || value->type->kind == IR_RECORD || value->type->kind == IR_ARRAY)
        return ptx_refuse(builder, type);
    if (value->type->kind == IR_POINTER && type->kind != IR_POINTER)
        value = ir_cast(module, ptx_type("u64"), value);
    else if (value->type->kind == IR_FLOAT)
        value = value->type->size == 4 ? apply(builder, "__float_as_uint", "u32", value)
                                       : apply(builder, "__double_as_longlong", "s64", value);
    if (type->kind == IR_POINTER)
        return ir_cast(module, ir_unqualified(module, type), value);
    if (type->kind != IR_FLOAT)
        return ir_convert(module, ir_unqualified(module, type), value);
    return type->size == 4 ? apply(builder, "__uint_as_float", "f32",
                                   ir_convert(module, ptx_type("u32"), value))
                           : apply(builder, "__longlong_as_double", "f64",
                                   ir_convert(module, ptx_type("s64"), value));
}

IrExpr *ptx_word(PtxBuilder *builder, uint32_t value) {
    IrExpr *word = ir_integer(builder->module, ptx_type("u32"), value);
    word->text = value > 0xff ? ir_format(builder->module, "0x%x", value) : NULL;
    return word;
}

IrExpr *ptx_all_lanes(PtxBuilder *builder) { return ptx_word(builder, UINT32_MAX); }

IrExpr *ptx_thread_rank(PtxBuilder *builder) {
    IrModule *module = builder->module;
    IrExpr *rank = apply(builder, "threadIdx.z", "u32", NULL);
    for (const char *axis = "yx"; *axis; axis++) {
        IrExpr *size = apply(builder, ir_format(module, "blockDim.%c", *axis), "u32", NULL);
        IrExpr *index = apply(builder, ir_format(module, "threadIdx.%c", *axis), "u32", NULL);
        rank = ir_binary(module, IR_ADD, ir_binary(module, IR_MULTIPLY, rank, size), index);
    }
    return rank;
}

IrExpr *ptx_again(PtxBuilder *builder, const IrExpr *value) {
    return ir_copy_expr(builder->module, value, NULL);
}

/* Statements */

void ptx_emit(PtxBuilder *builder, IrExpr *expr) {
    ir_append(builder->block, ir_stmt(builder->module, IR_EVALUATE, expr));
}

void ptx_emit_barrier(PtxBuilder *builder) {
    ptx_emit(builder, ptx_call(builder, ptx_rule(builder, "__syncthreads"), ir_void_type(), NULL));
}

IrExpr *ptx_declare(PtxBuilder *builder, const char *name, const IrType *type, IrExpr *value) {
    IrModule *module = builder->module;
    IrVariable *variable =
        ir_new_variable(module, name, ir_unqualified(module, type), IR_STORAGE_LOCAL);
    /* With an origin it is no temporary, and stays: macros may name it more than once. */
    if (type->kind == IR_RECORD)
        variable->declaration.origin = builder->origin;
    ir_append(builder->block, ir_declare(module, variable, value));
    return ir_use(module, variable);
}

IrStmt *ptx_nest(PtxBuilder *builder, IrStmtKind kind, IrExpr *condition) {
    IrStmt *statement = ir_append(builder->block, ir_stmt(builder->module, kind, condition));
    return statement->body = ir_block(builder->module);
}

/* Shared memory */

IrExpr *ptx_shared_variable(PtxBuilder *builder, const char *name, const IrType *type) {
    IrVariable *variable = g_hash_table_lookup(builder->variables, name);
    if (!variable) {
        variable = ir_new_variable(builder->module, name, type, IR_STORAGE_SHARED);
        g_ptr_array_add(builder->module->variables, variable);
        g_hash_table_insert(builder->variables, (char *)name, variable);
    }
    return ir_use(builder->module, variable);
}

IrExpr *ptx_shared_origin(PtxBuilder *builder) {
    return ir_address(builder->module,
                      ptx_shared_variable(builder, "shared_origin", ptx_type("u8")));
}
