// Holds the result of migrating a unit.
#include "host/migration.h"

static void generated_file_destroy(GeneratedFile *file) {
    g_free(file->path);
    g_free(file->text);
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
    migration->files = g_ptr_array_new();
    migration->reached = g_array_new(false, false, sizeof(SourceLocation));
    return migration;
}

void migration_destroy(Migration *migration) {
    edits_destroy(migration->edits);
    diagnostics_destroy(migration->diagnostics);
    g_ptr_array_unref(migration->generated);
    g_ptr_array_unref(migration->uses);
    g_ptr_array_unref(migration->files);
    g_array_unref(migration->reached);
    g_free(migration);
}

void migration_add_file(Migration *migration, const char *path, const char *text,
                        GeneratedRole role) {
    GeneratedFile *file = g_new(GeneratedFile, 1);
    *file = (GeneratedFile){g_strdup(path), g_strdup(text), role};
    g_ptr_array_add(migration->generated, file);
}

void migration_add_use(Migration *migration, SourceLocation location, const char *name,
                       bool migrated) {
    Use *use = g_new(Use, 1);
    *use = (Use){location, g_strdup(name), migrated};
    g_ptr_array_add(migration->uses, use);
}

void migration_refuse(Migration *migration, SourceLocation location, const char *name,
                      const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const Diagnostic *diagnostic = diagnostics_report_valist(
        migration->diagnostics, SEVERITY_ERROR, location, name, format, arguments);
    va_end(arguments);
    if (location.file)
        edits_fail_build(migration->edits, diagnostic);
}
