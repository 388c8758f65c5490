// Runs a project's build tool on a copy of it, and translates the commands back to the real paths.
#include "output/probe.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/process.h"
#include "base/strings.h"
#include "output/writer.h"
#include "project/names.h"

#include <string.h>
#include <unistd.h>

// Larger files are data, whose presence is all that a build looks at.
enum { LARGEST_COPIED_FILE = 1 << 20 };
#define TIME_LIMIT_SECONDS "120"

typedef struct Probe {
    const Project *project;
    const char *folder;
    const Settings *settings;
    Migration *build_files;
    const char *scratch;
    char *copy;
    GHashTable *originals; // From the path of a copy to the path of its source.
} Probe;

static GBytes *text_of_copy(const Probe *probe, const char *path) {
    const GPtrArray *edited = probe->build_files->files;
    for (unsigned i = 0; i < edited->len; i++)
        if (strcmp(((const SourceFile *)edited->pdata[i])->path, path) == 0)
            return g_string_free_to_bytes(edits_apply(probe->build_files->edits, edited->pdata[i],
                                                      probe->build_files->diagnostics, NULL));
    g_autoptr(GBytes) text = writer_read_file(path, NULL);
    return text && g_bytes_get_size(text) <= LARGEST_COPIED_FILE ? g_steal_pointer(&text)
                                                                 : g_bytes_new(NULL, 0);
}

static bool copy_project(Probe *probe, bool renames, GError **error) {
    for (unsigned i = 0; i < probe->project->files->len; i++) {
        const char *path = probe->project->files->pdata[i];
        if (!path_inside(path, probe->folder) || !g_file_test(path, G_FILE_TEST_IS_REGULAR))
            continue;
        g_autofree char *name = renames ? names_host_file(path, probe->settings) : g_strdup(path);
        char *copy = g_build_filename(probe->copy, path_inside(name, probe->folder), NULL);
        g_hash_table_insert(probe->originals, copy, (char *)path);
        g_autoptr(GBytes) text = text_of_copy(probe, path);
        if (!writer_replace_file(copy, text, access(path, X_OK) == 0 ? 0777 : 0666, error))
            return false;
    }
    return true;
}

// A path beside the copy stands for one beside the project, as in -I../common.
static char *original_flag(const Probe *probe, const char *flag) {
    const char *path = flag_path(flag);
    const char *inside = path ? path_inside(path, probe->scratch) : NULL;
    g_autofree char *mirror = g_build_filename(probe->scratch, "copy", NULL);
    if (inside && path_inside(path, mirror))
        return g_strdup_printf("%.*s/%s", (int)(path - flag), flag, path_inside(path, mirror));
    g_autofree char *runtime_headers = path_installed("include");
    if (g_strcmp0(path, runtime_headers) == 0)
        return NULL;
    // Generated headers are needed only to parse, so a folder without any is left out.
    g_autoptr(GPtrArray) entries = inside ? path_list(path, "", NULL) : NULL;
    return !inside || (entries && entries->len > 0) ? g_strdup(flag) : NULL;
}

