// The bytes of source files, and places in them. A file is read once, is never changed, and is
// never decoded: offsets count bytes, so any encoding and any line ending passes through.
#ifndef CUTOVER_BASE_SOURCE_H
#define CUTOVER_BASE_SOURCE_H

#include <glib.h>
#include <stdbool.h>

enum { SOURCE_SIZE_LIMIT = 64 << 20 };

typedef struct SourceFile {
    char *path; // Absolute, with symbolic links resolved.
    char *text; // Followed by a NUL.
    unsigned length;
    GArray *line_starts; // Of unsigned.
    GArray *tokens;      // Filled on demand; read it through tokens_of.
    char *digest;        // Filled on demand; read it through source_digest.
} SourceFile;

// `file` is NULL for a place that is in no file, such as a name made by token pasting.
typedef struct SourceLocation {
    const SourceFile *file;
    unsigned offset;
} SourceLocation;

// The bytes from `begin` up to, but not including, `end`.
typedef struct SourceRange {
    const SourceFile *file;
    unsigned begin, end;
} SourceRange;

// Owns every file that it has loaded, so two files are the same when their pointers are.
typedef struct Sources Sources;

Sources *sources_create(void);
void sources_destroy(Sources *sources);
const SourceFile *sources_load(Sources *sources, const char *path, GError **error);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sources, sources_destroy)

// A file that no Sources owns. It takes `text`, which must be followed by a NUL.
SourceFile *source_file_create(const char *path, char *text, unsigned length);
void source_file_destroy(SourceFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SourceFile, source_file_destroy)

// Lines and columns count from 1, and columns count bytes. A byte order mark is in no line.
unsigned source_line(SourceLocation location);
unsigned source_column(SourceLocation location);
// The line around `location`, without its line ending.
SourceRange source_line_range(SourceLocation location);
// The line ending that the file uses: "\n", "\r\n" or "\r".
const char *source_newline(const SourceFile *file);
// A SHA-256 of the bytes, in hexadecimal.
const char *source_digest(const SourceFile *file);
// The caller frees the result.
char *source_copy(SourceRange range);

static inline SourceLocation source_begin(SourceRange range) {
    return (SourceLocation){range.file, range.begin};
}

static inline SourceLocation source_end(SourceRange range) {
    return (SourceLocation){range.file, range.end};
}

static inline bool source_contains(SourceRange range, SourceLocation location) {
    return location.file == range.file && location.offset >= range.begin &&
           location.offset < range.end;
}

#endif
