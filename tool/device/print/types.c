/* Spells types and declarators. */
#include "device/print/printer.h"

bool print_is_native_vector(const Printer *printer, const IrType *type) {
    return printer->dialect->has_vectors && edit_is_whole_vector(type);
}

static const char *scalar_name(const Printer *printer, const IrType *type) {
    if (type->kind != IR_INTEGER)
        return edit_type_word(printer->module, type);
    return printer->dialect->integers[g_bit_nth_lsf((gulong)type->size, -1)][type->is_signed];
}

static const char *base_name(Printer *printer, const IrType *type, TypeStyle style) {
    IrModule *module = printer->module;
    if (type->alias && style != TYPE_PLAIN &&
        !(style == TYPE_EXACT && type->alias->declaration.is_library))
        return type->alias->declaration.name;
    if (type->kind != IR_RECORD)
        return scalar_name(printer, type);
    const IrRecord *record = type->record;
    if (print_is_native_vector(printer, type))
        return ir_format(module, "%s%u",
                         scalar_name(printer, ((const IrField *)record->fields->pdata[0])->type),
                         record->fields->len);
    /* The runtime's records share their names with parameters, and so have no typedef. */
    const bool has_typedef =
        !record->declaration.has_fixed_name || record->declaration.is_predefined;
    return ir_format(module, "%s%s", has_typedef ? "" : "struct ", record->declaration.name);
}

static const char *qualifiers(Printer *printer, const IrType *type, IrSpace space) {
    const char *place = printer->dialect->spaces[space];
    if (space == IR_SPACE_TAGGED)
        print_include(printer, printer->dialect->tags_header);
    return ir_format(printer->module, "%s%s%s%s", place ? place : "",
                     type->is_const && !(place && space == IR_SPACE_CONSTANT) ? "const " : "",
                     type->is_volatile ? "volatile " : "",
                     type->is_restrict && type->kind == IR_POINTER ? "restrict " : "");
}

static const char *bound(Printer *printer, const IrType *array, TypeStyle style) {
    if (array->count < 0)
        return "";
    if (!array->written_count || style == TYPE_PLAIN)
        return ir_format(printer->module, "%" G_GINT64_FORMAT, array->count);
    const IrExpr *count = as_assigned(printer, array->written_count);
    if (count->kind == IR_CONSTANT && count->constant->is_local &&
        !listing_is_enumerator(count->constant))
        count = count->constant->value;
    const size_t start = printer->line->len;
    print_constant_expression(printer, as_assigned(printer, count), LEVEL_ASSIGNMENT);
    return print_take_since(printer, start);
}

Declarator print_declarator(Printer *printer, const IrType *type, const char *name, IrSpace space,
                            TypeStyle style) {
    IrModule *module = printer->module;
    for (; type->target; type = type->target) {
        if (type->kind == IR_ARRAY) {
            name = ir_format(module, "%s[%s]", name, bound(printer, type, style));
            continue;
        }
        g_autofree char *pointer =
            g_strchomp(g_strdup_printf("*%s%s", qualifiers(printer, type, space), name));
        name = ir_format(module, type->target->kind == IR_ARRAY ? "(%s)" : "%s", pointer);
        space = type->space;
        style = style == TYPE_EXACT ? TYPE_WRITTEN : style;
    }
    return (Declarator){ir_format(module, "%s%s", qualifiers(printer, type, space),
                                  base_name(printer, type, style)),
                        name};
}

void print_declared(Printer *printer, const IrType *type, const char *name, IrSpace space,
                    TypeStyle style) {
    const Declarator parts = print_declarator(printer, type, name ? name : "unnamed", space, style);
    const bool needs_blank = *parts.declarator && *parts.declarator != '[';
    print_format(printer, "%s%s%s", parts.base, needs_blank ? " " : "", parts.declarator);
}

bool print_next_declarator(Printer *printer, const IrDeclaration *previous, const char *base,
                           const IrDeclaration *next, Declarator parts) {
    const IrOrigin *before = &previous->origin, *here = &next->origin;
    if (!here->file || g_strcmp0(before->file, here->file) || before->line != here->line ||
        before->column >= here->column || !g_str_equal(base, parts.base))
        return false;
    print_format(printer, "," LINE_BREAK "%s", parts.declarator);
    return true;
}

void print_type(Printer *printer, const IrType *type, TypeStyle style) {
    print_declared(printer, ir_unqualified(printer->module, type), "", IR_SPACE_UNKNOWN, style);
}
