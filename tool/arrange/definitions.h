// The definitions in a source file that mean the same in host code and, as the expander reads them,
// in kernels: macros and constants of plain arithmetic, enums, and structs of numbers.
#ifndef CUTOVER_ARRANGE_DEFINITIONS_H
#define CUTOVER_ARRANGE_DEFINITIONS_H

#include "base/tokens.h"

typedef struct {
    const Token *first, *last;
    GPtrArray *names;  // Of strings: what it declares,
    GPtrArray *fields; // its fields,
    GPtrArray *needs;  // and the other definitions that it names.
    bool is_int;       // It is made an enumerator, so it can use nothing that is not an int.
    bool is_wider;     // It has a number of another type than int.
    unsigned section;  // Counts the #include and #pragma lines above it, which it must not cross.
} Definition;

// Of Definition, in order: those outside any braces and any #if but an include guard, whose names
// the file has not used before and never undefines. The caller releases the list.
GPtrArray *definitions_find(const SourceFile *file);

#endif
