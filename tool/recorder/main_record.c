// The recorder, which runs only inside the sandbox.
//   --build COMMAND...         runs a build with the hook in place
//   --tool PATH ARGUMENT...    is what the hook turns a compiler or one of binutils into
//   --run PATH ARGUMENT...     is what a placeholder turns into when it is run
#include "base/error.h"
#include "base/paths.h"
#include "base/strings.h"
#include "recorder/calls.h"
#include "recorder/placeholders.h"
#include "recorder/places.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static int become(char **command, GError **error) {
    execvp(*command, command);
    error_set(error, "cannot run %s: %s", *command, g_strerror(errno));
    return -1;
}

static bool is_tool(const char *name, const char *names) {
    g_autofree char *pattern = g_strdup_printf("(^|[-/])(%s)(-[0-9.]+)?$", names);
    return g_regex_match_simple(pattern, name, G_REGEX_RAW, 0);
}

static int stand_in(const char *program, char **arguments, const char *streams, GError **error) {
    g_autoptr(Step) call = step_create(STEP_COMPILE);
    call->program = g_strdup(is_tool(*arguments, "nvcc") ? RECORDER_NVCC : program);
    call->folder = path_resolve(".", NULL);
    strings_add_all(call->arguments, (const char *const *)arguments);
    strings_add_all(call->environment, (const char *const *)environ);
    if (is_tool(*arguments, "ar"))
        return call_archiver(call, error);
    if (is_tool(*arguments, "strip|size|patchelf"))
        return 0;
    if (!is_tool(*arguments, "nm|objcopy|objdump|readelf"))
        return call_compiler(call, streams, error);
    for (char **argument = arguments + 1; *argument; argument++)
        if (!placeholder_make_real(*argument, error))
            return -1;
    return step_run(call, call->arguments, error);
}

static int record(const char *mode, char **arguments, GError **error) {
    if (g_str_equal(mode, "--build")) {
        g_autofree char *streams = call_streams();
        g_autofree char *hooks = g_strjoin(":", RECORDER_HOOK, g_getenv("LD_PRELOAD"), NULL);
        g_setenv(RECORDER_VARIABLE, streams, true);
        g_setenv("LD_PRELOAD", hooks, true);
        return become(arguments, error);
    }
    g_autofree char *streams = g_strdup(g_getenv(RECORDER_VARIABLE));
    g_unsetenv(RECORDER_VARIABLE);
    if (g_str_equal(mode, "--tool"))
        return streams && arguments[1] ? stand_in(*arguments, arguments + 1, streams, error) : -1;
    g_autofree char *path = path_resolve(*arguments, NULL);
    if (!placeholder_make_real(path, error))
        return -1;
    if (streams)
        g_setenv(RECORDER_VARIABLE, streams, true);
    return become(arguments, error);
}

int main(int count, char **arguments) {
    g_autoptr(GError) error = NULL;
    const int status = count > 2 ? record(arguments[1], arguments + 2, &error) : -1;
    if (error)
        fprintf(stderr, "cutover: error: %s\n", error->message);
    return status < 0 ? EXIT_FAILURE : status;
}
