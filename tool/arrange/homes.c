// Reads each unit's symbols, makes one of those that are alike, and then looks for clashes.
#include "arrange/homes.h"

#include <string.h>

#include "base/paths.h"
#include "base/strings.h"

#define LIBRARY_HEADER "cuda_library.clh"

typedef struct {
    Phrasebook *book;
    HeaderNamer *namer;
    void *context;
    GPtrArray *headers;
    GHashTable *by_path, *by_source; // To Header.
    GHashTable *borrowed;            // The places that a unit has from another file than its own.
    GHashTable *alike;               // To Symbol.
} Homes;

static const char *place_of(const Homes *homes, const Piece *piece) {
    return phrasebook_intern(homes->book, ir_format(homes->book->module, "%s:%u",
                                                    piece->origin.file, piece->origin.line));
}

static void note_pieces(Homes *homes, const KernelUnit *unit) {
    IR_FOR_EACH (Piece, piece, unit->provided.pieces)
        g_hash_table_insert(homes->book->declared,
                            (void *)phrasebook_intern(homes->book, piece->name), piece);
    for (guint i = 0; i < unit->draft->pieces->len; i++) {
        Piece *piece = unit->draft->pieces->pdata[i];
        piece->name = phrasebook_intern(homes->book, piece->name);
        g_hash_table_insert(homes->book->declared, (void *)piece->name, piece);
        if (piece->origin.file && !g_str_equal(piece->origin.file, unit->source))
            g_hash_table_add(homes->borrowed, (void *)place_of(homes, piece));
    }
}

static bool is_function(const Symbol *symbol) {
    return symbol_definition(symbol)->kind >= PIECE_FUNCTION;
}

static bool is_macro_parameter(const Phrase *phrase, const Word *word) {
    enum { AFTER_NAME = 3 };
    if (phrase->count <= AFTER_NAME || *phrase->words[AFTER_NAME].text != '(' ||
        *phrase->words[AFTER_NAME].before)
        return false;
    for (const Word *listed = phrase->words + AFTER_NAME; !strchr(")", *listed->text); listed++)
        if (listed->text == word->text)
            return true;
    return false;
}

// The expander takes any mention of a later type for a use, so the two must stay in one file.
static void read_needs(Homes *homes, KernelUnit *unit, Symbol *symbol, GHashTable *defined) {
    const Piece *piece = symbol_definition(symbol);
    for (guint i = 0; i < piece->lines->len; i++) {
        const Line *line = piece->lines->pdata[i];
        const Phrase *phrase = line->kind == LINE_COMMENT ? NULL : phrase_of(homes->book, line);
        for (const Word *word = phrase ? phrase->words : NULL; word && *word->text; word++) {
            if (!word_is_name(word->text))
                continue;
            g_hash_table_add(unit->names, (void *)word->text);
            Symbol *used = word->is_member ? NULL : g_hash_table_lookup(unit->symbols, word->text);
            if (!used || used == symbol || (is_function(used) && *word[1].text != '(') ||
                (piece->kind == PIECE_MACRO && is_macro_parameter(phrase, word)))
                continue;
            if (!g_hash_table_contains(defined, used) && !is_function(symbol))
                used->is_pinned = symbol->is_pinned = true;
            else if ((is_function(used) || g_hash_table_contains(defined, used)) &&
                     !g_ptr_array_find(symbol->needs, used->name, NULL))
                g_ptr_array_add(symbol->needs, (void *)used->name);
        }
    }
}

static void read_symbols(Homes *homes, KernelUnit *unit) {
    IrModule *module = homes->book->module;
    IR_FOR_EACH (const char, word, unit->provided.words)
        g_hash_table_add(unit->names, (void *)phrasebook_intern(homes->book, word));
    for (guint i = 0; i < unit->draft->pieces->len; i++) {
        Piece *piece = unit->draft->pieces->pdata[i];
        if (piece->kind == PIECE_PROTOTYPE || piece->kind == PIECE_ASSERTIONS)
            continue;
        Symbol *symbol = g_hash_table_lookup(unit->symbols, piece->name);
        if (symbol) {
            g_ptr_array_remove(unit->order, symbol);
        } else {
            symbol = IR_NEW(module, Symbol);
            *symbol = (Symbol){.name = piece->name,
                               .pieces = ir_list(module),
                               .needs = ir_list(module),
                               .units = ir_list(module)};
            g_hash_table_insert(unit->symbols, (void *)piece->name, symbol);
        }
        g_ptr_array_add(symbol->pieces, piece);
        g_ptr_array_add(unit->order, symbol);
    }
    g_autoptr(GHashTable) defined = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < unit->order->len; i++) {
        read_needs(homes, unit, unit->order->pdata[i], defined);
        g_hash_table_add(defined, unit->order->pdata[i]);
    }
}

