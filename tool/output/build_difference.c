// Such an error has no place in a file, since it is found in commands that were run.
#include "output/build_difference.h"

void build_difference_report(Diagnostics *diagnostics, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    diagnostics_report(diagnostics, SEVERITY_ERROR, (SourceLocation){0}, "build-differs", "%s",
                       message);
}
