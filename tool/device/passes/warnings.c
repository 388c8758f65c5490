/* Says outright what C compilers otherwise warn of, where nvcc does not: a comparison of signed
 * with unsigned, operators of unclear precedence, fields left to be zero, a name that is never
 * read, and a case that runs into the next. The meaning stays the same. */
#include "device/passes/edit.h"
#include "device/passes/listing.h"
#include "device/passes/passes.h"

typedef struct {
    IrModule *module;
    GHashTable *reads;  /* each variable's count of uses that are not the target of a store */
    GString *spellings; /* of the function's intrinsics, which may name a parameter */
} Quieting;

/* `variable` may be a constant too. */
static void count_read(Quieting *quieting, void *variable, int change) {
    const int count = GPOINTER_TO_INT(g_hash_table_lookup(quieting->reads, variable));
    g_hash_table_insert(quieting->reads, variable, GINT_TO_POINTER(count + change));
}

static void show_sign_change(IrExpr *operand) {
    if (operand->kind != IR_CAST || operand->type->kind != IR_INTEGER || operand->type->is_signed)
        return;
    const IrExpr *value = ir_operand(operand, 0);
    if (value->type->kind == IR_INTEGER && value->type->is_signed)
        operand->is_implicit &= value->kind == IR_INTEGER_LITERAL && (int64_t)value->integer >= 0;
}

static bool is_bitwise(IrOperator op) {
    return op == IR_SHIFT_LEFT || op == IR_SHIFT_RIGHT || (op >= IR_BIT_AND && op <= IR_BIT_OR);
}

static void show_precedence(const IrExpr *expr) {
    for (guint i = 0; i < 2; i++) {
        IrExpr *operand = ir_operand(expr, i);
        while (operand->kind == IR_CAST && operand->is_implicit)
            operand = ir_operand(operand, 0);
        if (operand->kind == IR_BINARY && operand->op != expr->op)
            operand->is_parenthesized |=
                is_bitwise(expr->op) || (expr->op == IR_OR && operand->op == IR_AND);
    }
}

static bool holds_record(const IrType *type) { return edit_element_type(type)->kind == IR_RECORD; }

/* Only a plain {0} may leave fields out. */
static void show_zero_fields(IrModule *module, const IrExpr *aggregate) {
    const IrType *type = aggregate->type;
    const GPtrArray *fields = type->kind == IR_RECORD ? type->record->fields : NULL;
    const IrType *first = type->target;
    if (fields && fields->len && !type->record->is_union)
        first = ((const IrField *)fields->pdata[0])->type;
    if (!first || !type->size ||
        (!aggregate->operands->len && !first->target && !holds_record(first)))
        return;
    for (guint i = aggregate->operands->len; i < (fields ? fields->len : 1); i++) {
        IrExpr *zero = ir_zero(module, fields ? ((const IrField *)fields->pdata[i])->type : first);
        if (zero->kind == IR_AGGREGATE)
            show_zero_fields(module, zero);
        g_ptr_array_add(aggregate->operands, zero);
    }
}

/* Before C23, a pointer to an array does not gain const unasked. */
static void show_const_arrays(IrModule *module, const IrExpr *call) {
    for (guint i = 0; i < call->operands->len; i++) {
        const IrType *type = ((const IrVariable *)call->function->parameters->pdata[i])->type;
        IrExpr *argument = ir_operand(call, i);
        if (type->kind == IR_POINTER && type->target->kind == IR_ARRAY &&
            edit_element_type(type->target)->is_const && argument->kind != IR_VARIABLE)
            call->operands->pdata[i] = ir_cast(module, type, argument);
    }
}

static void clarify(IrExpr **slot, void *module) {
    IrExpr *expr = *slot;
    if (expr->kind == IR_BINARY)
        show_precedence(expr);
    else if (expr->kind == IR_AGGREGATE)
        show_zero_fields(module, expr);
    else if (expr->kind == IR_CALL)
        show_const_arrays(module, expr);
    if (expr->kind == IR_CONDITIONAL ||
        (expr->kind == IR_BINARY && expr->op >= IR_LESS && expr->op <= IR_NOT_EQUAL))
        for (guint i = expr->operands->len - 2; i < expr->operands->len; i++)
            show_sign_change(ir_operand(expr, i));
    if (expr->kind == IR_CAST && expr->type->kind == IR_BOOL)
        expr->is_implicit &= ir_operand(expr, 0)->kind != IR_FLOAT_LITERAL;
}

static void count_reads(IrExpr **slot, void *data) {
    Quieting *quieting = data;
    const IrExpr *expr = *slot;
    if (expr->kind == IR_VARIABLE)
        count_read(quieting, expr->variable, 1);
    else if (edit_is_store(expr) && edit_whole_object(ir_operand(expr, 0))->kind == IR_VARIABLE)
        count_read(quieting, edit_whole_object(ir_operand(expr, 0))->variable, -1);
    else if (expr->kind == IR_INTRINSIC && expr->intrinsic->spellings[TARGET_C])
        g_string_append_printf(quieting->spellings, " %s", expr->intrinsic->spellings[TARGET_C]);
    else if (expr->kind == IR_CONSTANT)
        count_read(quieting, expr->constant, 1);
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

static void discard_unread_constant(const Quieting *quieting, IrStmt *block, guint index,
                                    IrConstant *constant) {
    IrModule *module = quieting->module;
    if (listing_is_enumerator(constant) || g_hash_table_lookup(quieting->reads, constant))
        return;
    IrExpr *use = ir_use_constant(module, constant);
    g_ptr_array_insert(block->statements, (int)index,
                       ir_stmt(module, IR_EVALUATE, ir_cast(module, ir_void_type(), use)));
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
        else if (statement->kind == IR_DECLARE_CONSTANT)
            discard_unread_constant(quieting, block, i + 1, statement->constant);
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
    ir_walk_stmt(function->body, &(IrVisitor){note_thread_loop, count_reads, &quieting});
    ir_walk_stmt(function->body, &(IrVisitor){.expr = clarify, .data = module});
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
