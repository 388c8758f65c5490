/* Keeps type punning working under a compiler that assumes there is none.
 *
 * A kernel puns if its pointer casts involve two types that such a compiler keeps apart. Then each
 * cast's result is a view, as is whatever is computed from a view or holds one, and the types that
 * views point to are marked may_alias. A kernel that casts its shared memory to one type alone, or
 * loads floats as whole vectors, is left as it is. */
#include "device/passes/edit.h"
#include "device/passes/passes.h"

typedef struct {
    IrModule *module;
    IrFunction *function;
    GHashTable *views; /* casts, and the variables, fields and results that hold a view */
    GPtrArray *casts;  /* the present kernel's */
} Aliasing;

/* Bytes and whole vectors may alias anything already. */
static bool is_distinct(const IrType *type) {
    return type->size > 1 && !edit_is_whole_vector(type);
}

static bool are_compatible(const IrType *left, const IrType *right) {
    return left->kind == right->kind && left->size == right->size && left->record == right->record;
}

static const IrType *pointee(const IrExpr *pointer) {
    return edit_element_type(pointer->type->target);
}

static void list_cast(IrExpr **slot, void *data) {
    const IrExpr *cast = *slot;
    if (cast->kind != IR_CAST || cast->type->kind != IR_POINTER || cast->is_implicit)
        return;
    const IrExpr *value = ir_operand(cast, 0);
    if (value->type->kind != IR_POINTER || !are_compatible(pointee(cast), pointee(value)))
        g_ptr_array_add(((Aliasing *)data)->casts, *slot);
}

/* An implicit cast to void * hides a type that an explicit cast may then replace. */
static void list_hiding_cast(IrExpr **slot, void *data) {
    const IrExpr *expr = *slot;
    if (expr->kind == IR_CAST && expr->is_implicit && expr->type->kind == IR_POINTER &&
        expr->type->target->kind == IR_VOID)
        g_ptr_array_add(((Aliasing *)data)->casts, *slot);
    list_cast(slot, data);
}

static bool puns(const GPtrArray *casts) {
    const IrType *seen = NULL;
    for (guint i = 0; i < casts->len; i++) {
        const IrExpr *sides[] = {casts->pdata[i], ir_operand(casts->pdata[i], 0)};
        for (size_t side = 0; side < G_N_ELEMENTS(sides); side++) {
            if (sides[side]->type->kind != IR_POINTER || !is_distinct(pointee(sides[side])))
                continue;
            if (seen && !are_compatible(seen, pointee(sides[side])))
                return true;
            seen = pointee(sides[side]);
        }
    }
    return false;
}

static const IrType *with_aliasing_target(IrModule *module, const IrType *type) {
    if (type->kind == IR_RECORD && is_distinct(type))
        type->record->may_alias = true;
    if (type->kind == IR_RECORD || (!type->target && !is_distinct(type)))
        return type;
    IrType *copy = ir_copy_type(module, type);
    if (type->target)
        copy->target = with_aliasing_target(module, type->target);
    else
        copy->may_alias = true;
    return copy;
}

static void mark(Aliasing *aliasing, void *holder, const IrType **type) {
    if (edit_element_type(*type)->kind == IR_POINTER && g_hash_table_add(aliasing->views, holder))
        *type = with_aliasing_target(aliasing->module, *type);
}

static bool is_view(const Aliasing *aliasing, const IrExpr *expr);

static bool lies_in_view(const Aliasing *aliasing, const IrExpr *lvalue) {
    const IrExpr *pointer = edit_base_pointer(lvalue);
    return (pointer && is_view(aliasing, pointer)) || is_view(aliasing, lvalue);
}

