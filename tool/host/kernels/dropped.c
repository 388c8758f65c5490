// Notes the device functions and kernels whose bodies leave the host's files, and those that reach
// the kernel file. What no unit reaches is in neither, so the report lists it.
#include "host/kernels/device_code.h"

static void note_reached(const KernelContext *context) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    IR_FOR_EACH (IrFunction, function, context->device->module->functions) {
        const IrOrigin origin = function->declaration.origin;
        if (!origin.file || function->declaration.is_library ||
            !g_hash_table_add(seen, g_strdup_printf("%u %s", origin.line, origin.file)))
            continue;
        const SourceFile *file = sources_load(context->unit->sources, origin.file, NULL);
        if (file)
            uses_add(
                context->migration->device_functions,
                (SourceLocation){file, g_array_index(file->line_starts, unsigned, origin.line - 1)},
                "", true);
    }
}

void dropped_note(const Remover *remover) {
    const KernelContext *context = remover->context;
    FOR_EACH_DECLARATION(context, declaration) {
        const CXCursor cursor = declaration->cursor;
        if (!cursor_is_function(cursor) || !function_body(context, cursor).file ||
            !(is_kernel(cursor) || device_code_is_removed(remover, cursor)))
            continue;
        g_autofree char *name = cursor_qualified_name(cursor);
        const SourceLocation location =
            unit_location(context->unit, clang_getCursorLocation(cursor));
        if (location.file)
            uses_add(context->migration->device_functions, location, name, false);
    }
    if (context->device)
        note_reached(context);
}
