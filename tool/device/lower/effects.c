// Whether code changes anything that other code could see. Where it does not, the order in which
// arguments are evaluated cannot matter, and calls stay as they were written.
#include "device/lower/context.h"

typedef struct {
    Lowering *lowering;
    bool is_whole_function; // Its own locals then do not count; otherwise only temporaries do not.
    bool changes_state;
} Question;

static bool is_hidden(const Question *question, const IrExpr *place) {
    while (place->kind == IR_MEMBER || place->kind == IR_DECAY ||
           (place->kind == IR_INDEX && ir_operand(place, 0)->kind == IR_DECAY))
        place = ir_operand(place, 0);
    if (place->kind != IR_VARIABLE || place->variable->storage > IR_STORAGE_PARAMETER)
        return false;
    return question->is_whole_function ||
           g_ptr_array_find(question->lowering->frame->undeclared, place->variable, NULL);
}

static void examine_expr(IrExpr **slot, void *data) {
    Question *question = data;
    const IrExpr *expr = *slot;
    if (expr->kind == IR_ASSIGN ||
        (expr->kind == IR_UNARY && expr->op >= IR_PRE_INCREMENT && expr->op <= IR_POST_DECREMENT))
        question->changes_state |= !is_hidden(question, ir_operand(expr, 0));
    else if (expr->kind == IR_CALL)
        question->changes_state |=
            !g_hash_table_contains(question->lowering->quiet_functions, expr->function);
    else if (expr->kind == IR_INTRINSIC)
        question->changes_state |=
            expr->intrinsic->effect == EFFECT_MEMORY || expr->intrinsic->effect == EFFECT_BARRIER;
}

static void examine_stmt(IrStmt *statement, void *question) {
    if (statement->kind == IR_ASM && statement->assembly->is_volatile)
        ((Question *)question)->changes_state = true;
}

bool effects_of_expr(Lowering *lowering, IrExpr *expr) {
    Question question = {.lowering = lowering};
    ir_walk_expr(&expr, &(IrVisitor){.expr = examine_expr, .data = &question});
    return question.changes_state;
}

void effects_note_function(Lowering *lowering, IrFunction *function) {
    Question question = {.lowering = lowering, .is_whole_function = true};
    ir_walk_stmt(function->body, &(IrVisitor){examine_stmt, examine_expr, &question});
    if (!question.changes_state)
        g_hash_table_add(lowering->quiet_functions, function);
}
