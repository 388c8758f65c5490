// Chooses the homes, shares the bodies, and writes the files.
#include "arrange/arrange.h"

#include <string.h>

#include "arrange/overloads.h"
#include "base/paths.h"
#include "base/strings.h"
#include "base/tokens.h"
#include "host/migration.h"

typedef struct {
    KernelUnit unit;
    Migration *migration;
    GeneratedFile *file;
} UnitFile;

typedef struct {
    const Arrangement *arrangement;
    Phrasebook book;
    GHashTable *own_sources; // The paths of the user's files.
    GHashTable *template_names;
} Arranger;

// common.cuh gives common.clh.
static char *name_header(const char *source, void *context) {
    const Arranger *arranger = context;
    const char *in_root = arranger->arrangement->in_root;
    if (!g_hash_table_contains(arranger->own_sources, source) ||
        (in_root && !path_inside(source, in_root)))
        return NULL;
    g_autofree char *path = path_with_extension(source, ".clh");
    return g_file_test(path, G_FILE_TEST_EXISTS) ? g_strconcat(source, ".clh", NULL)
                                                 : g_steal_pointer(&path);
}

// Sharing

// An instance for a unit's own type or function is that unit's to list.
static bool names_units_own(const Symbol *symbol) {
    const KernelUnit *unit = symbol->units->pdata[0];
    for (guint i = 0; i < symbol->needs->len; i++) {
        const Symbol *used = g_hash_table_lookup(unit->symbols, symbol->needs->pdata[i]);
        if (!used->header && symbol_definition(used)->origin.file)
            return true;
    }
    return false;
}

static void share_bodies(Arranger *arranger, const GPtrArray *symbols, const Header *header,
                         GHashTable *names) {
    g_autoptr(GHashTable) owners = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) pieces = g_ptr_array_new();
    IR_FOR_EACH (Symbol, symbol, symbols) {
        if (symbol->header != header || symbol->pieces->len > 1 || symbol->is_pinned ||
            symbol->leads)
            continue;
        g_ptr_array_add(pieces, symbol_definition(symbol));
        g_hash_table_insert(owners, symbol_definition(symbol), symbol);
    }
    const GPtrArray *found =
        sharing_find(&arranger->book, arranger->arrangement->sources, pieces, names);
    IR_FOR_EACH (Sharing, sharing, found) {
        for (guint i = 0; i < sharing->copies->len; i++) {
            Symbol *symbol = g_hash_table_lookup(owners, sharing->copies->pdata[i]);
            symbol->sharing = sharing;
            symbol->instance = sharing->instances->pdata[i];
            symbol->is_in_header &= !names_units_own(symbol);
        }
    }
}

// Headers

typedef struct {
    GHashTable *symbols; // By name: those that are written in the header.
    GHashTable *placed;  // Symbols and sharings.
    const Header *header;
    GPtrArray *pieces;
} Placer;

static void place(Placer *placer, Symbol *symbol);

static void place_needs(Placer *placer, const Symbol *symbol) {
    for (guint i = 0; i < symbol->needs->len; i++) {
        Symbol *used = g_hash_table_lookup(placer->symbols, symbol->needs->pdata[i]);
        if (used)
            place(placer, used);
    }
}

static bool has_needs_here(const Placer *placer, const Symbol *symbol) {
    for (guint i = 0; i < symbol->needs->len; i++)
        if (g_hash_table_contains(placer->symbols, symbol->needs->pdata[i]))
            return true;
    return false;
}

// The expander moves an instance to where it is needed, so all stand under their template.
static void place_template(Placer *placer, Sharing *sharing) {
    g_autoptr(GPtrArray) instances = g_ptr_array_new();
    for (guint i = 0; i < placer->header->symbols->len; i++) {
        const Symbol *symbol = placer->header->symbols->pdata[i];
        if (symbol->sharing != sharing || !symbol->is_in_header)
            continue;
        g_ptr_array_add(instances, symbol->instance);
        for (guint j = 0; j < symbol->needs->len; j++) {
            Symbol *used = g_hash_table_lookup(placer->symbols, symbol->needs->pdata[j]);
            if (used && !used->sharing && !has_needs_here(placer, used))
                place(placer, used);
        }
    }
    g_ptr_array_add(placer->pieces, sharing->template);
    g_ptr_array_extend(placer->pieces, instances, NULL, NULL);
}

