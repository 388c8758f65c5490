// The copy of the project stands at the project's own path. So the commands name the real files,
// however the build spells their folder.
#include "output/probe.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/progress.h"
#include "base/strings.h"
#include "output/files.h"
#include "output/harvest.h"
#include "output/toolkit.h"
#include "output/workspace.h"
#include "project/steps.h"
#include "recorder/places.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>

enum { SURROUNDINGS_LIMIT = 50000, WIDENINGS_LIMIT = 4 };

typedef struct Probe {
    Project *project;
    const ProbeRequest *request;
    const char *folder; // The input folder.
    const char *build_file;
    char *root; // What the copy stands for: that folder, or one above it.
    bool has_every_library;
    const char *copy;
    gint64 newest_source;   // In the real folder.
    gint64 time_of_sources; // In the copy.
} Probe;

static gint64 time_of(const char *path) {
    struct stat status = {0};
    stat(path, &status);
    return (gint64)status.st_mtim.tv_sec * G_USEC_PER_SEC + status.st_mtim.tv_nsec / 1000;
}

// Every source becomes newer than what was built from it, so make runs each command. Text that
// was newer than all sources stays so, and other files keep their order. --always-make would also
// remake the makefiles, and lose what was edited in them.
static bool set_time_of_copy(const Probe *probe, const char *copy, const char *path,
                             GError **error) {
    g_autoptr(GBytes) text =
        g_file_test(copy, G_FILE_TEST_IS_SYMLINK) ? NULL : file_read(copy, NULL);
    if (!text)
        return true;
    size_t size;
    const char *bytes = g_bytes_get_data(text, &size);
    const gint64 age = probe->newest_source - time_of(path);
    gint64 time = probe->time_of_sources;
    const bool is_source = language_of_path(path, &(Language){0});
    // A second becomes a microsecond, so that no time is in the future.
    if (!is_source && age < 0 && size > 0 && !memchr(bytes, '\0', size))
        time += MIN(1 - age / G_USEC_PER_SEC, G_USEC_PER_SEC);
    else if (!is_source)
        time -= MAX(age, 0) + G_USEC_PER_SEC;
    const struct timespec moment = {time / G_USEC_PER_SEC, time % G_USEC_PER_SEC * 1000};
    return utimensat(AT_FDCWD, copy, (struct timespec[]){moment, moment}, 0) == 0 ||
           error_set(error, "cannot set the time of %s: %s", copy, g_strerror(errno));
}

static bool copy_file(const Probe *probe, const char *path, const char *copy, const char *real,
                      GError **error) {
    const Migration *unpinned = probe->request->unpinned;
    for (unsigned i = 0; i < unpinned->files->len; i++) {
        const SourceFile *file = unpinned->files->pdata[i];
        if (!g_str_equal(file->path, path))
            continue;
        g_autoptr(GBytes) text =
            g_string_free_to_bytes(edits_apply(unpinned->edits, file, unpinned->diagnostics, NULL));
        return file_replace(copy, text, PLAIN_FILE_MODE, error);
    }
    return workspace_copy_file(path, copy, real, error) &&
           set_time_of_copy(probe, copy, path, error);
}

// The build may read what is not migrated, such as .git or an excluded folder. Those are links to
// the real ones, and so are the files around the input folder.
static bool copy_folder(const Probe *probe, const char *folder, GHashTable *own, unsigned *room,
                        GError **error) {
    g_autofree char *own_copy =
        g_build_filename(probe->copy, path_inside(folder, probe->root), NULL);
    g_autoptr(GPtrArray) entries = path_list(folder, "", NULL);
    bool is_done = file_make_folder(own_copy, error);
    for (unsigned i = 0; is_done && entries && i < entries->len; i++) {
        const char *path = entries->pdata[i], *name = path_inside(path, probe->root);
        g_autofree char *copy = g_build_filename(probe->copy, name, NULL);
        g_autofree char *real = g_build_filename(REAL_ROOT, name, NULL);
        const bool is_link = g_file_test(path, G_FILE_TEST_IS_SYMLINK);
        const bool is_folder = !is_link && g_file_test(path, G_FILE_TEST_IS_DIR);
        const bool is_around = !path_inside(path, probe->folder);
        if (is_around && (*room)-- == 0)
            return error_set(error, "it writes outside its folder, and %s has more than %d files",
                             probe->root, SURROUNDINGS_LIMIT);
        g_autoptr(GPtrArray) inner = is_folder && !is_around ? path_list(path, "", NULL) : NULL;
        if (is_folder &&
            (g_hash_table_contains(own, path) || (inner && inner->len == 0) ||
             (is_around && *path_name(path) != '.' && !path_inside(probe->request->scratch, path))))
            is_done = copy_folder(probe, path, own, room, error);
        else if (is_link || g_hash_table_contains(own, path) ||
                 (!is_folder && language_of_path(path, &(Language){0})))
            is_done = copy_file(probe, path, copy, real, error);
        else if (!is_folder || !project_is_build_folder(path))
            is_done = file_replace_link(copy, real, error);
    }
    return is_done;
}

