/* Places a module's variables for a device that has no writable ones outside kernels.
 *
 * They become the fields of one record in global memory, which the runtime allocates and zeroes.
 * Uses reach it through a hidden parameter, and initializers become a kernel. Read-only tables stay
 * as they are where constant memory can serve them. */
#include "device/passes/edit.h"
#include "device/passes/locals.h"
#include "device/passes/passes.h"

/* OpenCL promises 64 KB of constant memory, and string literals live there too. */
enum { TABLE_BUDGET = 48 * 1024 };
/* An array with more initializers than this reads better as a table and a loop. */
enum { LONGEST_ASSIGNED_ARRAY = 4 };
/* CUDA code reads its arrays as float4 without asking for that. */
enum { VECTOR_ALIGNMENT = 16 };

typedef struct {
    IrModule *module;
    IrRecord *block;
    GHashTable *fields;               /* IrVariable to IrField */
    IrVariable *writable, *read_only; /* the hidden parameters */
    GHashTable *exposed;              /* uses of variables */
    int64_t table_bytes;
} Placement;

static bool is_in_block(const IrVariable *variable) {
    return variable->storage == IR_STORAGE_DEVICE || variable->storage == IR_STORAGE_CONSTANT;
}

/* The record holds only its address. The host's own variable is a managed one's storage. */
static bool lies_elsewhere(const IrVariable *variable) {
    return variable->is_extern || variable->is_managed;
}

static bool take_table_space(Placement *placement, int64_t size) {
    if (placement->table_bytes + size > TABLE_BUDGET)
        return false;
    placement->table_bytes += size;
    return true;
}

/* Counts the uses of variables, less the reads of a number at a fixed place. */
static void count_other_uses(IrExpr **slot, void *counts) {
    const IrExpr *part = *slot;
    int change = part->kind == IR_VARIABLE;
    const bool is_number = part->type->kind < IR_POINTER;
    const bool is_address = part->kind == IR_ADDRESS;
    if (is_address)
        part = ir_operand(part, 0);
    while (part->kind == IR_MEMBER || part->kind == IR_DECAY ||
           (part->kind == IR_INDEX && edit_is_constant(ir_operand(part, 1))))
        part = ir_operand(part, 0);
    change += is_address - is_number;
    if (part->kind == IR_VARIABLE && !locals_is_local(part->variable))
        g_hash_table_insert(
            counts, part->variable,
            GINT_TO_POINTER(GPOINTER_TO_INT(g_hash_table_lookup(counts, part->variable)) + change));
}

/* The compiler folds such reads of a table. An index that differs between threads would be slower
 * in constant memory than where it is. */
static void make_private_constants_tables(IrModule *module) {
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    const IrVisitor counting = {.expr = count_other_uses, .data = counts};
    edit_walk_functions(module->functions, &counting);
    IR_FOR_EACH (IrVariable, variable, module->variables)
        ir_walk_expr(&variable->initializer, &counting);
    IR_FOR_EACH (IrVariable, variable, module->variables) {
        const IrType *element = edit_element_type(variable->type);
        if (variable->storage == IR_STORAGE_DEVICE && variable->is_private && element->is_const &&
            !element->is_volatile && element->kind < IR_POINTER && !lies_elsewhere(variable) &&
            variable->initializer && edit_is_constant(variable->initializer) &&
            !g_hash_table_lookup(counts, variable))
            variable->storage = IR_STORAGE_READ_ONLY;
    }
}

void variables_choose_storage(IrModule *module) {
    make_private_constants_tables(module);
    Placement placement = {.module = module};
    for (guint i = 0; i < module->variables->len; i++) {
        IrVariable *variable = module->variables->pdata[i];
        if (is_in_block(variable) && !variable->initializer && ir_zero_has_ones(variable->type))
            variable->initializer = ir_zero(module, variable->type);
        if (variable->storage == IR_STORAGE_READ_ONLY &&
            (edit_holds_pointer(variable->type) ||
             (variable->initializer && !edit_is_constant(variable->initializer)) ||
             !take_table_space(&placement, variable->type->size)))
            variable->storage = IR_STORAGE_CONSTANT;
    }
}

static const IrType *without_const(IrModule *module, const IrType *type) {
    const IrType like = {.is_volatile = edit_element_type(type)->is_volatile};
    return ir_qualified_like(module, ir_unqualified(module, type), &like);
}

