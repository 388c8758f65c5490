/* Works out expressions as sums, and hands each access to the hazards in the order of evaluation
 * that sequence.c fixes. */
#include "device/block/trace.h"
#include "device/passes/edit.h"

enum { MAX_SHIFT = 30, ANY_SIZE = 1 << 20 };

static bool is_unsigned(const IrType *type) {
    return type->kind == IR_BOOL || (type->kind == IR_INTEGER && !type->is_signed);
}

static const Sum *unknown_of(Trace *trace, const IrType *type, unsigned qualities) {
    return sum_unknown(trace->pool, qualities | (is_unsigned(type) ? UNKNOWN_NATURAL : 0));
}

static const Sum *sum_of(Trace *trace, Value value) {
    return value.sum ? value.sum : sum_unknown(trace->pool, 0);
}

static const Sum *number(Trace *trace, int64_t value) { return sum_constant(trace->pool, value); }

static bool is_natural(const Sum *sum) { return sum_qualities(sum) & UNKNOWN_NATURAL; }

static const Sum *apply(Trace *trace, const char *name, int64_t variant, const IrType *type,
                        const Sum *first, const Sum *second) {
    const Sum *operands[] = {number(trace, variant), first, second};
    return first ? sum_apply(trace->pool, name, operands, second ? 3 : 2, is_unsigned(type)) : NULL;
}

/* Locals */

static bool is_followed(const Trace *trace, const IrVariable *local) {
    const IrType *type = local->type;
    return type->kind != IR_ARRAY && type->kind != IR_FLOAT &&
           (type->is_const || !g_hash_table_contains(trace->escaping, local));
}

static void put(Trace *trace, const IrVariable *variable, Value value) {
    Value *kept = IR_NEW(trace->pool->memory, Value);
    *kept = value;
    g_hash_table_insert(trace->values, (void *)variable, kept);
}

Value trace_get(Trace *trace, const IrVariable *local) {
    const Value *value = g_hash_table_lookup(trace->values, local);
    return value ? *value : (Value){.regions = pointees_of_variable(trace->pointees, local)};
}

void trace_set(Trace *trace, const IrVariable *local, Value value) {
    if (!is_followed(trace, local))
        return;
    if (!value.sum)
        value.sum = unknown_of(trace, local->type, 0);
    put(trace, local, value);
}

void trace_forget(Trace *trace, const IrVariable *local, unsigned qualities) {
    trace_set(trace, local,
              (Value){.sum = unknown_of(trace, local->type, qualities),
                      .regions = pointees_of_variable(trace->pointees, local)});
}

bool trace_is_settled(Value condition) {
    return condition.sum && !condition.sum->count && (uint64_t)condition.sum->constant <= 1;
}

Value trace_choose(Trace *trace, Value condition, Value then, Value otherwise) {
    if (trace_is_settled(condition))
        return condition.sum->constant ? then : otherwise;
    Value chosen = {.regions = then.regions | otherwise.regions};
    if (!then.sum || !otherwise.sum)
        return chosen;
    const Sum *operands[] = {sum_of(trace, condition), then.sum, otherwise.sum};
    chosen.sum = sum_equals(then.sum, otherwise.sum)
                     ? then.sum
                     : sum_apply(trace->pool, "choice", operands, 3,
                                 is_natural(then.sum) && is_natural(otherwise.sum));
    return chosen;
}

/* Arithmetic */

/* A number that is the same in every type of 32 bits or more. */
static bool is_plain_number(const Sum *sum) {
    return !sum->count && sum->constant >= 0 && sum->constant <= G_MAXINT32;
}

static bool holds(IrOperator op, int64_t difference) {
    if (op == IR_EQUAL || op == IR_NOT_EQUAL)
        return (difference == 0) == (op == IR_EQUAL);
    if (op == IR_LESS || op == IR_GREATER_EQUAL)
        return (difference < 0) == (op == IR_LESS);
    return (difference > 0) == (op == IR_GREATER);
}

