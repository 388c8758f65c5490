/* Gives an index into shared memory the wrap that it has on a GPU.
 *
 * Shared addresses have 32 bits there, so with `centre = cells + 1`, the unsigned index in
 * `centre[threadIdx.x - 1]` reaches the cell before. With wider addresses it must be signed. The
 * pass follows a function's own pointers, where they are set once. */
#include "device/passes/edit.h"
#include "device/passes/locals.h"
#include "device/passes/passes.h"

typedef enum { ELSEWHERE, AT_START, INSIDE } Place;

typedef struct {
    IrModule *module;
    GHashTable *changed;
    GHashTable *places; /* a local pointer to its Place */
} Indexing;

static Place place_of(const Indexing *indexing, const IrExpr *expr) {
    if (expr->kind == IR_VARIABLE)
        return expr->variable->storage == IR_STORAGE_SHARED ||
                       expr->variable->storage == IR_STORAGE_DYNAMIC_SHARED
                   ? (expr->type->kind == IR_POINTER ? ELSEWHERE : AT_START)
                   : (Place)GPOINTER_TO_INT(g_hash_table_lookup(indexing->places, expr->variable));
    if (expr->kind == IR_CAST || expr->kind == IR_DECAY || expr->kind == IR_ADDRESS)
        return place_of(indexing, ir_operand(expr, 0));
    const bool moves = expr->kind == IR_BINARY
                           ? expr->op == IR_ADD || expr->op == IR_SUBTRACT
                           : expr->kind == IR_INDEX && expr->type->kind != IR_POINTER;
    return moves && place_of(indexing, ir_operand(expr, 0)) != ELSEWHERE ? INSIDE : ELSEWHERE;
}

static void note_pointer(IrStmt *statement, void *data) {
    const Indexing *indexing = data;
    if (statement->kind == IR_DECLARE && statement->value &&
        statement->variable->type->kind == IR_POINTER &&
        !g_hash_table_contains(indexing->changed, statement->variable))
        g_hash_table_insert(indexing->places, statement->variable,
                            GINT_TO_POINTER(place_of(indexing, statement->value)));
}

static void note_negative(IrExpr **slot, void *may_be_negative) {
    const IrExpr *expr = *slot;
    *(bool *)may_be_negative |=
        (expr->kind == IR_BINARY && expr->op == IR_SUBTRACT) ||
        (expr->kind == IR_UNARY && (expr->op == IR_COMPLEMENT || expr->op == IR_NEGATE)) ||
        (expr->kind == IR_VARIABLE && expr->type->is_signed);
}

static void sign_index(IrExpr **slot, void *data) {
    const Indexing *indexing = data;
    IrExpr *access = *slot;
    if (access->kind != IR_INDEX || ir_operand(access, 0)->kind != IR_VARIABLE ||
        place_of(indexing, ir_operand(access, 0)) != INSIDE)
        return;
    IrExpr *index = ir_operand(access, 1);
    bool may_be_negative = false;
    ir_walk_expr(&index, &(IrVisitor){.expr = note_negative, .data = &may_be_negative});
    if (may_be_negative && index->type->size == 4 && !index->type->is_signed)
        access->operands->pdata[1] = ir_cast(indexing->module, ir_integer_type(4, true), index);
}

static void add_changed(gpointer variable, gpointer value, gpointer changed) {
    (void)value;
    g_hash_table_add(changed, variable);
}

void shared_indices_wrap(IrModule *module) {
    const GPtrArray *functions = edit_live_functions(module);
    for (guint i = 0; i < functions->len; i++) {
        IrStmt *body = ((IrFunction *)functions->pdata[i])->body;
        g_autoptr(GHashTable) changed = locals_written(body);
        g_autoptr(GHashTable) escaping = locals_escaping(body);
        g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
        g_hash_table_foreach(escaping, add_changed, changed);
        ir_walk_stmt(body,
                     &(IrVisitor){note_pointer, sign_index, &(Indexing){module, changed, places}});
    }
}
