/* Makes IR nodes, giving each the type that follows from its operands. */
#include "device/ir/build.h"

const IrType *ir_void_type(void) {
    static const IrType type = {.kind = IR_VOID, .alignment = 1};
    return &type;
}

const IrType *ir_bool_type(void) {
    static const IrType type = {.kind = IR_BOOL, .size = 1, .alignment = 1};
    return &type;
}

#define SCALAR(KIND, bytes, sign) \
    {.kind = (KIND), .size = (bytes), .alignment = (bytes), .is_signed = (sign)}

const IrType *ir_integer_type(int64_t size, bool is_signed) {
    static const IrType types[][2] = {
        {SCALAR(IR_INTEGER, 1, false), SCALAR(IR_INTEGER, 1, true)},
        {SCALAR(IR_INTEGER, 2, false), SCALAR(IR_INTEGER, 2, true)},
        {SCALAR(IR_INTEGER, 4, false), SCALAR(IR_INTEGER, 4, true)},
        {SCALAR(IR_INTEGER, 8, false), SCALAR(IR_INTEGER, 8, true)},
    };
    return &types[g_bit_nth_lsf((gulong)size, -1)][is_signed];
}

const IrType *ir_float_type(int64_t size) {
    static const IrType types[] = {SCALAR(IR_FLOAT, 4, true), SCALAR(IR_FLOAT, 8, true)};
    return &types[size == 8];
}

IrType *ir_copy_type(IrModule *module, const IrType *type) {
    IrType *copy = IR_NEW(module, IrType);
    *copy = *type;
    return copy;
}

const IrType *ir_pointer_type(IrModule *module, const IrType *target, IrSpace space) {
    IrType type = {.kind = IR_POINTER, .size = 8, .alignment = 8, .target = target, .space = space};
    return ir_copy_type(module, &type);
}

const IrType *ir_array_type(IrModule *module, const IrType *element, int64_t count) {
    IrType type = {.kind = IR_ARRAY,
                   .size = MAX(count, 0) * element->size,
                   .alignment = element->alignment,
                   .target = element,
                   .count = count};
    return ir_copy_type(module, &type);
}

const IrType *ir_record_type(IrModule *module, IrRecord *record) {
    IrType type = {
        .kind = IR_RECORD, .size = record->size, .alignment = record->alignment, .record = record};
    return ir_copy_type(module, &type);
}

const IrType *ir_unqualified(IrModule *module, const IrType *type) {
    if (type->kind != IR_ARRAY && !type->is_const && !type->is_volatile && !type->is_restrict)
        return type;
    IrType *copy = ir_copy_type(module, type);
    copy->is_const = copy->is_volatile = copy->is_restrict = false;
    if (type->kind == IR_ARRAY)
        copy->target = ir_unqualified(module, type->target);
    return copy;
}

const IrType *ir_qualified_like(IrModule *module, const IrType *type, const IrType *like) {
    if (!like->is_const && !like->is_volatile)
        return type;
    IrType *copy = ir_copy_type(module, type);
    if (type->kind == IR_ARRAY) {
        copy->target = ir_qualified_like(module, type->target, like);
    } else {
        copy->is_const |= like->is_const;
        copy->is_volatile |= like->is_volatile;
    }
    return copy;
}

bool ir_same_type(const IrType *left, const IrType *right) {
    if (left->kind != right->kind)
        return false;
    switch (left->kind) {
    case IR_POINTER:
        return left->space == right->space && left->target->is_const == right->target->is_const &&
               left->target->is_volatile == right->target->is_volatile &&
               ir_same_type(left->target, right->target);
    case IR_ARRAY: return left->count == right->count && ir_same_type(left->target, right->target);
    case IR_RECORD: return left->record == right->record;
    default: return left->size == right->size && left->is_signed == right->is_signed;
    }
}

const IrType *ir_promoted_type(const IrType *type) {
    const bool is_whole = type->kind == IR_BOOL || type->kind == IR_INTEGER;
    return is_whole && type->size < 4 ? ir_integer_type(4, true) : type;
}

const IrType *ir_common_type(const IrType *left, const IrType *right) {
    left = ir_promoted_type(left);
    right = ir_promoted_type(right);
    if ((left->kind == IR_FLOAT) != (right->kind == IR_FLOAT))
        return left->kind == IR_FLOAT ? left : right;
    if (left->size != right->size)
        return left->size > right->size ? left : right;
    return left->is_signed ? right : left;
}

IrVariable *ir_new_variable(IrModule *module, const char *name, const IrType *type,
                            IrStorage storage) {
    IrVariable *variable = IR_NEW(module, IrVariable);
    variable->declaration.name = ir_string(module, name);
    variable->type = type;
    variable->storage = storage;
    return variable;
}

IrFunction *ir_new_function(IrModule *module, const char *name, const IrType *result) {
    IrFunction *function = IR_NEW(module, IrFunction);
    function->declaration.name = ir_string(module, name);
    function->result = result;
    function->parameters = ir_list(module);
    function->body = ir_block(module);
    g_ptr_array_add(module->functions, function);
    return function;
}

