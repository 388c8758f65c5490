/* The C target: prints the kernels with the table through which the
 * runtime calls them. runtime-helpers/device/c/entry.h defines that table. */
#include "device/print/c.h"

#include "device/block/operations.h"
#include "device/passes/edit.h"
#include "device/passes/names.h"
#include "device/passes/passes.h"
#include "device/print/file.h"

/* A row of the table. */
typedef struct {
    IrFunction *kernel;
    IrFunction *caller;    /* takes the kernel's arguments from a struct cto_block */
    GPtrArray *parameters; /* IrVariable: those that the host passes */
    int max_threads;
    int64_t shared_bytes, thread_bytes;
    bool uses_heap, syncs_grid;
    uint32_t polled_only, polled_and_written;
} Entry;

static void add_shared_size(IrStmt *statement, void *total) {
    const IrVariable *variable = statement->variable;
    if (statement->kind == IR_DECLARE && variable->storage == IR_STORAGE_SHARED &&
        variable->declaration.origin.file)
        *(int64_t *)total += variable->type->size;
}

static IrExpr *argument_for(IrModule *module, Entry *entry, const IrVariable *parameter) {
    const char *name = parameter->declaration.name;
    const char *spelling = NULL;
    entry->uses_heap |= g_str_equal(name, "cto_heap");
    entry->syncs_grid |= g_str_equal(name, "cto_grid");
    if (!parameter->declaration.has_fixed_name) {
        spelling = ir_format(module, "CTO_ARGUMENT(%u, $type)", entry->parameters->len);
        g_ptr_array_add(entry->parameters, (void *)parameter);
    } else if (g_str_equal(name, "cto_constants")) {
        spelling = "cto_block->cto_variables";
    } else {
        spelling = ir_format(module, "cto_block->%s", name);
    }
    return operation_spelled(module, spelling, EFFECT_UNIFORM,
                             ir_unqualified(module, parameter->type));
}

/* The table takes over the kernel's limits, which OpenCL prints as markers. */
static Entry create_entry(IrModule *module, IrFunction *kernel, IrRecord *block) {
    Entry entry = {.kernel = kernel,
                   .caller = ir_new_function(module, "cto_run", ir_void_type()),
                   .parameters = ir_list(module),
                   .max_threads = kernel->max_threads,
                   .thread_bytes = kernel->thread_bytes,
                   .polled_only = kernel->polled_only,
                   .polled_and_written = kernel->polled_and_written};
    kernel->polled_only = kernel->polled_and_written = 0;
    kernel->max_threads = 0;
    kernel->thread_bytes = 0;
    kernel->follows_stored_pointers = false;
    ir_walk_stmt(kernel->body, &(IrVisitor){.stmt = add_shared_size, .data = &entry.shared_bytes});

    IrType *target = ir_copy_type(module, ir_record_type(module, block));
    target->is_const = true;
    g_ptr_array_add(entry.caller->parameters, edit_hidden_parameter(module, "cto_block", target));
    entry.caller->declaration.has_fixed_name = true;
    entry.caller->declaration.order = G_MAXUINT64;
    IrExpr *call = ir_call(module, kernel);
    for (guint i = 0; i < kernel->parameters->len; i++)
        g_ptr_array_add(call->operands, argument_for(module, &entry, kernel->parameters->pdata[i]));
    ir_append(entry.caller->body, ir_stmt(module, IR_EVALUATE, call));
    return entry;
}

static GArray *create_entries(IrModule *module) {
    IrRecord *block = edit_new_record(module, "cto_block");
    block->declaration.has_fixed_name = block->is_incomplete = true;
    GArray *entries = g_array_new(false, false, sizeof(Entry));
    const GPtrArray *functions = edit_live_functions(module);
    for (guint i = 0; i < functions->len; i++) {
        IrFunction *function = functions->pdata[i];
        if (!function->is_kernel)
            continue;
        const Entry entry = create_entry(module, function, block);
        g_array_append_val(entries, entry);
    }
    return entries;
}

static const char *kind_word(IrModule *module, const IrType *type) {
    if (edit_is_whole_vector(type))
        return ir_format(module, "%s%u",
                         edit_type_word(module, ((IrField *)type->record->fields->pdata[0])->type),
                         type->record->fields->len);
    return type->record ? "struct" : type->target ? "void" : edit_type_word(module, type);
}

