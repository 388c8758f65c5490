/* Finds the uniform values and jumps of a flat kernel. Changes nothing.
 *
 * Statements are numbered in order, on the way in and on the way out. For each number, `wakes`
 * holds the nearest place at which a thread may be waiting while the others are there. All starts
 * uniform, and is taken back until nothing changes. */
#include "device/block/uniformity.h"

#include "device/ir/walk.h"

enum { NOBODY_WAITS = G_MAXINT };

/* The meetings at which a thread may wait for one that took another way. */
enum { PAIRED = TRAIT_BARRIER | TRAIT_WARP };

typedef struct Node {
    StatementFacts facts;
    IrStmt *statement;
    struct Node *parent;
    int header;               /* the place of its condition and step */
    unsigned meetings;        /* the TRAIT_MEETS within it */
    unsigned meetings_before; /* those of earlier statements that run straight into it */
} Node;

typedef struct {
    const Node *declaration;
    int scope_end;
    GArray *writes; /* places */
    bool is_varying, is_repeatable;
} Local;

struct Uniformity {
    Survey *survey;
    UniformityStandard standard;
    GPtrArray *nodes; /* in order */
    GHashTable *by_statement, *labels, *locals;
    int place_count;
    int *wakes;
    bool is_structured, has_changed;
};

static Node *node_of(const Uniformity *uniformity, const IrStmt *statement) {
    return g_hash_table_lookup(uniformity->by_statement, statement);
}

static bool is_jump(const IrStmt *statement) {
    return statement->kind == IR_GOTO || statement->kind == IR_BREAK ||
           statement->kind == IR_CONTINUE || statement->kind == IR_RETURN;
}

/* Numbering */

static Node *number(Uniformity *uniformity, IrStmt *statement, Node *parent) {
    if (!statement)
        return NULL;
    Node *node = g_new0(Node, 1);
    *node = (Node){.statement = statement, .parent = parent};
    node->facts = (StatementFacts){
        .begin = uniformity->place_count++, .is_uniform = true, .has_uniform_step = true};
    g_ptr_array_add(uniformity->nodes, node);
    g_hash_table_insert(uniformity->by_statement, statement, node);
    if (statement->kind == IR_LABEL)
        g_hash_table_insert(uniformity->labels, (void *)statement->label, node);
    node->meetings = survey_expr(uniformity->survey, statement->value) & TRAIT_MEETS;

    number(uniformity, statement->start, node);
    node->header = uniformity->place_count++;
    number(uniformity, statement->body, node);
    number(uniformity, statement->otherwise, node);
    unsigned before = 0;
    for (guint i = 0; statement->statements && i < statement->statements->len; i++) {
        Node *part = number(uniformity, statement->statements->pdata[i], node);
        part->meetings_before = before;
        before = part->statement->kind == IR_LABEL ? 0 : before | (part->meetings & PAIRED);
    }
    node->facts.end = uniformity->place_count++;
    if (parent)
        parent->meetings |= node->meetings;
    return node;
}

static int destination_of(Uniformity *uniformity, const Node *jump) {
    const IrStmtKind kind = jump->statement->kind;
    if (kind == IR_RETURN)
        return uniformity->place_count - 1;
    if (kind == IR_GOTO) {
        const Node *label = g_hash_table_lookup(uniformity->labels, jump->statement->label);
        uniformity->is_structured &= label->facts.begin > jump->facts.begin &&
                                     label->parent->facts.begin < jump->facts.begin;
        return label->facts.begin;
    }
    const Node *outer = jump->parent;
    while (!survey_is_loop(outer->statement) &&
           !(kind == IR_BREAK && outer->statement->kind == IR_SWITCH))
        outer = outer->parent;
    return (kind == IR_BREAK ? outer : node_of(uniformity, outer->statement->body))->facts.end;
}

static void add_local(Uniformity *uniformity, const Node *declaration, GHashTable *escaping) {
    IrVariable *variable = declaration->statement->variable;
    const Node *scope = declaration->parent;
    if (scope->parent && scope->parent->statement->start == scope->statement)
        scope = scope->parent;
    Local *local = g_new(Local, 1);
    const bool is_plain = variable->type->kind != IR_ARRAY && !variable->type->is_volatile &&
                          !g_hash_table_contains(escaping, variable);
    *local = (Local){.declaration = declaration,
                     .scope_end = scope->facts.end,
                     .writes = g_array_new(false, false, sizeof(int)),
                     .is_varying = !is_plain,
                     .is_repeatable = is_plain && declaration->statement->value};
    g_hash_table_insert(uniformity->locals, variable, local);
}

