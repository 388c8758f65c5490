/* Writes the lines of a draft, and wraps the long ones.
 *
 * A line is filled greedily: it breaks where what follows, up to the next break of the same or an
 * outer group, would not fit. So outer operators break before inner ones. */
#include <string.h>

#include "device/print/draft.h"

enum { WIDTH = DRAFT_WIDTH, INDENT = DRAFT_INDENT, DEEPEST_ALIGNMENT = 56 };

/* The width up to the next break of this group or, once that has closed, to the next group or
 * break. It is capped. */
static int width_to_break(const char *text, bool skips_own_breaks) {
    int width = 0;
    bool has_closed = false;
    for (int depth = 0; *text && width <= WIDTH; text++) {
        const bool is_own_break = *text == *LINE_BREAK && !depth && !skips_own_breaks;
        if (is_own_break || (has_closed && (*text == *LINE_BREAK || *text == *GROUP_OPEN)))
            break;
        if (*text == *GROUP_OPEN)
            depth++;
        else if (*text == *GROUP_CLOSE)
            has_closed |= depth-- == 0;
        else
            width++;
    }
    return width;
}

static int start_line(GString *text, int column) {
    g_string_set_size(text, text->len + column);
    memset(text->str + text->len - column, ' ', column);
    return column;
}

static int break_line(GString *text, int column) {
    if (text->str[text->len - 1] == ' ')
        g_string_truncate(text, text->len - 1);
    g_string_append_c(text, '\n');
    return start_line(text, column);
}

static bool starts_value(const GString *text) {
    return text->len >= 2 && strcmp(text->str + text->len - 2, "= ") == 0;
}

/* Whether a group that opens far to the right had better start on the next line. */
static bool hangs(const GString *text, const char *group, int column, int indent) {
    const char *end = text->str + text->len;
    const bool is_value = starts_value(text);
    const bool is_list = text->len && end[-1] == '(' && strcspn(group, GROUP_CLOSE) > INDENT;
    if ((!is_value && !is_list) || column <= indent + 2 * INDENT)
        return false;
    const int whole = width_to_break(group, true), first = width_to_break(group, false);
    if (column + whole <= WIDTH)
        return false;
    if (is_value)
        return indent + INDENT + whole <= WIDTH || column > indent + DEEPEST_ALIGNMENT / 2;
    return column > DEEPEST_ALIGNMENT || (column + first > WIDTH && indent + first <= WIDTH);
}

static void wrap(GString *text, const char *start, int margin) {
    g_autoptr(GArray) indents = g_array_new(false, false, sizeof(int));
    int column = start_line(text, margin), indent = margin;
    for (const char *line = start; *line; line++) {
        if (*line == *GROUP_OPEN) {
            g_array_append_val(indents, indent);
            const bool is_first_here = line == start || line[-1] != *GROUP_OPEN;
            /* A call that is a whole value hangs from the statement, not from the value. */
            const bool aligns = !is_first_here || !starts_value(text);
            if (is_first_here && hangs(text, line + 1, column, indent))
                indent = column = break_line(text, indent + INDENT);
            else if (aligns)
                indent = MAX(column, margin + INDENT);
        } else if (*line == *GROUP_CLOSE) {
            if (!indents->len) /* a rule's spelling may be unbalanced */
                continue;
            indent = g_array_index(indents, int, indents->len - 1);
            g_array_set_size(indents, indents->len - 1);
        } else if (*line == *LINE_BREAK && column > indent + INDENT &&
                   column + 1 + width_to_break(line + 1, false) > WIDTH) {
            column = break_line(text, MAX(indent, margin + INDENT));
        } else {
            g_string_append_c(text, *line == *LINE_BREAK ? ' ' : *line);
            column++;
        }
    }
}

static void write_comment(GString *text, const char *comment, int margin) {
    do {
        const size_t length = strcspn(comment, "\n");
        if (length)
            start_line(text, margin);
        g_string_append_printf(text, "%.*s\n", (int)length, comment);
        comment += length + (comment[length] == '\n');
    } while (*comment);
}

void line_write(GString *text, const Line *line) {
    if (line->kind == LINE_COMMENT) {
        write_comment(text, line->text, INDENT * line->depth);
        return;
    }
    if (line->kind == LINE_DIRECTIVE) {
        g_autoptr(GString) lines = g_string_new(NULL);
        wrap(lines, line->text, INDENT * line->depth);
        g_string_replace(lines, "\n", " \\\n", 0);
        g_string_append(text, lines->str);
    } else {
        wrap(text, line->text, INDENT * line->depth);
    }
    if (line->comment)
        g_string_append_printf(text, " %s", line->comment);
    g_string_append_c(text, '\n');
}