static void add_field(Placement *placement, IrVariable *variable) {
    IrModule *module = placement->module;
    const IrType *type =
        lies_elsewhere(variable)
            ? ir_pointer_type(module, edit_element_type(variable->type), IR_SPACE_UNKNOWN)
            : without_const(module, variable->type);
    const bool may_hold_vectors = type->kind == IR_ARRAY && type->size >= VECTOR_ALIGNMENT;
    IrField *field =
        edit_add_field(module, placement->block, NULL, type,
                       MAX(variable->alignment, may_hold_vectors ? VECTOR_ALIGNMENT : 0));
    field->declaration = variable->declaration;
    field->declaration.has_fixed_name = true;
    IrDeclaration *block = &placement->block->declaration;
    block->order = MAX(block->order, variable->declaration.order);
    g_hash_table_insert(placement->fields, variable, field);
}

static IrExpr *field_of(const Placement *placement, IrVariable *parameter, IrVariable *variable) {
    IrModule *module = placement->module;
    return ir_member(module, ir_dereference(module, ir_use(module, parameter)),
                     g_hash_table_lookup(placement->fields, variable));
}

/* Notes each use of a variable whose address goes further than an index. */
static void find_exposed(IrExpr **slot, void *data) {
    const Placement *placement = data;
    const IrExpr *expr = *slot;
    if (expr->kind == IR_ADDRESS || expr->kind == IR_DECAY)
        g_hash_table_add(placement->exposed, (void *)edit_whole_object(ir_operand(expr, 0)));
    else if (expr->kind == IR_INDEX)
        g_hash_table_remove(placement->exposed, edit_whole_object(expr));
}

/* The read-only parameter is restrict, and NVIDIA's compiler reads through a stale cache from any
 * pointer that may come from such a one. So no address is taken through it. */
static void place_use(IrExpr **slot, void *data) {
    const Placement *placement = data;
    edit_fold_address(placement->module, slot);
    IrVariable *variable = (*slot)->variable;
    if ((*slot)->kind != IR_VARIABLE || !is_in_block(variable))
        return;
    const bool is_read_only = variable->storage == IR_STORAGE_CONSTANT &&
                              !lies_elsewhere(variable) &&
                              !g_hash_table_contains(placement->exposed, *slot);
    *slot =
        field_of(placement, is_read_only ? placement->read_only : placement->writable, variable);
    if (lies_elsewhere(variable))
        *slot = edit_object_at(placement->module, *slot, variable->type);
}

static bool is_placed_elsewhere(IrStmt *declaration, void *data) {
    (void)data;
    IrVariable *variable = declaration->variable;
    if (!is_in_block(variable) && variable->storage != IR_STORAGE_READ_ONLY)
        return false;
    if (!variable->declaration.comment && variable->storage == IR_STORAGE_READ_ONLY)
        variable->declaration.comment = g_steal_pointer(&declaration->comment);
    return true;
}

/* Initializers */

static bool initialize_from_table(Placement *placement, IrStmt *block, const IrDeclaration *owner,
                                  IrExpr *target, IrExpr *value) {
    IrModule *module = placement->module;
    if (target->type->kind != IR_ARRAY || value->operands->len <= LONGEST_ASSIGNED_ARRAY ||
        edit_holds_pointer(target->type) || !edit_is_constant(value))
        return false;
    const IrType *type = ir_array_type(module, target->type->target, value->operands->len);
    if (!take_table_space(placement, type->size))
        return false;
    IrVariable *table = ir_new_variable(module, ir_format(module, "initial_%s", owner->name), type,
                                        IR_STORAGE_READ_ONLY);
    table->initializer = value;
    table->declaration.origin = owner->origin;
    edit_assign_elements(module, block, target, ir_use(module, table));
    return true;
}

static void initialize(Placement *placement, IrStmt *block, const IrDeclaration *owner,
                       IrExpr *target, IrExpr *value) {
    IrModule *module = placement->module;
    if (value->kind == IR_INTEGER_LITERAL && !value->integer)
        return;
    if (value->kind != IR_AGGREGATE || edit_is_whole_vector(value->type)) {
        ir_walk_expr(&value, &(IrVisitor){.expr = place_use, .data = placement});
        if (value->kind == IR_MEMBER && value->type->kind == IR_ARRAY) {
            IrExpr *call = ir_operand(value, 0);
            IrVariable *built = ir_new_variable(module, "built", call->type, IR_STORAGE_LOCAL);
            ir_append(block, ir_declare(module, built, call));
            value = ir_member(module, ir_use(module, built), value->field);
        }
        edit_assign_elements(module, block, target, value);
        return;
    }
    if (initialize_from_table(placement, block, owner, target, value))
        return;
    for (guint i = 0; i < value->operands->len; i++) {
        IrExpr *whole = ir_copy_expr(module, target, NULL), *part;
        const IrRecord *record = target->type->record;
        if (target->type->kind == IR_ARRAY)
            part = ir_index(module, whole, ir_int(module, (int)i));
        else
            part = ir_member(module, whole,
                             record->is_union ? value->field : record->fields->pdata[i]);
        initialize(placement, block, owner, part, ir_operand(value, i));
    }
}

