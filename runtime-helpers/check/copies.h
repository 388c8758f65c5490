/* Finds an edit that reached only some copies of a definition. A __host__ __device__ function has
 * one in host code and one in the kernels, and a variant's kernel file has its own of each kernel.
 *
 * The out-root's .cutover/copies has a paragraph for each such definition, and a line for each
 * copy, as it was when they last agreed:
 *
 *     DIGEST <tab> PATH <tab> NAME NAME...
 *
 * Only tokens count. A copy that its owner has deleted or renamed gets a warning. The
 * migrator builds this file too, so it needs only the C library. */
#ifndef CUTOVER_CHECK_COPIES_H
#define CUTOVER_CHECK_COPIES_H

#include <stdbool.h>
#include <stdint.h>

#define CTO_COPIES_NAME ".cutover/copies"

/* The caller frees it. NULL if the file cannot be read. */
char *cto_read_text(const char *path);

/* Of all that `text` defines under `names`, or 0 if that is nothing. An operator's name has no
 * blanks. `path` tells a kernel file from host code. */
uint64_t cto_copy_digest(const char *path, const char *text, const char *names);

/* The path of the list that covers a kernel file, or NULL. The caller frees it. */
char *cto_copies_find(const char *kernel_file);

/* Where all copies have changed, or with `accepts` any, the list at `path` gets their new digests.
 * Where only some have, this prints an error and returns false. */
bool cto_copies_compare(const char *path, bool accepts);

#endif
