/* Turns a kernel source into a built OpenCL program, through the disk cache.
 *
 * The cache key is the device, its driver, the options and the whole expanded text, so a stored
 * binary is never stale. One that the driver refuses is built again. */
#include "core/cache.h"
#include "core/opencl/context.h"
#include "core/opencl/packing.h"
#include "core/opencl/shelter.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

struct build {
    const struct cto_source *source;
    bool strips_pointers;
    char *text;
    char *options;
    char *cache_key; /* NULL if the disk cache is not used */
    char **notes;    /* gets those on packed kernels; may be NULL */
};

/* The caller frees the result, which is NULL if memory has run out. */
static char *CTO_PRINTF(1) format_text(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *text = length < 0 ? NULL : malloc((size_t)length + 1);
    if (text) {
        va_start(arguments, format);
        vsnprintf(text, (size_t)length + 1, format, arguments);
        va_end(arguments);
    }
    return text;
}

/* Warnings are off because some drivers print them to the program's stderr. */
static char *full_options(const char *given) {
    const struct cto_device *facts = cto_opencl()->facts;
    char target[32];
    snprintf(target, sizeof target, "%s", facts->compiler_macro);
    if (facts->has_ptx)
        snprintf(target, sizeof target, " -DCTO_NVIDIA=%d",
                 10 * facts->compute_major + facts->compute_minor);
    return format_text(
        "-w%s%s%s%s%s%s", target,
        cto_opencl()->driver.has_small_offsets ? " -cl-intel-greater-than-4GB-buffer-required" : "",
        facts->is_cpu ? " -DCTO_CPU=1" : "",
        facts->memory_mode == CTO_MEMORY_BUFFER ? " -cl-kernel-arg-info" : "",
        given && *given ? " " : "", given ? given : "");
}

/* The caller frees it. */
static char *log_of(cl_program program) {
    size_t size = 0;
    clGetProgramBuildInfo(program, cto_opencl()->device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *log = calloc(1, size + 1);
    if (log)
        clGetProgramBuildInfo(program, cto_opencl()->device, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    return log;
}

static void show_log(const struct build *build, cl_program program, cl_int code) {
    char *log = log_of(program);
    const char *name = build->source->name, *text = log ? log : "";
    if (code == CL_SUCCESS)
        cto_log("built %s with %s%s%s", name, build->options, strlen(text) > 1 ? "\n" : "",
                strlen(text) > 1 ? text : "");
    else
        (build->source->is_optional ? cto_log : cto_report)(
            "%s does not build for %s with %s (OpenCL error %d):\n%s", name,
            cto_opencl()->facts->name, build->options, code, text);
    free(log);
}

/* Takes over `program`, which may be NULL, and returns it built, or NULL. */
static cl_program compile(const struct build *build, cl_program program, bool shows_log) {
    if (!program)
        return NULL;
    cl_int code = clBuildProgram(program, 1, &cto_opencl()->device, build->options, NULL, NULL);
    if (shows_log && (code != CL_SUCCESS || cto_log_enabled()))
        show_log(build, program, code);
    if (code == CL_SUCCESS)
        return program;
    clReleaseProgram(program);
    return NULL;
}

/* PoCL 3.1 gives each work-group its own __local variables only where the kernel itself names them.
 * Its optimiser copies their addresses into the static functions that they are passed to, which
 * then use other memory. Inlining every function brings those uses back into the kernel. */
static cl_program from_text(const struct build *build, const char *text) {
    const char *inlined[] = {
        "#define noinline always_inline\n"
        "#pragma clang attribute push(__attribute__((always_inline)), apply_to = function)\n"
        "#line 1\n",
        text, "\n#pragma clang attribute pop\n"};
    const bool inlines = cto_opencl()->driver.is_pocl;
    return compile(build,
                   clCreateProgramWithSource(cto_opencl()->context, inlines ? 3 : 1,
                                             inlines ? inlined : &text, NULL, NULL),
                   true);
}

static cl_program from_binary(const struct build *build, const void *binary, size_t size,
                              bool shows_log) {
    const unsigned char *bytes = binary;
    return compile(build,
                   clCreateProgramWithBinary(cto_opencl()->context, 1, &cto_opencl()->device, &size,
                                             &bytes, NULL, NULL),
                   shows_log);
}

/* Takes over `program`, which was made from `ptx`, and returns it or NULL. */
static cl_program with_notes(const struct build *build, cl_program program, const char *ptx) {
    const char *notes = program && build->notes ? cto_packing_notes(ptx) : NULL;
    if (!notes || (*build->notes = strdup(notes)))
        return program;
    clReleaseProgram(program);
    return NULL;
}

static cl_program from_cache(const struct build *build) {
    size_t size;
    void *binary = build->cache_key ? cto_cache_load(build->cache_key, &size) : NULL;
    cl_program program = binary ? from_binary(build, binary, size, false) : NULL;
    if (build->strips_pointers)
        program = with_notes(build, program, binary);
    if (program)
        cto_log("loaded %s from the cache", build->source->name);
    free(binary);
    return program;
}

/* The caller frees the binary. A zero byte follows it. */
static char *binary_of(cl_program program, size_t *size) {
    if (clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof *size, size, NULL) !=
            CL_SUCCESS ||
        *size == 0)
        return NULL;
    char *binary = calloc(1, *size + 1);
    if (binary &&
        clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL) == CL_SUCCESS)
        return binary;
    free(binary);
    return NULL;
}

