// A draft's lines as words. Two lines have one shape if they differ only where a template's
// parameter could stand: in types, constants, callees and address spaces. All text is interned, so
// it is compared by pointer.
#ifndef CUTOVER_DEVICE_SHARE_PHRASES_H
#define CUTOVER_DEVICE_SHARE_PHRASES_H

#include "device/print/draft.h"

typedef struct {
    const char *extra;  // Hidden parameters or an alignment, which a pass put before it; or "".
    const char *before; // Blanks and marks.
    const char *space;  // The address space that stands before it, or "".
    const char *text;
    bool is_member;
} Word;

typedef struct {
    Word *words; // The last has no text.
    guint count;
    const char *shape;
} Phrase;

typedef struct {
    IrModule *module;
    GHashTable *texts;
    GHashTable *phrases;  // By the text of their lines.
    GHashTable *declared; // From the name of each piece to it. Full before a phrase is read.
} Phrasebook;

Phrasebook phrasebook_open(IrModule *module);
void phrasebook_close(Phrasebook *book);

const char *phrasebook_intern(Phrasebook *book, const char *text);
const Phrase *phrase_of(Phrasebook *book, const Line *line);
bool word_is_name(const char *text);

// Of the tokens alone.
uint64_t text_digest(const char *text);
// Of its tokens alone, as text_digest.
uint64_t piece_digest(const Piece *piece);

#endif
