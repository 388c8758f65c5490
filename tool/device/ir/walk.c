/* Visits, copies and asks questions of IR trees. */
#include "device/ir/walk.h"

#include "device/ir/build.h"

#include <math.h>

/* A replacement stands for the same piece of the author's text. */
static void inherit_marks(IrMacroMarks *marks, const IrMacroMarks *replaced) {
    if (replaced->whole_of)
        marks->whole_of = replaced->whole_of;
    if (replaced->argument_of) {
        marks->argument_of = replaced->argument_of;
        marks->argument = replaced->argument;
    }
}

void ir_walk_expr(IrExpr **slot, const IrVisitor *visitor) {
    if (!*slot || !visitor->expr)
        return;
    /* A walk's time goes into reading memory, so a leaf's empty list is left unread. */
    for (guint i = 0; (*slot)->kind > IR_VARIABLE && i < (*slot)->operands->len; i++)
        ir_walk_expr((IrExpr **)&(*slot)->operands->pdata[i], visitor);
    const IrExpr *visited = *slot;
    visitor->expr(slot, visitor->data);
    if (*slot && *slot != visited)
        inherit_marks(&(*slot)->marks, &visited->marks);
}

void ir_walk_stmt(IrStmt *statement, const IrVisitor *visitor) {
    if (!statement)
        return;
    if (visitor->stmt)
        visitor->stmt(statement, visitor->data);
    ir_walk_stmt(statement->start, visitor);
    ir_walk_expr(&statement->value, visitor);
    ir_walk_expr(&statement->step, visitor);
    ir_walk_stmt(statement->body, visitor);
    ir_walk_stmt(statement->otherwise, visitor);
    for (guint i = 0; statement->statements && i < statement->statements->len; i++)
        ir_walk_stmt(statement->statements->pdata[i], visitor);
    for (guint i = 0; statement->assembly && i < statement->assembly->operands->len; i++) {
        IrAsmOperand *operand = statement->assembly->operands->pdata[i];
        ir_walk_expr(&operand->value, visitor);
    }
}

IrExpr *ir_copy_expr(IrModule *module, const IrExpr *expr, GHashTable *renamed) {
    if (!expr)
        return NULL;
    IrExpr *copy = IR_NEW(module, IrExpr);
    *copy = *expr;
    if (renamed && g_hash_table_contains(renamed, expr->variable))
        copy->variable = g_hash_table_lookup(renamed, expr->variable);
    if (renamed && g_hash_table_contains(renamed, expr->measured))
        copy->measured = g_hash_table_lookup(renamed, expr->measured);
    copy->operands = ir_list(module);
    for (guint i = 0; i < expr->operands->len; i++)
        g_ptr_array_add(copy->operands, ir_copy_expr(module, ir_operand(expr, i), renamed));
    return copy;
}

static IrVariable *copy_variable(IrModule *module, IrVariable *variable, GHashTable *renamed) {
    IrVariable *copy = IR_NEW(module, IrVariable);
    *copy = *variable;
    g_hash_table_insert(renamed, variable, copy);
    return copy;
}

static IrAssembly *copy_assembly(IrModule *module, const IrAssembly *assembly,
                                 GHashTable *renamed) {
    IrAssembly *copy = IR_NEW(module, IrAssembly);
    *copy = *assembly;
    copy->operands = ir_list(module);
    for (guint i = 0; i < assembly->operands->len; i++) {
        const IrAsmOperand *operand = assembly->operands->pdata[i];
        IrAsmOperand *twin = IR_NEW(module, IrAsmOperand);
        *twin = (IrAsmOperand){operand->constraint, ir_copy_expr(module, operand->value, renamed)};
        g_ptr_array_add(copy->operands, twin);
    }
    return copy;
}

IrStmt *ir_copy_stmt(IrModule *module, const IrStmt *statement, GHashTable *renamed) {
    if (!statement)
        return NULL;
    IrStmt *copy = IR_NEW(module, IrStmt);
    *copy = *statement;
    if (renamed && statement->variable && statement->variable->storage == IR_STORAGE_LOCAL)
        copy->variable = copy_variable(module, statement->variable, renamed);
    copy->start = ir_copy_stmt(module, statement->start, renamed);
    copy->value = ir_copy_expr(module, statement->value, renamed);
    copy->step = ir_copy_expr(module, statement->step, renamed);
    copy->body = ir_copy_stmt(module, statement->body, renamed);
    copy->otherwise = ir_copy_stmt(module, statement->otherwise, renamed);
    if (statement->statements) {
        copy->statements = ir_list(module);
        for (guint i = 0; i < statement->statements->len; i++)
            ir_append(copy, ir_copy_stmt(module, statement->statements->pdata[i], renamed));
    }
    if (statement->assembly)
        copy->assembly = copy_assembly(module, statement->assembly, renamed);
    return copy;
}

