/* A printed file before it is laid out: its declarations, each as lines that are not yet wrapped.
 * Everything in a draft belongs to the module that it was made or unpacked with. */
#ifndef CUTOVER_DEVICE_PRINT_DRAFT_H
#define CUTOVER_DEVICE_PRINT_DRAFT_H

#include "device/ir/ir.h"

/* In a line's text. A break is a blank, or a new line that starts under the opening of its group.
 */
#define GROUP_OPEN "\x01"
#define GROUP_CLOSE "\x02"
#define LINE_BREAK "\x03"

/* In a signature, before each type that C converts to others. */
#define SIGNATURE_CONVERTIBLE "#"

enum { DRAFT_WIDTH = 100, DRAFT_INDENT = 4 };

typedef enum {
    LINE_CODE,
    LINE_DIRECTIVE, /* is continued with backslashes */
    LINE_COMMENT,   /* has no marks; a blank line if it is empty */
} LineKind;

typedef struct {
    LineKind kind;
    int depth;
    unsigned origin; /* the line of the source that it came from, or 0 */
    const char *text;
    const char *comment; /* follows the text, or NULL */
} Line;

typedef enum {
    PIECE_ENUMERATOR, /* one line: NAME = value */
    PIECE_CONSTANT,   /* a #define */
    PIECE_MACRO,      /* one of the author's, whose value is no constant */
    PIECE_ALIAS,
    PIECE_FORWARD, /* declares a record */
    PIECE_RECORD,
    PIECE_ASSERTIONS, /* of the record of its name */
    PIECE_TABLE,
    PIECE_PROTOTYPE,
    PIECE_FUNCTION,
    PIECE_KERNEL,
    PIECE_TEMPLATE,
    PIECE_INSTANCE,
} PieceKind;

typedef struct {
    PieceKind kind;
    const char *name;
    IrOrigin origin;
    bool is_library;
    const char *arguments;         /* as IrDeclaration's template_arguments */
    const char *stem;              /* a library function's name before overloads were told apart */
    const char *signature;         /* with a stem: its parameters' types, between commas */
    bool converts_arguments;       /* with a stem: some call passes another type */
    const char *heading, *comment; /* may be NULL */
    GPtrArray *includes;           /* strings: the runtime's headers that it needs */
    GPtrArray *lines;              /* Line */
} Piece;

typedef struct {
    const char *head; /* whole lines, which come before the includes */
    GPtrArray *pieces;
} Draft;

Piece *piece_create(IrModule *module, PieceKind kind, const char *name);
Line *piece_add_line(IrModule *module, Piece *piece, Line line);

void line_write(GString *text, const Line *line);
const char *draft_write(IrModule *module, const Draft *draft);

/* The caller releases the bytes. Any bytes unpack as some draft. */
GBytes *draft_pack(const Draft *draft);
Draft *draft_unpack(IrModule *module, GBytes *bytes);

#endif