static void place(Placer *placer, Symbol *symbol) {
    if (!g_hash_table_add(placer->placed, symbol->sharing ? (void *)symbol->sharing : symbol))
        return;
    if (symbol->sharing) {
        place_template(placer, symbol->sharing);
        return;
    }
    place_needs(placer, symbol);
    g_ptr_array_extend(placer->pieces, symbol->pieces, NULL, NULL);
    // Enumerators are kept together, so one that needs more must not join another unit's.
    Piece *piece = symbol_definition(symbol);
    if (piece->kind == PIECE_ENUMERATOR && symbol->needs->len &&
        symbol->units->len < placer->header->units->len)
        piece->origin.file = symbol->name;
}

// The libraries' types come before their functions. What a pass made stands before its first user.
static int compare_symbols(const void *left_slot, const void *right_slot) {
    const Piece *left = symbol_definition(*(Symbol *const *)left_slot);
    const Piece *right = symbol_definition(*(Symbol *const *)right_slot);
    const int lead = (*(Symbol *const *)right_slot)->leads - (*(Symbol *const *)left_slot)->leads;
    if (lead)
        return lead;
    if (!left->origin.file != !right->origin.file)
        return left->origin.file ? -1 : 1;
    if (left->is_library && (left->kind >= PIECE_FUNCTION) != (right->kind >= PIECE_FUNCTION))
        return left->kind >= PIECE_FUNCTION ? 1 : -1;
    const int order = g_strcmp0(left->origin.file, right->origin.file);
    return order ? order : (int)left->origin.line - (int)right->origin.line;
}

static GPtrArray *header_pieces(IrModule *module, const Header *header) {
    g_autoptr(GHashTable) symbols = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) placed = g_hash_table_new(NULL, NULL);
    Placer placer = {symbols, placed, header, ir_list(module)};
    g_ptr_array_sort(header->symbols, compare_symbols);
    for (guint i = 0; i < header->symbols->len; i++) {
        Symbol *symbol = header->symbols->pdata[i];
        symbol_definition(symbol)->heading = NULL;
        if (symbol->is_in_header)
            g_hash_table_insert(symbols, (void *)symbol->name, symbol);
    }
    for (guint i = 0; i < header->symbols->len; i++) {
        Symbol *symbol = header->symbols->pdata[i];
        if (symbol->is_in_header || symbol->sharing)
            place(&placer, symbol);
    }
    return placer.pieces;
}

char *arrange_notice(const SourceFile *file) {
    if (!file)
        return g_strdup("");
    const unsigned start = g_array_index(file->line_starts, unsigned, 0);
    const Token *first = tokens_of(file);
    const unsigned end = first->kind == TOKEN_END ? start : first->range.begin;
    g_autoptr(GString) notice = g_string_new_len(file->text + start, end - start);
    g_string_replace(notice, "\r\n", "\n", 0);
    g_autofree char *small = g_ascii_strdown(g_strstrip(g_strdelimit(notice->str, "\r", '\n')), -1);
    return strstr(small, "copyright") ? g_strconcat(notice->str, "\n\n", NULL) : g_strdup("");
}

static void write_header(Arranger *arranger, const Header *header) {
    IrModule *module = arranger->book.module;
    g_autofree char *notice = arrange_notice(
        header->source ? sources_load(arranger->arrangement->sources, header->source, NULL) : NULL);
    g_autofree char *subject =
        header->source ? g_strconcat("The device code of ", path_name(header->source), NULL)
                       : g_strdup("What the kernels here use of the CUDA and C++ libraries");
    const Draft draft = {ir_format(module, "%s// %s, in OpenCL C 1.2.\n", notice,
                                   g_strdelimit(subject, "\n\r", ' ')),
                         header_pieces(module, header)};
    if (!draft.pieces->len)
        return;
    const char *text = ir_format(
        module,
        "#pragma once\n#ifdef CTO_EMBED_KERNELS\nCTO_EMBED_HEADER(1)\n#else\n\n%s\n#endif\n",
        draft_write(module, &draft));
    migration_add_file(((const UnitFile *)header->units->pdata[0])->migration, header->path, text,
                       GENERATED_HEADER);
}

