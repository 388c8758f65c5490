// A generated file is kept under the project's `generated` folder, at its whole path.
#include "output/harvest.h"

#include "base/paths.h"
#include "base/strings.h"
#include "output/build_difference.h"
#include "output/files.h"
#include "output/generated_cuda.h"
#include "output/toolkit.h"
#include "output/workspace.h"

#include <string.h>

static bool may_be_included(const char *path) {
    return path_is_header(path) || language_of_path(path, &(Language){0}) ||
           string_is_any(path_extension(path), ".inc", ".def", ".tcc", ".ipp", ".tpp", ".tbl");
}

// Dates and versions are in strings and comments, and change from one build to the next.
static char *code_of(const char *path) {
    g_autofree char *text = NULL;
    g_autoptr(GRegex) prose =
        g_regex_new("\"[^\"\\n]*\"|//.*|(?s:/\\*.*?\\*/)|\\s+", G_REGEX_RAW, 0, NULL);
    return g_file_get_contents(path, &text, NULL, NULL)
               ? g_regex_replace_literal(prose, text, -1, 0, "", 0, NULL)
               : NULL;
}

static void check_unchanged(const Harvest *harvest, const char *made, const char *home) {
    g_autoptr(GBytes) after = file_read(made, NULL), before = file_read(home, NULL);
    if (!after || !before || g_bytes_equal(after, before))
        return;
    g_autofree char *new_code = code_of(made), *old_code = code_of(home);
    g_autofree char *shown = path_for_display(home);
    if (g_strcmp0(new_code, old_code) != 0)
        build_difference_report(
            harvest->request->diagnostics,
            "the build writes %s afresh, and the one that is there differs; delete it, and "
            "migrate again",
            shown);
}

// Adds to `folders` those of the kept headers.
static bool keep_generated(const Harvest *harvest, const char *from, const char *home_folder,
                           GPtrArray *folders, GError **error) {
    g_autoptr(GPtrArray) entries = path_list(from, "", NULL);
    for (unsigned i = 0; entries && i < entries->len; i++) {
        const char *made = entries->pdata[i];
        g_autofree char *home = g_build_filename(home_folder, path_name(made), NULL);
        g_autofree char *kept = g_strconcat(harvest->project->generated, home, NULL);
        if (g_file_test(made, G_FILE_TEST_IS_SYMLINK) || project_is_build_folder(made) ||
            g_str_has_suffix(made, "/meson-private"))
            continue;
        if (g_file_test(made, G_FILE_TEST_IS_DIR)) {
            if (!keep_generated(harvest, made, home, folders, error))
                return false;
        } else if (may_be_included(made) && file_is_there(home)) {
            check_unchanged(harvest, made, home);
        } else if (may_be_included(made) && g_file_test(made, G_FILE_TEST_IS_REGULAR)) {
            g_autofree char *folder = g_path_get_dirname(kept);
            strings_add_once(folders, folder);
            if (!file_move(made, kept, error))
                return false;
        }
    }
    return true;
}

static char *home_of_binaries(const Harvest *harvest) {
    return g_build_filename(harvest->build->folder, CONFIGURED_FOLDER, NULL);
}

// The path that a file of the sandbox has, or would have, among the real ones.
static char *home_of(const Harvest *harvest, const char *path) {
    const char *linked = path_inside(path, REAL_ROOT);
    const char *built = path_inside(path, harvest->build->binaries);
    g_autofree char *binaries = home_of_binaries(harvest);
    return linked                               ? g_build_filename(harvest->root, linked, NULL)
           : built && !harvest->build->is_cmake ? g_build_filename(binaries, built, NULL)
                                                : g_strdup(path);
}

// NULL where nothing was generated.
static char *kept_path(const Harvest *harvest, const char *home) {
    g_autofree char *kept = g_strconcat(harvest->project->generated, home, NULL);
    return file_is_there(kept) ? g_steal_pointer(&kept) : NULL;
}

static char *repository_of(const char *folder) {
    for (char *top = g_strdup(folder);;) {
        g_autofree char *history = g_build_filename(top, ".git", NULL), *inner = top;
        if (g_str_equal(top, "/") || g_str_equal(top, g_get_home_dir()))
            return NULL;
        if (file_is_there(history))
            return g_steal_pointer(&inner);
        top = g_path_get_dirname(inner);
    }
}

// A build may list ../common/util.cpp. What is near no part of the project is installed, and so is
// a folder of headers that the build names by an absolute path, outside the project's repository.
static bool is_the_projects(const Harvest *harvest, const char *path, bool is_nearby) {
    const char *in_root = harvest->request->in_root;
    g_autofree char *top = in_root     ? path_resolve(in_root, NULL)
                           : is_nearby ? path_common_folder(path, harvest->folder)
                                       : repository_of(harvest->folder);
    bool is_inside = path_inside(path, harvest->root) ||
                     (top && !g_str_equal(top, "/") && path_inside(path, top));
    for (unsigned i = 0; i < harvest->project->folders->len; i++)
        is_inside |= path_inside(path, harvest->project->folders->pdata[i]) != NULL;
    return is_inside && !path_inside(path, harvest->request->scratch);
}

