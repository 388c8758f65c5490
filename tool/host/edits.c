// Keeps edits by file, and applies them. A quote is stored in an edit's text as its two offsets
// between control characters, which source text has no use for.
#include "host/edits.h"

#include "base/tokens.h"

#include <stdlib.h>
#include <string.h>

enum { QUOTE_MARK = '\x01', LINE_MARK = '\x02', QUOTE_DEPTH_LIMIT = 256 };

struct Edits {
    GPtrArray *all;
    GHashTable *distinct; // A set of Edit.
    GHashTable *by_file;  // Of GPtrArray.
};

static unsigned hash_edit(const void *key) {
    const Edit *edit = key;
    return g_direct_hash(edit->range.file) ^ edit->range.begin * 31 ^ g_str_hash(edit->text);
}

static gboolean equal_edits(const void *left_key, const void *right_key) {
    const Edit *left = left_key, *right = right_key;
    return left->range.file == right->range.file && left->range.begin == right->range.begin &&
           left->range.end == right->range.end && strcmp(left->text, right->text) == 0;
}

static void edit_destroy(Edit *edit) {
    g_free(edit->text);
    g_free(edit);
}

Edits *edits_create(void) {
    Edits *edits = g_new(Edits, 1);
    edits->all = g_ptr_array_new_with_free_func((GDestroyNotify)edit_destroy);
    edits->distinct = g_hash_table_new(hash_edit, equal_edits);
    edits->by_file = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    return edits;
}

void edits_destroy(Edits *edits) {
    g_hash_table_unref(edits->by_file);
    g_hash_table_unref(edits->distinct);
    g_ptr_array_unref(edits->all);
    g_free(edits);
}

bool edits_contain(const Edits *edits, const Edit *edit) {
    return g_hash_table_contains(edits->distinct, edit);
}

void edits_replace(Edits *edits, SourceRange range, const char *text) {
    g_assert(range.file && range.begin <= range.end && range.end <= range.file->length);
    if (edits_contain(edits, &(Edit){range, (char *)text}))
        return;
    Edit *edit = g_new(Edit, 1);
    *edit = (Edit){range, g_strdup(text)};
    g_ptr_array_add(edits->all, edit);
    g_hash_table_add(edits->distinct, edit);
    if (!g_hash_table_contains(edits->by_file, range.file))
        g_hash_table_insert(edits->by_file, (SourceFile *)range.file, g_ptr_array_new());
    g_ptr_array_add(g_hash_table_lookup(edits->by_file, range.file), edit);
}

void edits_insert(Edits *edits, SourceLocation location, const char *text) {
    edits_replace(edits, (SourceRange){location.file, location.offset, location.offset}, text);
}

void edits_remove(Edits *edits, SourceRange range) {
    const char *text = range.file->text;
    unsigned line_begin = source_line_range(source_begin(range)).begin;
    range.end += (unsigned)strspn(text + range.end, " \t");
    bool starts_line = line_begin + strspn(text + line_begin, " \t") >= range.begin;
    // The line ending that closes a #define must stay.
    if (starts_line && strchr("\r\n", text[range.end]) &&
        token_at(source_begin(range))->starts_line) {
        range.begin = MIN(line_begin, range.begin);
        range.end += text[range.end] == '\r';
        range.end += text[range.end] == '\n';
    }
    edits_replace(edits, range, "");
}

void edits_insert_above(Edits *edits, SourceLocation location, const char *lines) {
    SourceLocation first = source_begin(token_line_first(token_at(location))->range);
    SourceRange before = {first.file, source_line_range(first).begin, first.offset};
    g_autofree char *lead = source_copy(before);
    const char *comment_end = strstr(lead, "*/"), *comment_start = strstr(lead, "/*");
    bool starts_in_comment = comment_end && (!comment_start || comment_start > comment_end);
    bool after_last_line = first.offset == first.file->length && *lead;
    if (starts_in_comment || after_last_line) {
        g_autofree char *on_new_line = g_strconcat("\n", lines, NULL);
        edits_insert(edits, first, on_new_line);
    } else {
        edits_insert(edits, source_begin(before), lines);
    }
}

