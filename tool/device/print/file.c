/* Prints the items of a file, and before them the includes that they turned out to need. */
#include "device/print/file.h"

#include <string.h>

#include "base/paths.h"
#include "device/print/printer.h"

/* Up to this much for each of 1024 threads fits any stack, so one build serves all block sizes. */
enum { SMALL_THREAD_BYTES = 1024 };

static void print_markers(Printer *printer, const IrFunction *kernel) {
    if (kernel->max_threads) {
        print_format(printer, "CTO_LAUNCH_BOUNDS(%d, %d)", kernel->max_threads, kernel->min_blocks);
        print_line_end(printer, NULL);
    }
    if (kernel->thread_bytes > SMALL_THREAD_BYTES) {
        print_format(printer, "CTO_THREAD_BYTES(%" G_GINT64_FORMAT ")", kernel->thread_bytes);
        print_line_end(printer, NULL);
    }
    if (kernel->polled_only || kernel->polled_and_written) {
        print_format(printer, "CTO_WAITS(0x%x, 0x%x)", kernel->polled_only,
                     kernel->polled_and_written);
        print_line_end(printer, NULL);
    }
    if (kernel->system_atomics) {
        print_format(printer, "CTO_SYSTEM_ATOMICS(0x%x)", kernel->system_atomics);
        print_line_end(printer, NULL);
    }
    if (kernel->follows_stored_pointers) {
        print_text(printer, "CTO_STORED_POINTERS");
        print_line_end(printer, NULL);
    }
}

static bool has_commented_parameter(const IrFunction *function) {
    for (guint i = 0; i < function->parameters->len; i++) {
        const IrDeclaration *parameter = function->parameters->pdata[i];
        if (parameter->comment || parameter->trailing_comment)
            return true;
    }
    return false;
}

static void print_parameter(Printer *printer, const IrFunction *function, guint index) {
    const IrVariable *parameter = function->parameters->pdata[index];
    print_declared(printer, parameter->type, parameter->declaration.name, IR_SPACE_PRIVATE,
                   function->is_kernel ? TYPE_EXACT : TYPE_WRITTEN);
}

static void print_parameters(Printer *printer, const IrFunction *function) {
    print_text(printer, function->parameters->len ? GROUP_OPEN : GROUP_OPEN "void");
    for (guint i = 0; i < function->parameters->len; i++) {
        print_text(printer, i ? "," LINE_BREAK : "");
        print_parameter(printer, function, i);
    }
    print_text(printer, GROUP_CLOSE);
}

static void print_parameter_lines(Printer *printer, const IrFunction *function) {
    print_line_end(printer, NULL);
    printer->depth++;
    for (guint i = 0; i < function->parameters->len; i++) {
        const IrDeclaration *parameter = function->parameters->pdata[i];
        print_comment(printer, parameter->comment);
        print_parameter(printer, function, i);
        print_text(printer, i + 1 < function->parameters->len ? "," : "");
        print_line_end(printer, parameter->trailing_comment);
    }
    printer->depth--;
}

static void print_signature(Printer *printer, const IrFunction *function) {
    if (function->is_kernel) {
        print_markers(printer, function);
        print_text(printer, printer->dialect->kernel);
    } else if (function->is_force_inline) {
        print_include(printer, printer->dialect->declarations_header);
        print_text(printer, "CTO_FORCE_INLINE ");
    } else {
        print_text(printer,
                   function->is_no_inline ? "static __attribute__((noinline)) " : "static ");
    }
    /* The parameters stand inside the declarator of a result such as a pointer to an array. */
    print_declared(printer, ir_unqualified(printer->module, function->result),
                   ir_format(printer->module, "%s(@)", function->declaration.name),
                   IR_SPACE_PRIVATE, TYPE_WRITTEN);
    const char *line = printer->line->str;
    const char *rest = print_take_breakable(printer, (size_t)(strchr(line, '@') - line)) + 1;
    if (has_commented_parameter(function))
        print_parameter_lines(printer, function);
    else
        print_parameters(printer, function);
    print_text(printer, rest);
}

static void print_function(Printer *printer, const IrFunction *function) {
    print_signature(printer, function);
    print_text(printer, " ");
    print_block(printer, function->body, function->declaration.trailing_comment);
    print_line_end(printer, NULL);
}

static void print_prototype(Printer *printer, const IrFunction *function) {
    print_signature(printer, function);
    print_text(printer, ";");
    print_line_end(printer, NULL);
}

static void print_constant(Printer *printer, const IrConstant *constant) {
    if (listing_is_enumerator(constant)) {
        print_text(printer, "enum { ");
        print_enumerator(printer, constant);
        print_text(printer, " };");
    } else {
        print_constant_expression(printer, as_exact(printer, constant->value), LEVEL_POSTFIX);
        const char *value = print_take_since(printer, 0);
        print_format(printer, "#define %s %s", constant->declaration.name, value);
    }
    print_line_end(printer, constant->declaration.trailing_comment);
}

