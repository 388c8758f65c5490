// Failures that stop a command before it writes anything. Problems in the code being migrated are
// diagnostics instead.
#ifndef CUTOVER_BASE_ERROR_H
#define CUTOVER_BASE_ERROR_H

#include <glib.h>
#include <stdbool.h>

// Always returns false, so that a failing function can end with `return error_set(...)`.
bool error_set(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

#endif
