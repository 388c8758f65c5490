// Arithmetic on paths, and where the installed files are. The caller frees each `char *` result;
// a `const char *` result points into the argument.
#ifndef CUTOVER_BASE_PATHS_H
#define CUTOVER_BASE_PATHS_H

#include <glib.h>
#include <stdbool.h>

// A path under the install prefix, which is the folder above the running program's.
char *path_installed(const char *relative);

// Under the prefix: Thrust's device system, which must be found before Thrust's own headers.
#define SYSTEMS_FOLDER "include/cutover/systems"

// Absolute, with the symbolic links resolved in as much of it as exists. A relative `path` starts
// from `folder`, or from the working folder when that is NULL.
char *path_resolve(const char *path, const char *folder);
// Relative to the working folder when it is inside it.
char *path_for_display(const char *path);

// These take resolved paths. path_inside gives the rest of `path` after `folder`, "" for the folder
// itself, and NULL for a path outside it.
const char *path_inside(const char *path, const char *folder);
char *path_common_folder(const char *left, const char *right);
// The way from `folder` to `path`, both of them resolved.
char *path_relative(const char *path, const char *folder);
// Replaces `*folder`, which may be NULL, with one that also holds `other`.
void path_widen(char **folder, const char *other);

const char *path_name(const char *path);
// With its dot, or "".
const char *path_extension(const char *path);
char *path_with_extension(const char *path, const char *extension);

// The files directly in `folder` that end with `suffix`, sorted. Of owned strings.
GPtrArray *path_list(const char *folder, const char *suffix, GError **error);
// Orders the entries of a GPtrArray of strings.
int path_compare_entries(const void *left, const void *right);

#endif
