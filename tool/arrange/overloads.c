// Both steps leave a name alone wherever the new one could mean something else.
#include "arrange/overloads.h"

#include <string.h>

#include "arrange/renaming.h"
#include "base/strings.h"

typedef struct {
    GHashTable *callees; // The names of a unit's functions that may be renamed.
    GHashTable *others;
} Survey;

static const char *note_other(const char *name, bool is_called, void *data) {
    const Survey *survey = data;
    if (!is_called || !g_hash_table_contains(survey->callees, name))
        string_set_add(survey->others, name);
    return NULL;
}

// Adds to `others` the unit's names, but for its calls of the libraries' functions.
static void add_other_names(IrModule *module, const KernelUnit *unit, GHashTable *others) {
    g_autoptr(GHashTable) callees = g_hash_table_new(g_str_hash, g_str_equal);
    IR_FOR_EACH (const Piece, piece, unit->draft->pieces)
        if (piece->stem)
            g_hash_table_add(callees, (void *)piece->name);
    IR_FOR_EACH (const Piece, piece, unit->draft->pieces)
        IR_FOR_EACH (const Line, line, piece->lines)
            line_renamed(module, line, note_other, &(Survey){callees, others});
    IR_FOR_EACH (const char, name, unit->provided.declared)
        string_set_add(others, name);
}

// One name for the project

typedef struct {
    IrModule *module;
    GHashTable *names; // From what tells a function from all others to its name.
    GHashTable *taken;
} Namer;

static const char *project_name(Namer *namer, const Piece *piece, GHashTable *seen) {
    const char *key = ir_format(namer->module, "%s(%s) %s %s:%u:%u", piece->stem, piece->signature,
                                piece->arguments ? piece->arguments : "",
                                piece->origin.file ? piece->origin.file : "", piece->origin.line,
                                piece->origin.column);
    while (!g_hash_table_add(seen, (void *)key))
        key = ir_format(namer->module, "%s+", key);
    const char *name = g_hash_table_lookup(namer->names, key);
    if (name)
        return name;
    name = piece->name;
    for (int number = 2; !g_hash_table_add(namer->taken, (void *)name); number++)
        name = ir_format(namer->module, "%s%s%d", piece->name,
                         g_str_has_suffix(piece->name, "_") ? "" : "_", number);
    g_hash_table_insert(namer->names, (void *)key, (void *)name);
    return name;
}

static void name_unit(Namer *namer, const KernelUnit *unit) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) changes = g_hash_table_new(g_str_hash, g_str_equal);
    IR_FOR_EACH (const Piece, piece, unit->draft->pieces) {
        const char *name =
            piece->stem && piece->kind == PIECE_FUNCTION ? project_name(namer, piece, seen) : NULL;
        if (name && !g_str_equal(name, piece->name))
            g_hash_table_insert(changes, (void *)piece->name, (void *)name);
    }
    if (!g_hash_table_size(changes))
        return;
    g_autoptr(GHashTable) others = string_set_create();
    add_other_names(namer->module, unit, others);
    g_autoptr(GList) names = g_hash_table_get_values(changes);
    for (const GList *name = names; name; name = name->next)
        if (g_hash_table_contains(others, name->data))
            return;
    draft_rename_calls(namer->module, unit->draft, changes);
    IR_FOR_EACH (Piece, piece, unit->draft->pieces)
        if (g_hash_table_contains(changes, piece->name))
            piece->name = g_hash_table_lookup(changes, piece->name);
}

void overloads_name_alike(IrModule *module, const GPtrArray *units) {
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    Namer namer = {module, names, taken};
    IR_FOR_EACH (const KernelUnit, unit, units)
        name_unit(&namer, unit);
}

// One name for the overloads

typedef struct {
    IrModule *module;
    GHashTable *plain;   // Symbols.
    GHashTable *inexact; // The names of the functions that some call converts an argument for.
    GHashTable *used;    // The names that the author's code calls.
    GHashTable *changes;
} Joiner;

static const char *note_special(const char *name, bool is_called G_GNUC_UNUSED, void *is_special) {
    *(bool *)is_special |=
        g_str_has_prefix(name, "cto_") || g_str_has_prefix(name, "atom") ||
        g_str_has_prefix(name, "double") || strstr(name, "mem_fence") ||
        string_is_any(name, "barrier", "volatile", "printf", "__asm__", "__local");
    return NULL;
}

// A kernel is built with all the overloads of a name that it calls. So each must be in the header
// with all that it needs, and must only compute, in types that every device has.
static void find_plain(const Joiner *joiner, const Header *header) {
    for (guint known = G_MAXUINT; known != g_hash_table_size(joiner->plain);) {
        known = g_hash_table_size(joiner->plain);
        IR_FOR_EACH (Symbol, symbol, header->symbols) {
            if (g_hash_table_contains(joiner->plain, symbol))
                continue;
            const KernelUnit *unit = symbol->units->pdata[0];
            const Piece *piece = symbol_definition(symbol);
            bool is_special = !symbol->is_in_header || piece->includes->len;
            IR_FOR_EACH (const char, name, symbol->needs)
                is_special |=
                    !g_hash_table_contains(joiner->plain, g_hash_table_lookup(unit->symbols, name));
            for (guint i = 0; !is_special && i < piece->lines->len; i++)
                line_renamed(joiner->module, piece->lines->pdata[i], note_special, &is_special);
            if (!is_special)
                g_hash_table_add(joiner->plain, symbol);
        }
    }
}

