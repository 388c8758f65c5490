// Runs a project's build tool in a sandbox, where a copy of the project stands at the project's own
// path. So the commands name the real files, however the build spells their folder.
#include "output/probe.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/sandbox.h"
#include "base/strings.h"
#include "output/files.h"
#include "output/toolkit.h"
#include "project/names.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// Larger files are data, which the build reads through a link.
enum { LARGEST_COPIED_FILE = 1 << 20, TIME_LIMIT_SECONDS = 120 };
// Where the sandbox shows the real folder, read-only.
#define REAL_FOLDER "/tmp/.cutover-project"

typedef struct Probe {
    const Project *project;
    const char *folder;
    const ProbeRequest *request;
    const char *scratch;
    const char *copy;
    Sandbox *sandbox;
    GHashTable *originals;  // From the path at which the build sees a file to that of its source.
    gint64 newest_source;   // In the real folder.
    gint64 time_of_sources; // In the copy.
} Probe;

static GBytes *text_of_copy(const Probe *probe, const char *path) {
    const GPtrArray *edited = probe->request->build_files->files;
    for (unsigned i = 0; i < edited->len; i++)
        if (strcmp(((const SourceFile *)edited->pdata[i])->path, path) == 0)
            return g_string_free_to_bytes(
                edits_apply(probe->request->build_files->edits, edited->pdata[i],
                            probe->request->build_files->diagnostics, NULL));
    g_autoptr(GBytes) text = file_read(path, NULL);
    return text && (g_bytes_get_size(text) <= LARGEST_COPIED_FILE ||
                    language_of_path(path, &(Language){0}))
               ? g_steal_pointer(&text)
               : NULL;
}

static gint64 time_of(const char *path) {
    struct stat status = {0};
    stat(path, &status);
    return (gint64)status.st_mtim.tv_sec * G_USEC_PER_SEC + status.st_mtim.tv_nsec / 1000;
}

