// Where an expression of OpenCL C is not what the same node would be in C++: its truths are ints,
// its vectors have operators, and its calls lead to OpenCL's built-ins and the runtime's headers.
#include "device/lower/variables.h"
#include "device/read/reader.h"

#include "device/block/operations.h"

CXCursor read_unwrap(CXCursor node) {
    while (node_kind(node) == NODE_ParenExpr || node_kind(node) == NODE_ImplicitCastExpr)
        node = node_child(node, 0);
    return node;
}

IrExpr *read_truth(IrModule *module, IrExpr *value) {
    const bool is_widened = value->kind == IR_CAST && ir_operand(value, 0)->type->kind == IR_BOOL;
    return is_widened ? ir_operand(value, 0) : ir_convert(module, ir_bool_type(), value);
}

// Coordinates

// The uint of which get_local_id(0) and its kin are the size_t, or NULL.
static IrExpr *coordinate_in(const IrExpr *expr) {
    IrExpr *inner = expr->kind == IR_CAST && expr->type->size == 8 ? ir_operand(expr, 0) : NULL;
    return inner && inner->kind == IR_INTRINSIC && !inner->operands->len &&
                   inner->type->kind == IR_INTEGER && inner->type->size == 4
               ? inner
               : NULL;
}

static bool is_ring_operation(const IrExpr *expr) {
    return expr->kind == IR_BINARY && ir_operand(expr, 0)->type->kind == IR_INTEGER &&
           (expr->op == IR_ADD || expr->op == IR_SUBTRACT || expr->op == IR_MULTIPLY);
}

static bool has_coordinate(const IrExpr *expr) {
    return coordinate_in(expr) ||
           (is_ring_operation(expr) &&
            (has_coordinate(ir_operand(expr, 0)) || has_coordinate(ir_operand(expr, 1))));
}

// The low 32 bits of a sum of products, in the form that the block passes know from CUDA.
static IrExpr *low_word(IrModule *module, IrExpr *expr) {
    if (is_ring_operation(expr)) {
        IrExpr *narrow = ir_binary(module, expr->op, low_word(module, ir_operand(expr, 0)),
                                   low_word(module, ir_operand(expr, 1)));
        narrow->is_parenthesized = expr->is_parenthesized;
        return narrow;
    }
    if (expr->kind == IR_CAST && ir_operand(expr, 0)->type->kind == IR_INTEGER)
        expr = ir_operand(expr, 0);
    return ir_convert(module, ir_integer_type(4, false), expr);
}

// Casts

static IrExpr *recast(IrModule *module, const IrExpr *cast, IrExpr *value) {
    IrExpr *result = ir_convert(module, cast->type, value);
    if (result != value)
        result->is_implicit = cast->is_implicit;
    return result;
}

static IrExpr *simplest_cast(IrModule *module, IrExpr *cast) {
    if (cast->kind != IR_CAST)
        return cast;
    IrExpr *value = ir_operand(cast, 0);
    const IrType *to = cast->type, *from = value->type;
    if (to->kind == IR_BOOL)
        return read_truth(module, value);
    if (to->kind == IR_INTEGER && to->size <= 4 && has_coordinate(value))
        return recast(module, cast, low_word(module, value));
    // This is how a pointer gains or loses its tag.
    if (to->kind == IR_POINTER && from->kind == IR_INTEGER && from->size == 8 &&
        value->kind == IR_CAST && ir_operand(value, 0)->type->kind == IR_POINTER)
        return recast(module, cast, ir_operand(value, 0));
    return cast;
}

static IrExpr *read_cast(Lowering *lowering, CXCursor node, PlainLowering *plain) {
    const CXCursor operand = node_child(node, 0);
    const NodeKind kind = node_kind(lower_unwrap(operand));
    if (kind == NODE_StringLiteral || kind == NODE_PredefinedExpr)
        return expr_lower(lowering, operand);
    if (node_operation(node) == CAST_AddressSpaceConversion)
        return value_convert(lowering, type_of(lowering, node), expr_lower(lowering, operand));
    return simplest_cast(lowering->module, plain(lowering, node));
}

// Calls

static bool is_named_rule(CXCursor node) {
    return node_kind(node) == NODE_CallExpr &&
           cursor_is_named(node_call(node).function, "__cto_rule");
}

static bool is_own_function(Lowering *lowering, CXCursor function) {
    const CXCursor definition = clang_getCursorDefinition(function);
    return exists(definition)
               ? !lower_is_library(lowering, definition)
               : !decl_is_implicit(function) && !lower_is_library(lowering, function);
}

