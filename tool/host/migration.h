// What migrating a unit yields: edits to the user's files, new files beside them, and the facts
// that build files and reports need. It holds no libclang object, so it outlives the unit, can be
// stored, and can be merged with other units' migrations.
#ifndef CUTOVER_HOST_MIGRATION_H
#define CUTOVER_HOST_MIGRATION_H

#include "host/edits.h"

typedef enum GeneratedRole {
    GENERATED_EMBEDDED,   // The build embeds it in the unit's host file: foo.cl.
    GENERATED_COMPILED,   // The build compiles it beside the host file: foo.kernels.c.
    GENERATED_INCLUDED,   // Another generated file or the host file includes it.
    GENERATED_HEADER,     // A kernel header, which several units may include: common.clh.
    GENERATED_TABLE,      // No file: the lines that end the host file. See host/kernels/variants.h.
    GENERATED_DERIVATIVE, // Of the .cl file of its name. See device/derivative.h.
    GENERATED_CHECKS,     // No file yet: the lines of host/kernels/checks.h for the .cl file of its
                          // path.
} GeneratedRole;

typedef struct GeneratedFile {
    char *path; // Beside the source, as project/names.h gives it.
    char *text;
    GeneratedRole role;
    GBytes *draft; // Of a kernel file that is yet to be arranged, else NULL. See arrange/arrange.h.
} GeneratedFile;

// One mention of a CUDA name, header or kernel.
typedef struct Use {
    SourceLocation location;
    char *name;
    bool migrated;
} Use;

typedef struct Migration {
    Edits *edits;
    Diagnostics *diagnostics;
    GPtrArray *generated;        // Of GeneratedFile.
    GPtrArray *uses;             // Of Use.
    GPtrArray *device_functions; // Of Use: definitions, migrated if a kernel reaches their line.
    GPtrArray *files;            // Of SourceFile: the unit's own, then the user's headers in it.
    GPtrArray *consulted;        // Of SourceFile: other units' files that the result depends on.
    GPtrArray *included; // Of strings: each file that a parse read, system headers too, as spelled.
    GArray *reached;     // Of SourceLocation: the # of each conditional branch that was parsed.
    bool has_main;
} Migration;

Migration *migration_create(void);
void migration_destroy(Migration *migration);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Migration, migration_destroy)

// One migration that holds everything in a list of them, each thing once. The caller frees it.
Migration *migration_join(const GPtrArray *parts);

// Adds the edits and diagnostics of `part`.
void migration_add_changes(Migration *whole, const Migration *part);

// These copy their strings.
GeneratedFile *migration_add_file(Migration *migration, const char *path, const char *text,
                                  GeneratedRole role);
void uses_add(GPtrArray *uses, SourceLocation location, const char *name, bool migrated);
void migration_add_use(Migration *migration, SourceLocation location, const char *name,
                       bool migrated);
// Reports an error, and makes the output fail to build there.
void migration_refuse(Migration *migration, SourceLocation location, const char *name,
                      const char *format, ...) G_GNUC_PRINTF(4, 5);

#endif