// The units' own files

// An instance stands under its template, unless that may be between a struct's first declaration
// and its definition.
static bool keeps_its_place(const KernelUnit *unit, const Symbol *instance) {
    IR_FOR_EACH (const char, name, instance->needs)
        if (((const Symbol *)g_hash_table_lookup(unit->symbols, name))->pieces->len > 1)
            return true;
    return false;
}

static void add_instances(const KernelUnit *unit, const Symbol *first, GPtrArray *pieces) {
    if (!first->header)
        g_ptr_array_add(pieces, first->sharing->template);
    for (guint i = 0; i < unit->order->len; i++) {
        const Symbol *symbol = unit->order->pdata[i];
        if (symbol->sharing == first->sharing && !symbol->is_in_header &&
            !keeps_its_place(unit, symbol))
            g_ptr_array_add(pieces, symbol->instance);
    }
}

static GPtrArray *unit_pieces(IrModule *module, const KernelUnit *unit) {
    g_autoptr(GHashTable) placed = g_hash_table_new(NULL, NULL);
    GPtrArray *pieces = ir_list(module);
    const Piece *headed = NULL;
    for (guint i = 0; i < unit->draft->pieces->len; i++) {
        Piece *piece = unit->draft->pieces->pdata[i];
        const Symbol *symbol = g_hash_table_lookup(unit->symbols, piece->name);
        const guint count = pieces->len;
        headed = piece->heading ? piece : headed;
        if (piece->kind == PIECE_ASSERTIONS || (!symbol->is_in_header && !symbol->sharing))
            g_ptr_array_add(pieces, piece);
        else if (piece->kind != PIECE_PROTOTYPE && !symbol->is_in_header &&
                 g_hash_table_add(placed, symbol->sharing))
            add_instances(unit, symbol, pieces);
        if (symbol->instance && !symbol->is_in_header && piece->kind != PIECE_PROTOTYPE &&
            piece->kind != PIECE_ASSERTIONS && keeps_its_place(unit, symbol))
            g_ptr_array_add(pieces, symbol->instance);
        if (headed && count < pieces->len && !symbol->instance && piece->is_library &&
            (headed->kind == PIECE_PROTOTYPE) == (piece->kind == PIECE_PROTOTYPE))
            piece->heading = g_steal_pointer(&headed)->heading;
    }
    return pieces;
}

static void append_includes(GString *text, const KernelUnit *unit) {
    g_autofree char *folder = g_path_get_dirname(unit->path);
    g_autoptr(GPtrArray) included = g_ptr_array_new();
    for (guint i = 0; i < unit->order->len; i++) {
        const Symbol *symbol = unit->order->pdata[i];
        if (symbol->header && (symbol->is_in_header || symbol->sharing) &&
            !g_ptr_array_find(included, symbol->header, NULL))
            g_ptr_array_insert(included, symbol->header->source ? -1 : 0, symbol->header);
    }
    for (guint i = 0; i < included->len; i++) {
        g_autofree char *way = path_relative(((const Header *)included->pdata[i])->path, folder);
        g_string_append_printf(text, "#include \"%s\"\n%s", way, i + 1 < included->len ? "" : "\n");
    }
}

// The host stage has put its lines around the printed text, and those stay.
static void write_unit(IrModule *module, const UnitFile *own, const char *printed) {
    const char *start = strstr(own->file->text, printed);
    g_assert(start);
    GString *text = g_string_new(NULL);
    append_includes(text, &own->unit);
    g_string_append_len(text, own->file->text, start - own->file->text);
    g_string_append(text, draft_write(module, &(Draft){own->unit.draft->head,
                                                       unit_pieces(module, &own->unit)}));
    g_string_append(text, start + strlen(printed));
    g_free(own->file->text);
    own->file->text = g_string_free(text, false);
}

void placement_destroy(Placement *placement) {
    g_free(placement->path);
    g_free(placement->name);
    g_free(placement);
}