static void free_local(void *local) {
    g_array_unref(((Local *)local)->writes);
    g_free(local);
}

/* Expressions */

typedef struct Site {
    Uniformity *uniformity;
    Node *node;
    bool holds;
    void (*read)(struct Site *site, Local *local);
    void (*write)(struct Site *site, Local *local);
} Site;

static void visit_local(IrExpr **slot, void *data) {
    Site *site = data;
    GHashTable *locals = site->uniformity->locals;
    Local *read =
        (*slot)->kind == IR_VARIABLE ? g_hash_table_lookup(locals, (*slot)->variable) : NULL;
    Local *written = g_hash_table_lookup(locals, locals_stored_by(*slot));
    if (read && site->read)
        site->read(site, read);
    if (written && site->write)
        site->write(site, written);
}

/* Returns `holds`, which starts true. A written local counts as read too. */
static bool visit_locals(Site site, IrExpr *expr) {
    site.holds = true;
    ir_walk_expr(&expr, &(IrVisitor){.expr = visit_local, .data = &site});
    return site.holds;
}

static void check_read(Site *site, Local *local) { site->holds &= !local->is_varying; }

static void check_write(Site *site, Local *local) {
    site->holds &= site->uniformity->wakes[site->node->header] >= local->scope_end;
}

static void make_varying(Site *site, Local *local) {
    site->uniformity->has_changed |= !local->is_varying;
    local->is_varying = true;
}

static bool has_uniform_traits(const Uniformity *uniformity, const Node *node, const IrExpr *expr) {
    unsigned allowed = TRAIT_DIVIDES;
    if (uniformity->standard == UNIFORM_IF_EQUAL)
        allowed |= TRAIT_LOADS;
    else if (uniformity->wakes[node->header] != NOBODY_WAITS)
        allowed = 0;
    return !(survey_expr(uniformity->survey, expr) & ~allowed);
}

/* An expression is uniform as a whole or not at all, so one that is not spoils all it writes. */
static bool judge(Uniformity *uniformity, Node *node, IrExpr *expr, Local *declared) {
    Site site = {uniformity, node, true, check_read, check_write};
    if (declared) {
        check_read(&site, declared);
        check_write(&site, declared);
    }
    if (site.holds && has_uniform_traits(uniformity, node, expr) && visit_locals(site, expr))
        return true;
    visit_locals((Site){uniformity, node, .write = make_varying}, expr);
    if (declared)
        make_varying(&site, declared);
    return false;
}

/* Control flow */

static void wait_from(Uniformity *uniformity, int first, int wake) {
    for (int place = first; place < wake; place++)
        uniformity->wakes[place] = MIN(uniformity->wakes[place], wake);
    uniformity->has_changed = true;
}

static void wait_out(Uniformity *uniformity, const IrStmt *block) {
    const Node *node = node_of(uniformity, block);
    if (node)
        wait_from(uniformity, node->facts.begin, node->facts.end);
}

/* A thread that jumps out of a loop is also missing from its later rounds. */
static void diverge_by_jump(Uniformity *uniformity, Node *jump) {
    int first = jump->facts.end;
    for (Node *outer = jump->parent; outer && outer->facts.end <= jump->facts.destination;
         outer = outer->parent) {
        if (survey_is_loop(outer->statement)) {
            outer->facts.loses_threads = true;
            first = outer->header;
        }
    }
    wait_from(uniformity, first, jump->facts.destination);
}

static void diverge(Uniformity *uniformity, Node *node) {
    node->facts.is_uniform = false;
    if (is_jump(node->statement)) {
        diverge_by_jump(uniformity, node);
    } else if (survey_is_loop(node->statement)) {
        node->facts.loses_threads = true;
        wait_from(uniformity, node->header, node->facts.end);
    } else {
        wait_out(uniformity, node->statement->body);
        wait_out(uniformity, node->statement->otherwise);
    }
}

/* A switch holds no meeting here, and is left for each thread to run alone. So are the operands of
 * inline PTX, whose outputs count as escaping. */
