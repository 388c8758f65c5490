// Named constants keep their names: enumerators, const scalars and template arguments. A
// value stays as it was written where C can say the same, and is clang's result otherwise.
#include "device/lower/emit.h"
#include "device/lower/expressions.h"
#include "device/lower/source.h"
#include "device/lower/types.h"
#include "device/lower/variables.h"

static bool has_number_type(CXCursor cursor) {
    const enum CXTypeKind kind = node_type(cursor).kind;
    return kind == CXType_Enum || (kind >= CXType_Bool && kind <= CXType_LongDouble &&
                                   kind != CXType_Int128 && kind != CXType_UInt128);
}

static bool is_named_constant(CXCursor declaration) {
    if (declaration.kind == CXCursor_EnumConstantDecl)
        return true;
    const CXType type = clang_getCanonicalType(node_type(declaration));
    if (!decl_is_variable(declaration) || declaration.kind == CXCursor_ParmDecl ||
        !has_number_type(declaration) || !clang_isConstQualifiedType(type) ||
        clang_isVolatileQualifiedType(type))
        return false;
    const bool is_in_memory = cursor_has_child(declaration, CXCursor_CUDADeviceAttr) ||
                              cursor_has_child(declaration, CXCursor_CUDAConstantAttr);
    return (!is_in_memory && !lower_is_local(declaration)) ||
           (decl_is_constexpr(declaration) && !decl_needs_address(declaration));
}

bool constant_is_plain(Lowering *lowering, CXCursor node, bool is_global) {
    if (!has_number_type(node))
        return false;
    switch (node_kind(node)) {
    case NODE_IntegerLiteral:
    case NODE_FloatingLiteral:
    case NODE_CharacterLiteral:
    case NODE_CXXBoolLiteralExpr:
    case NODE_UnaryExprOrTypeTraitExpr: return true;
    case NODE_SubstNonTypeTemplateParmExpr: return !is_global || lowering->is_file_scope;
    case NODE_DeclRefExpr: {
        const CXCursor declaration = node_declaration(node);
        return is_named_constant(declaration) &&
               !(is_global && declaration.kind == CXCursor_VarDecl && lower_is_local(declaration));
    }
    case NODE_BinaryOperator:
        if (node_operation(node) >= BINARY_Assign)
            return false;
        break;
    case NODE_ConstantExpr:
    case NODE_ParenExpr:
    case NODE_UnaryOperator:
    case NODE_ConditionalOperator: break;
    default:
        if (!node_is_cast(node))
            return false;
    }
    const CXCursor previous = lower_enter(lowering, node);
    bool are_plain = true;
    CURSORS_FOR_EACH (operand, node_children(node))
        are_plain = are_plain && constant_is_plain(lowering, *operand.at, is_global);
    lower_leave(lowering, previous);
    return are_plain;
}

IrExpr *constant_expression(Lowering *lowering, CXCursor node) {
    if (!has_number_type(node))
        return NULL;
    IrExpr *folded = fold_number(lowering, node, type_of(lowering, node));
    if (!folded || !constant_is_plain(lowering, node, lowering->is_file_scope))
        return folded;
    return expr_lower(lowering, node_kind(node) == NODE_ConstantExpr ? node_child(node, 0) : node);
}

IrConstant *constant_create(Lowering *lowering, IrDeclaration declaration, IrExpr *value) {
    IrConstant *constant = IR_NEW(lowering->module, IrConstant);
    *constant = (IrConstant){.declaration = declaration, .value = value};
    return constant;
}

