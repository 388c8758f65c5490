// Which constants and structs the kernels have by name alone, so that they follow a change of the
// definition. Lowering works some out instead: template arguments, `if constexpr`, launch bounds,
// the bound of a range-for. Every answer errs towards "worked out".
#ifndef CUTOVER_HOST_KERNELS_FOLDING_H
#define CUTOVER_HOST_KERNELS_FOLDING_H

#include "host/kernels/context.h"

typedef struct Folding Folding;

Folding *folding_create(const KernelContext *context);
void folding_destroy(Folding *folding);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Folding, folding_destroy)

// `name` is the constant's in the source.
bool folding_has_constant(Folding *folding, const IrConstant *constant, const char *name);
// For a constant that the kernel file lacks: whether its value went into the kernels even so.
bool folding_has_name(Folding *folding, const char *name);
bool folding_has_layout(Folding *folding, const IrRecord *record);

// Of IrRecord: all that the kernels use.
const GPtrArray *folding_records(const Folding *folding);

#endif
