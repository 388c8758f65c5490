/* Says outright what C compilers otherwise warn of, where nvcc does not: a comparison of signed
 * with unsigned, a variable that is never read, and a case that runs into the next. The meaning
 * stays the same. */
#include "device/passes/edit.h"
#include "device/passes/passes.h"

typedef struct {
    IrModule *module;
    GHashTable *reads;  /* each variable's count of uses that are not the target of a store */
    GString *spellings; /* of the function's intrinsics, which may name a parameter */
} Quieting;

static void count_read(Quieting *quieting, IrVariable *variable, int change) {
    const int count = GPOINTER_TO_INT(g_hash_table_lookup(quieting->reads, variable));
    g_hash_table_insert(quieting->reads, variable, GINT_TO_POINTER(count + change));
}

static const IrExpr *whole_of(const IrExpr *lvalue) {
    while (lvalue->kind == IR_MEMBER || lvalue->kind == IR_DECAY ||
           (lvalue->kind == IR_INDEX && ir_operand(lvalue, 0)->kind == IR_DECAY))
        lvalue = ir_operand(lvalue, 0);
    return lvalue;
}

static void show_sign_change(IrExpr *operand) {
    if (operand->kind != IR_CAST || operand->type->kind != IR_INTEGER || operand->type->is_signed)
        return;
    const IrExpr *value = ir_operand(operand, 0);
    if (value->type->kind == IR_INTEGER && value->type->is_signed)
        operand->is_implicit &= value->kind == IR_INTEGER_LITERAL && (int64_t)value->integer >= 0;
}

static void visit_expression(IrExpr **slot, void *data) {
    Quieting *quieting = data;
    const IrExpr *expr = *slot;
    if (expr->kind == IR_VARIABLE)
        count_read(quieting, expr->variable, 1);
    else if (edit_is_store(expr) && whole_of(ir_operand(expr, 0))->kind == IR_VARIABLE)
        count_read(quieting, whole_of(ir_operand(expr, 0))->variable, -1);
    else if (expr->kind == IR_INTRINSIC && expr->intrinsic->spellings[TARGET_C])
        g_string_append_printf(quieting->spellings, " %s", expr->intrinsic->spellings[TARGET_C]);
    else if (expr->kind == IR_CONDITIONAL ||
             (expr->kind == IR_BINARY && expr->op >= IR_LESS && expr->op <= IR_NOT_EQUAL))
        for (guint i = expr->operands->len - 2; i < expr->operands->len; i++)
            show_sign_change(ir_operand(expr, i));
}

static void note_thread_loop(IrStmt *statement, void *data) {
    if (statement->kind == IR_THREADS)
        g_string_append(((Quieting *)data)->spellings, " blockDim");
}

/* Puts `(void)variable;` at `index` if nothing reads the variable. */
static void discard_unread(const Quieting *quieting, IrStmt *block, guint index,
                           IrVariable *variable) {
    IrModule *module = quieting->module;
    if (g_hash_table_lookup(quieting->reads, variable) ||
        (variable->declaration.has_fixed_name &&
         edit_mentions(quieting->spellings->str, variable->declaration.name)))
        return;
    IrExpr *value = ir_cast(module, ir_void_type(), ir_decay(module, ir_use(module, variable)));
    g_ptr_array_insert(block->statements, (int)index, ir_stmt(module, IR_EVALUATE, value));
    block->is_braceless = false;
}

static const IrStmt *last_before(const IrStmt *block, guint end) {
    while (end-- > 0) {
        const IrStmt *statement = block->statements->pdata[end];
        if (statement->kind == IR_BLOCK && statement->statements->len)
            return last_before(statement, statement->statements->len);
        if (statement->kind != IR_EMPTY)
            return statement;
    }
    return NULL;
}

static bool falls_into(const IrStmt *block, guint index) {
    const IrStmt *last = last_before(block, index);
    return last && last->kind != IR_CASE && last->kind != IR_BREAK && last->kind != IR_CONTINUE &&
           last->kind != IR_RETURN && last->kind != IR_GOTO && last->kind != IR_DECLARE;
}

static void visit_block(IrStmt *block, void *data) {
    const Quieting *quieting = data;
    for (guint i = block->statements ? block->statements->len : 0; i-- > 0;) {
        IrStmt *statement = block->statements->pdata[i];
        if (statement->kind == IR_DECLARE)
            discard_unread(quieting, block, i + 1, statement->variable);
        else if (statement->kind == IR_CASE && falls_into(block, i))
            statement->comment = ir_format(quieting->module, "%s%s/* falls through */",
                                           statement->comment ? statement->comment : "",
                                           statement->comment ? "\n" : "");
    }
}

static void quiet_function(IrModule *module, IrFunction *function) {
    g_autoptr(GHashTable) reads = g_hash_table_new(NULL, NULL);
    g_autoptr(GString) spellings = g_string_new(NULL);
    Quieting quieting = {module, reads, spellings};
    ir_walk_stmt(function->body, &(IrVisitor){note_thread_loop, visit_expression, &quieting});
    ir_walk_stmt(function->body, &(IrVisitor){.stmt = visit_block, .data = &quieting});
    for (guint i = function->parameters->len; i-- > 0;)
        discard_unread(&quieting, function->body, 0, function->parameters->pdata[i]);
}

void warnings_avoid(IrModule *module, const GPtrArray *roots) {
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < roots->len; i++) {
        const GPtrArray *functions = ir_reached_functions(module, roots->pdata[i]);
        for (guint j = 0; j < functions->len; j++)
            if (g_hash_table_add(done, functions->pdata[j]))
                quiet_function(module, functions->pdata[j]);
    }
}
