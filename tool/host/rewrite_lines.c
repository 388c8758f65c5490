// Keeps the values of __LINE__ and __COUNTER__, which edits would change in host code and not in
// kernels. A __LINE__ beside a __FILE__ tells a reader where to look, so it follows the new file.
#include "host/rewrite.h"

#include "parse/cursor.h"

typedef struct Uses {
    Rewrite *rewrite;
    GArray *lines;          // Of CXCursor.
    GHashTable *statements; // The first Token of each that has a __FILE__.
    bool has_lost_count;
} Uses;

static SourceLocation place_of(const Uses *uses, CXCursor literal) {
    return unit_expansion(uses->rewrite->unit, clang_getCursorLocation(literal));
}

static const Token *statement_start(SourceLocation place) {
    const Token *token = token_at(place);
    while (!token_ends_statement(token - 1))
        token--;
    return token;
}

static void check_counter(Uses *uses, SourceLocation place) {
    if (edits_cover(uses->rewrite->migration->edits, place))
        uses->has_lost_count = true;
    else if (uses->has_lost_count)
        migration_refuse(uses->rewrite->migration, place, "macro-conflict",
                         "__COUNTER__ would count otherwise here, since device code above uses it "
                         "too; write the numbers out");
}

static enum CXChildVisitResult find_use(CXCursor cursor, CXCursor parent, CXClientData data) {
    Uses *uses = data;
    if (parent.kind == CXCursor_TranslationUnit &&
        unit_cursor_origin(uses->rewrite->unit, cursor) != ORIGIN_USER)
        return CXChildVisit_Continue;
    if ((cursor.kind != CXCursor_IntegerLiteral && cursor.kind != CXCursor_StringLiteral) ||
        !place_of(uses, cursor).file)
        return CXChildVisit_Recurse;
    const CXSourceLocation location = clang_getCursorLocation(cursor);
    if (frontend_is_expansion_of(location, "__FILE__") ||
        frontend_is_expansion_of(location, "__FILE_NAME__"))
        g_hash_table_add(uses->statements, (Token *)statement_start(place_of(uses, cursor)));
    else if (frontend_is_expansion_of(location, "__LINE__"))
        g_array_append_val(uses->lines, cursor);
    else if (frontend_is_expansion_of(location, "__COUNTER__"))
        check_counter(uses, place_of(uses, cursor));
    return CXChildVisit_Continue;
}

// A #line of the user's may have numbered it already.
static void keep_line(const Uses *uses, CXCursor literal) {
    const SourceLocation place = place_of(uses, literal);
    const SourceLocation first = source_begin(token_line_first(token_at(place))->range);
    unsigned line;
    clang_getPresumedLocation(clang_getCursorLocation(literal), NULL, &line, NULL);
    if (!edits_cover(uses->rewrite->migration->edits, place) &&
        !g_hash_table_contains(uses->statements, statement_start(place)))
        edits_number_line(uses->rewrite->migration->edits, first,
                          line - (source_line(place) - source_line(first)));
}

void rewrite_keep_lines(Rewrite *rewrite) {
    const Unit *unit = rewrite->unit;
    if (!tokens_mention(unit->user_files, "__LINE__") &&
        !tokens_mention(unit->user_files, "__COUNTER__"))
        return;
    g_autoptr(GArray) lines = g_array_new(false, false, sizeof(CXCursor));
    g_autoptr(GHashTable) statements = g_hash_table_new(NULL, NULL);
    Uses uses = {rewrite, lines, statements, false};
    clang_visitChildren(clang_getTranslationUnitCursor(unit->host), find_use, &uses);
    for (unsigned i = 0; i < lines->len; i++)
        keep_line(&uses, g_array_index(lines, CXCursor, i));
}