IrExpr *ir_expr(IrModule *module, IrExprKind kind, const IrType *type, IrExpr *first,
                IrExpr *second) {
    IrExpr *expr = IR_NEW(module, IrExpr);
    expr->kind = kind;
    expr->type = type;
    expr->operands = ir_list(module);
    if (first) {
        expr->origin = first->origin;
        g_ptr_array_add(expr->operands, first);
    }
    if (second)
        g_ptr_array_add(expr->operands, second);
    return expr;
}

IrExpr *ir_integer(IrModule *module, const IrType *type, uint64_t value) {
    IrExpr *expr = ir_expr(module, IR_INTEGER_LITERAL, ir_unqualified(module, type), NULL, NULL);
    if (type->kind == IR_BOOL) {
        value = value != 0;
    } else if (type->size < 8) {
        const uint64_t sign = (uint64_t)1 << (8 * type->size - 1);
        value &= 2 * sign - 1;
        if (type->is_signed)
            value = (value ^ sign) - sign;
    }
    expr->integer = value;
    return expr;
}

IrExpr *ir_int(IrModule *module, int value) {
    return ir_integer(module, ir_integer_type(4, true), (uint64_t)value);
}

IrExpr *ir_real(IrModule *module, const IrType *type, double value) {
    IrExpr *expr = ir_expr(module, IR_FLOAT_LITERAL, ir_unqualified(module, type), NULL, NULL);
    expr->real = value;
    return expr;
}

bool ir_zero_has_ones(const IrType *type) {
    if (type->kind == IR_ARRAY)
        return ir_zero_has_ones(type->target);
    const IrRecord *record = type->kind == IR_RECORD ? type->record : NULL;
    for (guint i = 0; record && i < record->fields->len && !(record->is_union && i); i++)
        if (ir_zero_has_ones(((const IrField *)record->fields->pdata[i])->type))
            return true;
    return type->is_member_offset;
}

static IrExpr *zero_aggregate(IrModule *module, const IrType *type) {
    IrExpr *zero = ir_expr(module, IR_AGGREGATE, ir_unqualified(module, type), NULL, NULL);
    if (!ir_zero_has_ones(type))
        return zero;
    const IrRecord *record = type->kind == IR_RECORD ? type->record : NULL;
    zero->field = record && record->is_union ? record->fields->pdata[0] : NULL;
    for (int64_t i = 0; i < (zero->field ? 1 : record ? record->fields->len : type->count); i++)
        g_ptr_array_add(zero->operands,
                        ir_zero(module, record ? ((const IrField *)record->fields->pdata[i])->type
                                               : type->target));
    return zero;
}

IrExpr *ir_zero(IrModule *module, const IrType *type) {
    if (type->kind == IR_RECORD || type->kind == IR_ARRAY)
        return zero_aggregate(module, type);
    if (type->is_member_offset)
        return ir_integer(module, type, UINT64_MAX);
    return type->kind == IR_FLOAT ? ir_real(module, type, 0) : ir_integer(module, type, 0);
}

IrExpr *ir_string_literal(IrModule *module, const char *text, size_t length) {
    const IrType *character =
        ir_qualified_like(module, ir_integer_type(1, true), &(IrType){.is_const = true});
    IrExpr *string = ir_expr(module, IR_STRING,
                             ir_pointer_type(module, character, IR_SPACE_UNKNOWN), NULL, NULL);
    string->text = text;
    string->integer = length;
    return string;
}

IrExpr *ir_use_constant(IrModule *module, IrConstant *constant) {
    IrExpr *use = ir_expr(module, IR_CONSTANT, constant->value->type, NULL, NULL);
    use->constant = constant;
    return use;
}

IrExpr *ir_use(IrModule *module, IrVariable *variable) {
    IrExpr *expr = ir_expr(module, IR_VARIABLE, variable->type, NULL, NULL);
    expr->variable = variable;
    return expr;
}

IrExpr *ir_member(IrModule *module, IrExpr *record, IrField *field) {
    const IrType *type = ir_qualified_like(module, field->type, record->type);
    IrExpr *expr = ir_expr(module, IR_MEMBER, type, record, NULL);
    expr->field = field;
    return expr;
}

IrExpr *ir_index(IrModule *module, IrExpr *pointer_or_array, IrExpr *index) {
    IrExpr *pointer = ir_decay(module, pointer_or_array);
    return ir_expr(module, IR_INDEX, pointer->type->target, pointer, index);
}

IrExpr *ir_dereference(IrModule *module, IrExpr *pointer) {
    if (pointer->kind == IR_ADDRESS)
        return ir_operand(pointer, 0);
    return ir_expr(module, IR_DEREFERENCE, pointer->type->target, pointer, NULL);
}

