// `cutover build`: makes the toolkit for these options in the user's cache, and becomes the
// command, with that toolkit in the place of CUDA's.
#include "base/error.h"
#include "base/paths.h"
#include "base/sandbox.h"
#include "base/strings.h"
#include "cli/commands.h"
#include "cli/session.h"
#include "output/toolkit.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

static void append_option(GString *line, const char *name, const char *value) {
    g_autofree char *quoted = g_shell_quote(value);
    g_string_append_printf(line, " %s %s", name, quoted);
}

// The build runs nvcc in folders of its own.
static char *flags_for_nvcc(const Options *options) {
    GString *line =
        g_string_new(options->settings.target == TARGET_C ? "--target c" : "--target opencl");
    for (unsigned i = 0; i < options->rule_files->len; i++) {
        g_autofree char *path = path_resolve(options->rule_files->pdata[i], NULL);
        append_option(line, "--rule-file", path);
    }
    const GPtrArray *extra = options->compiler->command->parser_flags;
    for (unsigned i = 0; i < extra->len; i++)
        append_option(line, "--extra-arg", extra->pdata[i]);
    return g_string_free(line, false);
}

// The same options give the same folder, since build folders remember where their nvcc is.
static char *toolkit_folder(const char *flags) {
    const char *chosen = g_getenv("CUTOVER_CACHE_DIR");
    g_autofree char *cache = chosen && *chosen ? path_resolve(chosen, NULL)
                                               : path_resolve("cutover", g_get_user_cache_dir());
    g_autofree char *identity = path_installed(flags);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, identity, -1);
    return g_strdup_printf("%s/toolkits/%.12s/cuda", cache, digest);
}

// Builds spell out the usual places of CUDA. Where one holds a real toolkit, or a build file of
// this folder names one that is missing, the command gets mounts of its own, in which ours is
// there.
static void cover_real_toolkits(GPtrArray *command, const char *toolkit) {
    g_autoptr(GPtrArray) files = path_list(".", "", NULL), real = toolkit_find_places(files);
    if (real->len == 0)
        return;
    g_autofree char *folder = path_resolve(".", NULL), *output = NULL, *messages = NULL;
    strings_add(command, "bwrap", "--dev-bind", "/", "/", "--chdir", folder);
    sandbox_make_room(command, real, "--dev-bind");
    for (unsigned i = 0; i < real->len; i++)
        strings_add(command, "--ro-bind", toolkit, real->pdata[i]);
    strings_add(command, "--", "true");
    g_autoptr(GError) error = NULL;
    const bool works = process_capture(command, &output, &messages, &error) == 0;
    g_ptr_array_set_size(command, works ? (int)command->len - 1 : 0);
    if (!works)
        fprintf(stderr,
                "cutover: warning: cannot put the toolkit in %s (%s); if the build spells that "
                "path out, give it %s instead\n",
                (const char *)real->pdata[0], error ? error->message : g_strstrip(messages),
                toolkit);
}

int command_build(const Options *options, GError **error) {
    g_autoptr(RuleTable) rules = session_load_rules(options, error);
    g_autofree char *flags = flags_for_nvcc(options), *toolkit = toolkit_folder(flags);
    if (!rules || !toolkit_write(toolkit, rules, &options->settings, flags, error))
        return EXIT_WRONG_USE;
    g_autoptr(GPtrArray) command = strings_create();
    cover_real_toolkits(command, toolkit);
    strings_add_all(command, options->program_arguments);
    g_auto(GStrv) environment = toolkit_enter(toolkit, g_get_environ());
    // The command itself may be nvcc, and is sought on this process's PATH.
    g_setenv("PATH", g_environ_getenv(environment, "PATH"), true);
    execvpe(command->pdata[0], (char **)command->pdata, environment);
    error_set(error, "cannot run %s: %s", (const char *)command->pdata[0], g_strerror(errno));
    return EXIT_WRONG_USE;
}
