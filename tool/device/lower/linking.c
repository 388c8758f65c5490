// Device code that is defined in another file of the project.
//
// An OpenCL module stands alone, so such a function is lowered again from the file that defines it,
// into each module that calls it. Variables are not copied: the module gets their address.
#include "base/paths.h"
#include "base/tokens.h"
#include "device/lower/context.h"

const Unit *lower_unit_of(const Lowering *lowering, CXCursor cursor) {
    IR_FOR_EACH (const Unit, unit, lowering->linked)
        if (unit->device == clang_Cursor_getTranslationUnit(cursor))
            return unit;
    return lowering->unit;
}

bool linking_is_same(CXCursor left, CXCursor right) {
    if (clang_Cursor_getTranslationUnit(left) == clang_Cursor_getTranslationUnit(right))
        return clang_equalCursors(clang_getCanonicalCursor(left), clang_getCanonicalCursor(right));
    if (left.kind != right.kind)
        return false;
    g_autofree char *left_name = cursor_identity(left), *right_name = cursor_identity(right);
    return g_str_equal(left_name, right_name) &&
           (*left_name != ' ' || clang_getCursorLinkage(left) == CXLinkage_External);
}

void *linking_find(Lowering *lowering, GHashTable *table, CXCursor declaration) {
    void *found = lower_find(table, declaration);
    if (found || lowering->linked->len == 0 ||
        (!lower_is_library(lowering, declaration) &&
         clang_getCursorLinkage(declaration) != CXLinkage_External))
        return found;
    GHashTableIter entries;
    void *key = NULL;
    g_hash_table_iter_init(&entries, table);
    while (g_hash_table_iter_next(&entries, &key, &found))
        if (linking_is_same(*(CXCursor *)key, declaration))
            return found;
    return NULL;
}

// Whether the text has `name(...) {`, or the like. Parsing a file costs far more than this.
static bool seems_to_define(const SourceFile *file, const char *name) {
    if (!file || !strstr(file->text, name))
        return false;
    for (const Token *token = tokens_of(file); token->kind != TOKEN_END; token++) {
        if (!token_is(token, name))
            continue;
        const Token *close = token_is(token + 1, "(") ? token_closing(token + 1) : NULL;
        if (g_str_equal(name, "operator") ||
            (close && (token_is(close + 1, "{") || token_is(close + 1, ":") ||
                       close[1].kind == TOKEN_IDENTIFIER)))
            return true;
    }
    return false;
}

static const Unit *parsed(Lowering *lowering, const CompileCommand *command) {
    IR_FOR_EACH (const Unit, known, lowering->linked)
        if (known->command == command)
            return known;
    // The file's own migration reports its faults.
    const Unit *own = lowering->unit;
    g_autoptr(Diagnostics) ignored = diagnostics_create();
    Unit *unit = lowering->options->parse(
        &(UnitContext){own->settings, own->rules, own->sources, ignored}, command);
    if (!unit || !unit->device) {
        g_clear_pointer(&unit, unit_destroy);
        return NULL;
    }
    unit->diagnostics = own->diagnostics;
    g_ptr_array_add(lowering->linked, unit);
    return unit;
}

typedef struct {
    Lowering *lowering;
    CXCursor wanted, found;
} Search;

static enum CXChildVisitResult find_definition(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                               CXClientData data) {
    Search *search = data;
    if (cursor.kind == search->wanted.kind && clang_isCursorDefinition(cursor) &&
        linking_is_same(cursor, search->wanted)) {
        search->found = cursor;
        return CXChildVisit_Break;
    }
    return lower_is_user_scope(search->lowering, cursor) ? CXChildVisit_Recurse
                                                         : CXChildVisit_Continue;
}

CXCursor linking_definition(Lowering *lowering, CXCursor function) {
    CXCursor definition = clang_getCursorDefinition(function);
    const GPtrArray *commands = lowering->options->project;
    if (exists(definition) || !commands || lower_is_library(lowering, function))
        return definition;
    const CompileCommand *own = lower_unit_of(lowering, function)->command;
    const char *name = lower_spelling(lowering, function);
    name = g_str_has_prefix(name, "operator") && !g_ascii_isalnum(name[strlen("operator")])
               ? "operator"
               : name + (*name == '~');
    IR_FOR_EACH (const CompileCommand, command, commands) {
        if (command->language != LANGUAGE_CUDA || command->variant != own->variant ||
            g_str_equal(command->path, own->path) ||
            !seems_to_define(sources_load(lowering->unit->sources, command->path, NULL), name))
            continue;
        const Unit *unit = g_str_equal(command->path, lowering->unit->command->path)
                               ? lowering->unit
                               : parsed(lowering, command);
        Search search = {lowering, function, clang_getNullCursor()};
        if (unit)
            clang_visitChildren(clang_getTranslationUnitCursor(unit->device), find_definition,
                                &search);
        if (!exists(search.found))
            continue;
        if (exists(definition) && lower_unit_of(lowering, definition) != unit)
            lower_fail(lowering, "device-undefined",
                       "both %s and %s define '%s'; migrate their programs apart",
                       path_name(lower_unit_of(lowering, definition)->file->path),
                       path_name(command->path), name);
        definition = search.found;
    }
    return definition;
}