void edits_number_line(Edits *edits, SourceLocation location, unsigned number) {
    g_autofree char *mark = g_strdup_printf("%c%u\n", LINE_MARK, number);
    edits_insert_above(edits, location, mark);
}

char *edits_error_line(const char *message) {
    GString *line = g_string_new("#error \"cutover: ");
    for (; *message; message++)
        g_string_append_c(line, (char)(strchr("\"\\", *message)    ? '\''
                                       : g_ascii_iscntrl(*message) ? ' '
                                                                   : *message));
    return g_string_free(g_string_append(line, "\"\n"), false);
}

void edits_fail_build(Edits *edits, const Diagnostic *diagnostic) {
    g_autofree char *message = g_strdup_printf("%s [%s]", diagnostic->message, diagnostic->name);
    g_autofree char *line = edits_error_line(message);
    edits_insert_above(edits, diagnostic->location, line);
}

void edits_append_quote(GString *text, SourceRange range) {
    g_string_append_printf(text, "%c%u,%u%c", QUOTE_MARK, range.begin, range.end, QUOTE_MARK);
}

// Reads the quote that `*text` points at, and moves past it.
static SourceRange read_quote(const SourceFile *file, const char **text) {
    char *rest;
    unsigned begin = (unsigned)strtoul(*text + 1, &rest, 10);
    unsigned end = *rest == ',' ? (unsigned)strtoul(rest + 1, &rest, 10) : 0;
    *text = rest + (*rest == QUOTE_MARK);
    end = MIN(end, file->length);
    return (SourceRange){file, MIN(begin, end), end};
}

static bool is_quoted_by(const Edit *edit, SourceLocation location) {
    for (const char *text = edit->text; (text = strchr(text, QUOTE_MARK));)
        if (source_contains(read_quote(edit->range.file, &text), location))
            return true;
    return false;
}

const Edit *edits_covering(const Edits *edits, SourceLocation location) {
    const GPtrArray *in_file = g_hash_table_lookup(edits->by_file, location.file);
    for (unsigned i = 0; in_file && i < in_file->len; i++) {
        const Edit *edit = in_file->pdata[i];
        if (source_contains(edit->range, location) && !is_quoted_by(edit, location))
            return edit;
    }
    return NULL;
}

bool edits_cover(const Edits *edits, SourceLocation location) {
    return edits_covering(edits, location) != NULL;
}

const GPtrArray *edits_all(const Edits *edits) { return edits->all; }

typedef struct Rendering {
    GPtrArray *sorted; // Of Edit.
    GString *output;
    const char *newline;
    Diagnostics *diagnostics;
    GArray *kept;
    const Diagnostic *conflict;
    int depth;
    unsigned numbered_offset, number; // In the output, the line after the last #line.
} Rendering;

// By start; at one start, insertions first and then the widest replacement.
static int compare_edits(const void *left_entry, const void *right_entry) {
    SourceRange left = (*(const Edit *const *)left_entry)->range;
    SourceRange right = (*(const Edit *const *)right_entry)->range;
    if (left.begin != right.begin)
        return left.begin < right.begin ? -1 : 1;
    if (left.begin == left.end || right.begin == right.end)
        return (right.begin == right.end) - (left.begin == left.end);
    return (left.end < right.end) - (left.end > right.end);
}

static void render_range(Rendering *rendering, SourceRange range, const Edit *quoter);

// A branch that holds the last #line may be skipped, and a #line of the user's counts too.
static void render_line_number(Rendering *rendering, unsigned wanted) {
    GString *output = rendering->output;
    const char *since = output->str + rendering->numbered_offset;
    unsigned number = rendering->number;
    for (size_t i = rendering->numbered_offset; i < output->len; i++)
        number += output->str[i] == '\n';
    const char *unsure =
        rendering->numbered_offset ? "^\\s*#\\s*(el|endif|line)" : "^\\s*#\\s*line";
    if (number == wanted &&
        !g_regex_match_simple(unsure, since, G_REGEX_RAW | G_REGEX_MULTILINE, 0))
        return;
    g_string_append_printf(output, "#line %u%s", wanted, rendering->newline);
    rendering->numbered_offset = (unsigned)output->len;
    rendering->number = wanted;
}

