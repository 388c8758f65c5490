/* Prints a use of the author's macro as that macro, where this is sure to mean the same.
 *
 * The expansion is printed as usual, but with a parameter in the place of each argument. That text
 * becomes the macro's body. So the preprocessor gives back the tokens that would have been printed,
 * whatever the passes did. A use whose body differs from the first one's, as by a cast, or whose
 * arguments cannot be found again, stays expanded. */
#include <string.h>

#include "device/print/printer.h"

/* In a body, this and a letter from A on stand for a parameter. */
#define PARAMETER_MARK "\x04"
enum { MOST_PARAMETERS = 26 };

struct MacroDraft {
    const IrExpansion *expansion;
    const char *arguments[MOST_PARAMETERS];
    unsigned uses[MOST_PARAMETERS];
    bool has_failed;
};

static const IrMacroParameter *parameter_at(const IrMacro *macro, guint index) {
    return macro->parameters->pdata[index];
}

static void print_parameter(Printer *printer, const IrExpr *argument, guint index, Level level) {
    MacroDraft *draft = g_steal_pointer(&printer->draft);
    const size_t start = printer->line->len;
    print_expression(printer, argument, LEVEL_ASSIGNMENT);
    const char *text = print_take_breakable(printer, start);
    printer->draft = draft;
    /* The preprocessor would split a compound literal at its commas. */
    draft->has_failed |=
        strchr(text, '{') || (draft->uses[index] && !g_str_equal(text, draft->arguments[index]));
    draft->arguments[index] = text;
    draft->uses[index]++;
    print_format(printer, level > LEVEL_ASSIGNMENT ? "(" PARAMETER_MARK "%c)" : PARAMETER_MARK "%c",
                 'A' + index);
}

/* NULL if an argument went missing, or a parameter's name would capture another in the body. */
static const char *with_parameter_names(Printer *printer, const MacroDraft *draft,
                                        const char *marked) {
    const IrMacro *macro = draft->expansion->macro;
    g_autoptr(GString) body = g_string_new(marked), bare = g_string_new(marked);
    for (guint i = 0; i < macro->parameters->len; i++) {
        const char *mark = ir_format(printer->module, PARAMETER_MARK "%c", 'A' + i);
        g_string_replace(bare, mark, " ", 0);
        g_string_replace(body, mark, parameter_at(macro, i)->name, 0);
    }
    for (guint i = 0; i < macro->parameters->len; i++) {
        const IrMacroParameter *parameter = parameter_at(macro, i);
        if (draft->uses[i] < MAX(parameter->uses, 1) || edit_mentions(bare->str, parameter->name))
            return NULL;
    }
    return ir_string(printer->module, body->str);
}

/* The line `#define NAME(a, b) ...` that would serve this use, or NULL. */
static const char *draft_definition(Printer *printer, const IrExpr *expr, MacroDraft *draft) {
    const IrMacro *macro = draft->expansion->macro;
    const size_t start = printer->line->len;
    printer->draft = draft;
    print_expression(printer, expr, LEVEL_POSTFIX);
    printer->draft = NULL;
    const char *body = with_parameter_names(printer, draft, print_take_breakable(printer, start));
    if (!body || draft->has_failed)
        return NULL;
    print_format(printer, "#define %s", macro->declaration.name);
    for (guint i = 0; i < macro->parameters->len; i++)
        print_format(printer, "%s%s%s", i ? ", " : "(", parameter_at(macro, i)->name,
                     i + 1 == macro->parameters->len ? ")" : "");
    print_format(printer, " %s", body);
    return print_take_breakable(printer, start);
}

static bool print_use(Printer *printer, const IrExpr *expr, const IrExpansion *expansion) {
    const IrMacro *macro = expansion->macro;
    const char *name = macro->declaration.name;
    MacroDraft draft = {.expansion = expansion};
    const char *definition = draft_definition(printer, expr, &draft);
    const char *known = g_hash_table_lookup(printer->macro_definitions, name);
    if (!definition || (known && !g_str_equal(known, definition)))
        return false;
    if (!known) {
        g_hash_table_insert(printer->macro_definitions, (void *)name, (void *)definition);
        g_ptr_array_add(printer->new_macros, (void *)macro);
    }
    print_text(printer, name);
    for (guint i = 0; i < macro->parameters->len; i++)
        print_format(printer, "%s%s%s", i ? "," LINE_BREAK : "(" GROUP_OPEN, draft.arguments[i],
                     i + 1 == macro->parameters->len ? GROUP_CLOSE ")" : "");
    return true;
}

/* The runtime learns what a kernel calls from its text, so a macro may hide no call from it. */
static bool is_call(const IrExpr *expr) {
    return expr->kind == IR_CALL ||
           (expr->kind == IR_INTRINSIC && expr->intrinsic->effect >= EFFECT_MEMORY);
}

bool print_through_macro(Printer *printer, const IrExpr *expr, const IrExpr *marked, Level level) {
    MacroDraft *draft = printer->draft;
    if (draft && marked->marks.argument_of == draft->expansion) {
        print_parameter(printer, expr, marked->marks.argument, level);
        return true;
    }
    if (draft) {
        draft->has_failed |= is_call(marked);
        return false;
    }
    const IrExpansion *expansion = marked->marks.whole_of;
    if (!expansion || !expansion->macro->is_name_free || marked->marks.argument_of == expansion ||
        expansion->macro->parameters->len > MOST_PARAMETERS ||
        g_hash_table_contains(printer->expanded, expansion))
        return false;
    /* A use that fails is not tried again, or nested ones would take exponential time. */
    g_hash_table_add(printer->expanded, (void *)expansion);
    return print_use(printer, expr, expansion) && g_hash_table_remove(printer->expanded, expansion);
}

void print_new_macros(Printer *printer) {
    for (guint i = 0; i < printer->new_macros->len; i++) {
        const IrDeclaration *macro = printer->new_macros->pdata[i];
        Piece *user = print_piece_begin(printer, PIECE_MACRO, macro);
        print_text(printer, g_hash_table_lookup(printer->macro_definitions, macro->name));
        print_directive_end(printer, macro->trailing_comment);
        print_piece_end(printer, user);
    }
    g_ptr_array_set_size(printer->new_macros, 0);
}
