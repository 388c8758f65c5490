/* Prints records with CUDA's layout.
 *
 * A field that C would put too early is aligned, or else padded. A record with a field that C would
 * put too late is packed, and then every gap is padding. Assertions hold the result to the host's
 * layout where the host shares the record. */
#include "device/print/printer.h"

typedef struct {
    int64_t padding;   /* bytes before the field */
    int64_t alignment; /* to ask for, or 0 */
} Gap;

static const IrField *field_at(const IrRecord *record, guint index) {
    return record->fields->pdata[index];
}

static int64_t round_up(int64_t value, int64_t multiple) {
    return (value + multiple - 1) / multiple * multiple;
}

static int64_t natural_alignment(const IrType *type) {
    type = edit_element_type(type);
    return type->kind == IR_RECORD ? type->record->alignment : type->size;
}

static bool is_packed(const IrRecord *record) {
    for (guint i = 0; i < record->fields->len; i++) {
        const IrField *field = field_at(record, i);
        const int64_t alignment = natural_alignment(field->type);
        if (alignment > record->alignment || field->bit_offset / 8 % alignment)
            return true;
    }
    return false;
}

/* Where the first `count` fields end. */
static int64_t end_of(const IrRecord *record, guint count) {
    int64_t end = 0;
    for (guint i = record->is_union || !count ? 0 : count - 1; i < count; i++)
        end = MAX(end, field_at(record, i)->bit_offset / 8 + field_at(record, i)->type->size);
    return end;
}

static Gap gap_before(const IrRecord *record, guint index, bool packed) {
    if (record->is_union)
        return (Gap){0};
    const IrField *field = field_at(record, index);
    const int64_t end = end_of(record, index), offset = field->bit_offset / 8;
    const int64_t least = natural_alignment(field->type);
    for (int64_t alignment = least; !packed && alignment <= record->alignment; alignment *= 2)
        if (round_up(end, alignment) == offset)
            return (Gap){.alignment = alignment == least ? 0 : alignment};
    return (Gap){.padding = offset - end};
}

static int64_t tail_padding(const IrRecord *record) {
    const int64_t end = end_of(record, record->fields->len);
    if (round_up(end, record->alignment) == record->size)
        return 0;
    return record->is_union ? record->size : record->size - end;
}

bool print_has_padding(const IrRecord *record) {
    const bool packed = is_packed(record);
    for (guint i = 0; i < record->fields->len; i++)
        if (gap_before(record, i, packed).padding)
            return true;
    return false;
}

bool print_is_natural(const IrRecord *record) {
    const bool packed = is_packed(record);
    for (guint i = 0; i < record->fields->len; i++)
        if (gap_before(record, i, packed).padding || gap_before(record, i, packed).alignment)
            return false;
    return record->fields->len && !tail_padding(record);
}

static const char *keyword(const IrRecord *record) { return record->is_union ? "union" : "struct"; }

static void declare(Printer *printer, const IrRecord *record) {
    if (!g_hash_table_add(printer->declared_records, (void *)record) ||
        record->declaration.has_fixed_name || record->declaration.is_predefined)
        return;
    const char *name = record->declaration.name;
    Piece *user = print_piece_begin(printer, PIECE_FORWARD, &record->declaration);
    print_format(printer, "typedef %s %s %s;", keyword(record), name, name);
    print_line_end(printer, NULL);
    print_piece_end(printer, user);
}

void print_forward_declaration(Printer *printer, const IrType *type) {
    while (type->target)
        type = type->target;
    if (type->kind == IR_RECORD && !print_is_native_vector(printer, type) &&
        !type->record->is_anonymous)
        declare(printer, type->record);
}

static void print_padding(Printer *printer, int64_t size, guint number) {
    if (!size)
        return;
    print_format(printer, "char cto_padding%u[%" G_GINT64_FORMAT "];", number, size);
    print_line_end(printer, NULL);
}

static const IrType *printed_type(Printer *printer, const IrField *field) {
    const IrType *type = field->type;
    if (type->kind == IR_ARRAY && type->count < 0) /* OpenCL has no flexible arrays */
        return ir_array_type(printer->module, type->target, 0);
    return type;
}

static Declarator declarator_of(Printer *printer, const IrField *field) {
    return print_declarator(printer, printed_type(printer, field), field->declaration.name,
                            IR_SPACE_UNKNOWN, TYPE_EXACT);
}

static bool print_beside(Printer *printer, const IrField *previous, const IrField *field) {
    return !edit_is_anonymous(previous) && !edit_is_anonymous(field) &&
           !previous->declaration.trailing_comment && !field->declaration.comment &&
           print_next_declarator(printer, &previous->declaration,
                                 declarator_of(printer, previous).base, &field->declaration,
                                 declarator_of(printer, field));
}

