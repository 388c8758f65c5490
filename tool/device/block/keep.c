/* Carries each thread's locals from one thread loop to the next.
 *
 * One that follows from the thread's index is declared again in each loop that reads it, where a
 * compiler can see that neighbours touch neighbouring memory. Any other becomes an array. */
#include "device/block/operations.h"
#include "device/block/passes.h"
#include "device/ir/build.h"
#include "device/ir/walk.h"
#include "device/passes/edit.h"

/* Arrays */

typedef struct {
    BlockPass *pass;
    GHashTable *variables;
    GHashTable *elements; /* a kept variable to the lvalue that replaces it */
    GPtrArray *declarations;
} Keeping;

/* An array cannot be assigned its initializer, and an element has no alignment of its own, so such
 * a variable is kept in a record. */
static IrField *wrapping_field(IrModule *module, const IrStmt *declaration, IrRecord **record) {
    const IrVariable *variable = declaration->variable;
    const IrType *type = ir_unqualified(module, variable->type);
    if (!(type->kind == IR_ARRAY && declaration->value) && variable->alignment <= type->alignment)
        return NULL;
    *record = edit_new_record(module, ir_format(module, "kept_%s", variable->declaration.name));
    return edit_add_field(module, *record, "value", type, MAX(variable->alignment, 1));
}

static void keep_variable(IrStmt *declaration, void *data) {
    Keeping *keeping = data;
    IrModule *module = keeping->pass->module;
    IrVariable *variable = declaration->variable;
    if (declaration->kind != IR_DECLARE || !g_hash_table_contains(keeping->variables, variable))
        return;
    IrRecord *record = NULL;
    IrField *field = wrapping_field(module, declaration, &record);
    const IrType *type =
        field ? ir_record_type(module, record) : ir_unqualified(module, variable->type);
    IrVariable *array = ir_new_variable(module, variable->declaration.name,
                                        operation_slot_array(module, keeping->pass->target, type),
                                        IR_STORAGE_LOCAL);
    g_ptr_array_add(keeping->declarations, ir_declare(module, array, NULL));
    keeping->pass->function->thread_bytes += type->size;

    IrExpr *element =
        ir_index(module, ir_use(module, array), operation_call(module, OPERATION_SLOT, NULL));
    g_hash_table_insert(keeping->elements, variable,
                        field ? ir_member(module, element, field) : element);
    IrExpr *value = declaration->value;
    if (value && field)
        value = ir_expr(module, IR_AGGREGATE, type, value, NULL);
    declaration->kind = value ? IR_EVALUATE : IR_EMPTY;
    declaration->value =
        value ? ir_assign(module, ir_copy_expr(module, element, NULL), value) : NULL;
    declaration->variable = NULL;
}

static void use_element(IrExpr **slot, void *data) {
    const Keeping *keeping = data;
    if ((*slot)->kind == IR_VARIABLE && g_hash_table_contains(keeping->elements, (*slot)->variable))
        *slot = ir_copy_expr(keeping->pass->module,
                             g_hash_table_lookup(keeping->elements, (*slot)->variable), NULL);
}

void block_keep_in_arrays(BlockPass *pass, GHashTable *variables) {
    g_autoptr(GHashTable) elements = g_hash_table_new(NULL, NULL);
    Keeping keeping = {pass, variables, elements, ir_list(pass->module)};
    ir_walk_stmt(pass->function->body, &(IrVisitor){.stmt = keep_variable, .data = &keeping});
    ir_walk_stmt(pass->function->body, &(IrVisitor){.expr = use_element, .data = &keeping});
    edit_prepend(pass->function->body, keeping.declarations);
}

/* Locals that need no keeping */

/* Maps each variable that the block uses to the one statement that does, or else to the block. */
static GHashTable *find_users(IrStmt *block) {
    GHashTable *users = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < block->statements->len; i++) {
        IrStmt *statement = block->statements->pdata[i];
        g_autoptr(GHashTable) used = locals_used(statement);
        GHashTableIter iterator;
        g_hash_table_iter_init(&iterator, used);
        for (void *variable; g_hash_table_iter_next(&iterator, &variable, NULL);)
            g_hash_table_insert(users, variable,
                                g_hash_table_contains(users, variable) ? block : statement);
    }
    return users;
}

static bool uses(IrStmt *statement, IrVariable *variable) {
    g_autoptr(GHashTable) used = locals_used(statement);
    return g_hash_table_contains(used, variable);
}

/* Where the first use is `x = value`, that becomes the declaration. */
static void declare_at_first_use(IrModule *module, IrStmt *body, IrVariable *variable) {
    guint index = 0;
    while (!uses(body->statements->pdata[index], variable))
        index++;
    IrStmt *first = body->statements->pdata[index];
    const IrExpr *store = first->kind == IR_EVALUATE ? first->value : NULL;
    if (store && store->kind == IR_ASSIGN && store->op == IR_SET &&
        ir_operand(store, 0)->variable == variable &&
        !uses(ir_stmt(module, IR_EVALUATE, ir_operand(store, 1)), variable)) {
        first->kind = IR_DECLARE;
        first->variable = variable;
        first->value = ir_operand(store, 1);
    } else {
        g_ptr_array_insert(body->statements, (int)index, ir_declare(module, variable, NULL));
    }
}

