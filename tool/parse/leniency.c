// Each mend looks at the errors or the tree of a finished parse, so correct code costs no second.
#include "parse/leniency.h"

#include "base/tokens.h"
#include "parse/cursor.h"
#include "parse/insertions.h"

#include <string.h>

static bool blank(Unit *unit, const Token *first, const Token *last) {
    char *text = unit_parsed_text(unit, first->range.file);
    const bool is_new = text[first->range.begin] != ' ';
    memset(text + first->range.begin, ' ', last->range.end - first->range.begin);
    return is_new;
}

// The token with this text between the start of the declaration or statement and `end`, or NULL.
static const Token *find_in_head(const Token *end, const char *text) {
    for (const Token *token = end - 1; !token_ends_statement(token); token--)
        if (token_is(token, text))
            return token;
    return NULL;
}

// Errors

// `#pragma unroll` before something that is no loop.
static bool drop_unroll(Unit *unit, const Token *statement) {
    for (const Token *token = statement - 1; token->in_directive; token--)
        if (token_starts_directive(token, "pragma") && token_is(token + 2, "unroll"))
            return blank(unit, token, token_line_last(token));
    return false;
}

// `__device__` on a local variable, with `__shared__` or alone.
static bool drop_device(Unit *unit, const Token *place) {
    const Token *keyword =
        token_is(place, "__device__") ? place : find_in_head(place, "__device__");
    return keyword && blank(unit, keyword, keyword);
}

// `kernel<<<{1, 2}, {3, 4}>>>`. clang stops at the first.
static bool name_dimensions(Unit *unit, const Token *brace) {
    const Token *open = brace - 1;
    while (!token_ends_statement(open) && !token_opens_launch(open))
        open--;
    if (!token_is(brace, "{") || !token_opens_launch(open))
        return false;
    const Token *next = token_closing(brace);
    if (brace == open + 3 && next && token_is(next + 1, ",") && token_is(next + 2, "{"))
        insertions_add(unit->insertions, source_begin(next[2].range), "dim3");
    return insertions_add(unit->insertions, source_begin(brace->range), "dim3");
}

// `Outer<T>::name<N>(...)` or `object.name<N>(...)` with no `template` before the name. The error
// is at the name, or where the expression starts.
static bool add_template(Unit *unit, const Token *token) {
    for (; !token_ends_statement(token) && !token_is(token, "("); token++) {
        const bool is_member = token_is(token - 1, ".") || token_is(token - 1, "->") ||
                               (token_is(token - 1, "::") && token_is(token - 2, ">"));
        if (is_member && token->kind == TOKEN_IDENTIFIER && token_is(token + 1, "<"))
            return insertions_add(unit->insertions, source_begin(token->range), LENIENCY_TEMPLATE);
    }
    return false;
}

static const struct {
    const char *message; // A part of clang's.
    bool (*mend)(Unit *unit, const Token *place);
} BY_ERROR[] = {
    {"loop to follow '#pragma unroll'", drop_unroll},
    {"are not allowed on non-static local variables", drop_device},
    {"expected expression", name_dimensions},
    {"missing 'template' keyword", add_template},
    {"reference to overloaded function could not be resolved", add_template},
    {"reference to non-static member function must be called", add_template},
};

// Host code may call a `constexpr __device__` function, which a note of the error points to.
static bool share_constexpr(Unit *unit, const ParseError *error) {
    bool has_changed = false;
    for (unsigned i = 1; error->side == SIDE_HOST && i < error->trail->len; i++) {
        const SourceLocation note = g_array_index(error->trail, SourceLocation, i);
        const Token *name = unit_is_user_file(unit, note.file) ? token_at(note) : NULL;
        const Token *keyword = name ? find_in_head(name, "__device__") : NULL;
        if (keyword && find_in_head(name, "constexpr") && !find_in_head(name, "__host__"))
            has_changed |=
                insertions_add(unit->insertions, source_end(keyword->range), " __host__ ");
    }
    return has_changed;
}

static bool mend_errors(Unit *unit) {
    bool has_changed = false;
    for (unsigned i = 0; i < unit->errors->len; i++) {
        const ParseError *error = unit->errors->pdata[i];
        has_changed |= share_constexpr(unit, error);
        for (size_t row = 0; row < G_N_ELEMENTS(BY_ERROR); row++)
            if (unit_is_user_file(unit, error->location.file) &&
                strstr(error->message, BY_ERROR[row].message))
                has_changed |= BY_ERROR[row].mend(unit, token_at(error->location));
    }
    return has_changed;
}

// Execution spaces

enum { HOST = 1, DEVICE = 2, SPACE_COUNT = 2 };

static const struct {
    enum CXCursorKind attribute;
    const char *keyword, *inserted;
} SPACES[SPACE_COUNT] = {
    {CXCursor_CUDAHostAttr, "__host__", " __host__ "},
    {CXCursor_CUDADeviceAttr, "__device__", " __device__ "},
};

