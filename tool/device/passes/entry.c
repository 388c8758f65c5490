/* Adapts the kernel parameters that a host may not pass as they are.
 *
 * Each gets a stand-in of the same bytes, and the author's parameter becomes a local that is
 * initialized from it. A bool that is only read needs no local. A struct that may change gets
 * one too, since PoCL's work-items share the parameter. */
#include "device/passes/edit.h"
#include "device/passes/passes.h"

typedef struct {
    IrModule *module;
    GHashTable *carriers; /* each record's stand-in */
} Entry;

typedef struct {
    const IrVariable *variable;
    int changes; /* stores to it, and addresses of it that could lead to one */
} ChangeSearch;

static bool is_part_of(const IrExpr *expr, const IrVariable *variable) {
    return edit_whole_object(expr)->variable == variable;
}

static bool points_to_const(const IrExpr *pointer) {
    return pointer->type->kind == IR_POINTER && edit_element_type(pointer->type->target)->is_const;
}

static bool is_writable_address(const IrExpr *expr, const IrVariable *variable) {
    return (expr->kind == IR_ADDRESS || expr->kind == IR_DECAY) && !points_to_const(expr) &&
           is_part_of(ir_operand(expr, 0), variable);
}

static void count_change(IrExpr **slot, void *data) {
    ChangeSearch *search = data;
    const IrExpr *expr = *slot;
    if (edit_is_store(expr))
        search->changes += is_part_of(ir_operand(expr, 0), search->variable);
    else if (expr->kind == IR_INDEX || (expr->kind == IR_CAST && points_to_const(expr)))
        search->changes -= is_writable_address(ir_operand(expr, 0), search->variable);
    else
        search->changes += is_writable_address(expr, search->variable);
    /* This is how a mutable field is written. */
    if (expr->kind == IR_CAST && expr->type->space == IR_SPACE_PRIVATE && !points_to_const(expr))
        search->changes += points_to_const(ir_operand(expr, 0));
}

static bool may_change(IrModule *module, IrFunction *kernel, const IrVariable *parameter) {
    ChangeSearch search = {parameter, 0};
    const GPtrArray *functions = ir_reached_functions(module, kernel);
    edit_walk_functions(functions, &(IrVisitor){.expr = count_change, .data = &search});
    return search.changes;
}

static void find_reference(IrExpr **slot, void *data) {
    ChangeSearch *search = data;
    if ((*slot)->kind == IR_ADDRESS || edit_is_store(*slot))
        search->changes += ir_operand(*slot, 0)->variable == search->variable;
}

static bool is_only_read(IrFunction *kernel, const IrVariable *parameter) {
    ChangeSearch search = {parameter, 0};
    ir_walk_stmt(kernel->body, &(IrVisitor){.expr = find_reference, .data = &search});
    return !search.changes;
}

static bool holds_only_numbers(const IrType *type) {
    type = edit_element_type(type);
    for (guint i = 0; type->kind == IR_RECORD && i < type->record->fields->len; i++)
        if (!holds_only_numbers(((const IrField *)type->record->fields->pdata[i])->type))
            return false;
    return type->kind != IR_POINTER && type->kind != IR_BOOL;
}

static const IrType *carrier_of(Entry *entry, IrRecord *record) {
    IrModule *module = entry->module;
    IrRecord *carrier = g_hash_table_lookup(entry->carriers, record);
    if (!carrier) {
        const IrType *word = ir_integer_type(MIN(record->alignment, 8), false);
        const char *name = edit_type_word(module, ir_record_type(module, record));
        carrier = edit_new_record(module, ir_format(module, "%s_bytes", name));
        carrier->declaration.comment =
            "/* Stands in for a struct with pointers or bools, which no kernel may take. */";
        edit_add_field(module, carrier, "words",
                       ir_array_type(module, word, record->size / word->size), record->alignment);
        g_hash_table_insert(entry->carriers, record, carrier);
    }
    return ir_record_type(module, carrier);
}

/* The type that the host passes for one of `type`, or NULL where that will do. */
static const IrType *passed_type(Entry *entry, const IrType *type) {
    if (type->kind == IR_BOOL)
        return ir_qualified_like(entry->module, ir_integer_type(1, false), type);
    if (type->kind == IR_RECORD)
        return holds_only_numbers(type) ? NULL : carrier_of(entry, type->record);
    if (type->kind != IR_POINTER)
        return NULL;
    if (type->target->target)
        return ir_pointer_type(entry->module, ir_void_type(), IR_SPACE_GLOBAL);
    return type->space == IR_SPACE_TAGGED
               ? ir_pointer_type(entry->module, type->target, IR_SPACE_GLOBAL)
               : NULL;
}

static IrExpr *unpack(IrModule *module, IrVariable *argument, const IrType *type) {
    IrExpr *value = ir_use(module, argument);
    if (type->kind != IR_RECORD || type->record == argument->type->record)
        return ir_convert(module, type, value);
    const IrType *pointer = ir_pointer_type(module, type, IR_SPACE_PRIVATE);
    return ir_dereference(module, ir_cast(module, pointer, edit_address(module, value)));
}

static void adapt_kernel(Entry *entry, IrFunction *kernel) {
    IrModule *module = entry->module;
    g_autoptr(GPtrArray) declarations = g_ptr_array_new();
    for (guint i = 0; i < kernel->parameters->len; i++) {
        IrVariable *parameter = kernel->parameters->pdata[i];
        const IrType *passed = passed_type(entry, parameter->type);
        if (!passed && parameter->type->kind == IR_RECORD &&
            !parameter->declaration.has_fixed_name && may_change(module, kernel, parameter))
            passed = parameter->type;
        if (!passed)
            continue;
        if (parameter->type->kind == IR_BOOL && is_only_read(kernel, parameter)) {
            parameter->type = passed;
            continue;
        }
        const char *name = parameter->declaration.name;
        IrVariable *argument =
            ir_new_variable(module, ir_format(module, "%s_argument", name ? name : "unused"),
                            passed, IR_STORAGE_PARAMETER);
        kernel->parameters->pdata[i] = argument;
        parameter->storage = IR_STORAGE_LOCAL;
        g_ptr_array_add(declarations,
                        ir_declare(module, parameter, unpack(module, argument, parameter->type)));
    }
    edit_prepend(kernel->body, declarations);
}

void entry_adapt_parameters(IrModule *module) {
    g_autoptr(GHashTable) carriers = g_hash_table_new(NULL, NULL);
    Entry entry = {module, carriers};
    const GPtrArray *functions = edit_live_functions(module);
    for (guint i = 0; i < functions->len; i++)
        if (((IrFunction *)functions->pdata[i])->is_kernel)
            adapt_kernel(&entry, functions->pdata[i]);
}
