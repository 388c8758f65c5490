/* Interval arithmetic over expressions, and one walk that learns the intervals of variables.
 *
 * A variable has a range where it cannot change: a local or a parameter that is never written, or
 * the counter of a `for` within that loop's body. Conditions narrow such ranges in the code that
 * they guard, and a parameter's range is that of all its arguments. */
#include "device/passes/ranges.h"

#include "device/passes/edit.h"
#include "device/passes/locals.h"

enum { MOST_THREADS = 1024 };

typedef struct {
    IrVariable *variable;
    const Range *before;
} Narrowing;

struct Ranges {
    GHashTable *known;   /* IrVariable to Range */
    GHashTable *changed; /* the present function's variables that are written or escape */
    GHashTable *escaping;
    GArray *narrowings; /* to undo as the walk leaves the guarded code */
    bool has_jumps;     /* one may enter guarded code without passing its condition */
    IrFunction *function;
    RangeVisitor *visit;
    void *data;
};

/* Expressions */

Range range_of_type(const IrType *type) {
    if (type->kind == IR_BOOL)
        return (Range){0, 1};
    const Bound count = (Bound)1 << 8 * MIN(type->size, 8);
    return type->is_signed ? (Range){-count / 2, count / 2 - 1} : (Range){0, count - 1};
}

static Range exactly(Bound value) { return (Range){value, value}; }

static Range joined(Range left, Range right) {
    return (Range){MIN(left.low, right.low), MAX(left.high, right.high)};
}

static bool lies_in(Range inner, Range outer) {
    return outer.low <= inner.low && inner.high <= outer.high;
}

/* What is left of `range` once it has wrapped into `type`. */
static Range wrapped(Range range, const IrType *type) {
    const Range all = range_of_type(type);
    if (lies_in(range, all))
        return range;
    if (range.low != range.high || type->kind == IR_BOOL)
        return all;
    return exactly(all.low + ((range.low - all.low) & (all.high - all.low)));
}

/* Wider than any type, so that it wraps to the whole of one. */
static Range unknown(void) { return (Range){-((Bound)1 << 64), (Bound)1 << 64}; }

static Bound magnitude(Range range) { return MAX(-range.low, range.high); }

static Range product(Range left, Range right) {
    if (magnitude(left) >> 63 || magnitude(right) >> 63)
        return unknown();
    return joined(joined(exactly(left.low * right.low), exactly(left.low * right.high)),
                  joined(exactly(left.high * right.low), exactly(left.high * right.high)));
}

/* With a positive divisor. */
static Range quotient(Range left, Range right) {
    return (Range){MIN(left.low / right.low, left.low / right.high),
                   MAX(left.high / right.low, left.high / right.high)};
}

static Range bitwise(IrOperator op, Range left, Range right) {
    if (left.low == left.high && right.low == right.high)
        return exactly(op == IR_BIT_AND  ? left.low & right.low
                       : op == IR_BIT_OR ? left.low | right.low
                                         : left.low ^ right.low);
    if (op == IR_BIT_AND && (left.low >= 0 || right.low >= 0))
        return (Range){0, left.low < 0    ? right.high
                          : right.low < 0 ? left.high
                                          : MIN(left.high, right.high)};
    if (left.low < 0 || right.low < 0)
        return unknown();
    Bound ones = 0;
    while (ones < MAX(left.high, right.high))
        ones = 2 * ones + 1;
    return (Range){op == IR_BIT_OR ? MAX(left.low, right.low) : 0, ones};
}

static Range truth(bool is_sure, bool is_possible) { return (Range){is_sure, is_possible}; }

static Range as_condition(Range range) {
    return truth(!range_holds(range, 0), range.low || range.high);
}

static Range negated(Range condition) { return truth(!condition.high, !condition.low); }

static Range less(Range left, Range right) {
    return truth(left.high < right.low, left.low < right.high);
}

static Range unequal(Range left, Range right) {
    return as_condition((Range){left.low - right.high, left.high - right.low});
}

