/* Collects the traits of expressions, statements and functions. Changes nothing. */
#include "device/block/survey.h"

#include "device/block/operations.h"
#include "device/ir/walk.h"
#include "device/passes/edit.h"

enum { ANY_EFFECT = TRAIT_LOADS | TRAIT_EFFECTS | TRAIT_CHANGES };

struct Survey {
    GHashTable *functions; /* IrFunction to its traits */
};

Survey *survey_create(void) {
    Survey *survey = g_new(Survey, 1);
    survey->functions = g_hash_table_new(NULL, NULL);
    return survey;
}

void survey_destroy(Survey *survey) {
    g_hash_table_unref(survey->functions);
    g_free(survey);
}

void survey_note_recursive(Survey *survey, IrFunction *function) {
    g_hash_table_insert(survey->functions, function, GUINT_TO_POINTER(TRAIT_RECURSES | ANY_EFFECT));
}

bool survey_is_loop(const IrStmt *statement) {
    return statement->kind == IR_WHILE || statement->kind == IR_DO || statement->kind == IR_FOR;
}

bool survey_is_meeting(const IrExpr *expr) {
    return expr && expr->kind == IR_INTRINSIC &&
           (expr->intrinsic->effect == EFFECT_BARRIER || expr->intrinsic->effect == EFFECT_WARP);
}

/* The record or array of which `lvalue` names one member or element, or NULL. */
static const IrExpr *whole_of(const IrExpr *lvalue) {
    if (lvalue->kind == IR_MEMBER)
        return ir_operand(lvalue, 0);
    if (lvalue->kind == IR_INDEX && ir_operand(lvalue, 0)->kind == IR_DECAY)
        return ir_operand(ir_operand(lvalue, 0), 0);
    return NULL;
}

/* Traits */

static unsigned survey_operands(Survey *survey, const IrExpr *expr, guint first) {
    unsigned traits = 0;
    for (guint i = first; i < expr->operands->len; i++)
        traits |= survey_expr(survey, ir_operand(expr, i));
    return traits;
}

/* Of finding where `lvalue` is, without touching it. */
static unsigned survey_place(Survey *survey, const IrExpr *lvalue) {
    if (whole_of(lvalue))
        return survey_place(survey, whole_of(lvalue)) | survey_operands(survey, lvalue, 1);
    return ir_is_lvalue(lvalue) ? survey_operands(survey, lvalue, 0) : survey_expr(survey, lvalue);
}

static unsigned survey_read(Survey *survey, const IrExpr *lvalue) {
    unsigned traits = survey_place(survey, lvalue);
    if (locals_root(lvalue))
        return traits;
    if (lvalue->type->is_volatile)
        traits |= TRAIT_EFFECTS | TRAIT_POLLS;
    return traits | TRAIT_LOADS;
}

/* The literal behind casts, signs and names, or NULL. */
static const IrExpr *literal_of(const IrExpr *expr) {
    while (expr->kind == IR_CAST || expr->kind == IR_CONSTANT ||
           (expr->kind == IR_UNARY && expr->op == IR_NEGATE))
        expr = expr->kind == IR_CONSTANT ? expr->constant->value : ir_operand(expr, 0);
    return expr->kind == IR_INTEGER_LITERAL || expr->kind == IR_SIZEOF ? expr : NULL;
}

static bool may_divide_by_zero(const IrExpr *expr) {
    if ((expr->kind != IR_BINARY && expr->kind != IR_ASSIGN) ||
        (expr->op != IR_DIVIDE && expr->op != IR_REMAINDER) ||
        ir_operand(expr, 1)->type->kind == IR_FLOAT)
        return false;
    const IrExpr *divisor = literal_of(ir_operand(expr, 1));
    return !divisor || divisor->integer == 0;
}

bool survey_runs_once(const IrStmt *loop) {
    const IrExpr *test = loop->kind == IR_DO ? literal_of(loop->value) : NULL;
    return test && !test->integer;
}

/* The C spelling is the same for a function of CUDA's and for its instruction in PTX. */
static bool is_spelled(const IrExpr *call, const char *part) {
    const char *text = call->kind == IR_CALL ? call->function->declaration.name
                                             : call->intrinsic->spellings[TARGET_C];
    return text && strstr(text, part);
}

static bool counts(const IrExpr *atomic) {
    return is_spelled(atomic, "_add") || is_spelled(atomic, "Add") || is_spelled(atomic, "_sub") ||
           is_spelled(atomic, "_inc") || is_spelled(atomic, "_dec") || is_spelled(atomic, "_xor");
}

static bool is_negated(const IrExpr *expr) {
    expr = edit_without_casts(expr);
    return expr->kind == IR_UNARY && expr->op == IR_NEGATE;
}

static bool is_atomic_call(const IrExpr *call) {
    return is_spelled(call, "atom") && call->operands->len >= 2;
}

bool survey_only_loads(const IrExpr *call) {
    if (!is_atomic_call(call))
        return is_spelled(call, "cto_ld") ||
               (call->kind == IR_INTRINSIC && g_str_has_prefix(call->intrinsic->name, "ptx:ld"));
    const IrExpr *operand = literal_of(ir_operand(call, 1));
    return operand && !operand->integer &&
           (is_spelled(call, "_add") || is_spelled(call, "_sub") || is_spelled(call, "_or"));
}

/* One that takes a lock polls. A compare-and-swap against a computed value is most often a retry,
 * which needs no other thread to move. */