static Value compare(Trace *trace, IrOperator op, const IrType *type, const Sum *left,
                     const Sum *right) {
    SumPool *pool = trace->pool;
    Value result = {.sum = apply(trace, "compare", op, ir_bool_type(), left, right)};
    if (is_plain_number(left) && is_plain_number(right))
        result.sum = number(trace, holds(op, left->constant - right->constant));
    /* An unsigned number that is not known to be natural may have wrapped. */
    const bool left_holds = !is_unsigned(type) || is_natural(left);
    const bool right_holds = !is_unsigned(type) || is_natural(right);
    if (op == IR_EQUAL || op == IR_NOT_EQUAL) {
        if (left_holds && right_holds)
            result.if_true = facts_add(pool, facts_add(pool, NULL, left, 0, right), right, 0, left);
        if (is_natural(left) && !right->count && !right->constant)
            result.if_false = facts_add(pool, NULL, right, 1, left);
    } else {
        const int64_t gap = op == IR_LESS || op == IR_GREATER_EQUAL;
        result.if_true = right_holds ? facts_add(pool, NULL, left, gap, right) : NULL;
        result.if_false = left_holds ? facts_add(pool, NULL, right, 1 - gap, left) : NULL;
    }
    if (op == IR_EQUAL || op == IR_LESS || op == IR_LESS_EQUAL)
        return result;
    return (Value){result.sum, 0, result.if_false, result.if_true};
}

/* NULL where the operator has no form as a sum. */
static const Sum *calculate(Trace *trace, IrOperator op, const Sum *left, const Sum *right) {
    SumPool *pool = trace->pool;
    const int64_t fixed = right->count ? -1 : right->constant;
    const bool is_shift = fixed >= 0 && fixed <= MAX_SHIFT;
    const bool divides = is_natural(left) && (right->count || fixed > 0);
    switch (op) {
    case IR_ADD: return sum_add(pool, left, 1, right);
    case IR_SUBTRACT: return sum_add(pool, left, -1, right);
    case IR_MULTIPLY: return sum_multiply(pool, left, right);
    case IR_DIVIDE: return divides ? sum_quotient(pool, left, right) : NULL;
    case IR_REMAINDER: return divides ? sum_remainder(pool, left, right) : NULL;
    case IR_SHIFT_LEFT:
        return is_shift ? sum_multiply(pool, left, number(trace, 1 << fixed)) : NULL;
    case IR_SHIFT_RIGHT:
        return is_shift ? sum_quotient(pool, left, number(trace, 1 << fixed)) : NULL;
    case IR_BIT_AND:
        return fixed >= 0 && !(fixed & (fixed + 1))
                   ? sum_remainder(pool, left, number(trace, fixed + 1))
                   : NULL;
    default: return NULL;
    }
}

static const Sum *advance(Trace *trace, Value pointer, int64_t size, Value index) {
    return sum_add(trace->pool, sum_of(trace, pointer), size, sum_of(trace, index));
}

static Value operate(Trace *trace, IrOperator op, const IrType *left_type, Value left,
                     const IrType *right_type, Value right) {
    const bool is_comparison = op >= IR_LESS && op <= IR_NOT_EQUAL;
    if (left_type->kind == IR_POINTER && right_type->kind != IR_POINTER) {
        const int64_t size = left_type->target->size;
        return (Value){.sum = advance(trace, left, op == IR_ADD ? size : -size, right),
                       .regions = left.regions};
    }
    if (right_type->kind == IR_POINTER && left_type->kind != IR_POINTER)
        return operate(trace, op, right_type, right, left_type, left);
    if (left_type->kind == IR_FLOAT || right_type->kind == IR_FLOAT)
        return (Value){0};
    const Sum *a = sum_of(trace, left), *b = sum_of(trace, right);
    if (is_comparison)
        return compare(trace, op, left_type, a, b);
    const Sum *sum = left_type->kind == IR_POINTER ? NULL : calculate(trace, op, a, b);
    return (Value){.sum = sum ? sum : apply(trace, "operate", op, left_type, a, b)};
}

static Value convert(Trace *trace, const IrType *to, const IrType *from, Value value) {
    if (to->kind == IR_FLOAT || from->kind == IR_FLOAT || to->kind == IR_VOID)
        return (Value){0};
    if (to->kind == IR_BOOL && from->kind != IR_BOOL)
        return compare(trace, IR_NOT_EQUAL, from, sum_of(trace, value), number(trace, 0));
    if (to->size < 4 && to->kind != IR_BOOL)
        return (Value){.sum = apply(trace, "narrow", to->size, to, value.sum, NULL)};
    return value;
}

/* Memory */

static void touch(Trace *trace, Access access, Value place, int64_t size) {
    access.regions = place.regions & trace->watched;
    if (!access.regions)
        return;
    access.bytes = (Bytes){sum_of(trace, place), MAX(size, 1),
                           facts_join(trace->pool, place.if_true, trace->facts)};
    access.is_synchronized = trace->is_synchronized;
    if (survey_is_meeting(access.expr))
        hazards_add(&trace->hazards, access);
    else
        hazards_check(&trace->hazards, access);
}