// NULL for a source that the build generates.
static const CompileCommand *add_original(const Probe *probe, const CompileCommand *found,
                                          Database *database) {
    const char *path = g_hash_table_lookup(probe->originals, found->path);
    if (!path)
        return NULL;
    CompileCommand *command = compile_command_for(found, path);
    if (g_str_has_suffix(path, ".cu"))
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

static void add_originals(const Probe *probe, const Database *found, Database *database) {
    g_autoptr(GList) files = g_hash_table_get_values(found->commands);
    for (const GList *file = files; file; file = file->next) {
        const GPtrArray *listings = file->data;
        for (unsigned i = 0; i < listings->len; i++)
            add_original(probe, listings->pdata[i], database);
    }
    for (unsigned i = 0; i < found->programs->len; i++) {
        const Program *program = found->programs->pdata[i];
        Program *original = database_add_program(database, program->name, program->link_flags);
        for (unsigned j = 0; j < program->commands->len; j++) {
            const CompileCommand *command =
                add_original(probe, program->commands->pdata[j], database);
            if (command)
                g_ptr_array_add(original->commands, (CompileCommand *)command);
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
    g_string_replace(quote, probe->copy, ".", 0);
    error_set(error, "%s%s%.*s%s", cause, quote->len ? " (" : "", LONGEST_QUOTE, quote->str,
              quote->len ? ")" : "");
}

static bool stand_in_for_vendored_runtime(const Probe *probe, GError **error) {
    static const char lists[] =
        "set(CMAKE_FIND_PACKAGE_TARGETS_GLOBAL ON)\nfind_package(Cutover REQUIRED)\n"
        "set(Cutover_FOUND TRUE PARENT_SCOPE)\n";
    g_autofree char *path =
        g_build_filename(probe->copy, "cutover-runtime", "CMakeLists.txt", NULL);
    g_autoptr(GBytes) text = g_bytes_new_static(lists, strlen(lists));
    return !probe->settings->vendor_runtime || writer_replace_file(path, text, 0666, error);
}

static Database *configure_with_cmake(Probe *probe, GError **error) {
    g_autofree char *prefix = path_installed("");
    g_autofree char *build = g_build_filename(probe->scratch, "build", NULL);
    g_autoptr(GPtrArray) command = strings_create();
    strings_add(command, "timeout", TIME_LIMIT_SECONDS, "cmake", "-S", probe->copy, "-B", build,
                "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", "-DFETCHCONTENT_FULLY_DISCONNECTED=ON");
    g_ptr_array_add(command, g_strconcat("-DCMAKE_PREFIX_PATH=", prefix, NULL));
    g_autofree char *output = NULL, *messages = NULL;
    if (!copy_project(probe, true, error) || !stand_in_for_vendored_runtime(probe, error))
        return NULL;
    int status = process_capture(command, NULL, &output, &messages, error);
    if (status > 0)
        fail_with(probe, "cmake could not configure it once migrated", messages, error);
    return status == 0 ? database_load(build, error) : NULL;
}

// Makefiles look for nvcc on the PATH, and leave their CUDA targets out if it is not there.
static Database *list_with_make(Probe *probe, GError **error) {
    g_autofree char *stand_in = path_installed("bin/cutover-nvcc");
    g_autofree char *nvcc = g_build_filename(probe->scratch, "nvcc", NULL);
    g_autofree char *path = g_strconcat("PATH=", probe->scratch, ":", g_getenv("PATH"), NULL);
    g_autoptr(GPtrArray) command = strings_create();
    strings_add(command, "env", "-u", "MAKEFLAGS", "LC_ALL=C", path, "timeout", TIME_LIMIT_SECONDS,
                "make", "--dry-run", "--always-make", "--keep-going", "--print-directory",
                "NVCC=nvcc");
    g_autofree char *output = NULL, *messages = NULL;
    if (!copy_project(probe, false, error) || symlink(stand_in, nvcc) != 0 ||
        process_capture(command, probe->copy, &output, &messages, error) < 0)
        return NULL;
    g_autoptr(Database) database = database_from_make_log(output, probe->copy);
    if (database->source_folder)
        return g_steal_pointer(&database);
    fail_with(probe, "make -n lists no compiler command", messages, error);
    return NULL;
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

static void probe_build(const Project *project, const char *folder, const Settings *settings,
                        Migration *build_files, const char *scratch, Database *database) {
    g_autofree char *build_file = find_build_file(folder);
    if (!build_file)
        return;
    g_autofree char *copy = g_build_filename(scratch, "copy", folder, NULL);
    g_autoptr(GHashTable) originals = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Probe probe = {project, folder, settings, build_files, scratch, copy, originals};
    g_autoptr(GError) error = NULL;
    g_autoptr(Database) found = g_str_has_suffix(build_file, ".txt")
                                    ? configure_with_cmake(&probe, &error)
                                    : list_with_make(&probe, &error);
    g_autofree char *shown = path_for_display(build_file);
    if (found)
        add_originals(&probe, found, database);
    else
        diagnostics_report(build_files->diagnostics, SEVERITY_WARNING, (SourceLocation){0},
                           "flags-unknown",
                           "no flags were taken from %s: %s; pass any that matter with -I and -D, "
                           "or use -p",
                           shown, error ? error->message : "it could not be run");
}

void probe_builds(Project *project, const Settings *settings, Migration *build_files,
                  const char *scratch) {
    for (unsigned i = 0; i < project->folders->len; i++) {
        g_autofree char *own_scratch = g_strdup_printf("%s/%u", scratch, i);
        probe_build(project, project->folders->pdata[i], settings, build_files, own_scratch,
                    project->database);
    }
}