static bool is_view(const Aliasing *aliasing, const IrExpr *expr) {
    if (edit_element_type(expr->type)->kind != IR_POINTER)
        return false;
    switch (expr->kind) {
    case IR_VARIABLE: return g_hash_table_contains(aliasing->views, expr->variable);
    case IR_MEMBER: return g_hash_table_contains(aliasing->views, expr->field);
    case IR_CALL: return g_hash_table_contains(aliasing->views, expr->function);
    case IR_ADDRESS:
    case IR_DECAY: return lies_in_view(aliasing, ir_operand(expr, 0));
    default: break;
    }
    for (guint i = 0; i < expr->operands->len; i++)
        if (is_view(aliasing, ir_operand(expr, i)))
            return true;
    return g_hash_table_contains(aliasing->views, expr);
}

static void mark_holder(Aliasing *aliasing, IrExpr *lvalue) {
    if (lvalue->kind == IR_VARIABLE)
        mark(aliasing, lvalue->variable, &lvalue->variable->type);
    else if (lvalue->kind == IR_MEMBER)
        mark(aliasing, lvalue->field, &lvalue->field->type);
    else if (lvalue->operands->len)
        mark_holder(aliasing, ir_operand(lvalue, 0));
}

static void spread_in_expression(IrExpr **slot, void *data) {
    Aliasing *aliasing = data;
    IrExpr *expr = *slot;
    for (guint i = 0; i < expr->operands->len; i++) {
        if (!is_view(aliasing, ir_operand(expr, i)))
            continue;
        if (expr->kind == IR_CALL) {
            IrVariable *parameter = expr->function->parameters->pdata[i];
            mark(aliasing, parameter, &parameter->type);
        } else if (expr->kind == IR_AGGREGATE && expr->type->kind == IR_RECORD) {
            IrField *field = expr->field ? expr->field : expr->type->record->fields->pdata[i];
            mark(aliasing, field, &field->type);
        } else if (expr->kind == IR_ASSIGN && i == 1) {
            mark_holder(aliasing, ir_operand(expr, 0));
        } else if (expr->kind == IR_CAST) {
            mark(aliasing, expr, &expr->type);
        }
    }
    /* Later passes read an access's type from the expression. */
    if (expr->type->kind == IR_POINTER && is_view(aliasing, expr))
        mark(aliasing, expr, &expr->type);
}

static void spread_in_statement(IrStmt *statement, void *data) {
    Aliasing *aliasing = data;
    if (!statement->value || !is_view(aliasing, statement->value))
        return;
    if (statement->kind == IR_DECLARE)
        mark(aliasing, statement->variable, &statement->variable->type);
    else if (statement->kind == IR_RETURN)
        mark(aliasing, aliasing->function, &aliasing->function->result);
}

static void mark_casts(Aliasing *aliasing, IrFunction *kernel) {
    const GPtrArray *functions = ir_reached_functions(aliasing->module, kernel);
    aliasing->casts = ir_list(aliasing->module);
    edit_walk_functions(functions, &(IrVisitor){.expr = list_hiding_cast, .data = aliasing});
    if (!puns(aliasing->casts))
        return;
    for (guint i = 0; i < aliasing->casts->len; i++) {
        IrExpr *cast = aliasing->casts->pdata[i];
        if (!cast->is_implicit)
            mark(aliasing, cast, &cast->type);
    }
}

void aliasing_mark(IrModule *module) {
    g_autoptr(GHashTable) views = g_hash_table_new(NULL, NULL);
    Aliasing aliasing = {.module = module, .views = views};
    const GPtrArray *functions = edit_live_functions(module);
    for (guint i = 0; i < functions->len; i++)
        if (((IrFunction *)functions->pdata[i])->is_kernel)
            mark_casts(&aliasing, functions->pdata[i]);
    for (guint known = 0; known != g_hash_table_size(views);) {
        known = g_hash_table_size(views);
        for (guint i = functions->len; i-- > 0;) {
            aliasing.function = functions->pdata[i];
            ir_walk_stmt(aliasing.function->body,
                         &(IrVisitor){spread_in_statement, spread_in_expression, &aliasing});
        }
    }
}
