// Holds the result of migrating a unit.
#include "host/migration.h"

#include "base/strings.h"

static void generated_file_destroy(GeneratedFile *file) {
    g_free(file->path);
    g_free(file->text);
    g_bytes_unref(file->draft);
    g_free(file);
}

static void use_destroy(Use *use) {
    g_free(use->name);
    g_free(use);
}

Migration *migration_create(void) {
    Migration *migration = g_new0(Migration, 1);
    migration->edits = edits_create();
    migration->diagnostics = diagnostics_create();
    migration->generated = g_ptr_array_new_with_free_func((GDestroyNotify)generated_file_destroy);
    migration->uses = g_ptr_array_new_with_free_func((GDestroyNotify)use_destroy);
    migration->device_functions = g_ptr_array_new_with_free_func((GDestroyNotify)use_destroy);
    migration->files = g_ptr_array_new();
    migration->consulted = g_ptr_array_new();
    migration->included = strings_create();
    migration->reached = g_array_new(false, false, sizeof(SourceLocation));
    return migration;
}

void migration_destroy(Migration *migration) {
    edits_destroy(migration->edits);
    diagnostics_destroy(migration->diagnostics);
    g_ptr_array_unref(migration->generated);
    g_ptr_array_unref(migration->uses);
    g_ptr_array_unref(migration->device_functions);
    g_ptr_array_unref(migration->files);
    g_ptr_array_unref(migration->consulted);
    g_ptr_array_unref(migration->included);
    g_array_unref(migration->reached);
    g_free(migration);
}

GeneratedFile *migration_add_file(Migration *migration, const char *path, const char *text,
                                  GeneratedRole role) {
    GeneratedFile *file = g_new(GeneratedFile, 1);
    *file = (GeneratedFile){g_strdup(path), g_strdup(text), role, NULL};
    g_ptr_array_add(migration->generated, file);
    return file;
}

void uses_add(GPtrArray *uses, SourceLocation location, const char *name, bool migrated) {
    Use *use = g_new(Use, 1);
    *use = (Use){location, g_strdup(name), migrated};
    g_ptr_array_add(uses, use);
}

void migration_add_use(Migration *migration, SourceLocation location, const char *name,
                       bool migrated) {
    uses_add(migration->uses, location, name, migrated);
}

void migration_refuse(Migration *migration, SourceLocation location, const char *name,
                      const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const Diagnostic *diagnostic = diagnostics_report_valist(migration->diagnostics, SEVERITY_ERROR,
                                                             location, name, format, arguments);
    va_end(arguments);
    if (location.file)
        edits_fail_build(migration->edits, diagnostic);
}

void migration_add_changes(Migration *whole, const Migration *part) {
    const GPtrArray *edits = edits_all(part->edits);
    for (unsigned i = 0; i < edits->len; i++) {
        const Edit *edit = edits->pdata[i];
        edits_replace(whole->edits, edit->range, edit->text);
    }
    const GPtrArray *diagnostics = diagnostics_sorted(part->diagnostics);
    for (unsigned i = 0; i < diagnostics->len; i++) {
        const Diagnostic *diagnostic = diagnostics->pdata[i];
        diagnostics_report(whole->diagnostics, diagnostic->severity, diagnostic->location,
                           diagnostic->name, "%s", diagnostic->message);
    }
}

static void join_uses(GPtrArray *whole, const GPtrArray *part, GHashTable *seen) {
    for (unsigned i = 0; i < part->len; i++) {
        const Use *use = part->pdata[i];
        if (g_hash_table_add(seen, g_strdup_printf("%p %u %s", (const void *)use->location.file,
                                                   use->location.offset, use->name)))
            uses_add(whole, use->location, use->name, use->migrated);
    }
}

Migration *migration_join(const GPtrArray *parts) {
    Migration *whole = migration_create();
    g_autoptr(GHashTable) functions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) files = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) uses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned i = 0; i < parts->len; i++) {
        const Migration *part = parts->pdata[i];
        migration_add_changes(whole, part);

        g_array_append_vals(whole->reached, part->reached->data, part->reached->len);
        for (unsigned j = 0; j < part->files->len; j++)
            if (g_hash_table_add(files, part->files->pdata[j]))
                g_ptr_array_add(whole->files, part->files->pdata[j]);
        for (unsigned j = 0; j < part->generated->len; j++) {
            const GeneratedFile *file = part->generated->pdata[j];
            migration_add_file(whole, file->path, file->text, file->role);
        }
        join_uses(whole->uses, part->uses, uses);
        join_uses(whole->device_functions, part->device_functions, functions);
    }
    return whole;
}
