// How host code names the kernels and types of the device side's tree, at the end of a file.
//
// A lambda's type has no name. So each __device__ lambda that is met here is replaced in the host's
// code by a cto::closure of its captures, and is spelled as that. The caller frees each result.
#ifndef CUTOVER_HOST_KERNELS_SPELLING_H
#define CUTOVER_HOST_KERNELS_SPELLING_H

#include "host/kernels/context.h"

// With its namespaces and all its template arguments. NULL if host code cannot name it.
char *spell_kernel(KernelContext *context, CXCursor kernel);
// The parameter types, in parentheses.
char *spell_parameters(KernelContext *context, CXCursor kernel);
char *spell_type(KernelContext *context, CXType type);
// A number or one of CUDA's classes: a typedef that kernels use for it gets a CTO_ASSERT_TYPE.
bool is_asserted_meaning(const KernelContext *context, CXType canonical);

bool is_closure(CXType type);
// Replaces the lambda, and spells what stands in for it. NULL if it is not written in one piece.
char *closure_replace(KernelContext *context, CXType closure);

static inline bool is_unsigned(CXType canonical) {
    return canonical.kind >= CXType_Bool && canonical.kind <= CXType_ULongLong;
}

// Of CXCursor. The caller frees the array.
GArray *type_fields(CXType record);
char *spell_variable(KernelContext *context, CXCursor variable);

#endif
