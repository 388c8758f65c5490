// Knows how CMake, make, a configure script and Meson are run. Builds run one step at a time, since
// a recorded step costs little and many makefiles are right only in that order.
#include "output/workspace.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/process.h"
#include "base/strings.h"
#include "output/files.h"
#include "project/command.h"
#include "project/journal.h"
#include "recorder/places.h"

#include <string.h>
#include <unistd.h>

enum { LARGEST_COPIED_FILE = 1 << 20, TIME_LIMIT_SECONDS = 900, OUTPUT_LINES_SHOWN = 10 };

Workspace *workspace_create(const char *scratch, const char *copy, const char *root) {
    Workspace *workspace = g_new(Workspace, 1);
    *workspace =
        (Workspace){g_strdup(scratch), g_strdup(copy), g_build_filename(scratch, "build", NULL),
                    sandbox_create(scratch, TIME_LIMIT_SECONDS)};
    g_autofree char *installed = path_installed(""), *prefix = path_resolve(installed, NULL);
    // Either may hold the other.
    const bool holds_prefix = path_inside(prefix, root);
    if (!holds_prefix)
        sandbox_show(workspace->sandbox, prefix, prefix);
    sandbox_show(workspace->sandbox, copy, root);
    if (holds_prefix)
        sandbox_show(workspace->sandbox, prefix, prefix);
    sandbox_set_variable(workspace->sandbox, "MAKEFLAGS", NULL);
    sandbox_set_variable(workspace->sandbox, "LC_MESSAGES", "C");
    return workspace;
}

void workspace_destroy(Workspace *workspace) {
    g_free(workspace->scratch);
    g_free(workspace->copy);
    g_free(workspace->binaries);
    sandbox_destroy(workspace->sandbox);
    g_free(workspace);
}

bool workspace_copy_file(const char *path, const char *copy, const char *real, GError **error) {
    g_autofree char *target = g_file_read_link(path, NULL);
    g_autoptr(GBytes) text = target ? NULL : file_read(path, NULL);
    // ar changes an archive in place.
    if (text && (g_bytes_get_size(text) <= LARGEST_COPIED_FILE || g_str_has_suffix(path, ".a") ||
                 language_of_path(path, &(Language){0})))
        return file_replace(copy, text, access(path, X_OK) == 0 ? 0777 : PLAIN_FILE_MODE, error);
    return file_replace_link(copy, target ? target : real, error);
}

char *build_file_of(const char *folder) {
    static const char *const names[] = {"CMakeLists.txt", "GNUmakefile", "makefile",
                                        "Makefile",       "meson.build", "configure"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = g_build_filename(folder, names[i], NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return g_steal_pointer(&path);
    }
    return NULL;
}

bool build_file_is_cmake(const char *build_file) {
    return g_str_equal(path_name(build_file), "CMakeLists.txt");
}

static const char *last_lines(const char *text) {
    const char *start = text + strlen(text);
    for (int lines = 0; start > text && (lines += start[-1] == '\n') <= OUTPUT_LINES_SHOWN;)
        start--;
    return start;
}

// A build could turn its own folders into links, and so have us write elsewhere for it.
static bool is_intact(const Workspace *workspace, GError **error) {
    g_autofree char *journal = g_strconcat(workspace->scratch, RECORDER_JOURNAL, NULL);
    const char *const folders[] = {workspace->copy, workspace->binaries, journal};
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
        g_autofree char *real = path_resolve(folders[i], NULL);
        if (!g_str_equal(real, folders[i]))
            return error_set(error, "it put a link in the place of %s", folders[i]);
    }
    return true;
}

static bool run(const Workspace *workspace, const GPtrArray *command, const char *folder,
                GError **error) {
    g_autofree char *output = NULL, *messages = NULL;
    if (!is_intact(workspace, error))
        return false;
    const int status = sandbox_run(workspace->sandbox, command, folder, &output, &messages, error);
    if (status <= 0)
        return status == 0 && is_intact(workspace, error);
    const bool is_recorded = g_str_equal(command->pdata[0], RECORDER_PROGRAM);
    const char *name = command->pdata[is_recorded ? 2 : 0];
    // ninja and Meson print their errors on standard output.
    return error_set(error, "%s failed:\n%s%s", name,
                     g_str_equal(name, "cmake")  ? ""
                     : g_str_equal(name, "make") ? last_lines(output)
                                                 : output,
                     g_strchomp(messages));
}

// An argument is for the step that configures if it starts with "-", and else is a goal, or for a
// configure script a variable.
static void add_arguments(GPtrArray *command, const char *build_file, const GPtrArray *arguments,
                          bool configures) {
    const char *name = path_name(build_file);
    for (unsigned i = 0; i < arguments->len; i++) {
        const char *argument = arguments->pdata[i];
        const bool is_value = i > 0 && string_is_any(arguments->pdata[i - 1], "-C", "-D", "-U",
                                                     "--preset", "--toolchain");
        const bool is_option = (*argument == '-' || is_value || strchr(argument, '=')) &&
                               string_is_any(name, "CMakeLists.txt", "meson.build", "configure");
        if (is_option == configures)
            strings_add(command, argument);
    }
}

