// GNU's ({ ...; value; }), which OpenCL C lacks.
//
// Declarations, expressions and `if`s become one sequence, which keeps its place in the full
// expression. Any other statements run ahead of the full expression, so they cannot stand in a part
// that is skipped, repeated, or ordered after another.
#include "device/lower/emit.h"
#include "device/lower/objects.h"
#include "device/lower/statements.h"
#include "device/lower/types.h"

static void note_shape(IrStmt *statement, void *is_plain) {
    const IrStmtKind kind = statement->kind;
    *(bool *)is_plain &= kind == IR_DECLARE
                             ? statement->variable->storage == IR_STORAGE_LOCAL
                             : kind == IR_EMPTY || kind == IR_EVALUATE || kind == IR_BLOCK ||
                                   kind == IR_IF || kind == IR_DECLARE_CONSTANT;
}

static IrExpr *as_effect(Lowering *lowering, IrStmt *statement) {
    IrModule *module = lowering->module;
    IrExpr *effect = NULL;
    switch (statement ? statement->kind : IR_EMPTY) {
    case IR_EVALUATE: return statement->value;
    case IR_DECLARE_CONSTANT: emit_statement(lowering, statement); return NULL;
    case IR_BLOCK:
        IR_FOR_EACH (IrStmt, inner, statement->statements)
            effect = emit_sequence(lowering, effect, as_effect(lowering, inner));
        return effect;
    case IR_IF:
        effect = value_discard(lowering, as_effect(lowering, statement->body));
        return ir_conditional(module, statement->value, effect,
                              value_discard(lowering, as_effect(lowering, statement->otherwise)));
    case IR_DECLARE:
        statement->variable->type = ir_unqualified(module, statement->variable->type);
        g_ptr_array_add(lowering->frame->undeclared, statement->variable);
        return statement->value
                   ? ir_assign(module, ir_use(module, statement->variable), statement->value)
                   : NULL;
    default: return NULL;
    }
}

// Each statement is a full expression of its own. The last gives `result` its value.
static IrStmt *lower_statements(Lowering *lowering, Cursors statements, IrExpr *result) {
    Frame *frame = lowering->frame;
    const Frame around = *frame;
    frame->conditional_depth = 0;
    frame->follows_work = false;
    frame->temporaries = ir_list(lowering->module);
    nest_begin(lowering);
    for (unsigned i = 0; i < statements.count; i++) {
        if (result && i + 1 == statements.count)
            emit_effect(lowering, object_initialize(lowering, result, statements.at[i]));
        else
            stmt_lower(lowering, statements.at[i]);
    }
    IrStmt *block = scope_pop(lowering);
    *frame = around;
    return block;
}

IrExpr *stmt_lower_as_expression(Lowering *lowering, CXCursor node, IrExpr *target) {
    const IrType *type = type_of(lowering, node);
    const Frame *frame = lowering->frame;
    IrVariable *result =
        target || type->kind == IR_VOID ? NULL : emit_temporary(lowering, "value", type);
    if (result)
        target = ir_use(lowering->module, result);
    if (target)
        emit_declarations(lowering, target);
    IrStmt *block = lower_statements(lowering, node_children(node_child(node, 0)), target);
    bool is_plain = true;
    ir_walk_stmt(block, &(IrVisitor){.stmt = note_shape, .data = &is_plain});
    if (!is_plain && (frame->conditional_depth || frame->follows_work || frame->temporaries->len))
        lower_unsupported(lowering,
                          "a statement expression with a loop or a jump in this position");
    if (!is_plain)
        emit_statement(lowering, block);
    IrExpr *effect = is_plain ? as_effect(lowering, block) : NULL;
    return result ? object_of_temporary(lowering, result, effect) : value_discard(lowering, effect);
}
