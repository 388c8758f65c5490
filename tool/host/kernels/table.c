// Adds the unit's kernel files, and ends its host file with the lines that embed them and tie each
// kernel and variable to its name in host code. cutover/kernels.h defines those lines.
#include "host/kernels/spelling.h"

#include "base/paths.h"
#include "project/names.h"

static void add_kernel_file(KernelContext *context, GString *table) {
    const DeviceFile *source = context->device->files->pdata[0];
    const DeviceFile *derivative = context->device->files->pdata[1];
    g_autofree char *path = names_derived_file(context->unit->file->path, source->suffix);
    g_autofree char *derivative_path = path_with_extension(path, derivative->suffix);
    g_autofree char *text = g_strdup_printf(
        "#ifdef CTO_EMBED_KERNELS /* The host file includes this one to embed its text. */\n"
        "CTO_EMBED_KERNELS(1)\n#else\n\n%s\n#endif\n",
        source->text);
    migration_add_file(context->migration, path, text, GENERATED_EMBEDDED)->draft =
        draft_pack(source->draft);
    migration_add_file(context->migration, derivative_path, derivative->text, GENERATED_DERIVATIVE);
    g_autofree char *lines = names_kernel_includes(path);
    g_string_append(table, lines);
}

static void add_c_file(KernelContext *context, GString *table) {
    const DeviceFile *file = g_ptr_array_index(context->device->files, 0);
    g_autofree char *path = names_derived_file(context->unit->file->path, file->suffix);
    migration_add_file(context->migration, path, file->text, GENERATED_COMPILED);
    g_string_append_printf(table, "CTO_LINK_KERNELS(%s);\n", file->symbol);
}

static char *failure_literal(const IrFailure *failure) {
    g_autofree char *file = g_path_get_basename(failure->origin.file ? failure->origin.file : "");
    g_autofree char *reason = g_strdup_printf("%s:%u: %s [%s]", file, failure->origin.line,
                                              failure->message, failure->name);
    g_autofree char *escaped = g_strescape(reason, NULL);
    GString *literal = g_string_new(escaped);
    g_string_replace(literal, "??", "?\\?", 0);
    return g_string_free(g_string_append_c(g_string_prepend_c(literal, '"'), '"'), false);
}

static void append_kernel(KernelContext *context, GString *table, const DeviceKernel *kernel,
                          GHashTable *tied) {
    const char *name = kernel->function->declaration.name;
    SourceLocation location = unit_location(context->unit, clang_getCursorLocation(kernel->cursor));
    g_autofree char *stub = spell_kernel(context, kernel->cursor);
    g_autofree char *types = spell_parameters(context, kernel->cursor);
    if (!stub || !g_hash_table_add(tied, g_strconcat(stub, types, NULL))) {
        migration_refuse(context->migration, location, "kernel-stub",
                         "host code cannot name the instantiation %s apart from the others; pass "
                         "a functor whose type has a name",
                         kernel->function->signature);
    } else if (kernel->failure) {
        g_autofree char *reason = failure_literal(kernel->failure);
        g_string_append_printf(table, "CTO_MISSING_KERNEL(%s, %s,\n%*s%s, %s);\n", name, reason,
                               (int)strlen("CTO_MISSING_KERNEL("), "", types, stub);
    } else if (kernel->function->declaration.is_library) {
        g_autofree char *arguments =
            g_strdup_printf("%s, %.*s", name, (int)strlen(types) - 2, types + 1);
        append_macro_call(table, "", "CTO_STEP", arguments);
        g_string_append_c(table, '\n');
    } else {
        g_autofree char *arguments = g_strdup_printf("%s, %s, %s", name, types, stub);
        append_macro_call(table, "", "CTO_KERNEL", arguments);
        g_string_append_c(table, '\n');
    }
}

// A device function of another file brought it along, so this file may know neither its name nor
// its type. The linker knows it, unless it is static, and then its kernels have been refused.
static void append_foreign_variable(GString *table, const DeviceVariable *named) {
    g_autofree char *label = string_take(clang_Cursor_getMangling(named->cursor));
    if (clang_getCursorLinkage(named->cursor) == CXLinkage_External)
        g_string_append_printf(table, "CTO_FOREIGN_VARIABLE(%s, \"%s\");\n",
                               named->variable->declaration.name, label);
}

static void append_variable(KernelContext *context, GString *table, const DeviceVariable *named) {
    const IrVariable *variable = named->variable;
    if (variable->storage != IR_STORAGE_DEVICE && variable->storage != IR_STORAGE_CONSTANT)
        return;
    if (is_foreign(context, named)) {
        append_foreign_variable(table, named);
        return;
    }
    g_autofree char *symbol = spell_variable(context, named->cursor);
    const char *kind = variable->is_extern    ? "EXTERN_VARIABLE"
                       : variable->is_managed ? "MANAGED_ADDRESS"
                                              : "VARIABLE";
    g_string_append_printf(table, "CTO_%s(%s, %s);\n", kind, variable->declaration.name, symbol);
}

GString *table_write(KernelContext *context) {
    const DeviceResult *device = context->device;
    GString *table =
        g_string_new("/* The kernels, and the names that the code above has for them. */\n");
    if (device->files->len == 1)
        add_c_file(context, table);
    else
        add_kernel_file(context, table);

    g_autoptr(GHashTable) tied = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned i = 0; i < device->kernels->len; i++)
        append_kernel(context, table, g_ptr_array_index(device->kernels, i), tied);
    for (unsigned i = 0; i < device->variables->len; i++)
        append_variable(context, table, g_ptr_array_index(device->variables, i));
    return table;
}