/* The result in whole numbers, before it wraps into a type of `size` bytes. */
static Range operate(IrOperator op, Range left, Range right, int64_t size) {
    const bool is_short_count = right.low >= 0 && right.high < (Bound)8 * size;
    switch (op) {
    case IR_ADD: return (Range){left.low + right.low, left.high + right.high};
    case IR_SUBTRACT: return (Range){left.low - right.high, left.high - right.low};
    case IR_MULTIPLY: return product(left, right);
    case IR_DIVIDE: return right.low > 0 ? quotient(left, right) : unknown();
    case IR_REMAINDER:
        if (range_holds(right, 0))
            return unknown();
        if (left.low == left.high && right.low == right.high)
            return exactly(left.low % right.low);
        return (Range){CLAMP(left.low, 1 - magnitude(right), 0),
                       CLAMP(left.high, 0, magnitude(right) - 1)};
    case IR_SHIFT_LEFT:
        return is_short_count
                   ? product(left, (Range){(Bound)1 << right.low, (Bound)1 << right.high})
                   : unknown();
    case IR_SHIFT_RIGHT:
        if (!is_short_count)
            return joined(left, exactly(0));
        return (Range){MIN(left.low >> right.low, left.low >> right.high),
                       MAX(left.high >> right.low, left.high >> right.high)};
    case IR_BIT_AND:
    case IR_BIT_OR:
    case IR_BIT_XOR: return bitwise(op, left, right);
    case IR_LESS: return less(left, right);
    case IR_GREATER: return less(right, left);
    case IR_LESS_EQUAL: return negated(less(right, left));
    case IR_GREATER_EQUAL: return negated(less(left, right));
    case IR_EQUAL: return negated(unequal(left, right));
    case IR_NOT_EQUAL: return unequal(left, right);
    case IR_AND:
    case IR_OR:
        left = as_condition(left);
        right = as_condition(right);
        return op == IR_AND ? truth(left.low && right.low, left.high && right.high)
                            : truth(left.low || right.low, left.high || right.high);
    case IR_COMMA: return right;
    default: return unknown();
    }
}

static Range range_of_unary(IrOperator op, Range operand) {
    switch (op) {
    case IR_PLUS: return operand;
    case IR_NOT: return negated(as_condition(operand));
    case IR_NEGATE: return (Range){-operand.high, -operand.low};
    case IR_COMPLEMENT: return (Range){~operand.high, ~operand.low};
    default: return unknown();
    }
}

static Range range_of_intrinsic(const Ranges *ranges, const IrExpr *call) {
    static const struct {
        const char *prefix;
        Range range;
    } coordinates[] = {{"threadIdx.", {0, MOST_THREADS - 1}},
                       {"blockDim.", {1, MOST_THREADS}},
                       {"blockIdx.", {0, G_MAXINT32 - 1}},
                       {"gridDim.", {1, G_MAXINT32}}};
    const char *name = call->intrinsic->name;
    for (size_t i = 0; i < G_N_ELEMENTS(coordinates); i++)
        if (g_str_has_prefix(name, coordinates[i].prefix))
            return coordinates[i].range;
    if (edit_mentions("__popc __popcll __clz __clzll __ffs __ffsll", name))
        return (Range){0, (Bound)8 * ir_operand(call, 0)->type->size};
    if (!edit_mentions("min max", name))
        return unknown();
    const Range left = range_of(ranges, ir_operand(call, 0));
    const Range right = range_of(ranges, ir_operand(call, 1));
    return g_str_equal(name, "min") ? (Range){MIN(left.low, right.low), MIN(left.high, right.high)}
                                    : (Range){MAX(left.low, right.low), MAX(left.high, right.high)};
}

static Range unwrapped_range_of(const Ranges *ranges, const IrExpr *expr) {
    switch (expr->kind) {
    case IR_INTEGER_LITERAL:
    case IR_SIZEOF: return exactly(expr->integer);
    case IR_CONSTANT:
        return expr->constant->declaration.is_predefined ? unknown()
                                                         : range_of(NULL, expr->constant->value);
    case IR_VARIABLE: {
        const Range *range = ranges ? g_hash_table_lookup(ranges->known, expr->variable) : NULL;
        return range ? *range : unknown();
    }
    case IR_CAST: {
        const Range operand = range_of(ranges, ir_operand(expr, 0));
        return expr->type->kind == IR_BOOL ? as_condition(operand) : operand;
    }
    case IR_UNARY: return range_of_unary(expr->op, range_of(ranges, ir_operand(expr, 0)));
    case IR_BINARY:
        return operate(expr->op, range_of(ranges, ir_operand(expr, 0)),
                       range_of(ranges, ir_operand(expr, 1)), expr->type->size);
    case IR_CONDITIONAL: {
        const Range condition = as_condition(range_of(ranges, ir_operand(expr, 0)));
        if (condition.low == condition.high)
            return range_of(ranges, ir_operand(expr, condition.low ? 1 : 2));
        return joined(range_of(ranges, ir_operand(expr, 1)), range_of(ranges, ir_operand(expr, 2)));
    }
    case IR_INTRINSIC: return range_of_intrinsic(ranges, expr);
    default: return unknown();
    }
}