static Header *header_at(Homes *homes, const char *path, const char *source) {
    IrModule *module = homes->book->module;
    Header *header = path ? g_hash_table_lookup(homes->by_path, path) : NULL;
    if (header || !path)
        return header;
    header = IR_NEW(module, Header);
    *header = (Header){ir_string(module, path), source, ir_list(module), ir_list(module)};
    g_hash_table_insert(homes->by_path, (void *)header->path, header);
    g_ptr_array_add(homes->headers, header);
    return header;
}

static Header *header_of(Homes *homes, const char *source) {
    if (!g_hash_table_contains(homes->by_source, source)) {
        g_autofree char *path = homes->namer(source, homes->context);
        g_hash_table_insert(homes->by_source, (void *)source, header_at(homes, path, source));
    }
    return g_hash_table_lookup(homes->by_source, source);
}

// An #include has no way to quote these.
static bool can_include(const KernelUnit *unit, const Header *header) {
    g_autofree char *folder = g_path_get_dirname(unit->path);
    g_autofree char *way = path_relative(header->path, folder);
    return !strpbrk(way, "\"\\\n\r") && !strstr(way, "??");
}

// A unit has all the kernels of its headers, so one with Thrust's or CUB's shares no such header.
static Header *library_header(Homes *homes, const KernelUnit *unit) {
    bool has_kernels = false;
    IR_FOR_EACH (Piece, piece, unit->draft->pieces)
        has_kernels |= piece->is_library && piece->kind == PIECE_KERNEL;
    g_autofree char *folder = g_path_get_dirname(unit->path);
    g_autofree char *path = has_kernels ? path_with_extension(unit->path, ".library.clh")
                                        : g_build_filename(folder, LIBRARY_HEADER, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS) ? NULL : header_at(homes, path, NULL);
}

static Header *wanted_header(Homes *homes, const KernelUnit *unit, const Piece *piece) {
    if (g_str_equal(piece->origin.file, unit->source) &&
        !g_hash_table_contains(homes->borrowed, place_of(homes, piece)))
        return NULL;
    Header *header = header_of(homes, piece->origin.file);
    return header && (g_ptr_array_find(unit->headers, header, NULL) || can_include(unit, header))
               ? header
               : NULL;
}

// What a pass made goes with its first user, unless the runtime knows it by name.
static void find_headers(Homes *homes, KernelUnit *unit) {
    Header *const library = library_header(homes, unit);
    for (guint i = unit->order->len; i-- > 0;) {
        Symbol *symbol = unit->order->pdata[i];
        const Piece *piece = symbol_definition(symbol);
        if (piece->origin.file || piece->is_library)
            symbol->header = piece->is_library ? library : wanted_header(homes, unit, piece);
        if (symbol->is_pinned)
            symbol->header = NULL;
        if (symbol->header && !g_ptr_array_find(unit->headers, symbol->header, NULL)) {
            g_ptr_array_add(unit->headers, symbol->header);
            g_ptr_array_add(symbol->header->units, unit);
        }
        for (guint j = 0; j < symbol->needs->len; j++) {
            Symbol *used = g_hash_table_lookup(unit->symbols, symbol->needs->pdata[j]);
            const Piece *made = symbol_definition(used);
            if (!made->origin.file && !made->is_library && !g_str_has_prefix(used->name, "cto_"))
                used->header = symbol->header;
        }
    }
}

