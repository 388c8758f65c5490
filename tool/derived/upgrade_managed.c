// Edits the members, then the kernel that initializes them, then their uses.
#include "derived/upgrade_managed.h"

#include "../runtime-helpers/kernel_text/outline.h"
#include "base/strings.h"

#define REMARK "/* managed: its address */"

typedef struct {
    const GPtrArray *names;
    const char *space;
    const char *line_end;
    GString *text;
    const char *copied; // The end of what `text` has of the original.
    guint members;
} Editor;

static bool is_managed(const Editor *editor, struct cto_span name) {
    for (guint i = 0; i < editor->names->len; i++)
        if (cto_span_is(name, editor->names->pdata[i]))
            return true;
    return false;
}

// What is appended next stands in the place of `old`.
static void replace(Editor *editor, struct cto_span old) {
    g_string_append_len(editor->text, editor->copied, old.begin - editor->copied);
    editor->copied = old.end;
}

// The token after `cto_variables->`, if `token` starts that; or an empty span.
static struct cto_span member_after(struct cto_span token) {
    const char *arrow = cto_skip_blanks(token.end);
    const bool is_block =
        cto_span_is(token, "cto_variables") || cto_span_is(token, "cto_constants");
    return is_block && g_str_has_prefix(arrow, "->") ? cto_token_at(arrow + 2) : cto_span_of("");
}

// Members

// In a declaration's first declarator, with its type, or in a later one.
static struct cto_span declared_name(struct cto_span declarator) {
    struct cto_span name = {declarator.begin, declarator.begin};
    for (struct cto_span token = cto_token_at(declarator.begin);
         token.begin < declarator.end && !strchr("[)", *token.begin) &&
         !cto_span_is(token, "__attribute__");
         token = cto_token_at(token.end))
        name = token;
    return name;
}

static struct cto_span declarator_at(const char *text) {
    struct cto_span group = cto_group_at(text), whole = {group.begin, group.begin};
    for (; !strchr(",;}", *group.begin); group = cto_group_at(group.end))
        whole.end = group.end;
    return whole;
}

static void write_member(Editor *editor, struct cto_span type, struct cto_span declarator) {
    const struct cto_span name = declared_name(declarator);
    if (!is_managed(editor, name)) {
        g_string_append_printf(editor->text, "%.*s%.*s;", cto_span_length(type), type.begin,
                               cto_span_length(declarator), declarator.begin);
        return;
    }
    const bool is_pointer = name.begin > declarator.begin;
    const bool is_array = *cto_skip_blanks(name.end) == '[';
    g_string_append_printf(
        editor->text, "%s%.*s%.*s%s%s*%.*s%s%.*s; " REMARK, is_pointer ? "" : editor->space,
        cto_span_length(type), type.begin, (int)(name.begin - declarator.begin), declarator.begin,
        is_pointer ? editor->space : "", is_array ? "(" : "", cto_span_length(name), name.begin,
        is_array ? ")" : "", (int)(declarator.end - name.end), name.end);
    editor->members++;
}

// Returns the end of the declaration at `text`. Each of its members gets a line.
static const char *edit_declaration(Editor *editor, const char *text) {
    g_autoptr(GArray) declarators = g_array_new(false, false, sizeof(struct cto_span));
    bool has_managed = false;
    struct cto_span next = {text, text};
    do {
        const struct cto_span declarator = declarator_at(next.end);
        g_array_append_val(declarators, declarator);
        has_managed |= is_managed(editor, declared_name(declarator));
        next = cto_token_at(declarator.end);
    } while (*next.begin == ',');
    if (!has_managed)
        return next.end;
    struct cto_span *first = &g_array_index(declarators, struct cto_span, 0), type = *first;
    type.end = MIN(declared_name(*first).begin, type.begin + strcspn(type.begin, "*("));
    first->begin = type.end;
    replace(editor, (struct cto_span){type.begin, next.end});
    for (guint i = 0; i < declarators->len; i++) {
        if (i)
            g_string_append_printf(editor->text, "%s    ", editor->line_end);
        write_member(editor, type, first[i]);
    }
    return next.end;
}

static void edit_members(Editor *editor, struct cto_span braces) {
    for (const char *at = braces.begin + 1; cto_skip_blanks(at) < braces.end - 1;) {
        const struct cto_span item = cto_item_at(at);
        at = *item.begin == '#' ? item.end : edit_declaration(editor, at);
    }
}

// Uses

// The end of the statement at `token`, if that sets a managed variable; else NULL.
static const char *end_of_initializer(const Editor *editor, struct cto_span token) {
    struct cto_span target = token;
    while (cto_span_is(target, "for"))
        target = cto_token_at(cto_group_at(target.end).end);
    if (!is_managed(editor, member_after(target)))
        return NULL;
    while (*target.begin && *target.begin != ';')
        target = cto_group_at(target.end);
    return target.end;
}

static void edit_text(Editor *editor, const char *text) {
    struct cto_outline outline;
    if (!cto_outline_read(&outline, text))
        g_error("out of memory");
    const struct cto_definition *initializer =
        cto_outline_find(&outline, "cto_initialize_variables");
    struct cto_span previous = cto_span_of("");
    for (struct cto_span token = cto_token_at(text); *token.begin;
         previous = token, token = cto_token_at(token.end)) {
        const struct cto_span member = member_after(token);
        const bool starts_statement = initializer && token.begin > initializer->body &&
                                      token.begin < initializer->whole.end &&
                                      strchr("{;}", previous.end[-1]);
        const char *end = starts_statement ? end_of_initializer(editor, token) : NULL;
        if (end) {
            replace(editor, (struct cto_span){previous.end, token.end = end});
        } else if (cto_span_is(token, "cto_variables") && *cto_skip_blanks(token.end) == '{') {
            edit_members(editor, token = cto_group_at(token.end));
        } else if (is_managed(editor, member)) {
            token.end = member.end;
            replace(editor, token);
            g_string_append_printf(editor->text, "(*%.*s)", cto_span_length(token), token.begin);
        }
    }
    g_string_append(editor->text, editor->copied);
    free(outline.definitions);
}

// A long array's first values were in a table.
static void remove_table(GString *text, const char *name) {
    g_autofree char *table = g_strconcat("initial_", name, NULL);
    const char *first = cto_span_find(cto_span_of(text->str), table);
    if (!first || cto_span_find(cto_span_of(first), table))
        return;
    const char *line = first, *end = strchr(first, ';');
    while (line > text->str && line[-1] != '\n')
        line--;
    if (end && g_str_has_prefix(line, "static "))
        g_string_erase(text, line - text->str, end + 1 + strspn(end + 1, "\r\n") - line);
}

char *upgrade_managed_variables(const char *text, const GPtrArray *names, bool is_opencl) {
    if (strstr(text, REMARK))
        return g_strdup(text);
    Editor editor = {.names = names,
                     .space = is_opencl ? "__global " : "",
                     .line_end = strstr(text, "\r\n") ? "\r\n" : "\n",
                     .text = g_string_new(NULL),
                     .copied = text};
    edit_text(&editor, text);
    for (guint i = 0; i < names->len; i++)
        remove_table(editor.text, names->pdata[i]);
    return g_string_free(editor.text, editor.members < names->len);
}
