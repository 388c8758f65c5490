// A file gets only the lines that make a difference, so one for the default architecture gets none.
#include "host/capability.h"

#include "base/tokens.h"
#include "project/architecture.h"
#include "project/default_stream.h"

#include <stdlib.h>
#include <string.h>

static bool mentions(const Unit *unit, const char *name) {
    for (unsigned i = 0; i < unit->user_files->len; i++)
        if (strstr(((const SourceFile *)unit->user_files->pdata[i])->text, name))
            return true;
    return false;
}

static void define_macro(const Unit *unit, Migration *migration, const char *macro,
                         const char *value) {
    g_autofree char *line = g_strdup_printf("#define %s %s\n", macro, value);
    edits_insert_above(migration->edits, source_begin(tokens_of(unit->file)->range), line);
}

// Defines `macro` if the unit tests nvcc's macro that follows from it.
static void define_setting(const Unit *unit, Migration *migration, const char *macro,
                           const char *tested) {
    const char *value = architecture_setting(unit->command, macro);
    if (value && unit->command->language == LANGUAGE_CUDA && mentions(unit, tested))
        define_macro(unit, migration, macro, value);
}

// The next architecture that the build names, where the kernels may have other code for it; or 0.
static long next_architecture(const Unit *unit, long architecture) {
    const char *list = architecture_setting(unit->command, ARCHITECTURE_LIST_MACRO);
    for (const char *item = list; item && mentions(unit, "__CUDA_ARCH"); item = strchr(item, ',')) {
        const long listed = strtol(item += *item == ',', NULL, 10);
        if (listed > architecture)
            return listed;
    }
    return 0;
}

static void declare_for_kernels(const Unit *unit, GeneratedFile *table, long architecture) {
    const long next = next_architecture(unit, architecture);
    g_autofree char *earlier = g_steal_pointer(&table->text);
    table->text =
        next ? g_strdup_printf("%sCTO_ARCHITECTURE_BELOW(%ld, %ld);\n", earlier, architecture, next)
        : architecture != DEFAULT_ARCHITECTURE
            ? g_strdup_printf("%sCTO_ARCHITECTURE(%ld);\n", earlier, architecture)
            : g_strdup(earlier);
}

// Any build of a C or C++ file may be one without the runtime's headers.
static void declare_for_host(const Unit *unit, Migration *migration, long architecture) {
    if (architecture == DEFAULT_ARCHITECTURE || path_is_header(unit->file->path) ||
        !(mentions(unit, "cudaGetDeviceProperties") || mentions(unit, "cudaDeviceGetAttribute")))
        return;
    const bool is_cuda = unit->command->language == LANGUAGE_CUDA;
    g_autofree char *lines = g_strdup_printf("%sCTO_HOST_ARCHITECTURE(%ld);\n%s",
                                             is_cuda ? "" : "#ifdef CTO_HOST_ARCHITECTURE\n",
                                             architecture, is_cuda ? "" : "#endif\n");
    migration_add_file(migration, unit->file->path, lines, GENERATED_TABLE);
}

void capability_declare(const Unit *unit, Migration *migration) {
    if (default_stream_is_per_thread(unit->command) && !path_is_header(unit->file->path))
        define_macro(unit, migration, PER_THREAD_STREAM_MACRO, "1");
    define_setting(unit, migration, RELOCATABLE_MACRO, "__CUDACC_RDC__");
    define_setting(unit, migration, ARCHITECTURE_LIST_MACRO, "__CUDA_ARCH_LIST__");
    const char *setting = architecture_setting(unit->command, ARCHITECTURE_MACRO);
    if (!setting)
        return;
    const long architecture = strtol(setting, NULL, 10);
    for (unsigned i = 0; i < migration->generated->len; i++) {
        GeneratedFile *file = migration->generated->pdata[i];
        if (file->role == GENERATED_TABLE) {
            declare_for_kernels(unit, file, architecture);
            return;
        }
    }
    declare_for_host(unit, migration, architecture);
}
