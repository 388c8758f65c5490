// Lays the toolkit out as NVIDIA's is. Every library is a linker script for one stub, so a process
// has one runtime, however its parts were linked.
#include "output/toolkit.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/strings.h"
#include "output/compiler.h"
#include "output/files.h"
#include "output/toolkit_headers.h"
#include "project/invocation.h"

#include <glob.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/utsname.h>

// Configure scripts link one of these, with no header, to see that a library is there. None takes
// a struct, whose layout is the runtime's own.
static const char *const probed_functions[] = {
    "cudaMalloc",
    "cudaFree",
    "cudaMemcpy",
    "cudaMemset",
    "cudaSetDevice",
    "cudaGetDevice",
    "cudaGetDeviceCount",
    "cudaDeviceSynchronize",
    "cudaGetLastError",
    "cudaGetErrorString",
    "cudaStreamSynchronize",
    "cudaRuntimeGetVersion",
    "cublasInit",
    "cublasCreate_v2",
    "cublasSgemm_v2",
    "cublasDgemm_v2",
    "cublasLtCreate",
    "curandCreateGenerator",
    "cuInit",
};

static bool run_quietly(const GPtrArray *command, GError **error) {
    g_autofree char *output = NULL, *messages = NULL;
    int status = process_capture(command, &output, &messages, error);
    return status == 0 || (status > 0 && error_set(error, "%s failed to make the toolkit:\n%s",
                                                   (const char *)command->pdata[0], messages));
}

// The stub is the runtime under the name of its installed path. A program records that name, and
// so finds the runtime with no rpath, which a host compiler's link would not give it.
static bool link_stub(const char *folder, const char *part, const Settings *settings,
                      GError **error) {
    g_autofree char *stem = compiler_runtime_path(settings, part);
    g_autofree char *archive = g_strconcat(stem, ".a", NULL),
                    *shared = g_strconcat(stem, ".so.0", NULL);
    g_autofree char *path = g_strdup_printf("%s/stub%s.so", folder, part);
    g_autoptr(GPtrArray) command = strings_create();
    strings_add(command, "cc", "-shared", "-s", "-o", path, "-Xlinker", "-soname", "-Xlinker",
                shared, "-Wl,--whole-archive", archive, "-Wl,--no-whole-archive");
    if (!*part)
        compiler_add_runtime(command, settings, true);
    return run_quietly(command, error);
}

static bool archive_probed_functions(const char *folder, const RuleTable *rules, GError **error) {
    g_autoptr(GString) text = g_string_new("typedef void function(void);\n");
    for (size_t i = 0; i < G_N_ELEMENTS(probed_functions); i++) {
        const Rule *rule = rules_find(rules, probed_functions[i]);
        if (rule && rule->out && !rule->from_user)
            g_string_append_printf(text,
                                   "function %s;\nstatic function *find_%s(void) { return %s; }\n"
                                   "function %s __attribute__((ifunc(\"find_%s\")));\n",
                                   rule->out, rule->in, rule->out, rule->in, rule->in);
    }
    g_autofree char *source = g_build_filename(folder, "probed.c", NULL);
    g_autofree char *object = path_with_extension(source, ".o");
    g_autofree char *archive = path_with_extension(source, ".a");
    g_autoptr(GPtrArray) compile = strings_create(), pack = strings_create();
    strings_add(compile, "cc", "-c", "-fPIC", source, "-o", object);
    strings_add(pack, "ar", "qcs", archive, object);
    return g_file_set_contents(source, text->str, -1, error) && run_quietly(compile, error) &&
           run_quietly(pack, error);
}

static bool move_into(const char *from, const char *to, const char *name, GError **error) {
    g_autofree char *old_path = g_build_filename(from, name, NULL);
    g_autofree char *new_path = g_build_filename(to, name, NULL);
    return file_move(old_path, new_path, error);
}

