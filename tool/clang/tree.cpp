// Accessors over clang's tree. Each gives clang's answer, and decides nothing.
#include "clang/tree.h"

#include "clang/cursors.hpp"

using namespace clang;

bool decl_is_constexpr(CXCursor variable) { return as_decl<VarDecl>(variable)->isConstexpr(); }
