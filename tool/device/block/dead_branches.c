/* Removes the branches that constants rule out, and what follows a jump that is always taken.
 *
 * An instance of a template often has more such code than live code. A compiler would drop it too,
 * but only after it had been traced, inlined and made into thread loops. */
#include "device/block/passes.h"
#include "device/ir/walk.h"
#include "device/passes/ranges.h"

typedef struct {
    GHashTable *settled;
    GHashTable *jumps; /* each label to the number of its gotos, or more */
} Removal;

static int jumps_to(GHashTable *jumps, const char *label) {
    return GPOINTER_TO_INT(g_hash_table_lookup(jumps, label));
}

static void count_jump(IrStmt *statement, void *jumps) {
    if (statement->kind == IR_GOTO)
        g_hash_table_insert(jumps, (void *)statement->label,
                            GINT_TO_POINTER(jumps_to(jumps, statement->label) + 1));
}

static GHashTable *count_jumps(IrStmt *const *statements, guint count) {
    GHashTable *jumps = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < count; i++)
        ir_walk_stmt(statements[i], &(IrVisitor){.stmt = count_jump, .data = jumps});
    return jumps;
}

typedef struct {
    GHashTable *all, *inner;
    bool is_found;
} EntrySearch;

static void find_entry(IrStmt *statement, void *data) {
    EntrySearch *search = data;
    search->is_found |=
        statement->kind == IR_CASE ||
        (statement->kind == IR_LABEL &&
         jumps_to(search->all, statement->label) > jumps_to(search->inner, statement->label));
}

/* Whether a jump from elsewhere may lead into them. */
static bool have_entry(const Removal *removal, IrStmt *const *statements, guint count) {
    g_autoptr(GHashTable) inner = count_jumps(statements, count);
    EntrySearch search = {removal->jumps, inner, false};
    for (guint i = 0; i < count; i++)
        ir_walk_stmt(statements[i], &(IrVisitor){.stmt = find_entry, .data = &search});
    return search.is_found;
}

static void choose_arm(const Removal *removal, IrStmt *branch) {
    const IrExpr *settled =
        removal->settled ? g_hash_table_lookup(removal->settled, branch->value) : NULL;
    const Range condition = range_of(NULL, settled ? settled : branch->value);
    if (condition.low != condition.high || ir_has_effects(branch->value) ||
        have_entry(removal, condition.low ? &branch->otherwise : &branch->body, 1))
        return;
    const IrStmt *taken = condition.low ? branch->body : branch->otherwise;
    *branch = (IrStmt){.kind = taken ? IR_BLOCK : IR_EMPTY,
                       .origin = branch->origin,
                       .comment = taken ? branch->comment : NULL,
                       .follows_blank_line = taken && branch->follows_blank_line,
                       .statements = taken ? taken->statements : NULL};
}

static IrStmt *last_of(IrStmt *statement) {
    while (statement->kind == IR_BLOCK && statement->statements->len)
        statement = statement->statements->pdata[statement->statements->len - 1];
    return statement;
}

static bool is_jump(const IrStmt *statement) {
    return statement->kind == IR_RETURN || statement->kind == IR_BREAK ||
           statement->kind == IR_CONTINUE || statement->kind == IR_GOTO;
}

static void make_empty(IrStmt *statement) {
    statement->kind = IR_EMPTY;
    statement->label = NULL;
}

static void remove_from(const Removal *removal, IrStmt *statement) {
    if (!statement)
        return;
    if (statement->kind == IR_IF)
        choose_arm(removal, statement);
    remove_from(removal, statement->body);
    remove_from(removal, statement->otherwise);
    GPtrArray *parts = statement->statements;
    for (guint i = 0; parts && i < parts->len; i++) {
        remove_from(removal, parts->pdata[i]);
        IrStmt *last = last_of(parts->pdata[i]), *const *rest = (IrStmt **)parts->pdata + i + 1;
        if (!is_jump(last) || i + 1 == parts->len)
            continue;
        if (!have_entry(removal, rest, parts->len - i - 1))
            g_ptr_array_set_size(parts, (gint)i + 1);
        else if (last->kind == IR_GOTO && (*rest)->kind == IR_LABEL &&
                 g_str_equal((*rest)->label, last->label))
            make_empty(last);
    }
}

static void remove_unused_label(IrStmt *statement, void *jumps) {
    if (statement->kind == IR_LABEL && !jumps_to(jumps, statement->label))
        make_empty(statement);
}

void block_remove_dead_branches(IrFunction *function, GHashTable *settled) {
    g_autoptr(GHashTable) before = count_jumps(&function->body, 1);
    remove_from(&(Removal){settled, before}, function->body);
    g_autoptr(GHashTable) after = count_jumps(&function->body, 1);
    ir_walk_stmt(function->body, &(IrVisitor){.stmt = remove_unused_label, .data = after});
}
