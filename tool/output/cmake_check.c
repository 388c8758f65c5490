// Steps are paired by their source and their target. A source's own options come last in its
// command, which is why they can put its flags right.
#include "output/cmake_check.h"

#include "base/paths.h"
#include "base/progress.h"
#include "base/strings.h"
#include "base/tokens.h"
#include "output/cmake_writer.h"
#include "output/files.h"
#include "output/workspace.h"
#include "project/flag_differences.h"
#include "project/names.h"

#include <string.h>

#define REFUSE(check, ...)                                                               \
    diagnostics_report((check)->whole->diagnostics, SEVERITY_ERROR, (SourceLocation){0}, \
                       "build-differs", __VA_ARGS__)

// The files of one target that need the same options.
typedef struct Repair {
    char *target;
    GPtrArray *options, *sources; // Of strings.
} Repair;

typedef struct Comparison {
    const CMakeCheck *check;
    const GPtrArray *steps; // Of the migrated build.
    GPtrArray *repairs;     // Of Repair; or NULL, and then differences are errors.
} Comparison;

static void repair_destroy(Repair *repair) {
    g_free(repair->target);
    g_ptr_array_unref(repair->options);
    g_ptr_array_unref(repair->sources);
    g_free(repair);
}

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
    g_autoptr(GError) failure = NULL;
    GPtrArray *steps = workspace_configure(workspace, lists, check->arguments, options, &failure)
                           ? workspace_record(workspace, lists, check->arguments, &failure)
                           : NULL;
    if (!steps) {
        g_autofree char *cause = replaced(g_strdup(failure->message), out_root, "OUT_ROOT");
        REFUSE(check, "the migrated project does not build, since %s\n", cause);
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

static bool has_same_strings(const GPtrArray *left, const GPtrArray *right) {
    return g_strv_equal((const char **)left->pdata, (const char **)right->pdata);
}

static void add_repair(const Comparison *comparison, const char *target, const char *source,
                       GPtrArray *options) {
    Repair *repair = NULL;
    for (unsigned i = 0; i < comparison->repairs->len; i++) {
        Repair *earlier = comparison->repairs->pdata[i];
        if (g_str_equal(earlier->target, target) && has_same_strings(earlier->options, options))
            repair = earlier;
    }
    if (!repair) {
        repair = g_new(Repair, 1);
        *repair = (Repair){g_strdup(target), g_ptr_array_ref(options), strings_create()};
        g_ptr_array_add(comparison->repairs, repair);
    }
    g_ptr_array_add(repair->sources, path_relative(source, comparison->check->build->folder));
}

static void compare_flags(const Comparison *comparison, const Step *before, const Step *after) {
    const CMakeCheck *check = comparison->check;
    g_autoptr(GPtrArray) options = flag_differences(before, after);
    for (unsigned i = options->len; i-- > 0;) {
        const char *option = options->pdata[i], *path = flag_path(option);
        // FindCUDA gives every file the first.
        if ((g_str_equal(option, "-DNVCC") && !tokens_mention(check->whole->files, "NVCC")) ||
            (path && path_inside(path, check->tree->generated)))
            g_ptr_array_remove_index(options, i);
    }
    g_autofree char *target = cmake_target_of(after->output);
    g_autofree char *shown = path_for_display(before->source);
    if (options->len > 0 && comparison->repairs && target) {
        add_repair(comparison, target, after->source, options);
    } else if (options->len > 0 && !comparison->repairs) {
        g_autofree char *words = g_strjoinv(" ", (char **)options->pdata);
        REFUSE(check, "the migrated build compiles %s otherwise than the original; it needs %s",
               shown, words);
    }
    for (unsigned i = 0; !comparison->repairs && i < after->device_flags->len; i++)
        if (before->language == LANGUAGE_CUDA ||
            !strings_contain(before->device_flags, after->device_flags->pdata[i]))
            REFUSE(check,
                   "the migrated build gives the host compiler %s, which is nvcc's; remove it",
                   (const char *)after->device_flags->pdata[i]);
}

static bool is_for_target(const Step *step, const char *target) {
    g_autofree char *own = cmake_target_of(step->output);
    return g_strcmp0(own, target) == 0;
}

static void compare_step(const Comparison *comparison, const Step *before, GHashTable *paired) {
    const CMakeCheck *check = comparison->check;
    g_autofree char *source = names_host_file(before->source, check->settings);
    g_autofree char *target = cmake_target_of(before->output);
    // FindCUDA's cuda_compile makes objects for no target.
    const bool fits_any = !target || g_str_has_prefix(target, "cuda_compile");
    bool is_found = false;
    for (unsigned i = 0; i < comparison->steps->len; i++) {
        Step *after = comparison->steps->pdata[i];
        if (g_str_equal(after->source, source) && (fits_any || is_for_target(after, target))) {
            is_found = true;
            g_hash_table_add(paired, after);
            compare_flags(comparison, before, after);
        }
    }
    g_autofree char *shown = path_for_display(before->source);
    if (!is_found && !comparison->repairs)
        REFUSE(check, "the build compiles %s%s%s, and the migrated build does not", shown,
               fits_any ? "" : " for ", fits_any ? "" : target);
}

// Of strings: the names of the libraries that a link takes from outside the project, less those
// that the toolkit or the runtime brings.
static GPtrArray *outer_libraries(const Step *link) {
    g_autoptr(GRegex) library = g_regex_new(
        "(?:^-l|^/.*/lib)(?!cutover|(?:pthread|m|dl|rt|c|stdc\\+\\+|gcc(?:_s)?)(?:\\.|$))([^/"
        ".]+)[^/]*$",
        G_REGEX_RAW, 0, NULL);
    GPtrArray *names = strings_create();
    for (unsigned i = 0; i < link->link_flags->len; i++) {
        g_autoptr(GMatchInfo) match = NULL;
        if (g_regex_match(library, link->link_flags->pdata[i], 0, &match))
            g_ptr_array_add(names, g_match_info_fetch(match, 1));
    }
    return names;
}

static void compare_libraries(const CMakeCheck *check, const Step *link, const Step *other,
                              const char *which) {
    g_autoptr(GPtrArray) own = outer_libraries(link), others = outer_libraries(other);
    for (unsigned i = 0; i < own->len; i++)
        if (!strings_contain(others, own->pdata[i]))
            REFUSE(check, "only the %s build links %s with the library %s", which,
                   path_name(link->output), (const char *)own->pdata[i]);
}

static void compare_product(const Comparison *comparison, const Step *before) {
    const CMakeCheck *check = comparison->check;
    for (unsigned i = 0; i < comparison->steps->len; i++) {
        const Step *after = comparison->steps->pdata[i];
        if (after->kind == before->kind && g_str_equal(after->output, before->output)) {
            compare_libraries(check, before, after, "original");
            compare_libraries(check, after, before, "migrated");
            return;
        }
    }
    REFUSE(check, "the build makes %s, and the migrated build does not", path_name(before->output));
}

static void compare(const Comparison *comparison) {
    const CMakeCheck *check = comparison->check;
    g_autoptr(GHashTable) paired = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < check->build->steps->len; i++) {
        const Step *step = check->build->steps->pdata[i];
        if (step->kind == STEP_COMPILE && *step->source)
            compare_step(comparison, step, paired);
        else if (!comparison->repairs && step->kind > STEP_JOIN &&
                 !strstr(step->output, "/CMakeFiles/"))
            compare_product(comparison, step);
    }
    for (unsigned i = 0; !comparison->repairs && i < comparison->steps->len; i++) {
        const Step *step = comparison->steps->pdata[i];
        const char *name = path_inside(step->source, check->tree->in_root);
        const OutputFile *file = name ? output_tree_find(check->tree, name) : NULL;
        if (file && file->source && !g_hash_table_contains(paired, step))
            REFUSE(check, "the migrated build compiles %s where the original did not", name);
    }
}

