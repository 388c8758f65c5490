// Expressions, by kind. The result is an lvalue wherever C++ had one that C can have too.
#include "base/paths.h"
#include "device/lower/context.h"

IrExpr *expr_self(Lowering *lowering) {
    Frame *frame = lowering->frame;
    IrExpr *self =
        frame->self ? value_copy_tree(lowering, frame->self) : lambda_captured_self(lowering);
    if (!self)
        lower_unsupported(lowering, "this way of reaching 'this'");
    frame->uses_self = true;
    return self;
}

static IrExpr *folded(Lowering *lowering, CXCursor cursor, const char *what) {
    IrExpr *value = constant_fold(lowering, cursor, type_of(lowering, cursor));
    if (!value)
        lower_unsupported(lowering, what);
    return value;
}

static IrExpr *lower_number(Lowering *lowering, CXCursor cursor) {
    IrExpr *literal = folded(lowering, cursor, "this literal");
    literal->text = source_literal_text(lowering, cursor);
    return literal;
}

// clang spells a string with its bytes as C escapes.
static IrExpr *lower_string(Lowering *lowering, CXCursor cursor) {
    IrModule *module = lowering->module;
    const IrType *array = type_of(lowering, cursor);
    if (array->kind == IR_ARRAY && array->target->size != 1)
        lower_unsupported(lowering, "wide strings");
    const char *spelling = strchr(lower_spelling(lowering, cursor), '"') + 1;
    char *bytes = ir_allocate(module, strlen(spelling));
    size_t length = 0;
    for (const char *at = spelling; at[1]; at++) {
        if (*at != '\\') {
            bytes[length++] = *at;
        } else if (g_ascii_isdigit(*++at)) {
            bytes[length++] = (char)((at[0] - '0') << 6 | (at[1] - '0') << 3 | (at[2] - '0'));
            at += 2;
        } else {
            static const char LETTERS[] = "abfnrtv", MEANINGS[] = "\a\b\f\n\r\t\v";
            const char *letter = strchr(LETTERS, *at);
            bytes[length++] = *(letter ? &MEANINGS[letter - LETTERS] : at);
        }
    }
    // __FILE__ loses its folder, so that the output does not depend on where it was migrated.
    const bool is_file = bytes[0] == '/' && !source_first_token(lowering, cursor) &&
                         g_file_test(bytes, G_FILE_TEST_IS_REGULAR);
    const char *text = is_file ? path_name(bytes) : bytes;
    return ir_string_literal(module, text, length - (size_t)(text - bytes));
}

static void try_type(Lowering *lowering, void *data) {
    IrExpr *size = data;
    const Token *first = source_first_token(lowering, lowering->position);
    if (!first || !token_is(first, "sizeof"))
        return;
    const CXCursor subject = cursor_last_child(lowering->position);
    if (!clang_Cursor_isNull(subject))
        size->subject = type_of(lowering, subject);
    else if (token_is(first + 2, "float") || token_is(first + 2, "double"))
        size->subject = ir_float_type(token_is(first + 2, "float") ? 4 : 8);
    else if (token_is(first + 2, "int"))
        size->subject = ir_integer_type(4, true);
}

// libclang does not give sizeof's type. A guess of the right size reads better than a number.
static IrExpr *lower_size(Lowering *lowering, CXCursor cursor) {
    IrExpr *size = folded(lowering, cursor, "a size that is not constant");
    if (lower_is_library(lowering, cursor) || lower_attempt(lowering, try_type, size))
        return size;
    if (size->subject && size->subject->size == (int64_t)size->integer &&
        size->subject->kind != IR_ARRAY && size->subject->kind != IR_POINTER)
        size->kind = IR_SIZEOF;
    else
        size->subject = NULL;
    return size;
}

static IrExpr *lower_reference(Lowering *lowering, CXCursor cursor) {
    CXCursor declaration = clang_getCursorReferenced(cursor);
    if (declaration.kind == CXCursor_OverloadedDeclRef) {
        declaration = resolved_function(lowering, cursor);
        if (clang_Cursor_isNull(declaration))
            lower_unsupported(lowering, "an overloaded function's name, uncast, in these braces");
    }
    if (!clang_isDeclaration(declaration.kind))
        return constant_from_template_argument(lowering, cursor);
    if (cursor_is_function(declaration))
        return dispatch_function_value(lowering, declaration);
    return variable_use(lowering, declaration);
}

