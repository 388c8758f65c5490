/* Places dynamic shared memory, which a kernel receives as one hidden parameter.
 *
 * Each `extern __shared__` array becomes a local pointer to its start, under the array's name, in
 * each function that uses it. */
#include "device/passes/edit.h"
#include "device/passes/passes.h"

enum { LEAST_ALIGNMENT = 16 };

typedef struct {
    IrModule *module;
    IrVariable *memory;   /* the hidden parameter */
    GHashTable *pointers; /* in the present function: each array's pointer */
    GPtrArray *added;     /* declarations of those that it uses and does not declare */
} Placement;

/* The runtime aligns the memory as the parameter's target asks. */
static const IrType *unit_type(IrModule *module) {
    int64_t alignment = LEAST_ALIGNMENT;
    for (guint i = 0; i < module->variables->len; i++) {
        const IrVariable *variable = module->variables->pdata[i];
        if (variable->storage == IR_STORAGE_DYNAMIC_SHARED)
            alignment = MAX(alignment, MAX(variable->alignment, variable->type->alignment));
    }
    IrRecord *unit = edit_new_record(module, "SharedUnit");
    for (const char *name = "xyzw"; *name; name++)
        edit_add_field(module, unit, ir_format(module, "%c", *name), ir_integer_type(4, false),
                       *name == 'x' ? alignment : 0);
    unit->is_vector = alignment == LEAST_ALIGNMENT;
    return ir_record_type(module, unit);
}

static void declare_pointer(Placement *placement, IrStmt *declaration) {
    IrModule *module = placement->module;
    IrVariable *array = declaration->variable;
    const IrType *target = array->type->kind == IR_ARRAY ? array->type->target : array->type;
    const IrType *type = ir_pointer_type(module, target, IR_SPACE_UNKNOWN);
    declaration->variable =
        ir_new_variable(module, array->declaration.name, type, IR_STORAGE_LOCAL);
    declaration->value = ir_cast(module, type, ir_use(module, placement->memory));
    g_hash_table_insert(placement->pointers, array, declaration->variable);
}

static void place_declaration(IrStmt *statement, void *placement) {
    if (statement->kind == IR_DECLARE && statement->variable->storage == IR_STORAGE_DYNAMIC_SHARED)
        declare_pointer(placement, statement);
}

static void place_use(IrExpr **slot, void *data) {
    Placement *placement = data;
    IrModule *module = placement->module;
    edit_fold_address(module, slot);
    IrVariable *array = (*slot)->variable;
    if ((*slot)->kind != IR_VARIABLE || array->storage != IR_STORAGE_DYNAMIC_SHARED)
        return;
    if (!g_hash_table_contains(placement->pointers, array)) {
        IrStmt *declaration = ir_declare(module, array, NULL);
        declare_pointer(placement, declaration);
        g_ptr_array_add(placement->added, declaration);
    }
    IrVariable *pointer = g_hash_table_lookup(placement->pointers, array);
    *slot = edit_object_at(module, ir_use(module, pointer), array->type);
}

void dynamic_shared_place(IrModule *module) {
    IrVariable *memory = edit_hidden_parameter(module, "cto_dynamic_shared", unit_type(module));
    memory->type = ir_pointer_type(module, memory->type->target, IR_SPACE_SHARED);
    const GPtrArray *functions = edit_live_functions(module);
    for (guint i = 0; i < functions->len; i++) {
        IrFunction *function = functions->pdata[i];
        g_autoptr(GHashTable) pointers = g_hash_table_new(NULL, NULL);
        g_autoptr(GPtrArray) added = g_ptr_array_new();
        Placement placement = {module, memory, pointers, added};
        ir_walk_stmt(function->body, &(IrVisitor){place_declaration, place_use, &placement});
        edit_prepend(function->body, added);
    }
}
