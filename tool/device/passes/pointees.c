/* Follows pointers through a kernel until nothing more is learnt. Changes nothing.
 *
 * A holder is a variable, a field of all objects of a record, or a function's result. The holders
 * whose own address is taken count as one. */
#include "device/passes/pointees.h"

#include "device/passes/edit.h"

enum { PARAMETER_BITS = 23, VARIABLE_BITS = 7, FIRST_SHARED_BIT = 32, DYNAMIC_SHARED_BIT = 63 };

struct Pointees {
    GHashTable *holders; /* each to its Regions */
    GHashTable *exposed; /* holders that are reached through pointers too */
    GHashTable *bits;    /* each variable in memory to its bit */
    GHashTable *indexed; /* the decays that an index uses up */
    unsigned variable_count, shared_count;
    Regions anonymous, in_integers, managed;
    const IrFunction *function;
    bool has_grown;
};

static Regions region_of(Pointees *pointees, const IrVariable *variable) {
    if (variable->storage == IR_STORAGE_LOCAL || variable->storage == IR_STORAGE_PARAMETER ||
        variable->storage == IR_STORAGE_READ_ONLY)
        return 0;
    if (variable->storage == IR_STORAGE_DYNAMIC_SHARED)
        return UINT64_C(1) << DYNAMIC_SHARED_BIT;
    unsigned bit = GPOINTER_TO_UINT(g_hash_table_lookup(pointees->bits, variable));
    if (!bit) {
        bit = variable->storage == IR_STORAGE_SHARED
                  ? FIRST_SHARED_BIT +
                        pointees->shared_count++ % (DYNAMIC_SHARED_BIT - FIRST_SHARED_BIT)
                  : PARAMETER_BITS + pointees->variable_count++ % VARIABLE_BITS;
        g_hash_table_insert(pointees->bits, (void *)variable, GUINT_TO_POINTER(bit));
        pointees->managed |= (Regions)variable->is_managed << bit;
    }
    return UINT64_C(1) << bit;
}

Regions pointees_for_runtime(const Pointees *pointees, Regions regions) {
    return regions & pointees->managed ? regions | REGION_ELSEWHERE : regions;
}

/* NULL where it has no name. */
static const void *holder_of(const IrExpr *lvalue) {
    while (lvalue->kind == IR_INDEX && ir_operand(lvalue, 0)->kind == IR_DECAY)
        lvalue = ir_operand(ir_operand(lvalue, 0), 0);
    if (lvalue->kind == IR_MEMBER)
        return ir_operand(lvalue, 0)->type->record->is_union ? NULL : lvalue->field;
    return lvalue->kind == IR_VARIABLE ? lvalue->variable : NULL;
}

static Regions *held_by(Pointees *pointees, const void *holder) {
    if (!holder || g_hash_table_contains(pointees->exposed, holder))
        return &pointees->anonymous;
    Regions *held = g_hash_table_lookup(pointees->holders, holder);
    if (!held)
        g_hash_table_insert(pointees->holders, (void *)holder, held = g_new0(Regions, 1));
    return held;
}

Regions pointees_of_variable(Pointees *pointees, const IrVariable *pointer) {
    return *held_by(pointees, pointer);
}

Regions pointees_around(Pointees *pointees, const IrExpr *lvalue) {
    switch (lvalue->kind) {
    case IR_VARIABLE: return region_of(pointees, lvalue->variable);
    case IR_MEMBER: return pointees_around(pointees, ir_operand(lvalue, 0));
    case IR_INDEX:
    case IR_DEREFERENCE: return pointees_of(pointees, ir_operand(lvalue, 0));
    default: return 0;
    }
}

static Regions of_operands(Pointees *pointees, const IrExpr *expr) {
    Regions regions = 0;
    for (guint i = 0; i < expr->operands->len; i++)
        regions |= pointees_of(pointees, ir_operand(expr, i));
    return regions;
}

Regions pointees_of(Pointees *pointees, const IrExpr *pointer) {
    if (edit_element_type(pointer->type)->kind != IR_POINTER || edit_is_null(pointer))
        return 0;
    const Regions anywhere = pointees->in_integers | REGION_ELSEWHERE;
    switch (pointer->kind) {
    case IR_VARIABLE:
    case IR_MEMBER:
    case IR_INDEX:
    case IR_DEREFERENCE:
        return (pointees_around(pointees, pointer) & REGIONS_GLOBAL ? REGION_ELSEWHERE : 0) |
               *held_by(pointees, holder_of(pointer));
    case IR_ADDRESS:
    case IR_DECAY: return pointees_around(pointees, ir_operand(pointer, 0));
    case IR_CALL: return *held_by(pointees, pointer->function);
    case IR_INTRINSIC: return anywhere | of_operands(pointees, pointer);
    case IR_CAST:
        return ir_operand(pointer, 0)->type->kind == IR_POINTER ? of_operands(pointees, pointer)
                                                                : anywhere;
    default: return of_operands(pointees, pointer);
    }
}

