// The figures of a migration, by file and by CUDA name. A file counts as migrated only if it has no
// error, and a parse error counts as a use that was not migrated, so a file that could not be read
// never looks complete.
#ifndef CUTOVER_OUTPUT_SUMMARY_H
#define CUTOVER_OUTPUT_SUMMARY_H

#include "host/migration.h"

#define DROPPED_HEADING "Device code that no launch reaches, and that is left out"

typedef struct Tally {
    char *name; // A path under the in-root, or a CUDA name.
    unsigned migrated, refused, errors, warnings;
    const SourceFile *file; // NULL for a name.
} Tally;

typedef struct Summary {
    Migration *whole;       // Borrowed.
    const char *in_root;    // Borrowed.
    GPtrArray *files;       // Of Tally: those with CUDA or a diagnostic in them.
    GPtrArray *names;       // Of Tally. Both lists have refused ones first, then go by name.
    GPtrArray *nvidia_only; // Of Diagnostic, borrowed: one for each kernel that needs such a GPU.
    GPtrArray *dropped; // Of Use, borrowed: the device functions and kernels that nothing reaches.
    Tally total;
    unsigned files_migrated;
} Summary;

Summary *summary_create(Migration *whole, const char *in_root);
void summary_destroy(Summary *summary);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Summary, summary_destroy)

// Rounded down, so that 100 means all.
unsigned tally_percent(const Tally *tally);
// Under the in-root if the file is there. The result points into the file's path.
const char *summary_file_name(const Summary *summary, const SourceFile *file);
// "3 of 4 files migrate ...". The caller frees it.
char *summary_headline(const Summary *summary);
void summary_print(const Summary *summary, FILE *stream);

#endif