static void print_alias(Printer *printer, const IrAlias *alias) {
    print_forward_declaration(printer, alias->type);
    print_text(printer, "typedef ");
    print_declared(printer, ir_unqualified(printer->module, alias->type), alias->declaration.name,
                   IR_SPACE_UNKNOWN, TYPE_EXACT);
    print_text(printer, ";");
    print_line_end(printer, alias->declaration.trailing_comment);
}

static void print_table(Printer *printer, const IrVariable *table) {
    printer->needs_constant = true;
    print_text(printer, "static ");
    print_variable(printer, table,
                   table->initializer ? table->initializer : ir_zero(printer->module, table->type));
    print_text(printer, ";");
    printer->needs_constant = false;
    print_line_end(printer, table->declaration.trailing_comment);
}

static bool is_one_line(const Item *item) {
    return item->kind == ITEM_CONSTANT || item->kind == ITEM_ALIAS;
}

static bool stand_together(const Item *previous, const Item *item) {
    return (is_one_line(previous) && is_one_line(item)) ||
           (previous->kind == ITEM_PROTOTYPE && item->kind == ITEM_PROTOTYPE);
}

static void print_item(Printer *printer, const Item *item, const Item *previous) {
    /* The copies of one declaration share its comment. */
    const char *comment = item->declaration->comment;
    if (previous && g_strcmp0(previous->declaration->comment, comment) == 0)
        comment = NULL;
    if (previous && (comment || item->heading || !stand_together(previous, item)))
        print_blank_line(printer);
    print_comment(printer, item->heading);
    if (item->heading && item->kind != ITEM_PROTOTYPE)
        print_blank_line(printer);
    print_comment(printer, comment);
    switch (item->kind) {
    case ITEM_CONSTANT: print_constant(printer, item->constant); break;
    case ITEM_ALIAS: print_alias(printer, item->alias); break;
    case ITEM_RECORD: print_record(printer, item->record); break;
    case ITEM_VARIABLE: print_table(printer, item->variable); break;
    case ITEM_FUNCTION: print_function(printer, item->function); break;
    case ITEM_PROTOTYPE: print_prototype(printer, item->function); break;
    }
}

/* How many items from `first` on are enumerators that the author wrote together. */
static guint count_enumerators(const GPtrArray *listing, guint first) {
    const IrOrigin *previous = NULL;
    guint end = first;
    for (; end < listing->len; end++) {
        const Item *item = listing->pdata[end];
        const IrOrigin *origin = &item->declaration->origin;
        if (item->is_provided || item->kind != ITEM_CONSTANT ||
            !listing_is_enumerator(item->constant) ||
            (previous &&
             (g_strcmp0(origin->file, previous->file) || origin->line > previous->line + 1)))
            break;
        previous = origin;
    }
    return end - first;
}

static void print_enumeration(Printer *printer, const GPtrArray *listing, guint first,
                              guint count) {
    print_blank_line(printer);
    print_text(printer, "enum {");
    print_line_end(printer, NULL);
    printer->depth++;
    const char *comment = NULL;
    for (guint i = first; i < first + count; i++) {
        const IrConstant *constant = ((const Item *)listing->pdata[i])->constant;
        if (g_strcmp0(comment, constant->declaration.comment))
            print_comment(printer, comment = constant->declaration.comment);
        print_enumerator(printer, constant);
        print_text(printer, ",");
        print_line_end(printer, constant->declaration.trailing_comment);
    }
    printer->depth--;
    print_text(printer, "};");
    print_line_end(printer, NULL);
    print_blank_line(printer);
}

static void print_items(Printer *printer, const GPtrArray *listing) {
    const Item *previous = NULL;
    for (guint i = 0; i < listing->len; i++) {
        const Item *item = listing->pdata[i];
        if (item->is_provided)
            continue;
        const size_t start = printer->text->len;
        const guint enumerators = count_enumerators(listing, i);
        if (enumerators > 1) {
            print_enumeration(printer, listing, i, enumerators);
            i += enumerators - 1;
        } else {
            print_item(printer, item, previous);
        }
        print_new_macros(printer, start);
        previous = item;
    }
}

const char *print_file(IrModule *module, const Dialect *dialect, const char *head,
                       const GPtrArray *listing) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GString) line = g_string_new(NULL);
    g_autoptr(GHashTable) declared_records = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) macro_definitions = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) expanded = g_hash_table_new(NULL, NULL);
    Printer printer = {.module = module,
                       .dialect = dialect,
                       .text = text,
                       .line = line,
                       .includes = ir_list(module),
                       .declared_records = declared_records,
                       .visible_constants = ir_list(module),
                       .macro_definitions = macro_definitions,
                       .new_macros = ir_list(module),
                       .expanded = expanded};
    print_items(&printer, listing);

    g_autoptr(GString) file = g_string_new(NULL);
    if (module->notice)
        g_string_append_printf(file, "%s\n\n", module->notice);
    g_string_append(file, head);
    g_ptr_array_sort(printer.includes, path_compare_entries);
    for (guint i = 0; i < printer.includes->len; i++)
        g_string_append_printf(file, "#include \"%s%s\"\n",
                               dialect->include_prefix ? dialect->include_prefix : "",
                               (const char *)printer.includes->pdata[i]);
    g_string_append_printf(file, "\n%s", text->str);
    return ir_string(module, file->str);
}
