// Finds the __shared__ keywords that clang refused, and swaps them for a macro of prelude.h.
#include "parse/shared_objects.h"

#include "base/tokens.h"
#include "parse/cursor.h"
#include "parse/insertions.h"

#include <assert.h>
#include <string.h>

static const char keyword[] = "__shared__", stand_in[] = "CTO_NOINIT";
static_assert(sizeof keyword == sizeof stand_in, "offsets must not move");

// NULL where a macro hides the keyword, or an initializer is written, which nvcc refuses too.
static const Token *find_keyword(const Token *name) {
    const Token *token = name + 1;
    while (token_is(token, "[") && token_closing(token))
        token = token_closing(token) + 1;
    if (token_is(token, "=") || token_is(token, "{") || token_is(token, "("))
        return NULL;
    for (token = name; !token_ends_statement(token); token--)
        if (token_is(token, keyword))
            return token;
    return NULL;
}

static bool is_in_function(const Unit *unit, SourceLocation location) {
    CXFile file = clang_getFile(unit->device, location.file->path);
    CXCursor found = clang_getCursor(
        unit->device,
        clang_getLocationForOffset(unit->device, file,
                                   insertions_parsed_offset(unit->insertions, location)));
    // In a template whose instantiation failed, the cursor is the function itself.
    return cursor_is_function(found) || cursor_is_function(clang_getCursorSemanticParent(found));
}

// `static` adds nothing to __shared__, and with it clang would run the constructor on the host.
static bool replace_keyword(char *text, const Token *token) {
    if (g_str_has_prefix(text + token->range.begin, stand_in))
        return false;
    memcpy(text + token->range.begin, stand_in, sizeof stand_in - 1);
    for (const Token *near = token - 1; near <= token + 1; near++)
        if (token_is(near, "static"))
            memset(text + near->range.begin, ' ', near->range.end - near->range.begin);
    return true;
}

bool shared_objects_mend(Unit *unit) {
    bool has_changed = false;
    for (unsigned i = 0; i < unit->errors->len; i++) {
        const ParseError *error = unit->errors->pdata[i];
        if (error->side != SIDE_DEVICE || !error->location.file ||
            !g_str_equal(error->message,
                         "initialization is not supported for __shared__ variables"))
            continue;
        const Token *token = find_keyword(token_at(error->location));
        if (!token || !is_in_function(unit, error->location))
            continue;
        has_changed |= replace_keyword(unit_parsed_text(unit, token->range.file), token);
    }
    return has_changed;
}

static enum CXChildVisitResult find_mark(CXCursor child, CXCursor parent G_GNUC_UNUSED,
                                         CXClientData data G_GNUC_UNUSED) {
    bool is_mark = child.kind == CXCursor_CUDASharedAttr ||
                   (child.kind == CXCursor_AnnotateAttr && cursor_is_named(child, keyword));
    return is_mark ? CXChildVisit_Break : CXChildVisit_Continue;
}

bool shared_objects_is_shared(CXCursor variable) {
    return clang_visitChildren(variable, find_mark, NULL) != 0;
}
