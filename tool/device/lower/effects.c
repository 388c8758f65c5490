// The order of evaluation. C++17 fixes it for some operators and for braces, and nvcc takes all
// other operands from left to right, where C leaves it open. An operand moves into a temporary only
// if it and a later one may touch the same thing, and one of them changes it.
#include "device/lower/emit.h"

// Kinds of memory. A store to one kind changes nothing of the other.
enum { NUMBERS = 1, POINTERS = 2, ALL_MEMORY = NUMBERS | POINTERS };
enum { READS = 1, WRITES = 2 };

typedef struct {
    unsigned reads, writes;
} Memory;

typedef struct {
    Lowering *lowering;
    Memory memory;
    // Of IrVariable: locals that no pointer leads to. NULL for a whole function, whose own locals
    // nobody sees.
    GPtrArray *read, *written;
} Accesses;

void effects_note_address(Lowering *lowering, const IrExpr *lvalue) {
    if (edit_whole_object(lvalue)->kind == IR_VARIABLE)
        g_hash_table_add(lowering->exposed, edit_whole_object(lvalue)->variable);
}

static void touch(Accesses *accesses, const IrExpr *place, unsigned how) {
    const Lowering *lowering = accesses->lowering;
    const IrType *type = place->type;
    IrVariable *variable = edit_whole_object(place)->variable;
    const bool is_local = variable && variable->storage <= IR_STORAGE_PARAMETER;
    if (variable &&
        (variable->storage == IR_STORAGE_CONSTANT || variable->storage == IR_STORAGE_READ_ONLY))
        return;
    if (is_local &&
        (!accesses->read || g_ptr_array_find(lowering->frame->undeclared, variable, NULL)))
        return;
    if (is_local && !g_hash_table_contains(lowering->exposed, variable)) {
        if (how)
            g_ptr_array_add(how & WRITES ? accesses->written : accesses->read, variable);
        return;
    }
    const unsigned kind = type->kind > IR_POINTER || type->size == 1 ? ALL_MEMORY
                          : type->kind == IR_POINTER                 ? POINTERS
                                                                     : NUMBERS;
    accesses->memory.reads |= how & READS ? kind : 0;
    accesses->memory.writes |= how & WRITES ? kind : 0;
}

// Such as __ldg: it takes one pointer to const, and that is no format.
static bool is_load(const IrExpr *intrinsic) {
    const IrExpr *from = intrinsic->operands->len == 1 ? ir_operand(intrinsic, 0) : NULL;
    return from && from->kind != IR_STRING && from->type->kind == IR_POINTER &&
           from->type->target->is_const && intrinsic->type->kind != IR_VOID;
}

static void examine(Accesses *accesses, const IrExpr *expr, unsigned how) {
    unsigned first = READS; // What is done to the first operand.
    const Memory *callee = NULL;
    if (ir_is_lvalue(expr))
        touch(accesses, expr, how);
    switch (expr->kind) {
    case IR_MEMBER:
    case IR_ADDRESS:
    case IR_DECAY: first = 0; break;
    case IR_ASSIGN: first = WRITES; break;
    case IR_UNARY: first = expr->op >= IR_PRE_INCREMENT ? WRITES : READS; break;
    case IR_CALL:
        callee = g_hash_table_lookup(accesses->lowering->accesses, expr->function);
        accesses->memory.reads |= callee ? callee->reads : ALL_MEMORY;
        accesses->memory.writes |= callee ? callee->writes : ALL_MEMORY;
        break;
    case IR_INTRINSIC:
        if (is_load(expr))
            accesses->memory.reads = ALL_MEMORY;
        else if (expr->intrinsic->effect == EFFECT_MEMORY ||
                 expr->intrinsic->effect == EFFECT_BARRIER)
            accesses->memory.writes = ALL_MEMORY;
        break;
    default: break;
    }
    for (guint i = 0; i < expr->operands->len; i++)
        examine(accesses, ir_operand(expr, i), i == 0 ? first : READS);
}

static Accesses no_accesses(Lowering *lowering) {
    return (Accesses){lowering, {0, 0}, ir_list(lowering->module), ir_list(lowering->module)};
}