// A source's properties hold in all the targets of a folder.
static bool is_shared_with_other_target(const Comparison *comparison, const Repair *repair) {
    for (unsigned i = 0; i < comparison->steps->len; i++) {
        const Step *step = comparison->steps->pdata[i];
        g_autofree char *name =
            *step->source ? path_relative(step->source, comparison->check->build->folder) : NULL;
        if (name && strings_contain(repair->sources, name) && !is_for_target(step, repair->target))
            return true;
    }
    return false;
}

static void append_repairs(const Comparison *comparison, const char *name) {
    const CMakeCheck *check = comparison->check;
    size_t size;
    const char *old = g_bytes_get_data(output_tree_find(check->tree, name)->text, &size);
    g_autoptr(GString) added = g_string_new(
        "\n# These files keep the flags that they had when CUDA was a language of its own.\n");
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
    g_autoptr(Workspace) workspace = workspace_create(check->scratch, folder, check->build->folder);
    sandbox_show(workspace->sandbox, check->tree->in_root, REAL_ROOT);
    // Some projects are built with nvcc for their only compiler.
    for (const char *const *key = (const char *const[]){"CC", "CXX", NULL}; *key; key++)
        if (g_getenv(*key) && strstr(g_getenv(*key), "nvcc"))
            sandbox_set_variable(workspace->sandbox, *key, NULL);
    if (!write_tree(check, out_root, error) || !add_surroundings(check, folder, error))
        return false;
    progress_begin("checking the migrated %s", name);
    g_autoptr(GPtrArray) steps = run_migrated(check, workspace, lists, out_root);
    g_autoptr(GPtrArray) repairs = g_ptr_array_new_with_free_func((GDestroyNotify)repair_destroy);
    if (steps)
        compare(&(Comparison){check, steps, repairs});
    if (repairs->len > 0) {
        append_repairs(&(Comparison){check, steps, repairs}, name);
        g_clear_pointer(&steps, g_ptr_array_unref);
        if (!file_replace(lists, file->text, PLAIN_FILE_MODE, error))
            return false;
        workspace_clean(workspace);
        steps = run_migrated(check, workspace, lists, out_root);
    }
    if (steps) {
        compare(&(Comparison){check, steps, NULL});
        soften_refusals(check);
    }
    progress_end();
    return true;
}
