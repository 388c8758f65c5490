/* Lays a draft's pieces out as a file, and packs them for another process. */
#include "device/print/draft.h"

#include <string.h>

#include "base/paths.h"

Piece *piece_create(IrModule *module, PieceKind kind, const char *name) {
    Piece *piece = IR_NEW(module, Piece);
    *piece =
        (Piece){.kind = kind, .name = name, .includes = ir_list(module), .lines = ir_list(module)};
    return piece;
}

Line *piece_add_line(IrModule *module, Piece *piece, Line line) {
    Line *added = IR_NEW(module, Line);
    *added = line;
    g_ptr_array_add(piece->lines, added);
    return added;
}

static void write_comment(GString *text, const char *comment, int depth) {
    if (comment && *comment)
        line_write(text, &(Line){.kind = LINE_COMMENT, .depth = depth, .text = comment});
}

static void write_blank_line(GString *text) {
    if (!g_str_has_suffix(text->str + MAX(text->len, 2) - 2, "\n\n"))
        g_string_append_c(text, '\n');
}

static bool is_one_line(const Piece *piece) {
    return piece->kind == PIECE_ENUMERATOR || piece->kind == PIECE_CONSTANT ||
           piece->kind == PIECE_ALIAS;
}

static bool stand_together(const Piece *previous, const Piece *piece) {
    if (piece->kind == PIECE_INSTANCE)
        return previous->kind == PIECE_TEMPLATE || previous->kind == PIECE_INSTANCE;
    if (piece->kind == PIECE_PROTOTYPE || piece->kind == PIECE_MACRO)
        return previous->kind == piece->kind;
    if (piece->kind == PIECE_ASSERTIONS)
        return previous->kind == PIECE_RECORD || previous->kind == PIECE_ASSERTIONS;
    return (is_one_line(previous) && is_one_line(piece)) || previous->kind == PIECE_FORWARD;
}

static void write_piece(GString *text, const Piece *piece, const Piece *previous) {
    /* The copies of one declaration share its comment. */
    const char *comment =
        previous && g_strcmp0(previous->comment, piece->comment) == 0 ? NULL : piece->comment;
    if (previous && (comment || piece->heading || !stand_together(previous, piece)))
        write_blank_line(text);
    write_comment(text, piece->heading, 0);
    if (piece->heading && piece->kind != PIECE_PROTOTYPE)
        write_blank_line(text);
    write_comment(text, comment, 0);
    for (guint i = 0; i < piece->lines->len; i++) {
        Line line = *(const Line *)piece->lines->pdata[i];
        g_autofree char *whole = piece->kind == PIECE_ENUMERATOR && line.kind == LINE_CODE
                                     ? g_strdup_printf("enum { %s };", line.text)
                                     : NULL;
        line.text = whole ? whole : line.text;
        line_write(text, &line);
    }
}

/* How many pieces from `first` on are enumerators that the author wrote together. */
static guint count_enumerators(const GPtrArray *pieces, guint first) {
    const IrOrigin *previous = NULL;
    guint end = first;
    for (; end < pieces->len; end++) {
        const Piece *piece = pieces->pdata[end];
        if (piece->kind != PIECE_ENUMERATOR ||
            (previous && (g_strcmp0(piece->origin.file, previous->file) ||
                          piece->origin.line > previous->line + 1)))
            break;
        previous = &piece->origin;
    }
    return end - first;
}

static void write_enumeration(GString *text, Piece *const *enumerators, guint count) {
    write_blank_line(text);
    g_string_append(text, "enum {\n");
    for (guint i = 0; i < count; i++) {
        const Piece *piece = enumerators[i];
        if (!i || g_strcmp0(enumerators[i - 1]->comment, piece->comment))
            write_comment(text, piece->comment, 1);
        for (guint j = 0; j < piece->lines->len; j++) {
            Line line = *(const Line *)piece->lines->pdata[j];
            g_autofree char *listed =
                g_strconcat(line.text, line.kind == LINE_CODE ? "," : "", NULL);
            line.text = listed;
            line.depth = 1;
            line_write(text, &line);
        }
    }
    g_string_append(text, "};\n");
}

static void write_includes(GString *text, const GPtrArray *pieces) {
    g_autoptr(GPtrArray) includes = g_ptr_array_new();
    for (guint i = 0; i < pieces->len; i++)
        g_ptr_array_extend(includes, ((const Piece *)pieces->pdata[i])->includes, NULL, NULL);
    g_ptr_array_sort(includes, path_compare_entries);
    for (guint i = 0; i < includes->len; i++)
        if (!i || !g_str_equal(includes->pdata[i - 1], includes->pdata[i]))
            g_string_append_printf(text, "#include \"%s\"\n", (const char *)includes->pdata[i]);
}

