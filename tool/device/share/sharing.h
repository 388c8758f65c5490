// Copies of one declaration enter, and leave as a template with a line for each instance, where
// that is shorter. The expander gives each instance exactly the tokens of its copy: that is
// checked.
#ifndef CUTOVER_DEVICE_SHARE_SHARING_H
#define CUTOVER_DEVICE_SHARE_SHARING_H

#include "base/source.h"
#include "device/share/phrases.h"

typedef struct {
    Piece *template;
    GPtrArray *copies;    // Of Piece: those that it replaces,
    GPtrArray *instances; // and the line of each.
    unsigned cost;        // In lines.
} Sharing;

// Of Sharing, for the copies among `pieces`. The templates' names are new to `names`, and join it.
// Without `sources`, no condition is the author's.
GPtrArray *sharing_find(Phrasebook *book, Sources *sources, const GPtrArray *pieces,
                        GHashTable *names);

// Shares the functions of a file that nobody reads. Each instance stands where its copy did.
void sharing_shorten(IrModule *module, Draft *draft);

#endif