IrExpr *expr_object_of_member(Lowering *lowering, CXCursor member) {
    // An explicit object comes before any template arguments. An implicit one is not shown, though
    // a template argument of class or pointer type could stand there.
    const Cursors operands = lower_operands(lowering, member);
    for (unsigned i = 0; i < operands.count; i++) {
        const enum CXTypeKind kind =
            clang_getCanonicalType(clang_getCursorType(operands.at[i])).kind;
        if (kind == CXType_Record)
            return expr_lower(lowering, operands.at[i]);
        if (kind == CXType_Pointer || kind == CXType_ConstantArray ||
            kind == CXType_IncompleteArray)
            return ir_dereference(lowering->module,
                                  ir_decay(lowering->module, expr_lower(lowering, operands.at[i])));
    }
    return NULL;
}

static IrExpr *lower_member(Lowering *lowering, CXCursor cursor) {
    const CXCursor declaration = clang_getCursorReferenced(cursor);
    const CXCursor written = lower_unwrap(lowering, lower_last_operand(lowering, cursor));
    if (declaration.kind == CXCursor_FieldDecl && written.kind == CXCursor_DeclRefExpr) {
        IrExpr *builtin =
            builtin_variable(lowering, clang_getCursorReferenced(written), declaration);
        if (builtin)
            return builtin;
    }
    IrExpr *object = expr_object_of_member(lowering, cursor);
    if (declaration.kind != CXCursor_FieldDecl) {
        IrExpr *value = cursor_is_function(declaration)
                            ? dispatch_function_value(lowering, declaration)
                            : variable_use(lowering, declaration);
        return object && ir_has_effects(object)
                   ? emit_sequence(lowering, value_discard(lowering, object), value)
                   : value;
    }
    object = object ? object : expr_self(lowering);
    Member *member = member_find(lowering, &object, declaration);
    return member_value(lowering, object, member);
}

static IrExpr *lower_subscript(Lowering *lowering, CXCursor cursor) {
    const Cursors operands = lower_operands(lowering, cursor);
    IrExpr *left = expr_lower(lowering, operands.at[0]);
    IrExpr *right = expr_lower(lowering, operands.at[1]);
    if (left->type->kind == IR_POINTER || left->type->kind == IR_ARRAY)
        return ir_index(lowering->module, left, right);
    return ir_index(lowering->module, right, left);
}

static bool is_comparison(CXCursor cursor) {
    return clang_getCanonicalType(clang_getCursorType(cursor)).kind == CXType_Bool &&
           (cursor.kind == CXCursor_UnaryOperator || cursor.kind == CXCursor_BinaryOperator ||
            cursor.kind == CXCursor_CallExpr);
}

// What is left once implicit casts are known: `T()`, type traits, offsetof and GNU's `a ?: b`.
static IrExpr *lower_unexposed(Lowering *lowering, CXCursor cursor) {
    const CXCursor wrapped = lower_wrapped(lowering, cursor);
    if (!clang_Cursor_isNull(wrapped))
        return cast_implicit(lowering, cursor, wrapped);
    const IrType *type = type_of(lowering, cursor);
    const Cursors operands = lower_operands(lowering, cursor);
    if (operands.count == 4 && type->kind != IR_RECORD &&
        clang_equalRanges(clang_getCursorExtent(operands.at[0]),
                          clang_getCursorExtent(operands.at[1])))
        return operator_or_else(lowering, type, operands.at[0], operands.at[3]);
    // C++20 makes `a != b` into `!(a == b)` and the like, which is the one operand.
    if (operands.count == 1 && is_comparison(operands.at[0]) &&
        ir_same_type(type, type_of(lowering, operands.at[0])))
        return expr_lower(lowering, operands.at[0]);
    if (type->kind == IR_BOOL || type->kind == IR_INTEGER)
        return folded(lowering, cursor, "this expression");
    if (operands.count > 0)
        lower_unsupported(lowering, "this expression");
    return type->kind == IR_VOID ? value_discard(lowering, NULL)
                                 : object_materialize(lowering, type, cursor);
}

