// Counts uses and diagnostics, and prints the tables of `cutover analyze`.
#include "output/summary.h"

#include "base/paths.h"
#include "base/strings.h"

#include <string.h>

static void tally_destroy(Tally *tally) {
    g_free(tally->name);
    g_free(tally);
}

static Tally *tally_for(GPtrArray *list, GHashTable *index, const char *name,
                        const SourceFile *file) {
    Tally *tally = g_hash_table_lookup(index, name);
    if (!tally) {
        tally = g_new(Tally, 1);
        *tally = (Tally){.name = g_strdup(name), .file = file};
        g_ptr_array_add(list, tally);
        g_hash_table_insert(index, tally->name, tally);
    }
    return tally;
}

const char *summary_file_name(const Summary *summary, const SourceFile *file) {
    const char *inside = file ? path_inside(file->path, summary->in_root) : "(no file)";
    return inside ? inside : file->path;
}

static void count_use(Tally *tally, const Use *use) {
    tally->migrated += use->migrated;
    tally->refused += !use->migrated;
}

// Errors about a name with no rule have been counted as its use.
static void count_diagnostic(Tally *tally, const Diagnostic *diagnostic) {
    bool is_error = diagnostic->severity == SEVERITY_ERROR;
    tally->errors += is_error;
    tally->warnings += diagnostic->severity == SEVERITY_WARNING;
    tally->refused +=
        is_error && !string_is_any(diagnostic->name, "no-rule", "unsupported-library");
}

static bool is_migrated(const Tally *file) { return file->errors == 0 && file->refused == 0; }

static int compare_tallies(const void *left_entry, const void *right_entry) {
    const Tally *left = *(const Tally *const *)left_entry,
                *right = *(const Tally *const *)right_entry;
    int by_outcome = (right->refused > 0) - (left->refused > 0);
    return by_outcome ? by_outcome : strcmp(left->name, right->name);
}

static char *line_key(const Use *use) {
    return g_strdup_printf("%p %u", (const void *)use->location.file, source_line(use->location));
}

static GPtrArray *find_dropped(const GPtrArray *functions) {
    g_autoptr(GHashTable) reached = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned i = 0; i < functions->len; i++) {
        const Use *function = functions->pdata[i];
        if (function->location.file && function->migrated)
            g_hash_table_add(reached, line_key(function));
    }
    GPtrArray *dropped = g_ptr_array_new();
    for (unsigned i = 0; i < functions->len; i++) {
        Use *function = functions->pdata[i];
        g_autofree char *key = function->location.file ? line_key(function) : NULL;
        if (key && !g_hash_table_contains(reached, key))
            g_ptr_array_add(dropped, function);
    }
    return dropped;
}

Summary *summary_create(Migration *whole, const char *in_root) {
    Summary *summary = g_new(Summary, 1);
    *summary = (Summary){.whole = whole,
                         .in_root = in_root,
                         .nvidia_only = g_ptr_array_new(),
                         .dropped = find_dropped(whole->device_functions),
                         .files = g_ptr_array_new_with_free_func((GDestroyNotify)tally_destroy),
                         .names = g_ptr_array_new_with_free_func((GDestroyNotify)tally_destroy)};
    g_autoptr(GHashTable) files = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    const GPtrArray *edits = edits_all(whole->edits);
    for (unsigned i = 0; i < edits->len; i++) {
        const SourceFile *file = ((const Edit *)edits->pdata[i])->range.file;
        tally_for(summary->files, files, summary_file_name(summary, file), file);
    }
    for (unsigned i = 0; i < whole->uses->len; i++) {
        const Use *use = whole->uses->pdata[i];
        const SourceFile *file = use->location.file;
        count_use(tally_for(summary->files, files, summary_file_name(summary, file), file), use);
        count_use(tally_for(summary->names, names, use->name, NULL), use);
        count_use(&summary->total, use);
    }
    const GPtrArray *diagnostics = diagnostics_sorted(whole->diagnostics);
    for (unsigned i = 0; i < diagnostics->len; i++) {
        const Diagnostic *diagnostic = diagnostics->pdata[i];
        const SourceFile *file = diagnostic->location.file;
        count_diagnostic(tally_for(summary->files, files, summary_file_name(summary, file), file),
                         diagnostic);
        count_diagnostic(&summary->total, diagnostic);
        if (g_str_equal(diagnostic->name, "kernel-nvidia-only"))
            g_ptr_array_add(summary->nvidia_only, diagnostics->pdata[i]);
    }
    for (unsigned i = 0; i < summary->files->len; i++)
        summary->files_migrated += is_migrated(summary->files->pdata[i]);
    g_ptr_array_sort(summary->files, compare_tallies);
    g_ptr_array_sort(summary->names, compare_tallies);
    return summary;
}

void summary_destroy(Summary *summary) {
    g_ptr_array_unref(summary->files);
    g_ptr_array_unref(summary->names);
    g_ptr_array_unref(summary->nvidia_only);
    g_ptr_array_unref(summary->dropped);
    g_free(summary);
}

unsigned tally_percent(const Tally *tally) {
    unsigned uses = tally->migrated + tally->refused;
    return uses ? (unsigned)(100ULL * tally->migrated / uses) : 100;
}

char *summary_headline(const Summary *summary) {
    const Tally *total = &summary->total;
    return g_strdup_printf(
        "Files that need no hand work: %u of %u. Uses of CUDA that migrate: %u of "
        "%u (%u%%). Errors: %u. Warnings: %u.",
        summary->files_migrated, summary->files->len, total->migrated,
        total->migrated + total->refused, tally_percent(total), total->errors, total->warnings);
}

static void print_table(const GPtrArray *tallies, const char *heading, FILE *stream) {
    fprintf(stream, "\n%9s %10s  %s\n", "migrated", "hand work", heading);
    for (unsigned i = 0; i < tallies->len; i++) {
        const Tally *tally = tallies->pdata[i];
        fprintf(stream, "%9u %10u  %s\n", tally->migrated, tally->refused, tally->name);
    }
}

void summary_print(const Summary *summary, FILE *stream) {
    g_autofree char *headline = summary_headline(summary);
    print_table(summary->names, "name", stream);
    print_table(summary->files, "file", stream);
    for (unsigned i = 0; i < summary->nvidia_only->len; i++) {
        const Diagnostic *note = summary->nvidia_only->pdata[i];
        fprintf(stream, "%s  %s: %s\n", i ? "" : "\nKernels that need an NVIDIA GPU:\n",
                summary_file_name(summary, note->location.file), note->message);
    }
    for (unsigned i = 0; i < summary->dropped->len; i++) {
        const Use *function = summary->dropped->pdata[i];
        fprintf(stream, "%s  %s:%u: %s\n", i ? "" : "\n" DROPPED_HEADING ":\n",
                summary_file_name(summary, function->location.file),
                source_line(function->location), function->name);
    }
    fprintf(stream, "\n%s\n", headline);
}
