// A source's own options come last in its command, which is why they can put its flags right.
#include "output/cmake_check.h"

#include "base/paths.h"
#include "base/progress.h"
#include "base/strings.h"
#include "output/build_difference.h"
#include "output/cmake_comparison.h"
#include "output/cmake_writer.h"
#include "output/files.h"
#include "output/workspace.h"

#include <string.h>

static bool write_tree(const CMakeCheck *check, const char *out_root, GError **error) {
    for (unsigned i = 0; i < check->tree->files->len; i++) {
        const OutputFile *file = check->tree->files->pdata[i];
        g_autofree char *path = g_build_filename(out_root, file->name, NULL);
        g_autofree char *real = g_build_filename(REAL_ROOT, file->name, NULL);
        if (!(file->text ? file_replace(path, file->text, 0777, error)
                         : workspace_copy_file(file->source, path, real, error)))
            return false;
    }
    return true;
}

// A CMake project that a written build takes in has a check of its own, with its own options.
static bool silence_projects(const CMakeCheck *check, const char *out_root, GError **error) {
    for (unsigned i = 0; !check->build->is_cmake && i < check->project->builds->len; i++) {
        const Build *build = check->project->builds->pdata[i];
        const char *name =
            build->is_cmake ? path_inside(build->folder, check->tree->in_root) : NULL;
        g_autofree char *folder = name ? g_build_filename(out_root, name, NULL) : NULL;
        if (folder && !file_update(folder, "CMakeLists.txt", "", PLAIN_FILE_MODE, error))
            return false;
    }
    return true;
}

// The installed runtime stands in for a vendored one, and builds ask git for a version.
static bool add_surroundings(const CMakeCheck *check, const char *folder, GError **error) {
    g_autofree char *history = g_build_filename(check->build->folder, ".git", NULL);
    g_autofree char *real =
        g_build_filename(REAL_ROOT, path_inside(history, check->tree->in_root), NULL);
    return (!file_is_there(history) || file_update_link(folder, ".git", real, error)) &&
           (!check->settings->vendor_runtime ||
            file_update(
                folder, "cutover-runtime/CMakeLists.txt",
                "set(CMAKE_FIND_PACKAGE_TARGETS_GLOBAL ON)\nfind_package(Cutover REQUIRED)\n"
                "set(Cutover_FOUND TRUE PARENT_SCOPE)\n",
                PLAIN_FILE_MODE, error));
}

// Takes `text`.
static char *replaced(char *text, const char *old, const char *new) {
    GString *result = g_string_new(text);
    g_free(text);
    g_string_replace(result, old, new, 0);
    return g_string_free(result, false);
}

static char *as_in_original(const CMakeCheck *check, const Workspace *workspace, char *text,
                            const char *out_root) {
    return replaced(replaced(text, out_root, check->tree->in_root), workspace->binaries,
                    check->build->binaries);
}

// Of Step, with the paths that the original's have. NULL if the build fails, which is reported.
static GPtrArray *run_migrated(const CMakeCheck *check, const Workspace *workspace,
                               const char *lists, const char *out_root) {
    g_autofree char *package = path_installed("lib/cmake/Cutover");
    g_autoptr(GPtrArray) options = strings_create();
    g_ptr_array_add(options, g_strconcat("-DCutover_DIR=", package, NULL));
    // Nothing is compiled, and a written build asks nothing about its compilers.
    if (!check->build->is_cmake)
        strings_add(options, "-DCMAKE_C_COMPILER_FORCED=ON", "-DCMAKE_CXX_COMPILER_FORCED=ON");
    g_autoptr(GError) failure = NULL;
    GPtrArray *steps = workspace_configure(workspace, lists, check->arguments, options, &failure)
                           ? workspace_record(workspace, lists, check->arguments, &failure)
                           : NULL;
    if (!steps) {
        g_autofree char *cause = replaced(g_strdup(failure->message), out_root, "OUT_ROOT");
        build_difference_report(check->whole->diagnostics,
                                "the migrated project does not build, since %s\n", cause);
    }
    for (unsigned i = 0; steps && i < steps->len; i++) {
        Step *step = steps->pdata[i];
        step->source = as_in_original(check, workspace, step->source, out_root);
        step->output = as_in_original(check, workspace, step->output, out_root);
        for (unsigned j = 0; j < step->flags->len; j++)
            step->flags->pdata[j] =
                as_in_original(check, workspace, step->flags->pdata[j], out_root);
    }
    return steps;
}

// A source's properties hold in all the targets of a folder.
static bool is_shared_with_other_target(const Comparison *comparison, const Repair *repair) {
    for (unsigned i = 0; i < comparison->steps->len; i++) {
        const Step *step = comparison->steps->pdata[i];
        g_autofree char *name =
            *step->source ? path_relative(step->source, comparison->check->build->folder) : NULL;
        if (name && strings_contain(repair->sources, name) &&
            !step_is_for_target(step, repair->target))
            return true;
    }
    return false;
}

