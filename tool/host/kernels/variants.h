// Joins the kernels that one source file has in each configuration.
#ifndef CUTOVER_HOST_KERNELS_VARIANTS_H
#define CUTOVER_HOST_KERNELS_VARIANTS_H

#include <glib.h>

// `migrations` has the Migration of each CompileCommand in `commands`. Each GENERATED_TABLE in them
// becomes an edit. A variant whose kernels differ from the plain configuration's keeps its kernel
// files, under a name of its own, and the host file picks among them with #if.
void variants_join(const GPtrArray *commands, const GPtrArray *migrations);

#endif
