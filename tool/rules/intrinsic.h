/* Rules of `Kind: Intrinsic`: what a device function or built-in variable becomes in each target.
 *
 *   - Rule: device-sinf
 *     Kind: Intrinsic
 *     In: sinf               # a qualified name; `threadIdx.x` names a field of a built-in variable
 *     Parameters: [float]    # optional: only the overload with these canonical types
 *     OpenCL: sin($1)
 *     C: sinf($1)
 *     Effect: pure
 *
 * A spelling is an expression of the target language. `$1` to `$9` are the arguments, each already
 * converted to its parameter's type, `$*` is all of them, `$type` is the result's type, and
 * `$type1` to `$type9` are the arguments' types. A spelling uses each argument exactly once. A
 * reference parameter arrives as a pointer. A rule never applies to the user's own functions.
 * docs/contributing/intrinsics.md lists all the keys. */
#ifndef CUTOVER_RULES_INTRINSIC_H
#define CUTOVER_RULES_INTRINSIC_H

#include "base/settings.h"
#include "rules/rules.h"

typedef enum {
    EFFECT_PURE,    /* the result depends on the arguments alone */
    EFFECT_UNIFORM, /* reads the launch: the same for every thread of a block (blockIdx.x) */
    EFFECT_THREAD,  /* reads the thread's identity (threadIdx.x) */
    EFFECT_MEMORY,  /* reads or writes memory, or does something else that can be observed */
    EFFECT_BARRIER, /* the threads of a block meet here */
    EFFECT_WARP,    /* the threads of a warp meet here */
} IntrinsicEffect;

typedef struct Intrinsic {
    const char *name;
    const char *alias;                   /* the one of its Aliases by which it was found, or NULL */
    const char *spellings[TARGET_COUNT]; /* NULL where the target has none */
    const char *const *includes[TARGET_COUNT]; /* NULL-terminated; never NULL */
    IntrinsicEffect effect;
    const struct Intrinsic *fast_math; /* what stands in for it under fast math, or NULL */
    /* EFFECT_WARP, where warps are not native: each lane that takes part stores `$2` in an array
     * of 32, the warp meets, and then this gives the result. `$lanes` points to the array, `$lane`
     * is the lane's index, and `$active` is the mask of the lanes that are here. NULL for none. */
    const char *emulations[TARGET_COUNT];
    /* A PTX instruction's types, as PTX names them: the result's or "void", then each operand's,
     * with & before an address. NULL-terminated, or NULL. */
    const char *const *operands;
} Intrinsic;

typedef struct IntrinsicTable IntrinsicTable;

/* The Intrinsic rules that have a spelling for `target`. `rules` must outlive the table. A
 * malformed rule gives NULL and an error that names its file and line. */
IntrinsicTable *intrinsic_table_create(const RuleTable *rules, Target target, GError **error);
void intrinsic_table_destroy(IntrinsicTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(IntrinsicTable, intrinsic_table_destroy)

/* Each "name" or "name(parameters)" that the table has. The caller frees the list alone. */
GList *intrinsic_table_keys(const IntrinsicTable *table);

/* The rule for `name`, or NULL. `parameters` holds the canonical parameter types as clang spells
 * them, joined by ", ", and is NULL for a variable. A rule that lists Parameters wins over one that
 * does not. The table owns the result. */
const Intrinsic *intrinsic_find(const IntrinsicTable *table, const char *name,
                                const char *parameters);

#endif
