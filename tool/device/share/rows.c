// Merges each instance into the rows so far, along their longest common subsequence.
#include "device/share/rows.h"

enum { MOST_COMPARISONS = 1 << 23 };

static GArray *rows_of(Phrasebook *book, const Piece *piece) {
    GArray *rows = g_array_new(false, false, sizeof(Row));
    const Line **lines = (const Line **)piece->lines->pdata;
    for (guint i = 0, first = 0; i < piece->lines->len; i++) {
        if (lines[i]->kind == LINE_COMMENT)
            continue;
        const Row row = {
            .line = lines[i], .remarks = lines + first, .phrase = phrase_of(book, lines[i])};
        g_array_append_val(rows, row);
        first = i + 1;
    }
    return rows;
}

guint rows_outline(Phrasebook *book, const Piece *piece) {
    g_autoptr(GArray) rows = rows_of(book, piece);
    guint hash = 0;
    for (guint i = 0; i < rows->len; i++)
        hash = hash * 31 + g_str_hash(g_array_index(rows, Row, i).phrase->shape);
    return hash;
}

static bool match(const Row *left, const Row *right) {
    return left->phrase->shape == right->phrase->shape &&
           left->line->origin == right->line->origin && left->line->depth == right->line->depth;
}

// Whether the new rows from the first on are among the known ones, in their order.
static bool fit_all(Row *const *known, guint known_count, const Row *added, guint count) {
    guint fitted = 0;
    for (guint i = 0; i < known_count && fitted < count; i++)
        fitted += match(known[i], &added[fitted]);
    return fitted == count;
}

// Entry (i, j) is how many rows match from known row i and added row j on.
static guint16 *common_lengths(Row *const *known, guint known_count, const Row *added,
                               guint count) {
    const size_t width = count + 1;
    guint16 *lengths = g_new0(guint16, (known_count + 1) * width);
    for (guint i = known_count; i-- > 0;)
        for (guint j = count; j-- > 0;)
            lengths[i * width + j] =
                match(known[i], &added[j])
                    ? lengths[(i + 1) * width + j + 1] + 1
                    : MAX(lengths[(i + 1) * width + j], lengths[i * width + j + 1]);
    return lengths;
}

// Of the forms of one line the plainest comes last, to be the #else: a type that it does not suit,
// such as a struct where it assigns a number, then fails to build.
static bool comes_first(const Row *known, const GArray *own, guint index) {
    const Row *added = &g_array_index(own, Row, index);
    const unsigned origin = added->line->origin;
    const bool is_alone = (!index || added[-1].line->origin != origin) &&
                          (index + 1 == own->len || added[1].line->origin != origin);
    if (known->line->origin == origin && is_alone)
        return known->phrase->count >= added->phrase->count;
    return known->line->origin <= origin;
}

static bool merge(IrModule *module, GPtrArray *rows, const GArray *own, guint member,
                  guint members) {
    g_autoptr(GPtrArray) earlier = g_ptr_array_copy(rows, NULL, NULL);
    Row *const *known = (Row *const *)earlier->pdata;
    const Row *added = (const Row *)(void *)own->data;
    const size_t width = own->len + 1;
    const bool fits = fit_all(known, earlier->len, added, own->len);
    if (!fits && earlier->len * width > MOST_COMPARISONS)
        return false;
    g_autofree guint16 *lengths =
        fits ? NULL : common_lengths(known, earlier->len, added, own->len);
    g_ptr_array_set_size(rows, 0);
    for (guint i = 0, j = 0; i < earlier->len || j < own->len;) {
        const bool has_both = i < earlier->len && j < own->len;
        const bool matches = has_both && match(known[i], &added[j]);
        bool takes_known = i < earlier->len;
        if (has_both && !matches && lengths) {
            const int gain = lengths[(i + 1) * width + j] - lengths[i * width + j + 1];
            takes_known = gain ? gain > 0 : comes_first(known[i], own, j);
        }
        Row *row = takes_known ? known[i++] : IR_NEW(module, Row);
        if (!takes_known) {
            *row = added[j];
            row->phrases = (const Phrase **)ir_allocate(module, members * sizeof(Phrase *));
        }
        if (matches || !takes_known)
            row->phrases[member] = added[j++].phrase;
        g_ptr_array_add(rows, row);
    }
    return true;
}

GPtrArray *rows_align(Phrasebook *book, const GPtrArray *pieces) {
    GPtrArray *rows = ir_list(book->module);
    for (guint i = 0; i < pieces->len; i++) {
        g_autoptr(GArray) own = rows_of(book, pieces->pdata[i]);
        if (!merge(book->module, rows, own, i, pieces->len))
            return NULL;
    }
    return rows;
}
