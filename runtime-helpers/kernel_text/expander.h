/* A kernel file and its headers enter, and plain OpenCL C leaves: some kernels, and only the
 * functions, types, tables and macros that they reach, with every instance of a template written
 * out. #line marks name the owner's lines. docs/contributing/kernel-files.md describes the file.
 *
 * The migrator and the runtime both build this folder, so it needs nothing but the C library. An
 * expander is for one thread at a time. */
#ifndef CUTOVER_KERNEL_TEXT_EXPANDER_H
#define CUTOVER_KERNEL_TEXT_EXPANDER_H

#include <stdbool.h>
#include <stddef.h>

struct cto_expander;

/* The text of the header at `path`, which starts from the kernel file's folder; or NULL. */
typedef const char *cto_header_finder(const char *path, void *context);

/* `name` is the file's, without a folder. All texts must outlive the result, which is NULL if
 * memory ran out. `find` may be NULL. */
struct cto_expander *cto_expander_create(const char *name, const char *text,
                                         cto_header_finder *find, void *context);
void cto_expander_destroy(struct cto_expander *expander);

/* The names of the kernels in the file and its headers, instances too, in order and then NULL. */
const char *const *cto_expander_kernels(const struct cto_expander *expander);
bool cto_expander_has_kernel(const struct cto_expander *expander, const char *name);

/* What `names`, which end with NULL, reach. The caller frees it. After NULL, cto_expander_error
 * gives the place and the cause. */
char *cto_expand(struct cto_expander *expander, const char *const *names);
const char *cto_expander_error(const struct cto_expander *expander);

/* The path of `name` as seen from the file `neighbour`, without the . and .. that can go. The
 * caller frees it. */
char *cto_path_beside(const char *neighbour, const char *name);

#endif
