// A kernel file with its headers, from the disk or from a tree that is not yet written.
#ifndef CUTOVER_DERIVED_SOURCE_H
#define CUTOVER_DERIVED_SOURCE_H

#include "../runtime-helpers/kernel_text/derived.h"
#include "../runtime-helpers/kernel_text/expander.h"
#include "output/tree.h"

typedef struct KernelSource {
    char *path;
    const OutputTree *tree; // Where `path` is a name, or NULL.
    struct cto_expander *expander;
    GPtrArray *texts; // Of strings: the file's own, and then its headers'.
    char *digest;     // Of those texts, but for carriage returns.
} KernelSource;

KernelSource *kernel_source_open(const char *path, const OutputTree *tree, GError **error);
void kernel_source_close(KernelSource *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KernelSource, kernel_source_close)

// The plain text that `name` reaches, or with NULL all kernels and variables. The caller frees it.
char *kernel_source_expand(const KernelSource *source, const char *name, GError **error);

// Whether the file at `path` is one that host code embeds.
bool kernel_source_is_at(const char *path);

#endif
