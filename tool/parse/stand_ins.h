// Macros that stand in for names with no counterpart, so that only the code that runs them fails.
// The errors of a parse enter, and the Unsupported rules say which names may have one. The next
// parse and the migrated code both get the macros.
#ifndef CUTOVER_PARSE_STAND_INS_H
#define CUTOVER_PARSE_STAND_INS_H

#include "parse/unit.h"

#define STAND_INS_HEADER "cutover/unsupported.h"
#define STAND_INS_INCLUDE "#include <" STAND_INS_HEADER ">\n"

typedef struct StandIn {
    const Rule *rule;
    bool is_call;
    char *body; // Of the macro, with CUDA's names.
} StandIn;

// From a name to its StandIn.
GHashTable *stand_ins_create(void);
// Adds to the unit's table for its errors. Returns whether it grew.
bool stand_ins_extend(Unit *unit, CXTranslationUnit tree);
void stand_ins_add_flags(const Unit *unit, GPtrArray *arguments);

// The Unsupported rule that lists the header as one of its library's, or NULL.
const Rule *stand_ins_library_of(const RuleTable *rules, const char *header);

#endif