static void add(Pointees *pointees, Regions *held, Regions regions) {
    pointees->has_grown |= (regions & ~*held) != 0;
    *held |= regions;
}

static void flow(Pointees *pointees, const void *holder, const IrExpr *value) {
    const Regions regions = value ? pointees_of(pointees, value) : 0;
    if (regions)
        add(pointees, held_by(pointees, holder), regions);
}

static void follow_expression(IrExpr **slot, void *data) {
    Pointees *pointees = data;
    const IrExpr *expr = *slot;
    const IrRecord *record = expr->kind == IR_AGGREGATE ? expr->type->record : NULL;
    if (expr->kind == IR_ASSIGN)
        flow(pointees, holder_of(ir_operand(expr, 0)), ir_operand(expr, 1));
    for (guint i = 0; expr->kind == IR_CALL && i < expr->operands->len; i++)
        flow(pointees, expr->function->parameters->pdata[i], ir_operand(expr, i));
    for (guint i = 0; record && i < expr->operands->len; i++)
        flow(pointees, record->is_union ? NULL : record->fields->pdata[i], ir_operand(expr, i));
    if ((expr->kind == IR_CAST || expr->kind == IR_INTRINSIC) && expr->type->kind == IR_INTEGER)
        add(pointees, &pointees->in_integers, of_operands(pointees, expr));
}

static void follow_statement(IrStmt *statement, void *data) {
    Pointees *pointees = data;
    if (statement->kind == IR_DECLARE)
        flow(pointees, statement->variable, statement->value);
    else if (statement->kind == IR_RETURN)
        flow(pointees, pointees->function, statement->value);
}

static void note_index(IrExpr **slot, void *data) {
    if ((*slot)->kind == IR_INDEX)
        g_hash_table_add(((Pointees *)data)->indexed, ir_operand(*slot, 0));
}

static void note_exposure(IrExpr **slot, void *data) {
    Pointees *pointees = data;
    const IrExpr *expr = *slot;
    if (expr->kind == IR_ADDRESS ||
        (expr->kind == IR_DECAY && !g_hash_table_contains(pointees->indexed, expr)))
        g_hash_table_add(pointees->exposed, (void *)holder_of(ir_operand(expr, 0)));
}

static void seed(Pointees *pointees, const void *holder, const IrType *type, Regions region) {
    type = edit_element_type(type);
    if (type->kind == IR_POINTER)
        *held_by(pointees, holder) |= region;
    for (guint i = 0; type->kind == IR_RECORD && i < type->record->fields->len; i++) {
        const IrField *field = type->record->fields->pdata[i];
        seed(pointees, type->record->is_union ? NULL : field, field->type, region);
    }
}

Pointees *pointees_analyze(IrModule *module, IrFunction *kernel) {
    Pointees *pointees = g_new(Pointees, 1);
    *pointees = (Pointees){.holders = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                           .exposed = g_hash_table_new(NULL, NULL),
                           .bits = g_hash_table_new(NULL, NULL),
                           .indexed = g_hash_table_new(NULL, NULL)};
    const GPtrArray *functions = ir_reached_functions(module, kernel);
    edit_walk_functions(functions, &(IrVisitor){.expr = note_index, .data = pointees});
    edit_walk_functions(functions, &(IrVisitor){.expr = note_exposure, .data = pointees});
    for (guint i = 0; i < kernel->parameters->len; i++) {
        const IrVariable *parameter = kernel->parameters->pdata[i];
        seed(pointees, parameter, parameter->type,
             i < PARAMETER_BITS ? UINT64_C(1) << i : REGION_ELSEWHERE);
    }
    do {
        pointees->has_grown = false;
        for (guint i = functions->len; i-- > 0;) {
            pointees->function = functions->pdata[i];
            ir_walk_stmt(pointees->function->body,
                         &(IrVisitor){follow_statement, follow_expression, pointees});
        }
    } while (pointees->has_grown);
    return pointees;
}

void pointees_destroy(Pointees *pointees) {
    g_hash_table_unref(pointees->holders);
    g_hash_table_unref(pointees->exposed);
    g_hash_table_unref(pointees->bits);
    g_hash_table_unref(pointees->indexed);
    g_free(pointees);
}
