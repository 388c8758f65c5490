// The table of rules: what each CUDA name and header becomes. Rule files enter (docs/rules.md has
// their format), and one Rule for each name leaves, with families expanded and priorities settled.
#ifndef CUTOVER_RULES_RULES_H
#define CUTOVER_RULES_RULES_H

#include "base/data.h"

typedef enum RuleKind {
    RULE_API,
    RULE_TYPE,
    RULE_ENUM,
    RULE_MACRO,
    RULE_CLASS,
    RULE_HEADER,
    RULE_DISABLE,     // DisableAPIMigration.
    RULE_INTRINSIC,   // Read by the device compiler, through `item`.
    RULE_UNSUPPORTED, // `in` may hold wildcards.
    RULE_EXTENSION,   // A public name of the runtime that CUDA lacks; `in` may hold wildcards.
} RuleKind;

typedef enum RulePriority { PRIORITY_FALLBACK, PRIORITY_DEFAULT, PRIORITY_TAKEOVER } RulePriority;

// Everything that a rule points to belongs to its table.
typedef struct Rule {
    const char *id; // The Rule key, shared by the members of a family.
    RuleKind kind;
    RulePriority priority;
    const char *in;
    const char *out;     // NULL when the item has no Out.
    const char *member;  // What * stands for, or NULL outside a family.
    const char *note;    // NULL, or what `cutover query` and the support tables add.
    const char *warning; // NULL, or what each use is warned of.
    bool from_user;      // It came from --rule-file.
    const Data *item;    // The YAML item, for keys that only one kind has.
} Rule;

typedef struct RuleTable RuleTable;

RuleTable *rules_create(void);
void rules_destroy(RuleTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RuleTable, rules_destroy)

// Loads each .yaml file in `folder` as built-in rules.
bool rules_load_folder(RuleTable *table, const char *folder, GError **error);
bool rules_load_file(RuleTable *table, const char *path, bool from_user, GError **error);

// The API, Type, Enum, Macro, Class or DisableAPIMigration rule for a name, or NULL.
const Rule *rules_find(const RuleTable *table, const char *name);
const Rule *rules_find_header(const RuleTable *table, const char *header);
// The Unsupported or Extension rule with the longest pattern that matches, or NULL.
const Rule *rules_match(const RuleTable *table, RuleKind kind, const char *name);
// Of Rule, in the order of their files, overridden ones included.
const GPtrArray *rules_all(const RuleTable *table);

const char *rule_kind_name(RuleKind kind);
// The text of one of the item's keys, with * replaced by the member's name. NULL when the key is
// absent. The caller frees the result.
char *rule_text(const Rule *rule, const char *key);

#endif
