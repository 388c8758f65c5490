// The HTML report. Every piece of the user's text goes through append_text, and the page's policy
// forbids scripts besides. Diffs need no search, since the edits say which bytes were kept.
#include "base/paths.h"
#include "output/report.h"

#include <string.h>

enum { CONTEXT_LINES = 2, NOT_KEPT = 0 };

static const char opening[] =
    "<!DOCTYPE html>\n<html lang=en>\n<meta charset=utf-8>\n"
    "<meta http-equiv=Content-Security-Policy content=\"default-src 'none'; style-src "
    "'unsafe-inline'\">\n"
    "<meta name=viewport content=\"width=device-width, initial-scale=1\">\n"
    "<title>Cutover report</title>\n<style>\n"
    ":root { color-scheme: light dark; font: 15px/1.45 system-ui, sans-serif }\n"
    "body { margin: 2rem auto; max-width: 96rem; padding: 0 1rem }\n"
    "table { border-collapse: collapse } th { text-align: left }\n"
    "th, td { padding: .1rem .7rem; vertical-align: top }\n"
    ".count { text-align: right } .error { color: #d33 } .warning { color: #b70 }\n"
    ".diff { width: 100%; table-layout: fixed; border: 1px solid #8884; margin: .5rem 0 }\n"
    ".diff td, pre { font: 13px/1.4 ui-monospace, monospace; white-space: pre-wrap;\n"
    "  overflow-wrap: anywhere; tab-size: 4 }\n"
    ".diff td { padding: 0 .5rem } .diff .line { width: 3.5rem; text-align: right; color: #888 }\n"
    ".old { background: #f003 } .new { background: #0a03 } .gap { background: #8882 }\n"
    "summary { cursor: pointer; font-weight: 600; margin-top: .6rem }\n"
    "</style>\n<h1>Cutover report</h1>\n";

static void append_text(GString *page, const char *text, gssize length) {
    g_autofree char *valid = g_utf8_make_valid(text, length);
    g_autofree char *escaped = g_markup_escape_text(valid, -1);
    g_string_append(page, escaped);
}

static void append_tallies(GString *page, const char *heading, const GPtrArray *tallies) {
    g_string_append_printf(page, "<table>\n<tr><th>%s<th>Migrated<th>Hand work\n", heading);
    for (unsigned i = 0; i < tallies->len; i++) {
        const Tally *tally = tallies->pdata[i];
        g_string_append(page, tally->refused ? "<tr class=error><td>" : "<tr><td>");
        if (tally->file)
            g_string_append_printf(page, "<a href=#file%u>", i);
        append_text(page, tally->name, -1);
        g_string_append_printf(page, "%s<td class=count>%u<td class=count>%u\n",
                               tally->file ? "</a>" : "", tally->migrated, tally->refused);
    }
    g_string_append(page, "</table>\n");
}

static void append_diagnostics(GString *page, const Summary *summary, const char *heading,
                               const GPtrArray *diagnostics) {
    if (diagnostics->len)
        g_string_append_printf(page, "<h2>%s</h2>\n", heading);
    for (unsigned i = 0; i < diagnostics->len; i++) {
        const Diagnostic *diagnostic = diagnostics->pdata[i];
        SourceLocation location = diagnostic->location;
        const char *severity = severity_name(diagnostic->severity);
        append_text(g_string_append(page, "<p>"), summary_file_name(summary, location.file), -1);
        g_string_append_printf(page, ":%u: <b class=%s>%s</b>: ",
                               location.file ? source_line(location) : 0, severity, severity);
        append_text(page, diagnostic->message, -1);
        g_string_append_printf(page, " [%s]</p>\n", diagnostic->name);
        if (!location.file)
            continue;
        SourceRange line = source_line_range(location);
        append_text(g_string_append(page, "<pre>"), line.file->text + line.begin,
                    line.end - line.begin);
        g_string_append(page, "</pre>\n");
    }
}

static void append_dropped(GString *page, const Summary *summary) {
    for (unsigned i = 0; i < summary->dropped->len; i++) {
        const Use *function = summary->dropped->pdata[i];
        g_string_append(page, i ? "<p>" : "<h2>" DROPPED_HEADING "</h2>\n<p>");
        append_text(page, summary_file_name(summary, function->location.file), -1);
        g_string_append_printf(page, ":%u: ", source_line(function->location));
        append_text(page, function->name, -1);
        g_string_append(page, "</p>\n");
    }
}

static unsigned line_count(const SourceFile *file) {
    unsigned count = file->line_starts->len;
    return count - (g_array_index(file->line_starts, unsigned, count - 1) == file->length);
}

static SourceRange line_range(const SourceFile *file, unsigned line) {
    return source_line_range(
        (SourceLocation){file, g_array_index(file->line_starts, unsigned, line - 1)});
}