static unsigned spaces_of(CXCursor function) {
    unsigned spaces = 0;
    for (unsigned i = 0; i < SPACE_COUNT; i++)
        spaces |= (unsigned)cursor_has_child(function, SPACES[i].attribute) << i;
    return spaces;
}

static const Token *name_of(const Unit *unit, CXCursor function) {
    const SourceLocation place = unit_expansion(unit, clang_getCursorLocation(function));
    return unit_is_user_file(unit, place.file) ? token_at(place) : NULL;
}

// Before `Outer<T>::name`, where an attribute can stand.
static const Token *qualified_start(const Token *name) {
    while (token_is(name - 1, "::")) {
        name -= 2;
        for (int depth = token_is(name, ">"); depth > 0 && !token_ends_statement(name);) {
            name--;
            depth += token_is(name, ">") - token_is(name, "<");
            name -= depth == 0;
        }
    }
    return name;
}

// nvcc takes all declarations of a function as one, which runs wherever any of them says. To clang
// they are overloads, or an error. Where the first says nothing, it says `__host__`, unless
// it only names a friend.
static bool unite_spaces(Unit *unit, const GArray *declarations) {
    unsigned united = 0, definitions = 0;
    bool differ = false;
    const unsigned first = spaces_of(g_array_index(declarations, CXCursor, 0));
    for (unsigned i = 0; i < declarations->len; i++) {
        const CXCursor declaration = g_array_index(declarations, CXCursor, i);
        united |= spaces_of(declaration);
        differ |= spaces_of(declaration) != first;
        definitions += cursor_has_child(declaration, CXCursor_CompoundStmt);
    }
    if (!differ || definitions > 1 || united == HOST)
        return false;
    const Token *opening = name_of(unit, g_array_index(declarations, CXCursor, 0));
    const bool is_open = first || (opening && find_in_head(opening, "friend"));
    united |= is_open ? 0 : HOST;
    bool has_changed = false;
    for (unsigned i = 0; i < declarations->len; i++) {
        const CXCursor declaration = g_array_index(declarations, CXCursor, i);
        const Token *name = name_of(unit, declaration);
        for (unsigned space = 0; name && space < SPACE_COUNT; space++)
            if ((united & ~spaces_of(declaration)) >> space & 1)
                has_changed |=
                    insertions_add(unit->insertions, source_begin(qualified_start(name)->range),
                                   SPACES[space].inserted);
    }
    return has_changed;
}

// nvcc ignores the qualifier of `__device__ T() = default;`.
static bool drop_space(Unit *unit, CXCursor method) {
    const unsigned spaces = spaces_of(method);
    const Token *name = name_of(unit, method);
    if (!name || (spaces != HOST && spaces != DEVICE) ||
        !clang_equalCursors(method, clang_getCanonicalCursor(method)))
        return false;
    const Token *keyword = find_in_head(name, SPACES[spaces == DEVICE].keyword);
    return keyword && blank(unit, keyword, keyword);
}

typedef struct {
    Unit *unit;
    GHashTable *functions; // From a USR, which leaves out the spaces, to a GArray of CXCursor.
    bool has_changed;
} Survey;

static enum CXChildVisitResult note_function(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                             CXClientData data) {
    Survey *survey = data;
    if (!clang_isDeclaration(cursor.kind) ||
        unit_cursor_origin(survey->unit, cursor) != ORIGIN_USER)
        return CXChildVisit_Continue;
    if (!cursor_is_function(cursor))
        return cursor.kind == CXCursor_VarDecl ? CXChildVisit_Continue : CXChildVisit_Recurse;
    if (clang_CXXMethod_isDefaulted(cursor) && survey->unit->errors->len > 0)
        survey->has_changed |= drop_space(survey->unit, cursor);
    g_autofree char *usr = cursor_usr(cursor);
    GArray *declarations = g_hash_table_lookup(survey->functions, usr);
    if (!declarations) {
        declarations = g_array_new(false, false, sizeof(CXCursor));
        g_hash_table_insert(survey->functions, g_strdup(usr), declarations);
    }
    if (*usr)
        g_array_append_val(declarations, cursor);
    return CXChildVisit_Continue;
}

static bool mend_spaces(Unit *unit) {
    g_autoptr(GHashTable) functions =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    Survey survey = {unit, functions, false};
    clang_visitChildren(clang_getTranslationUnitCursor(unit->host), note_function, &survey);
    GHashTableIter entries;
    g_hash_table_iter_init(&entries, functions);
    for (GArray *declarations; g_hash_table_iter_next(&entries, NULL, (void **)&declarations);)
        if (declarations->len > 1)
            survey.has_changed |= unite_spaces(unit, declarations);
    return survey.has_changed;
}

bool leniency_mend(Unit *unit) {
    const bool has_changed = mend_errors(unit);
    return mend_spaces(unit) || has_changed;
}
