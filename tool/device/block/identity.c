/* Makes threadIdx and its kin ordinary names in the block form. A thread loop declares threadIdx, a
 * kernel has the others, and a function that reads one, itself or through a call, gains it as a
 * parameter. An intrinsic reads those that its C spelling names, and is spelled so in a twin too.
 */
#include "device/block/operations.h"
#include "device/block/passes.h"
#include "device/ir/build.h"
#include "device/ir/walk.h"
#include "device/passes/edit.h"

enum { THREAD_INDEX, BLOCK_SIZE, BLOCK_INDEX, GRID_SIZE, NAME_COUNT };

static const char *const names[] = {"threadIdx", "blockDim", "blockIdx", "gridDim"};

typedef struct {
    IrModule *module;
    Target target;
    const IrType *type;
    IrRecord *vector;
    GHashTable *reads; /* each function done to its set of names, as bits */
    unsigned found;
} Identity;

static IrRecord *index_record(IrModule *module, const char *name, const char *fields) {
    IrRecord *record = edit_new_record(module, name);
    for (const char *field = fields; *field; field++)
        edit_add_field(module, record, ir_format(module, "%c", *field), ir_integer_type(4, false),
                       1);
    return record;
}

static IrVariable *fixed_variable(IrModule *module, const char *name, const IrType *type,
                                  IrStorage storage) {
    IrVariable *variable = ir_new_variable(module, name, type, storage);
    variable->declaration.has_fixed_name = true;
    return variable;
}

static unsigned names_in(const char *spelling) {
    unsigned found = 0;
    for (unsigned i = 0; spelling && i < NAME_COUNT; i++)
        found |= (unsigned)edit_mentions(spelling, names[i]) << i;
    return found;
}

static void spell_with_names(Identity *identity, IrExpr *call) {
    const Intrinsic *native = call->intrinsic;
    const unsigned found = names_in(native->spellings[TARGET_C]);
    identity->found |= found;
    /* That header makes macros of the names. */
    const char *const *includes = native->includes[identity->target];
    if (found == names_in(native->spellings[identity->target]) &&
        !(includes && g_strv_contains(includes, "device/indices.h")))
        return;
    Intrinsic *copy = IR_NEW(identity->module, Intrinsic);
    *copy = *native;
    copy->spellings[identity->target] = native->spellings[TARGET_C];
    copy->includes[identity->target] = native->includes[TARGET_C];
    call->intrinsic = copy;
}

static void pass_on(IrExpr **slot, void *data) {
    Identity *identity = data;
    IrExpr *expr = *slot;
    if (expr->kind == IR_INTRINSIC)
        spell_with_names(identity, expr);
    const unsigned needed = GPOINTER_TO_UINT(g_hash_table_lookup(identity->reads, expr->function));
    identity->found |= needed;
    for (unsigned i = 0; i < NAME_COUNT; i++)
        if (needed & 1U << i)
            g_ptr_array_add(expr->operands, operation_spelled(identity->module, names[i],
                                                              EFFECT_THREAD, identity->type));
}

/* The runtime passes a twin its blockDim as a vector, and a work-group is still a block. */
static void declare_in_twin(const Identity *identity, IrFunction *kernel) {
    IrModule *module = identity->module;
    g_ptr_array_add(kernel->parameters,
                    fixed_variable(module, "cto_block_size",
                                   ir_record_type(module, identity->vector), IR_STORAGE_PARAMETER));
    static const char *const values[] = {[BLOCK_SIZE] = "CTO_BLOCK_DIM",
                                         [BLOCK_INDEX] = "CTO_BLOCK_IDX",
                                         [GRID_SIZE] = "CTO_GRID_DIM"};
    for (unsigned i = NAME_COUNT; i-- > BLOCK_SIZE;)
        if (identity->found & 1U << i)
            g_ptr_array_insert(
                kernel->body->statements, 0,
                ir_declare(module,
                           fixed_variable(module, names[i], identity->type, IR_STORAGE_LOCAL),
                           operation_spelled(module, values[i], EFFECT_UNIFORM, identity->type)));
}

static void find_thread_index(IrExpr **slot, void *found) {
    if ((*slot)->kind == IR_INTRINSIC)
        *(unsigned *)found |=
            names_in((*slot)->intrinsic->spellings[TARGET_C]) & 1U << THREAD_INDEX;
}

/* Such a loop is one loop and not three, which compilers take far less time over. */
static void note_flat_loop(IrStmt *loop, void *unused) {
    (void)unused;
    if (loop->kind != IR_THREADS || loop->value)
        return;
    unsigned found = 0;
    ir_walk_stmt(loop->body, &(IrVisitor){.expr = find_thread_index, .data = &found});
    loop->is_flat = !found;
}

static void pass_into(Identity *identity, IrFunction *function) {
    identity->found = 0;
    ir_walk_stmt(function->body, &(IrVisitor){.expr = pass_on, .data = identity});
    ir_walk_stmt(function->body, &(IrVisitor){.stmt = note_flat_loop});
    if (function->is_kernel)
        identity->found = (identity->found | 1U << BLOCK_SIZE) & ~(1U << THREAD_INDEX);
    g_hash_table_insert(identity->reads, function, GUINT_TO_POINTER(identity->found));
    if (function->is_kernel && identity->target == TARGET_OPENCL) {
        declare_in_twin(identity, function);
        return;
    }
    for (unsigned i = 0; i < NAME_COUNT; i++)
        if (identity->found & 1U << i)
            g_ptr_array_add(
                function->parameters,
                fixed_variable(identity->module, names[i], identity->type, IR_STORAGE_PARAMETER));
}

void block_pass_identity(BlockPass *pass, const GPtrArray *kernels) {
    IrModule *module = pass->module;
    IrRecord *index = index_record(module, "cto_index", "xyz");
    index->declaration.has_fixed_name = index->declaration.is_predefined = true;
    IrRecord *vector = index_record(module, "uint4", "xyzw");
    vector->is_vector = vector->declaration.is_library = true;
    vector->alignment = vector->size;

    g_autoptr(GHashTable) reads = g_hash_table_new(NULL, NULL);
    Identity identity = {module, pass->target, ir_record_type(module, index), vector, reads, 0};
    for (guint i = 0; i < kernels->len; i++) {
        const GPtrArray *functions = ir_reached_functions(module, kernels->pdata[i]);
        for (guint j = 0; j < functions->len; j++)
            if (!g_hash_table_contains(reads, functions->pdata[j]))
                pass_into(&identity, functions->pdata[j]);
    }
}