// For each line of the source, the line of the output that is the same one, or NOT_KEPT.
static unsigned *pair_lines(const SourceFile *source, const SourceFile *edited,
                            const GArray *kept) {
    unsigned *pairs = g_new0(unsigned, source->line_starts->len + 2);
    unsigned line = 1;
    for (unsigned i = 0; i < kept->len; i++) {
        KeptBytes bytes = g_array_index(kept, KeptBytes, i);
        for (; line <= line_count(source); line++) {
            SourceRange before = line_range(source, line);
            if (before.end >= bytes.source + bytes.length + (before.end == source->length))
                break;
            if (before.begin < bytes.source)
                continue;
            SourceLocation start = {edited, before.begin - bytes.source + bytes.edited};
            SourceRange after = source_line_range(start);
            if (after.end - after.begin == before.end - before.begin)
                pairs[line] = source_line(start);
        }
    }
    return pairs;
}

static void append_cell(GString *page, const SourceFile *file, unsigned line, const char *style) {
    if (line == 0) {
        g_string_append(page, "<td class=line><td class=gap>");
        return;
    }
    SourceRange range = line_range(file, line);
    g_string_append_printf(page, "<td class=line>%u<td%s>", line, style);
    append_text(page, file->text + range.begin, range.end - range.begin);
}

typedef struct Row {
    unsigned before, after; // Lines, or 0 where that side has none.
    bool changed;
} Row;

static GArray *diff_rows(const SourceFile *source, const SourceFile *edited, const GArray *kept) {
    g_autofree unsigned *pairs = pair_lines(source, edited, kept);
    unsigned source_lines = line_count(source), edited_lines = line_count(edited);
    pairs[source_lines + 1] = edited_lines + 1;
    GArray *rows = g_array_new(false, false, sizeof(Row));
    for (unsigned before = 1, after = 1, anchor = 1;
         before <= source_lines || after <= edited_lines;) {
        for (anchor = MAX(anchor, before); pairs[anchor] == NOT_KEPT;)
            anchor++;
        // New lines mostly stand above the line that they belong to, so the sides end together.
        unsigned old_lines = anchor - before, new_lines = pairs[anchor] - after;
        Row row = {.changed = old_lines > 0 || new_lines > 0};
        row.before = old_lines >= new_lines ? before++ : 0;
        row.after = new_lines >= old_lines ? after++ : 0;
        g_array_append_val(rows, row);
    }
    return rows;
}

static bool is_near_change(const GArray *rows, unsigned index) {
    for (unsigned i = index - MIN(index, CONTEXT_LINES);
         i <= index + CONTEXT_LINES && i < rows->len; i++)
        if (g_array_index(rows, Row, i).changed)
            return true;
    return false;
}

static void append_diff(GString *page, const Summary *summary, const SourceFile *source) {
    g_autoptr(GArray) kept = g_array_new(false, false, sizeof(KeptBytes));
    g_autoptr(Diagnostics) repeated = diagnostics_create();
    GString *text = edits_apply(summary->whole->edits, source, repeated, kept);
    unsigned length = (unsigned)text->len;
    g_autoptr(SourceFile) edited = source_file_create("", g_string_free(text, false), length);
    g_autoptr(GArray) rows = diff_rows(source, edited, kept);
    g_string_append(page,
                    "<table class=diff>\n<tr><th class=line><th>CUDA<th class=line><th>Migrated");
    for (unsigned i = 0; i < rows->len; i++) {
        Row row = g_array_index(rows, Row, i);
        if (is_near_change(rows, i)) {
            append_cell(g_string_append(page, "</tr>\n<tr>"), source, row.before,
                        row.changed ? " class=old" : "");
            append_cell(page, edited, row.after, row.changed ? " class=new" : "");
        } else if (i > 0 && is_near_change(rows, i - 1)) {
            g_string_append(page, "</tr>\n<tr><td class=gap colspan=4>&hellip;");
        }
    }
    g_string_append(page, "</tr>\n</table>\n");
}

static void append_changes(GString *page, const Summary *summary) {
    g_string_append(page, "<h2>Changes</h2>\n");
    for (unsigned i = 0; i < summary->files->len; i++) {
        const Tally *tally = summary->files->pdata[i];
        if (!tally->file)
            continue;
        g_string_append_printf(page, "<details open id=file%u><summary>", i);
        append_text(page, tally->name, -1);
        append_diff(g_string_append(page, "</summary>\n"), summary, tally->file);
        g_string_append(page, "</details>\n");
    }
    for (unsigned i = 0; i < summary->whole->generated->len; i++) {
        const GeneratedFile *file = summary->whole->generated->pdata[i];
        const char *name = path_inside(file->path, summary->in_root);
        append_text(g_string_append(page, "<details><summary>"), name ? name : file->path, -1);
        append_text(g_string_append(page, " (new)</summary>\n<pre>"), file->text, -1);
        g_string_append(page, "</pre></details>\n");
    }
}

GString *report_html(const Summary *summary) {
    GString *page = g_string_new(opening);
    g_autofree char *headline = summary_headline(summary);
    g_string_append_printf(page, "<p>%s</p>\n<h2>By file</h2>\n", headline);
    append_tallies(page, "File", summary->files);
    append_diagnostics(page, summary, "Kernels that need an NVIDIA GPU", summary->nvidia_only);
    append_dropped(page, summary);
    append_diagnostics(page, summary, "Diagnostics",
                       diagnostics_sorted(summary->whole->diagnostics));
    append_tallies(g_string_append(page, "<h2>By name</h2>\n"), "CUDA name", summary->names);
    append_changes(page, summary);
    return g_string_append(page, "</html>\n");
}
