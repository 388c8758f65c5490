// What the names in the user's code refer to, according to one side's tree.
//
// The tree does not show every mention: libclang skips some template arguments and attributes, and
// a macro that is never used has no tree at all. So renaming walks the tokens, and asks here about
// each one. A mention that the tree does not show is CUDA's unless the name has another owner.
#ifndef CUTOVER_HOST_REFERENCES_H
#define CUTOVER_HOST_REFERENCES_H

#include "base/tokens.h"
#include "parse/unit.h"

// A token that spells a name with a rule. In a macro's body it may mean something else at each use.
typedef struct Site {
    const Rule *rule;  // That of the declaration which it names, or NULL.
    bool means_other;  // It also names a declaration that the rule is not for.
    bool is_undecided; // A template's call, of functions that do not all have the rule.
    bool in_device_code, is_declared_by_cuda;
    CXCursor call; // The call that it is the callee of, or a null cursor.
} Site;

// A name that is written nowhere, because a macro pasted it together or a -D flag gave it.
typedef struct PastedName {
    const Rule *rule;
    SourceLocation use;
} PastedName;

// A use of a member that a Class rule maps.
typedef struct MemberUse {
    const Rule *rule;
    const Data *mapping; // One of the rule's Fields or Methods.
    CXCursor cursor;
} MemberUse;

typedef struct References {
    GHashTable *sites;     // From Token to Site.
    GHashTable *scoped;    // The last names of the rules for `scope::name`.
    GArray *imports;       // Of CXCursor: using-declarations of what such a rule maps.
    GHashTable *contested; // The user's functions, and names with a rule that others declare too.
    GArray *pasted;        // Of PastedName.
    GHashTable *pasted_by_others; // Pasted names that are not CUDA's.
    GArray *members;              // Of MemberUse.
    GArray *includes;             // Of CXCursor: each #include in the user's files.
    GArray *unresolved;           // Of CXCursor: calls in templates to names declared nowhere.
    GArray *device_only;          // Of CXCursor: references to declarations that only kernels have.
    GArray *device_aliases;       // Of CXCursor: using-declarations and aliases of those.
    GArray *device_code; // Of SourceRange: the functions that kernels may call, and the kernels.
    bool has_main;
} References;

// `tree` is one of the unit's.
References *references_find(const Unit *unit, CXTranslationUnit tree);
void references_destroy(References *references);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(References, references_destroy)

#endif
