/* The module's memory: everything is freed at once, with the module. */
#include "device/ir/ir.h"

#include <stdalign.h>
#include <stddef.h>

enum { BLOCK_BYTES = 1 << 16 };

IrModule *ir_module_create(void) {
    IrModule *module = g_new0(IrModule, 1);
    module->blocks = g_ptr_array_new_with_free_func(g_free);
    module->lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    module->strings = g_string_chunk_new(4096);
    module->functions = ir_list(module);
    module->variables = ir_list(module);
    module->macros = ir_list(module);
    return module;
}

void ir_module_destroy(IrModule *module) {
    if (!module)
        return;
    g_clear_pointer(&module->callees, g_hash_table_unref);
    g_ptr_array_unref(module->blocks);
    g_ptr_array_unref(module->lists);
    g_string_chunk_free(module->strings);
    g_free(module);
}

void *ir_allocate(IrModule *module, size_t size) {
    size = (MAX(size, 1) + alignof(max_align_t) - 1) & -alignof(max_align_t);
    if (size > module->spare_size) {
        module->spare_size = MAX(size, BLOCK_BYTES);
        module->spare = g_malloc0(module->spare_size);
        g_ptr_array_add(module->blocks, module->spare);
    }
    module->spare_size -= size;
    module->spare += size;
    return module->spare - size;
}

GPtrArray *ir_list(IrModule *module) {
    GPtrArray *list = g_ptr_array_new();
    g_ptr_array_add(module->lists, list);
    return list;
}

const char *ir_string(IrModule *module, const char *text) {
    return text ? g_string_chunk_insert_const(module->strings, text) : NULL;
}

const char *ir_format(IrModule *module, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return ir_string(module, text);
}

void ir_fail(IrModule *module, IrFunction *function, IrOrigin origin, const char *name,
             const char *message) {
    if (function->failure)
        return;
    IrFailure *failure = IR_NEW(module, IrFailure);
    *failure = (IrFailure){origin, name, ir_string(module, message)};
    function->failure = failure;
}