// Every source becomes newer than what was built from it, so make lists each command. Text that
// was newer than all sources stays so, and other files keep their order. --always-make would also
// remake the makefiles, and lose what was edited in them.
static bool set_time_of_copy(const Probe *probe, const char *copy, const char *path, GBytes *text,
                             GError **error) {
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

static bool copy_entry(const Probe *probe, const char *path, const char *seen, GError **error) {
    g_autofree char *copy = g_build_filename(probe->copy, path_inside(seen, probe->folder), NULL);
    g_autofree char *target = g_file_read_link(path, NULL);
    g_autoptr(GBytes) text = target ? NULL : text_of_copy(probe, path);
    if (text)
        return file_replace(copy, text, access(path, X_OK) == 0 ? 0777 : 0666, error) &&
               set_time_of_copy(probe, copy, path, text, error);
    if (!target)
        target = g_build_filename(REAL_FOLDER, path_inside(path, probe->folder), NULL);
    return file_replace_link(copy, target, error);
}

static bool copy_project(Probe *probe, bool renames, GError **error) {
    probe->time_of_sources = g_get_real_time() - G_USEC_PER_SEC;
    for (unsigned i = 0; i < probe->project->files->len; i++)
        if (language_of_path(probe->project->files->pdata[i], &(Language){0}))
            probe->newest_source =
                MAX(probe->newest_source, time_of(probe->project->files->pdata[i]));
    for (unsigned i = 0; i < probe->project->files->len; i++) {
        const char *path = probe->project->files->pdata[i];
        if (!path_inside(path, probe->folder))
            continue;
        char *seen = renames && !g_file_test(path, G_FILE_TEST_IS_SYMLINK)
                         ? names_host_file(path, probe->request->settings)
                         : g_strdup(path);
        g_hash_table_replace(probe->originals, seen, (char *)path);
        if (!copy_entry(probe, path, seen, error))
            return false;
    }
    // Builds ask git for a version.
    g_autofree char *history = g_build_filename(probe->folder, ".git", NULL);
    return !g_file_test(history, G_FILE_TEST_EXISTS) || copy_entry(probe, history, history, error);
}

static char *original_flag(const Probe *probe, const char *flag) {
    const char *path = flag_path(flag);
    const char *inside = path ? path_inside(path, probe->scratch) : NULL;
    g_autofree char *runtime_headers = path_installed("include");
    if (g_strcmp0(path, runtime_headers) == 0)
        return NULL;
    // Generated headers are needed only to parse, so a folder without any is left out.
    g_autoptr(GPtrArray) entries = inside ? path_list(path, "", NULL) : NULL;
    return !inside || (entries && entries->len > 0) ? g_strdup(flag) : NULL;
}

// A build may list ../common/util.cpp. A source that is near no part of the project is installed.
static bool is_neighbour(const Probe *probe, const char *path) {
    const char *in_root = probe->request->in_root;
    g_autofree char *top =
        in_root ? path_resolve(in_root, NULL) : path_common_folder(path, probe->folder);
    return !path_inside(path, probe->scratch) && !g_str_equal(top, "/") && path_inside(path, top);
}

// NULL for a source that the build generates, or that is installed.
static const CompileCommand *add_original(const Probe *probe, const CompileCommand *found,
                                          Database *database) {
    const char *path = found->path;
    if (!path_inside(path, probe->folder) && !is_neighbour(probe, path))
        return NULL;
    CompileCommand *command = compile_command_for(found, path);
    if (path_is_cuda(path))
        command->language = LANGUAGE_CUDA;
    command->fast_math |= strings_contain(found->flags, "-DCUTOVER_FAST_MATH");
    g_ptr_array_set_size(command->flags, 0);
    for (unsigned i = 0; i < found->flags->len; i++) {
        char *flag = original_flag(probe, found->flags->pdata[i]);
        if (flag)
            g_ptr_array_add(command->flags, flag);
    }
    return database_put(database, command);
}

static void add_original_list(const Probe *probe, const GPtrArray *found, Database *database,
                              GPtrArray *commands) {
    for (unsigned i = 0; i < found->len; i++) {
        const CompileCommand *command = add_original(probe, found->pdata[i], database);
        if (command && commands)
            g_ptr_array_add(commands, (CompileCommand *)command);
    }
}

static void add_originals(const Probe *probe, const Database *found, Database *database) {
    g_autoptr(GList) files = g_hash_table_get_values(found->commands);
    for (const GList *file = files; file; file = file->next)
        add_original_list(probe, file->data, database, NULL);
    for (unsigned i = 0; i < found->programs->len; i++) {
        const Program *program = found->programs->pdata[i];
        Program *original = database_add_program(database, program->name, program->link_flags);
        add_original_list(probe, program->commands, database, original->commands);
    }
    for (unsigned i = 0; i < found->links->len; i++) {
        const Link *link = found->links->pdata[i];
        Link *original = database_add_link(database);
        for (unsigned j = 0; j < link->commands->len; j++) {
            const CompileCommand *command = add_original(probe, link->commands->pdata[j], database);
            if (command)
                link_add(original, command, link->owners->pdata[j]);
        }
    }
}

// Quotes the start of the build tool's first error, on one line.
static void fail_with(const Probe *probe, const char *cause, const char *messages, GError **error) {
    enum { LONGEST_QUOTE = 240 };
    const char *first_error = strstr(messages, "CMake Error");
    g_autoptr(GString) quote = g_string_new(NULL);
    for (const char *byte = first_error ? first_error : messages;
         *byte && !g_str_has_prefix(byte, "\n\n"); byte++)
        if (!g_ascii_isspace(*byte) || (byte[1] && !g_ascii_isspace(byte[1])))
            g_string_append_c(quote, (char)(g_ascii_isspace(*byte) ? ' ' : *byte));
    g_string_replace(quote, probe->folder, ".", 0);
    error_set(error, "%s%s%.*s%s", cause, quote->len ? " (" : "", LONGEST_QUOTE, quote->str,
              quote->len ? ")" : "");
}

static bool stand_in_for_vendored_runtime(const Probe *probe, GError **error) {
    static const char lists[] =
        "set(CMAKE_FIND_PACKAGE_TARGETS_GLOBAL ON)\nfind_package(Cutover REQUIRED)\n"
        "set(Cutover_FOUND TRUE PARENT_SCOPE)\n";
    g_autofree char *path = g_build_filename(probe->scratch, "runtime", "CMakeLists.txt", NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *link = g_build_filename(probe->copy, "cutover-runtime", NULL);
    g_autoptr(GBytes) text = g_bytes_new_static(lists, strlen(lists));
    return !probe->request->settings->vendor_runtime ||
           (file_replace(path, text, 0666, error) && file_replace_link(link, folder, error));
}

// `options` are added to CMake's, and `failure` starts the error.
static bool configure(const Probe *probe, const GPtrArray *options, const char *failure,
                      GError **error) {
    g_autofree char *build = g_build_filename(probe->scratch, "build", NULL);
    g_autoptr(GPtrArray) command = strings_create();
    strings_add(command, "cmake", "-S", probe->folder, "-B", build, "-G", "Unix Makefiles",
                "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", "-DFETCHCONTENT_FULLY_DISCONNECTED=ON");
    strings_extend(command, probe->request->arguments);
    strings_extend(command, options);
    g_autofree char *output = NULL, *messages = NULL;
    int status = sandbox_run(probe->sandbox, command, probe->folder, &output, &messages, error);
    if (status > 0)
        fail_with(probe, failure, messages, error);
    return status == 0;
}

static Database *configure_migrated(Probe *probe, GError **error) {
    g_autofree char *package = path_installed("lib/cmake/Cutover");
    g_autofree char *script = path_installed("share/cutover/rules/cmake/probe.cmake");
    g_autofree char *build = g_build_filename(probe->scratch, "build", NULL);
    g_autoptr(GPtrArray) options = strings_create();
    g_ptr_array_add(options, g_strconcat("-DCutover_DIR=", package, NULL));
    g_ptr_array_add(options, g_strconcat("-DCMAKE_PROJECT_INCLUDE=", script, NULL));
    return copy_project(probe, true, error) && stand_in_for_vendored_runtime(probe, error) &&
                   configure(probe, options, "cmake could not configure it once migrated", error)
               ? database_load(build, probe->originals, error)
               : NULL;
}

// CMake runs a program to learn the `native` architecture, and the C target always has a device.
static bool provide_toolkit(const Probe *probe, GError **error) {
    g_autofree char *toolkit = g_build_filename(probe->scratch, "cuda", NULL);
    if (!toolkit_write(toolkit, probe->request->rules, &(Settings){.target = TARGET_C},
                       "--target c", error))
        return false;
    g_auto(GStrv) before = g_get_environ(), after = toolkit_enter(toolkit, g_get_environ());
    for (char **entry = after; *entry; entry++) {
        g_autofree char *name = g_strndup(*entry, strcspn(*entry, "="));
        if (!g_strv_contains((const char *const *)before, *entry))
            sandbox_set_variable(probe->sandbox, name, g_environ_getenv(after, name));
    }
    g_autoptr(GPtrArray) real = toolkit_find_real();
    for (unsigned i = 0; i < real->len; i++)
        if (!path_inside(probe->folder, real->pdata[i]))
            sandbox_show(probe->sandbox, toolkit, real->pdata[i]);
    return true;
}

static Database *list_findcuda_commands(const Probe *probe, const char *build, GError **error) {
    g_autofree char *script = path_installed("share/cutover/rules/cmake/findcuda.cmake");
    g_autoptr(GPtrArray) command = strings_create();
    strings_add(command, "cmake", "-P", script);
    g_autofree char *output = NULL, *messages = NULL;
    int status = sandbox_run(probe->sandbox, command, build, &output, &messages, error);
    if (status > 0)
        fail_with(probe, "FindCUDA's commands cannot be read", messages, error);
    return status == 0 ? database_from_make_log(messages, build, NULL, NULL, error) : NULL;
}

static Database *configure_original(Probe *probe, GError **error) {
    g_autofree char *build = g_build_filename(probe->scratch, "build", NULL);
    g_autofree char *listing = g_build_filename(build, "compile_commands.json", NULL);
    g_autoptr(GPtrArray) options = strings_create();
    // --build-arg may name a compiler, for a project that insists on one.
    strings_add(options, "-DCMAKE_CUDA_COMPILER=nvcc");
    if (!copy_project(probe, false, error) || !provide_toolkit(probe, error) ||
        !configure(probe, options, "cmake could not configure it with Cutover's toolkit", error))
        return NULL;
    Database *database = list_findcuda_commands(probe, build, error);
    // Under FindCUDA there may be no other command.
    g_autoptr(Database) listed = database ? database_load(listing, NULL, NULL) : NULL;
    if (listed)
        add_originals(probe, listed, database);
    return database;
}

// Recipes leave wildcards and `pkg-config` to the shell. A variable that it lacks is a failure,
// since make or an earlier command might have set it. The folder may be one that the build makes.
static GStrv expand_with_shell(const char *command, const char *folder, void *data,
                               GError **error) {
    const Probe *probe = data;
    g_autofree char *script =
        g_strconcat("mkdir -p \"$0\"; cd \"$0\" && printf '%s\\n' ", command, NULL);
    g_autoptr(GPtrArray) shell = strings_create();
    strings_add(shell, "sh", "-uc", script, folder);
    g_autofree char *output = NULL, *messages = NULL;
    int status = sandbox_run(probe->sandbox, shell, probe->folder, &output, &messages, error);
    if (status > 0)
        fail_with(probe, "the shell cannot expand a compiler's command", messages, error);
    return status == 0 ? g_strsplit(g_strchomp(output), "\n", 0) : NULL;
}

// Makefiles look for nvcc on the PATH, and leave their CUDA targets out if it is not there.
// Where make fails, what it did list is returned, and `error` is set too.
static Database *list_with_make(Probe *probe, const char *folder, GError **error) {
    g_autofree char *stand_in = path_installed("bin/cutover-nvcc");
    g_autofree char *nvcc = g_build_filename(probe->scratch, "bin", "nvcc", NULL);
    g_autofree char *path = g_strconcat(probe->scratch, "/bin:", g_getenv("PATH"), NULL);
    sandbox_set_variable(probe->sandbox, "PATH", path);
    sandbox_set_variable(probe->sandbox, "LC_ALL", "C");
    g_autoptr(GPtrArray) command = strings_create();
    strings_add(command, "make", "--dry-run", "--keep-going", "--print-directory", "NVCC=nvcc");
    strings_extend(command, probe->request->arguments);
    g_autofree char *output = NULL, *messages = NULL;
    if (!file_is_there(nvcc) &&
        (!copy_project(probe, false, error) || !file_replace_link(nvcc, stand_in, error)))
        return NULL;
    int status = sandbox_run(probe->sandbox, command, folder, &output, &messages, error);
    if (status < 0)
        return NULL;
    g_autoptr(GError) unread = NULL;
    Database *database = database_from_make_log(output, folder, expand_with_shell, probe, &unread);
    if (unread)
        g_propagate_error(error, g_steal_pointer(&unread));
    else if (status > 0 || !database->source_folder)
        fail_with(probe, status > 0 ? "make -n failed" : "make -n lists no compiler command",
                  messages, error);
    return database;
}

static char *find_build_file(const char *folder) {
    static const char *const names[] = {"CMakeLists.txt", "GNUmakefile", "makefile", "Makefile"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = g_build_filename(folder, names[i], NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return g_steal_pointer(&path);
    }
    return NULL;
}

static Sandbox *sandbox_for(const Probe *probe) {
    g_autofree char *installed = path_installed("");
    g_autofree char *prefix = path_resolve(installed, NULL);
    Sandbox *sandbox = sandbox_create(probe->scratch, TIME_LIMIT_SECONDS);
    // Either may hold the other.
    bool holds_prefix = path_inside(prefix, probe->folder);
    if (!holds_prefix)
        sandbox_show(sandbox, prefix, prefix);
    sandbox_show(sandbox, probe->copy, probe->folder);
    if (holds_prefix)
        sandbox_show(sandbox, prefix, prefix);
    sandbox_show(sandbox, probe->folder, REAL_FOLDER);
    sandbox_set_variable(sandbox, "MAKEFLAGS", NULL);
    return sandbox;
}

// Of strings: the build file of `top`, or else the uppermost one above each CUDA file in it.
static GPtrArray *find_build_files(const Project *project, const char *top) {
    GPtrArray *found = strings_create();
    g_autofree char *own = find_build_file(top);
    if (own)
        strings_add(found, own);
    for (unsigned i = 0; !own && i < project->files->len; i++) {
        const char *path = project->files->pdata[i];
        const char *rest = path_is_cuda(path) ? path_inside(path, top) : NULL;
        g_autofree char *build_file = NULL;
        for (; rest && !build_file && (rest = strchr(rest, '/')); rest++) {
            g_autofree char *folder = g_strndup(path, (size_t)(rest - path));
            build_file = find_build_file(folder);
        }
        if (build_file)
            strings_add_once(found, build_file);
    }
    return found;
}

static void ask_build(Probe *probe, const char *build_file, Database *database) {
    g_autofree char *folder = g_path_get_dirname(build_file);
    g_autofree char *shown = path_for_display(build_file);
    g_autoptr(GError) error = NULL;
    g_autoptr(Database) found = NULL;
    if (!g_str_has_suffix(build_file, ".txt"))
        found = list_with_make(probe, folder, &error);
    else if (g_str_equal(folder, probe->folder))
        found = probe->request->is_for_original ? configure_original(probe, &error)
                                                : configure_migrated(probe, &error);
    else
        error_set(&error, "CMake is asked only in a folder that the command line names");
    if (found) {
        add_originals(probe, found, database);
        strings_add(database->built_folders, folder);
    }
    if (error)
        diagnostics_report(probe->request->build_files->diagnostics, SEVERITY_ERROR,
                           (SourceLocation){0}, "flags-unknown",
                           "cannot learn the flags of %s: %s; pass a compile_commands.json "
                           "with -p, or the build's -I and -D flags with --ignore-build",
                           shown, error->message);
}

static void probe_build(const Project *project, const char *folder, const ProbeRequest *request,
                        const char *scratch, Database *database) {
    g_autofree char *copy = g_build_filename(scratch, "copy", NULL);
    g_autoptr(GHashTable) originals = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Probe probe = {project, folder, request, scratch, copy, NULL, originals, 0, 0};
    g_autoptr(Sandbox) sandbox = probe.sandbox = sandbox_for(&probe);
    g_autoptr(GPtrArray) files = find_build_files(project, folder);
    for (unsigned i = 0; i < files->len; i++)
        ask_build(&probe, files->pdata[i], database);
}

void probe_builds(Project *project, const ProbeRequest *request) {
    const bool again = request->is_for_original;
    for (unsigned i = 0; i < project->folders->len; i++) {
        const char *folder = project->folders->pdata[i];
        g_autofree char *scratch =
            g_strdup_printf("%s/%u%s", request->scratch, i, again ? "-original" : "");
        g_autofree char *lists = g_build_filename(folder, "CMakeLists.txt", NULL);
        if (!again ||
            (file_is_there(lists) && strings_contain(project->database->built_folders, folder)))
            probe_build(project, folder, request, scratch,
                        again ? project->original : project->database);
    }
}
