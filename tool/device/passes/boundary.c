/* Notes what crosses between host and device: the records whose layout both must agree on, and the
 * kernels that use addresses which the runtime did not pass them. */
#include "device/passes/edit.h"
#include "device/passes/passes.h"

static void mark_seen(const IrType *type) {
    while (type->target)
        type = type->target;
    if (type->kind != IR_RECORD || type->record->is_seen_by_host)
        return;
    type->record->is_seen_by_host = true;
    for (guint i = 0; i < type->record->fields->len; i++)
        mark_seen(((const IrField *)type->record->fields->pdata[i])->type);
}

static void find_stored_pointer(IrExpr **slot, void *kernel) {
    const IrExpr *expr = *slot;
    if (!edit_holds_pointer(expr->type))
        return;
    const bool is_from_integer =
        expr->kind == IR_CAST && ir_operand(expr, 0)->type->kind != IR_POINTER;
    const IrSpace space = is_from_integer ? expr->type->space : edit_location(expr);
    const bool is_block = expr->type->record && expr->type->record->declaration.has_fixed_name;
    if (!is_block && (space == IR_SPACE_GLOBAL || space == IR_SPACE_TAGGED))
        ((IrFunction *)kernel)->follows_stored_pointers = true;
}

static void mark_kernel(IrModule *module, IrFunction *kernel) {
    for (guint i = 0; i < kernel->parameters->len; i++) {
        const IrVariable *parameter = kernel->parameters->pdata[i];
        if (!parameter->declaration.has_fixed_name)
            mark_seen(parameter->type);
        if (parameter->type->kind == IR_RECORD && edit_holds_pointer(parameter->type))
            kernel->follows_stored_pointers = true;
    }
    const GPtrArray *functions = ir_reached_functions(module, kernel);
    edit_walk_functions(functions, &(IrVisitor){.expr = find_stored_pointer, .data = kernel});
}

void boundary_mark(IrModule *module, IrRecord *variables) {
    for (guint i = 0; variables && i < variables->fields->len; i++)
        mark_seen(((const IrField *)variables->fields->pdata[i])->type);
    const GPtrArray *functions = edit_live_functions(module);
    for (guint i = 0; i < functions->len; i++)
        if (((IrFunction *)functions->pdata[i])->is_kernel)
            mark_kernel(module, functions->pdata[i]);
}
