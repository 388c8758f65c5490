/* Gathers text into the lines of a piece. */
#include <string.h>

#include "device/print/printer.h"

void print_text(Printer *printer, const char *text) { g_string_append(printer->line, text); }

void print_format(Printer *printer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(printer->line, format, arguments);
    va_end(arguments);
}

static int line_width(const Printer *printer) {
    int width = DRAFT_INDENT * printer->depth;
    for (const char *at = printer->line->str; *at; at++)
        width += *at != *GROUP_OPEN && *at != *GROUP_CLOSE;
    return width;
}

bool print_line_fits(const Printer *printer) { return line_width(printer) <= DRAFT_WIDTH; }

/* A comment that would overrun the line goes above it, unless the line ends a block. */
static bool moves_above(const Printer *printer, const char *comment) {
    return comment && *printer->line->str != '}' &&
           line_width(printer) + 1 + (int)strlen(comment) > DRAFT_WIDTH;
}

static void add_line(Printer *printer, LineKind kind, const char *text, const char *comment) {
    piece_add_line(printer->module, printer->piece,
                   (Line){kind, printer->depth, printer->origin, text, comment});
}

void print_line_end(Printer *printer, const char *comment) {
    if (moves_above(printer, comment))
        print_comment(printer, g_steal_pointer(&comment));
    add_line(printer, LINE_CODE, print_take_breakable(printer, 0), comment);
}

void print_directive_end(Printer *printer, const char *comment) {
    add_line(printer, LINE_DIRECTIVE, print_take_breakable(printer, 0), comment);
}

void print_blank_line(Printer *printer) {
    const GPtrArray *lines = printer->piece->lines;
    const Line *last = lines->len ? lines->pdata[lines->len - 1] : NULL;
    if (last && *last->text && !g_str_has_suffix(last->text, "\n\n") &&
        !g_str_has_suffix(last->comment ? last->comment : last->text, "{"))
        add_line(printer, LINE_COMMENT, "", NULL);
}

void print_comment(Printer *printer, const char *comment) {
    if (comment && *comment)
        add_line(printer, LINE_COMMENT, comment, NULL);
}

Piece *print_piece_begin(Printer *printer, PieceKind kind, const IrDeclaration *declaration) {
    Piece *outer = printer->piece;
    Piece *piece = printer->piece = piece_create(printer->module, kind, declaration->name);
    piece->origin = declaration->origin;
    piece->is_library = declaration->is_library;
    piece->arguments = declaration->template_arguments;
    piece->comment =
        kind == PIECE_FORWARD || kind == PIECE_ASSERTIONS ? NULL : declaration->comment;
    return outer;
}

void print_piece_end(Printer *printer, Piece *outer) {
    if (printer->piece->lines->len)
        g_ptr_array_add(printer->pieces, printer->piece);
    printer->piece = outer;
}

const char *print_take_breakable(Printer *printer, size_t length) {
    const char *taken = ir_string(printer->module, printer->line->str + length);
    g_string_truncate(printer->line, length);
    return taken;
}

const char *print_take_since(Printer *printer, size_t length) {
    g_autoptr(GString) taken = g_string_new(print_take_breakable(printer, length));
    g_string_replace(taken, GROUP_OPEN, "", 0);
    g_string_replace(taken, GROUP_CLOSE, "", 0);
    g_string_replace(taken, LINE_BREAK, " ", 0);
    return ir_string(printer->module, taken->str);
}

void print_include(Printer *printer, const char *header) {
    const char *prefix = printer->dialect->include_prefix;
    if (header && prefix)
        header = ir_format(printer->module, "%s%s", prefix, header);
    GPtrArray *includes = printer->piece->includes;
    if (header && !g_ptr_array_find_with_equal_func(includes, header, g_str_equal, NULL))
        g_ptr_array_add(includes, (void *)header);
}
