/* Prints each item of a file as a piece of its draft. */
#include "device/print/file.h"

#include <string.h>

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
    if (kernel->unrolls_far) {
        print_text(printer, "CTO_UNROLLS_FAR");
        print_line_end(printer, NULL);
    }
    if (kernel->suits_sub_groups) {
        print_text(printer, "CTO_SUITS_SUB_GROUPS");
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
    } else if (function->declaration.is_library && printer->dialect->library) {
        print_text(printer, printer->dialect->library);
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

/* A pointer's const is left out, since C adds that unasked. */
static const char *signature_word(Printer *printer, const IrType *type) {
    if (type->kind == IR_POINTER)
        return ir_format(printer->module, SIGNATURE_CONVERTIBLE "%s %s*",
                         edit_space_word(type->space),
                         edit_type_word(printer->module, type->target));
    const bool is_struct = type->kind == IR_RECORD && !print_is_native_vector(printer, type);
    return ir_format(printer->module, "%s%s", is_struct ? "" : SIGNATURE_CONVERTIBLE,
                     is_struct ? type->record->declaration.name
                               : edit_type_word(printer->module, type));
}

static void note_overload(Printer *printer, const IrFunction *function) {
    g_autoptr(GString) signature = g_string_new(NULL);
    IR_FOR_EACH (const IrVariable, parameter, function->parameters)
        g_string_append_printf(signature, "%s%s", signature->len ? "," : "",
                               signature_word(printer, parameter->type));
    printer->piece->stem = function->declaration.stem;
    printer->piece->signature = ir_string(printer->module, signature->str);
}

static void print_function(Printer *printer, const IrFunction *function) {
    if (function->declaration.is_library)
        note_overload(printer, function);
    print_signature(printer, function);
    print_text(printer, " ");
    g_ptr_array_extend(printer->visible_variables, function->parameters, NULL, NULL);
    print_block(printer, function->body, function->declaration.trailing_comment);
    g_ptr_array_set_size(printer->visible_variables, 0);
    print_line_end(printer, NULL);
}

static void print_prototype(Printer *printer, const IrFunction *function) {
    print_signature(printer, function);
    print_text(printer, ";");
    print_line_end(printer, NULL);
}

static void print_constant(Printer *printer, const IrConstant *constant) {
    if (listing_is_enumerator(constant)) {
        print_enumerator(printer, constant);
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

static PieceKind kind_of(const Item *item) {
    switch (item->kind) {
    case ITEM_CONSTANT:
        return listing_is_enumerator(item->constant) ? PIECE_ENUMERATOR : PIECE_CONSTANT;
    case ITEM_ALIAS: return PIECE_ALIAS;
    case ITEM_RECORD: return PIECE_RECORD;
    case ITEM_VARIABLE: return PIECE_TABLE;
    case ITEM_FUNCTION: return item->function->is_kernel ? PIECE_KERNEL : PIECE_FUNCTION;
    default: return PIECE_PROTOTYPE;
    }
}

static void print_item(Printer *printer, const Item *item) {
    print_piece_begin(printer, kind_of(item), item->declaration);
    printer->piece->heading = item->heading;
    printer->origin = 0;
    switch (item->kind) {
    case ITEM_CONSTANT: print_constant(printer, item->constant); break;
    case ITEM_ALIAS: print_alias(printer, item->alias); break;
    case ITEM_RECORD: print_record(printer, item->record); break;
    case ITEM_VARIABLE: print_table(printer, item->variable); break;
    case ITEM_FUNCTION: print_function(printer, item->function); break;
    case ITEM_PROTOTYPE: print_prototype(printer, item->function); break;
    }
    print_new_macros(printer);
    print_piece_end(printer, NULL);
    if (item->kind != ITEM_RECORD)
        return;
    print_piece_begin(printer, PIECE_ASSERTIONS, item->declaration);
    print_record_assertions(printer, item->record);
    print_piece_end(printer, NULL);
}

Draft *print_draft(IrModule *module, const Dialect *dialect, const char *head,
                   const GPtrArray *listing) {
    g_autoptr(GString) line = g_string_new(NULL);
    g_autoptr(GHashTable) declared_records = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) macro_definitions = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) expanded = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) converting = g_hash_table_new(g_str_hash, g_str_equal);
    Printer printer = {.module = module,
                       .dialect = dialect,
                       .pieces = ir_list(module),
                       .line = line,
                       .declared_records = declared_records,
                       .visible_constants = ir_list(module),
                       .visible_variables = ir_list(module),
                       .macro_definitions = macro_definitions,
                       .new_macros = ir_list(module),
                       .expanded = expanded,
                       .converting = converting};
    for (guint i = 0; i < listing->len; i++)
        if (!((const Item *)listing->pdata[i])->is_provided)
            print_item(&printer, listing->pdata[i]);
    IR_FOR_EACH (Piece, piece, printer.pieces)
        piece->converts_arguments = piece->stem && g_hash_table_contains(converting, piece->name);
    Draft *draft = IR_NEW(module, Draft);
    *draft = (Draft){module->notice ? ir_format(module, "%s\n\n%s", module->notice, head) : head,
                     printer.pieces};
    return draft;
}

const char *print_file(IrModule *module, const Dialect *dialect, const char *head,
                       const GPtrArray *listing) {
    return draft_write(module, print_draft(module, dialect, head, listing));
}
