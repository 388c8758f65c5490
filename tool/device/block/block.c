/* Decides which kernels get a block form, and runs the passes that make it. */
#include "device/block/block.h"

#include "device/block/passes.h"
#include "device/block/trace.h"
#include "device/ir/build.h"
#include "device/ir/walk.h"
#include "device/passes/edit.h"

typedef struct {
    BlockPass pass;
    GHashTable *copies; /* each original function to the copy that the block forms are made from */
    GHashTable *marks;  /* where the copies rely on a warp to run in step */
    /* A copy is flat once its meetings are statements, and those of its callees inlined. This leads
     * from each flat one to its parameters as they were before pruning. */
    GHashTable *all_parameters;
} Conversion;

static IrFunction *copy_of(Conversion *conversion, IrFunction *original);

static void call_copy(IrExpr **slot, void *conversion) {
    if ((*slot)->kind == IR_CALL)
        (*slot)->function = copy_of(conversion, (*slot)->function);
}

static IrFunction *copy_of(Conversion *conversion, IrFunction *original) {
    IrFunction *copy = g_hash_table_lookup(conversion->copies, original);
    if (copy)
        return copy;
    copy = ir_copy_function(conversion->pass.module, original);
    if (copy->is_kernel)
        g_ptr_array_remove(conversion->pass.module->functions, copy);
    g_hash_table_insert(conversion->copies, original, copy);
    block_remove_dead_branches(copy, NULL);
    ir_walk_stmt(copy->body, &(IrVisitor){.expr = call_copy, .data = conversion});
    return copy;
}

static void fit_call(IrExpr **slot, void *data) {
    Conversion *conversion = data;
    if ((*slot)->kind != IR_CALL)
        return;
    const IrFunction *callee = (*slot)->function;
    if (!conversion->pass.function->failure)
        conversion->pass.function->failure = callee->failure;
    block_prune_arguments(&conversion->pass, slot,
                          g_hash_table_lookup(conversion->all_parameters, callee));
}

static void split_return(IrStmt *statement, void *data) {
    IrModule *module = data;
    if (statement->kind != IR_RETURN || !statement->value)
        return;
    statement->kind = IR_BLOCK;
    statement->statements = ir_list(module);
    ir_append(statement, ir_stmt(module, IR_EVALUATE, g_steal_pointer(&statement->value)));
    ir_append(statement, ir_stmt(module, IR_RETURN, NULL));
}

/* The threads of a block share the kernel's parameters, so each changes only a copy. */
static void copy_changed_parameters(BlockPass *pass) {
    IrModule *module = pass->module;
    IrFunction *kernel = pass->function;
    g_autoptr(GHashTable) written = locals_written(kernel->body);
    g_autoptr(GHashTable) escaping = locals_escaping(kernel->body);
    int count = 0;
    for (guint i = 0; i < kernel->parameters->len; i++) {
        IrVariable *local = kernel->parameters->pdata[i];
        if (!g_hash_table_contains(written, local) && !g_hash_table_contains(escaping, local))
            continue;
        IrVariable *parameter = IR_NEW(module, IrVariable);
        *parameter = *local;
        parameter->declaration.name = ir_format(module, "given_%s", local->declaration.name);
        kernel->parameters->pdata[i] = parameter;
        local->storage = IR_STORAGE_LOCAL;
        if (local->type->is_restrict)
            local->type = ir_unqualified(module, local->type);
        g_ptr_array_insert(kernel->body->statements, count++,
                           ir_declare(module, local, ir_use(module, parameter)));
    }
}

static void flatten_function(Conversion *conversion, IrFunction *function) {
    BlockPass *pass = &conversion->pass;
    pass->function = function;
    GPtrArray *all_parameters = ir_list(pass->module);
    g_ptr_array_extend(all_parameters, function->parameters, NULL, NULL);
    g_hash_table_insert(conversion->all_parameters, function, all_parameters);

    block_keep_warps_in_step(pass, conversion->marks);
    ir_walk_stmt(function->body, &(IrVisitor){.expr = fit_call, .data = conversion});
    if (function->result->kind == IR_VOID)
        ir_walk_stmt(function->body, &(IrVisitor){.stmt = split_return, .data = pass->module});
    block_yield_in_spin_loops(pass);
    block_sequence_operands(pass);
    block_flatten(pass);
    block_prune_locals(pass);
    if (function->is_kernel)
        copy_changed_parameters(pass);
    else
        block_prune_parameters(pass);
}

