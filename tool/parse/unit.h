// One source file, parsed against our CUDA declarations. A compile command enters; libclang's trees
// for the host side and the device side leave, with the errors that each parse met.
#ifndef CUTOVER_PARSE_UNIT_H
#define CUTOVER_PARSE_UNIT_H

#include "base/diagnostics.h"
#include "base/settings.h"
#include "project/command.h"
#include "rules/rules.h"
#include "clang/frontend.h"

#include <clang-c/Index.h>

typedef enum Side { SIDE_HOST, SIDE_DEVICE } Side;

typedef enum Origin {
    ORIGIN_USER,
    ORIGIN_DECLARATIONS, // Our CUDA declarations.
    ORIGIN_SYSTEM,       // System headers, and whatever is in no file.
} Origin;

#define DYNAMIC_PARALLELISM_MESSAGE                                           \
    "device code that launches a kernel or calls the runtime API is dynamic " \
    "parallelism, " NOT_MIGRATED "; do that on the host"

// A parse error drops the statement around it from the tree, so code that holds one cannot be
// trusted. The host stage reports every one; other stages only need to stay away from them.
typedef struct ParseError {
    Side side;
    FaultKind kind;
    char *message;
    char *name;              // What is not declared, or NULL.
    SourceLocation place;    // At the outermost macro use. It damages the function around it.
    SourceLocation location; // Where to point the user: in their code, if any of it is involved.
    bool is_in_device_function;
    bool is_dormant; // It is in a template that nothing instantiates, where nvcc does not look.
    bool is_dynamic_parallelism; // The code is valid CUDA, which clang does not take.
} ParseError;

// What every unit of a migration shares. A unit borrows all of it.
typedef struct UnitContext {
    const Settings *settings;
    const RuleTable *rules;
    Sources *sources;
    Diagnostics *diagnostics;
} UnitContext;

typedef struct Unit {
    const Settings *settings;
    const RuleTable *rules;
    Sources *sources;
    Diagnostics *diagnostics;
    const CompileCommand *command;
    const SourceFile *file;
    CXTranslationUnit host;
    CXTranslationUnit device; // With __CUDA_ARCH__ defined. NULL when there is no device code.
    GPtrArray *errors;        // Of ParseError.
    GPtrArray *user_files;    // Of SourceFile: the unit's own, then the user's headers in it.
    GPtrArray *readings;      // The same, once for each time that either side included one.
    // Of Token: the names of dependent member templates that lack their `template`.
    GPtrArray *member_templates;
    GHashTable *stand_ins; // See parse/stand_ins.h.
    bool has_stand_ins_header;

    CXIndex index;
    char *declarations_folder;
    GHashTable *known_files; // By CXFile.
    GPtrArray *host_macros;  // Of strings: flags.
} Unit;

// NULL when the file cannot be read, or libclang gives no tree at all.
Unit *unit_parse(const UnitContext *context, const CompileCommand *command);
void unit_destroy(Unit *unit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Unit, unit_destroy)

// Whose code a location is in, taken at the outermost macro use.
Origin unit_origin(const Unit *unit, CXSourceLocation location);
Origin unit_cursor_origin(const Unit *unit, CXCursor cursor);
// Whether it is one of our declarations that migrated host code will not have.
bool unit_is_device_only(const Unit *unit, CXCursor declaration);
// Whether it is a function of the runtime API, which only host code can call.
bool unit_is_runtime_call(const Unit *unit, CXCursor function);
bool unit_is_user_file(const Unit *unit, const SourceFile *file);
const SourceFile *unit_source_file(const Unit *unit, CXFile file);

// Where the token is written: in a macro's body or argument if it came from one. A pasted token
// has no file.
SourceLocation unit_spelling(const Unit *unit, CXSourceLocation location);
// Where the outermost macro is used.
SourceLocation unit_expansion(const Unit *unit, CXSourceLocation location);
// Where a reader would look: in a macro's argument, else where the macro is used.
SourceLocation unit_location(const Unit *unit, CXSourceLocation location);
// A cursor's extent, widened to whole macro uses. It has no file if its ends are in different ones.
SourceRange unit_extent(const Unit *unit, CXCursor cursor);

// The first parse error of that side inside the cursor's extent, or NULL.
const ParseError *unit_error_within(const Unit *unit, Side side, CXCursor cursor);

// Reports a diagnostic at unit_location of the cursor.
const Diagnostic *unit_report(const Unit *unit, Severity severity, CXCursor cursor,
                              const char *name, const char *format, ...) G_GNUC_PRINTF(5, 6);

#endif
