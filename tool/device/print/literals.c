/* Spells numbers and strings, as the author did where that is known. */
#include <math.h>
#include <string.h>

#include "device/print/printer.h"

enum { LONGEST_UNSPLIT_STRING = 72 };

bool print_is_negative(const IrExpr *literal) {
    if (literal->kind == IR_FLOAT_LITERAL)
        return signbit(literal->real) && !isnan(literal->real);
    return literal->kind == IR_INTEGER_LITERAL && literal->type->is_signed &&
           (int64_t)literal->integer < 0;
}

static void print_integer(Printer *printer, const IrExpr *literal) {
    const IrType *type = literal->type;
    const char *suffix = type->size == 8                       ? (type->is_signed ? "L" : "UL")
                         : type->size == 4 && !type->is_signed ? "u"
                                                               : "";
    const int64_t value = (int64_t)literal->integer;
    /* A character keeps its spelling where C gives that the same value and type. */
    const char *text = literal->text;
    const bool is_character = text && *text == '\'' && !*suffix && value >= 0 && value < 128;
    if (is_character)
        print_text(printer, text);
    else if (print_is_negative(literal) && value == (type->size == 8 ? G_MININT64 : G_MININT32))
        print_format(printer, "(%" G_GINT64_FORMAT "%s - 1)", value + 1, suffix);
    else if (print_is_negative(literal))
        print_format(printer, "%" G_GINT64_FORMAT "%s", value, suffix);
    else if (text && g_ascii_isdigit(*text))
        print_format(printer, "%s%s", text, suffix);
    else
        print_format(printer, "%" G_GUINT64_FORMAT "%s", literal->integer, suffix);
}

static bool reads_back(const char *text, const IrExpr *literal) {
    if (literal->type->size == 4)
        return strtof(text, NULL) == (float)literal->real;
    return g_ascii_strtod(text, NULL) == literal->real;
}

static const char *real_digits(Printer *printer, const IrExpr *literal) {
    if (literal->text && reads_back(literal->text, literal))
        return literal->text;
    if (literal->real == trunc(literal->real) && fabs(literal->real) < 1e9)
        return ir_format(printer->module, "%.1f", literal->real);
    for (int digits = 1;; digits++) {
        const char *text = ir_format(printer->module, "%.*g", digits, literal->real);
        if (reads_back(text, literal))
            return text;
    }
}

static void print_real(Printer *printer, const IrExpr *literal) {
    const bool is_float = literal->type->size == 4;
    if (isnan(literal->real) || isinf(is_float ? (float)literal->real : literal->real)) {
        print_format(printer, is_float ? "%s%s" : "((double)%s%s)",
                     print_is_negative(literal) ? "-" : "",
                     isnan(literal->real) ? "NAN" : "INFINITY");
        return;
    }
    const char *digits = real_digits(printer, literal);
    print_format(printer, "%s%s%s", digits, strpbrk(digits, ".eEpP") ? "" : ".0",
                 is_float ? "f" : "");
}

void print_number(Printer *printer, const IrExpr *literal) {
    if (literal->kind == IR_FLOAT_LITERAL)
        print_real(printer, literal);
    else if (literal->type->kind == IR_BOOL)
        print_text(printer, literal->integer ? "true" : "false");
    else if (literal->type->kind == IR_POINTER)
        print_text(printer, "NULL");
    else
        print_integer(printer, literal);
}

static void print_character(Printer *printer, char character, char previous) {
    static const char plain[] = "\n\t\r\"\\", escaped[] = "ntr\"\\";
    const char *special = character ? strchr(plain, character) : NULL;
    if (special)
        print_format(printer, "\\%c", escaped[special - plain]);
    else if (character == '?' && previous == '?') /* would start a trigraph */
        print_text(printer, "\\?");
    else if (g_ascii_isprint(character))
        print_format(printer, "%c", character);
    else
        print_format(printer, "\\%03o", (unsigned char)character);
}

void print_string(Printer *printer, const char *text, size_t length) {
    print_text(printer, GROUP_OPEN "\"");
    for (size_t i = 0; i < length; i++) {
        print_character(printer, text[i], (char)(i ? text[i - 1] : 0));
        const bool ends_line =
            text[i] == '\n' ? text[i + 1] != '\t' : text[i] == '\t' && i && text[i - 1] == '\n';
        if (ends_line && i + 1 < length && length > LONGEST_UNSPLIT_STRING)
            print_text(printer, "\"" LINE_BREAK "\"");
    }
    print_text(printer, "\"" GROUP_CLOSE);
}
