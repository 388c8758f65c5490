// A lambda that host code passes to a kernel becomes a value of a type with a name, so that the
// kernel's instantiation has one too. cutover/kernels_cxx.h defines those types.
//
// A __device__ lambda leaves only its captures. A __host__ __device__ one stays, with its captures
// listed in the order that the kernel expects. A lambda in a macro's definition has other captures
// at each use, so there it becomes a macro of its own, which is defined around each use.
#include "host/kernels/spelling.h"

#include "base/strings.h"

// Text for the lambda's own place, where templates' parameters are in scope, and for the end of the
// file, where one instantiation's arguments stand for them.
typedef struct Lambda {
    KernelContext *context;
    CXType closure;
    const Token *open, *close, *last; // The capture list's brackets, and the body's closing brace.
    SourceLocation place;             // Of the lambda, or of the use of the macro that holds it.
    GString *written, *instantiated;
} Lambda;

bool is_closure(CXType type) {
    g_autofree char *spelling = type_spelling(clang_getUnqualifiedType(type));
    return type.kind == CXType_Record && g_str_has_prefix(spelling, "(lambda at ");
}

static enum CXVisitorResult find_call_operator(CXCursor method, CXClientData found) {
    if (cursor_is_named(method, "operator()"))
        *(CXCursor *)found = method;
    return CXVisit_Continue;
}