static bool copy_project(Probe *probe, GError **error) {
    const GPtrArray *files = probe->project->files;
    g_autoptr(GHashTable) own = string_set_create();
    probe->time_of_sources = g_get_real_time() - 2 * (gint64)G_USEC_PER_SEC;
    for (unsigned i = 0; i < files->len; i++) {
        if (language_of_path(files->pdata[i], &(Language){0}))
            probe->newest_source = MAX(probe->newest_source, time_of(files->pdata[i]));
        g_autofree char *path = g_strdup(files->pdata[i]);
        while (strchr(path, '/') && string_set_add(own, path))
            *strrchr(path, '/') = '\0';
    }
    return copy_folder(probe, probe->root, own, &(unsigned){SURROUNDINGS_LIMIT}, error);
}

// CMake runs a program to learn the `native` architecture, and the C target always has a device.
static bool provide_toolkit(const Probe *probe, const Workspace *workspace, GError **error) {
    g_autofree char *toolkit = g_build_filename(probe->request->scratch, "cuda", NULL);
    g_autofree char *nvcc = g_build_filename(toolkit, "bin", "nvcc", NULL);
    g_autofree char *link = g_strconcat(workspace->scratch, RECORDER_NVCC, NULL);
    if (!toolkit_write(toolkit, probe->request->rules, &(Settings){.target = TARGET_C},
                       "--target c", error) ||
        (probe->has_every_library && !toolkit_add_unserved_libraries(toolkit, error)))
        return false;
    sandbox_show(workspace->sandbox, toolkit, toolkit);
    g_auto(GStrv) before = g_get_environ(), after = toolkit_enter(toolkit, g_get_environ());
    for (char **entry = after; *entry; entry++) {
        g_autofree char *name = g_strndup(*entry, strcspn(*entry, "="));
        if (!g_strv_contains((const char *const *)before, *entry))
            sandbox_set_variable(workspace->sandbox, name, g_environ_getenv(after, name));
    }
    g_autoptr(GPtrArray) places = toolkit_find_places(probe->project->files);
    for (unsigned i = 0; i < places->len; i++)
        if (!path_inside(probe->root, places->pdata[i]))
            sandbox_show(workspace->sandbox, toolkit, places->pdata[i]);
    return file_replace_link(link, nvcc, error);
}

static bool compiles_anything(const GPtrArray *steps) {
    for (unsigned i = 0; i < steps->len; i++)
        if (*((const Step *)steps->pdata[i])->source)
            return true;
    return false;
}

static bool run_build(Probe *probe, const char *scratch, GError **error) {
    const ProbeRequest *request = probe->request;
    g_autofree char *copy = g_build_filename(scratch, "copy", NULL);
    probe->copy = copy;
    g_autoptr(Workspace) workspace = workspace_create(scratch, copy, probe->root);
    sandbox_show(workspace->sandbox, probe->root, REAL_ROOT);
    g_autoptr(GPtrArray) options = strings_create();
    // --build-arg may name a compiler, for a project that insists on one.
    strings_add(options, "-DCMAKE_CUDA_COMPILER=nvcc");
    if (!copy_project(probe, error) || !provide_toolkit(probe, workspace, error) ||
        !workspace_configure(workspace, probe->build_file, request->arguments, options, error))
        return false;
    g_autoptr(GPtrArray) steps =
        workspace_record(workspace, probe->build_file, request->arguments, error);
    if (!steps)
        return false;
    if (!compiles_anything(steps))
        return error_set(error, "it compiled nothing");
    Build *build = project_add_build(probe->project, probe->build_file, workspace->binaries,
                                     g_steal_pointer(&steps));
    const Harvest harvest = {probe->project, request, build, probe->folder, probe->root, copy};
    if (!harvest_build(&harvest, error))
        return false;
    steps_add_to_database(build->steps, build->is_cmake, probe->project->database);
    return true;
}