static void end_field(Printer *printer, const IrField *field) {
    print_text(printer, ";");
    print_line_end(printer, field->declaration.trailing_comment);
}

static void print_members(Printer *printer, const IrRecord *record);

static void print_field(Printer *printer, const IrField *field) {
    if (!edit_is_anonymous(field)) {
        print_declared(printer, printed_type(printer, field), field->declaration.name,
                       IR_SPACE_UNKNOWN, TYPE_EXACT);
        return;
    }
    print_format(printer, "%s {", keyword(field->type->record));
    print_line_end(printer, NULL);
    print_members(printer, field->type->record);
}

/* Returns the alignment that the fields give the record. */
static int64_t print_fields(Printer *printer, const IrRecord *record, bool packed) {
    int64_t alignment = 1;
    const IrField *previous = NULL;
    for (guint i = 0; i < record->fields->len; i++) {
        const IrField *field = field_at(record, i);
        const Gap gap = gap_before(record, i, packed);
        if (!previous || gap.padding || !print_beside(printer, previous, field)) {
            if (previous)
                end_field(printer, previous);
            print_padding(printer, gap.padding, i);
            print_comment(printer, field->declaration.comment);
            print_field(printer, field);
        }
        if (gap.alignment)
            print_format(printer, " __attribute__((aligned(%" G_GINT64_FORMAT ")))", gap.alignment);
        if (!packed)
            alignment = MAX(alignment, MAX(gap.alignment, natural_alignment(field->type)));
        previous = field;
    }
    if (previous)
        end_field(printer, previous);
    if (!previous && record->size == 1) {
        print_text(printer, "char unused;");
        print_line_end(printer, "// C has no empty structs.");
    } else {
        print_padding(printer, tail_padding(record), record->fields->len);
    }
    return alignment;
}

static void print_attributes(Printer *printer, const IrRecord *record, bool packed,
                             int64_t alignment) {
    g_autoptr(GString) attributes = g_string_new(NULL);
    if (packed)
        g_string_append(attributes, ", packed");
    if (alignment != record->alignment)
        g_string_append_printf(attributes, ", aligned(%" G_GINT64_FORMAT ")", record->alignment);
    if (attributes->len)
        print_format(printer, " __attribute__((%s))", attributes->str + 2);
}

/* From the line after the opening brace. The last line stays open. */
static void print_members(Printer *printer, const IrRecord *record) {
    const bool packed = is_packed(record);
    printer->depth++;
    const int64_t alignment = print_fields(printer, record, packed);
    printer->depth--;
    print_text(printer, "}");
    print_attributes(printer, record, packed, alignment);
}

static void assert_offsets(Printer *printer, const char *name, const IrRecord *record,
                           int64_t start) {
    IR_FOR_EACH (IrField, field, record->fields) {
        const int64_t offset = start + field->bit_offset / 8;
        if (edit_is_anonymous(field)) {
            assert_offsets(printer, name, field->type->record, offset);
        } else if (offset) {
            print_format(printer, "CTO_ASSERT_OFFSET(%s, %s, %" G_GINT64_FORMAT ");", name,
                         field->declaration.name, offset);
            print_line_end(printer, NULL);
        }
    }
}

void print_record_assertions(Printer *printer, const IrRecord *record) {
    if (!record->is_seen_by_host || record->is_incomplete || record->is_anonymous ||
        record->declaration.is_library)
        return;
    const char *name = record->declaration.name;
    print_include(printer, printer->dialect->declarations_header);
    print_format(printer, "CTO_ASSERT_SIZE(%s, %" G_GINT64_FORMAT ", %" G_GINT64_FORMAT ");", name,
                 record->size, record->alignment);
    print_line_end(printer, NULL);
    assert_offsets(printer, name, record, 0);
}

void print_record(Printer *printer, const IrRecord *record) {
    const IrDeclaration *declaration = &record->declaration;
    if (record->is_incomplete) {
        declare(printer, record);
        return;
    }
    for (guint i = 0; i < record->fields->len; i++)
        print_forward_declaration(printer, field_at(record, i)->type);
    if (record->is_anonymous) /* Its parent prints it. */
        return;
    const bool is_typedef =
        g_hash_table_add(printer->declared_records, (void *)record) && !declaration->has_fixed_name;
    if (is_typedef)
        print_format(printer, "typedef %s {", keyword(record));
    else
        print_format(printer, "%s %s {", keyword(record), declaration->name);
    print_line_end(printer, declaration->trailing_comment);
    print_members(printer, record);
    print_format(printer, "%s%s;", is_typedef ? " " : "", is_typedef ? declaration->name : "");
    print_line_end(printer, NULL);
}