bool workspace_configure(const Workspace *workspace, const char *build_file,
                         const GPtrArray *arguments, const GPtrArray *options, GError **error) {
    g_autofree char *folder = g_path_get_dirname(build_file);
    g_autoptr(GPtrArray) command = strings_create();
    const bool is_cmake = build_file_is_cmake(build_file);
    if (is_cmake)
        strings_add(command, "cmake", "-S", folder, "-B", workspace->binaries,
                    "--no-warn-unused-cli", "-DFETCHCONTENT_FULLY_DISCONNECTED=ON",
                    "-DCMAKE_COLOR_MAKEFILE=OFF", "-DCMAKE_RULE_MESSAGES=OFF",
                    "-DCMAKE_TARGET_MESSAGES=OFF",
                    "-DCMAKE_GTEST_DISCOVER_TESTS_DISCOVERY_MODE=PRE_TEST");
    else if (g_str_equal(path_name(build_file), "meson.build"))
        strings_add(command, "meson", "setup", workspace->binaries);
    else if (g_str_equal(path_name(build_file), "configure"))
        strings_add(command, "./configure");
    else
        return true;
    add_arguments(command, build_file, arguments, true);
    if (is_cmake) {
        strings_extend(command, options);
        strings_add(command, "-G", "Unix Makefiles");
    }
    return run(workspace, command, folder, error);
}

// Adds CMake's targets that have a link but are not part of `all`, and so have no step yet.
static void add_other_targets(const Workspace *workspace, const GPtrArray *steps,
                              GPtrArray *command) {
    g_autoptr(GHashTable) built = string_set_create();
    for (unsigned i = 0; i < steps->len; i++) {
        char *target = cmake_target_of(((const Step *)steps->pdata[i])->output);
        if (target)
            g_hash_table_add(built, target);
    }
    g_autofree char *list =
        g_strconcat(workspace->binaries, "/CMakeFiles/TargetDirectories.txt", NULL);
    g_autofree char *text = NULL;
    g_auto(GStrv) folders = g_strsplit(g_file_test(list, G_FILE_TEST_IS_REGULAR) &&
                                               g_file_get_contents(list, &text, NULL, NULL)
                                           ? text
                                           : "",
                                       "\n", 0);
    for (char **folder = folders; *folder; folder++) {
        g_autofree char *link = g_strconcat(*folder, "/link.txt", NULL);
        g_autofree char *target = cmake_target_of(link);
        if (target && file_is_there(link) && !g_hash_table_contains(built, target))
            strings_add(command, target);
    }
}

static bool install_recorder(const Workspace *workspace, const char *journal, GError **error) {
    g_autofree char *folder = g_strconcat(workspace->scratch, RECORDER_FOLDER, NULL);
    g_autofree char *program = path_installed("libexec/cutover/cutover-record");
    g_autofree char *hook = path_installed("libexec/cutover/libcutover-hook.so");
    scratch_folder_destroy(g_strdup(journal));
    return file_make_folder(journal, error) &&
           file_update_link(folder, path_name(RECORDER_PROGRAM), program, error) &&
           file_update_link(folder, path_name(RECORDER_HOOK), hook, error);
}

GPtrArray *workspace_record(const Workspace *workspace, const char *build_file,
                            const GPtrArray *arguments, GError **error) {
    // The sandbox's /tmp is that of the scratch folder.
    g_autofree char *journal = g_strconcat(workspace->scratch, RECORDER_JOURNAL, NULL);
    g_autofree char *sources = g_path_get_dirname(build_file);
    const bool is_cmake = build_file_is_cmake(build_file);
    const bool is_meson = g_str_equal(path_name(build_file), "meson.build");
    const char *folder = is_cmake || is_meson ? workspace->binaries : sources;
    g_autoptr(GPtrArray) command = strings_create();
    strings_add(command, RECORDER_PROGRAM);
    strings_add(command, "--build", is_meson ? "ninja" : "make", "-j1");
    const unsigned length = command->len;
    add_arguments(command, build_file, arguments, false);
    if (!is_intact(workspace, error) || !install_recorder(workspace, journal, error) ||
        !run(workspace, command, folder, error))
        return NULL;
    g_autoptr(GPtrArray) steps = journal_read(journal);
    if (!is_cmake || command->len > length)
        return g_steal_pointer(&steps);
    add_other_targets(workspace, steps, command);
    if (command->len == length)
        return g_steal_pointer(&steps);
    // The project never promised that these build.
    strings_add(command, "--keep-going");
    run(workspace, command, folder, NULL);
    return is_intact(workspace, error) ? journal_read(journal) : NULL;
}

void workspace_clean(const Workspace *workspace) {
    g_autoptr(GPtrArray) command = strings_create();
    strings_add(command, "make", "--file", "CMakeFiles/Makefile2", "clean");
    run(workspace, command, workspace->binaries, NULL);
}
