// Applies the user's rules to kernels. Host code is edited, but kernels are compiled from a tree,
// so a unit whose device code uses what such a rule maps is parsed again with the rule in effect.
#ifndef CUTOVER_HOST_KERNEL_RULES_H
#define CUTOVER_HOST_KERNEL_RULES_H

#include "parse/unit.h"

// The unit as its kernels are to see it, with every location as in `unit`; or NULL if no rule
// applies in device code. The caller frees it.
Unit *kernel_rules_apply(const Unit *unit);
// Parses a unit that is wanted only for its device code, as unit_parse does.
Unit *kernel_rules_parse(const UnitContext *context, const CompileCommand *command);

#endif
