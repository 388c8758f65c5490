// Decides which file each declaration of a project's kernels is written in.
//
// A declaration goes to the kernel header that mirrors its source, once for all the units that have
// its very tokens. It is never renamed. So it stays in its units' own files wherever another unit
// that includes the header means something else by its name; the header's other declarations then
// use whichever their unit has.
#ifndef CUTOVER_ARRANGE_HOMES_H
#define CUTOVER_ARRANGE_HOMES_H

#include "arrange/provided.h"
#include "device/share/sharing.h"

typedef struct {
    const char *path;
    const char *source; // The file that it mirrors, or NULL for the libraries'.
    GPtrArray *units;   // Of KernelUnit: those that may include it.
    GPtrArray *symbols; // Of Symbol: those from its source, wherever they are written.
} Header;

typedef struct {
    const char *name;  // Interned.
    GPtrArray *pieces; // The last is its definition. Its prototype and assertions are not here.
    GPtrArray *needs;  // The names that it uses, interned.
    GPtrArray *units;  // Of KernelUnit: those that have it.
    Header *header;    // Or NULL.
    bool is_in_header;
    bool is_pinned; // Its place among the unit's declarations matters.
    bool leads; // An overload, or what one needs: it is no template, and comes before the others.
    Sharing *sharing; // Or NULL.
    Piece *instance;
} Symbol;

typedef struct {
    const char *source, *path;
    Draft *draft;
    Provided provided;
    GHashTable *symbols; // By name.
    GPtrArray *order;    // Of Symbol.
    GHashTable *names;   // All that its text mentions.
    GPtrArray *headers;  // Those that it may include.
} KernelUnit;

// The path of the kernel header for a source, or NULL if it can have none. The caller frees it.
typedef char *HeaderNamer(const char *source, void *context);

// Fills in the units, which have their first four members. With no `namer` there are no headers.
// Returns a list of Header.
GPtrArray *homes_choose(Phrasebook *book, const GPtrArray *units, HeaderNamer *namer,
                        void *context);

static inline Piece *symbol_definition(const Symbol *symbol) {
    return symbol->pieces->pdata[symbol->pieces->len - 1];
}

#endif
