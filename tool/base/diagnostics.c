// Collects diagnostics without repeats, and prints them as compilers do.
#include "base/diagnostics.h"

#include "base/paths.h"

#include <string.h>

// A longer line is generated code, which is no help on a terminal.
enum { LONGEST_LINE_SHOWN = 400 };

struct Diagnostics {
    GPtrArray *list;
    GHashTable *seen;
};

static void diagnostic_destroy(Diagnostic *diagnostic) {
    g_free(diagnostic->name);
    g_free(diagnostic->message);
    g_free(diagnostic);
}

Diagnostics *diagnostics_create(void) {
    Diagnostics *diagnostics = g_new(Diagnostics, 1);
    diagnostics->list = g_ptr_array_new_with_free_func((GDestroyNotify)diagnostic_destroy);
    diagnostics->seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return diagnostics;
}

void diagnostics_destroy(Diagnostics *diagnostics) {
    g_ptr_array_unref(diagnostics->list);
    g_hash_table_unref(diagnostics->seen);
    g_free(diagnostics);
}

static char *key_of(SourceLocation location, const char *name, const char *message) {
    return g_strdup_printf("%p %u %s %s", (const void *)location.file, location.offset, name,
                           message);
}

const Diagnostic *diagnostics_report_valist(Diagnostics *diagnostics, Severity severity,
                                            SourceLocation location, const char *name,
                                            const char *format, va_list arguments) {
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    g_autofree char *key = key_of(location, name, message);
    Diagnostic *diagnostic = g_hash_table_lookup(diagnostics->seen, key);
    if (diagnostic)
        return diagnostic;
    diagnostic = g_new(Diagnostic, 1);
    *diagnostic = (Diagnostic){severity, location, g_strdup(name), g_steal_pointer(&message)};
    g_ptr_array_add(diagnostics->list, diagnostic);
    g_hash_table_insert(diagnostics->seen, g_steal_pointer(&key), diagnostic);
    return diagnostic;
}

const Diagnostic *diagnostics_report(Diagnostics *diagnostics, Severity severity,
                                     SourceLocation location, const char *name, const char *format,
                                     ...) {
    va_list arguments;
    va_start(arguments, format);
    const Diagnostic *diagnostic =
        diagnostics_report_valist(diagnostics, severity, location, name, format, arguments);
    va_end(arguments);
    return diagnostic;
}

void diagnostics_remove(Diagnostics *diagnostics, const Diagnostic *diagnostic) {
    g_autofree char *key = key_of(diagnostic->location, diagnostic->name, diagnostic->message);
    g_hash_table_remove(diagnostics->seen, key);
    g_ptr_array_remove(diagnostics->list, (Diagnostic *)diagnostic);
}

static int compare_positions(const void *left_entry, const void *right_entry) {
    SourceLocation left = (*(const Diagnostic *const *)left_entry)->location;
    SourceLocation right = (*(const Diagnostic *const *)right_entry)->location;
    if (left.file != right.file)
        return g_strcmp0(left.file ? left.file->path : NULL, right.file ? right.file->path : NULL);
    return (left.offset > right.offset) - (left.offset < right.offset);
}

const GPtrArray *diagnostics_sorted(Diagnostics *diagnostics) {
    g_ptr_array_sort(diagnostics->list, compare_positions);
    return diagnostics->list;
}

unsigned diagnostics_count(const Diagnostics *diagnostics, Severity severity) {
    unsigned count = 0;
    for (unsigned i = 0; i < diagnostics->list->len; i++)
        count += ((const Diagnostic *)diagnostics->list->pdata[i])->severity == severity;
    return count;
}

const char *severity_name(Severity severity) {
    static const char *const names[] = {"note", "warning", "error"};
    return names[severity];
}

static void print_caret(SourceLocation location, FILE *stream) {
    SourceRange line = source_line_range(location);
    if (line.end - line.begin > LONGEST_LINE_SHOWN)
        return;
    g_autofree char *raw = source_copy(line);
    g_autofree char *text = g_utf8_make_valid(raw, -1);
    g_autofree char *before =
        g_utf8_make_valid(raw, (gssize)(CLAMP(location.offset, line.begin, line.end) - line.begin));
    fprintf(stream, "%5u | %s\n      | ", source_line(location), text);
    for (const char *character = before; *character; character = g_utf8_next_char(character))
        fputc(*character == '\t' ? '\t' : ' ', stream);
    fputs("^\n", stream);
}

void diagnostics_print(Diagnostics *diagnostics, FILE *stream) {
    const GPtrArray *list = diagnostics_sorted(diagnostics);
    for (unsigned i = 0; i < list->len; i++) {
        const Diagnostic *diagnostic = list->pdata[i];
        SourceLocation location = diagnostic->location;
        if (location.file) {
            g_autofree char *path = path_for_display(location.file->path);
            fprintf(stream, "%s:%u:%u: ", path, source_line(location), source_column(location));
        } else {
            fputs("cutover: ", stream);
        }
        fprintf(stream, "%s: %s [%s]\n", severity_name(diagnostic->severity), diagnostic->message,
                diagnostic->name);
        if (location.file)
            print_caret(location, stream);
    }
}

char *diagnostic_summary(const Diagnostic *diagnostic) {
    SourceLocation location = diagnostic->location;
    if (!location.file)
        return g_strdup_printf("%s [%s]", diagnostic->message, diagnostic->name);
    return g_strdup_printf("%s:%u: %s [%s]", path_name(location.file->path), source_line(location),
                           diagnostic->message, diagnostic->name);
}
