// The `cutover` program: picks a command, and prints what stops it.
#include "base/paths.h"
#include "base/strings.h"
#include "cli/commands.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const char usage[] =
    "Cutover moves CUDA code to OpenCL and portable C.\n\n"
    "usage: cutover migrate PATH... --out-root DIR   write the migrated project\n"
    "       cutover refresh OUT_ROOT                 derive twins and C kernels from .cl files\n"
    "       cutover run FILE... [-- ARGUMENT...]     migrate, build and run a program\n"
    "       cutover analyze PATH...                  say what would migrate; write no source\n"
    "       cutover build -- COMMAND...              run a CUDA build, unedited, with no CUDA\n"
    "       cutover query NAME                       show a rule, or explain a diagnostic\n"
    "       cutover devices [--check]                list the OpenCL devices, or test and time "
    "one\n"
    "       cutover tune                             measure this device's best matmul choices\n"
    "       cutover-nvcc NVCC_ARGUMENT...            stand in for nvcc in an existing build\n";

static const char details[] =
    "\nOptions of migrate, run and analyze:\n"
    "  -I DIR  -D NAME[=VALUE]  -U NAME  -std=NAME   as for nvcc\n"
    "  -p BUILD_DIR             take each file's flags from compile_commands.json\n"
    "  --ignore-build           take no flags from the folder's CMakeLists.txt or Makefile\n"
    "  --build-arg ARG          pass an option, variable or goal to that CMake or make\n"
    "  --exclude GLOB           leave out the files and folders that match\n"
    "  --in-root DIR            the folder that the out-root mirrors\n"
    "  --target opencl|c        what kernels become (opencl)\n"
    "  --host-language c++|c    what .cu files become (c++)\n"
    "  --rule-file FILE         add or override rules\n"
    "  --fast-math              as nvcc's --use_fast_math\n"
    "  --extra-arg FLAG         pass a flag to the parser\n"
    "  -j N                     migrate N files at once (one for each core)\n"
    "Options of migrate and analyze:\n"
    "  --variant FLAGS          also migrate the configuration that FLAGS select\n"
    "  --report FILE            write a report: .json, .sarif or .html\n"
    "  --vendor-runtime         put the runtime's source in the out-root (migrate)\n"
    "Options of run:\n"
    "  -l NAME  -L DIR          link another library\n"
    "  --output FILE            build the program there, and do not run it\n"
    "Options of refresh: --target, -j, and\n"
    "  --accept-copies          let the copies of a function differ, as they now do\n"
    "Options of build: --target, --rule-file and --extra-arg.\n"
    "\nExit status: 0, all migrated; 1, some needs hand work; 2, wrong use or unreadable input.\n"
    "\nExamples:\n"
    "  cutover run saxpy.cu -- 1000000\n"
    "  cutover analyze . --report report.html\n"
    "  cutover migrate . --out-root ../ported --variant -DUSE_DOUBLE\n"
    "  cutover query CUBLASLT_EPILOGUE_GELU_AUX\n"
    "  cutover build --target c -- make -j8\n";

typedef struct Command {
    const char *name;
    Verb verb;
    int (*run)(const Options *options, GError **error);
} Command;

static const Command commands[] = {
    {"migrate", VERB_MIGRATE, command_migrate}, {"analyze", VERB_ANALYZE, command_analyze},
    {"refresh", VERB_REFRESH, command_refresh}, {"run", VERB_RUN, command_run},
    {"build", VERB_BUILD, command_build},       {"query", VERB_QUERY, command_query},
};

static int run_command(const Command *command, const char *const *arguments) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Options) options = options_parse(command->verb, arguments, &error);
    int status = options ? command->run(options, &error) : EXIT_WRONG_USE;
    if (error)
        fprintf(stderr, "cutover: error: %s\n", error->message);
    return status;
}

// The commands that use a device are programs of their own; main_devices.c says why.
static int become_helper(char **arguments) {
    g_autofree char *name = g_strconcat("libexec/cutover/cutover-", *arguments, NULL);
    g_autofree char *path = path_installed(name);
    execv(path, arguments);
    fprintf(stderr, "cutover: error: cannot run %s: %s\n", path, g_strerror(errno));
    return EXIT_WRONG_USE;
}

// The check is a CUDA program, so it tries the whole way from the source to the device.
static int check_device(void) {
    g_autofree char *folder = path_installed("share/cutover/check");
    puts("cutover " CUTOVER_VERSION);
    fflush(stdout);
    return run_command(&(Command){"run", VERB_RUN, command_run},
                       (const char *[]){folder, "--ignore-build", NULL});
}

static bool asks_for_help(char **arguments) {
    for (; *arguments && strcmp(*arguments, "--") != 0; arguments++)
        if (string_is_any(*arguments, "--help", "-h"))
            return true;
    return false;
}

int main(int count, char **arguments) {
    const char *name = count > 1 ? arguments[1] : "";
    if (asks_for_help(arguments + 1) || strcmp(name, "help") == 0)
        return printf("%s%s", usage, details) < 0;
    if (strcmp(name, "devices") == 0 && count == 3 && strcmp(arguments[2], "--check") == 0)
        return check_device();
    if (string_is_any(name, "devices", "tune"))
        return become_helper(arguments + 1);
    if (strcmp(name, "--version") == 0)
        return puts("cutover " CUTOVER_VERSION) < 0;
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        if (strcmp(name, commands[i].name) == 0)
            return run_command(&commands[i], (const char *const *)arguments + 2);
    if (count > 1)
        fprintf(stderr, "cutover: error: unknown command '%s'\n", name);
    fputs(usage, stderr);
    return EXIT_WRONG_USE;
}