// A null cursor for a generic lambda.
static CXCursor call_operator_of(CXType closure) {
    CXCursor call = clang_getNullCursor();
    clang_visitCXXMethods(closure, find_call_operator, &call);
    return call;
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

// nvcc lets host code see a __device__ lambda's result only if it is declared, and does not depend
// on the parameters. The type then stands in the lambda's place as it is written.
static void append_result(const Lambda *lambda) {
    const Token *arrow = lambda->close + 1;
    for (; !token_is(arrow, "{") && !token_is(arrow, "->"); arrow++)
        if (token_is(arrow, "("))
            arrow = token_closing(arrow);
    const CXCursor call = call_operator_of(lambda->closure);
    const CXType result = clang_getCursorResultType(call);
    if (token_is(arrow, "{") || lambda->open->in_directive || clang_Cursor_isNull(call))
        return;
    const Token *end = arrow + 1;
    for (; !token_is(end, "{"); end++)
        if (token_is(end, "decltype") || token_is(end, "auto"))
            return;
    g_autofree char *type = spell_type(lambda->context, result);
    g_string_append(lambda->written, ", cto::returns<");
    edits_append_quote(lambda->written, token_span(arrow + 1, end - 1));
    g_string_append_c(lambda->written, '>');
    g_string_append_printf(lambda->instantiated, ", cto::returns<%s>", type);
}

// Collects the local declarations that are in scope at the lambda. False if it is not in `parent`.
static bool find_locals(const Lambda *lambda, CXCursor parent, GArray *locals) {
    g_autoptr(GArray) children = cursor_children(parent);
    const unsigned outer_count = locals->len;
    for (unsigned i = 0; i < children->len; i++) {
        const CXCursor child = g_array_index(children, CXCursor, i);
        if (child.kind == CXCursor_LambdaExpr &&
            clang_equalTypes(clang_getCanonicalType(clang_getCursorType(child)),
                             clang_getUnqualifiedType(lambda->closure)))
            return true;
        if (find_locals(lambda, child, locals))
            return true;
        if (parent.kind == CXCursor_DeclStmt)
            g_array_append_val(locals, child);
    }
    if (parent.kind != CXCursor_DeclStmt)
        g_array_set_size(locals, outer_count);
    return false;
}

static void append_local(const Lambda *lambda, CXCursor local, const char *name) {
    if (local.kind == CXCursor_TypedefDecl || local.kind == CXCursor_TypeAliasDecl) {
        g_string_append_printf(lambda->written, ", %s", name);
        append_type(lambda, clang_getCursorType(local));
        return;
    }
    g_autoptr(GString) value = g_string_new("");
    if (clang_isConstQualifiedType(clang_getCursorType(local)) &&
        append_integer_value(value, local)) {
        g_string_append_printf(lambda->written, ", cto::number<(long long)%s>", name);
        g_string_append_printf(lambda->instantiated, ", cto::number<%s>", value->str);
    }
}

// A macro that dispatches repeats its argument, each time after other types and constants of its
// own. Those tell the lambdas apart that are written once there.
static void append_macro_locals(const Lambda *lambda, CXCursor function, GHashTable *inner_names) {
    const Unit *unit = lambda->context->unit;
    const SourceLocation use =
        unit_expansion(unit, clang_getCursorLocation(clang_getTypeDeclaration(lambda->closure)));
    g_autoptr(GArray) locals = g_array_new(false, false, sizeof(CXCursor));
    if (token_at(use) == lambda->open || !find_locals(lambda, function, locals))
        return;
    for (unsigned i = locals->len; i-- > 0;) {
        const CXCursor local = g_array_index(locals, CXCursor, i);
        const SourceLocation made = unit_expansion(unit, clang_getCursorLocation(local));
        g_autofree char *name = cursor_spelling(local);
        if (string_set_add(inner_names, name) && made.file == use.file && made.offset == use.offset)
            append_local(lambda, local, name);
    }
}

static void append_place(const Lambda *lambda, bool has_result) {
    g_autofree char *place =
        g_strdup_printf("cto::at<%u, %u", source_line(lambda->place), source_column(lambda->place));
    g_string_append(lambda->written, place);
    g_string_append(lambda->instantiated, place);
    if (has_result)
        append_result(lambda);
    g_autoptr(GHashTable) inner_names = string_set_create();
    for (CXCursor scope = clang_getCursorSemanticParent(clang_getTypeDeclaration(lambda->closure));
         clang_isDeclaration(scope.kind); scope = clang_getCursorSemanticParent(scope)) {
        if (cursor_is_function(scope))
            append_macro_locals(lambda, scope, inner_names);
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

static void share(const Lambda *lambda, CXCursor call_operator, bool is_per_use) {
    g_string_append(lambda->written, "cto::share<");
    g_string_append(lambda->instantiated, "cto::shared_closure<");
    append_place(lambda, false);
    g_string_append(lambda->written, ">([");
    append_captures(lambda, false);
    if (is_per_use)
        g_string_append(lambda->written, "] __VA_ARGS__");
    else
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
    append_place(lambda, true);
    g_string_append(lambda->written, ">(");
    append_captures(lambda, true);
}

static const Token *body_end(const Token *token) {
    for (; token->kind != TOKEN_END && !token_is(token, "{"); token++)
        if (token_is(token, "(") && !(token = token_closing(token)))
            return NULL;
    return token->kind != TOKEN_END ? token_closing(token) : NULL;
}

// The value of an init-capture may hold the macro's parameters, so it cannot leave the definition.
static bool is_per_use(const Token *open, const Token *close) {
    for (const Token *token = open + 2; token < close; token++)
        if (token_is(token, "="))
            return false;
    return open->in_directive;
}

static char *per_use_macro(const Token *open) {
    const Token *hash = token_line_first(open);
    g_autofree char *holder = token_copy(hash + 2);
    unsigned earlier = 0;
    for (const Token *token = hash; token < open; token++)
        earlier +=
            token_is(token, "]") && (token[1].kind == TOKEN_IDENTIFIER || token_is(token + 1, "("));
    return earlier ? g_strdup_printf("CTO_LAMBDA_%u_OF_%s", earlier + 1, holder)
                   : g_strconcat("CTO_LAMBDA_OF_", holder, NULL);
}

// Takes both strings. False if the name has another meaning already.
static bool claim(KernelContext *context, char *name, char *meaning) {
    const char *known = g_hash_table_lookup(context->lambda_names, name);
    const bool agrees = !known || g_str_equal(known, meaning);
    g_hash_table_replace(context->lambda_names, name, meaning);
    return agrees;
}

// False if the same outermost use needs another definition too.
static bool replace_per_use(const Lambda *lambda, bool is_shared) {
    KernelContext *context = lambda->context;
    g_autofree char *macro = per_use_macro(lambda->open);
    if (!claim(context, g_strdup_printf("%s %p", macro, (const void *)token_at(lambda->place)),
               g_strdup(lambda->written->str)))
        return false;

    g_autoptr(GString) use = g_string_new(macro);
    if (is_shared) {
        edits_append_quote(g_string_append_c(use, '('),
                           token_span(lambda->close + 1, lambda->last));
        g_string_append_c(use, ')');
    }
    edits_replace(context->edits, token_span(lambda->open, lambda->last), use->str);

    const Token *first = token_at(lambda->place), *last = first;
    if (token_is(first + 1, "(") && token_closing(first + 1))
        last = token_closing(first + 1);
    last += token_is(last + 1, ";");
    g_autofree char *definition = g_strdup_printf("\n#define %s%s %s\n", macro,
                                                  is_shared ? "(...)" : "", lambda->written->str);
    if (first->starts_line)
        edits_insert_above(context->edits, lambda->place, definition + 1);
    else
        edits_insert(context->edits, lambda->place, definition);
    g_autofree char *ending =
        g_strdup_printf("\n#undef %s%s", macro, last[1].starts_line ? "" : "\n");
    edits_insert(context->edits, source_end(last->range), ending);
    return true;
}

char *closure_replace(KernelContext *context, CXType closure) {
    const CXCursor class = clang_getTypeDeclaration(closure);
    const Token *open = name_token(context, class);
    const Token *close = open && token_is(open, "[") ? token_closing(open) : NULL;
    const Token *last = close ? body_end(close) : NULL;
    if (!last)
        return NULL;

    const bool per_use = is_per_use(open, close);
    const SourceLocation place = per_use
                                     ? unit_expansion(context->unit, clang_getCursorLocation(class))
                                     : source_begin(open->range);
    // The parentheses keep the commas from ending a macro's argument.
    g_autoptr(GString) written = g_string_new("("), instantiated = g_string_new("");
    const Lambda lambda = {context, closure, open, close, last, place, written, instantiated};
    const CXCursor call = call_operator_of(closure);
    const bool is_shared = cursor_has_child(call, CXCursor_CUDAHostAttr);
    if (is_shared)
        share(&lambda, call, per_use);
    else
        capture(&lambda);
    g_string_append(written, "))");
    // Host code finds the function of a shared lambda by its type, so no two may have the same.
    if (is_shared && !claim(context, g_strdup(instantiated->str),
                            g_strdup_printf("%u", clang_getCursorLocation(class).int_data)))
        return NULL;
    if (!per_use)
        edits_replace(context->edits, token_span(open, last), written->str);
    else if (!replace_per_use(&lambda, is_shared))
        return NULL;
    return g_strconcat(instantiated->str, ">", NULL);
}

static bool is_template(CXCursor cursor) {
    return cursor.kind == CXCursor_FunctionTemplate || cursor.kind == CXCursor_ClassTemplate ||
           cursor.kind == CXCursor_ClassTemplatePartialSpecialization ||
           (cursor_is_function(cursor) && is_template(clang_getCursorSemanticParent(cursor)));
}

static enum CXChildVisitResult replace_extended(CXCursor cursor, CXCursor parent,
                                                CXClientData data) {
    KernelContext *context = data;
    if (is_template(cursor) || is_kernel(cursor) ||
        (cursor_is_function(cursor) && cursor_has_child(cursor, CXCursor_CUDADeviceAttr)) ||
        (parent.kind == CXCursor_TranslationUnit &&
         unit_cursor_origin(context->unit, cursor) != ORIGIN_USER))
        return CXChildVisit_Continue;
    if (cursor.kind != CXCursor_LambdaExpr)
        return CXChildVisit_Recurse;
    const CXType closure = clang_getCursorType(cursor);
    const CXCursor call = call_operator_of(closure);
    if (!cursor_has_child(call, CXCursor_CUDADeviceAttr))
        return CXChildVisit_Recurse;
    // One that both sides run can stay as it is, unless its type is asked about.
    const Token *open = name_token(context, cursor);
    if (!is_device_function(call) && !context->asks_about_lambdas && !(open && open->in_directive))
        return CXChildVisit_Continue;
    g_autofree char *type = closure_replace(context, closure);
    if (!type && open && (open->in_directive || !is_device_function(call)))
        migration_refuse(
            context->migration, unit_location(context->unit, clang_getCursorLocation(cursor)),
            "kernel-stub",
            "host code cannot tell this lambda from another that the same macro makes; "
            "write one of them outside the macro");
    return CXChildVisit_Continue;
}

void closures_replace_rest(KernelContext *context) {
    const GPtrArray *files = context->unit->user_files;
    context->asks_about_lambdas =
        tokens_mention(files, "__nv_is_extended_host_device_lambda_closure_type");
    if (context->unit->device && !context->is_c)
        clang_visitChildren(clang_getTranslationUnitCursor(context->unit->device), replace_extended,
                            context);
}
