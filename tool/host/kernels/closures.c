// A lambda that host code passes to a kernel becomes a value of a type with a name, so that the
// kernel's instantiation has one too. cutover/kernels_cxx.h defines those types.
//
// A __device__ lambda leaves only its captures. A __host__ __device__ one stays, with its captures
// listed in the order that the kernel expects.
#include "host/kernels/spelling.h"

// Text for the lambda's own place, where templates' parameters are in scope, and for the end of the
// file, where one instantiation's arguments stand for them.
typedef struct Lambda {
    KernelContext *context;
    CXType closure;
    const Token *open, *close, *last; // The capture list's brackets, and the body's closing brace.
    GString *written, *instantiated;
} Lambda;

bool is_closure(CXType type) {
    g_autofree char *spelling = type_spelling(clang_getUnqualifiedType(type));
    return type.kind == CXType_Record && g_str_has_prefix(spelling, "(lambda at ");
}

static void append_type(const Lambda *lambda, CXType type) {
    g_autofree char *spelled = spell_type(lambda->context, type);
    g_string_append_printf(lambda->instantiated, ", %s", spelled);
}

static void append_function_arguments(const Lambda *lambda, CXCursor function) {
    g_autoptr(GArray) children =
        cursor_children(clang_getCursorDefinition(clang_getSpecializedCursorTemplate(function)));
    for (unsigned i = 0, index = 0; i < children->len; i++) {
        CXCursor parameter = g_array_index(children, CXCursor, i);
        if (!is_template_parameter(parameter))
            continue;
        g_autofree char *name = cursor_spelling(parameter);
        enum CXTemplateArgumentKind kind = clang_Cursor_getTemplateArgumentKind(function, index);
        if (*name && kind == CXTemplateArgumentKind_Type) {
            g_string_append_printf(lambda->written, ", %s", name);
            append_type(lambda, clang_Cursor_getTemplateArgumentType(function, index));
        } else if (*name && kind == CXTemplateArgumentKind_Integral) {
            long long value = clang_Cursor_getTemplateArgumentValue(function, index);
            // libclang extends the sign, even of true.
            CXType type = clang_getCanonicalType(clang_getCursorType(parameter));
            if (type.kind == CXType_Enum)
                type = clang_getCanonicalType(
                    clang_getEnumDeclIntegerType(clang_getTypeDeclaration(type)));
            if (is_unsigned(type))
                value = (long long)clang_Cursor_getTemplateArgumentUnsignedValue(function, index);
            g_string_append_printf(lambda->written, ", cto::number<(long long)%s>", name);
            g_string_append_printf(lambda->instantiated, ", cto::number<%lld>", value);
        }
        index++;
    }
}

static void append_place(const Lambda *lambda) {
    SourceLocation start = source_begin(lambda->open->range);
    g_autofree char *place =
        g_strdup_printf("cto::at<%u, %u", source_line(start), source_column(start));
    g_string_append(lambda->written, place);
    g_string_append(lambda->instantiated, place);
    for (CXCursor scope = clang_getCursorSemanticParent(clang_getTypeDeclaration(lambda->closure));
         clang_isDeclaration(scope.kind); scope = clang_getCursorSemanticParent(scope)) {
        if (clang_Cursor_isNull(clang_getSpecializedCursorTemplate(scope)))
            continue;
        if (cursor_is_function(scope)) {
            append_function_arguments(lambda, scope);
        } else {
            // Inside a class template, its bare name is the instantiation.
            g_autofree char *name = cursor_spelling(scope);
            g_string_append_printf(lambda->written, ", %s", name);
            append_type(lambda, clang_getCursorType(scope));
        }
    }
    g_string_append_c(lambda->written, '>');
    g_string_append_c(lambda->instantiated, '>');
}