static void touch_lvalue(Trace *trace, const IrExpr *expr, const IrExpr *lvalue, Value place) {
    const Access access = {.expr = expr,
                           .writes = expr != lvalue,
                           .is_volatile = lvalue->type->is_volatile && !trace->is_in_library};
    touch(trace, access, place, lvalue->type->size);
}

static Value address_of_variable(Trace *trace, const IrExpr *use) {
    const Regions regions = pointees_around(trace->pointees, use);
    if (!regions)
        return (Value){0};
    /* All the arrays of dynamic shared memory start at one address. */
    const IrVariable *key =
        use->variable->storage == IR_STORAGE_DYNAMIC_SHARED ? NULL : use->variable;
    if (!g_hash_table_contains(trace->values, key))
        put(trace, key,
            (Value){.sum = sum_apply(trace->pool, ir_format(trace->pool->memory, "%p", (void *)key),
                                     NULL, 0, false),
                    .regions = regions});
    return trace_get(trace, key);
}

/* A column stays within its row, unless the program takes a fixed row for the whole array. */
static bool is_column(const IrExpr *index) {
    const IrExpr *pointer = ir_operand(index, 0);
    const IrExpr *row = pointer->kind == IR_DECAY ? ir_operand(pointer, 0) : NULL;
    return row && row->kind == IR_INDEX && !edit_is_constant(ir_operand(row, 1));
}

/* Its address, with what the subscripts imply as `if_true`. */
static Value locate(Trace *trace, const IrExpr *lvalue) {
    SumPool *pool = trace->pool;
    if (lvalue->kind == IR_VARIABLE)
        return address_of_variable(trace, lvalue);
    if (lvalue->kind == IR_MEMBER) {
        Value place = locate(trace, ir_operand(lvalue, 0));
        if (place.sum)
            place.sum = sum_add(pool, place.sum, 1, number(trace, lvalue->field->bit_offset / 8));
        return place;
    }
    if (!ir_is_lvalue(lvalue)) {
        trace_expr(trace, lvalue);
        return (Value){0};
    }
    Value place = trace_expr(trace, ir_operand(lvalue, 0));
    if (lvalue->kind == IR_DEREFERENCE)
        return place;
    const Value index = {.sum = sum_of(trace, trace_expr(trace, ir_operand(lvalue, 1)))};
    place.sum = advance(trace, place, lvalue->type->size, index);
    if (is_column(lvalue)) {
        const Sum *count = number(trace, ir_operand(ir_operand(lvalue, 0), 0)->type->count);
        place.if_true = facts_add(pool, place.if_true, index.sum, 1, count);
        place.if_true = facts_add(pool, place.if_true, number(trace, 0), 0, index.sum);
    }
    return place;
}

static bool is_field_of_local(const IrExpr *lvalue) {
    while (lvalue->kind == IR_MEMBER)
        lvalue = ir_operand(lvalue, 0);
    return lvalue->kind == IR_VARIABLE && locals_is_local(lvalue->variable);
}

static Value load(Trace *trace, const IrExpr *lvalue) {
    if (lvalue->kind == IR_VARIABLE && locals_is_local(lvalue->variable))
        return trace_get(trace, lvalue->variable);
    Value value = {.regions = pointees_of(trace->pointees, lvalue)};
    if (is_field_of_local(lvalue)) {
        value.sum = apply(trace, "field",
                          edit_field_index(ir_operand(lvalue, 0)->type->record, lvalue->field),
                          lvalue->type, load(trace, ir_operand(lvalue, 0)).sum, NULL);
        return value;
    }
    const Value place = locate(trace, lvalue);
    touch_lvalue(trace, lvalue, lvalue, place);
    if (lvalue->type->kind != IR_FLOAT)
        value.sum =
            unknown_of(trace, lvalue->type,
                       place.regions && place.sum ? sum_qualities(place.sum) & UNKNOWN_UNIFORM : 0);
    return value;
}