/* A local with no first value, which only one later loop of its block uses, is that loop's own. */
static void move_to_sole_users(IrStmt *block, void *module) {
    g_autoptr(GHashTable) users = block->kind == IR_BLOCK ? find_users(block) : NULL;
    for (guint i = 0; users && i < block->statements->len; i++) {
        const IrStmt *loop = block->statements->pdata[i];
        for (guint j = 0; loop->kind == IR_THREADS && j < loop->body->statements->len; j++) {
            IrStmt *declaration = loop->body->statements->pdata[j];
            if (declaration->kind != IR_DECLARE || declaration->value)
                continue;
            const IrStmt *user = g_hash_table_lookup(users, declaration->variable);
            if (!user || user == loop || user->kind != IR_THREADS)
                continue;
            declare_at_first_use(module, user->body, g_steal_pointer(&declaration->variable));
            declaration->kind = IR_EMPTY;
        }
    }
}

/* Choosing what to keep */

typedef struct {
    IrStmt *declaration;
    const IrStmt *loop;
} Home;

typedef struct {
    BlockPass *pass;
    const Uniformity *uniformity;
    GPtrArray *loops;
    GHashTable *homes; /* each local at the top of a thread loop to its Home */
    GHashTable *kept;
    /* For the loop at hand: */
    const IrStmt *loop;
    GHashTable *repeated; /* a local to its copy */
    GPtrArray *repetitions;
} Carrying;

static void find_homes(IrStmt *loop, void *data) {
    Carrying *carrying = data;
    if (loop->kind != IR_THREADS)
        return;
    g_ptr_array_add(carrying->loops, loop);
    for (guint i = 0; i < loop->body->statements->len; i++) {
        IrStmt *statement = loop->body->statements->pdata[i];
        if (statement->kind != IR_DECLARE)
            continue;
        Home *home = IR_NEW(carrying->pass->module, Home);
        *home = (Home){statement, loop};
        g_hash_table_insert(carrying->homes, statement->variable, home);
    }
}

static void carry_use(IrExpr **slot, void *data);

static void repeat_declaration(Carrying *carrying, const IrStmt *declaration) {
    IrModule *module = carrying->pass->module;
    IrStmt *copy = ir_copy_stmt(module, declaration, carrying->repeated);
    copy->comment = copy->trailing_comment = NULL;
    copy->follows_blank_line = false;
    ir_walk_stmt(copy, &(IrVisitor){.expr = carry_use, .data = carrying});
    g_ptr_array_add(carrying->repetitions, copy);
}

static void carry_use(IrExpr **slot, void *data) {
    Carrying *carrying = data;
    IrVariable *variable = (*slot)->variable;
    const Home *home = g_hash_table_lookup(carrying->homes, variable);
    if (!home || home->loop == carrying->loop)
        return;
    if (!uniformity_is_repeatable(carrying->uniformity, variable)) {
        g_hash_table_add(carrying->kept, variable);
        return;
    }
    if (!g_hash_table_contains(carrying->repeated, variable))
        repeat_declaration(carrying, home->declaration);
    (*slot)->variable = g_hash_table_lookup(carrying->repeated, variable);
}

static void carry_into(Carrying *carrying, IrStmt *loop) {
    g_autoptr(GHashTable) repeated = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) repetitions = g_ptr_array_new();
    carrying->loop = loop;
    carrying->repeated = repeated;
    carrying->repetitions = repetitions;
    ir_walk_stmt(loop, &(IrVisitor){.expr = carry_use, .data = carrying});
    for (guint i = 0; i < repetitions->len; i++)
        g_ptr_array_insert(loop->body->statements, (int)i, repetitions->pdata[i]);
}

void block_carry_variables(BlockPass *pass, const Uniformity *uniformity, GHashTable *spanning) {
    IrStmt *body = pass->function->body;
    g_autoptr(GHashTable) homes = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) kept = g_hash_table_new(NULL, NULL);
    Carrying carrying = {pass, uniformity, ir_list(pass->module), homes, .kept = kept};
    ir_walk_stmt(body, &(IrVisitor){.stmt = move_to_sole_users, .data = pass->module});
    ir_walk_stmt(body, &(IrVisitor){.stmt = find_homes, .data = &carrying});
    /* Backwards, so that a declaration is copied before its own loop changes it. */
    for (guint i = carrying.loops->len; i-- > 0;)
        carry_into(&carrying, carrying.loops->pdata[i]);

    g_autoptr(GHashTable) escaping = locals_escaping(body);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, spanning);
    for (void *variable; g_hash_table_iter_next(&iterator, &variable, NULL);)
        if (g_hash_table_contains(escaping, variable))
            g_hash_table_add(kept, variable);
    block_keep_in_arrays(pass, kept);
}
