/* Keeps 16-byte loads whole in kernels that use such vectors to carry halves or bytes.
 *
 * A kernel does so if it casts or copies between a pointer to one and a pointer to narrow numbers.
 * device/wide_loads.h says why the loads would be split. A load that goes straight to other shared
 * or global memory is left as it is. */
#include "device/passes/edit.h"
#include "device/passes/passes.h"

#include <string.h>

typedef struct {
    IrModule *module;
    const Intrinsic *keep_whole;
} Wrapping;

static bool is_wide(const IrType *type) { return edit_is_whole_vector(type) && type->size == 16; }

static bool is_narrow(const IrType *type) {
    type = edit_element_type(type);
    if (type->kind != IR_RECORD)
        return type->kind == IR_INTEGER && type->size < 4;
    const GPtrArray *fields = type->record->fields;
    return fields->len > 0 && is_narrow(((const IrField *)fields->pdata[0])->type);
}

/* What it pointed to before any cast; void for what is no pointer. */
static const IrType *first_target(const IrExpr *pointer) {
    pointer = edit_without_casts(pointer);
    return pointer->type->kind == IR_POINTER ? pointer->type->target : ir_void_type();
}

static bool mixes(const IrType *one, const IrType *other) {
    return (is_wide(one) && is_narrow(other)) || (is_narrow(one) && is_wide(other));
}

/* A cast of a pointer to other memory only says how it is loaded or stored. */
static void find_unpacking(IrExpr **slot, void *found) {
    const IrExpr *expr = *slot;
    if (expr->kind == IR_CAST && expr->type->kind == IR_POINTER &&
        expr->type->space == IR_SPACE_PRIVATE)
        *(bool *)found |= mixes(expr->type->target, first_target(expr));
    else if (expr->kind == IR_INTRINSIC && strstr(expr->intrinsic->name, "memcpy") &&
             expr->operands->len >= 2)
        *(bool *)found |=
            mixes(first_target(ir_operand(expr, 0)), first_target(ir_operand(expr, 1)));
}

static bool is_in_memory(const IrExpr *expr) {
    if (!is_wide(expr->type) || expr->type->is_volatile || !ir_is_lvalue(expr))
        return false;
    const IrSpace space = edit_location(expr);
    return space == IR_SPACE_GLOBAL || space == IR_SPACE_SHARED;
}

static void wrap(const Wrapping *wrapping, IrExpr **value) {
    if (!*value || !is_in_memory(*value))
        return;
    IrExpr *call = ir_intrinsic(wrapping->module, wrapping->keep_whole,
                                ir_unqualified(wrapping->module, (*value)->type));
    g_ptr_array_add(call->operands, *value);
    *value = call;
}

static void wrap_operands(IrExpr **slot, void *wrapping) {
    IrExpr *expr = *slot;
    IrExpr **operands = (IrExpr **)expr->operands->pdata;
    if (expr->kind == IR_ASSIGN && !is_in_memory(operands[0]))
        wrap(wrapping, &operands[1]);
    for (guint i = 0; expr->kind == IR_CALL && i < expr->operands->len; i++)
        wrap(wrapping, &operands[i]);
}

static void wrap_value(IrStmt *statement, void *wrapping) {
    if (statement->kind == IR_DECLARE || statement->kind == IR_RETURN)
        wrap(wrapping, &statement->value);
}

void wide_loads_keep_whole(IrModule *module, const Intrinsic *keep_whole) {
    const GPtrArray *kernels = edit_live_kernels(module, false);
    for (guint i = 0; i < kernels->len; i++) {
        IrFunction *kernel = kernels->pdata[i];
        const GPtrArray *reached = ir_reached_functions(module, kernel);
        bool unpacks = false;
        edit_walk_functions(reached, &(IrVisitor){.expr = find_unpacking, .data = &unpacks});
        if (unpacks)
            edit_walk_functions(
                reached, &(IrVisitor){wrap_value, wrap_operands, &(Wrapping){module, keep_whole}});
    }
}
