// Keeps removals from leaving litter: comments with no code, doubled blank lines, and the classes
// and namespaces that held only device code.
#include "host/kernels/context.h"

static bool is_blank(const char *text, unsigned begin, unsigned end) {
    return begin + strspn(text + begin, " \t\r") >= end;
}

static unsigned after_line(const SourceFile *file, unsigned offset) {
    const char *newline = strchr(file->text + offset, '\n');
    return newline ? (unsigned)(newline + 1 - file->text) : file->length;
}

// The start of the comment lines that stand directly above `line`, which go where the code goes.
static unsigned comment_start(const SourceFile *file, unsigned line, const Token *previous) {
    const char *text = file->text;
    if (previous->kind == TOKEN_END)
        return line;
    unsigned start = line;
    bool is_attached = false;
    for (unsigned at = after_line(file, previous->range.end); at < line;) {
        const char *first = text + at + strspn(text + at, " \t");
        const char *close = g_str_has_prefix(first, "/*") ? strstr(first, "*/") : NULL;
        bool is_comment = close || g_str_has_prefix(first, "//");
        if (is_comment && !is_attached)
            start = at;
        is_attached = is_comment;
        at = after_line(file, close ? (unsigned)(close - text) : at);
    }
    return is_attached ? start : line;
}

SourceRange with_surroundings(SourceRange range) {
    const SourceFile *file = range.file;
    const char *text = file->text, *rest = text + range.end + strspn(text + range.end, " \t");
    unsigned line = source_line_range(source_begin(range)).begin;
    if (!is_blank(text, line, range.begin) ||
        !(strchr("\r\n", *rest) || g_str_has_prefix(rest, "//")))
        return (SourceRange){file, range.begin, (unsigned)(rest - text)};

    const Token *previous = token_at(source_begin(range)) - 1;
    SourceRange whole = {file, comment_start(file, line, previous), after_line(file, range.end)};
    SourceRange above = source_line_range((SourceLocation){file, MAX(whole.begin, 1) - 1});
    SourceRange below = source_line_range(source_end(whole));
    if (is_blank(text, above.begin, above.end) && is_blank(text, below.begin, below.end))
        whole.end = after_line(file, whole.end);
    return whole;
}

static bool is_gone(const KernelContext *context, CXCursor cursor) {
    return edits_cover(context->edits,
                       unit_location(context->unit, clang_getCursorLocation(cursor)));
}

// A class that has lost all its functions, or a namespace that has lost everything.
static bool is_emptied(const KernelContext *context, const Declaration *declaration) {
    CXCursor cursor = declaration->cursor;
    if ((!is_class(cursor) && cursor.kind != CXCursor_Namespace) || declaration->shares_macro ||
        is_class(declaration->parent))
        return false;
    SourceRange range = declaration_range(context, declaration);
    if (range.file != context->unit->file ||
        (is_class(cursor) && range.file->text[range.end - 1] != ';'))
        return false;
    g_autoptr(GArray) children = cursor_children(cursor);
    bool lost_one = false;
    for (unsigned i = 0; i < children->len; i++) {
        CXCursor child = g_array_index(children, CXCursor, i);
        if (is_class(cursor) && !cursor_is_function(child) && child.kind != CXCursor_FriendDecl)
            continue;
        if (!is_gone(context, child))
            return false;
        lost_one = true;
    }
    // A directive may hide code of another configuration.
    for (const Token *token = token_at(source_begin(range));
         lost_one && token->range.begin < range.end; token++)
        if (token->in_directive && !edits_cover(context->edits, source_begin(token->range)))
            return false;
    return lost_one;
}

static bool is_in_any(const GArray *ranges, SourceLocation location) {
    for (unsigned i = 0; i < ranges->len; i++)
        if (source_contains(g_array_index(ranges, SourceRange, i), location))
            return true;
    return false;
}

static bool is_named_outside(const KernelContext *context, const char *name, const GArray *ranges) {
    const GPtrArray *files = context->unit->user_files;
    for (unsigned i = 0; i < files->len; i++)
        for (const Token *token = tokens_of(files->pdata[i]); token->kind != TOKEN_END; token++)
            if (token_is(token, name) && !is_in_any(ranges, source_begin(token->range)) &&
                !edits_cover(context->edits, source_begin(token->range)))
                return true;
    return false;
}

// A template goes together with its specializations, which name it.
static void remove_if_unused(KernelContext *context, const Declaration *emptied) {
    g_autofree char *name = cursor_spelling(emptied->cursor);
    g_autoptr(GArray) ranges = g_array_new(false, false, sizeof(SourceRange));
    FOR_EACH_DECLARATION(context, declaration) {
        if (cursor_is_named(declaration->cursor, name) && is_emptied(context, declaration)) {
            SourceRange range = declaration_range(context, declaration);
            g_array_append_val(ranges, range);
        }
    }
    if (is_named_outside(context, name, ranges))
        return;
    for (unsigned i = 0; i < ranges->len; i++)
        edits_replace(context->edits, with_surroundings(g_array_index(ranges, SourceRange, i)), "");
}

// From the end, since a declaration is used by later ones. Other units may use a header's.
void leftovers_remove(KernelContext *context) {
    for (unsigned i = context->declarations->len; i-- > 0;) {
        const Declaration *declaration = &g_array_index(context->declarations, Declaration, i);
        if (is_emptied(context, declaration) && !is_gone(context, declaration->cursor))
            remove_if_unused(context, declaration);
    }
}
