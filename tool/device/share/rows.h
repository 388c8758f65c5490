// The instances of one template side by side: each row is a line that some of them have, with one
// shape and from one line of the source. Each instance's lines keep their order.
#ifndef CUTOVER_DEVICE_SHARE_ROWS_H
#define CUTOVER_DEVICE_SHARE_ROWS_H

#include "device/share/phrases.h"

typedef struct {
    const Line *line;     // The first instance's that has it,
    const Line **remarks; // and the comments and blank lines above that, up to `line`.
    const Phrase *phrase;
    const Phrase **phrases; // Each instance's, or NULL.
    const char *formula;    // How the author computed the constant that it declares, or NULL.
    const char *text;       // With parameters where they differ; see parameters.h.
} Row;

// Of Row. NULL if the pieces are too long to compare.
GPtrArray *rows_align(Phrasebook *book, const GPtrArray *pieces);

// The same for two pieces if they have the same rows.
guint rows_outline(Phrasebook *book, const Piece *piece);

#endif