// A closure's fields have no names, but each stands where its variable is first named.
static void append_capture(const Lambda *lambda, CXCursor field, bool as_value) {
    const Token *name = name_token(lambda->context, field);
    if (!name)
        return;
    if (token_is(name, "*") || token_is(name, "this")) {
        bool is_pointer = clang_getCursorType(field).kind == CXType_Pointer;
        g_string_append(lambda->written, is_pointer ? "this" : "*this");
    } else if (name > lambda->open && name < lambda->close && token_is(name + 1, "=")) {
        const Token *end = name + 2;
        for (; end < lambda->close && !token_is(end, ","); end++)
            if (token_is(end, "(") || token_is(end, "[") || token_is(end, "{"))
                end = token_closing(end);
        edits_append_quote(lambda->written, token_span(as_value ? name + 2 : name, end - 1));
    } else {
        g_autofree char *variable = token_copy(name);
        g_string_append(lambda->written, variable);
    }
}

static void append_captures(const Lambda *lambda, bool as_values) {
    g_autoptr(GArray) fields = type_fields(lambda->closure);
    for (unsigned i = 0; i < fields->len; i++) {
        CXCursor field = g_array_index(fields, CXCursor, i);
        g_string_append(lambda->written, i ? ", " : "");
        append_capture(lambda, field, as_values);
        // This also replaces a lambda that is captured.
        g_autofree char *type = spell_type(lambda->context, clang_getCursorType(field));
        if (as_values)
            g_string_append_printf(lambda->instantiated, ", %s", type);
    }
}

static enum CXVisitorResult find_shared_operator(CXCursor method, CXClientData found) {
    if (cursor_is_named(method, "operator()") && cursor_has_child(method, CXCursor_CUDAHostAttr))
        *(CXCursor *)found = method;
    return CXVisit_Continue;
}

static void share(const Lambda *lambda, CXCursor call_operator) {
    g_string_append(lambda->written, "cto::share<");
    g_string_append(lambda->instantiated, "cto::shared_closure<");
    append_place(lambda);
    g_string_append(lambda->written, ">([");
    append_captures(lambda, false);
    edits_append_quote(lambda->written, token_span(lambda->close, lambda->last));

    g_autofree char *result = spell_type(lambda->context, clang_getCursorResultType(call_operator));
    g_autofree char *parameters = spell_parameters(lambda->context, call_operator);
    g_string_append_printf(lambda->instantiated, ", %lld, %lld, %s%s",
                           clang_Type_getSizeOf(lambda->closure),
                           clang_Type_getAlignOf(lambda->closure), result, parameters);
}

static void capture(const Lambda *lambda) {
    g_string_append(lambda->written, "cto::capture<");
    g_string_append(lambda->instantiated, "cto::closure<");
    append_place(lambda);
    g_string_append(lambda->written, ">(");
    append_captures(lambda, true);
}

static const Token *body_end(const Token *token) {
    for (; token->kind != TOKEN_END && !token_is(token, "{"); token++)
        if (token_is(token, "(") && !(token = token_closing(token)))
            return NULL;
    return token->kind != TOKEN_END ? token_closing(token) : NULL;
}

char *closure_replace(KernelContext *context, CXType closure) {
    const Token *open = name_token(context, clang_getTypeDeclaration(closure));
    const Token *close = open && token_is(open, "[") ? token_closing(open) : NULL;
    const Token *last = close ? body_end(close) : NULL;
    if (!last)
        return NULL;

    // The parentheses keep the commas from ending a macro's argument.
    g_autoptr(GString) written = g_string_new("(");
    Lambda lambda = {context, closure, open, close, last, written, g_string_new("")};
    CXCursor call_operator = clang_getNullCursor();
    clang_visitCXXMethods(closure, find_shared_operator, &call_operator);
    if (clang_Cursor_isNull(call_operator))
        capture(&lambda);
    else
        share(&lambda, call_operator);
    edits_replace(context->edits, token_span(open, last), g_string_append(written, "))")->str);
    return g_string_free(g_string_append_c(lambda.instantiated, '>'), false);
}
