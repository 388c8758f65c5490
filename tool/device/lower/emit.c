// Full expressions become statements.
//
// Lowering an expression emits nothing: work that must come before a value is joined to it by a
// comma, so `f(T(1))` is `f((T_init(&t, 1), &t))`. Here those commas are moved out into statements
// of their own, as far as that keeps the order of evaluation, and variables are declared where they
// are first used.
#include "device/lower/emit.h"
#include "device/lower/objects.h"
#include "device/lower/source.h"

Frame *frame_push(Lowering *lowering, IrFunction *function, CXCursor cursor) {
    IrModule *module = lowering->module;
    Frame *frame = IR_NEW(module, Frame);
    *frame = (Frame){.outer = lowering->frame,
                     .function = function,
                     .cursor = cursor,
                     .default_use = clang_getNullCursor(),
                     .block = function->body,
                     .undeclared = ir_list(module),
                     .temporaries = ir_list(module),
                     .arguments = ir_list(module)};
    return lowering->frame = frame;
}

void frame_pop(Lowering *lowering) {
    Frame *frame = lowering->frame;
    for (guint i = 0; i < frame->arguments->len; i++) {
        IrStmt *declaration = ir_stmt(lowering->module, IR_DECLARE_CONSTANT, NULL);
        declaration->constant = frame->arguments->pdata[i];
        g_ptr_array_insert(frame->function->body->statements, (int)i, declaration);
    }
    lowering->frame = frame->outer;
}

IrVariable *frame_add_parameter(Lowering *lowering, const char *name, const IrType *type) {
    IrVariable *parameter = ir_new_variable(lowering->module, name, type, IR_STORAGE_PARAMETER);
    g_ptr_array_add(lowering->frame->function->parameters, parameter);
    return parameter;
}

IrExpr *frame_add_object(Lowering *lowering, const char *name, const IrType *type) {
    IrVariable *pointer = frame_add_parameter(lowering, name, type_pointer(lowering, type));
    return ir_dereference(lowering->module, ir_use(lowering->module, pointer));
}

Scope *scope_push(Lowering *lowering) {
    Scope *scope = IR_NEW(lowering->module, Scope);
    *scope = (Scope){.outer = lowering->frame->scope,
                     .node = lowering->position,
                     .outer_block = lowering->frame->block,
                     .cleanups = ir_list(lowering->module),
                     .labels = ir_list(lowering->module)};
    return lowering->frame->scope = scope;
}

IrStmt *scope_pop(Lowering *lowering) {
    Frame *frame = lowering->frame;
    IrStmt *block = frame->block;
    if (!edit_ends_with_jump(block))
        scope_unwind(lowering, frame->scope->outer);
    frame->block = frame->scope->outer_block;
    frame->scope = frame->scope->outer;
    return block;
}

void scope_add_cleanup(Lowering *lowering, IrExpr *effect) {
    if (effect)
        g_ptr_array_add(lowering->frame->scope->cleanups, effect);
}

void scope_unwind(Lowering *lowering, const Scope *kept) {
    for (const Scope *scope = lowering->frame->scope; scope != kept; scope = scope->outer)
        for (guint i = scope->cleanups->len; i-- > 0;)
            emit_effect(lowering, value_copy_tree(lowering, scope->cleanups->pdata[i]));
}

bool scope_has_cleanups(const Lowering *lowering) {
    for (const Scope *scope = lowering->frame->scope; scope; scope = scope->outer)
        if (scope->cleanups->len > 0)
            return true;
    return false;
}

IrVariable *emit_temporary(Lowering *lowering, const char *name, const IrType *type) {
    IrVariable *variable = ir_new_variable(
        lowering->module, name, ir_unqualified(lowering->module, type), IR_STORAGE_LOCAL);
    g_ptr_array_add(lowering->frame->undeclared, variable);
    return variable;
}

IrExpr *emit_kept(Lowering *lowering, const char *name, IrExpr *value, IrExpr **setup) {
    IrModule *module = lowering->module;
    IrVariable *kept = emit_temporary(lowering, name, value->type);
    *setup = emit_sequence(lowering, *setup, ir_assign(module, ir_use(module, kept), value));
    return ir_use(module, kept);
}

IrExpr *emit_sequence(Lowering *lowering, IrExpr *first, IrExpr *second) {
    if (!first || !second)
        return first ? first : second;
    IrExpr *sequence = ir_binary(lowering->module, IR_COMMA, first, second);
    g_hash_table_add(lowering->sequences, sequence);
    return sequence;
}

IrStmt *emit_statement(Lowering *lowering, IrStmt *statement) {
    if (!statement->origin.file)
        statement->origin = source_origin(lowering, lowering->position);
    return ir_append(lowering->frame->block, statement);
}

IrStmt *emit_new(Lowering *lowering, IrStmtKind kind, IrExpr *value) {
    return emit_statement(lowering, ir_stmt(lowering->module, kind, value));
}

void emit_declaration(Lowering *lowering, IrVariable *variable) {
    if (g_ptr_array_remove(lowering->frame->undeclared, variable))
        emit_statement(lowering, ir_declare(lowering->module, variable, NULL));
}

