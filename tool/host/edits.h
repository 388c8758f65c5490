// Changes to host code, as replaced byte ranges. Every byte outside them stays as it was.
//
// Edits may be added in any order, and from several units when they share a header:
// - The same edit added twice counts once.
// - An edit inside a replaced range is dropped, unless the replacement quotes that part.
// - Insertions at one place keep the order in which they were added, and come before a replacement
//   that starts there.
// - Replacements that overlap otherwise are reported as a conflict.
// Each "\n" in new text becomes the file's own line ending.
#ifndef CUTOVER_HOST_EDITS_H
#define CUTOVER_HOST_EDITS_H

#include "base/diagnostics.h"

typedef struct Edit {
    SourceRange range;
    char *text;
} Edit;

typedef struct Edits Edits;

Edits *edits_create(void);
void edits_destroy(Edits *edits);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Edits, edits_destroy)

// These copy `text`.
void edits_replace(Edits *edits, SourceRange range, const char *text);
void edits_insert(Edits *edits, SourceLocation location, const char *text);
// Removes the range, with its lines if nothing else is on them, else with the blanks after it.
void edits_remove(Edits *edits, SourceRange range);
// Inserts whole lines, such as directives, above the line that holds `location`. Continued lines
// count as one, so the text never lands inside a #define. `lines` ends with "\n".
void edits_insert_above(Edits *edits, SourceLocation location, const char *lines);
// Makes the line that starts with `location` count as `number`, with a #line if edits moved it.
void edits_number_line(Edits *edits, SourceLocation location, unsigned number);
// Puts an #error with the diagnostic's message above its line.
void edits_fail_build(Edits *edits, const Diagnostic *diagnostic);

// Appends to new text a mark that stands for `range` with the edits inside it applied. It is the
// way to move or repeat the user's code. The range must be in the file being edited.
void edits_append_quote(GString *text, SourceRange range);

// An #error directive and its line ending. The caller frees it.
char *edits_error_line(const char *message);

bool edits_contain(const Edits *edits, const Edit *edit);
// A replacement that takes the text at `location` out of the output, or NULL.
const Edit *edits_covering(const Edits *edits, SourceLocation location);
bool edits_cover(const Edits *edits, SourceLocation location);
// Of Edit, in the order added.
const GPtrArray *edits_all(const Edits *edits);

// A run of bytes that the edited text has from its source.
typedef struct KeptBytes {
    unsigned source, edited, length;
} KeptBytes;

// The edited text of a file, which the caller frees. `kept`, if not NULL, gets each KeptBytes in
// the order of the edited text.
GString *edits_apply(const Edits *edits, const SourceFile *file, Diagnostics *diagnostics,
                     GArray *kept);

#endif
