/* Spells numbers and strings, as the author did where that is known. */
#include <float.h>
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

static const char *integer_limit(const IrExpr *literal) {
    static const struct {
        int64_t size;
        bool is_signed;
        uint64_t value;
        const char *name;
    } limits[] = {
        {4, true, G_MAXINT32, "INT_MAX"},
        {4, true, (uint64_t)G_MININT32, "INT_MIN"},
        {4, false, G_MAXUINT32, "UINT_MAX"},
        {8, true, G_MAXINT64, "LONG_MAX"},
        {8, true, (uint64_t)G_MININT64, "LONG_MIN"},
        {8, false, G_MAXUINT64, "ULONG_MAX"},
    };
    for (size_t i = 0; literal->type->kind == IR_INTEGER && i < G_N_ELEMENTS(limits); i++)
        if (literal->type->size == limits[i].size &&
            literal->type->is_signed == limits[i].is_signed && literal->integer == limits[i].value)
            return limits[i].name;
    return NULL;
}

static const char *real_limit(const IrExpr *literal) {
    static const struct {
        int64_t size;
        double value;
        const char *name;
    } limits[] = {
        {4, FLT_MAX, "FLT_MAX"},         {4, -FLT_MAX, "-FLT_MAX"},       {4, FLT_MIN, "FLT_MIN"},
        {4, FLT_EPSILON, "FLT_EPSILON"}, {8, DBL_MAX, "DBL_MAX"},         {8, -DBL_MAX, "-DBL_MAX"},
        {8, DBL_MIN, "DBL_MIN"},         {8, DBL_EPSILON, "DBL_EPSILON"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(limits); i++)
        if (literal->type->size == limits[i].size && literal->real == limits[i].value)
            return limits[i].name;
    return NULL;
}

void print_number(Printer *printer, const IrExpr *literal) {
    const char *limit =
        literal->kind == IR_FLOAT_LITERAL ? real_limit(literal) : integer_limit(literal);
    /* No compiler reads the least integer as digits. */
    if (limit && (!literal->text || print_is_negative(literal)))
        print_text(printer, limit);
    else if (literal->kind == IR_FLOAT_LITERAL)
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
