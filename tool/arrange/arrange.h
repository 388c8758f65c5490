// Gives a project's kernel files the form that people keep. Each enters as plain OpenCL C that
// holds all that its kernels use, with a draft. They leave with one body for each template, and
// with each header's device code in a kernel header of its name. The expander gives back every
// function, type and table with the name and the tokens that it came with, but for the names of
// the libraries' functions.
#ifndef CUTOVER_ARRANGE_ARRANGE_H
#define CUTOVER_ARRANGE_ARRANGE_H

#include "base/source.h"

// Where one of the author's definitions is written, and under which name.
typedef struct {
    char *path, *name;
    SourceLocation origin;
    bool is_function; // Or a macro that is no constant. Not a kernel.
} Placement;

void placement_destroy(Placement *placement);

typedef struct {
    Sources *sources;
    bool is_kept; // As in Settings.
    bool writes_headers;
    const char *in_root;   // Resolved. Headers are written only within it, unless it is NULL.
    GPtrArray *placements; // Gets each Placement, unless it is NULL.
} Arrangement;

// Changes the generated files of a list of Migration, and adds the headers to them.
void kernel_files_arrange(const GPtrArray *migrations, const Arrangement *arrangement);

// The opening comment of `file` and a blank line, if it speaks of copyright; else "". The file may
// be NULL. The caller frees the result.
char *arrange_notice(const SourceFile *file);

#endif
