// Finds a unit's kernels and variables, and lowers each. The device side is parsed so that each
// instantiation of a function is a child of the unit.
#include "device/lower/lower.h"

#include "device/lower/calls.h"
#include "device/lower/emit.h"
#include "device/lower/source.h"
#include "device/lower/variables.h"

typedef struct {
    Lowering *lowering;
    GHashTable *seen;
    GPtrArray *kernels;        // Of DeviceKernel.
    GHashTable *named_by_host; // The names of variables, once they have been sought.
} Search;

static bool is_new(const Search *search, CXCursor declaration) {
    const Origin origin = unit_cursor_origin(search->lowering->unit, declaration);
    return (cursor_is_kernel(declaration) ? origin != ORIGIN_SYSTEM : origin == ORIGIN_USER) &&
           g_hash_table_add(search->seen, cursor_copy(clang_getCanonicalCursor(declaration)));
}

static enum CXChildVisitResult find_host_names(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                               CXClientData data) {
    Search *search = data;
    const bool is_device_code = cursor_is_function(cursor) &&
                                !cursor_has_child(cursor, CXCursor_CUDAHostAttr) &&
                                (cursor_has_child(cursor, CXCursor_CUDADeviceAttr) ||
                                 cursor_has_child(cursor, CXCursor_CUDAGlobalAttr));
    if (is_device_code ||
        (clang_isDeclaration(cursor.kind) && lower_is_library(search->lowering, cursor)))
        return CXChildVisit_Continue;
    if (cursor.kind == CXCursor_DeclRefExpr)
        g_hash_table_add(search->named_by_host, cursor_spelling(cursor));
    return CXChildVisit_Recurse;
}

// Headers define tables for every file that includes them. Such a one waits for a kernel to use it.
static bool is_private_table(Search *search, CXCursor variable) {
    if (variable.kind != CXCursor_VarDecl ||
        clang_getCursorLinkage(variable) != CXLinkage_Internal ||
        !clang_isConstQualifiedType(clang_getCanonicalType(node_type(variable))))
        return false;
    if (!search->named_by_host) {
        search->named_by_host = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        clang_visitChildren(clang_getTranslationUnitCursor(search->lowering->unit->host),
                            find_host_names, search);
    }
    return !g_hash_table_contains(search->named_by_host,
                                  lower_spelling(search->lowering, variable));
}

static void lower_symbol(Lowering *lowering, void *variable) {
    IrFunction nowhere = {.body = ir_block(lowering->module)};
    frame_push(lowering, &nowhere, *(CXCursor *)variable);
    lowering->position = *(CXCursor *)variable;
    statics_lower(lowering, *(CXCursor *)variable);
}

// Each failure ends inside its attempt, so none jumps over libclang.
static enum CXChildVisitResult lower_scope(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                           CXClientData data) {
    Search *search = data;
    Lowering *lowering = search->lowering;
    // One that is only declared may be defined nowhere, so it waits for a kernel to use it.
    if (statics_is_symbol(cursor) && exists(clang_getCursorDefinition(cursor)) &&
        !is_private_table(search, cursor) && is_new(search, cursor)) {
        const IrFailure *failure = lower_attempt(lowering, lower_symbol, &cursor);
        if (failure)
            unit_report(lowering->unit, SEVERITY_ERROR, cursor, failure->name, "%s",
                        failure->message);
    } else if (cursor.kind == CXCursor_FunctionDecl && clang_isCursorDefinition(cursor) &&
               cursor_is_kernel(cursor) && is_new(search, cursor)) {
        DeviceKernel *kernel = IR_NEW(lowering->module, DeviceKernel);
        *kernel =
            (DeviceKernel){.function = function_lower_kernel(lowering, cursor), .cursor = cursor};
        g_ptr_array_add(search->kernels, kernel);
    }
    return lower_is_user_scope(lowering, cursor) ? CXChildVisit_Recurse : CXChildVisit_Continue;
}

static int compare_kernels(const void *left, const void *right) {
    const uint64_t a = (*(DeviceKernel *const *)left)->function->declaration.order;
    const uint64_t b = (*(DeviceKernel *const *)right)->function->declaration.order;
    return (a > b) - (a < b);
}

void lower_unit(Unit *unit, const IntrinsicTable *intrinsics, const DeviceOptions *options,
                DeviceResult *result) {
    Lowering lowering = {.unit = unit,
                         .root = clang_getTranslationUnitCursor(unit->device),
                         .intrinsics = intrinsics,
                         .options = options,
                         .module = result->module,
                         .symbols = result->variables,
                         .linked = result->linked_units,
                         .candidates = ir_list(result->module),
                         .dispatchers = ir_list(result->module),
                         .simplifications = name_compile_simplifications()};
    GHashTable **by_cursor[] = {&lowering.classes, &lowering.aliases,   &lowering.constants,
                                &lowering.statics, &lowering.functions, &lowering.bindings};
    GHashTable **by_pointer[] = {
        &lowering.classes_by_record, &lowering.macros,   &lowering.bit_fields, &lowering.exposed,
        &lowering.sequences,         &lowering.accesses, &lowering.commented};
    g_autoptr(GPtrArray) tables =
        g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref);
    for (unsigned i = 0; i < G_N_ELEMENTS(by_cursor); i++)
        g_ptr_array_add(tables, *by_cursor[i] = cursor_table_create(NULL));
    for (unsigned i = 0; i < G_N_ELEMENTS(by_pointer); i++)
        g_ptr_array_add(tables, *by_pointer[i] = g_hash_table_new(NULL, NULL));
    g_autoptr(GHashTable) seen = cursor_table_create(NULL);
    Search search = {&lowering, seen, result->kernels, NULL};
    clang_visitChildren(lowering.root, lower_scope, &search);
    g_clear_pointer(&search.named_by_host, g_hash_table_unref);
    (options->language ? options->language->finish : dispatch_finish)(&lowering);
    result->module->notice = source_copyright_notice(&lowering);
    g_ptr_array_sort(result->kernels, compare_kernels);
    g_ptr_array_unref(lowering.simplifications);
}
