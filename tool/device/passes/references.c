/* Passes a small const reference by value, so that `a + b * c` needs no temporaries to point to.
 *
 * The callee must only read the object, at fixed places. At every call, nothing may change the
 * object before the callee returns, and reading it must be as safe as it was. */
#include "device/passes/edit.h"
#include "device/passes/locals.h"
#include "device/passes/passes.h"
#include "device/passes/writes.h"

enum { LARGEST_VALUE = 64 }; /* a 4 x 4 matrix of floats */

typedef struct {
    IrExpr *call;
    GHashTable *escaping; /* the caller's locals, each to the number of pointers taken to it */
} Site;

typedef struct {
    IrModule *module;
    GHashTable *writes;
    GHashTable *sites; /* IrFunction to its list of Site */
    GHashTable *escaping;
    IrVariable *parameter; /* the one at hand */
    bool is_only_read;
} Conversion;

static void note_site(IrExpr **slot, void *data) {
    Conversion *conversion = data;
    IrFunction *callee = (*slot)->function;
    if ((*slot)->kind != IR_CALL)
        return;
    if (!g_hash_table_contains(conversion->sites, callee))
        g_hash_table_insert(conversion->sites, callee, ir_list(conversion->module));
    Site *site = IR_NEW(conversion->module, Site);
    *site = (Site){*slot, conversion->escaping};
    g_ptr_array_add(g_hash_table_lookup(conversion->sites, callee), site);
}

/* The callee */

/* Whether it is `*pointer`, or a field or a fixed element of that. */
static bool is_fixed_part(const IrExpr *expr, const IrVariable *pointer) {
    if (expr->kind == IR_MEMBER)
        return is_fixed_part(ir_operand(expr, 0), pointer);
    if (expr->kind == IR_DEREFERENCE)
        return ir_operand(expr, 0)->variable == pointer;
    if (expr->kind != IR_INDEX || ir_operand(expr, 0)->kind != IR_DECAY)
        return false;
    const IrExpr *array = ir_operand(ir_operand(expr, 0), 0), *index = ir_operand(expr, 1);
    return index->kind == IR_INTEGER_LITERAL && array->type->count > 0 &&
           index->integer < (uint64_t)array->type->count && is_fixed_part(array, pointer);
}

static bool only_reads(const IrExpr *expr, const IrVariable *pointer, bool is_read) {
    if (!expr || (is_read && is_fixed_part(expr, pointer)))
        return true;
    for (guint i = 0; i < expr->operands->len; i++)
        if (!only_reads(ir_operand(expr, i), pointer, edit_reads_operand(expr, i, is_read)))
            return false;
    return expr->variable != pointer;
}

static void check_statement(IrStmt *statement, void *data) {
    Conversion *conversion = data;
    conversion->is_only_read &= statement->kind != IR_ASM &&
                                only_reads(statement->value, conversion->parameter, true) &&
                                only_reads(statement->step, conversion->parameter, true);
}

static bool surely_evaluates(const IrExpr *expr, const IrVariable *variable) {
    for (guint i = 0; i < (edit_is_lazy(expr) ? 1 : expr->operands->len); i++)
        if (surely_evaluates(ir_operand(expr, i), variable))
            return true;
    return expr->variable == variable;
}

/* A reference that is not read may lead nowhere, as `select(i > 0, cells[i - 1], 0)` has it. */
static bool is_surely_read(const IrFunction *function, const IrVariable *parameter) {
    IR_FOR_EACH (IrStmt, statement, function->body->statements) {
        const IrStmtKind kind = statement->kind;
        const bool goes_on = kind == IR_EMPTY || kind == IR_DECLARE ||
                             kind == IR_DECLARE_CONSTANT || kind == IR_EVALUATE;
        if ((goes_on || kind == IR_RETURN || kind == IR_IF) && statement->value &&
            surely_evaluates(statement->value, parameter))
            return true;
        if (!goes_on)
            break;
    }
    return false;
}

/* The calls */

static const IrExpr *without_conversions(const IrExpr *pointer) {
    while (pointer->kind == IR_CAST && pointer->is_implicit &&
           ir_operand(pointer, 0)->type->kind == IR_POINTER)
        pointer = ir_operand(pointer, 0);
    return pointer;
}

/* The local that an argument points into, or NULL. */
static const IrVariable *local_behind(const IrExpr *pointer) {
    pointer = without_conversions(pointer);
    if (pointer->kind == IR_BINARY && pointer->op == IR_COMMA)
        return local_behind(ir_operand(pointer, 1));
    const IrExpr *object = pointer->kind == IR_ADDRESS ? ir_operand(pointer, 0) : NULL;
    while (object && object->kind == IR_MEMBER)
        object = ir_operand(object, 0);
    return object && object->variable && locals_is_local(object->variable) ? object->variable
                                                                           : NULL;
}