static void finish_node(IrExpr **slot, void *data) {
    Lowering *lowering = data;
    IrExpr *expr = *slot;
    if (expr->kind == IR_VARIABLE)
        emit_declaration(lowering, expr->variable);
    else if (expr->kind == IR_DEREFERENCE && ir_operand(expr, 0)->kind == IR_ADDRESS)
        *slot = ir_operand(ir_operand(expr, 0), 0);
    else if (expr->kind == IR_ASSIGN && expr->type->kind == IR_ARRAY)
        *slot = value_discard(lowering, array_expand_store(lowering, expr));
}

static IrExpr *finish(Lowering *lowering, IrExpr *expr) {
    ir_walk_expr(&expr, &(IrVisitor){.expr = finish_node, .data = lowering});
    return expr;
}

static void emit_hoisted(Lowering *lowering, IrExpr *effect);

// Emits the sequences that come first in the expression. Returns whether what is left has an
// effect, since nothing later may then move ahead of it.
static bool hoist(Lowering *lowering, IrExpr **slot) {
    while (g_hash_table_contains(lowering->sequences, *slot)) {
        emit_hoisted(lowering, ir_operand(*slot, 0));
        *slot = ir_operand(*slot, 1);
    }
    IrExpr *expr = *slot;
    const guint count = edit_is_lazy(expr) ? 1 : expr->operands->len;
    for (guint i = 0; i < count; i++) {
        const guint index = expr->kind == IR_ASSIGN ? count - 1 - i : i;
        if (hoist(lowering, (IrExpr **)&expr->operands->pdata[index]))
            return true;
    }
    if (edit_is_lazy(expr))
        return ir_has_effects(expr);
    IrExpr alone = *expr;
    alone.operands = &(GPtrArray){0};
    return ir_has_effects(&alone);
}

void emit_declarations(Lowering *lowering, IrExpr *expr) {
    IR_FOR_EACH (IrExpr, operand, expr->operands)
        emit_declarations(lowering, operand);
    if (expr->kind == IR_VARIABLE)
        emit_declaration(lowering, expr->variable);
}

// `condition && (effect, true)` reads better as an `if`. Its variables may be used after it.
static void emit_guarded(Lowering *lowering, IrExpr *guarded) {
    emit_declarations(lowering, guarded);
    IrExpr *condition = finish(lowering, ir_operand(guarded, 0));
    IrStmt *outer = lowering->frame->block;
    IrStmt *test = emit_new(lowering, IR_IF, condition);
    lowering->frame->block = test->body = ir_block(lowering->module);
    emit_hoisted(lowering, ir_operand(guarded, 1));
    lowering->frame->block = outer;
}

static void emit_hoisted(Lowering *lowering, IrExpr *effect) {
    hoist(lowering, &effect);
    IrExpr *target =
        effect->kind == IR_ASSIGN && effect->op == IR_SET ? ir_operand(effect, 0) : NULL;
    if (target && target->kind == IR_VARIABLE &&
        g_ptr_array_remove(lowering->frame->undeclared, target->variable)) {
        IrExpr *value = finish(lowering, ir_operand(effect, 1));
        emit_statement(lowering, ir_declare(lowering->module, target->variable, value));
    } else if (target && target->type->kind == IR_ARRAY) {
        IrExpr *stores = array_expand_store(lowering, effect);
        if (stores)
            emit_hoisted(lowering, stores);
    } else if (effect->kind == IR_BINARY && effect->op == IR_AND &&
               g_hash_table_contains(lowering->sequences, ir_operand(effect, 1))) {
        emit_guarded(lowering, effect);
    } else if (ir_has_effects(effect)) {
        // What a reference result points to is not read.
        while (effect->kind == IR_DEREFERENCE && !effect->type->is_volatile)
            effect = ir_operand(effect, 0);
        effect = finish(lowering, effect);
        emit_new(lowering, IR_EVALUATE, effect);
    }
}

IrExpr *emit_with_cleanups(Lowering *lowering, IrExpr *expr, bool needs_value) {
    GPtrArray *cleanups = lowering->frame->temporaries;
    lowering->frame->follows_work = false;
    if (cleanups->len == 0)
        return expr;
    IrExpr *effect = needs_value ? NULL : expr;
    IrExpr *kept = needs_value ? emit_kept(lowering, "value", expr, &effect) : NULL;
    while (cleanups->len > 0)
        effect =
            emit_sequence(lowering, effect, g_ptr_array_remove_index(cleanups, cleanups->len - 1));
    return emit_sequence(lowering, effect, kept);
}

void emit_effect(Lowering *lowering, IrExpr *effect) {
    effect = emit_with_cleanups(lowering, effect, false);
    if (effect)
        emit_hoisted(lowering, effect);
}

IrExpr *emit_value(Lowering *lowering, IrExpr *value) {
    value = emit_with_cleanups(lowering, value, true);
    hoist(lowering, &value);
    return finish(lowering, value);
}

IrExpr *emit_repeated(Lowering *lowering, IrExpr *expr, bool needs_value) {
    while (!needs_value && expr && expr->kind == IR_DEREFERENCE)
        expr = ir_operand(expr, 0);
    return finish(lowering, emit_with_cleanups(lowering, expr, needs_value));
}

void emit_return(Lowering *lowering, IrExpr *call) {
    const bool is_void = lowering->frame->function->result->kind == IR_VOID;
    if (is_void)
        emit_effect(lowering, call);
    emit_new(lowering, IR_RETURN, is_void ? NULL : emit_value(lowering, call));
}