static IrExpr *lower_parentheses(Lowering *lowering, CXCursor cursor) {
    IrExpr *inner = expr_lower(lowering, lower_last_operand(lowering, cursor));
    const Token *open = source_first_token(lowering, cursor);
    // Those of a macro guard its arguments, and tell the reader nothing.
    if (open && !open->in_directive && (inner->kind == IR_BINARY || inner->kind == IR_CONDITIONAL))
        inner->is_parenthesized = true;
    return inner;
}

static IrExpr *lower_by_kind(Lowering *lowering, CXCursor cursor) {
    IrModule *module = lowering->module;
    switch (cursor.kind) {
    case CXCursor_IntegerLiteral:
    case CXCursor_FloatingLiteral:
    case CXCursor_CharacterLiteral: return lower_number(lowering, cursor);
    case CXCursor_CXXBoolLiteralExpr:
    case CXCursor_SizeOfPackExpr:
    case CXCursor_ConceptSpecializationExpr:
    case CXCursor_RequiresExpr: return folded(lowering, cursor, "this expression");
    case CXCursor_CXXNullPtrLiteralExpr:
    case CXCursor_GNUNullExpr: return ir_zero(module, type_of(lowering, cursor));
    case CXCursor_StringLiteral: return lower_string(lowering, cursor);
    case CXCursor_UnaryExpr: return lower_size(lowering, cursor);
    case CXCursor_DeclRefExpr: return lower_reference(lowering, cursor);
    case CXCursor_MemberRefExpr: return lower_member(lowering, cursor);
    case CXCursor_CXXThisExpr:
        return value_mark_copied(lowering, value_address(lowering, expr_self(lowering)));
    case CXCursor_ArraySubscriptExpr: return lower_subscript(lowering, cursor);
    case CXCursor_ParenExpr: return lower_parentheses(lowering, cursor);
    case CXCursor_UnaryOperator: return operator_unary(lowering, cursor);
    case CXCursor_BinaryOperator:
    case CXCursor_CompoundAssignOperator: return operator_binary(lowering, cursor);
    case CXCursor_ConditionalOperator: return operator_conditional(lowering, cursor);
    case CXCursor_CallExpr:
        if (!call_is_construction(cursor))
            return call_lower(lowering, cursor, NULL);
        return object_materialize(lowering, type_of(lowering, cursor), cursor);
    case CXCursor_InitListExpr:
    case CXCursor_LambdaExpr:
        return object_materialize(lowering, type_of(lowering, cursor), cursor);
    case CXCursor_CompoundLiteralExpr:
        return object_materialize(lowering, type_of(lowering, cursor),
                                  lower_last_operand(lowering, cursor));
    case CXCursor_StmtExpr: return stmt_lower_as_expression(lowering, cursor);
    case CXCursor_UnexposedExpr: return lower_unexposed(lowering, cursor);
    case CXCursor_BuiltinBitCastExpr:
        lower_unsupported(lowering, "__builtin_bit_cast, except as what a function returns");
    case CXCursor_CXXNewExpr: return heap_new(lowering, cursor);
    case CXCursor_CXXDeleteExpr: return heap_delete(lowering, cursor);
    default:
        if (cast_is_explicit(cursor))
            return cast_explicit(lowering, cursor);
        lower_unsupported(
            lowering,
            ir_format(module, "an expression of the kind %s",
                      lower_keep(lowering, string_take(clang_getCursorKindSpelling(cursor.kind)))));
    }
}

static bool may_be_macro(CXCursor cursor) {
    return cursor.kind == CXCursor_IntegerLiteral || cursor.kind == CXCursor_FloatingLiteral ||
           cursor.kind == CXCursor_CharacterLiteral || cursor.kind == CXCursor_ParenExpr ||
           cursor.kind == CXCursor_UnaryOperator;
}

IrExpr *expr_lower(Lowering *lowering, CXCursor cursor) {
    const CXCursor previous = lower_enter(lowering, cursor);
    IrExpr *expr = may_be_macro(cursor) ? constant_from_macro(lowering, cursor) : NULL;
    const MacroUse *use = expr ? NULL : macros_enter(lowering, cursor);
    if (!expr)
        expr = lower_by_kind(lowering, cursor);
    macros_leave(lowering, cursor, use, expr);
    if (!expr->origin.file || expr->kind == IR_CALL || expr->kind == IR_INTRINSIC)
        expr->origin = source_origin(lowering, lowering->position);
    lower_leave(lowering, previous);
    return expr;
}
