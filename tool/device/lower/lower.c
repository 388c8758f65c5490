// Finds a unit's kernels and variables, and lowers each. An instantiation is no child of the unit,
// so they are found by following each use, through the user's host templates too.
#include "device/lower/lower.h"

#include "device/lower/context.h"

typedef struct {
    Lowering *lowering;
    GHashTable *seen;
    GArray *pending;   // Of CXCursor: instantiations whose bodies are yet to be read.
    GArray *kernels;   // Of CXCursor.
    GArray *variables; // Of CXCursor.
} Search;

static bool is_new(Search *search, CXCursor declaration) {
    if (lower_find(search->seen, declaration))
        return false;
    lower_remember(search->seen, declaration, search);
    return true;
}

static void note_function(Search *search, CXCursor function) {
    const CXCursor definition = clang_getCursorDefinition(function);
    if (clang_Cursor_isNull(definition) || definition.kind == CXCursor_FunctionTemplate ||
        lower_is_library(search->lowering, definition) || !is_new(search, definition))
        return;
    if (cursor_has_child(definition, CXCursor_CUDAGlobalAttr))
        g_array_append_val(search->kernels, definition);
    else
        g_array_append_val(search->pending, definition);
}

static enum CXChildVisitResult search_cursor(CXCursor cursor, CXCursor parent, CXClientData data) {
    Search *search = data;
    if (clang_isPreprocessing(cursor.kind) || cursor.kind == CXCursor_FunctionTemplate ||
        cursor.kind == CXCursor_ClassTemplate ||
        cursor.kind == CXCursor_ClassTemplatePartialSpecialization ||
        (parent.kind == CXCursor_TranslationUnit && lower_is_library(search->lowering, cursor)))
        return CXChildVisit_Continue;
    if (cursor_is_function(cursor)) {
        note_function(search, cursor);
        return CXChildVisit_Continue;
    }
    const bool is_use = cursor.kind == CXCursor_DeclRefExpr ||
                        cursor.kind == CXCursor_MemberRefExpr || cursor.kind == CXCursor_CallExpr;
    const CXCursor subject = is_use ? clang_getCursorReferenced(cursor) : cursor;
    if (cursor_is_function(subject))
        note_function(search, subject);
    else if (statics_is_symbol(subject) && !lower_is_library(search->lowering, subject) &&
             is_new(search, subject))
        g_array_append_val(search->variables, subject);
    return CXChildVisit_Recurse;
}

static void lower_symbol(Lowering *lowering, void *variable) {
    Frame frame;
    IrFunction nowhere = {.body = ir_block(lowering->module)};
    frame_push(lowering, &frame, &nowhere, *(CXCursor *)variable);
    lowering->position = *(CXCursor *)variable;
    statics_lower(lowering, *(CXCursor *)variable);
}

static void lower_found(Lowering *lowering, const Search *search, DeviceResult *result) {
    for (guint i = 0; i < search->variables->len; i++) {
        CXCursor variable = g_array_index(search->variables, CXCursor, i);
        const IrFailure *failure = lower_attempt(lowering, lower_symbol, &variable);
        if (failure)
            unit_report(lowering->unit, SEVERITY_ERROR, variable, failure->name, "%s",
                        failure->message);
    }
    for (guint i = 0; i < search->kernels->len; i++) {
        DeviceKernel *kernel = IR_NEW(lowering->module, DeviceKernel);
        kernel->cursor = g_array_index(search->kernels, CXCursor, i);
        kernel->function = function_lower_kernel(lowering, kernel->cursor);
        g_ptr_array_add(result->kernels, kernel);
    }
    dispatch_finish(lowering);
}

static void search_and_lower(Lowering *lowering, DeviceResult *result) {
    g_autoptr(GHashTable) seen = cursor_table_create(NULL);
    g_autoptr(GArray) pending = g_array_new(false, false, sizeof(CXCursor));
    g_autoptr(GArray) kernels = g_array_new(false, false, sizeof(CXCursor));
    g_autoptr(GArray) variables = g_array_new(false, false, sizeof(CXCursor));
    Search search = {lowering, seen, pending, kernels, variables};
    clang_visitChildren(clang_getTranslationUnitCursor(lowering->unit->device), search_cursor,
                        &search);
    for (guint i = 0; i < pending->len; i++)
        clang_visitChildren(g_array_index(pending, CXCursor, i), search_cursor, &search);
    constants_find_macros(lowering);
    lower_found(lowering, &search, result);
}

static int compare_kernels(const void *left, const void *right) {
    const uint64_t a = (*(DeviceKernel *const *)left)->function->declaration.order;
    const uint64_t b = (*(DeviceKernel *const *)right)->function->declaration.order;
    return (a > b) - (a < b);
}

void lower_unit(Unit *unit, const IntrinsicTable *intrinsics, const DeviceOptions *options,
                DeviceResult *result) {
    Lowering lowering = {.unit = unit,
                         .intrinsics = intrinsics,
                         .options = options,
                         .module = result->module,
                         .symbols = result->variables,
                         .candidates = ir_list(result->module),
                         .dispatchers = ir_list(result->module),
                         .simplifications = name_compile_simplifications()};
    GHashTable **by_cursor[] = {&lowering.classes, &lowering.aliases,   &lowering.constants,
                                &lowering.statics, &lowering.functions, &lowering.bindings};
    GHashTable **by_pointer[] = {&lowering.classes_by_record, &lowering.macros,
                                 &lowering.bit_fields,        &lowering.copies,
                                 &lowering.sequences,         &lowering.quiet_functions};
    g_autoptr(GPtrArray) tables =
        g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref);
    for (unsigned i = 0; i < G_N_ELEMENTS(by_cursor); i++)
        g_ptr_array_add(tables, *by_cursor[i] = cursor_table_create(NULL));
    for (unsigned i = 0; i < G_N_ELEMENTS(by_pointer); i++)
        g_ptr_array_add(tables, *by_pointer[i] = g_hash_table_new(NULL, NULL));
    search_and_lower(&lowering, result);
    g_ptr_array_sort(result->kernels, compare_kernels);
    g_ptr_array_unref(lowering.simplifications);
}
