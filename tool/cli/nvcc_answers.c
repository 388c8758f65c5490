// CMake learns the toolkit's folders, the default architecture and the host's link command from the
// lines of -v. Its CMakeDetermineCUDACompiler.cmake has the patterns.
#include "cli/nvcc_answers.h"

#include "base/strings.h"
#include "output/toolkit.h"
#include "project/architecture.h"

#include <stdio.h>
#include <string.h>

// CMake knows nvcc by the end of the first line, and scripts read the release from the last.
static const char version[] =
    "cutover-nvcc " CUTOVER_VERSION ", in place of nvcc: NVIDIA (R) Cuda compiler driver\n"
    "Cuda compilation tools, release " TOOLKIT_RELEASE ", V" TOOLKIT_RELEASE ".0\n";

static const char usage[] =
    "usage: cutover-nvcc NVCC_ARGUMENTS\n\n"
    "Stands in for nvcc: migrates each source, compiles it, and links Cutover's runtime.\n"
    "CUTOVER_FLAGS may hold --target and --rule-file. `cutover build` adds the rest of a "
    "toolkit.\n\n"
    "  cutover-nvcc -O2 -o train train.cu -lcublas\n\n"
    "Values of --gpu-architecture:\n";

static void list_architectures(const char *before, const char *after) {
    g_auto(GStrv) numbers = g_strsplit(ALL_ARCHITECTURES, " ", 0);
    for (char **number = numbers; *number; number++)
        printf("%s%s%s", before, *number, after);
}

static void show_words(const char *start, const GPtrArray *words) {
    g_autoptr(GString) line = g_string_new(start);
    for (unsigned i = 0; i < words->len; i++) {
        const char *word = words->pdata[i], *quote = strpbrk(word, " '\t") ? "\"" : "";
        g_string_append_printf(line, " %s%s%s", quote, word, quote);
    }
    fprintf(stderr, "%s\n", line->str);
}

void nvcc_show_command(const GPtrArray *command) { show_words("#$", command); }

void nvcc_add_libraries(GPtrArray *command, const char *toolkit) {
    g_ptr_array_add(command, g_strconcat("-L", toolkit, "/lib64", NULL));
    strings_add(command, "-lcudadevrt", "-lcudart_static");
}

static void show_toolkit(const char *toolkit) {
    fprintf(stderr, "#$ TOP=%s\n#$ PATH=%s\n#$ INCLUDES=\"-I%s/include\"\n", toolkit,
            g_getenv("PATH"), toolkit);
    g_autoptr(GPtrArray) libraries = strings_create();
    nvcc_add_libraries(libraries, toolkit);
    show_words("#$ LIBRARIES=", libraries);
    fprintf(stderr, "#$ DEFAULT=-arch compute_%d\n", DEFAULT_ARCHITECTURE / 10);
}

bool nvcc_answer(const Invocation *invocation) {
    switch (invocation->phase) {
    case PHASE_VERSION: fputs(version, stdout); return true;
    case PHASE_LIST_ARCHITECTURES: list_architectures("compute_", "\n"); return true;
    case PHASE_LIST_CODES: list_architectures("sm_", "\n"); return true;
    case PHASE_HELP:
        // Configure scripts search this text for architectures.
        fputs(usage, stdout);
        list_architectures(" 'compute_", "'");
        puts("");
        list_architectures(" 'sm_", "'");
        puts("");
        return true;
    default: break;
    }
    if ((invocation->is_verbose || invocation->is_dry_run) && g_getenv(TOOLKIT_VARIABLE))
        show_toolkit(g_getenv(TOOLKIT_VARIABLE));
    return invocation->is_dry_run;
}
