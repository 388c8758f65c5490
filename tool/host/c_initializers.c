// Matches an initializer, as it is written, with the parts of its type. Where inner braces are left
// out the match is rough, and errs towards a report.
#include "host/c_initializers.h"

#include "parse/cursor.h"

static const char lacks_default[] =
    "C++ makes each extent of a dim3 that is left out 1, and C does not; write all three in braces";
static const char lacks_conversion[] =
    "C++ converts this number, and C would take it as the bits of the value; call a conversion "
    "such as __float2half";

static enum CXVisitorResult append_type(CXCursor field, CXClientData types) {
    CXType type = clang_getCanonicalType(clang_getCursorType(field));
    g_array_append_val(types, type);
    return CXVisit_Continue;
}

// Of CXType: a record's fields, or the one element type of an array.
static GArray *parts_of(CXType type) {
    GArray *parts = g_array_new(false, false, sizeof(CXType));
    CXType element = clang_getCanonicalType(clang_getArrayElementType(type));
    if (element.kind != CXType_Invalid)
        g_array_append_val(parts, element);
    else if (type.kind == CXType_Record)
        clang_Type_visitFields(type, append_type, parts);
    return parts;
}

static bool has_constructor(const Unit *unit, CXType type) {
    CXCursor record = clang_getCursorDefinition(clang_getTypeDeclaration(type));
    return type.kind == CXType_Record && unit_cursor_origin(unit, record) == ORIGIN_DECLARATIONS &&
           cursor_has_child(record, CXCursor_Constructor);
}

static bool is_dim3(const Unit *unit, CXType type) {
    return has_constructor(unit, type) && cursor_is_named(clang_getTypeDeclaration(type), "dim3");
}

static bool holds(const Unit *unit, CXType type, bool (*is_sought)(const Unit *, CXType)) {
    if (is_sought(unit, type))
        return true;
    g_autoptr(GArray) parts = parts_of(type);
    for (unsigned i = 0; i < parts->len; i++)
        if (holds(unit, g_array_index(parts, CXType, i), is_sought))
            return true;
    return false;
}

// Without the conversions and copies that C++ puts around it.
static CXCursor as_written(CXCursor expression) {
    CXCursor inner = cursor_child(expression, 0);
    bool is_implicit =
        clang_isExpression(inner.kind) &&
        clang_equalRanges(clang_getCursorExtent(inner), clang_getCursorExtent(expression));
    return is_implicit ? as_written(inner) : expression;
}

static bool is_list(CXCursor expression) {
    return expression.kind == CXCursor_InitListExpr ||
           (expression.kind == CXCursor_CallExpr &&
            clang_getCursorReferenced(expression).kind == CXCursor_Constructor);
}

// Of CXCursor. Default arguments are left out.
static GArray *items_of(CXCursor list) {
    GArray *items = cursor_children(list);
    for (unsigned i = items->len; i-- > 0;)
        if (clang_Range_isNull(clang_getCursorExtent(g_array_index(items, CXCursor, i))))
            g_array_remove_index(items, i);
    return items;
}

static bool is_zero(CXCursor expression) {
    CXEvalResult result = clang_Cursor_Evaluate(expression);
    if (!result)
        return false;
    CXEvalResultKind kind = clang_EvalResult_getKind(result);
    bool zero = (kind == CXEval_Int && clang_EvalResult_getAsLongLong(result) == 0) ||
                (kind == CXEval_Float && clang_EvalResult_getAsDouble(result) == 0);
    clang_EvalResult_dispose(result);
    return zero;
}

static bool is_record(CXCursor expression) {
    return clang_getCanonicalType(clang_getCursorType(expression)).kind == CXType_Record;
}

static const char *difference(const Unit *unit, CXType type, CXCursor initializer);

static const char *difference_of_constructed(const Unit *unit, CXType type, const GArray *items) {
    bool is_copy = items->len == 1 && is_record(as_written(g_array_index(items, CXCursor, 0)));
    if (is_dim3(unit, type))
        return items->len < 3 && !is_copy ? lacks_default : NULL;
    const char *found = NULL;
    for (unsigned i = 0; !found && i < items->len; i++)
        found = difference(unit, type, g_array_index(items, CXCursor, i));
    return found;
}

static const char *difference_of_aggregate(const Unit *unit, CXType type, const GArray *items) {
    g_autoptr(GArray) parts = parts_of(type);
    long long count = type.kind == CXType_Record ? parts->len : clang_getArraySize(type);
    for (unsigned i = 0; i < items->len; i++) {
        CXCursor item = g_array_index(items, CXCursor, i), designator = cursor_child(item, 0);
        CXType part = g_array_index(parts, CXType, MIN(i, parts->len - 1));
        if (designator.kind == CXCursor_MemberRef) {
            part = clang_getCanonicalType(clang_getCursorType(designator));
            item = cursor_last_child(item);
        }
        const char *found = difference(unit, part, item);
        if (found)
            return found;
    }
    // An array's parts that are left out are all alike, so the first stands for them.
    for (unsigned i = items->len; i < count && i < items->len + parts->len; i++)
        if (holds(unit, g_array_index(parts, CXType, MIN(i, parts->len - 1)), is_dim3))
            return lacks_default;
    return NULL;
}

static const char *difference(const Unit *unit, CXType type, CXCursor initializer) {
    if (!holds(unit, type, has_constructor))
        return NULL;
    CXCursor written = as_written(initializer);
    if (!is_list(written)) {
        if (is_record(written))
            return NULL;
        if (holds(unit, type, is_dim3))
            return lacks_default;
        return is_zero(written) ? NULL : lacks_conversion;
    }
    g_autoptr(GArray) items = items_of(written);
    return has_constructor(unit, type) ? difference_of_constructed(unit, type, items)
                                       : difference_of_aggregate(unit, type, items);
}

char *c_initializer_difference(const Unit *unit, CXCursor object) {
    // Even a variable that is written with none has one, if a constructor runs.
    CXCursor initializer = object.kind == CXCursor_VarDecl
                               ? clang_Cursor_getVarDeclInitializer(object)
                               : cursor_last_child(object);
    if (clang_Cursor_isNull(initializer))
        return NULL;
    CXType type = clang_getCanonicalType(clang_getCursorType(object));
    return g_strdup(difference(unit, type, initializer));
}