/* NVIDIA's driver checks a pointer argument against its buffers. It refuses pinned memory and an
 * address just outside an allocation, and for null it silently keeps the previous value. A
 * parameter is a pointer to it only by this note in the PTX; without it, any 64 bits pass, as in
 * CUDA. */
static void strip_pointers(char *ptx) {
    static const char note[] = ".ptr .global .align ";
    while ((ptx = strstr(ptx, note)))
        memset(ptx, ' ', strlen(note) + strspn(ptx + strlen(note), "0123456789"));
}

/* These three take over `program`, and return the one to use, or NULL. */
static cl_program with_offsets(const struct build *build, cl_program program) {
    char *text = cto_opencl_add_offsets(build->text, program);
    clReleaseProgram(program);
    program = text ? from_text(build, text) : NULL;
    free(text);
    return program;
}

static cl_program rewritten(const struct build *build, cl_program program) {
    size_t size;
    char *binary = binary_of(program, &size);
    clReleaseProgram(program);
    if (binary && build->source->rewrite_binary) {
        char *original = binary;
        binary = build->source->rewrite_binary(original, build->options);
        free(original);
    }
    if (binary && build->strips_pointers) {
        char *original = binary;
        strip_pointers(original);
        binary = cto_packing_rewrite(original);
        free(original);
    }
    program = binary ? from_binary(build, binary, strlen(binary) + 1, true) : NULL;
    program = with_notes(build, program, binary);
    if (program && build->cache_key)
        cto_cache_store(build->cache_key, binary, strlen(binary) + 1);
    free(binary);
    return program;
}

static cl_program stored(const struct build *build, cl_program program) {
    size_t size;
    char *binary = build->cache_key ? binary_of(program, &size) : NULL;
    if (binary)
        cto_cache_store(build->cache_key, binary, size);
    free(binary);
    return program;
}

static cl_program from_source(const struct build *build) {
    cl_program program = from_text(build, build->text);
    if (program && cto_opencl()->facts->memory_mode == CTO_MEMORY_BUFFER)
        program = with_offsets(build, program);
    if (!program)
        return NULL;
    return build->source->rewrite_binary || build->strips_pointers ? rewritten(build, program)
                                                                   : stored(build, program);
}

/* PoCL has a disk cache of its own, and asking it for a binary compiles every kernel once more. */
static char *cache_key_of(const struct build *build) {
    const struct cto_device *facts = cto_opencl()->facts;
    if (cto_opencl()->driver.keeps_no_binaries)
        return NULL;
    return format_text("program 2\n%s\n%s\n%s\n%d %d %d\n%s", facts->name, facts->driver,
                       build->options, build->strips_pointers,
                       build->source->rewrite_binary != NULL, build->source->rewrite_version,
                       build->text);
}

ctoError_t cto_opencl_build(const struct cto_source *source, bool takes_addresses,
                            cl_program *program, char **notes) {
    cto_shelter_enter();
    struct build build = {source,
                          takes_addresses && cto_opencl()->facts->has_ptx,
                          cto_opencl_expand(source),
                          full_options(source->options),
                          NULL,
                          notes};
    *program = NULL;
    if (build.text && build.options) {
        build.cache_key = cache_key_of(&build);
        if (!(*program = from_cache(&build)))
            *program = from_source(&build);
    }
    free(build.text);
    free(build.options);
    free(build.cache_key);
    cto_shelter_leave();
    return *program ? ctoSuccess : ctoErrorInvalidKernelImage;
}

/* The driver says nothing of PTX that it finds in its own cache, so a comment makes this new. */
static char *assemble_anew(const struct build *build) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    char *ptx = format_text("%s\n// %ld.%ld\n", build->text, (long)now.tv_sec, now.tv_nsec);
    cl_program program = ptx ? from_binary(build, ptx, strlen(ptx) + 1, false) : NULL;
    free(ptx);
    if (!program)
        return NULL;
    char *log = log_of(program);
    clReleaseProgram(program);
    return log;
}

static char *find_assembly_log(const struct build *build, cl_program program) {
    size_t size;
    char *log = cto_cache_load(build->cache_key, &size);
    if (log)
        return log;
    if (!(log = log_of(program)) || !strstr(log, " registers")) {
        free(log);
        log = assemble_anew(build);
    }
    if (log)
        cto_cache_store(build->cache_key, log, strlen(log) + 1);
    return log;
}

char *cto_opencl_assembly_log(const struct cto_source *source, cl_program program) {
    cto_shelter_enter();
    size_t size;
    char *given = format_text("%s -cl-nv-verbose", source->options ? source->options : "");
    struct build build = {source, false, binary_of(program, &size), full_options(given),
                          NULL,   NULL};
    char *log = given && build.text && build.options && (build.cache_key = cache_key_of(&build))
                    ? find_assembly_log(&build, program)
                    : NULL;
    free(given);
    free(build.text);
    free(build.options);
    free(build.cache_key);
    cto_shelter_leave();
    return log;
}
