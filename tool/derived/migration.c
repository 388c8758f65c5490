// A migration derives from its own IR, so it parses no kernel file. It writes what a refresh would.
#include "derived/migration.h"

#include "base/paths.h"
#include "derived/forms.h"
#include "device/derivative.h"
#include "project/names.h"

// Takes `name` and `text`.
static void add_file(OutputTree *tree, char *name, char *text, const CompileCommand *command) {
    g_autofree char *path = g_build_filename(tree->in_root, name, NULL);
    output_tree_put(tree, name, NULL, g_string_new(text));
    output_tree_set_unit(tree, path, command->path);
    g_free(name);
    g_free(text);
}

void derived_add_to_tree(OutputTree *tree, const GeneratedFile *derivative,
                         const CompileCommand *command, Diagnostics *diagnostics) {
    const char *name = output_tree_name_of(tree, derivative->path);
    if (!name)
        return;
    const Target target =
        g_str_has_suffix(name, derivative_suffix(TARGET_C)) ? TARGET_C : TARGET_OPENCL;
    g_autofree char *kernel_file =
        g_strdup_printf("%.*s.cl", (int)(strlen(name) - strlen(derivative_suffix(target))), name);
    g_autoptr(GError) error = NULL;
    g_autoptr(KernelSource) source = kernel_source_open(kernel_file, tree, &error);
    g_autofree char *table = source ? forms_new_table(source) : NULL;
    char *text = source ? forms_finish(source, derivative->text, target, table, &error) : NULL;
    if (!text) {
        diagnostics_report(diagnostics, SEVERITY_ERROR, (SourceLocation){0}, "unit-failed",
                           "nothing could be derived from %s: %s", kernel_file,
                           error ? error->message : "it was not written");
        return;
    }
    add_file(tree, names_generated_file(kernel_file, derivative_suffix(target)), text, command);
    add_file(tree, names_generated_file(kernel_file, NAMES_TIE_SUFFIX),
             forms_tie(source, table, target), command);
    if (target == TARGET_C) {
        add_file(tree, g_strdup(name), forms_stand_in(source), command);
        output_tree_add_unit(tree, derivative->path, command, LANGUAGE_C, false);
    }
}