const char *draft_write(IrModule *module, const Draft *draft) {
    const GPtrArray *pieces = draft->pieces;
    g_autoptr(GString) text = g_string_new(draft->head);
    write_includes(text, pieces);
    if (pieces->len)
        g_string_append_c(text, '\n');
    for (guint i = 0, count; i < pieces->len; i += count) {
        count = MAX(count_enumerators(pieces, i), 1);
        if (count > 1)
            write_enumeration(text, (Piece *const *)pieces->pdata + i, count);
        else
            write_piece(text, pieces->pdata[i], i ? pieces->pdata[i - 1] : NULL);
        if (count > 1 && i + count < pieces->len)
            write_blank_line(text);
    }
    return ir_string(module, text->str);
}

/* Packing: each field is text that ends with a NUL, and NULL is written as empty text. */

static void pack_text(GString *packed, const char *text) {
    g_string_append_c(g_string_append(packed, text ? text : ""), '\0');
}

static void pack_number(GString *packed, guint number) {
    g_string_append_len(packed, (const char *)&number, sizeof number);
}

GBytes *draft_pack(const Draft *draft) {
    GString *packed = g_string_new(NULL);
    pack_text(packed, draft->head);
    for (guint i = 0; i < draft->pieces->len; i++) {
        const Piece *piece = draft->pieces->pdata[i];
        const char *texts[] = {piece->name,    piece->origin.file, piece->arguments, piece->heading,
                               piece->comment, piece->stem,        piece->signature};
        const guint numbers[] = {piece->kind,       piece->origin.line,        piece->origin.column,
                                 piece->is_library, piece->converts_arguments, piece->includes->len,
                                 piece->lines->len};
        for (size_t j = 0; j < G_N_ELEMENTS(texts); j++)
            pack_text(packed, texts[j]);
        for (size_t j = 0; j < G_N_ELEMENTS(numbers); j++)
            pack_number(packed, numbers[j]);
        for (guint j = 0; j < piece->includes->len; j++)
            pack_text(packed, piece->includes->pdata[j]);
        for (guint j = 0; j < piece->lines->len; j++) {
            const Line *line = piece->lines->pdata[j];
            pack_number(packed, line->kind);
            pack_number(packed, (guint)line->depth);
            pack_number(packed, line->origin);
            pack_text(packed, line->text);
            pack_text(packed, line->comment);
        }
    }
    return g_string_free_to_bytes(packed);
}

typedef struct {
    const char *next, *end; /* a NUL stands at the end */
} Unpacker;

static const char *unpack_text(Unpacker *unpacker) {
    const char *text = unpacker->next;
    unpacker->next = MIN(text + strlen(text) + 1, unpacker->end);
    return text;
}

static const char *unpack_optional(Unpacker *unpacker) {
    const char *text = unpack_text(unpacker);
    return *text ? text : NULL;
}

static guint unpack_number(Unpacker *unpacker) {
    guint number = 0;
    const size_t size = MIN(sizeof number, (size_t)(unpacker->end - unpacker->next));
    memcpy(&number, unpacker->next, size);
    unpacker->next += size;
    return number;
}

static Piece *unpack_piece(IrModule *module, Unpacker *unpacker) {
    Piece *piece = piece_create(module, 0, unpack_text(unpacker));
    piece->origin.file = unpack_optional(unpacker);
    piece->arguments = unpack_optional(unpacker);
    piece->heading = unpack_optional(unpacker);
    piece->comment = unpack_optional(unpacker);
    piece->stem = unpack_optional(unpacker);
    piece->signature = unpack_text(unpacker);
    piece->kind = unpack_number(unpacker);
    piece->origin.line = unpack_number(unpacker);
    piece->origin.column = unpack_number(unpacker);
    piece->is_library = unpack_number(unpacker);
    piece->converts_arguments = unpack_number(unpacker);
    const guint includes = unpack_number(unpacker), lines = unpack_number(unpacker);
    while (piece->includes->len < includes && unpacker->next < unpacker->end)
        g_ptr_array_add(piece->includes, (void *)unpack_text(unpacker));
    while (piece->lines->len < lines && unpacker->next < unpacker->end) {
        Line *line = piece_add_line(module, piece, (Line){.kind = unpack_number(unpacker)});
        line->depth = (int)(unpack_number(unpacker) & G_MAXINT16);
        line->origin = unpack_number(unpacker);
        line->text = unpack_text(unpacker);
        line->comment = unpack_optional(unpacker);
    }
    return piece;
}

Draft *draft_unpack(IrModule *module, GBytes *bytes) {
    size_t size;
    const void *data = g_bytes_get_data(bytes, &size);
    const char *copy = memcpy(ir_allocate(module, size + 1), size ? data : "", size);
    Unpacker unpacker = {copy, copy + size};
    Draft *draft = IR_NEW(module, Draft);
    *draft = (Draft){unpack_text(&unpacker), ir_list(module)};
    while (unpacker.next < unpacker.end)
        g_ptr_array_add(draft->pieces, unpack_piece(module, &unpacker));
    return draft;
}