static bool is_whole_number(const IrType *type) {
    return type->kind == IR_INTEGER || type->kind == IR_BOOL;
}

Range range_of(const Ranges *ranges, const IrExpr *expr) {
    return is_whole_number(expr->type) ? wrapped(unwrapped_range_of(ranges, expr), expr->type)
                                       : unknown();
}

/* Conditions */

static void set_range(Ranges *ranges, IrVariable *variable, Range range) {
    g_hash_table_insert(ranges->known, variable, g_memdup2(&range, sizeof range));
}

static void narrow(Ranges *ranges, IrVariable *variable, Range range) {
    Narrowing narrowing = {variable, NULL};
    g_hash_table_steal_extended(ranges->known, variable, NULL, (void **)&narrowing.before);
    g_array_append_val(ranges->narrowings, narrowing);
    set_range(ranges, variable, range);
}

static void undo_narrowings(Ranges *ranges, guint count) {
    for (guint i = ranges->narrowings->len; i-- > count;) {
        const Narrowing *narrowing = &g_array_index(ranges->narrowings, Narrowing, i);
        if (narrowing->before)
            g_hash_table_insert(ranges->known, narrowing->variable, (void *)narrowing->before);
        else
            g_hash_table_remove(ranges->known, narrowing->variable);
    }
    g_array_set_size(ranges->narrowings, MIN(count, ranges->narrowings->len));
}

/* Narrows `expr`, if it is a variable that has a range, to where `expr op other` holds. */
static void assume_comparison(Ranges *ranges, const IrExpr *expr, IrOperator op, Range other) {
    Range range = range_of(ranges, expr);
    while (expr->kind == IR_CAST && is_whole_number(expr->type) &&
           lies_in(range_of(ranges, ir_operand(expr, 0)), range_of_type(expr->type)))
        expr = ir_operand(expr, 0);
    if (expr->kind != IR_VARIABLE || !g_hash_table_contains(ranges->known, expr->variable))
        return;
    if (op == IR_LESS || op == IR_LESS_EQUAL || op == IR_EQUAL)
        range.high = MIN(range.high, other.high - (op == IR_LESS));
    if (op == IR_GREATER || op == IR_GREATER_EQUAL || op == IR_EQUAL)
        range.low = MAX(range.low, other.low + (op == IR_GREATER));
    if (op == IR_NOT_EQUAL && other.low == other.high)
        range =
            (Range){range.low + (range.low == other.low), range.high - (range.high == other.low)};
    if (range.low <= range.high)
        narrow(ranges, expr->variable, range);
}

static void assume(Ranges *ranges, const IrExpr *condition, bool holds) {
    static const struct {
        IrOperator negated, mirrored;
    } comparisons[] = {[IR_LESS] = {IR_GREATER_EQUAL, IR_GREATER},
                       [IR_GREATER] = {IR_LESS_EQUAL, IR_LESS},
                       [IR_LESS_EQUAL] = {IR_GREATER, IR_GREATER_EQUAL},
                       [IR_GREATER_EQUAL] = {IR_LESS, IR_LESS_EQUAL},
                       [IR_EQUAL] = {IR_NOT_EQUAL, IR_EQUAL},
                       [IR_NOT_EQUAL] = {IR_EQUAL, IR_NOT_EQUAL}};
    if (!condition || ranges->has_jumps || !condition->operands->len)
        return;
    const IrExpr *left = ir_operand(condition, 0);
    const bool is_binary = condition->kind == IR_BINARY;
    if (condition->kind == IR_CAST && condition->type->kind == IR_BOOL) {
        assume_comparison(ranges, left, holds ? IR_NOT_EQUAL : IR_EQUAL, exactly(0));
    } else if (condition->kind == IR_UNARY && condition->op == IR_NOT) {
        assume(ranges, left, !holds);
    } else if (is_binary && condition->op == (holds ? IR_AND : IR_OR)) {
        assume(ranges, left, holds);
        assume(ranges, ir_operand(condition, 1), holds);
    } else if (is_binary && condition->op >= IR_LESS && condition->op <= IR_NOT_EQUAL) {
        const IrExpr *right = ir_operand(condition, 1);
        const IrOperator op = holds ? condition->op : comparisons[condition->op].negated;
        assume_comparison(ranges, left, op, range_of(ranges, right));
        assume_comparison(ranges, right, comparisons[op].mirrored, range_of(ranges, left));
    }
}

