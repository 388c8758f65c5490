// Reads a kernel file back. Its plain text enters, clang parses it as OpenCL C 1.2, the passes run
// as they do for CUDA, and the derivative of its twin or of its kernels in C leaves. A kernel that
// has no such form is refused in the derivative, and spoils no other.
#ifndef CUTOVER_DEVICE_READ_READ_H
#define CUTOVER_DEVICE_READ_READ_H

#include "base/diagnostics.h"
#include "base/settings.h"
#include "rules/rules.h"

typedef struct {
    const char *path;  // The kernel file's. The #line marks of `plain` start from its folder.
    const char *plain; // As the expander gives it.
    Target target;
    const RuleTable *rules;
    Sources *sources;
    Diagnostics *diagnostics; // Gets the errors of a text that does not compile.
} ReadRequest;

// The caller frees the derivative, which is NULL after those errors or with `error` set.
char *read_kernel_file(const ReadRequest *request, GError **error);

#endif