// They are made again when the runtime has changed, which the stamp tells.
static bool write_binaries(const char *folder, const RuleTable *rules, const Settings *settings,
                           GError **error) {
    g_autofree char *archive = compiler_runtime_path(settings, ".a");
    struct stat status = {0};
    stat(archive, &status);
    g_autofree char *stamp =
        g_strdup_printf("%lld %lld\n", (long long)status.st_mtime, (long long)status.st_size);
    if (file_holds(folder, "stamp", stamp))
        return true;
    if (!file_make_folder(folder, error))
        return false;
    g_autoptr(ScratchFolder) fresh = g_build_filename(folder, "XXXXXX", NULL);
    if (!g_mkdtemp(fresh))
        return error_set(error, "cannot write in %s", folder);
    for (const char *const *part = runtime_parts; *part; part++) {
        g_autofree char *ending = g_strconcat("-", *part, NULL),
                        *name = g_strconcat("stub", ending, ".so", NULL);
        if (!link_stub(fresh, ending, settings, error) || !move_into(fresh, folder, name, error))
            return false;
    }
    return link_stub(fresh, "", settings, error) && archive_probed_functions(fresh, rules, error) &&
           move_into(fresh, folder, "stub.so", error) &&
           move_into(fresh, folder, "probed.a", error) &&
           file_update(folder, "stamp", stamp, PLAIN_FILE_MODE, error);
}

static bool write_libraries(const char *folder, const char *binaries, GError **error) {
    g_autoptr(GString) parts = g_string_new(NULL);
    for (const char *const *part = runtime_parts; *part; part++)
        g_string_append_printf(parts, "\"%s/stub-%s.so\" ", binaries, *part);
    g_autofree char *script =
        g_strdup_printf("GROUP(\"%s/probed.a\" \"%s/stub.so\" AS_NEEDED(%s-lstdc++ -lm))\n",
                        binaries, binaries, parts->str);
    static const char *const endings[] = {".so", "_static.a", ".a"};
    for (const char *const *library = replaced_libraries; *library; library++) {
        for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
            g_autofree char *name = g_strconcat("lib64/lib", *library, endings[i], NULL);
            if (!file_update(folder, name, script, PLAIN_FILE_MODE, error))
                return false;
        }
    }
    return true;
}

static bool write_nvcc(const char *folder, const char *flags, GError **error) {
    g_autofree char *program = path_installed("bin/cutover-nvcc");
    g_autofree char *quoted_program = g_shell_quote(program), *quoted_flags = g_shell_quote(flags),
                    *quoted_folder = g_shell_quote(folder);
    g_autofree char *script =
        g_strdup_printf("#!/bin/sh\n" TOOLKIT_VARIABLE "=%s CUTOVER_FLAGS=%s exec %s \"$@\"\n",
                        quoted_folder, quoted_flags, quoted_program);
    return file_update(folder, "bin/nvcc", script, 0777, error);
}

// The other places where builds look.
static bool write_layout(const char *folder, GError **error) {
    struct utsname machine;
    uname(&machine);
    g_autofree char *target = g_strdup_printf("%s/targets/%s-linux", folder, machine.machine);
    g_autofree char *device_library = g_build_filename(folder, "nvvm", "libdevice", NULL);
    return file_update_link(folder, "lib", "lib64", error) &&
           file_update_link(folder, "lib64/stubs", ".", error) &&
           file_update_link(target, "lib", "../../lib64", error) &&
           file_update_link(target, "include", "../../include", error) &&
           file_make_folder(device_library, error) &&
           file_update(folder, "version.txt", "CUDA Version " TOOLKIT_RELEASE ".0\n",
                       PLAIN_FILE_MODE, error);
}

bool toolkit_write(const char *folder, const RuleTable *rules, const Settings *settings,
                   const char *flags, GError **error) {
    if (strpbrk(folder, "\":\n"))
        return error_set(error, "a toolkit cannot be in %s, since its path has \" or :", folder);
    g_autofree char *headers = g_build_filename(folder, "include", NULL);
    g_autofree char *binaries = g_build_filename(folder, "runtime", NULL);
    return toolkit_headers_write(headers, rules, error) &&
           write_binaries(binaries, rules, settings, error) &&
           write_libraries(folder, binaries, error) && write_layout(folder, error) &&
           write_nvcc(folder, flags, error);
}

