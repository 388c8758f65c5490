// Expressions, by the kind of their node. A glvalue becomes an lvalue wherever C can have one.
#include "device/lower/expressions.h"
#include "base/paths.h"
#include "device/lower/calls.h"
#include "device/lower/emit.h"
#include "device/lower/objects.h"
#include "device/lower/source.h"
#include "device/lower/statements.h"
#include "device/lower/types.h"
#include "device/lower/variables.h"

static IrExpr *this_object(Lowering *lowering) {
    if (lowering->frame->self)
        return value_copy_tree(lowering, lowering->frame->self);
    IrExpr *self = variable_captured(lowering, clang_getNullCursor());
    if (!self)
        lower_unsupported(lowering, "this way of reaching 'this'");
    return self->type->kind == IR_POINTER ? ir_dereference(lowering->module, self) : self;
}

IrExpr *expr_object(Lowering *lowering, CXCursor node) {
    if (node_kind(node) == NODE_CXXThisExpr)
        return this_object(lowering);
    IrExpr *value = expr_lower(lowering, node);
    return node_type(node).kind == CXType_Pointer ? ir_dereference(lowering->module, value) : value;
}

static IrExpr *lower_number(Lowering *lowering, CXCursor node) {
    IrExpr *literal = fold_node(lowering, node);
    literal->text = source_literal_text(lowering, node);
    return literal;
}

IrExpr *expr_string(Lowering *lowering, CXCursor literal) {
    if (type_of(lowering, literal)->target->size != 1)
        lower_unsupported(lowering, "wide strings");
    unsigned length = 0;
    const char *given = node_string(literal, &length);
    char *bytes = memcpy(ir_allocate(lowering->module, length + 1), given, length);
    // __FILE__ loses its folder, so that the output does not depend on where it was migrated.
    const bool is_file = bytes[0] == '/' && !source_first_token(lowering, literal) &&
                         g_file_test(bytes, G_FILE_TEST_IS_REGULAR);
    const char *text = is_file ? path_name(bytes) : bytes;
    return ir_string_literal(lowering->module, text, length - (size_t)(text - bytes));
}

static void lower_subject(Lowering *lowering, void *size) {
    CXCursor root = lowering->position;
    edit_name_size(size, type_lower(lowering, node_sizeof_subject(root)));
    while (exists(root) && node_kind(root) != NODE_DeclRefExpr)
        root = node_child(root, 0);
    ((IrExpr *)size)->measured = variable_find(lowering, node_declaration(root));
}

static IrExpr *lower_size(Lowering *lowering, CXCursor node) {
    IrExpr *size = fold_node(lowering, node);
    operator_check_deduction(lowering, node_child(node, 0));
    if (!lower_is_library(lowering, node) && node_sizeof_subject(node).kind != CXType_Invalid)
        lower_attempt(lowering, lower_subject, size);
    return size;
}

static IrExpr *lower_name(Lowering *lowering, CXCursor declaration) {
    return cursor_is_function(declaration) ? dispatch_function_value(lowering, declaration)
                                           : variable_use(lowering, declaration);
}

static IrExpr *lower_member(Lowering *lowering, CXCursor node) {
    const CXCursor declaration = node_declaration(node), base = node_child(node, 0);
    if (declaration.kind != CXCursor_FieldDecl) {
        IrExpr *ignored = expr_object(lowering, base);
        return value_after(lowering, ignored, lower_name(lowering, declaration));
    }
    IrExpr *builtin = builtin_variable(lowering, node_declaration(lower_unwrap(base)), declaration);
    if (builtin)
        return builtin;
    IrExpr *object = expr_object(lowering, base);
    return member_value(lowering, object, member_of(class_of(lowering, object->type), declaration));
}

static IrExpr *lower_subscript(Lowering *lowering, CXCursor node) {
    IrModule *module = lowering->module;
    if (node_kind(node_child(node, 1)) == NODE_ArrayInitIndexExpr)
        return value_copy_tree(lowering, lowering->frame->opaque);
    IrExpr *left = expr_lower(lowering, node_child(node, 0));
    IrExpr *right = expr_lower(lowering, node_child(node, 1));
    const bool is_reversed = left->type->kind != IR_POINTER;
    IrExpr *element = is_reversed ? ir_index(module, right, left) : ir_index(module, left, right);
    return effects_in_order(lowering, element, is_reversed);
}

static IrExpr *lower_parentheses(Lowering *lowering, CXCursor node) {
    IrExpr *inner = expr_lower(lowering, node_child(node, 0));
    const Token *open = source_first_token(lowering, node);
    // Those of a macro guard its arguments, and tell the reader nothing.
    if (open && !open->in_directive && (inner->kind == IR_BINARY || inner->kind == IR_CONDITIONAL))
        inner->is_parenthesized = true;
    return inner;
}

IrExpr *expr_default(Lowering *lowering, CXCursor node, IrExpr *target) {
    Frame *frame = lowering->frame;
    const CXCursor outer = frame->default_use, given = node_child(node, 0);
    frame->default_use = exists(outer) ? outer : node;
    IrExpr *result =
        target ? object_initialize(lowering, target, given) : expr_lower(lowering, given);
    frame->default_use = outer;
    return result;
}

static IrExpr *lower_source_location(Lowering *lowering, CXCursor node) {
    const Folded value = folded_source_location(node, lowering->frame->default_use);
    return fold_value(lowering, &value, type_of(lowering, node));
}