IrExpr *ir_address(IrModule *module, IrExpr *lvalue) {
    if (lvalue->kind == IR_DEREFERENCE)
        return ir_operand(lvalue, 0);
    const IrType *type = ir_pointer_type(module, lvalue->type, IR_SPACE_UNKNOWN);
    return ir_expr(module, IR_ADDRESS, type, lvalue, NULL);
}

IrExpr *ir_decay(IrModule *module, IrExpr *value) {
    if (value->type->kind != IR_ARRAY)
        return value;
    const IrType *type = ir_pointer_type(module, value->type->target, IR_SPACE_UNKNOWN);
    return ir_expr(module, IR_DECAY, type, value, NULL);
}

IrExpr *ir_cast(IrModule *module, const IrType *type, IrExpr *value) {
    return ir_expr(module, IR_CAST, ir_unqualified(module, type), value, NULL);
}

IrExpr *ir_convert(IrModule *module, const IrType *type, IrExpr *value) {
    if (ir_same_type(type, value->type))
        return value;
    IrExpr *cast = ir_cast(module, type, value);
    cast->is_implicit = true;
    return cast;
}

IrExpr *ir_unary(IrModule *module, IrOperator op, IrExpr *operand) {
    const IrType *type = op == IR_NOT ? ir_bool_type() : ir_unqualified(module, operand->type);
    IrExpr *expr = ir_expr(module, IR_UNARY, type, operand, NULL);
    expr->op = op;
    return expr;
}

IrExpr *ir_binary(IrModule *module, IrOperator op, IrExpr *left, IrExpr *right) {
    const IrType *type = ir_unqualified(module, op == IR_COMMA ? right->type : left->type);
    if ((op >= IR_LESS && op <= IR_NOT_EQUAL) || op == IR_AND || op == IR_OR)
        type = ir_bool_type();
    IrExpr *expr = ir_expr(module, IR_BINARY, type, left, right);
    expr->op = op;
    return expr;
}

IrExpr *ir_assign(IrModule *module, IrExpr *lvalue, IrExpr *value) {
    IrExpr *expr = ir_expr(module, IR_ASSIGN, ir_unqualified(module, lvalue->type), lvalue, value);
    expr->op = IR_SET;
    return expr;
}

IrExpr *ir_conditional(IrModule *module, IrExpr *condition, IrExpr *then, IrExpr *otherwise) {
    const IrType *type = ir_unqualified(module, then->type);
    IrExpr *expr = ir_expr(module, IR_CONDITIONAL, type, condition, then);
    g_ptr_array_add(expr->operands, otherwise);
    return expr;
}

IrExpr *ir_call(IrModule *module, IrFunction *function) {
    IrExpr *expr = ir_expr(module, IR_CALL, function->result, NULL, NULL);
    expr->function = function;
    return expr;
}

IrExpr *ir_intrinsic(IrModule *module, const Intrinsic *intrinsic, const IrType *result) {
    IrExpr *expr = ir_expr(module, IR_INTRINSIC, result, NULL, NULL);
    expr->intrinsic = intrinsic;
    return expr;
}

IrExpr *ir_pass(IrExpr *call, IrExpr *const *arguments, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (arguments[i])
            g_ptr_array_add(call->operands, arguments[i]);
    return call;
}

IrStmt *ir_stmt(IrModule *module, IrStmtKind kind, IrExpr *value) {
    IrStmt *statement = IR_NEW(module, IrStmt);
    statement->kind = kind;
    statement->value = value;
    if (value)
        statement->origin = value->origin;
    if (kind == IR_BLOCK)
        statement->statements = ir_list(module);
    return statement;
}

IrStmt *ir_block(IrModule *module) { return ir_stmt(module, IR_BLOCK, NULL); }

IrStmt *ir_declare(IrModule *module, IrVariable *variable, IrExpr *initializer) {
    IrStmt *statement = ir_stmt(module, IR_DECLARE, initializer);
    statement->variable = variable;
    statement->origin = variable->declaration.origin;
    return statement;
}

IrStmt *ir_counting_loop(IrModule *module, IrVariable *index, int64_t first, IrExpr *end,
                         bool is_reversed) {
    IrExpr *least = ir_integer(module, index->type, (uint64_t)first);
    IrExpr *most = end->kind == IR_INTEGER_LITERAL
                       ? ir_integer(module, index->type, end->integer - 1)
                       : ir_binary(module, IR_SUBTRACT, end, ir_integer(module, index->type, 1));
    IrStmt *loop = ir_stmt(module, IR_FOR,
                           ir_binary(module, is_reversed ? IR_GREATER_EQUAL : IR_LESS,
                                     ir_use(module, index), is_reversed ? least : end));
    loop->start = ir_declare(module, index, is_reversed ? most : least);
    loop->step = ir_unary(module, is_reversed ? IR_POST_DECREMENT : IR_POST_INCREMENT,
                          ir_use(module, index));
    loop->body = ir_block(module);
    return loop;
}

IrStmt *ir_append(IrStmt *block, IrStmt *statement) {
    g_ptr_array_add(block->statements, statement);
    return statement;
}