/* Leaves the kernel as the pass's function. */
static void flatten_kernel(Conversion *conversion, IrFunction *kernel) {
    const GPtrArray *functions = ir_reached_functions(conversion->pass.module, kernel);
    for (guint i = 0; i < functions->len; i++)
        if (!g_hash_table_contains(conversion->all_parameters, functions->pdata[i]))
            flatten_function(conversion, functions->pdata[i]);
}

/* What a kernel needs of a device without warps. One that could do with sub-groups gets a block
 * form in lockstep too. */
typedef enum { FORM_AS_WRITTEN, FORM_SUB_GROUPS, FORM_LOCKSTEP, FORM_TURNS } Form;

/* Sub-groups have what device/warp.h declares, and wmma's steps. That leaves out the meetings that
 * keep a warp in step, since a compiler that is not told of them may reorder the accesses. */
static void check_for_sub_groups(IrExpr **slot, void *has_all) {
    const Intrinsic *intrinsic = (*slot)->kind == IR_INTRINSIC ? (*slot)->intrinsic : NULL;
    if (!intrinsic || intrinsic->effect != EFFECT_WARP)
        return;
    const char *const *headers = intrinsic->includes[TARGET_OPENCL];
    *(bool *)has_all &= (headers && g_strv_contains(headers, "device/warp.h")) ||
                        g_str_has_prefix(intrinsic->name, "cto_mma_");
}

static Form choose_form(BlockPass *pass) {
    const unsigned traits = survey_stmt(pass->survey, pass->function->body);
    if (!(traits & TRAIT_MEETS))
        return FORM_AS_WRITTEN;
    g_autoptr(Uniformity) uniformity =
        uniformity_analyze(pass->survey, pass->function, UNIFORM_IF_EQUAL);
    if (traits & TRAIT_YIELDS || !uniformity_is_structured(uniformity) ||
        uniformity_meets_across_branches(uniformity))
        return FORM_TURNS;
    bool has_all = true;
    ir_walk_stmt(pass->function->body,
                 &(IrVisitor){.expr = check_for_sub_groups, .data = &has_all});
    if (!has_all || !uniformity_has_plain_meetings(uniformity, TRAIT_BARRIER))
        return FORM_LOCKSTEP;
    return traits & TRAIT_WARP ? FORM_SUB_GROUPS : FORM_AS_WRITTEN;
}

/* Constants and shared or static variables belong to the block, and inlining may have repeated
 * their declarations. */
static bool take_shared_declaration(IrStmt *declaration, GPtrArray *taken) {
    if (declaration->kind == IR_DECLARE && locals_is_local(declaration->variable))
        return false;
    for (guint i = 0; i < taken->len; i++) {
        const IrStmt *earlier = taken->pdata[i];
        if (earlier->variable == declaration->variable &&
            earlier->constant == declaration->constant)
            return true;
    }
    g_ptr_array_add(taken, declaration);
    return true;
}

static void take_shared_declarations(IrStmt *block, void *taken) {
    for (guint i = 0; block->statements && i < block->statements->len; i++) {
        IrStmt *statement = block->statements->pdata[i];
        if ((statement->kind == IR_DECLARE || statement->kind == IR_DECLARE_CONSTANT) &&
            take_shared_declaration(statement, taken))
            g_ptr_array_remove_index(block->statements, i--);
    }
}

/* One thread sets a shared number for the rest. A C compiler cannot see that it will, and warns. */
static void clear_shared_number(IrStmt *declaration, IrModule *module) {
    const IrVariable *variable = declaration->variable;
    if (declaration->kind != IR_DECLARE || variable->storage != IR_STORAGE_SHARED)
        return;
    const IrTypeKind kind = variable->type->kind;
    if (kind == IR_BOOL || kind == IR_INTEGER || kind == IR_FLOAT)
        declaration->value = ir_zero(module, variable->type);
}

