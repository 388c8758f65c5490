// What clang knows of a node, and libclang does not show.
#ifndef CUTOVER_CLANG_TREE_H
#define CUTOVER_CLANG_TREE_H

#include <clang-c/Index.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

bool decl_is_constexpr(CXCursor variable);

#ifdef __cplusplus
}
#endif

#endif
