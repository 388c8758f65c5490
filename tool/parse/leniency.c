// Finds the tokens that a direction applies to.
#include "parse/leniency.h"

#include "base/tokens.h"

static bool direct(GArray *directions, DirectionKind kind, SourceLocation place) {
    for (unsigned i = 0; i < directions->len; i++) {
        const Direction *known = &g_array_index(directions, Direction, i);
        if (known->kind == kind && known->path == place.file->path && known->offset == place.offset)
            return false;
    }
    const Direction direction = {kind, place.file->path, place.offset};
    g_array_append_val(directions, direction);
    return true;
}

// The name in `Outer<T>::name<N>(...)` or `object.name<N>(...)`, or NULL. The error is at the name,
// or where the expression starts.
static const Token *find_member_template(const Token *token) {
    for (; !token_ends_statement(token) && !token_is(token, "("); token++) {
        const bool is_member = token_is(token - 1, ".") || token_is(token - 1, "->") ||
                               (token_is(token - 1, "::") && token_is(token - 2, ">"));
        if (is_member && token->kind == TOKEN_IDENTIFIER && token_is(token + 1, "<"))
            return token;
    }
    return NULL;
}

void leniency_direct(Unit *unit, const Fault *fault, GArray *directions) {
    const SourceLocation place = unit_spelling(unit, fault->trail[0]);
    if (!unit_is_user_file(unit, place.file))
        return;
    const Token *member =
        fault->kind == FAULT_MISSING_TEMPLATE ? find_member_template(token_at(place)) : NULL;
    if (member && direct(directions, DIRECTION_TEMPLATE, source_begin(member->range)))
        g_ptr_array_add(unit->member_templates, (Token *)member);
    // nvcc checks a body when it is instantiated, and by then its types may be complete. Delaying
    // every body would let calls find overloads that are declared later.
    const SourceLocation name = unit_spelling(unit, fault->template_name);
    const SourceLocation end = unit_spelling(unit, fault->template_end);
    if (fault->is_instantiated && fault->kind == FAULT_OTHER && fault->name && name.file &&
        end.file) {
        direct(directions, DIRECTION_DELAY, name);
        direct(directions, DIRECTION_STOP_DELAY, end);
    }
}
