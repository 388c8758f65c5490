// Copies of one declaration enter, and leave as a template with a line for each instance, where
// that is shorter. The expander gives each instance exactly the tokens of its copy: that is
// checked.
#ifndef CUTOVER_ARRANGE_SHARING_H
#define CUTOVER_ARRANGE_SHARING_H

#include "arrange/phrases.h"
#include "base/source.h"

typedef struct {
    Piece *template;
    GPtrArray *copies;    // Of Piece: those that it replaces,
    GPtrArray *instances; // and the line of each.
    unsigned cost;        // In lines.
} Sharing;

// Of Sharing; some copies may be in none. The templates' names are new to `names`, and join it.
GPtrArray *sharing_find(Phrasebook *book, Sources *sources, const GPtrArray *copies,
                        GHashTable *names);

#endif