static void make_block_form(BlockPass *pass, Form form) {
    if (survey_stmt(pass->survey, pass->function->body) & TRAIT_MEETS)
        block_use_known_values(pass);
    GPtrArray *declarations = ir_list(pass->module);
    ir_walk_stmt(pass->function->body,
                 &(IrVisitor){.stmt = take_shared_declarations, .data = declarations});
    if (form != FORM_TURNS)
        block_share_strides(pass);
    block_sign_indices(pass);
    g_autoptr(Uniformity) uniformity =
        uniformity_analyze(pass->survey, pass->function, UNIFORM_IF_HARMLESS);
    if (form == FORM_TURNS || !uniformity_is_structured(uniformity))
        block_run_in_turns(pass);
    else
        block_run_in_lockstep(pass, uniformity);
    block_bound_loops(pass);
    block_prune_locals(pass);
    for (guint i = 0; pass->target == TARGET_C && i < declarations->len; i++)
        clear_shared_number(declarations->pdata[i], pass->module);
    edit_prepend(pass->function->body, declarations);
}

/* A CPU's driver would give each work-item its own frames, on one stack that cannot hold them. */
static bool has_frames(IrModule *module, IrFunction *kernel) {
    const GPtrArray *functions = ir_reached_functions(module, kernel);
    for (guint i = 0; i < functions->len; i++)
        if (((const IrFunction *)functions->pdata[i])->has_frames)
            return true;
    return false;
}

/* PTX's exit counts as a meeting, so by now it stands in the kernel itself. */
static void return_at_exit(IrStmt *statement, void *found) {
    if (statement->kind != IR_EVALUATE || statement->value->kind != IR_INTRINSIC ||
        !g_str_equal(statement->value->intrinsic->name, "ptx:exit"))
        return;
    statement->kind = IR_RETURN;
    statement->value = NULL;
    *(bool *)found = true;
}

/* Returns the block form, or NULL if the kernel needs none or has failed. */
static IrFunction *convert(Conversion *conversion, IrFunction *kernel) {
    BlockPass *pass = &conversion->pass;
    IrFunction *copy = copy_of(conversion, kernel);
    flatten_kernel(conversion, copy);
    kernel->failure = copy->failure;
    if (kernel->failure)
        return NULL;
    bool exits = false;
    ir_walk_stmt(copy->body, &(IrVisitor){.stmt = return_at_exit, .data = &exits});
    const Form form = choose_form(pass);
    const bool may_stay =
        pass->target == TARGET_OPENCL && !exits && !has_frames(pass->module, kernel);
    if (may_stay && form == FORM_AS_WRITTEN)
        return NULL;
    copy->suits_sub_groups = may_stay && form == FORM_SUB_GROUPS;
    if (survey_stmt(pass->survey, copy->body) & TRAIT_YIELDS)
        block_note_signals(pass->module, kernel, copy);
    make_block_form(pass, form);
    if (pass->target == TARGET_C) {
        *kernel = *copy;
        return kernel;
    }
    copy->unrolls_far = block_unrolls_far(copy);
    copy->twin_of = kernel;
    g_ptr_array_add(pass->module->functions, copy);
    return copy;
}

static void mark_steps(Conversion *conversion, const GPtrArray *kernels) {
    IrModule *module = conversion->pass.module;
    Survey *survey = survey_create(); /* its answers would not hold once the copies are flat */
    ir_settle_calls(module, true);
    for (guint i = 0; i < kernels->len; i++)
        trace_kernel(module, survey, copy_of(conversion, kernels->pdata[i]), conversion->marks);
    ir_settle_calls(module, false);
    survey_destroy(survey);
}

static void add_block_forms(IrModule *module, Target target) {
    g_autoptr(GHashTable) copies = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) marks = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) all_parameters = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) forms = g_ptr_array_new();
    Conversion conversion = {
        {module, target, survey_create(), NULL, 0}, copies, marks, all_parameters};
    const GPtrArray *kernels = edit_live_kernels(module, false);
    mark_steps(&conversion, kernels);
    for (guint i = 0; i < kernels->len; i++) {
        IrFunction *form = convert(&conversion, kernels->pdata[i]);
        if (form)
            g_ptr_array_add(forms, form);
    }
    block_pass_identity(&conversion.pass, forms);
    survey_destroy(conversion.pass.survey);
}

void block_add_twins(IrModule *module) { add_block_forms(module, TARGET_OPENCL); }

void block_convert_all(IrModule *module) { add_block_forms(module, TARGET_C); }
