// What migrated files are called. A name depends only on the source and the files beside it, so
// every unit arrives at the same one. The caller frees each result, which is a path beside
// `source`.
#ifndef CUTOVER_PROJECT_NAMES_H
#define CUTOVER_PROJECT_NAMES_H

#include "base/settings.h"

// foo.cpp or foo.c for foo.cu. Other files keep their names.
char *names_host_file(const char *source, const Settings *settings);
// foo.cl, or foo.kernels.c for the C target.
char *names_kernel_file(const char *source, const Settings *settings);
// foo followed by `extension`, or foo.cu followed by it where the name is taken.
char *names_derived_file(const char *source, const char *extension);

// generated/foo followed by `suffix`, beside the kernel file foo.cl.
char *names_generated_file(const char *kernel_file, const char *suffix);
// The lines by which a host file beside it includes a kernel file, and what is derived from that.
char *names_kernel_includes(const char *kernel_file);

#define NAMES_TIE_SUFFIX ".kernels.h"
#define NAMES_CHECKS_SUFFIX ".checks.clh"

#endif