static void append_parameters(IrModule *module, GString *text, const GPtrArray *parameters) {
    for (guint i = 0; i < parameters->len; i++) {
        const IrVariable *parameter = parameters->pdata[i];
        const IrType *target = parameter->type->target;
        g_string_append_printf(text, "%s%s %s%s", i ? ", " : "",
                               kind_word(module, target ? target : parameter->type),
                               target ? "*" : "", parameter->declaration.name);
    }
}

static const char *tied_name(const IrDeclaration *declaration) {
    return declaration->tied_name ? declaration->tied_name : declaration->name;
}

static void append_kernel_rows(IrModule *module, GString *text, const GArray *entries) {
    g_string_append(text, "\nstatic const struct cto_kernel_entry cto_kernel_entries[] = {\n");
    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);
        g_string_append_printf(
            text,
            "    {\"%s\", %s, %u, %d, %" G_GINT64_FORMAT ", %" G_GINT64_FORMAT
            ", %d, %d, {%#x, %#x},\n     \"",
            tied_name(&entry->kernel->declaration), entry->caller->declaration.name,
            entry->parameters->len, entry->max_threads, entry->shared_bytes, entry->thread_bytes,
            entry->uses_heap, entry->syncs_grid, entry->polled_only, entry->polled_and_written);
        append_parameters(module, text, entry->parameters);
        g_string_append(text, "\"},\n");
    }
    g_string_append(text, "    {0},\n};\n");
}

static void append_variable_rows(GString *text, const IrRecord *variables) {
    g_string_append(text, "\nstatic const struct cto_variable_entry cto_variable_entries[] = {\n");
    for (guint i = 0; variables && i < variables->fields->len; i++) {
        const IrDeclaration *field = variables->fields->pdata[i];
        g_string_append_printf(text, "    {\"%s\", offsetof(struct cto_variables, %s)},\n",
                               tied_name(field), field->name);
    }
    g_string_append(text, "    {0},\n};\n");
}

/* Files of one name in different folders may end up in one program. */
static const char *table_symbol(IrModule *module, const char *stem, const char *text) {
    g_autofree char *word = g_strdup(stem);
    g_strcanon(word, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
    return ir_format(module, "cto_kernels_%s_%08x", word, g_str_hash(text));
}

static const char *print_kernels(IrModule *module, const DeviceOptions *options,
                                 const GArray *entries, IrRecord *variables) {
    GPtrArray *callers = ir_list(module);
    for (guint i = 0; i < entries->len; i++)
        g_ptr_array_add(callers, g_array_index(entries, Entry, i).caller);
    warnings_avoid(module, callers);
    const GPtrArray *listing = listing_create(module, &c_dialect.vocabulary, callers, variables);
    names_assign(module, &c_dialect.vocabulary, listing);
    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);
        entry->caller->declaration.name =
            ir_format(module, "cto_run_%s", entry->kernel->declaration.name);
    }
    g_autofree char *source = g_strdelimit(g_strdup(options->source_name), "\n\r", ' ');
    return print_file(module, &c_dialect,
                      ir_format(module,
                                "// The kernels of %s, in C11. Each runs one block.\n%s%s"
                                "#include \"cutover/device/c/kernels.h\"\n",
                                source, options->fast_math ? "#define CTO_FAST_MATH\n" : "",
                                options->fuses_products ? "" : "#define CTO_NO_FMA\n"),
                      listing);
}

void c_emit(IrRecord *variables, const DeviceOptions *options, DeviceResult *result) {
    IrModule *module = result->module;
    g_autoptr(GArray) entries = create_entries(module);
    g_autoptr(GString) text = g_string_new(print_kernels(module, options, entries, variables));
    append_kernel_rows(module, text, entries);
    append_variable_rows(text, variables);
    const char *symbol = table_symbol(module, options->stem, text->str);
    g_string_append_printf(text,
                           "\nconst struct cto_kernel_file %s = {\n"
                           "    1, cto_kernel_entries, cto_variable_entries, %s};\n",
                           symbol, variables ? "sizeof(struct cto_variables)" : "0");
    DeviceFile *file = IR_NEW(module, DeviceFile);
    *file = (DeviceFile){".kernels.c", ir_string(module, text->str), symbol, NULL};
    g_ptr_array_add(result->files, file);
}
