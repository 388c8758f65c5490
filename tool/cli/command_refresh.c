// `cutover refresh`: finds the kernel files under its paths, upgrades a tree of an earlier release,
// and brings what is derived from those files up to date. It reads no CUDA.
#include "base/error.h"
#include "base/paths.h"
#include "base/strings.h"
#include "cli/commands.h"
#include "derived/copies.h"
#include "derived/refresh.h"
#include "derived/source.h"
#include "derived/upgrade.h"

#include <stdio.h>

// Links to folders are not followed, and a vendored runtime is no part of the project.
static bool list_files(const char *folder, GPtrArray *files, GError **error) {
    g_autoptr(GPtrArray) entries = path_list(folder, "", error);
    for (unsigned i = 0; entries && i < entries->len; i++) {
        const char *path = entries->pdata[i];
        if (*path_name(path) == '.' || g_file_test(path, G_FILE_TEST_IS_SYMLINK))
            continue;
        if (!g_file_test(path, G_FILE_TEST_IS_DIR) ||
            g_str_equal(path_name(path), "cutover-runtime"))
            strings_add(files, path);
        else if (!list_files(path, files, error))
            return false;
    }
    return entries != NULL;
}

static bool add_tree(const char *root, GPtrArray *kernel_files, bool *needs_hand_work,
                     GError **error) {
    g_autoptr(GPtrArray) files = strings_create(), found = strings_create();
    if (!list_files(root, files, error))
        return false;
    bool has_only_c = false;
    for (unsigned i = 0; i < files->len; i++) {
        has_only_c |= g_str_has_suffix(files->pdata[i], ".kernels.c");
        if (kernel_source_is_at(files->pdata[i]))
            strings_add(found, files->pdata[i]);
    }
    if (found->len == 0 && has_only_c)
        fprintf(stderr,
                "cutover: note: %s has no .cl files, so its .kernels.c files stay the source; "
                "migrate again to get them\n",
                root);
    strings_extend(kernel_files, found);
    return upgrade_tree(root, files, found, needs_hand_work, error);
}

int command_refresh(const Options *options, GError **error) {
    g_autoptr(GPtrArray) kernel_files = strings_create();
    bool needs_hand_work = false;
    for (unsigned i = 0; i < options->compiler->inputs->len; i++) {
        g_autofree char *path = g_canonicalize_filename(options->compiler->inputs->pdata[i], NULL);
        g_autofree char *root = path_resolve(path, NULL);
        if (kernel_source_is_at(path))
            strings_add(kernel_files, path);
        else if (g_file_test(path, G_FILE_TEST_IS_DIR)
                     ? !add_tree(root, kernel_files, &needs_hand_work, error)
                     : !error_set(error, "%s is neither a folder nor a kernel file", path))
            return EXIT_WRONG_USE;
    }
    const RefreshRequest request = {options->names_target ? &options->settings.target : NULL,
                                    options->jobs, false};
    const RefreshResult result = refresh_files(kernel_files, &request);
    needs_hand_work |= !copies_refresh(kernel_files, options->accepts_copies);
    // As after a migration, a refused kernel fails when it is launched, and the rest still builds.
    needs_hand_work |=
        result == REFRESH_FAILED || (result == REFRESH_REFUSED && !options->is_for_build);
    return needs_hand_work ? EXIT_NEEDS_HAND_WORK : EXIT_MIGRATED;
}
