// The conditional branches of a file, and which of them a parse went through.
#ifndef CUTOVER_PARSE_BRANCHES_H
#define CUTOVER_PARSE_BRANCHES_H

#include "base/tokens.h"
#include "parse/unit.h"

typedef struct Branch {
    const Token *directive;        // The # of its #if, #ifdef, #ifndef, #elif or #else.
    const Token *body, *end;       // `end` is the # of the directive that closes it.
    const struct Branch *parent;   // The branch around it.
    const struct Branch *previous; // The branch before it in the same #if.
} Branch;

// Of Branch, in the order of their directives. The caller frees the array.
GPtrArray *branches_of(const SourceFile *file);
// Whether the condition of the branch, or of an earlier one in its #if, has a token that passes.
bool branch_depends_on(const Branch *branch, bool (*test)(const Token *, const void *),
                       const void *data);

// Of SourceLocation: the # of each branch in the user's files that either side parsed, in any
// inclusion of its file. The caller frees the array.
GArray *branches_reached(const Unit *unit);
// Those locations as a set of Token, which the caller frees.
GHashTable *branches_directive_set(const GArray *reached);

#endif