GStrv toolkit_enter(const char *folder, GStrv environment) {
    // LIBRARY_PATH is lib, and CMake is shown lib64, since it would link a library of a searched
    // folder with -Bstatic. CMake warns of some names, so those are replaced only where set.
    enum Manner { PREPEND, SET, REPLACE };
    static const struct {
        const char *name, *place;
        enum Manner manner;
    } variables[] = {
        {"PATH", "/bin", PREPEND},
        {"CPATH", "/include", PREPEND},
        {"LIBRARY_PATH", "/lib", PREPEND},
        {"NVCC", "/bin/nvcc", SET},
        {"CUDACXX", "/bin/nvcc", SET},
        {"CUDA_HOME", "", SET},
        {"CUDA_PATH", "", SET},
        {"CUDA_DIR", "", SET},
        {"CUDA_INSTALL_PATH", "", SET},
        {"CUDA_TOOLKIT_ROOT", "", SET},
        {"CUDA_TOOLKIT_ROOT_DIR", "", SET},
        {"CUDA_ROOT", "", REPLACE},
        {"CUDAToolkit_ROOT", "", REPLACE},
        {"CUDA_NVCC_EXECUTABLE", "/bin/nvcc", REPLACE},
        {"CUDA_BIN_PATH", "/bin", REPLACE},
        {"CUDA_INC_PATH", "/include", REPLACE},
        {"CUDA_LIB_PATH", "/lib64", REPLACE},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++) {
        const char *name = variables[i].name, *old = g_environ_getenv(environment, name);
        const bool keeps = variables[i].manner == PREPEND && old && *old;
        g_autofree char *value =
            g_strconcat(folder, variables[i].place, keeps ? ":" : NULL, old, NULL);
        if (old || variables[i].manner != REPLACE)
            environment = g_environ_setenv(environment, name, value, true);
    }
    return environment;
}

static void add_spelled_places(GPtrArray *folders, const char *path) {
    g_autofree char *text = NULL;
    if (!g_regex_match_simple("(?i)^(GNU)?make|\\.(mk|cmake|inc)$|^CMakeLists|^configure$",
                              path_name(path), G_REGEX_RAW, 0) ||
        !g_file_test(path, G_FILE_TEST_IS_REGULAR) || !g_file_get_contents(path, &text, NULL, NULL))
        return;
    g_autoptr(GRegex) place =
        g_regex_new("(?m)^[^#\\n]*?\\K(?<![\\w)}])/(usr/local|opt)/cuda(-[\\d.]+)?(?![\\w-])",
                    G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(place, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *folder = g_match_info_fetch(match, 0),
                        *parent = g_path_get_dirname(folder);
        if (!file_is_there(folder) && g_file_test(parent, G_FILE_TEST_IS_DIR))
            strings_add_once(folders, folder);
    }
}

GPtrArray *toolkit_find_places(const GPtrArray *files) {
    GPtrArray *folders = strings_create();
    glob_t found = {0};
    glob("{/usr/local,/opt}/cuda*/include/cuda_runtime_api.h", GLOB_BRACE, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        *strstr(found.gl_pathv[i], "/include/") = '\0';
        g_autofree char *folder = path_resolve(found.gl_pathv[i], NULL);
        strings_add_once(folders, folder);
    }
    globfree(&found);
    for (unsigned i = 0; files && i < files->len; i++)
        add_spelled_places(folders, files->pdata[i]);
    return folders;
}

#define UNSERVED_LIBRARIES                                                         \
    "cufftw|nvrtc|nvJitLink|nvjpeg|cupti|cufile|nppc|nppial|nppicc|nppidei|nppif|" \
    "nppig|nppim|nppist|nppisu|nppitc|npps"

bool toolkit_names_unserved_library(const char *text) {
    return g_regex_match_simple("(?i)(-l|\\b|_)(" UNSERVED_LIBRARIES ")(\\b|_)", text, G_REGEX_RAW,
                                0);
}

bool toolkit_add_unserved_libraries(const char *folder, GError **error) {
    g_auto(GStrv) libraries = g_strsplit(UNSERVED_LIBRARIES, "|", 0);
    for (char **library = libraries; *library; library++) {
        g_autofree char *shared = g_strconcat("lib64/lib", *library, ".so", NULL);
        g_autofree char *archive = g_strconcat("lib64/lib", *library, "_static.a", NULL);
        if (!file_update(folder, shared, "\n", PLAIN_FILE_MODE, error) ||
            !file_update(folder, archive, "\n", PLAIN_FILE_MODE, error))
            return false;
    }
    return true;
}