static unsigned survey_atomic(const IrExpr *call) {
    const IrExpr *operand = ir_operand(call, 1);
    if (survey_only_loads(call))
        return TRAIT_POLLS;
    if (counts(call))
        return is_spelled(call, "_sub") || is_spelled(call, "_dec") || is_negated(operand)
                   ? TRAIT_TAKES
                   : TRAIT_ADDS;
    if (is_spelled(call, "cmpxchg") || is_spelled(call, "CAS"))
        return literal_of(operand) ? TRAIT_POLLS : TRAIT_RETRIES;
    return literal_of(operand) || is_spelled(call, "xchg") ? TRAIT_POLLS : 0;
}

static unsigned survey_memory_intrinsic(const IrExpr *call) {
    if (is_spelled(call, "fence") || is_spelled(call, "nanosleep"))
        return TRAIT_FENCES;
    if (is_atomic_call(call))
        return survey_atomic(call);
    if (!survey_only_loads(call))
        return is_spelled(call, "memcpy") ? TRAIT_STORES : TRAIT_CHANGES;
    return is_spelled(call, "cto_ldcv") || is_spelled(call, "cto_ldcg") ||
                   is_spelled(call, "volatile")
               ? TRAIT_POLLS
               : 0;
}

unsigned survey_intrinsic(const IrExpr *call) {
    switch (call->intrinsic->effect) {
    case EFFECT_THREAD: return TRAIT_THREAD;
    case EFFECT_MEMORY: return TRAIT_LOADS | TRAIT_EFFECTS | survey_memory_intrinsic(call);
    case EFFECT_BARRIER: return TRAIT_BARRIER | TRAIT_EFFECTS;
    case EFFECT_WARP:
        if (operation_is(call, OPERATION_YIELD) || operation_is(call, OPERATION_IDLE))
            return TRAIT_WARP | TRAIT_EFFECTS | TRAIT_YIELDS;
        return (operation_is(call, OPERATION_CONVERGE) ? 0 : TRAIT_WARP) |
               (call->operands->len ? 0 : TRAIT_CONVERGES) | TRAIT_EFFECTS;
    default: return 0;
    }
}

bool survey_is_atomic(const IrFunction *function) {
    const char *name = function->declaration.name;
    return function->declaration.is_library && g_str_has_prefix(name, "atomic") &&
           g_ascii_isupper(name[strlen("atomic")]);
}

unsigned survey_function(Survey *survey, IrFunction *function) {
    void *known = NULL;
    if (!g_hash_table_lookup_extended(survey->functions, function, NULL, &known)) {
        /* This answers the calls that lead back here, while the module has any. */
        g_hash_table_insert(survey->functions, function, GUINT_TO_POINTER(ANY_EFFECT));
        known = GUINT_TO_POINTER(survey_stmt(survey, function->body) & ~TRAIT_ADDRESS);
        g_hash_table_insert(survey->functions, function, known);
    }
    return GPOINTER_TO_UINT(known);
}

/* What one of our own functions stores, given a local to work on, stays within that local. */
static unsigned survey_call(Survey *survey, const IrExpr *call) {
    if (survey_is_atomic(call->function) && is_atomic_call(call))
        return TRAIT_LOADS | TRAIT_EFFECTS | survey_atomic(call);
    const unsigned traits = survey_function(survey, call->function);
    if (call->function->declaration.is_library && is_spelled(call, "syncthreads_"))
        return traits & ~(TRAIT_POLLS | TRAIT_ADDS); /* of its own counter */
    const IrExpr *self = call->operands->len ? ir_operand(call, 0) : NULL;
    const bool works_on_local = call->function->declaration.is_library && self &&
                                self->kind == IR_ADDRESS && locals_root(ir_operand(self, 0)) &&
                                !self->type->target->is_const;
    return works_on_local ? traits & ~TRAIT_STORES : traits;
}

static unsigned survey_store(const IrExpr *store) {
    if (locals_stored_by(store))
        return 0;
    return TRAIT_LOADS | TRAIT_EFFECTS |
           (ir_operand(store, 0)->type->is_volatile ? TRAIT_CHANGES : TRAIT_STORES);
}

unsigned survey_expr(Survey *survey, const IrExpr *expr) {
    if (!expr)
        return 0;
    if (ir_is_lvalue(expr))
        return survey_read(survey, expr);
    const unsigned divides = may_divide_by_zero(expr) ? TRAIT_DIVIDES : 0;
    if (edit_is_store(expr))
        return survey_place(survey, ir_operand(expr, 0)) | survey_operands(survey, expr, 1) |
               survey_store(expr) | divides;
    switch (expr->kind) {
    case IR_ADDRESS:
    case IR_DECAY:
        return survey_place(survey, ir_operand(expr, 0)) |
               (locals_root(ir_operand(expr, 0)) ? TRAIT_ADDRESS : 0);
    case IR_CALL: return survey_call(survey, expr) | survey_operands(survey, expr, 0);
    case IR_INTRINSIC: return survey_intrinsic(expr) | survey_operands(survey, expr, 0);
    default: return divides | survey_operands(survey, expr, 0);
    }
}

unsigned survey_stmt(Survey *survey, const IrStmt *statement) {
    if (!statement)
        return 0;
    unsigned traits = survey_stmt(survey, statement->start) |
                      survey_expr(survey, statement->value) | survey_expr(survey, statement->step) |
                      survey_stmt(survey, statement->body) |
                      survey_stmt(survey, statement->otherwise);
    for (guint i = 0; statement->statements && i < statement->statements->len; i++)
        traits |= survey_stmt(survey, statement->statements->pdata[i]);
    for (guint i = 0; statement->assembly && i < statement->assembly->operands->len; i++) {
        const IrAsmOperand *operand = statement->assembly->operands->pdata[i];
        traits |= survey_expr(survey, operand->value);
    }
    return traits | (statement->assembly ? TRAIT_THREAD | ANY_EFFECT : 0);
}
