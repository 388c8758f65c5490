// Applies the rules whose Out is a template: calls with `$1` for an argument, and class members.
// Arguments are quoted, not copied, so that the edits inside them still apply.
#include "host/rewrite.h"

#include "parse/cursor.h"

#include <string.h>

typedef struct Call {
    GArray *arguments;  // Of SourceRange.
    const Token *close; // Its closing parenthesis.
    CXCursor cursor;    // Null where the tree does not show the call.
    SourceRange object; // With its . or ->, for a method.
} Call;

// The comma in `f(pair<a, b>())` is inside no bracket that tokens can pair.
static bool is_inside_argument(const Rewrite *rewrite, const Call *call, const Token *comma) {
    for (int i = 0; i < clang_Cursor_getNumArguments(call->cursor); i++) {
        CXSourceRange extent = clang_getCursorExtent(clang_Cursor_getArgument(call->cursor, i));
        SourceLocation begin = unit_location(rewrite->unit, clang_getRangeStart(extent));
        SourceLocation end = unit_location(rewrite->unit, clang_getRangeEnd(extent));
        if (source_contains((SourceRange){begin.file, begin.offset, end.offset},
                            source_begin(comma->range)))
            return true;
    }
    return false;
}

static bool split_arguments(const Rewrite *rewrite, Call *call, const Token *open) {
    if (!token_is(open, "(") || !(call->close = token_closing(open)))
        return false;
    const Token *first = open + 1;
    for (const Token *token = first; token <= call->close; token++) {
        bool opens = token_is(token, "(") || token_is(token, "[") || token_is(token, "{");
        if (opens && !(token = token_closing(token)))
            return false;
        bool separates = token_is(token, ",") && !is_inside_argument(rewrite, call, token);
        if ((separates || token == call->close) && token > first) {
            SourceRange argument = {open->range.file, first->range.begin, token[-1].range.end};
            g_array_append_val(call->arguments, argument);
            first = token + 1;
        }
    }
    return true;
}

// Reads "$2" and moves past it. Returns the argument's index, or -1 if there is no such argument.
static int read_index(const Call *call, const char **text) {
    char *rest;
    guint64 number = **text == '$' ? g_ascii_strtoull(*text + 1, &rest, 10) : 0;
    if (number < 1 || number > call->arguments->len)
        return -1;
    *text = rest;
    return (int)number - 1;
}

static bool skip_prefix(const char **text, const char *prefix) {
    bool found = g_str_has_prefix(*text, prefix);
    *text += found ? strlen(prefix) : 0;
    return found;
}

// An argument that is not a whole argument in Out gets parentheses, unless it is a single token.
static void append_argument(GString *text, SourceRange argument, const char *following) {
    g_autofree char *before = g_strchomp(g_strdup(text->str));
    following += strspn(following, " ");
    bool delimited = (g_str_has_suffix(before, "(") || g_str_has_suffix(before, ",")) &&
                     (*following == ')' || *following == ',');
    bool bare = delimited || token_at(source_begin(argument))->range.end == argument.end;
    g_string_append(text, bare ? "" : "(");
    edits_append_quote(text, argument);
    g_string_append(text, bare ? "" : ")");
}

static bool append_placeholder(GString *text, const Call *call, const char **out) {
    if (call->object.file && skip_prefix(out, "$method_base")) {
        edits_append_quote(text, call->object);
        *out += strspn(*out, " ");
        return true;
    }
    bool is_type = skip_prefix(out, "$type_name_of(");
    const char *unary = skip_prefix(out, "$deref(")     ? "*"
                        : skip_prefix(out, "$addr_of(") ? "&"
                                                        : "";
    int index = read_index(call, out);
    if (index < 0 || ((is_type || *unary) && !skip_prefix(out, ")")))
        return false;
    if (!is_type) {
        append_argument(g_string_append(text, unary),
                        g_array_index(call->arguments, SourceRange, index), *out);
        return true;
    }
    // The type as written, before any conversion to the parameter's.
    CXCursor argument = clang_Cursor_getArgument(call->cursor, index);
    while (argument.kind == CXCursor_UnexposedExpr)
        argument = cursor_child(argument, 0);
    g_autofree char *type = type_spelling(clang_getCursorType(argument));
    g_string_append(text, type);
    return *type;
}

