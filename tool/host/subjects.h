// Which declarations a user's rule is about. It names a declaration by its own scopes, and applies
// however a use spells it: through an alias, a using-directive, or with no scope at all.
#ifndef CUTOVER_HOST_SUBJECTS_H
#define CUTOVER_HOST_SUBJECTS_H

#include "base/tokens.h"
#include "parse/unit.h"

// The rule whose In is `scope::name` for this declaration, or NULL.
const Rule *subject_find_scoped_rule(const RuleTable *rules, CXCursor declaration);
// Whether a rule that was found by the declaration's name is of its kind and for its scope.
bool subject_suits(const Unit *unit, const Rule *rule, CXCursor declaration);
// Whether `inner` is the declaration or a part of it, in its braces or defined outside them.
bool subject_holds(CXCursor declaration, CXCursor inner);
// The first of the tokens that the rule replaces, for a use whose last is `name`.
const Token *subject_first_token(const Rule *rule, const Token *name);

#endif
