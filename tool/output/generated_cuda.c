// The copy is compiled in another folder, and in another tree, than the file was generated for. So
// it must name neither, and must find the same headers there.
#include "output/generated_cuda.h"

#include "base/paths.h"
#include "base/strings.h"
#include "output/build_difference.h"
#include "output/files.h"

#include <string.h>

// The folder, in the build's, of the target that the step compiles for. NULL if there is none.
static char *target_folder(const Build *build, const Step *step) {
    const char *end = strstr(step->output, "/CMakeFiles/");
    g_autofree char *folder = end ? g_strndup(step->output, (size_t)(end - step->output)) : NULL;
    return folder ? g_strdup(path_inside(folder, build->binaries)) : NULL;
}

static bool is_in_searched_folder(const Step *step, const char *name, const char *other_than) {
    for (unsigned i = 0; i < step->flags->len; i++) {
        const char *folder = flag_path(step->flags->pdata[i]);
        g_autofree char *path = folder ? g_build_filename(folder, name, NULL) : NULL;
        if (path && file_is_there(path))
            return !g_str_equal(folder, other_than);
    }
    return false;
}

// Whether the text includes a file from beside it, whose name the flags lead to another file for.
static bool has_hidden_neighbour(const Step *step, const char *folder, const char *text) {
    g_autoptr(GRegex) include = g_regex_new("#\\s*include\\s*\"([^\"]+)\"", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(include, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        g_autofree char *beside = g_build_filename(folder, name, NULL);
        if (file_is_there(beside) && is_in_searched_folder(step, name, folder))
            return true;
    }
    return false;
}

// NULL if there is none. `home` is where the copy would be, and `lists` the target's build file.
static const char *find_obstacle(const Harvest *harvest, const Step *step, const char *path,
                                 const char *text, const char *home, const char *lists) {
    g_autofree char *folder = g_path_get_dirname(path), *rival = path_with_extension(path, ".cpp");
    if (!path_inside(path, harvest->build->binaries))
        return "among the sources, where it would overwrite the migrated one; generate it in the "
               "build folder";
    if (!text)
        return "and deletes it again; keep it";
    if (!lists || !strings_contain(harvest->project->files, lists))
        return "for a target whose CMakeLists.txt is not known; list it in a target of a folder "
               "that is built under its own name";
    if (strstr(text, harvest->build->folder) || strstr(text, harvest->request->scratch))
        return "with the path of the source or build folder in it; pass that path as a macro or an "
               "include folder";
    if (file_is_there(home) || (path_is_cuda(path) && file_is_there(rival)))
        return "under a name that its migrated file cannot take; rename it";
    return has_hidden_neighbour(step, folder, text)
               ? "beside a header whose name an include folder has too; rename that header"
               : NULL;
}

static gboolean is_same_use(const void *left, const void *right) {
    const GeneratedSource *one = left, *other = right;
    return g_str_equal(one->lists, other->lists) && g_str_equal(one->kept, other->kept);
}

// Takes `source`.
static void note(Build *build, GeneratedSource *source) {
    if (g_ptr_array_find_with_equal_func(build->generated_sources, source, is_same_use, NULL))
        generated_source_destroy(source);
    else
        g_ptr_array_add(build->generated_sources, source);
}

bool generated_cuda_keep(const Harvest *harvest, const char *path, Step *step, GError **error) {
    Build *build = harvest->build;
    g_autofree char *text = NULL, *target = target_folder(build, step);
    size_t size = 0;
    if (path_inside(path, build->binaries) && g_file_test(path, G_FILE_TEST_IS_REGULAR))
        g_file_get_contents(path, &text, &size, NULL);
    g_autofree char *home = g_build_filename(build->folder, CONFIGURED_FOLDER,
                                             path_inside(path, build->binaries), NULL);
    g_autofree char *lists =
        target ? g_build_filename(build->folder, target, "CMakeLists.txt", NULL) : NULL;
    const char *obstacle = find_obstacle(harvest, step, path, text, home, lists);
    if (obstacle) {
        build_difference_report(harvest->request->diagnostics,
                                "CMake generates the CUDA file %s %s", path_name(path), obstacle);
        return true;
    }
    g_autofree char *from = g_build_filename(build->binaries, target, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, size);
    g_free(step->source);
    step->source = g_strconcat(harvest->project->generated, home, NULL);
    g_ptr_array_add(step->flags, g_strconcat("-isystem", folder, NULL));
    const GeneratedSource source = {g_steal_pointer(&lists), path_relative(path, from),
                                    g_strdup(step->source),
                                    g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes)};
    note(build, g_memdup2(&source, sizeof source));
    return file_replace(step->source, bytes, PLAIN_FILE_MODE, error);
}
