// Replaces each kernel's body with a line that hands its parameters to the runtime. The head stays
// as it was written, so the host compiler still resolves overloads, templates and defaults.
#include "host/kernels/context.h"

enum { LINE_LIMIT = 100 };

typedef struct Stub {
    KernelContext *context;
    CXCursor kernel;
    SourceRange body;
    // The parameter list, where one macro definition holds both it and the body. Names are then
    // taken as they are written there, since each use of the macro may give other ones.
    const Token *list_open, *list_close;
    GPtrArray *arguments; // Of strings.
} Stub;

static bool is_pack(const Stub *stub, CXCursor parameter) {
    const Token *name = name_token(stub->context, parameter);
    return name && token_is(name - 1, "...");
}

// Gives an unnamed parameter a name.
static char *name_parameter(const Stub *stub, CXCursor parameter, const char *prefix,
                            unsigned index) {
    char *name = cursor_spelling(parameter);
    const Token *place = name_token(stub->context, parameter);
    if (*name || !place)
        return name;
    g_free(name);
    name = g_strdup_printf("%s%u", prefix, index + 1);
    g_autofree char *spaced = g_strconcat(token_is(place - 1, "*") ? "" : " ", name, NULL);
    edits_insert(stub->context->edits, source_end(place[-1].range), spaced);
    return name;
}

// The first token of a name that may be pasted together, given its last.
static const Token *pasted_name_start(const Token *last) {
    while (token_is(last - 1, "##"))
        last -= 2;
    return last;
}

// The name of a parameter as the macro's definition has it, or NULL if it does not show one.
static char *written_parameter(const Stub *stub, unsigned index, unsigned count) {
    const Token *first = stub->list_open + 1, *last = NULL;
    unsigned commas = 0;
    for (const Token *token = first; token <= stub->list_close; token++) {
        if (token_is(token, "(")) {
            token = token_closing(token);
        } else if (token_is(token, ",") || token == stub->list_close) {
            if (commas == index)
                last = token - 1;
            if (++commas == index)
                first = token + 1;
        }
    }
    if (commas != count || !last || last->kind != TOKEN_IDENTIFIER ||
        pasted_name_start(last) <= first)
        return NULL;
    return source_copy(token_span(pasted_name_start(last), last));
}

static void read_arguments(Stub *stub) {
    g_autoptr(GArray) children = cursor_children(stub->kernel);
    for (unsigned i = children->len; i-- > 0;)
        if (g_array_index(children, CXCursor, i).kind != CXCursor_ParmDecl)
            g_array_remove_index(children, i);
    for (unsigned i = 0; i < children->len; i++) {
        CXCursor parameter = g_array_index(children, CXCursor, i);
        const Token *place = name_token(stub->context, parameter);
        bool is_in_list = place && stub->list_open && place->range.file == stub->body.file &&
                          place > stub->list_open && place <= stub->list_close;
        g_autofree char *name =
            stub->list_open && !is_in_list ? written_parameter(stub, i, children->len) : NULL;
        if (!name)
            name = name_parameter(stub, parameter, "unused", i);
        const bool is_reference =
            clang_getCanonicalType(clang_getCursorType(parameter)).kind == CXType_LValueReference;
        g_ptr_array_add(stub->arguments, g_strconcat(is_reference ? "cto::by_reference(" : "", name,
                                                     is_reference ? ")" : "",
                                                     is_pack(stub, parameter) ? "..." : "", NULL));
    }
}

bool is_template_parameter(CXCursor cursor) {
    return cursor.kind == CXCursor_TemplateTypeParameter ||
           cursor.kind == CXCursor_NonTypeTemplateParameter ||
           cursor.kind == CXCursor_TemplateTemplateParameter;
}

// Stops after a pack, and before an unnamed default such as enable_if's: the rest is deduced.
static void append_template_parameters(const Stub *stub, GString *text) {
    g_autoptr(GArray) children = cursor_children(stub->kernel);
    unsigned count = 0;
    g_string_append_c(text, '<');
    for (unsigned i = 0; i < children->len; i++) {
        CXCursor parameter = g_array_index(children, CXCursor, i);
        if (!is_template_parameter(parameter))
            continue;
        const Token *place = name_token(stub->context, parameter);
        bool is_last = i + 1 == children->len ||
                       !is_template_parameter(g_array_index(children, CXCursor, i + 1));
        if (is_last && place && token_is(place, "="))
            break;
        g_autofree char *name = name_parameter(stub, parameter, "Unused", count);
        g_string_append_printf(text, "%s%s", count++ ? ", " : "", name);
        if (is_pack(stub, parameter)) {
            g_string_append(text, "...");
            break;
        }
    }
    g_string_append_c(text, '>');
}

// The <...> after the name of an explicit specialization, if it has them.
static void append_specialization(const Stub *stub, GString *text) {
    const Token *name = name_token(stub->context, stub->kernel);
    if (!name || !token_is(name + 1, "<"))
        return;
    int depth = 0;
    for (const Token *token = name + 1; token && token->kind != TOKEN_END; token++) {
        if (token_is(token, "(") && !(token = token_closing(token)))
            return;
        depth += token_is(token, "<") - token_is(token, ">");
        if (depth == 0) {
            edits_append_quote(text, token_span(name + 1, token));
            return;
        }
    }
}