static Value store_in_local(Trace *trace, const IrExpr *store, Value value) {
    const IrVariable *local = ir_operand(store, 0)->variable;
    const Value old = trace_get(trace, local);
    if (store->kind == IR_UNARY) {
        const bool adds = store->op == IR_PRE_INCREMENT || store->op == IR_POST_INCREMENT;
        value = operate(trace, adds ? IR_ADD : IR_SUBTRACT, local->type, old,
                        ir_integer_type(4, true), (Value){.sum = number(trace, 1)});
    } else if (store->op != IR_SET) {
        value = operate(trace, store->op, local->type, old, ir_operand(store, 1)->type, value);
    }
    if (store->op != IR_SET && local->type->size < 4)
        value = (Value){0};
    trace_set(trace, local, value);
    if (trace->is_conditional)
        trace_forget(trace, local, 0);
    return store->op == IR_POST_INCREMENT || store->op == IR_POST_DECREMENT ? old : value;
}

static Value assign(Trace *trace, const IrExpr *store) {
    const IrExpr *lvalue = ir_operand(store, 0);
    const Value value = trace_expr(trace, store->kind == IR_ASSIGN ? ir_operand(store, 1) : NULL);
    if (lvalue->kind == IR_VARIABLE && locals_is_local(lvalue->variable))
        return store_in_local(trace, store, value);
    const Value place = locate(trace, lvalue);
    if (store->op != IR_SET)
        touch_lvalue(trace, lvalue, lvalue, place);
    touch_lvalue(trace, store, lvalue, place);
    if (locals_stored_by(store))
        trace_forget(trace, locals_stored_by(store), 0);
    return store->op == IR_SET ? value : (Value){.regions = pointees_of(trace->pointees, store)};
}

/* Calls */

/* What an intrinsic or an atomic function does through its pointers. A copy's size comes third.
 * A matrix's rows are at addresses that other lanes give. */
static void touch_operands(Trace *trace, const IrExpr *call, const Value *arguments) {
    const char *name =
        call->kind == IR_CALL ? call->function->declaration.name : call->intrinsic->name;
    const bool is_atomic = strstr(name, "atom");
    if (survey_is_meeting(call) && (strstr(name, "ldmatrix") || strstr(name, "stmatrix"))) {
        touch(trace, (Access){.expr = call, .writes = strstr(name, "stmatrix")},
              (Value){.regions = REGIONS_SHARED}, 1);
        return;
    }
    for (guint i = 0; i < call->operands->len; i++) {
        const IrType *type = ir_operand(call, i)->type;
        if (type->kind != IR_POINTER)
            continue;
        int64_t size = type->target->size;
        if (type->target->kind == IR_VOID) {
            const Sum *given = call->operands->len == 3 ? arguments[2].sum : NULL;
            size = given && !given->count ? given->constant : ANY_SIZE;
        }
        const Access access = {.expr = call,
                               .atomic = is_atomic ? name : NULL,
                               .writes = !type->target->is_const && !survey_only_loads(call),
                               .is_volatile = strstr(name, "volatile")};
        touch(trace, access, arguments[i], size);
    }
}

static const Sum *axis_of(const char *name, const char *prefix, const Sum *const *axes) {
    return g_str_has_prefix(name, prefix) ? axes[name[strlen(prefix)] - 'x'] : NULL;
}

static const Sum *result_of(Trace *trace, const IrExpr *call, const Value *arguments) {
    const char *name = call->intrinsic->name;
    const Sum *axis = axis_of(name, "threadIdx.", trace->hazards.lanes.axes);
    if (axis || (axis = axis_of(name, "blockDim.", trace->block_size)))
        return axis;
    if (g_str_has_prefix(name, "ptx:shared_") || g_str_has_prefix(name, "__cvta_"))
        return call->operands->len ? arguments[0].sum : NULL;
    const IntrinsicEffect effect = call->intrinsic->effect;
    if ((effect != EFFECT_PURE && effect != EFFECT_UNIFORM) || call->type->kind == IR_FLOAT)
        return NULL;
    g_autofree const Sum **operands = g_new(const Sum *, call->operands->len);
    for (guint i = 0; i < call->operands->len; i++)
        operands[i] = sum_of(trace, arguments[i]);
    return sum_apply(trace->pool, name, operands, call->operands->len, is_unsigned(call->type));
}

static Value call(Trace *trace, const IrExpr *expr) {
    g_autofree Value *arguments = g_new0(Value, expr->operands->len + 1);
    for (guint i = 0; i < expr->operands->len; i++)
        arguments[i] = trace_expr(trace, ir_operand(expr, i));
    if (expr->kind == IR_CALL && !survey_is_atomic(expr->function)) {
        Value result = trace_call(trace, expr->function, arguments);
        if (!result.sum)
            result.regions |= pointees_of(trace->pointees, expr);
        return result;
    }
    if (survey_is_meeting(expr))
        hazards_meet(&trace->hazards, expr->intrinsic->effect == EFFECT_BARRIER);
    if (survey_expr(trace->survey, expr) & TRAIT_EFFECTS)
        touch_operands(trace, expr, arguments);
    return (Value){.sum = expr->kind == IR_INTRINSIC ? result_of(trace, expr, arguments) : NULL,
                   .regions = pointees_of(trace->pointees, expr)};
}