static void add_path_flag(const Harvest *harvest, const Step *step, const char *flag,
                          GPtrArray *flags) {
    const char *path = flag_path(flag);
    g_autofree char *name = g_strndup(flag, (size_t)(path - flag));
    g_autofree char *home = home_of(harvest, path), *kept = kept_path(harvest, home);
    const bool is_file = g_str_equal(name, "-include");
    const bool is_own = is_the_projects(harvest, home, strings_contain(step->nearby, path));
    if (path_inside(home, harvest->request->scratch) &&
        !path_inside(home, harvest->build->binaries))
        return;
    if (file_is_there(home))
        g_ptr_array_add(flags, g_strconcat(is_own || is_file ? name : "-isystem", home, NULL));
    if (kept && is_own)
        g_ptr_array_add(flags, g_strconcat(is_file ? name : "-I", kept, NULL));
}

static void translate_flags(const Harvest *harvest, Step *step, const GPtrArray *generated) {
    g_autoptr(GPtrArray) recorded = step->flags;
    step->flags = strings_create();
    for (unsigned i = 0; i < recorded->len; i++) {
        if (flag_path(recorded->pdata[i]))
            add_path_flag(harvest, step, recorded->pdata[i], step->flags);
        else
            strings_add(step->flags, recorded->pdata[i]);
    }
    // A generated file and its neighbours find each other with no flag.
    for (unsigned i = 0; !harvest->build->is_cmake && i < generated->len; i++) {
        const char *home = project_home_of(harvest->project->generated, generated->pdata[i]);
        g_autofree char *kept_flag = g_strconcat("-I", generated->pdata[i], NULL);
        g_autofree char *home_flag = g_strconcat("-I", home, NULL);
        strings_add_once(step->flags, kept_flag);
        if (file_is_there(home))
            strings_add_once(step->flags, home_flag);
    }
    for (unsigned i = 0; harvest->build->is_cmake && i < generated->len; i++)
        g_ptr_array_add(step->flags, g_strconcat("-isystem", generated->pdata[i], NULL));
}

static bool translate_source(const Harvest *harvest, Step *step, GError **error) {
    g_autofree char *recorded = step->source, *home = home_of(harvest, recorded);
    g_autofree char *kept = kept_path(harvest, home), *shown = path_for_display(home);
    const bool is_generated = kept || path_inside(home, harvest->build->binaries);
    // What is built elsewhere, as in /tmp, tests the compiler.
    const bool is_kept = path_inside(step->output, harvest->root) ||
                         path_inside(step->output, harvest->build->binaries) ||
                         g_str_has_prefix(step->output, "/tmp/.cutover");
    const bool is_own = is_kept && !path_inside(recorded, REAL_ROOT) &&
                        !(is_generated && harvest->build->is_cmake) &&
                        is_the_projects(harvest, home, true) && (kept || file_is_there(home));
    step->source = g_strdup(!is_own ? "" : kept ? kept : home);
    if (is_generated && harvest->build->is_cmake && step->language == LANGUAGE_CUDA &&
        !strstr(home, "/CMakeFiles/") && !generated_cuda_keep(harvest, home, step, error))
        return false;
    if (*step->source && step->kind == STEP_DEVICE_CODE)
        build_difference_report(harvest->request->diagnostics,
                                "the build compiles %s to PTX or a cubin, which has no counterpart",
                                shown);
    return true;
}

static bool holds_libraries(const char *folder) {
    g_autoptr(GPtrArray) archives = path_list(folder, ".a", NULL),
                         shared = path_list(folder, ".so", NULL);
    return archives && shared && archives->len + shared->len > 0;
}

// The runtime takes the place of the toolkit's libraries, and the build's own are targets.
static void translate_link(const Harvest *harvest, Step *step) {
    g_autoptr(GPtrArray) recorded = step->link_flags;
    step->link_flags = strings_create();
    for (unsigned i = 0; i < recorded->len; i++) {
        const char *flag = recorded->pdata[i], *path = strchr(flag, '/');
        g_autofree char *home = path ? home_of(harvest, path) : NULL;
        g_autofree char *headers = home ? g_build_filename(home, "..", "include", NULL) : NULL;
        if (!harvest->build->is_cmake && *flag != '-' && path && !file_is_there(home) &&
            path_inside(home, harvest->root))
            build_difference_report(
                harvest->request->diagnostics,
                "the build links %s into %s, and no C, C++ or CUDA compiler made it; add "
                "it to CMakeLists.txt",
                path_name(home), path_name(step->output));
        else if (!path && !g_str_equal(flag, "-shared") && !toolkit_names_unserved_library(flag))
            strings_add(step->link_flags, flag);
        else if (path && file_is_there(home) && !is_toolkit_folder(headers) &&
                 (!g_str_has_prefix(flag, "-L") || holds_libraries(home)) &&
                 !path_inside(home, harvest->request->scratch))
            g_ptr_array_add(step->link_flags,
                            g_strdup_printf("%.*s%s", (int)(path - flag), flag, home));
    }
}

bool harvest_build(const Harvest *harvest, GError **error) {
    const Build *build = harvest->build;
    g_autoptr(GPtrArray) generated = strings_create();
    g_autofree char *binaries = home_of_binaries(harvest);
    if (!keep_generated(harvest, harvest->copy, harvest->root, generated, error) ||
        (!build->is_cmake && !keep_generated(harvest, build->binaries, binaries, generated, error)))
        return false;
    for (unsigned i = 0; i < build->steps->len; i++) {
        Step *step = build->steps->pdata[i];
        if (*step->source) {
            if (!translate_source(harvest, step, error))
                return false;
            translate_flags(harvest, step, generated);
        }
        translate_link(harvest, step);
    }
    return true;
}
