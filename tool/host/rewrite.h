// The steps that apply rules to a unit's host code, and the state that they share.
#ifndef CUTOVER_HOST_REWRITE_H
#define CUTOVER_HOST_REWRITE_H

#include "host/migration.h"
#include "host/references.h"

typedef struct Rewrite {
    const Unit *unit;
    Migration *migration;
    References *references;
    GHashTable *macros;      // As macro_definitions_find gives them.
    GPtrArray *prefixes;     // Of strings: the starts of pasted names that were renamed.
    GPtrArray *tokens;       // Of Token: all of the user's, but for branches that are not migrated.
    bool lacks_declarations; // Of a header or a library, so most parse errors are echoes.
} Rewrite;

// Applies every rule to the unit's host code, and reports what has none. The kernels' own edits
// must be in `migration` already, since they tell which code has left the host.
void rewrite_unit(const Unit *unit, Migration *migration);

// rewrite_names.c
void rewrite_names(Rewrite *rewrite);
// The rule that applies to the name which ends with `token`, or NULL. Sets `*first` to the first
// of the tokens that it replaces.
const Rule *rewrite_rule_at(const Rewrite *rewrite, const Token *token, const Token **first);
// Whether the rule's Out replaces a whole call.
bool rewrite_is_call(const Rule *rule);
// Records a use of the rule, with its warning and its Includes.
void rewrite_note_use(Rewrite *rewrite, const Rule *rule, SourceLocation location);

// rewrite_calls.c. `name` is the last token of the callee, and `first` the first.
void rewrite_call(Rewrite *rewrite, const Rule *rule, const Token *first, const Token *name);
// False when the rule is only for calls with another number of arguments.
bool rewrite_call_suits(const Rewrite *rewrite, const Rule *rule, const Token *name);
void rewrite_members(Rewrite *rewrite);

// rewrite_includes.c
void rewrite_includes(Rewrite *rewrite);
void rewrite_add_implicit_header(Rewrite *rewrite);
// Puts lines above a file's first code: after its opening comment, and inside its include guard.
void rewrite_insert_at_top(Rewrite *rewrite, const SourceFile *file, const char *lines);

// rewrite_conditions.c
void rewrite_check_conditions(Rewrite *rewrite);

// rewrite_stand_ins.c
void rewrite_stand_ins(Rewrite *rewrite);

// rewrite_lines.c. It comes last, so that no later insertion parts a #line from its line.
void rewrite_keep_lines(Rewrite *rewrite);

// rewrite_errors.c
// Whether the unit lacks nothing but headers, so that a refused library's can be left out.
bool rewrite_is_complete(const Rewrite *rewrite);
// Whether it stands in an argument that a user's rule leaves out of the call.
bool rewrite_is_dropped_argument(const Rewrite *rewrite, SourceLocation location);
const char *rewrite_advice(const Rule *unsupported);
void rewrite_report_errors(Rewrite *rewrite);
void rewrite_refuse_unsupported(Rewrite *rewrite, const Rule *rule, const char *name,
                                SourceLocation location);

#endif
