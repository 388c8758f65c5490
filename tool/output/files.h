// Whole files and links, read at once and replaced atomically.
#ifndef CUTOVER_OUTPUT_FILES_H
#define CUTOVER_OUTPUT_FILES_H

#include <glib.h>
#include <stdbool.h>

enum { PLAIN_FILE_MODE = 0666 };

// The caller frees the result, which is NULL if the file cannot be read.
GBytes *file_read(const char *path, GError **error);

// These make the folders that they need.
bool file_replace(const char *path, GBytes *text, int mode, GError **error);
bool file_replace_link(const char *path, const char *target, GError **error);
bool file_move(const char *from, const char *to, GError **error);
bool file_make_folder(const char *folder, GError **error);

// These take a file's name in `folder`. An update leaves alone what is right already.
bool file_holds(const char *folder, const char *name, const char *text);
bool file_update(const char *folder, const char *name, const char *text, int mode, GError **error);
bool file_update_link(const char *folder, const char *name, const char *target, GError **error);

// True for a link that leads nowhere too.
bool file_is_there(const char *path);

#endif