IrExpr *constant_from_template_argument(Lowering *lowering, CXCursor node) {
    if (!has_number_type(node) || node_is_glvalue(node))
        return expr_lower(lowering, node_child(node, 0));
    IrExpr *value = fold_number(lowering, node, type_of(lowering, node));
    const char *name = lower_spelling(lowering, node_declaration(node));
    if (!*name || lowering->is_file_scope || lower_is_library(lowering, node))
        return value;
    GPtrArray *known = lowering->frame->arguments;
    IR_FOR_EACH (IrConstant, constant, known)
        if (constant->declaration.name == name && ir_same_value(constant->value, value))
            return ir_use_constant(lowering->module, constant);
    IrConstant *constant = constant_create(lowering, (IrDeclaration){.name = name}, value);
    constant->is_local = true;
    g_ptr_array_add(known, constant);
    return ir_use_constant(lowering->module, constant);
}

// Enumerators are ints where they fit, as in C, which spares a cast at each use.
static IrExpr *enumerator_value(Lowering *lowering, CXCursor enumerator) {
    const CXType underlying =
        clang_getEnumDeclIntegerType(clang_getCursorSemanticParent(enumerator));
    IrExpr *value =
        fold_number(lowering, enumerator, type_lower(lowering, clang_getCanonicalType(underlying)));
    const bool fits = value->type->is_signed ? (int64_t)value->integer == (int32_t)value->integer
                                             : value->integer <= INT32_MAX;
    return fits ? ir_int(lowering->module, (int)value->integer) : value;
}

// Passes follow each constant into its value, so constants that each use several others grow fast.
enum { MAX_EXPANDED_SIZE = 1000 };

static unsigned expanded_size(const IrExpr *value) {
    unsigned size = value->kind == IR_CONSTANT ? expanded_size(value->constant->value) : 1;
    for (guint i = 0; i < value->operands->len; i++)
        size += expanded_size(ir_operand(value, i));
    return size;
}

static IrExpr *variable_value(Lowering *lowering, CXCursor variable, bool is_local) {
    const CXCursor initializer = decl_initializer(variable);
    if (!exists(initializer))
        return NULL;
    const IrType *type = ir_unqualified(lowering->module, type_of(lowering, variable));
    IrExpr *value = fold_number(lowering, variable, type);
    value = value ? value : fold_number(lowering, initializer, type);
    const bool was_file_scope = lowering->is_file_scope;
    lowering->is_file_scope = !is_local;
    if (value && (is_local || !lower_is_library(lowering, variable)) &&
        constant_is_plain(lowering, initializer, !is_local)) {
        IrExpr *written = ir_convert(lowering->module, type, expr_lower(lowering, initializer));
        value = expanded_size(written) <= MAX_EXPANDED_SIZE ? written : value;
    }
    lowering->is_file_scope = was_file_scope;
    return value;
}

IrExpr *constant_from_declaration(Lowering *lowering, CXCursor declaration, bool is_local) {
    const CXType type = clang_getCanonicalType(node_type(declaration));
    // A lambda uses its function's const scalars without capturing them.
    const bool is_uncaptured =
        !is_local && declaration.kind == CXCursor_VarDecl &&
        !(statics_is_static(declaration) && decl_needs_address(declaration)) &&
        lower_is_local(declaration) && has_number_type(declaration) &&
        clang_isConstQualifiedType(type);
    if (!is_uncaptured && !is_named_constant(declaration))
        return NULL;
    IrConstant *known = is_local ? NULL : linking_find(lowering, lowering->constants, declaration);
    if (known)
        return ir_use_constant(lowering->module, known);
    lower_require_intact(lowering, declaration);
    IrExpr *value = declaration.kind == CXCursor_EnumConstantDecl
                        ? enumerator_value(lowering, declaration)
                        : variable_value(lowering, declaration, is_local);
    if (!value || (lower_is_library(lowering, declaration) && !is_local))
        return value;
    const char *name = name_of_value(lowering, declaration);
    const IrDeclaration written =
        is_local ? (IrDeclaration){.name = name} : source_declaration(lowering, declaration, name);
    IrConstant *constant = constant_create(lowering, written, value);
    constant->is_local = is_local;
    if (!is_local)
        lower_remember(lowering->constants, declaration, constant);
    return ir_use_constant(lowering->module, constant);
}