static bool disturbs(const Accesses *writer, const Accesses *other) {
    bool is_found = writer->memory.writes & (other->memory.reads | other->memory.writes);
    for (guint i = 0; !is_found && i < writer->written->len; i++)
        is_found = g_ptr_array_find(other->read, writer->written->pdata[i], NULL) ||
                   g_ptr_array_find(other->written, writer->written->pdata[i], NULL);
    return is_found;
}

// Whether `expr` conflicts with what has been seen, which it then joins.
static bool meets(Accesses *seen, const IrExpr *expr, unsigned how) {
    Accesses own = no_accesses(seen->lowering);
    examine(&own, expr, how);
    const bool is_conflict = disturbs(&own, seen) || disturbs(seen, &own);
    examine(seen, expr, how);
    return is_conflict;
}

// In C, a store is not ordered after one that its value makes, as in `x = x++`.
static bool stores_to(const IrExpr *expr, const IrVariable *variable) {
    bool is_found =
        edit_is_store(expr) && edit_whole_object(ir_operand(expr, 0))->variable == variable;
    for (guint i = 0; !is_found && i < expr->operands->len; i++)
        is_found = stores_to(ir_operand(expr, i), variable);
    return is_found;
}

bool effects_conflict(Lowering *lowering, const IrExpr *value, const IrExpr *place) {
    Accesses seen = no_accesses(lowering);
    examine(&seen, value, READS);
    const IrVariable *variable = edit_whole_object(place)->variable;
    return meets(&seen, place, 0) || (variable && stores_to(value, variable));
}

bool effects_are_ordered(Lowering *lowering, const GPtrArray *values) {
    Accesses seen = no_accesses(lowering);
    for (guint i = 0; i < values->len; i++)
        if (meets(&seen, values->pdata[i], READS))
            return true;
    return false;
}

// What is left of the operand once `*setup` has run. A variable's address needs no temporary.
static IrExpr *run_ahead(Lowering *lowering, const char *name, IrExpr *operand, IrExpr **setup) {
    if (operand->kind == IR_CAST && operand->type->kind == IR_POINTER) {
        operand->operands->pdata[0] = run_ahead(lowering, name, ir_operand(operand, 0), setup);
        return operand;
    }
    for (; g_hash_table_contains(lowering->sequences, operand); operand = ir_operand(operand, 1))
        *setup = emit_sequence(lowering, *setup, ir_operand(operand, 0));
    if (operand->kind == IR_ADDRESS && ir_operand(operand, 0)->kind == IR_VARIABLE)
        return operand;
    return emit_kept(lowering, name, operand, setup);
}

IrExpr *effects_in_order(Lowering *lowering, IrExpr *expr, bool is_reversed) {
    if (!ir_has_effects(expr))
        return expr;
    Accesses later = no_accesses(lowering);
    IrExpr *setup = NULL;
    const char *name = expr->function || expr->intrinsic ? "argument" : "operand";
    const guint count = expr->operands->len;
    for (guint i = 0; i < count; i++) {
        IrExpr **operand = (IrExpr **)&expr->operands->pdata[is_reversed ? i : count - 1 - i];
        IrExpr *store = NULL;
        if (meets(&later, *operand, READS))
            *operand = run_ahead(lowering, name, *operand, &store);
        setup = emit_sequence(lowering, store, setup);
    }
    return emit_sequence(lowering, setup, expr);
}

static void examine_statement(IrStmt *statement, void *data) {
    Accesses *accesses = data;
    if (statement->value)
        examine(accesses, statement->value, READS);
    if (statement->step)
        examine(accesses, statement->step, READS);
    if (statement->kind == IR_ASM) {
        accesses->memory.reads = ALL_MEMORY;
        accesses->memory.writes |= statement->assembly->is_volatile ? ALL_MEMORY : 0;
        for (guint i = 0; i < statement->assembly->operands->len; i++)
            examine(accesses, ((IrAsmOperand *)statement->assembly->operands->pdata[i])->value,
                    i < statement->assembly->output_count ? WRITES : READS);
    }
}

void effects_note_function(Lowering *lowering, IrFunction *function) {
    Accesses *accesses = IR_NEW(lowering->module, Accesses);
    accesses->lowering = lowering;
    ir_walk_stmt(function->body, &(IrVisitor){.stmt = examine_statement, .data = accesses});
    g_hash_table_insert(lowering->accesses, function, &accesses->memory);
}