static void refine(Uniformity *uniformity, Node *node) {
    IrStmt *statement = node->statement;
    StatementFacts *facts = &node->facts;
    if (facts->has_uniform_step)
        facts->has_uniform_step = judge(uniformity, node, statement->step, NULL);
    if (!facts->is_uniform)
        return;
    bool is_uniform = judge(uniformity, node, statement->value,
                            g_hash_table_lookup(uniformity->locals, statement->variable));
    if (statement->kind == IR_SWITCH || statement->kind == IR_ASM) {
        Site site = {uniformity, node, .write = make_varying};
        ir_walk_stmt(statement->kind == IR_ASM ? statement : NULL,
                     &(IrVisitor){.expr = visit_local, .data = &site});
        visit_locals(site, statement->value);
        is_uniform = false;
    }
    if (is_jump(statement))
        is_uniform = uniformity->wakes[facts->begin] >= facts->destination;
    if (!is_uniform)
        diverge(uniformity, node);
}

/* Conclusions */

static void note_write(Site *site, Local *local) {
    g_array_append_val(local->writes, site->node->header);
    local->is_repeatable = false;
    const int declared = local->declaration->facts.begin;
    for (Node *node = site->node; !local->is_varying && node->facts.begin > declared;
         node = node->parent)
        node->facts.is_block_wide = true;
}

static void conclude(Uniformity *uniformity, Node *node) {
    StatementFacts *facts = &node->facts;
    facts->some_wait = uniformity->wakes[facts->begin] != NOBODY_WAITS;
    facts->is_convergent = uniformity->wakes[facts->begin] >= uniformity->place_count - 1;
    facts->is_block_wide |= node->meetings != 0;
    const Site site = {uniformity, node, .write = note_write};
    visit_locals(site, node->statement->value);
    visit_locals(site, node->statement->step);
    if (!is_jump(node->statement) || !facts->is_uniform)
        return;
    for (Node *left = node; left && left->facts.end < facts->destination; left = left->parent)
        left->facts.is_block_wide = true;
}

static void check_unchanged(Site *site, Local *input) {
    const Local *local =
        g_hash_table_lookup(site->uniformity->locals, site->node->statement->variable);
    site->holds &= input != local && (!input->is_varying || input->is_repeatable);
    for (guint i = 0; i < input->writes->len; i++) {
        const int place = g_array_index(input->writes, int, i);
        site->holds &= place < site->node->facts.begin || place > local->scope_end;
    }
}

static void check_repeatable(Uniformity *uniformity, Node *node) {
    Local *local = g_hash_table_lookup(uniformity->locals, node->statement->variable);
    IrExpr *value = node->statement->value;
    if (local && local->is_repeatable)
        local->is_repeatable =
            !(survey_expr(uniformity->survey, value) & ~TRAIT_THREAD) &&
            visit_locals((Site){uniformity, node, .read = check_unchanged}, value);
}

static void for_each_node(Uniformity *uniformity, void (*visit)(Uniformity *, Node *)) {
    for (guint i = 0; i < uniformity->nodes->len; i++)
        visit(uniformity, uniformity->nodes->pdata[i]);
}

Uniformity *uniformity_analyze(Survey *survey, IrFunction *kernel, UniformityStandard standard) {
    Uniformity *uniformity = g_new(Uniformity, 1);
    *uniformity = (Uniformity){.survey = survey,
                               .standard = standard,
                               .nodes = g_ptr_array_new_with_free_func(g_free),
                               .by_statement = g_hash_table_new(NULL, NULL),
                               .labels = g_hash_table_new(g_str_hash, g_str_equal),
                               .locals = g_hash_table_new_full(NULL, NULL, NULL, free_local),
                               .is_structured = true};
    number(uniformity, kernel->body, NULL);
    g_autoptr(GHashTable) escaping = locals_escaping(kernel->body);
    for (guint i = 0; i < uniformity->nodes->len; i++) {
        Node *node = uniformity->nodes->pdata[i];
        if (is_jump(node->statement))
            node->facts.destination = destination_of(uniformity, node);
        else if (node->statement->kind == IR_DECLARE && locals_is_local(node->statement->variable))
            add_local(uniformity, node, escaping);
    }
    uniformity->wakes = g_new(int, uniformity->place_count);
    for (int place = 0; place < uniformity->place_count; place++)
        uniformity->wakes[place] = NOBODY_WAITS;
    if (!uniformity->is_structured)
        return uniformity;
    do {
        uniformity->has_changed = false;
        for_each_node(uniformity, refine);
    } while (uniformity->has_changed);
    for_each_node(uniformity, conclude);
    for_each_node(uniformity, check_repeatable);
    return uniformity;
}