static IrExpr *read_call(Lowering *lowering, CXCursor node, PlainLowering *plain) {
    const CXCursor function = node_call(node).function;
    if (!exists(function))
        lower_unsupported(lowering, "this call");
    if (cursor_is_kernel(function))
        lower_unsupported(lowering, "a call of another kernel");
    if (is_named_rule(node))
        return spellings_named_call(lowering, node, ir_void_type());
    const char *name = lower_spelling(lowering, function);
    return is_own_function(lowering, function) || g_str_has_prefix(name, "__builtin_")
               ? plain(lowering, node)
               : builtins_call(lowering, node, name);
}

// Operators

static void make_truth(IrModule *module, IrExpr *expr, guint index) {
    expr->operands->pdata[index] = read_truth(module, ir_operand(expr, index));
}

static IrExpr *read_operator(Lowering *lowering, CXCursor node, PlainLowering *plain) {
    IrModule *module = lowering->module;
    const NodeKind kind = node_kind(node);
    const int operation = kind == NODE_ConditionalOperator ? -1 : node_operation(node);
    // A __constant scalar is otherwise read as a named constant, which has no address.
    const CXCursor named = node_declaration(lower_unwrap(node_child(node, 0)));
    if (kind == NODE_UnaryOperator && operation == UNARY_AddrOf && statics_is_static(named) &&
        clang_isConstQualifiedType(clang_getCanonicalType(node_type(named))) &&
        !cursor_is_shared(named))
        return value_address(lowering, statics_use(lowering, named));
    if (kind == NODE_UnaryOperator && operation == UNARY_Deref &&
        node_kind(node_child(node, 0)) == NODE_CStyleCastExpr &&
        is_named_rule(node_child(node_child(node, 0), 0)))
        return spellings_named_call(lowering, node_child(node_child(node, 0), 0),
                                    ir_unqualified(module, type_of(lowering, node)));
    IrExpr *expr = plain(lowering, node);
    const bool is_logic =
        kind == NODE_BinaryOperator && (operation == BINARY_LAnd || operation == BINARY_LOr);
    if (is_logic || (kind == NODE_UnaryOperator && operation == UNARY_LNot) ||
        (kind == NODE_ConditionalOperator && expr->kind == IR_CONDITIONAL))
        make_truth(module, expr, 0);
    if (is_logic)
        make_truth(module, expr, 1);
    return expr->type->kind == IR_BOOL ? ir_convert(module, type_of(lowering, node), expr) : expr;
}

static IrExpr *read_subscript(Lowering *lowering, CXCursor node, PlainLowering *plain) {
    IrExpr *element = plain(lowering, node);
    if (element->kind == IR_INDEX && coordinate_in(ir_operand(element, 1)))
        element->operands->pdata[1] = coordinate_in(ir_operand(element, 1));
    return element;
}

// The runtime defines it anew for each limit of the stack.
static IrExpr *read_stack_bytes(Lowering *lowering, CXCursor enumerator) {
    lowering->frame->function->has_frames = true;
    return operation_constant(lowering->module, "CTO_STACK_BYTES",
                              (int)clang_getEnumConstantDeclValue(enumerator));
}

IrExpr *read_expression(Lowering *lowering, CXCursor node, PlainLowering *plain) {
    if (node_type(node).kind == CXType_Half && !node_is_glvalue(node))
        lower_unsupported(lowering, "arithmetic on 'half', but for vload_half and vstore_half");
    IrExpr *vector = vector_expression(lowering, node);
    if (vector)
        return vector;
    switch (node_kind(node)) {
    case NODE_CallExpr: return read_call(lowering, node, plain);
    case NODE_AsTypeExpr:
        return builtins_reinterpret(lowering, type_of(lowering, node),
                                    expr_lower(lowering, node_child(node, 0)));
    case NODE_UnaryOperator:
    case NODE_BinaryOperator:
    case NODE_ConditionalOperator: return read_operator(lowering, node, plain);
    case NODE_ArraySubscriptExpr: return read_subscript(lowering, node, plain);
    case NODE_DeclRefExpr:
        return cursor_is_named(node_declaration(node), "CTO_STACK_BYTES")
                   ? read_stack_bytes(lowering, node_declaration(node))
                   : plain(lowering, node);
    default: return node_is_cast(node) ? read_cast(lowering, node, plain) : plain(lowering, node);
    }
}