/* Whether working out an argument may change anything but temporaries other than `local`. */
static bool disturbs(const Conversion *conversion, const IrExpr *expr, const IrVariable *local) {
    const IrVariable *target = edit_is_store(expr) ? ir_operand(expr, 0)->variable : NULL;
    if (!(edit_is_temporary(target) && target != local) && writes_acts(conversion->writes, expr))
        return true;
    IR_FOR_EACH (IrExpr, operand, expr->operands)
        if (disturbs(conversion, operand, local))
            return true;
    return false;
}

static bool keeps_its_value(const Conversion *conversion, const Site *site, guint index) {
    const IrExpr *call = site->call;
    const IrVariable *local = local_behind(ir_operand(call, index));
    const bool is_sole_pointer =
        local && GPOINTER_TO_INT(g_hash_table_lookup(site->escaping, local)) == 1;
    if (is_sole_pointer && edit_is_temporary(local))
        return true;
    const Writes writes = writes_of(conversion->writes, call->function);
    for (guint i = 0; i < call->operands->len; i++) {
        const IrVariable *other = local_behind(ir_operand(call, i));
        if ((i != index && disturbs(conversion, ir_operand(call, i), local)) ||
            (i < 64 && writes.parameters >> i & 1 && !is_sole_pointer &&
             (!local || !other || other == local)))
            return false;
    }
    return is_sole_pointer || !writes.is_unbounded;
}

static bool can_convert(Conversion *conversion, IrFunction *function, guint index) {
    IrVariable *parameter = function->parameters->pdata[index];
    const IrType *target = parameter->type->target;
    const bool is_self = index == 0 && g_strcmp0(parameter->declaration.name, "self") == 0;
    const GPtrArray *sites = g_hash_table_lookup(conversion->sites, function);
    if ((!parameter->is_reference && !is_self) || !sites || !target || !target->is_const ||
        target->is_volatile || target->kind == IR_ARRAY || !target->size ||
        target->size > LARGEST_VALUE)
        return false;
    conversion->parameter = parameter;
    conversion->is_only_read = true;
    ir_walk_stmt(function->body, &(IrVisitor){.stmt = check_statement, .data = conversion});
    if (!conversion->is_only_read)
        return false;
    const bool is_read = is_surely_read(function, parameter);
    bool gets_temporary = false;
    IR_FOR_EACH (Site, site, sites) {
        const IrVariable *local = local_behind(ir_operand(site->call, index));
        gets_temporary |= edit_is_temporary(local);
        if ((!is_read && !local) || !keeps_its_value(conversion, site, index))
            return false;
    }
    /* Otherwise the author's function takes a pointer, as its neighbours do. */
    const Writes writes = writes_of(conversion->writes, function);
    const bool only_computes = !writes.is_unbounded && !writes.parameters;
    return gets_temporary ||
           (is_read && (function->declaration.is_library || (only_computes && !is_self)));
}

/* The change */

/* The object may be a pointer itself, so a use that has been changed is known by its type. */
static void use_directly(IrExpr **slot, void *data) {
    const Conversion *conversion = data;
    IrVariable *parameter = conversion->parameter;
    const IrExpr *pointer = (*slot)->kind == IR_DEREFERENCE ? ir_operand(*slot, 0) : NULL;
    if (pointer && pointer->variable == parameter && pointer->type != parameter->type)
        *slot = ir_use(conversion->module, parameter);
}

static void convert(Conversion *conversion, IrFunction *function, guint index) {
    IrModule *module = conversion->module;
    IrVariable *parameter = conversion->parameter;
    parameter->type = ir_unqualified(module, parameter->type->target);
    parameter->is_reference = false;
    ir_walk_stmt(function->body, &(IrVisitor){.expr = use_directly, .data = conversion});
    const GPtrArray *sites = g_hash_table_lookup(conversion->sites, function);
    IR_FOR_EACH (Site, site, sites) {
        IrExpr *pointer = ir_operand(site->call, index);
        const IrExpr *bare = without_conversions(pointer);
        const bool is_same = ir_same_type(bare->type->target, parameter->type);
        site->call->operands->pdata[index] =
            ir_dereference(module, is_same ? (IrExpr *)bare : pointer);
    }
}

void references_pass_by_value(IrModule *module) {
    g_autoptr(GHashTable) writes = writes_create_cache();
    g_autoptr(GHashTable) sites = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) tables =
        g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref);
    Conversion conversion = {.module = module, .writes = writes, .sites = sites};
    const IrVisitor noting = {.expr = note_site, .data = &conversion};
    /* Initializers call functions too, which no kernel reaches yet. */
    g_ptr_array_add(tables, conversion.escaping = g_hash_table_new(NULL, NULL));
    IR_FOR_EACH (IrVariable, variable, module->variables)
        ir_walk_expr(&variable->initializer, &noting);
    IR_FOR_EACH (IrFunction, function, module->functions) {
        g_ptr_array_add(tables, conversion.escaping = locals_escaping(function->body));
        ir_walk_stmt(function->body, &noting);
    }
    const GPtrArray *functions = edit_live_functions(module);
    IR_FOR_EACH (IrFunction, function, functions)
        for (guint i = 0; !function->is_no_inline && i < function->parameters->len; i++)
            if (can_convert(&conversion, function, i))
                convert(&conversion, function, i);
}
