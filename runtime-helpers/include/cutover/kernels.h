/* What migrated host code says in place of CUDA's kernel syntax.
 *
 *     void scale(float *values, int count) { CTO_RUN_KERNEL(scale, values, count); }
 *     ...
 *     CTO_LAUNCH(scale, blocks, 256)(values, count);
 *     ...
 *     #include "scale.cl"
 *     #include "generated/scale.kernels.h"
 *     CTO_KERNEL(scale, (float *, int), scale);
 *
 * The first line is the kernel's stub, and the second is scale<<<blocks, 256>>>(values, count).
 * The last three end the file: they embed its kernels, and tie each name there to a stub. */
#ifndef CUTOVER_KERNELS_H
#define CUTOVER_KERNELS_H

/* A kernel with no parameters leaves a macro's "..." empty, which -pedantic allows only here. */
#pragma GCC system_header

#include <assert.h>
#include <cutover/launch.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The kernels and device variables of one source file. */
struct ctoModule {
    const char *fileName;
    const char *text;    /* of the .cl file; NULL where there is only C */
    const char *derived; /* the text of its twin, or the index of its kernels in C; or NULL */
    const struct cto_kernel_file *table; /* of those kernels, or NULL */
    void *state;                         /* the runtime's */
};

/* A kernel header that a module's .cl file includes. */
struct ctoKernelHeader {
    const char *fileName, *text;
    const struct ctoKernelHeader *next;
};

enum ctoVariableKind { ctoVariableDefined, ctoVariableExtern, ctoVariableManagedAddress };

/* What a stub's parameter must have in common with its kernel's. Signedness is no part of it. */
enum ctoTypeKind {
    ctoTypeOther,
    ctoTypeInt8,
    ctoTypeInt16,
    ctoTypeInt32,
    ctoTypeInt64,
    ctoTypeFloat,
    ctoTypeDouble,
    ctoTypeIntegerVector,
    ctoTypeRealVector,
    ctoTypeStruct,
    ctoTypePointer = 16 /* is added to the kind that it points to */
};
#define CTO_INTEGER_KIND(size)    \
    ((size) == 1   ? ctoTypeInt8  \
     : (size) == 2 ? ctoTypeInt16 \
     : (size) == 4 ? ctoTypeInt32 \
     : (size) == 8 ? ctoTypeInt64 \
                   : ctoTypeOther)
// clang-format off
#define CTO_EACH_KIND_BY_NAME(each)                                       \
    each(float, ctoTypeFloat)          each(double, ctoTypeDouble)        \
    each(int2, ctoTypeIntegerVector)   each(int4, ctoTypeIntegerVector)   \
    each(uint2, ctoTypeIntegerVector)  each(uint4, ctoTypeIntegerVector)  \
    each(float2, ctoTypeRealVector)    each(float4, ctoTypeRealVector)    \
    each(double2, ctoTypeRealVector)
// clang-format on

/* The runtime keeps every pointer. `failure` is NULL, or says why the kernel was not migrated. */
void ctoRegisterKernel(struct ctoModule *module, const char *name, void (*stub)(void),
                       const size_t *parameterSizes, const unsigned char *parameterKinds,
                       size_t parameterCount, const char *failure);
void ctoRegisterKernelHeader(struct ctoModule *module, struct ctoKernelHeader *header);
void ctoRegisterVariable(struct ctoModule *module, const char *name, const volatile void *symbol,
                         size_t size, enum ctoVariableKind kind);

/* Each thread has a stack of configurations, since an argument may itself launch a kernel.
 * ctoRunKernel pops one. Its failures are left for ctoGetLastError. */
ctoError_t ctoPushLaunch(dim3 grid, dim3 block, size_t sharedMem CTO_DEFAULT(0),
                         ctoStream_t stream CTO_DEFAULT(0));
void ctoRunKernel(void (*stub)(void), const void *const *arguments, size_t argumentCount);

/* A __host__ __device__ function may name these. As under nvcc, the host has no definitions, so a
 * program in which host code calls such a function does not link. */
extern const uint3 threadIdx, blockIdx;
extern const dim3 blockDim, gridDim;

/* The body of a __device__ function that host code names, and never calls. */
#define CTO_DEVICE_ONLY() \
    (fprintf(stderr, "host code called the __device__ function %s\n", __func__), abort())

#ifdef __cplusplus
}
#include <cutover/kernels_cxx.h>
#else
#include <cutover/kernels_c.h>
#endif

/* CTO_LAUNCH(kernel, grid, block[, sharedMem[, stream]]), followed by the arguments. */
#define CTO_LAUNCH(kernel, ...) CTO_PUSH_LAUNCH(__VA_ARGS__) ? (void)0 : kernel

/* Priority 101 comes before the constructors of the program's own objects, which may launch. */
#define CTO_AT_START(name) __attribute__((constructor(101))) static void name(void)
#define CTO_NEEDS_SEMICOLON struct ctoModule

/* Only a kernel file says these, so that __FILE__ is its path as the compiler found it. Its headers
 * come first. The linker keeps one copy of each text. */
#define CTO_EMBED_KERNELS(format)                                              \
    CTO_EMBED_THIS_FILE(cto_kernel_text, format);                              \
    static struct ctoModule cto_module = {__FILE__, cto_kernel_text, 0, 0, 0}; \
    __attribute__((unused)) static struct ctoModule *cto_this_module(void) { return &cto_module; }
