/* What the parts of the printer share. Text gathers in a line, with marks for where it may break,
 * and joins the piece that is being printed when the line ends. */
#ifndef CUTOVER_DEVICE_PRINT_PRINTER_H
#define CUTOVER_DEVICE_PRINT_PRINTER_H

#include "device/passes/edit.h"
#include "device/print/dialect.h"
#include "device/print/draft.h"

typedef struct MacroDraft MacroDraft;

typedef struct {
    IrModule *module;
    const Dialect *dialect;
    GPtrArray *pieces; /* the finished ones */
    Piece *piece;
    GString *line;
    int depth;
    unsigned origin; /* of the line */
    GHashTable *declared_records;
    GPtrArray *visible_constants; /* the local ones in scope */
    GPtrArray *visible_variables;
    GHashTable *converting; /* the names of the functions that some call passes another type */
    bool needs_constant;    /* within what C requires to be a constant expression */

    GHashTable *macro_definitions; /* by name */
    GPtrArray *new_macros;         /* IrMacro: those whose definition is yet to be printed */
    GHashTable *expanded;          /* IrExpansion: those that cannot be printed as their macro */
    MacroDraft *draft;             /* the macro whose body is being printed, or NULL */
} Printer;

/* lines.c */

/* The first returns the piece that was being printed, which the second takes up again. So a piece
 * that is printed within another comes before it. */
Piece *print_piece_begin(Printer *printer, PieceKind kind, const IrDeclaration *declaration);
void print_piece_end(Printer *printer, Piece *outer);
void print_text(Printer *printer, const char *text);
void print_format(Printer *printer, const char *format, ...) G_GNUC_PRINTF(2, 3);
bool print_line_fits(const Printer *printer);
/* `comment` is optional, and follows on the same line. */
void print_line_end(Printer *printer, const char *comment);
/* The same for a preprocessor directive, whose lines are joined by backslashes. */
void print_directive_end(Printer *printer, const char *comment);
/* None at the start of a file or a block, and never two. */
void print_blank_line(Printer *printer);
void print_comment(Printer *printer, const char *comment);
/* Takes back what was printed since the line had `length` bytes. */
const char *print_take_breakable(Printer *printer, size_t length);
/* The same, as text that cannot break. */
const char *print_take_since(Printer *printer, size_t length);
void print_include(Printer *printer, const char *header);

/* types.c */

typedef enum {
    TYPE_WRITTEN, /* with the author's aliases and bounds */
    TYPE_EXACT,   /* the same, but for size_t, which a host cannot pass */
    TYPE_PLAIN,   /* with none of them, so that it needs no declaration but a record's */
} TypeStyle;

typedef struct {
    const char *base, *declarator;
} Declarator;

/* For an object of `type` called `name`, which may be empty, that lives in `space`. */
Declarator print_declarator(Printer *printer, const IrType *type, const char *name, IrSpace space,
                            TypeStyle style);
void print_declared(Printer *printer, const IrType *type, const char *name, IrSpace space,
                    TypeStyle style);
/* Adds a name to the declaration in the line, as in `int x, y`, if the author had it on the line of
 * `previous`, and its type has the same base. Returns whether it did. */
bool print_next_declarator(Printer *printer, const IrDeclaration *previous, const char *base,
                           const IrDeclaration *next, Declarator parts);
/* Without its top-level qualifiers. */
void print_type(Printer *printer, const IrType *type, TypeStyle style);
bool print_is_native_vector(const Printer *printer, const IrType *type);

/* records.c */

void print_record(Printer *printer, const IrRecord *record);
void print_record_assertions(Printer *printer, const IrRecord *record);
/* Declares the record that `type` leads to, if nothing has yet. */
void print_forward_declaration(Printer *printer, const IrType *type);
/* Whether its definition has members beside its fields. */
bool print_has_padding(const IrRecord *record);
/* Whether it has fields, and C lays them out with no padding or alignment from us. */
bool print_is_natural(const IrRecord *record);

/* conversions.c. Each gives an expression that means in C, in one kind of place, what its argument
 * means in the IR, with no more casts than that takes. */

/* Of exactly its type, for an overloaded function. */
const IrExpr *as_exact(Printer *printer, const IrExpr *expr);
/* Where C converts as by assignment. */
const IrExpr *as_assigned(Printer *printer, const IrExpr *expr);
/* Whether C has anything to convert there. */
bool is_converted_by_assignment(Printer *printer, const IrExpr *expr);
/* Where C applies the integer promotions alone, or uses a pointer as it is. */
const IrExpr *as_promoted(Printer *printer, const IrExpr *expr);
const IrExpr *as_condition(const IrExpr *expr);
/* Where C brings two operands to their common type. */
void as_balanced(Printer *printer, const IrExpr *operands[2]);
const IrExpr *as_compound_value(Printer *printer, const IrExpr *assignment);
/* What stands after the cast's type. */
const IrExpr *as_cast_operand(const IrExpr *cast);
/* The node that is printed for `expr`, past those that print as their operand or their value. */
const IrExpr *as_shown(Printer *printer, const IrExpr *expr);

/* literals.c */

void print_number(Printer *printer, const IrExpr *literal);
bool print_is_negative(const IrExpr *literal);
/* Long text is split after its newlines. */
void print_string(Printer *printer, const char *text, size_t length);

/* expressions.c */

typedef enum {
    LEVEL_COMMA,
    LEVEL_ASSIGNMENT,
    LEVEL_CONDITIONAL,
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_BIT_OR,
    LEVEL_BIT_XOR,
    LEVEL_BIT_AND,
    LEVEL_EQUALITY,
    LEVEL_RELATION,
    LEVEL_SHIFT,
    LEVEL_SUM,
    LEVEL_PRODUCT,
    LEVEL_UNARY,
    LEVEL_POSTFIX,
} Level;

/* In parentheses if it binds less tightly than `level`. */
void print_expression(Printer *printer, const IrExpr *expr, Level level);
void print_constant_expression(Printer *printer, const IrExpr *expr, Level level);
void print_initializer(Printer *printer, const IrExpr *value);

/* macros.c */

/* Prints `expr` as the macro, or the macro's parameter, that the marks of `marked` say it is.
 * Returns whether it did. */
bool print_through_macro(Printer *printer, const IrExpr *expr, const IrExpr *marked, Level level);
/* Defines the macros that the piece being printed is the first to use. */
void print_new_macros(Printer *printer);

/* statements.c */

void print_variable(Printer *printer, const IrVariable *variable, const IrExpr *initializer);
/* `NAME = value`, for within an enum. */
void print_enumerator(Printer *printer, const IrConstant *constant);
/* From the opening brace to the closing one, where the line stays open. */
void print_block(Printer *printer, const IrStmt *block, const char *trailing_comment);

#endif