static void append_repairs(const Comparison *comparison, const char *name) {
    const CMakeCheck *check = comparison->check;
    size_t size;
    const char *old = g_bytes_get_data(output_tree_find(check->tree, name)->text, &size);
    g_autoptr(GString) added = g_string_new("\n# These files keep the flags that they had ");
    g_string_append(added, check->build->is_cmake ? "when CUDA was a language of its own.\n"
                                                  : "in the original build.\n");
    for (unsigned i = 0; i < comparison->repairs->len; i++) {
        const Repair *repair = comparison->repairs->pdata[i];
        cmake_append_source_options(
            added, &(SourceOptions){repair->target, repair->sources, repair->options,
                                    is_shared_with_other_target(comparison, repair),
                                    check->tree->in_root, check->build});
    }
    if (memmem(old, size, "\r\n", 2))
        g_string_replace(added, "\n", "\r\n", 0);
    output_tree_put(check->tree, name, NULL,
                    g_string_append(g_string_new_len(old, (gssize)size), added->str));
}

// The migrated build has run, so it does not need what was refused in its files.
static void soften_refusals(const CMakeCheck *check) {
    Diagnostics *diagnostics = check->whole->diagnostics;
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    g_ptr_array_extend(all, (GPtrArray *)diagnostics_sorted(diagnostics), NULL, NULL);
    for (unsigned i = 0; i < all->len; i++) {
        const Diagnostic *refusal = all->pdata[i];
        if (!g_str_equal(refusal->name, "cmake-unsupported") ||
            !path_inside(refusal->location.file->path, check->build->folder))
            continue;
        const SourceLocation location = refusal->location;
        g_autofree char *message = g_strdup(refusal->message);
        diagnostics_remove(diagnostics, refusal);
        diagnostics_report(diagnostics, SEVERITY_WARNING, location, "cmake-unsupported", "%s",
                           message);
    }
}

bool cmake_check(const CMakeCheck *check, GError **error) {
    const char *inside = path_inside(check->build->folder, check->tree->in_root);
    g_autofree char *name = inside ? g_build_filename(inside, "CMakeLists.txt", NULL) : NULL;
    const OutputFile *file = name ? output_tree_find(check->tree, name) : NULL;
    if (!file || !file->text)
        return true;
    g_autofree char *out_root = g_build_filename(check->scratch, "out", NULL);
    g_autofree char *lists = g_build_filename(out_root, name, NULL);
    g_autofree char *folder = g_path_get_dirname(lists);
    g_autoptr(Workspace) workspace = workspace_create(
        check->scratch, folder, check->build->is_cmake ? check->build->folder : folder);
    sandbox_show(workspace->sandbox, check->tree->in_root, REAL_ROOT);
    // Some projects are built with nvcc for their only compiler.
    for (const char *const *key = (const char *const[]){"CC", "CXX", NULL}; *key; key++)
        if (g_getenv(*key) && strstr(g_getenv(*key), "nvcc"))
            sandbox_set_variable(workspace->sandbox, *key, NULL);
    if (!write_tree(check, out_root, error) || !silence_projects(check, out_root, error) ||
        !add_surroundings(check, folder, error))
        return false;
    progress_begin("checking the migrated %s", name);
    g_autoptr(GPtrArray) steps = run_migrated(check, workspace, lists, out_root);
    g_autoptr(GPtrArray) repairs = repairs_create();
    if (steps)
        comparison_run(&(Comparison){check, steps, repairs});
    if (repairs->len > 0) {
        append_repairs(&(Comparison){check, steps, repairs}, name);
        g_clear_pointer(&steps, g_ptr_array_unref);
        if (!file_replace(lists, file->text, PLAIN_FILE_MODE, error))
            return false;
        workspace_clean(workspace);
        steps = run_migrated(check, workspace, lists, out_root);
    }
    if (steps)
        comparison_run(&(Comparison){check, steps, NULL});
    if (steps && check->build->is_cmake)
        soften_refusals(check);
    progress_end();
    return true;
}

bool cmake_check_written(const CMakeCheck *check, bool is_written, GError **error) {
    bool is_needed = false;
    for (unsigned i = 0; i < check->project->builds->len; i++)
        is_needed |= !((const Build *)check->project->builds->pdata[i])->is_cmake;
    g_autofree char *binaries = g_build_filename(check->scratch, "build", NULL);
    g_autoptr(GPtrArray) none = strings_create();
    const Build build = {.folder = check->tree->in_root, .binaries = binaries};
    CMakeCheck own = *check;
    own.build = &build;
    own.arguments = none;
    if (is_needed && !is_written)
        comparison_run(&(Comparison){&own, none, NULL});
    return !is_needed || !is_written || cmake_check(&own, error);
}