static void render_text(Rendering *rendering, const Edit *edit) {
    for (const char *text = edit->text; *text;) {
        if (*text == QUOTE_MARK) {
            render_range(rendering, read_quote(edit->range.file, &text), edit);
        } else if (*text == LINE_MARK) {
            char *rest;
            render_line_number(rendering, (unsigned)strtoul(text + 1, &rest, 10));
            text = rest + (*rest == '\n');
        } else if (*text == '\n' && (text == edit->text || text[-1] != '\r')) {
            g_string_append(rendering->output, rendering->newline);
            text++;
        } else {
            g_string_append_c(rendering->output, *text++);
        }
    }
}

static bool belongs_in_quote(const Edit *edit, SourceRange quoted, const Edit *quoter) {
    SourceRange range = edit->range, outer = quoter->range;
    if (range.begin < quoted.begin || range.end > quoted.end)
        return false;
    // Where two neighbours are each inserted again, the second is no part of the first.
    if (range.begin == quoted.end && outer.begin == outer.end && strchr(edit->text, QUOTE_MARK))
        return false;
    if (range.begin == range.end)
        return range.begin != outer.begin && range.begin != outer.end;
    return range.begin != outer.begin || range.end != outer.end;
}

static void report_overlap(Rendering *rendering, const Edit *edit, const Edit *applied) {
    bool same_range =
        edit->range.begin == applied->range.begin && edit->range.end == applied->range.end;
    bool both_remove = !*edit->text && !*applied->text;
    if ((!same_range && edit->range.end <= applied->range.end) || both_remove)
        return;
    rendering->conflict = diagnostics_report(
        rendering->diagnostics, SEVERITY_ERROR, source_begin(edit->range), "conflicting-edits",
        "this code needs different changes for different uses of it; give each use its own copy");
}

static void keep_bytes(Rendering *rendering, const SourceFile *file, unsigned begin, unsigned end) {
    KeptBytes kept = {begin, (unsigned)rendering->output->len, end - begin};
    if (rendering->kept)
        g_array_append_val(rendering->kept, kept);
    g_string_append_len(rendering->output, file->text + begin, kept.length);
}

static void render_range(Rendering *rendering, SourceRange range, const Edit *quoter) {
    const Edit *applied = NULL;
    unsigned copied = range.begin;
    rendering->depth++;
    for (unsigned i = 0; i < rendering->sorted->len && rendering->depth < QUOTE_DEPTH_LIMIT; i++) {
        const Edit *edit = rendering->sorted->pdata[i];
        if (quoter && !belongs_in_quote(edit, range, quoter))
            continue;
        if (applied && edit->range.begin < copied) {
            report_overlap(rendering, edit, applied);
            if (!*edit->text && !*applied->text)
                copied = MAX(copied, edit->range.end);
            continue;
        }
        keep_bytes(rendering, range.file, copied, edit->range.begin);
        render_text(rendering, edit);
        copied = edit->range.end;
        applied = edit;
    }
    rendering->depth--;
    keep_bytes(rendering, range.file, copied, range.end);
}

GString *edits_apply(const Edits *edits, const SourceFile *file, Diagnostics *diagnostics,
                     GArray *kept) {
    GPtrArray *in_file = g_hash_table_lookup(edits->by_file, file);
    g_autoptr(GPtrArray) sorted =
        in_file ? g_ptr_array_copy(in_file, NULL, NULL) : g_ptr_array_new();
    g_ptr_array_sort(sorted, compare_edits);
    Rendering rendering = {
        sorted, g_string_new(NULL), source_newline(file), diagnostics, kept, NULL, 0, 0, 1};
    render_range(&rendering, (SourceRange){file, 0, file->length}, NULL);
    if (rendering.conflict) {
        g_autofree char *summary = diagnostic_summary(rendering.conflict);
        g_autofree char *line = edits_error_line(summary);
        g_string_append_printf(rendering.output, "%s%s", rendering.newline, line);
    }
    return rendering.output;
}