/* Operators */

static Value trace_given(Trace *trace, const IrExpr *operand, const Facts *given) {
    const Facts *facts = trace->facts;
    const bool was_conditional = trace->is_conditional;
    const guint first = trace->hazards.log->len;
    const GPtrArray *skipping = hazards_copy(&trace->hazards);
    trace->facts = facts_join(trace->pool, given, facts);
    trace->is_conditional = true;
    const Value value = trace_expr(trace, operand);
    trace->is_conditional = was_conditional;
    trace->facts = facts;
    hazards_merge(trace->hazards.pending, skipping);
    hazards_rejoin(&trace->hazards, first);
    return value;
}

static Value binary(Trace *trace, const IrExpr *expr) {
    const IrExpr *second = ir_operand(expr, 1);
    const Value left = trace_expr(trace, ir_operand(expr, 0));
    if (expr->op == IR_COMMA)
        return trace_expr(trace, second);
    if (expr->op != IR_AND && expr->op != IR_OR)
        return operate(trace, expr->op, ir_operand(expr, 0)->type, left, second->type,
                       trace_expr(trace, second));
    const Value right =
        trace_given(trace, second, expr->op == IR_AND ? left.if_true : left.if_false);
    Value both = {.sum = apply(trace, "logic", expr->op, expr->type, sum_of(trace, left),
                               sum_of(trace, right))};
    if (expr->op == IR_AND)
        both.if_true = facts_join(trace->pool, left.if_true, right.if_true);
    else
        both.if_false = facts_join(trace->pool, left.if_false, right.if_false);
    return both;
}

static Value unary(Trace *trace, const IrExpr *expr) {
    const Value value = trace_expr(trace, ir_operand(expr, 0));
    if (expr->op == IR_PLUS || !value.sum)
        return value;
    if (expr->op != IR_NOT)
        return (Value){.sum = sum_add(trace->pool, number(trace, expr->op == IR_NEGATE ? 0 : -1),
                                      -1, value.sum)};
    const Value truth = convert(trace, expr->type, ir_operand(expr, 0)->type, value);
    return (Value){apply(trace, "not", 0, expr->type, truth.sum, NULL), 0, truth.if_false,
                   truth.if_true};
}

static Value cast(Trace *trace, const IrExpr *expr) {
    const IrType *from = ir_operand(expr, 0)->type;
    Value value = convert(trace, expr->type, from, trace_expr(trace, ir_operand(expr, 0)));
    if (expr->type->kind != IR_BOOL && expr->type->kind != from->kind)
        value = (Value){.sum = value.sum, .regions = pointees_of(trace->pointees, expr)};
    return value;
}

Value trace_expr(Trace *trace, const IrExpr *expr) {
    if (!expr)
        return (Value){0};
    trace->steps++;
    if (ir_is_lvalue(expr))
        return load(trace, expr);
    if (edit_is_store(expr))
        return assign(trace, expr);
    switch (expr->kind) {
    case IR_INTEGER_LITERAL:
    case IR_SIZEOF:
        return (Value){.sum = number(trace, expr->type->size == 4 ? (int32_t)expr->integer
                                                                  : (int64_t)expr->integer)};
    case IR_CONSTANT: return trace_expr(trace, expr->constant->value);
    case IR_ADDRESS:
    case IR_DECAY: return locate(trace, ir_operand(expr, 0));
    case IR_CAST: return cast(trace, expr);
    case IR_UNARY: return unary(trace, expr);
    case IR_BINARY: return binary(trace, expr);
    case IR_CALL:
    case IR_INTRINSIC: return call(trace, expr);
    case IR_CONDITIONAL: {
        const Value condition = trace_expr(trace, ir_operand(expr, 0));
        const Value then = trace_given(trace, ir_operand(expr, 1), condition.if_true);
        return trace_choose(trace, condition, then,
                            trace_given(trace, ir_operand(expr, 2), condition.if_false));
    }
    default:
        for (guint i = 0; i < expr->operands->len; i++)
            trace_expr(trace, ir_operand(expr, i));
        return (Value){.regions = pointees_of(trace->pointees, expr)};
    }
}