#define CTO_EMBED_HEADER(format) CTO_EMBED_NUMBERED_HEADER(__COUNTER__, format)
#define CTO_EMBED_NUMBERED_HEADER(number, format) CTO_ATTACH_HEADER(number, format)
#define CTO_ATTACH_HEADER(number, format)                                               \
    CTO_EMBED_THIS_FILE(cto_header_text_##number, format);                              \
    static struct ctoModule *cto_this_module(void);                                     \
    CTO_AT_START(cto_attach_header_##number) {                                          \
        static struct ctoKernelHeader header = {__FILE__, cto_header_text_##number, 0}; \
        ctoRegisterKernelHeader(cto_this_module(), &header);                            \
    }
#define CTO_EMBED_TWIN(format)                                                          \
    static_assert((format) == 2,                                                        \
                  "this tree is from an earlier release; run `cutover refresh` on it"); \
    CTO_EMBED_THIS_FILE(cto_twin_text, 1);                                              \
    CTO_AT_START(cto_attach_twin) { cto_module.derived = cto_twin_text; }
#define CTO_EMBED_THIS_FILE(label, format)                                       \
    static_assert((format) == 1, "this runtime reads kernel files of format 1"); \
    __asm__(".pushsection .rodata.str1.1, \"aMS\", %progbits, 1\n" #label ":\n"  \
            ".incbin \"" __FILE__ "\"\n"                                         \
            ".byte 0\n"                                                          \
            ".popsection");                                                      \
    extern const char label[] __asm__(#label) __attribute__((visibility("hidden")))

/* With the C target the kernels are compiled apart, and their file ends with `table`. */
#ifdef __cplusplus
#define CTO_EXTERN_C extern "C"
#else
#define CTO_EXTERN_C extern
#endif
#define CTO_LINK_KERNELS(table)                      \
    CTO_EXTERN_C const struct cto_kernel_file table; \
    __attribute__((unused)) static struct ctoModule cto_module = {__FILE__, 0, 0, &table, 0}
/* The same where they are derived from the .cl file that was just embedded. */
#define CTO_LINK_DERIVED(name)                      \
    CTO_EXTERN_C const struct cto_kernel_file name; \
    CTO_EXTERN_C const char name##_index[];         \
    CTO_AT_START(cto_attach_table) {                \
        cto_module.derived = name##_index;          \
        cto_module.table = &name;                   \
    }                                               \
    CTO_NEEDS_SEMICOLON

/* The __CUDA_ARCH__ that the kernels were migrated for, where it is not 800. The device reports the
 * highest in the program. The second form is for kernels that have other code from `next` on. */
#define CTO_ARCHITECTURE(architecture) CTO_ARCHITECTURE_BELOW(architecture, 0)
#define CTO_ARCHITECTURE_BELOW(architecture, next) \
    CTO_TIE_ARCHITECTURE(&cto_module, architecture, next)

/* CTO_KERNEL(name, (parameter types), stub): `name` is the kernel's in the embedded file. */
#define CTO_KERNEL(name, types, ...) CTO_TIE_KERNEL(name, 0, types, __VA_ARGS__)

/* Launching such a kernel prints `reason` and fails. */
#define CTO_MISSING_KERNEL(name, reason, types, ...) \
    CTO_TIE_KERNEL(name, reason, types, __VA_ARGS__)

/* CTO_VARIABLE(name, symbol): `name` is a member of the embedded file's struct cto_variables. */
#define CTO_VARIABLE(name, ...) \
    CTO_TIE_VARIABLE(name, sizeof(__VA_ARGS__), ctoVariableDefined, __VA_ARGS__)
/* The member is the address of a managed variable. */
#define CTO_MANAGED_ADDRESS(name, ...) \
    CTO_TIE_VARIABLE(name, sizeof(__VA_ARGS__), ctoVariableManagedAddress, __VA_ARGS__)
#define CTO_EXTERN_VARIABLE(name, ...) \
    CTO_TIE_VARIABLE(name, sizeof(void *), ctoVariableExtern, __VA_ARGS__)
/* An extern variable that this file does not declare; `label` is the linker's name for it. */
#define CTO_FOREIGN_VARIABLE(name, label)            \
    extern char cto_foreign_##name[] __asm__(label); \
    CTO_EXTERN_VARIABLE(name, cto_foreign_##name)
#define CTO_TIE_VARIABLE(name, size, kind, ...)                              \
    CTO_AT_START(cto_tie_variable_##name) {                                  \
        ctoRegisterVariable(&cto_module, #name, &(__VA_ARGS__), size, kind); \
    }                                                                        \
    CTO_NEEDS_SEMICOLON

/* A line of generated/NAME.checks.clh, which the kernels read too. */
#define CTO_ASSERT_SAME(name, value, in_kernels, on_host)                                 \
    static_assert(on_host == value, "the kernels have their own " #name "; change both, " \
                                    "and run cutover refresh")

/* The kernels were compiled with these facts, so the host must agree with them. */
#define CTO_ASSERT_SIZE(size, ...)               \
    static_assert(sizeof(__VA_ARGS__) == (size), \
                  "the kernels were migrated with another size of " #__VA_ARGS__)
#define CTO_ASSERT_OFFSET(offset, field, ...)                         \
    static_assert(__builtin_offsetof(__VA_ARGS__, field) == (offset), \
                  "the kernels were migrated with another layout of " #__VA_ARGS__)
#define CTO_ASSERT_CONSTANT(name, value) \
    static_assert((name) == (value),     \
                  "the kernels have the value of " #name "; change it wherever they do, and here")
#define CTO_ASSERT_TYPE(name, type)                                                             \
    static_assert(CTO_IS_SAME_TYPE(name, type), "the kernels have their own " #name "; change " \
                                                "both")
#define CTO_ASSERT_INTEGER(name, value)         \
    static_assert((long long)(name) == (value), \
                  "the kernels have the value of " #name "; change it wherever they do, and here")

#endif
