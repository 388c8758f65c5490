// Lays the migrated files out as their sources are under the in-root.
#include "output/tree.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/strings.h"
#include "project/names.h"

#include <string.h>

static void output_file_destroy(OutputFile *file) {
    g_free(file->name);
    g_free(file->source);
    g_free(file->unit);
    g_bytes_unref(file->text);
    g_free(file);
}

static void output_unit_destroy(OutputUnit *unit) {
    g_free(unit->name);
    g_free(unit);
}

const char *output_tree_name_of(const OutputTree *tree, const char *path) {
    return path_inside(project_home_of(tree->generated, path), tree->in_root);
}

static char *common_root(const Project *project, const Migration *whole) {
    char *root = NULL;
    for (unsigned i = 0; i < project->folders->len; i++)
        path_widen(&root, project->folders->pdata[i]);
    for (unsigned i = 0; i < project->commands->len; i++) {
        const CompileCommand *command = project->commands->pdata[i];
        g_autofree char *folder =
            g_path_get_dirname(project_home_of(project->generated, command->path));
        path_widen(&root, folder);
    }
    for (unsigned i = 0; i < whole->files->len; i++) {
        const SourceFile *file = whole->files->pdata[i];
        g_autofree char *folder =
            g_path_get_dirname(project_home_of(project->generated, file->path));
        path_widen(&root, folder);
    }
    return root;
}

OutputTree *output_tree_create_empty(const char *in_root) {
    OutputTree *tree = g_new(OutputTree, 1);
    *tree = (OutputTree){
        .in_root = g_strdup(in_root),
        .files = g_ptr_array_new_with_free_func((GDestroyNotify)output_file_destroy),
        .units = g_ptr_array_new_with_free_func((GDestroyNotify)output_unit_destroy),
        .by_name = g_hash_table_new(g_str_hash, g_str_equal),
    };
    return tree;
}

OutputTree *output_tree_create(const Project *project, const Migration *whole, const char *in_root,
                               GError **error) {
    g_autofree char *root = in_root ? path_resolve(in_root, NULL) : common_root(project, whole);
    g_autoptr(OutputTree) tree = output_tree_create_empty(root);
    tree->generated = project->generated;
    tree->folders = project->folders;
    tree->is_whole_project = strings_contain(project->folders, tree->in_root);
    for (unsigned i = 0; i < project->commands->len; i++) {
        const CompileCommand *command = project->commands->pdata[i];
        const char *name = output_tree_name_of(tree, command->path);
        if (!name || !*name) {
            error_set(error, "%s is not under the in-root, %s", command->path, tree->in_root);
            return NULL;
        }
    }
    return g_steal_pointer(&tree);
}

void output_tree_destroy(OutputTree *tree) {
    g_free(tree->in_root);
    g_hash_table_unref(tree->by_name);
    g_ptr_array_unref(tree->files);
    g_ptr_array_unref(tree->units);
    g_free(tree);
}

const OutputFile *output_tree_find(const OutputTree *tree, const char *name) {
    return g_hash_table_lookup(tree->by_name, name);
}

void output_tree_put(OutputTree *tree, const char *name, const char *source, GString *text) {
    OutputFile *file = g_hash_table_lookup(tree->by_name, name);
    if (!file) {
        file = g_new0(OutputFile, 1);
        file->name = g_strdup(name);
        file->source = g_strdup(source);
        g_ptr_array_add(tree->files, file);
        g_hash_table_insert(tree->by_name, file->name, file);
    }
    g_bytes_unref(file->text);
    file->text = text ? g_string_free_to_bytes(text) : NULL;
}

void output_tree_set_unit(OutputTree *tree, const char *path, const char *unit) {
    const char *name = output_tree_name_of(tree, path);
    OutputFile *file = name ? g_hash_table_lookup(tree->by_name, name) : NULL;
    if (file && !file->unit)
        file->unit = g_strdup(unit);
}

static void report_outsider(Migration *whole, const SourceFile *file) {
    const GPtrArray *edits = edits_all(whole->edits);
    for (unsigned i = 0; i < edits->len; i++) {
        const Edit *edit = edits->pdata[i];
        if (edit->range.file != file)
            continue;
        diagnostics_report(whole->diagnostics, SEVERITY_ERROR, source_begin(edit->range),
                           "outside-in-root",
                           "this header uses CUDA but is outside the in-root, so it was not "
                           "migrated; choose an --in-root that holds it");
        return;
    }
}

void output_tree_add_migration(OutputTree *tree, Migration *whole, const Settings *settings) {
    for (unsigned i = 0; i < whole->files->len; i++) {
        const SourceFile *file = whole->files->pdata[i];
        g_autofree char *path = names_host_file(file->path, settings);
        const char *name = output_tree_name_of(tree, path);
        if (name)
            output_tree_put(tree, name, file->path,
                            edits_apply(whole->edits, file, whole->diagnostics, NULL));
        else
            report_outsider(whole, file);
    }
    for (unsigned i = 0; i < whole->generated->len; i++) {
        const GeneratedFile *file = whole->generated->pdata[i];
        const char *name =
            file->role == GENERATED_DERIVATIVE ? NULL : output_tree_name_of(tree, file->path);
        const OutputFile *taken = name ? output_tree_find(tree, name) : NULL;
        g_autoptr(GBytes) text = g_bytes_new_static(file->text, strlen(file->text));
        if (taken && !g_bytes_equal(taken->text, text))
            diagnostics_report(whole->diagnostics, SEVERITY_ERROR, (SourceLocation){0},
                               "unbuildable-name",
                               "two sources would both give the file %s; rename one", name);
        if (name)
            output_tree_put(tree, name, NULL, g_string_new(file->text));
    }
}

void output_tree_add_copies(OutputTree *tree, const Project *project, const Settings *settings) {
    for (unsigned i = 0; i < project->files->len; i++) {
        const char *path = project->files->pdata[i];
        g_autofree char *migrated = names_host_file(path, settings);
        const char *name = output_tree_name_of(tree, path);
        if (name && !output_tree_find(tree, path_inside(migrated, tree->in_root)))
            output_tree_put(tree, name, path, NULL);
    }
}

void output_tree_add_unit(OutputTree *tree, const char *path, const CompileCommand *command,
                          Language language, bool has_main) {
    OutputUnit *unit = g_new(OutputUnit, 1);
    *unit =
        (OutputUnit){g_strdup(output_tree_name_of(tree, path)), command, language, has_main, NULL};
    g_ptr_array_add(tree->units, unit);
}

GPtrArray *output_unit_flags(const OutputTree *tree, const OutputUnit *unit, const char *out_root) {
    GPtrArray *flags = strings_create();
    for (unsigned i = 0; i < unit->command->flags->len; i++) {
        const char *flag = unit->command->flags->pdata[i], *path = flag_path(flag);
        const char *inside = path ? output_tree_name_of(tree, path) : NULL;
        // Kernels in C define what they use, and the user's macros would clash with that.
        if (g_str_has_suffix(unit->name, ".kernels.c") &&
            (path || g_str_has_prefix(flag, "-D") || g_str_has_prefix(flag, "-std=")))
            continue;
        // Headers under -isystem are not migrated, so they are read where they are.
        g_autofree char *moved = inside && !g_str_has_prefix(flag, "-isystem")
                                     ? g_strdup_printf("%.*s%s%s%s", (int)(path - flag), flag,
                                                       out_root, *inside ? "/" : "", inside)
                                     : NULL;
        if (moved)
            strings_add_once(flags, moved);
        else if (flag_suits_language(flag, unit->language))
            strings_add(flags, flag);
    }
    return flags;
}
