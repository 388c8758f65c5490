// What the OpenCL paths share: the build options that go with common/epilogue.h, and a second pass
// for a path that leaves plain sums in scratch memory.
#ifndef CUTOVER_BLASLT_OPENCL_FINISH_H
#define CUTOVER_BLASLT_OPENCL_FINISH_H

#include "blaslt/path.h"

// Build options, put together without printf, since that happens on every call.
struct cto_options {
    size_t length;
    char text[768];
};

void cto_options_append(struct cto_options *options, const char *text);

// Appends " -Dname=value".
void cto_options_define(struct cto_options *options, const char *name, unsigned value);

// Defines `name` as the initialisers of the format's fields.
void cto_options_define_format(struct cto_options *options, const char *name, cto_format format);

// Whether the matmul is large enough to earn a build of its own.
bool cto_is_worth_specializing(const struct cto_matmul *matmul);

// Starts the options for a kernel that reads its steps and formats at run time.
void cto_options_for_arithmetic(struct cto_options *options, const struct cto_matmul *matmul);

// Starts the options with the arithmetic. Except on CPUs, where a build costs more than it saves,
// they also fix the steps and the formats: CTO_FIXED_A and CTO_FIXED_B as well as the epilogue's.
void cto_options_for_matmul(struct cto_options *options, const struct cto_device *device,
                            const struct cto_matmul *matmul);

// The latter where the matmul is worth specializing, and else the former.
void cto_options_if_worthwhile(struct cto_options *options, const struct cto_device *device,
                               const struct cto_matmul *matmul);

// Launches a kernel that takes a cto_problem. Its work-groups have SIDE by SIDE threads, SIDE being
// a build option, and each thread has `block` by `block` elements of D.
ctoError_t cto_launch_problem(const struct cto_device *device, const char *file, const char *name,
                              int block, const struct cto_matmul *matmul, int splits,
                              ctoStream_t stream);

// The epilogue that only stores the sums, as cto_finish_sums takes them.
cto_epilogue cto_store_sums(const struct cto_matmul *matmul, void *sums);

// Adds up `splits` partial sums in order, and finishes each element of D. `sums` is a dense array
// of cto_sum, indexed [split][batch][column][row].
ctoError_t cto_finish_sums(const struct cto_device *device, const struct cto_matmul *matmul,
                           const void *sums, int splits, ctoStream_t stream);

#endif