// Whether C would convert the arguments of one to the other's parameters.
static bool are_convertible(const char *left, const char *right) {
    g_auto(GStrv) lefts = g_strsplit(left, ",", 0), rights = g_strsplit(right, ",", 0);
    bool are = g_strv_length(lefts) == g_strv_length(rights);
    for (size_t i = 0; are && lefts[i]; i++)
        are = g_str_equal(lefts[i], rights[i]) ||
              (*lefts[i] == *SIGNATURE_CONVERTIBLE && *rights[i] == *SIGNATURE_CONVERTIBLE);
    return are;
}

static bool can_join(const Joiner *joiner, const GPtrArray *joined, const Symbol *symbol) {
    const char *signature = symbol_definition(symbol)->signature;
    if (!g_hash_table_contains(joiner->plain, symbol))
        return false;
    IR_FOR_EACH (const Symbol, other, joined) {
        const char *others = symbol_definition(other)->signature;
        if (g_str_equal(signature, others) ||
            (are_convertible(signature, others) &&
             (g_hash_table_contains(joiner->inexact, symbol->name) ||
              g_hash_table_contains(joiner->inexact, other->name))))
            return false;
    }
    return true;
}

// A call chooses among the overloads above it, and the expander moves instances.
static void lead(Symbol *symbol) {
    if (symbol->leads)
        return;
    symbol->leads = true;
    const KernelUnit *unit = symbol->units->pdata[0];
    IR_FOR_EACH (const char, name, symbol->needs)
        lead(g_hash_table_lookup(unit->symbols, name));
}

static void join_group(const Joiner *joiner, const char *stem, const GPtrArray *group) {
    g_autoptr(GPtrArray) joined = g_ptr_array_new();
    bool is_used = false;
    IR_FOR_EACH (Symbol, symbol, group) {
        is_used |= g_hash_table_contains(joiner->used, symbol->name);
        if (can_join(joiner, joined, symbol))
            g_ptr_array_add(joined, symbol);
        else if (g_str_equal(symbol->name, stem))
            return;
    }
    if (joined->len < 2 || !is_used)
        return;
    IR_FOR_EACH (Symbol, symbol, joined) {
        lead(symbol);
        g_hash_table_insert(joiner->changes, (void *)symbol->name, (void *)stem);
        Line *head = symbol_definition(symbol)->lines->pdata[0];
        head->text = ir_format(joiner->module, "CTO_LIBRARY_OVERLOAD%s", strchr(head->text, ' '));
    }
}

// Whether only a member of the group has this name, the libraries' headers of other folders aside.
static bool is_free(const GPtrArray *units, const char *stem, const GPtrArray *group) {
    IR_FOR_EACH (const KernelUnit, unit, units) {
        const Symbol *namesake = g_hash_table_lookup(unit->symbols, stem);
        if (namesake && !g_ptr_array_find((GPtrArray *)group, namesake, NULL) &&
            (!namesake->header || namesake->header->source ||
             namesake->header == ((const Symbol *)group->pdata[0])->header))
            return false;
    }
    return true;
}

void overloads_join(Phrasebook *book, const GPtrArray *units, const Header *header) {
    g_autoptr(GHashTable) plain = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) inexact = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) changes = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) groups = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) stems = g_ptr_array_new();
    const Joiner joiner = {book->module, plain, inexact, used, changes};
    find_plain(&joiner, header);
    bool has_several = false;
    IR_FOR_EACH (Symbol, symbol, header->symbols) {
        const char *stem = symbol_definition(symbol)->stem;
        if (!stem)
            continue;
        stem = phrasebook_intern(book, stem);
        has_several |= g_hash_table_contains(groups, stem);
        if (!g_hash_table_contains(groups, stem)) {
            g_hash_table_insert(groups, (void *)stem, ir_list(book->module));
            g_ptr_array_add(stems, (void *)stem);
        }
        g_ptr_array_insert(g_hash_table_lookup(groups, stem), symbol->name == stem ? 0 : -1,
                           symbol);
    }
    if (!has_several)
        return;
    g_autoptr(GHashTable) others = string_set_create();
    IR_FOR_EACH (const KernelUnit, unit, header->units) {
        add_other_names(book->module, unit, others);
        IR_FOR_EACH (const Symbol, symbol, unit->order)
            for (guint i = 0; symbol->header != header && i < symbol->needs->len; i++)
                g_hash_table_add(used, symbol->needs->pdata[i]);
        IR_FOR_EACH (const Piece, piece, unit->draft->pieces)
            if (piece->converts_arguments)
                g_hash_table_add(inexact, (void *)piece->name);
    }
    IR_FOR_EACH (const char, stem, stems)
        if (!g_hash_table_contains(others, stem) &&
            is_free(units, stem, g_hash_table_lookup(groups, stem)))
            join_group(&joiner, stem, g_hash_table_lookup(groups, stem));
    IR_FOR_EACH (const KernelUnit, unit, header->units)
        draft_rename_calls(book->module, unit->draft, changes);
}