static void note_placements(const Arrangement *arrangement, const KernelUnit *unit) {
    IR_FOR_EACH (const Symbol, symbol, unit->order) {
        const Piece *piece = symbol_definition(symbol);
        const IrOrigin *origin = &piece->origin;
        const SourceFile *file = origin->file && !piece->is_library
                                     ? sources_load(arrangement->sources, origin->file, NULL)
                                     : NULL;
        if (!file || !origin->line || origin->line > file->line_starts->len)
            continue;
        const bool is_in_header = symbol->header && (symbol->is_in_header || symbol->sharing);
        const Placement placement = {
            g_strdup(is_in_header ? symbol->header->path : unit->path),
            g_strdup(symbol->sharing ? symbol->sharing->template->name : symbol->name),
            {file,
             g_array_index(file->line_starts, unsigned, origin->line - 1) + origin->column - 1},
            piece->kind == PIECE_FUNCTION || piece->kind == PIECE_MACRO};
        g_ptr_array_add(arrangement->placements, g_memdup2(&placement, sizeof placement));
    }
}

static GPtrArray *read_units(Arranger *arranger, const GPtrArray *migrations) {
    IrModule *module = arranger->book.module;
    GPtrArray *units = ir_list(module);
    for (guint i = 0; i < migrations->len; i++) {
        Migration *migration = migrations->pdata[i];
        for (guint j = 0; j < migration->files->len; j++)
            g_hash_table_add(arranger->own_sources,
                             ((SourceFile *)migration->files->pdata[j])->path);
        for (guint j = 0; j < migration->generated->len; j++) {
            GeneratedFile *file = migration->generated->pdata[j];
            g_autoptr(GBytes) draft = g_steal_pointer(&file->draft);
            if (!draft || !migration->files->len)
                continue;
            UnitFile *own = IR_NEW(module, UnitFile);
            *own = (UnitFile){{.source = ((const SourceFile *)migration->files->pdata[0])->path,
                               .path = file->path,
                               .draft = draft_unpack(module, draft)},
                              migration,
                              file};
            g_ptr_array_add(units, own);
        }
    }
    return units;
}

void kernel_files_arrange(const GPtrArray *migrations, const Arrangement *arrangement) {
    IrModule *module = ir_module_create();
    g_autoptr(GHashTable) own_sources = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) template_names = string_set_create();
    Arranger arranger = {arrangement, phrasebook_open(module), own_sources, template_names};
    const GPtrArray *units = read_units(&arranger, migrations);
    g_autofree const char **printed = g_new(const char *, units->len);
    g_autoptr(Library) library = arrangement->is_kept && units->len ? library_open() : NULL;
    for (guint i = 0; i < units->len; i++) {
        KernelUnit *unit = units->pdata[i];
        printed[i] = draft_write(module, unit->draft);
        unit->provided = library_provide(library, module, unit->draft);
    }
    if (arrangement->writes_headers)
        overloads_name_alike(module, units);
    const GPtrArray *headers = homes_choose(
        &arranger.book, units, arrangement->writes_headers ? name_header : NULL, &arranger);
    IR_FOR_EACH (const Header, header, headers)
        if (!header->source)
            overloads_join(&arranger.book, units, header);
    for (guint i = 0; i < headers->len; i++) {
        const Header *header = headers->pdata[i];
        share_bodies(&arranger, header->symbols, header, template_names);
    }
    for (guint i = 0; i < units->len; i++) {
        KernelUnit *unit = units->pdata[i];
        g_autoptr(GHashTable) names = string_set_create();
        for (guint j = 0; j < unit->headers->len; j++) {
            const GPtrArray *symbols = ((const Header *)unit->headers->pdata[j])->symbols;
            for (guint k = 0; k < symbols->len; k++)
                if (((const Symbol *)symbols->pdata[k])->sharing)
                    string_set_add(names,
                                   ((const Symbol *)symbols->pdata[k])->sharing->template->name);
        }
        share_bodies(&arranger, unit->order, NULL, names);
        write_unit(module, units->pdata[i], printed[i]);
        if (arrangement->placements)
            note_placements(arrangement, unit);
        g_hash_table_unref(unit->symbols);
        g_hash_table_unref(unit->names);
    }
    for (guint i = 0; i < headers->len; i++)
        write_header(&arranger, headers->pdata[i]);
    phrasebook_close(&arranger.book);
    ir_module_destroy(module);
}
