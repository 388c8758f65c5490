// What clang made of the items in braces. The tree shows them as written, with no constructor
// chosen and no overload resolved; the indexer sees the results. It walks the whole unit, so it is
// asked only when the tree leaves doubt.
#include "device/lower/context.h"

static void note_use(CXClientData uses, const CXIdxEntityRefInfo *use) {
    if (cursor_is_function(clang_getCursorReferenced(use->cursor)) &&
        (use->cursor.kind == CXCursor_DeclRefExpr || use->cursor.kind == CXCursor_CallExpr))
        g_ptr_array_add(uses, cursor_copy(use->cursor));
}

// Of CXCursor: each expression in the unit that names a function or calls a constructor.
static const GPtrArray *resolved_uses(Lowering *lowering, const Unit *unit) {
    GPtrArray *uses = g_hash_table_lookup(lowering->uses_by_unit, unit);
    if (uses)
        return uses;
    uses = ir_list(lowering->module);
    g_ptr_array_set_free_func(uses, g_free);
    g_hash_table_insert(lowering->uses_by_unit, (void *)unit, uses);
    CXIndexAction action = clang_IndexAction_create(unit->index);
    IndexerCallbacks callbacks = {.indexEntityReference = note_use};
    clang_indexTranslationUnit(action, uses, &callbacks, sizeof callbacks,
                               CXIndexOpt_IndexImplicitTemplateInstantiations, unit->device);
    clang_IndexAction_dispose(action);
    return uses;
}

static bool passes(Lowering *lowering, CXCursor construction, Cursors arguments) {
    bool is_same = clang_Cursor_getNumArguments(construction) >= (int)arguments.count;
    for (unsigned i = 0; is_same && i < arguments.count; i++) {
        const CXCursor passed = lower_unwrap(lowering, clang_Cursor_getArgument(construction, i));
        is_same =
            clang_hashCursor(passed) == clang_hashCursor(lower_unwrap(lowering, arguments.at[i]));
    }
    return is_same;
}

CXCursor resolved_construction(Lowering *lowering, const Class *class, Cursors arguments) {
    const GPtrArray *uses = resolved_uses(lowering, lower_unit_of(lowering, arguments.at[0]));
    for (guint i = 0; i < uses->len; i++) {
        const CXCursor use = *(CXCursor *)uses->pdata[i];
        const CXCursor callee = clang_getCursorReferenced(use);
        if (callee.kind == CXCursor_Constructor &&
            linking_is_same(clang_getCursorSemanticParent(callee), class->cursor) &&
            passes(lowering, use, arguments))
            return use;
    }
    return clang_getNullCursor();
}

CXCursor resolved_function(Lowering *lowering, CXCursor name) {
    const GPtrArray *uses = resolved_uses(lowering, lower_unit_of(lowering, name));
    CXCursor found = clang_getNullCursor();
    for (guint i = 0; i < uses->len; i++) {
        const CXCursor use = *(CXCursor *)uses->pdata[i];
        if (!clang_equalRanges(clang_getCursorExtent(use), clang_getCursorExtent(name)))
            continue;
        // In a template, each instantiation has a use at this place.
        if (!clang_Cursor_isNull(found) && !linking_is_same(found, clang_getCursorReferenced(use)))
            return clang_getNullCursor();
        found = clang_getCursorReferenced(use);
    }
    return found;
}
