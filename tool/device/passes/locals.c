/* Finds what code does with its function's locals. Changes nothing. */
#include "device/passes/locals.h"

#include "device/passes/edit.h"

bool locals_is_local(const IrVariable *variable) {
    return variable->storage == IR_STORAGE_LOCAL || variable->storage == IR_STORAGE_PARAMETER;
}

IrVariable *locals_root(const IrExpr *lvalue) {
    const IrExpr *whole = edit_whole_object(lvalue);
    const bool is_part = lvalue->kind != IR_DECAY && whole->kind == IR_VARIABLE;
    return is_part && locals_is_local(whole->variable) ? whole->variable : NULL;
}

IrVariable *locals_stored_by(const IrExpr *expr) {
    return edit_is_store(expr) ? locals_root(ir_operand(expr, 0)) : NULL;
}

static void note_use(IrExpr **slot, void *set) {
    if ((*slot)->kind == IR_VARIABLE)
        g_hash_table_add(set, (*slot)->variable);
}

static void note_write(IrExpr **slot, void *set) {
    if (locals_stored_by(*slot))
        g_hash_table_add(set, locals_stored_by(*slot));
}

static void count_pointers(GHashTable *counts, IrVariable *variable, int change) {
    if (!variable)
        return;
    const int count = GPOINTER_TO_INT(g_hash_table_lookup(counts, variable)) + change;
    if (count)
        g_hash_table_insert(counts, variable, GINT_TO_POINTER(count));
    else
        g_hash_table_remove(counts, variable);
}

/* An index uses up the pointer to which its array decayed. */
static void note_escape(IrExpr **slot, void *counts) {
    if ((*slot)->kind == IR_ADDRESS || (*slot)->kind == IR_DECAY)
        count_pointers(counts, locals_root(ir_operand(*slot, 0)), 1);
    else if ((*slot)->kind == IR_INDEX)
        count_pointers(counts, locals_root(*slot), -1);
}

static void note_assembly_outputs(IrStmt *statement, void *counts) {
    for (guint i = 0; statement->assembly && i < statement->assembly->output_count; i++) {
        const IrAsmOperand *operand = statement->assembly->operands->pdata[i];
        count_pointers(counts, locals_root(operand->value), 1);
    }
}

static GHashTable *collect(IrStmt *statement, IrVisitor visitor) {
    visitor.data = g_hash_table_new(NULL, NULL);
    ir_walk_stmt(statement, &visitor);
    return visitor.data;
}

GHashTable *locals_used(IrStmt *statement) {
    return collect(statement, (IrVisitor){.expr = note_use});
}

GHashTable *locals_written(IrStmt *statement) {
    return collect(statement, (IrVisitor){.expr = note_write});
}

GHashTable *locals_escaping(IrStmt *statement) {
    return collect(statement, (IrVisitor){.stmt = note_assembly_outputs, .expr = note_escape});
}