/* The walk */

static void note_arguments(Ranges *ranges, const IrExpr *call) {
    for (guint i = 0; i < call->operands->len; i++) {
        IrVariable *parameter = call->function->parameters->pdata[i];
        if (!is_whole_number(parameter->type))
            continue;
        const Range argument = range_of(ranges, ir_operand(call, i));
        const Range *others = g_hash_table_lookup(ranges->known, parameter);
        set_range(ranges, parameter, others ? joined(*others, argument) : argument);
    }
}

static void walk_expr(Ranges *ranges, IrExpr **slot) {
    const IrExpr *expr = *slot;
    if (!expr)
        return;
    const bool is_logic = expr->kind == IR_BINARY && (expr->op == IR_AND || expr->op == IR_OR);
    for (guint i = 0; i < expr->operands->len; i++) {
        const guint count = ranges->narrowings->len;
        if (i && (is_logic || expr->kind == IR_CONDITIONAL))
            assume(ranges, ir_operand(expr, 0), is_logic ? expr->op == IR_AND : i == 1);
        walk_expr(ranges, (IrExpr **)&expr->operands->pdata[i]);
        undo_narrowings(ranges, count);
    }
    if (expr->kind == IR_CALL)
        note_arguments(ranges, expr);
    ranges->visit(slot, ranges, ranges->function, ranges->data);
    if (*slot != expr)
        (*slot)->marks = expr->marks;
}

/* Whether `step` moves its counter only up, or only down, without wrapping. */
static bool steps_one_way(const Ranges *ranges, const IrExpr *step, bool rises) {
    const IrType *type = ir_operand(step, 0)->type;
    const Range counter = range_of(ranges, ir_operand(step, 0));
    const bool is_increment = step->op == IR_PRE_INCREMENT || step->op == IR_POST_INCREMENT;
    const IrOperator op = step->kind == IR_ASSIGN ? step->op : is_increment ? IR_ADD : IR_SUBTRACT;
    const Range amount =
        step->kind == IR_ASSIGN ? range_of(ranges, ir_operand(step, 1)) : exactly(1);
    const bool is_sum = op == (rises ? IR_ADD : IR_SUBTRACT);
    const bool scales =
        rises ? op == IR_MULTIPLY || op == IR_SHIFT_LEFT : op == IR_DIVIDE || op == IR_SHIFT_RIGHT;
    if (is_sum ? amount.low < 0 : !scales || amount.low < 1 || counter.low < 0)
        return false;
    /* nvcc too takes it that a sum of ints does not overflow. A wider amount may wrap it. */
    return (is_sum && type->is_signed && type->size >= 4 && lies_in(amount, range_of_type(type))) ||
           lies_in(operate(op, counter, amount, MAX(type->size, 4)), range_of_type(type));
}

/* A counter that only rises stays at or above its start, and one that only falls at or below. */
static void assume_counter(Ranges *ranges, const IrStmt *loop) {
    IrVariable *counter = loop->step ? locals_stored_by(loop->step) : NULL;
    const IrStmt *start = loop->start;
    if (start && start->kind == IR_BLOCK && start->statements->len)
        start = start->statements->pdata[0];
    if (!counter || !start || start->variable != counter || !start->value || ranges->has_jumps ||
        !is_whole_number(counter->type) || g_hash_table_contains(ranges->escaping, counter) ||
        (loop->value && ir_has_effects(loop->value)) ||
        (loop->step->kind == IR_ASSIGN && ir_has_effects(ir_operand(loop->step, 1))) ||
        (start != loop->start && loop->start->statements->len > 1))
        return;
    g_autoptr(GHashTable) written = locals_written(loop->body);
    if (g_hash_table_contains(written, counter))
        return;
    const Range all = range_of_type(counter->type), first = range_of(ranges, start->value);
    const guint count = ranges->narrowings->len;
    for (int rises = 0; rises < 2; rises++) {
        narrow(ranges, counter,
               rises ? (Range){first.low, all.high} : (Range){all.low, first.high});
        assume(ranges, loop->value, true);
        if (steps_one_way(ranges, loop->step, rises))
            return;
        undo_narrowings(ranges, count);
    }
    narrow(ranges, counter, all);
}

