// Takes out of a unit's draft what the runtime's device/library.clh has too.
//
// A declaration goes only if the header has its very tokens, but for the names of functions, and
// has all that it uses. So a kernel compiles as it would with its own copy. One that flags or its
// callers made different stays.
#ifndef CUTOVER_ARRANGE_PROVIDED_H
#define CUTOVER_ARRANGE_PROVIDED_H

#include "device/print/draft.h"

typedef struct Library Library;

Library *library_open(void);
void library_close(Library *library);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Library, library_close)

// What a unit has from the header. The lists belong to the module.
typedef struct {
    GPtrArray *pieces;   // Those that were taken out, under the header's names.
    GPtrArray *declared; // Strings: the header's declarations that the unit reaches.
    GPtrArray *words;    // Strings: all the names in those.
} Provided;

// With no `library`, that is nothing.
Provided library_provide(Library *library, IrModule *module, Draft *draft);

#endif