// A pointer and a count, over the array that is the node's child.
static IrExpr *lower_initializer_list(Lowering *lowering, CXCursor node) {
    IrModule *module = lowering->module;
    const IrType *type = ir_unqualified(module, type_of(lowering, node));
    IrField **fields = (IrField **)type->record->fields->pdata;
    if (type->record->fields->len != 2 || fields[1]->type->kind != IR_INTEGER)
        lower_unsupported(lowering, "this library's std::initializer_list");
    IrExpr *array = expr_lower(lowering, node_child(node, 0));
    return ir_expr(module, IR_AGGREGATE, type, value_convert(lowering, fields[0]->type, array),
                   ir_integer(module, fields[1]->type, (uint64_t)array->type->count));
}

static IrExpr *lower_by_kind(Lowering *lowering, CXCursor node) {
    switch (node_kind(node)) {
    case NODE_IntegerLiteral:
    case NODE_FloatingLiteral:
    case NODE_CharacterLiteral: return lower_number(lowering, node);
    case NODE_ArrayTypeTraitExpr:
    case NODE_CXXBoolLiteralExpr:
    case NODE_CXXNoexceptExpr:
    case NODE_ConceptSpecializationExpr:
    case NODE_OffsetOfExpr:
    case NODE_RequiresExpr:
    case NODE_SizeOfPackExpr:
    case NODE_TypeTraitExpr: return fold_node(lowering, node);
    case NODE_ConstantExpr: {
        IrExpr *number = constant_expression(lowering, node);
        return number ? number
               : node_is_glvalue(node) || node_type(node).kind == CXType_Void
                   ? expr_lower(lowering, node_child(node, 0))
                   : fold_node(lowering, node);
    }
    case NODE_CXXNullPtrLiteralExpr:
    case NODE_CXXScalarValueInitExpr:
    case NODE_GNUNullExpr:
    case NODE_ImplicitValueInitExpr:
        return node_type(node).kind == CXType_Void
                   ? value_discard(lowering, NULL)
                   : ir_zero(lowering->module, type_of(lowering, node));
    case NODE_StringLiteral: return expr_string(lowering, node);
    case NODE_SourceLocExpr: return lower_source_location(lowering, node);
    case NODE_UnaryExprOrTypeTraitExpr: return lower_size(lowering, node);
    case NODE_SubstNonTypeTemplateParmExpr: return constant_from_template_argument(lowering, node);
    case NODE_DeclRefExpr:
        return edit_through_alias(lowering->module, lower_name(lowering, node_declaration(node)),
                                  lower_spelling(lowering, node_qualifier(node)),
                                  lower_spelling(lowering, node_declaration(node)));
    case NODE_MemberExpr: return lower_member(lowering, node);
    case NODE_CXXThisExpr: return value_address(lowering, this_object(lowering));
    case NODE_OpaqueValueExpr: return value_copy_tree(lowering, lowering->frame->opaque);
    case NODE_ArraySubscriptExpr: return lower_subscript(lowering, node);
    case NODE_ParenExpr: return lower_parentheses(lowering, node);
    case NODE_CXXBindTemporaryExpr:
    case NODE_CXXRewrittenBinaryOperator:
    case NODE_ExprWithCleanups:
    case NODE_PredefinedExpr: return expr_lower(lowering, node_child(node, 0));
    case NODE_CXXDefaultArgExpr:
    case NODE_CXXDefaultInitExpr: return expr_default(lowering, node, NULL);
    case NODE_UnaryOperator: return operator_unary(lowering, node);
    case NODE_BinaryOperator:
    case NODE_CompoundAssignOperator: return operator_binary(lowering, node);
    case NODE_ConditionalOperator: return operator_conditional(lowering, node);
    case NODE_BinaryConditionalOperator: return operator_or_else(lowering, node);
    case NODE_InitListExpr:
        if (node_is_glvalue(node))
            return expr_lower(lowering, node_child(node, 0));
        return object_materialize(lowering, node);
    case NODE_CXXConstructExpr:
    case NODE_CXXParenListInitExpr:
    case NODE_CXXTemporaryObjectExpr:
    case NODE_CompoundLiteralExpr:
    case NODE_LambdaExpr:
    case NODE_MaterializeTemporaryExpr: return object_materialize(lowering, node);
    case NODE_CXXStdInitializerListExpr: return lower_initializer_list(lowering, node);
    case NODE_StmtExpr: return stmt_lower_as_expression(lowering, node, NULL);
    case NODE_CXXNewExpr: return heap_new(lowering, node);
    case NODE_CXXDeleteExpr: return heap_delete(lowering, node);
    case NODE_CXXThrowExpr: return builtin_call(lowering, "__trap", ir_void_type());
    case NODE_CUDAKernelCallExpr:
        lower_unsupported(lowering, "dynamic parallelism, the launch of a kernel by a kernel");
    default:
        if (call_is_call(node))
            return call_lower(lowering, node, NULL);
        if (node_is_cast(node))
            return cast_lower(lowering, node);
        lower_unknown(lowering, node);
    }
}

static IrExpr *lower_in_language(Lowering *lowering, CXCursor node) {
    const SourceLanguage *other = lowering->options->language;
    return other ? other->expression(lowering, node, lower_by_kind) : lower_by_kind(lowering, node);
}

IrExpr *expr_lower(Lowering *lowering, CXCursor node) {
    const CXCursor previous = lower_enter(lowering, node);
    IrExpr *expr = macros_lower(lowering, node, lower_in_language);
    if (!expr->origin.file || expr->kind == IR_CALL || expr->kind == IR_INTRINSIC)
        expr->origin = source_origin(lowering, lowering->position);
    lowering->frame->follows_work = lowering->frame->follows_work || ir_has_effects(expr);
    lower_leave(lowering, previous);
    return expr;
}

IrExpr *expr_lower_skippable(Lowering *lowering, CXCursor node) {
    lowering->frame->conditional_depth++;
    IrExpr *expr = expr_lower(lowering, node);
    lowering->frame->conditional_depth--;
    return expr;
}
