// What the tool has to say about the code being migrated. Diagnostics are collected, not printed,
// so that a header shared by many units is reported once and reports can be built from the list.
//
// Each name is explained in a file under tool/diagnostics, which `cutover query` reads.
#ifndef CUTOVER_BASE_DIAGNOSTICS_H
#define CUTOVER_BASE_DIAGNOSTICS_H

#include "base/source.h"

#include <stdio.h>

// An error means that hand work is needed, and makes the exit status 1.
typedef enum Severity { SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_ERROR } Severity;

// Said of each library and feature that stays out. A unit reports each of those once.
#define NOT_MIGRATED "which Cutover does not migrate"

typedef struct Diagnostic {
    Severity severity;
    SourceLocation location;
    char *name;    // Stable, such as "no-rule".
    char *message; // What is wrong and what to do, with no full stop.
} Diagnostic;

typedef struct Diagnostics Diagnostics;

Diagnostics *diagnostics_create(void);
void diagnostics_destroy(Diagnostics *diagnostics);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Diagnostics, diagnostics_destroy)

// Returns the stored diagnostic, which is the earlier one when this repeats it.
const Diagnostic *diagnostics_report(Diagnostics *diagnostics, Severity severity,
                                     SourceLocation location, const char *name, const char *format,
                                     ...) G_GNUC_PRINTF(5, 6);
const Diagnostic *diagnostics_report_valist(Diagnostics *diagnostics, Severity severity,
                                            SourceLocation location, const char *name,
                                            const char *format, va_list arguments)
    G_GNUC_PRINTF(5, 0);

// Frees one of the diagnostics, and takes it out of the list below.
void diagnostics_remove(Diagnostics *diagnostics, const Diagnostic *diagnostic);

// Of Diagnostic, by file and position. It belongs to `diagnostics`.
const GPtrArray *diagnostics_sorted(Diagnostics *diagnostics);
unsigned diagnostics_count(const Diagnostics *diagnostics, Severity severity);
// Prints each with its source line and a caret.
void diagnostics_print(Diagnostics *diagnostics, FILE *stream);

const char *severity_name(Severity severity);
// "kernel.cu:12: message [name]", for output that fails when it is built or run. The file has no
// folder, so output does not depend on where it was migrated. The caller frees the result.
char *diagnostic_summary(const Diagnostic *diagnostic);

#endif