static void join_alike(Homes *homes, KernelUnit *unit) {
    for (guint i = 0; i < unit->order->len; i++) {
        Symbol *symbol = unit->order->pdata[i];
        if (symbol->header) {
            const char *key = ir_format(homes->book->module, "%p %s %u %" G_GINT64_MODIFIER "x",
                                        (void *)symbol->header, symbol->name, symbol->pieces->len,
                                        piece_digest(symbol_definition(symbol)));
            if (!g_hash_table_contains(homes->alike, key)) {
                g_hash_table_insert(homes->alike, (void *)key, symbol);
                g_ptr_array_add(symbol->header->symbols, symbol);
            }
            unit->order->pdata[i] = symbol = g_hash_table_lookup(homes->alike, key);
            g_hash_table_insert(unit->symbols, (void *)symbol->name, symbol);
            symbol->is_in_header = true;
        }
        g_ptr_array_add(symbol->units, unit);
    }
}

// Whether a header's symbol would trouble a unit that lacks it. A unit has all the kernels of its
// headers. A local variable's name brings a namesake along, which is harmless only if that is a
// plain declaration that needs nothing.
static bool disturbs(const Symbol *symbol, const KernelUnit *unit) {
    const PieceKind kind = symbol_definition(symbol)->kind;
    const bool is_harmless = !symbol->needs->len && kind != PIECE_CONSTANT && kind != PIECE_MACRO &&
                             kind < PIECE_FUNCTION;
    return kind == PIECE_KERNEL || g_hash_table_contains(unit->symbols, symbol->name) ||
           (g_hash_table_contains(unit->names, symbol->name) &&
            (!is_harmless || strings_contain(unit->provided.declared, symbol->name)));
}

static void settle_clashes(const KernelUnit *unit) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < unit->headers->len; i++) {
        const Header *header = unit->headers->pdata[i];
        for (guint j = 0; j < header->symbols->len; j++) {
            Symbol *symbol = header->symbols->pdata[j];
            Symbol *namesake = g_hash_table_lookup(seen, symbol->name);
            if (namesake)
                namesake->is_in_header = symbol->is_in_header = false;
            g_hash_table_insert(seen, (void *)symbol->name, symbol);
            if (g_hash_table_lookup(unit->symbols, symbol->name) != symbol &&
                disturbs(symbol, unit))
                symbol->is_in_header = false;
        }
    }
}

static bool serves_another_header(const Header *header, const KernelUnit *unit) {
    IR_FOR_EACH (const Symbol, symbol, unit->order)
        for (guint i = 0; symbol->header && symbol->header != header && i < symbol->needs->len; i++)
            if (((const Symbol *)g_hash_table_lookup(unit->symbols, symbol->needs->pdata[i]))
                    ->header == header)
                return true;
    return false;
}

// A few constants that only one unit's own code uses are not worth a file.
static void dissolve_if_slight(const Header *header) {
    enum { FEW = 3 };
    bool is_slight = header->source && header->units->len == 1 && header->symbols->len <= FEW &&
                     !serves_another_header(header, header->units->pdata[0]);
    for (guint i = 0; is_slight && i < header->symbols->len; i++)
        is_slight = symbol_definition(header->symbols->pdata[i])->kind <= PIECE_ALIAS;
    for (guint i = 0; is_slight && i < header->symbols->len; i++) {
        Symbol *symbol = header->symbols->pdata[i];
        symbol->header = NULL;
        symbol->is_in_header = false;
    }
    if (is_slight)
        g_ptr_array_set_size(header->symbols, 0);
}

GPtrArray *homes_choose(Phrasebook *book, const GPtrArray *units, HeaderNamer *namer,
                        void *context) {
    g_autoptr(GHashTable) by_path = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) by_source = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) alike = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) borrowed = g_hash_table_new(NULL, NULL);
    Homes homes = {book,    namer,     context,  ir_list(book->module),
                   by_path, by_source, borrowed, alike};
    for (guint i = 0; i < units->len; i++)
        note_pieces(&homes, units->pdata[i]);
    for (guint i = 0; i < units->len; i++) {
        KernelUnit *unit = units->pdata[i];
        unit->symbols = g_hash_table_new(NULL, NULL);
        unit->names = g_hash_table_new(NULL, NULL);
        unit->order = ir_list(book->module);
        unit->headers = ir_list(book->module);
        read_symbols(&homes, unit);
        if (namer)
            find_headers(&homes, unit);
        join_alike(&homes, unit);
    }
    for (guint i = 0; i < homes.headers->len; i++)
        dissolve_if_slight(homes.headers->pdata[i]);
    for (guint i = 0; i < units->len; i++)
        settle_clashes(units->pdata[i]);
    return homes.headers;
}
