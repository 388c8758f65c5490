// Text that clang reads though the user did not write it. Every location that a unit gives out is
// in the file as it was written, where inserted text stands at the place of its insertion.
#ifndef CUTOVER_PARSE_INSERTIONS_H
#define CUTOVER_PARSE_INSERTIONS_H

#include "base/source.h"

typedef struct Insertion {
    SourceLocation place;
    const char *text; // It outlives the unit, and has no line break.
    bool is_parsed;   // The present trees have it, so their offsets count it.
} Insertion;

// `insertions` is of Insertion. Returns false if it has this one already.
bool insertions_add(GArray *insertions, SourceLocation place, const char *text);

// For the next parse. `text` has the file's offsets. The caller frees the result.
GString *insertions_apply(GArray *insertions, const SourceFile *file, const char *text);

// From an offset in what clang read to one in the file, and back.
unsigned insertions_written_offset(const GArray *insertions, const SourceFile *file,
                                   unsigned offset);
unsigned insertions_parsed_offset(const GArray *insertions, SourceLocation place);

#endif