static void replace_call(Rewrite *rewrite, Call *call, const char *out, SourceLocation begin,
                         const Token *name) {
    g_autoptr(GArray) arguments = call->arguments = g_array_new(false, false, sizeof(SourceRange));
    g_autoptr(GString) text = g_string_new(NULL);
    bool complete = split_arguments(rewrite, call, name + 1);
    for (const char *rest = out; complete && *rest;)
        if (*rest == '$')
            complete = append_placeholder(text, call, &rest);
        else
            g_string_append_c(text, *rest++);
    if (complete)
        edits_replace(rewrite->migration->edits,
                      (SourceRange){begin.file, begin.offset, call->close->range.end}, text->str);
    else
        migration_refuse(rewrite->migration, begin, "rule-mismatch",
                         "this use does not supply what the rule's '%s' needs; make it a direct "
                         "call, or change the rule",
                         out);
}

bool rewrite_call_suits(const Rewrite *rewrite, const Rule *rule, const Token *name) {
    const char *wanted = data_text(data_get(rule->item, "APIRestrictCondition"), "ArgCount");
    if (!wanted || *wanted == '-')
        return true;
    const Site *site = g_hash_table_lookup(rewrite->references->sites, name);
    g_autoptr(GArray) arguments = g_array_new(false, false, sizeof(SourceRange));
    Call call = {.arguments = arguments, .cursor = site ? site->call : clang_getNullCursor()};
    return split_arguments(rewrite, &call, name + 1) &&
           arguments->len == g_ascii_strtoull(wanted, NULL, 10);
}

void rewrite_call(Rewrite *rewrite, const Rule *rule, const Token *first, const Token *name) {
    const Site *site = g_hash_table_lookup(rewrite->references->sites, name);
    Call call = {.cursor = site ? site->call : clang_getNullCursor()};
    replace_call(rewrite, &call, rule->out, source_begin(first->range), name);
}

// The end of the expression that starts at `token`, as the right side of an assignment.
static const Token *last_of_expression(const Token *token) {
    for (; token && !token[1].in_directive && token[1].kind != TOKEN_END; token++) {
        if (token_is(token, "(") || token_is(token, "[") || token_is(token, "{"))
            token = token_closing(token);
        if (!token || token_is(token + 1, ";") || token_is(token + 1, ",") ||
            token_is(token + 1, ")"))
            return token;
    }
    return NULL;
}

static void rewrite_accessor(Rewrite *rewrite, const Data *mapping, const Token *name) {
    bool assigns = token_is(name + 1, "=") && !token_is(name + 2, "=");
    const Token *last = assigns ? last_of_expression(name + 2) : name;
    g_autoptr(GString) text = g_string_new(data_text(mapping, assigns ? "OutSetter" : "OutGetter"));
    g_string_append_c(text, '(');
    if (assigns && last)
        edits_append_quote(text,
                           (SourceRange){name->range.file, name[2].range.begin, last->range.end});
    g_string_append_c(text, ')');
    edits_replace(
        rewrite->migration->edits,
        (SourceRange){name->range.file, name->range.begin, (last ? last : name)->range.end},
        text->str);
}

static void rewrite_member(Rewrite *rewrite, const MemberUse *use) {
    const Unit *unit = rewrite->unit;
    CXSourceLocation location = clang_getCursorLocation(use->cursor);
    SourceLocation spelling = unit_spelling(unit, location);
    const char *in = data_text(use->mapping, "In"), *out = data_text(use->mapping, "Out");
    if (!unit_is_user_file(unit, spelling.file)) {
        migration_refuse(rewrite->migration, unit_location(unit, location), "macro-conflict",
                         "a macro builds the name '%s'; write this use out without it", in);
        return;
    }
    const Token *name = token_at(spelling);
    migration_add_use(rewrite->migration, spelling, in, true);
    if (!out) {
        rewrite_accessor(rewrite, use->mapping, name);
    } else if (!strchr(out, '(') || !token_is(name + 1, "(")) {
        edits_replace(rewrite->migration->edits, name->range, out);
    } else {
        SourceLocation object =
            unit_spelling(unit, clang_getRangeStart(clang_getCursorExtent(use->cursor)));
        if (object.file != spelling.file || !strstr(out, "$method_base"))
            object = spelling;
        Call call = {.cursor = clang_getNullCursor(),
                     .object = {object.file, object.offset, spelling.offset}};
        replace_call(rewrite, &call, out, object, name);
    }
}

void rewrite_members(Rewrite *rewrite) {
    const GArray *members = rewrite->references->members;
    for (unsigned i = 0; i < members->len; i++)
        rewrite_member(rewrite, &g_array_index(members, MemberUse, i));
}