/* No kernel may run on variables that could not be initialized. */
static void fail_all_kernels(IrModule *module, const IrFailure *failure) {
    for (guint i = 0; i < module->functions->len; i++) {
        IrFunction *function = module->functions->pdata[i];
        if (function->is_kernel && !function->failure)
            function->failure = failure;
    }
}

static void add_initializing_kernel(Placement *placement) {
    IrModule *module = placement->module;
    IrVariable *read_only = placement->read_only;
    IrStmt *body = ir_block(module);
    placement->read_only = placement->writable; /* the runtime passes this kernel no other */
    for (guint i = 0; i < module->variables->len; i++) {
        IrVariable *variable = module->variables->pdata[i];
        if (is_in_block(variable) && variable->initializer && !lies_elsewhere(variable))
            initialize(placement, body, &variable->declaration,
                       field_of(placement, placement->writable, variable),
                       ir_copy_expr(module, variable->initializer, NULL));
    }
    placement->read_only = read_only;
    if (!body->statements->len)
        return;
    IrFunction *kernel = ir_new_function(module, "cto_initialize_variables", ir_void_type());
    kernel->declaration.comment = "/* Runs once, on variables that are all zero. */";
    kernel->declaration.order = placement->block->declaration.order;
    kernel->declaration.has_fixed_name = true;
    kernel->is_kernel = true;
    kernel->body = body;
    const IrFailure *failure = ir_reached_failure(module, kernel);
    if (failure)
        fail_all_kernels(module, failure);
}

static void add_hidden_parameters(Placement *placement) {
    IrModule *module = placement->module;
    IrType *block = ir_copy_type(module, ir_record_type(module, placement->block));
    placement->writable = edit_hidden_parameter(module, "cto_variables", block);
    block = ir_copy_type(module, block);
    block->is_const = true;
    placement->read_only = edit_hidden_parameter(module, "cto_constants", block);
    IrType *pointer = ir_copy_type(module, placement->read_only->type);
    pointer->is_restrict = true;
    placement->read_only->type = pointer;
}

/* Kernels of the file that was read back use the same block. */
static void copy_layout(IrRecord *block, const IrRecord *given) {
    block->size = given->size;
    block->alignment = given->alignment;
    for (guint i = 0; i < given->fields->len; i++)
        ((IrField *)block->fields->pdata[i])->bit_offset =
            ((const IrField *)given->fields->pdata[i])->bit_offset;
}

IrRecord *variables_place(IrModule *module) {
    g_autoptr(GHashTable) fields = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) exposed = g_hash_table_new(NULL, NULL);
    Placement placement = {.module = module,
                           .block = edit_new_record(module, "cto_variables"),
                           .fields = fields,
                           .exposed = exposed};
    placement.block->declaration.has_fixed_name = true;
    placement.block->declaration.comment = "/* The __device__ and __constant__ variables. */";
    for (guint i = 0; i < module->variables->len; i++) {
        IrVariable *variable = module->variables->pdata[i];
        if (is_in_block(variable))
            add_field(&placement, variable);
        else if (variable->storage == IR_STORAGE_READ_ONLY)
            placement.table_bytes += variable->type->size;
    }
    if (module->variables_layout)
        copy_layout(placement.block, module->variables_layout);
    add_hidden_parameters(&placement);
    add_initializing_kernel(&placement);

    IrVariable *read_only = placement.read_only;
    const GPtrArray *functions = edit_live_functions(module);
    for (guint i = 0; i < functions->len; i++) {
        IrFunction *function = functions->pdata[i];
        const bool initializes =
            g_str_equal(function->declaration.name, "cto_initialize_variables");
        placement.read_only = initializes ? placement.writable : read_only;
        edit_remove_declarations(function->body, is_placed_elsewhere, NULL);
        ir_walk_stmt(function->body, &(IrVisitor){.expr = find_exposed, .data = &placement});
        ir_walk_stmt(function->body, &(IrVisitor){.expr = place_use, .data = &placement});
    }
    return placement.block->fields->len ? placement.block : NULL;
}