static void walk_stmt(Ranges *ranges, IrStmt *statement);

static void walk_block(Ranges *ranges, IrStmt *block) {
    const guint count = ranges->narrowings->len;
    for (guint i = 0; i < block->statements->len; i++) {
        IrStmt *statement = block->statements->pdata[i];
        if (statement->kind == IR_CASE)
            undo_narrowings(ranges, count);
        walk_stmt(ranges, statement);
        if (statement->kind == IR_IF && edit_ends_with_jump(statement->body))
            assume(ranges, statement->value, false);
    }
}

static void walk_stmt(Ranges *ranges, IrStmt *statement) {
    if (!statement)
        return;
    const guint count = ranges->narrowings->len;
    walk_stmt(ranges, statement->start);
    walk_expr(ranges, &statement->value);
    if (statement->kind == IR_DECLARE && statement->value &&
        is_whole_number(statement->variable->type) &&
        !g_hash_table_contains(ranges->changed, statement->variable))
        set_range(ranges, statement->variable, range_of(ranges, statement->value));
    if (statement->kind == IR_FOR)
        assume_counter(ranges, statement);
    if (statement->kind == IR_IF || statement->kind == IR_WHILE || statement->kind == IR_FOR)
        assume(ranges, statement->value, true);
    walk_stmt(ranges, statement->body);
    undo_narrowings(ranges, count);
    walk_expr(ranges, &statement->step);
    if (statement->otherwise)
        assume(ranges, statement->value, false);
    walk_stmt(ranges, statement->otherwise);
    if (statement->kind == IR_BLOCK)
        walk_block(ranges, statement);
    for (guint i = 0; statement->assembly && i < statement->assembly->operands->len; i++)
        walk_expr(ranges, &((IrAsmOperand *)statement->assembly->operands->pdata[i])->value);
    undo_narrowings(ranges, count);
}

/* Counts the labels, but for the cases that stand directly in their switch. */
static void count_jump_targets(IrStmt *statement, void *count) {
    *(int *)count += statement->kind == IR_LABEL || statement->kind == IR_CASE;
    for (guint i = 0; statement->kind == IR_SWITCH && i < statement->body->statements->len; i++)
        *(int *)count -= ((IrStmt *)statement->body->statements->pdata[i])->kind == IR_CASE;
}

static void add_to_set(gpointer variable, gpointer value G_GNUC_UNUSED, gpointer set) {
    g_hash_table_add(set, variable);
}

static void walk_function(Ranges *ranges, IrFunction *function) {
    g_autoptr(GHashTable) changed = locals_written(function->body);
    g_autoptr(GHashTable) escaping = locals_escaping(function->body);
    g_hash_table_foreach(escaping, add_to_set, changed);
    int targets = 0;
    ir_walk_stmt(function->body, &(IrVisitor){.stmt = count_jump_targets, .data = &targets});
    ranges->function = function;
    ranges->changed = changed;
    ranges->escaping = escaping;
    ranges->has_jumps = targets > 0;
    for (guint i = 0; i < function->parameters->len; i++) {
        IrVariable *parameter = function->parameters->pdata[i];
        if (g_hash_table_contains(changed, parameter))
            g_hash_table_remove(ranges->known, parameter);
        else if (function->is_kernel && is_whole_number(parameter->type))
            set_range(ranges, parameter, range_of_type(parameter->type));
    }
    walk_stmt(ranges, function->body);
}

static void walk_functions(const GPtrArray *functions, RangeVisitor *visit, void *data) {
    g_autoptr(GHashTable) known = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GArray) narrowings = g_array_new(false, false, sizeof(Narrowing));
    Ranges ranges = {.known = known, .narrowings = narrowings, .visit = visit, .data = data};
    for (guint i = functions->len; i-- > 0;)
        walk_function(&ranges, functions->pdata[i]);
}

void ranges_walk(IrModule *module, RangeVisitor *visit, void *data) {
    walk_functions(edit_live_functions(module), visit, data);
}

void ranges_walk_function(IrFunction *function, RangeVisitor *visit, void *data) {
    g_autoptr(GPtrArray) alone = g_ptr_array_new();
    g_ptr_array_add(alone, function);
    walk_functions(alone, visit, data);
}
