// Makes the GError that a failing command prints.
#include "base/error.h"

bool error_set(GError **error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(
        error, g_error_new_valist(g_quark_from_static_string("cutover"), 0, format, arguments));
    va_end(arguments);
    return false;
}