static char *own_name(const Stub *stub) {
    const Token *last = stub->list_open ? stub->list_open - 1 : NULL;
    if (last && last->kind != TOKEN_PUNCTUATION)
        return source_copy(token_span(pasted_name_start(last), last));
    if (last && token_is(last, ")") && token_opening(last))
        return source_copy(token_span(token_opening(last) - 1, last));

    char *name = cursor_spelling(stub->kernel);
    if (stub->context->is_c ||
        !g_ptr_array_find_with_equal_func(stub->arguments, name, g_str_equal, NULL))
        return name;
    g_free(name);
    g_autofree char *qualified = cursor_qualified_name(stub->kernel);
    return g_strconcat("::", qualified, NULL);
}

static char *stub_name(const Stub *stub) {
    g_autofree char *name = own_name(stub);
    GString *text = g_string_new(name);
    if (stub->kernel.kind == CXCursor_FunctionTemplate)
        append_template_parameters(stub, text);
    else
        append_specialization(stub, text);
    const Token *place = name_token(stub->context, stub->kernel);
    if (strstr(text->str, ", ") || (place && token_is(place + 1, "<")))
        g_string_append_c(g_string_prepend_c(text, '('), ')');
    return g_string_free(text, false);
}

static char *indentation_of(SourceLocation location) {
    const char *line = location.file->text + source_line_range(location).begin;
    return g_strndup(line, strspn(line, " \t"));
}

// A line should not break inside a list in parentheses, so its first part needs room for it all.
static size_t room_needed(char *const *part) {
    size_t length = strlen(part[0]);
    if (part[0][0] == '(')
        for (unsigned i = 1; part[i] && !g_str_has_suffix(part[i - 1], ")"); i++)
            length += strlen(", ") + strlen(part[i]);
    return length;
}

// At each comma that is not among a template's arguments.
static GStrv split_arguments(const char *arguments) {
    g_autofree char *marked = g_strdup(arguments);
    int depth = 0;
    for (char *at = marked; *at; at++) {
        depth = MAX(depth + (*at == '<') - (*at == '>'), 0);
        if (!depth && at[0] == ',' && at[1] == ' ')
            at[1] = '\n';
    }
    return g_strsplit(marked, ",\n", -1);
}

void append_macro_call(GString *text, const char *indentation, const char *macro,
                       const char *arguments) {
    g_auto(GStrv) parts = split_arguments(arguments);
    size_t line_start = text->len;
    g_string_append_printf(text, "%s%s(%s", indentation ? indentation : "", macro, parts[0]);
    for (char **part = parts + 1; *part; part++) {
        if (indentation && text->len - line_start + room_needed(part) + 4 > LINE_LIMIT) {
            line_start = text->len + 2;
            g_string_append_printf(text, ",\n%s%*s%s", indentation, (int)strlen(macro) + 1, "",
                                   *part);
        } else {
            g_string_append_printf(text, ", %s", *part);
        }
    }
    g_string_append(text, ");");
}

static void append_call(const Stub *stub, GString *text, const char *indentation) {
    g_autofree char *name = stub_name(stub);
    g_autoptr(GString) arguments = g_string_new(name);
    for (unsigned i = 0; i < stub->arguments->len; i++)
        g_string_append_printf(arguments, ", %s", (char *)stub->arguments->pdata[i]);
    append_macro_call(text, indentation, "CTO_RUN_KERNEL", arguments->str);
}

static char *stub_body(const Stub *stub) {
    const Token *open = token_at(source_begin(stub->body));
    SourceLocation close = {stub->body.file, stub->body.end - 1};
    GString *text = g_string_new("{");
    if (open->in_directive || source_line(close) == source_line(source_begin(stub->body))) {
        append_call(stub, g_string_append_c(text, ' '), NULL);
        return g_string_free(g_string_append(text, " }"), false);
    }

    const Token *statement = open + 1;
    while (statement->in_directive)
        statement++;
    g_autofree char *outer = indentation_of(close);
    g_autofree char *inner = statement->starts_line && statement->range.begin < close.offset
                                 ? indentation_of(source_begin(statement->range))
                                 : g_strconcat(outer, "    ", NULL);
    append_lasting_directives(g_string_append_c(text, '\n'), stub->body);
    append_call(stub, text, inner);
    g_string_append_printf(text, "\n%s}", outer);
    return g_string_free(text, false);
}

static void write_stub(KernelContext *context, CXCursor kernel) {
    g_autoptr(GPtrArray) arguments = g_ptr_array_new_with_free_func(g_free);
    Stub stub = {context, kernel, function_body(context, kernel), NULL, NULL, arguments};
    SourceLocation location = unit_location(context->unit, clang_getCursorLocation(kernel));
    if (!stub.body.file || !unit_is_user_file(context->unit, stub.body.file)) {
        migration_refuse(context->migration, location, "kernel-stub",
                         "this kernel's braces come from different macros, so its body cannot be "
                         "replaced; write both in one place");
        return;
    }
    const Token *open = token_at(source_begin(stub.body));
    if (open->in_directive && token_is(open - 1, ")")) {
        stub.list_close = open - 1;
        stub.list_open = token_opening(stub.list_close);
    }
    read_arguments(&stub);
    g_autofree char *body = stub_body(&stub);
    edits_replace(context->edits, stub.body, body);
}

void stubs_write(KernelContext *context) {
    FOR_EACH_DECLARATION(context, declaration) {
        if (is_kernel(declaration->cursor) && clang_isCursorDefinition(declaration->cursor))
            write_stub(context, declaration->cursor);
    }
}
