/* Makes threadIdx and its kin ordinary names in the block form. A thread loop declares threadIdx, a
 * kernel has the others, and a function that reads one, itself or through a call, gains it as a
 * parameter. An OpenCL work-group is still a block, so there blockIdx and gridDim stay built in. */
#include "device/block/operations.h"
#include "device/block/passes.h"
#include "device/ir/build.h"
#include "device/ir/walk.h"
#include "device/passes/edit.h"

static const char *const names[] = {"threadIdx", "blockDim", "blockIdx", "gridDim"};

typedef struct {
    IrModule *module;
    unsigned name_count;
    const IrType *type;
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

static void pass_on(IrExpr **slot, void *data) {
    Identity *identity = data;
    IrExpr *expr = *slot;
    const unsigned needed = GPOINTER_TO_UINT(g_hash_table_lookup(identity->reads, expr->function));
    identity->found |= needed;
    for (unsigned i = 0; i < identity->name_count; i++) {
        if (needed & 1U << i)
            g_ptr_array_add(expr->operands, operation_spelled(identity->module, names[i],
                                                              EFFECT_THREAD, identity->type));
        if (expr->kind == IR_INTRINSIC && g_str_has_prefix(expr->intrinsic->name, names[i])) {
            identity->found |= 1U << i;
            *slot = operation_spelled(identity->module, expr->intrinsic->name,
                                      expr->intrinsic->effect, expr->type);
        }
    }
}

static void pass_into(Identity *identity, IrFunction *function) {
    identity->found = 0;
    ir_walk_stmt(function->body, &(IrVisitor){.expr = pass_on, .data = identity});
    g_hash_table_insert(identity->reads, function, GUINT_TO_POINTER(identity->found));
    for (unsigned i = 0; i < identity->name_count && !function->is_kernel; i++)
        if (identity->found & 1U << i)
            g_ptr_array_add(
                function->parameters,
                fixed_variable(identity->module, names[i], identity->type, IR_STORAGE_PARAMETER));
}

/* The runtime passes blockDim as a vector, under the name that marks a twin. */
static void receive_block_size(const Identity *identity, IrFunction *kernel, IrRecord *vector) {
    IrModule *module = identity->module;
    IrVariable *size = fixed_variable(module, "cto_block_size", ir_record_type(module, vector),
                                      IR_STORAGE_PARAMETER);
    g_ptr_array_add(kernel->parameters, size);
    IrExpr *value = ir_zero(module, identity->type);
    for (guint i = 0; i < identity->type->record->fields->len; i++)
        g_ptr_array_add(value->operands,
                        ir_member(module, ir_use(module, size), vector->fields->pdata[i]));
    IrVariable *copy = fixed_variable(module, "blockDim", identity->type, IR_STORAGE_LOCAL);
    g_ptr_array_insert(kernel->body->statements, 0, ir_declare(module, copy, value));
}

void block_pass_identity(BlockPass *pass, const GPtrArray *kernels) {
    IrModule *module = pass->module;
    IrRecord *index = index_record(module, "cto_index", "xyz");
    index->declaration.has_fixed_name = index->declaration.is_predefined = true;
    IrRecord *vector = index_record(module, "uint4", "xyzw");
    vector->is_vector = vector->declaration.is_library = true;
    vector->alignment = vector->size;

    g_autoptr(GHashTable) reads = g_hash_table_new(NULL, NULL);
    Identity identity = {module, pass->target == TARGET_C ? G_N_ELEMENTS(names) : 2,
                         ir_record_type(module, index), reads, 0};
    for (guint i = 0; i < kernels->len; i++) {
        const GPtrArray *functions = ir_reached_functions(module, kernels->pdata[i]);
        for (guint j = 0; j < functions->len; j++)
            if (!g_hash_table_contains(reads, functions->pdata[j]))
                pass_into(&identity, functions->pdata[j]);
        if (pass->target == TARGET_OPENCL)
            receive_block_size(&identity, kernels->pdata[i], vector);
    }
}