// An optional library that Cutover lacks must not be found, and one that is needed must be, so that
// its uses are reported. Only a failure tells them apart, or shows that the build writes above its
// folder.
static bool adapt_to_failure(Probe *probe, const char *failure, unsigned attempt) {
    if (!probe->has_every_library && toolkit_names_unserved_library(failure))
        return probe->has_every_library = true;
    char *parent = g_path_get_dirname(probe->root);
    g_free(probe->root);
    probe->root = parent;
    return attempt < WIDENINGS_LIMIT && strstr(failure, "Read-only file system") &&
           strchr(parent + 1, '/') && !g_str_equal(parent, g_get_home_dir());
}

static bool ask_build(Probe *probe, GError **error) {
    g_autofree char *shown = path_for_display(probe->build_file);
    progress_begin("running %s", shown);
    g_autoptr(GError) failure = NULL;
    for (unsigned attempt = 0; !failure || adapt_to_failure(probe, failure->message, attempt);
         attempt++) {
        g_autofree char *scratch = g_strdup_printf("%s/%u.%u", probe->request->scratch,
                                                   probe->project->builds->len, attempt);
        g_clear_error(&failure);
        if (run_build(probe, scratch, &failure))
            break;
    }
    progress_end();
    return !failure ||
           error_set(error,
                     "cannot learn the flags of %s: %s\nGive the build its options and goals with "
                     "--build-arg, or pass a compile_commands.json with -p, or the build's -I and "
                     "-D flags with --ignore-build [%s]",
                     shown, failure->message, "flags-unknown");
}

static bool builds_cuda(const Probe *probe, const char *build_file, const char *folder) {
    for (unsigned i = 0; i < probe->project->files->len; i++)
        if (path_is_cuda(probe->project->files->pdata[i]) &&
            path_inside(probe->project->files->pdata[i], folder))
            return true;
    const SourceFile *file = sources_load(probe->request->sources, build_file, NULL);
    return file && g_regex_match_simple("(?i)nvcc|\\.cu\\b", file->text, G_REGEX_RAW, 0);
}

// Of strings: the build file of the input folder, or else the uppermost ones in it that build CUDA.
static GPtrArray *find_build_files(const Probe *probe) {
    GPtrArray *found = strings_create();
    g_autofree char *own = build_file_of(probe->folder);
    if (own)
        strings_add(found, own);
    g_autoptr(GHashTable) seen = string_set_create();
    g_autofree char *taken = NULL;
    for (unsigned i = 0; !own && i < probe->project->files->len; i++) {
        const char *path = probe->project->files->pdata[i];
        for (const char *rest = path_inside(path, probe->folder);
             rest && !(taken && path_inside(path, taken)) && (rest = strchr(rest, '/')); rest++) {
            g_autofree char *folder = g_strndup(path, (size_t)(rest - path));
            g_autofree char *file = string_set_add(seen, folder) ? build_file_of(folder) : NULL;
            if (file && builds_cuda(probe, file, folder)) {
                strings_add(found, file);
                g_free(taken);
                taken = g_steal_pointer(&folder);
            }
        }
    }
    return found;
}

bool probe_builds(Project *project, const ProbeRequest *request, GError **error) {
    project->generated = g_build_filename(request->scratch, "generated", NULL);
    bool is_read = true;
    for (unsigned i = 0; is_read && i < project->folders->len; i++) {
        Probe probe = {
            .project = project, .request = request, .folder = project->folders->pdata[i]};
        g_autoptr(GPtrArray) files = find_build_files(&probe);
        for (unsigned j = 0; is_read && j < files->len; j++) {
            probe.build_file = files->pdata[j];
            probe.root = g_strdup(probe.folder);
            is_read = ask_build(&probe, error);
            g_free(probe.root);
        }
    }
    return is_read;
}
