// The conditions under which a shared body has a row: the author's `if constexpr` where the
// expander can decide it, and otherwise a test of a type, or a parameter that is true or false.
#ifndef CUTOVER_DEVICE_SHARE_CHOICES_H
#define CUTOVER_DEVICE_SHARE_CHOICES_H

#include "base/tokens.h"
#include "device/share/parameters.h"

// One side of an `if constexpr`.
typedef struct {
    const Token *open; // The parenthesis before its condition.
    bool is_else;
    unsigned first_line, last_line; // The second is 0 for an else that is not written.
} Branch;

// Of Branch: those in the first braces after `start`, which may be NULL, the outer ones first. The
// caller frees it.
GArray *branches_find(const Token *start);

// Whether `later` is in the else of a branch that holds `earlier`, or is another form of its line.
bool rows_are_alternatives(const GArray *branches, const Row *earlier, const Row *later);

// Whether its origin tells which branch it is in. The braces around a branch have the if's.
bool row_is_placed(const Row *row);

// Whether the innermost branch around `outer` holds `inner`, or neither is in any.
bool row_is_inside(const GArray *branches, const Row *inner, const Row *outer);

// Sets have a byte for each instance.
typedef struct {
    const guint8 *chosen, *among;
    Row *const *rows; // The first is the choice's own; those after it may be.
    guint count;
    const Row *rival; // Another form of the first, or NULL.
} Choice;

// For a branch that no instance took, and that a new one might: the condition under which it would,
// or else a comment. Both are NULL for any other branch.
const char *branch_untaken(const Body *body, const GArray *branches, guint index,
                           const char **comment);

// The condition that no instance so far has the parameter's value; NULL if #if cannot test that.
const char *choice_of_new_value(const Body *body, const Parameter *parameter);

// What follows #if. `*comment` is set where the author's condition could not be used.
const char *choice_condition(Body *body, const GArray *branches, const Choice *choice,
                             const char **comment);

#endif
