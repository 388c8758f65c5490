// An out-root's .cutover folder: what was generated for each file, and from which project. Files
// are changed through it, so that it stays true of each of them wherever a migration is stopped.
// One migration at a time has it open.
#ifndef CUTOVER_OUTPUT_RECORD_H
#define CUTOVER_OUTPUT_RECORD_H

#include <glib.h>
#include <stdbool.h>

// Each table is of owned strings, and its keys are paths under the out-root.
typedef struct Record {
    char *out_root;
    char *in_root;       // The way to it from the out-root, or NULL where it is not known.
    bool is_whole;       // All of the in-root was migrated.
    GHashTable *digests; // To the digest of what was generated, which may since have been edited.
    GHashTable *origins; // To the path, under the in-root, of the input that it came from.
    GPtrArray *staged;   // Of strings: the names that record_commit will replace.
    int lock;
} Record;

// Waits for any other migration into the resolved `out_root`.
Record *record_open(const char *out_root, GError **error);
void record_close(Record *record);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Record, record_close)

// Whether `out_root` has kernel headers, and kernel files that may include them and that come from
// other inputs than `inputs`, a set of paths.
bool record_has_others_headers(const char *out_root, GHashTable *inputs);

// Where the text with a digest is kept for later merges. The caller frees the result.
char *record_base_path(const Record *record, const char *digest);
// What the migration wrote at `path`, which need not exist. NULL if no out-root above it has kept
// that. The caller frees the result.
GBytes *record_original_of(const char *path);
// Where to write the next version of the file `name`. The caller frees the result.
char *record_stage(Record *record, const char *name);
// Moves the staged files to their places, and stores the record.
bool record_commit(Record *record, GError **error);

#endif
