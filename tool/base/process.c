// Subprocesses and scratch folders.
#include "base/process.h"

#include "base/strings.h"

#include "base/paths.h"

#include <ftw.h>
#include <stdio.h>
#include <sys/wait.h>

int process_exit_status(int status) {
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

int process_run(const GPtrArray *arguments, GError **error) {
    GSpawnFlags flags =
        G_SPAWN_SEARCH_PATH | G_SPAWN_CHILD_INHERITS_STDIN | G_SPAWN_LEAVE_DESCRIPTORS_OPEN;
    int status;
    fflush(NULL);
    if (!g_spawn_sync(NULL, (char **)arguments->pdata, NULL, flags, NULL, NULL, NULL, NULL, &status,
                      error))
        return -1;
    return process_exit_status(status);
}

int process_capture(const GPtrArray *arguments, char **output, char **messages, GError **error) {
    int status;
    if (!g_spawn_sync(NULL, (char **)arguments->pdata, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL,
                      output, messages, &status, error))
        return -1;
    return process_exit_status(status);
}

ScratchFolder *scratch_folder_create(GError **error) {
    g_autofree char *folder = g_dir_make_tmp("cutover-XXXXXX", error);
    return folder ? path_resolve(folder, NULL) : NULL;
}

static int remove_entry(const char *path, const struct stat *status G_GNUC_UNUSED,
                        int kind G_GNUC_UNUSED, struct FTW *place G_GNUC_UNUSED) {
    remove(path);
    return 0;
}

void scratch_folder_destroy(ScratchFolder *folder) {
    enum { OPEN_FOLDERS = 16 };
    nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    g_free(folder);
}

GPtrArray *process_compiler(Language language) {
    const char *chosen = g_getenv(language == LANGUAGE_C ? "CC" : "CXX");
    g_auto(GStrv) words = NULL;
    GPtrArray *command = strings_create();
    // A build may have put cutover-nvcc itself in these variables.
    if (chosen && !strstr(chosen, "nvcc") && g_shell_parse_argv(chosen, NULL, &words, NULL))
        strings_add_all(command, (const char *const *)words);
    else
        strings_add(command, language == LANGUAGE_C ? "cc" : "c++");
    return command;
}
