/* Takes `restrict` off the parameters of a kernel that chooses between pointers at run time.
 *
 * NVIDIA's OpenCL compiler reads through its non-coherent cache from any pointer that may come from
 * a restrict parameter that is only read. Where that pointer may also lead to memory that the
 * kernel has written, the value is stale. Other kernels keep `restrict`, and the faster loads. */
#include "device/passes/edit.h"
#include "device/passes/passes.h"
#include "device/passes/provenance.h"

typedef struct {
    GHashTable *certain_stores; /* IrExpr: run once in each call, on a variable of that call */
    GHashTable *addresses;      /* from provenance_of_locals */
    unsigned pointer_returns;
    bool has_choice;
} Search;

static bool may_lead_to_global(const IrType *type) {
    type = edit_element_type(type);
    if (type->kind != IR_POINTER)
        return edit_holds_pointer(type);
    return type->space == IR_SPACE_GLOBAL || type->space == IR_SPACE_TAGGED;
}

static bool is_global_pointer(const IrExpr *expr) {
    return may_lead_to_global(expr->type) && !edit_is_null(expr);
}

/* As in `p = p + n`. */
static bool only_advances(const IrExpr *store) {
    const IrExpr *target = ir_operand(store, 0), *value = ir_operand(store, 1);
    if (value->kind == IR_BINARY && value->op != IR_COMMA)
        value = ir_operand(value, 0);
    return target->kind == IR_VARIABLE && value->kind == IR_VARIABLE &&
           target->variable == value->variable;
}

static bool is_choice(const Search *search, const IrExpr *expr) {
    switch (expr->kind) {
    case IR_CONDITIONAL:
        return is_global_pointer(ir_operand(expr, 1)) && is_global_pointer(ir_operand(expr, 2));
    case IR_CAST: /* the integer may have been chosen */
        return ir_operand(expr, 0)->type->kind == IR_INTEGER && is_global_pointer(expr) &&
               !provenance_find(search->addresses, ir_operand(expr, 0));
    case IR_AGGREGATE: return expr->type->kind == IR_ARRAY && may_lead_to_global(expr->type);
    case IR_ASSIGN:
        return expr->op == IR_SET && is_global_pointer(ir_operand(expr, 1)) &&
               !only_advances(expr) && !g_hash_table_contains(search->certain_stores, expr);
    default: return false;
    }
}

static void note_expression(IrExpr **slot, void *data) {
    Search *search = data;
    search->has_choice |= is_choice(search, *slot);
}

static void note_return(IrStmt *statement, void *data) {
    Search *search = data;
    if (statement->kind == IR_RETURN && statement->value && is_global_pointer(statement->value))
        search->pointer_returns++;
}

/* A constructor's stores are of this kind. */
static void find_certain_stores(Search *search, const IrStmt *body) {
    for (guint i = 0; i < body->statements->len; i++) {
        const IrStmt *statement = body->statements->pdata[i];
        if (statement->kind != IR_EVALUATE || statement->value->kind != IR_ASSIGN)
            continue;
        const IrExpr *target = ir_operand(statement->value, 0);
        while (target->kind == IR_MEMBER)
            target = ir_operand(target, 0);
        if (target->kind == IR_VARIABLE)
            g_hash_table_add(search->certain_stores, statement->value);
    }
}

static bool chooses_pointer(IrFunction *function) {
    g_autoptr(GHashTable) certain_stores = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) addresses = provenance_of_locals(function);
    Search search = {.certain_stores = certain_stores, .addresses = addresses};
    find_certain_stores(&search, function->body);
    ir_walk_stmt(function->body, &(IrVisitor){note_return, note_expression, &search});
    return search.has_choice || search.pointer_returns > 1;
}

static void drop_restrict(IrModule *module, IrFunction *kernel) {
    for (guint i = 0; i < kernel->parameters->len; i++) {
        IrVariable *parameter = kernel->parameters->pdata[i];
        /* Our own, for __constant__ variables, is never mixed: see variables.c. */
        if (!parameter->type->is_restrict || parameter->declaration.has_fixed_name)
            continue;
        IrType *type = ir_copy_type(module, parameter->type);
        type->is_restrict = false;
        parameter->type = type;
    }
}

void restrictions_relax(IrModule *module) {
    const GPtrArray *kernels = edit_live_kernels(module, false);
    for (guint i = 0; i < kernels->len; i++) {
        IrFunction *kernel = kernels->pdata[i];
        const GPtrArray *reached = ir_reached_functions(module, kernel);
        for (guint j = 0; j < reached->len; j++)
            if (chooses_pointer(reached->pdata[j]))
                drop_restrict(module, kernel);
    }
}