IrFunction *ir_copy_function(IrModule *module, const IrFunction *function) {
    g_autoptr(GHashTable) renamed = g_hash_table_new(NULL, NULL);
    IrFunction *copy = IR_NEW(module, IrFunction);
    *copy = *function;
    copy->parameters = ir_list(module);
    for (guint i = 0; i < function->parameters->len; i++)
        g_ptr_array_add(copy->parameters,
                        copy_variable(module, function->parameters->pdata[i], renamed));
    copy->body = ir_copy_stmt(module, function->body, renamed);
    g_ptr_array_add(module->functions, copy);
    return copy;
}

bool ir_is_lvalue(const IrExpr *expr) {
    while (expr->kind == IR_MEMBER)
        expr = ir_operand(expr, 0);
    return expr->kind == IR_VARIABLE || expr->kind == IR_DEREFERENCE || expr->kind == IR_INDEX;
}

bool ir_has_effects(const IrExpr *expr) {
    if (expr->kind == IR_CALL || expr->kind == IR_ASSIGN || expr->type->is_volatile)
        return true;
    if (expr->kind == IR_UNARY && expr->op >= IR_PRE_INCREMENT && expr->op <= IR_POST_DECREMENT)
        return true;
    if (expr->kind == IR_INTRINSIC && expr->intrinsic->effect >= EFFECT_MEMORY)
        return true;
    for (guint i = 0; i < expr->operands->len; i++)
        if (ir_has_effects(ir_operand(expr, i)))
            return true;
    return false;
}

bool ir_same_tree(const IrExpr *left, const IrExpr *right) {
    if (left->kind != right->kind || left->op != right->op || left->integer != right->integer ||
        left->real != right->real || !signbit(left->real) != !signbit(right->real) ||
        left->kind == IR_STRING || left->constant != right->constant ||
        left->variable != right->variable || left->field != right->field ||
        left->intrinsic != right->intrinsic || left->operands->len != right->operands->len ||
        !ir_same_type(left->type, right->type))
        return false;
    for (guint i = 0; i < left->operands->len; i++)
        if (!ir_same_tree(ir_operand(left, i), ir_operand(right, i)))
            return false;
    return true;
}

bool ir_contains(const IrExpr *whole, const IrExpr *part) {
    IR_FOR_EACH (const IrExpr, operand, whole->operands)
        if (ir_contains(operand, part))
            return true;
    return ir_same_tree(whole, part);
}

bool ir_has_kind(const IrExpr *expr, unsigned kinds) {
    IR_FOR_EACH (const IrExpr, operand, expr->operands)
        if (ir_has_kind(operand, kinds))
            return true;
    return kinds >> expr->kind & 1;
}

static void note_kind(IrStmt *statement, void *kinds) {
    *(unsigned *)kinds |= 1U << statement->kind;
}

unsigned ir_statement_kinds(IrStmt *statement) {
    unsigned kinds = 0;
    ir_walk_stmt(statement, &(IrVisitor){.stmt = note_kind, .data = &kinds});
    return kinds;
}

bool ir_same_value(const IrExpr *left, const IrExpr *right) {
    return ir_same_tree(left, right) && !ir_has_effects(left);
}

bool ir_settle_calls(IrModule *module, bool are_settled) {
    const bool were_settled = module->callees;
    if (!are_settled)
        g_clear_pointer(&module->callees, g_hash_table_unref);
    else if (!were_settled)
        module->callees = g_hash_table_new(NULL, NULL);
    return were_settled;
}

static void list_callee(IrExpr **slot, void *callees) {
    if ((*slot)->kind == IR_CALL)
        g_ptr_array_add(callees, (*slot)->function);
}

static const GPtrArray *callees_of(IrModule *module, IrFunction *function) {
    GPtrArray *callees = module->callees ? g_hash_table_lookup(module->callees, function) : NULL;
    if (callees)
        return callees;
    callees = ir_list(module);
    ir_walk_stmt(function->body, &(IrVisitor){.expr = list_callee, .data = callees});
    if (module->callees)
        g_hash_table_insert(module->callees, function, callees);
    return callees;
}

static void reach(IrModule *module, IrFunction *function, GHashTable *seen, GPtrArray *reached) {
    if (!g_hash_table_add(seen, function))
        return;
    const GPtrArray *callees = callees_of(module, function);
    for (guint i = 0; i < callees->len; i++)
        reach(module, callees->pdata[i], seen, reached);
    g_ptr_array_add(reached, function);
}

GPtrArray *ir_reached_functions(IrModule *module, IrFunction *root) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    GPtrArray *reached = ir_list(module);
    reach(module, root, seen, reached);
    return reached;
}

const IrFailure *ir_reached_failure(IrModule *module, IrFunction *root) {
    const GPtrArray *functions = ir_reached_functions(module, root);
    for (guint i = 0; i < functions->len; i++) {
        const IrFunction *function = functions->pdata[i];
        if (function->failure)
            return function->failure;
    }
    return NULL;
}