void uniformity_destroy(Uniformity *uniformity) {
    g_hash_table_unref(uniformity->by_statement);
    g_hash_table_unref(uniformity->labels);
    g_hash_table_unref(uniformity->locals);
    g_ptr_array_unref(uniformity->nodes);
    g_free(uniformity->wakes);
    g_free(uniformity);
}

/* Questions */

const StatementFacts *uniformity_of(const Uniformity *uniformity, const IrStmt *statement) {
    return &node_of(uniformity, statement)->facts;
}

bool uniformity_is_repeatable(const Uniformity *uniformity, const IrVariable *variable) {
    const Local *local = g_hash_table_lookup(uniformity->locals, variable);
    return local && local->is_repeatable;
}

const IrExpr *uniformity_initializer(const Uniformity *uniformity, const IrVariable *variable) {
    const Local *local = g_hash_table_lookup(uniformity->locals, variable);
    return local->declaration->statement->value;
}

/* A uniform variable is never written in a loop that threads leave at different times. */
bool uniformity_is_invariant(const Uniformity *uniformity, const IrStmt *loop, IrExpr *expr) {
    Site site = {(Uniformity *)uniformity, node_of(uniformity, loop), .read = check_read};
    return site.node->facts.loses_threads &&
           !(survey_expr(uniformity->survey, expr) & ~TRAIT_DIVIDES) && visit_locals(site, expr);
}

bool uniformity_is_structured(const Uniformity *uniformity) { return uniformity->is_structured; }

/* Whether the jump at `index` passes a meeting of the kind that its threads have just had. */
static bool skips_like_meeting(const Uniformity *uniformity, guint index) {
    const Node *jump = uniformity->nodes->pdata[index];
    for (guint i = index + 1; jump->meetings_before && i < uniformity->nodes->len; i++) {
        const Node *node = uniformity->nodes->pdata[i];
        if (node->facts.end < jump->facts.destination && node->meetings & jump->meetings_before)
            return true;
    }
    return false;
}

/* Whether the threads that skip the branch at `index` come to a like meeting in a later divergent
 * branch, before they come to one that all the threads there share. */
static bool meets_in_later_branch(const Uniformity *uniformity, guint index) {
    const Node *branch = uniformity->nodes->pdata[index];
    for (guint i = index + 1; branch->meetings && i < uniformity->nodes->len; i++) {
        const Node *node = uniformity->nodes->pdata[i];
        if (node->facts.begin < branch->facts.end || !node->meetings)
            continue;
        if (node->statement->kind == IR_IF && !node->facts.is_uniform &&
            node->meetings & branch->meetings & PAIRED)
            return true;
        if (survey_expr(uniformity->survey, node->statement->value) & PAIRED)
            return false;
    }
    return false;
}

bool uniformity_meets_across_branches(const Uniformity *uniformity) {
    for (guint i = 0; i < uniformity->nodes->len; i++) {
        const Node *node = uniformity->nodes->pdata[i];
        const IrStmt *statement = node->statement;
        if (node->facts.is_uniform)
            continue;
        if (is_jump(statement) && skips_like_meeting(uniformity, i))
            return true;
        if (statement->kind == IR_IF && meets_in_later_branch(uniformity, i))
            return true;
        if (statement->otherwise && node_of(uniformity, statement->body)->meetings &
                                        node_of(uniformity, statement->otherwise)->meetings &
                                        PAIRED)
            return true;
    }
    return false;
}

static bool cuts_meeting_loop_short(const Node *jump, unsigned kinds) {
    for (const Node *outer = jump->parent;
         outer->parent && outer->facts.end <= jump->facts.destination; outer = outer->parent)
        if (survey_is_loop(outer->parent->statement) && outer->parent->meetings & kinds)
            return true;
    return false;
}

bool uniformity_has_plain_meetings(const Uniformity *uniformity, unsigned kinds) {
    for (guint i = 0; i < uniformity->nodes->len; i++) {
        const Node *node = uniformity->nodes->pdata[i];
        if ((node->meetings & kinds && node->facts.some_wait) ||
            (is_jump(node->statement) && cuts_meeting_loop_short(node, kinds)))
            return false;
    }
    return true;
}
