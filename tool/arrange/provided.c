// Looks each of a unit's library declarations up by its tokens, callees first.
#include "arrange/provided.h"

#include "../runtime-helpers/kernel_text/expander.h"
#include "../runtime-helpers/kernel_text/items.h"
#include "../runtime-helpers/kernel_text/library.h"
#include "../runtime-helpers/kernel_text/outline.h"
#include "arrange/renaming.h"
#include "base/strings.h"

struct Library {
    struct cto_expander *expander;
    GHashTable *names;
    GHashTable *by_shape; // From a declaration's shape to the names of those that have it.
};

typedef struct {
    Library *library;
    IrModule *module;
    GHashTable *pieces;  // The unit's, by name.
    GHashTable *matched; // From a piece's name to the header's for it.
} Matcher;

static char *span_copy(struct cto_span span) {
    return g_strndup(span.begin, (size_t)cto_span_length(span));
}

// A declaration's tokens, less a function's own name and whether that is overloaded.
static char *shape_of(struct cto_span text, const char *name) {
    GString *shape = g_string_new(NULL);
    for (struct cto_span token = cto_token_at(text.begin); token.begin < text.end;
         token = cto_token_at(token.end)) {
        const bool is_own = name && cto_span_is(token, name) && *cto_skip_blanks(token.end) == '(';
        name = is_own ? NULL : name;
        if (!is_own && !cto_span_is(token, "CTO_LIBRARY") &&
            !cto_span_is(token, "CTO_LIBRARY_OVERLOAD"))
            g_string_append_printf(shape, "%.*s ", cto_span_length(token), token.begin);
    }
    return g_string_free(shape, false);
}

Library *library_open(void) {
    Library *library = g_new(Library, 1);
    *library = (Library){
        cto_expander_create("", cto_library_text, NULL, NULL), string_set_create(),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref)};
    struct cto_items read;
    cto_items_read(&read, "", cto_library_text, NULL, NULL);
    if (!library->expander || *read.error)
        g_error("cannot read " CTO_LIBRARY_HEADER);
    for (size_t i = 0; i < read.name_count; i++) {
        g_autofree char *name = span_copy(read.names[i].text);
        g_autofree char *shape = shape_of(read.items[read.names[i].item].text, name);
        string_set_add(library->names, name);
        if (!g_hash_table_contains(library->by_shape, shape))
            g_hash_table_insert(library->by_shape, g_strdup(shape), strings_create());
        strings_add(g_hash_table_lookup(library->by_shape, shape), name);
    }
    cto_items_free(&read);
    return library;
}

void library_close(Library *library) {
    cto_expander_destroy(library->expander);
    g_hash_table_unref(library->names);
    g_hash_table_unref(library->by_shape);
    g_free(library);
}

// What the lines of `owner` use, apart from itself.
typedef struct {
    const Matcher *matcher;
    const Piece *owner;
    bool matched, others;
} Uses;

static const char *matched_name(const char *name, bool is_called, void *data) {
    Uses *uses = data;
    const Piece *used = g_hash_table_lookup(uses->matcher->pieces, name);
    if (!used || (used->kind >= PIECE_PROTOTYPE && !is_called))
        return NULL;
    const char *provided = g_hash_table_lookup(uses->matcher->matched, name);
    uses->matched |= provided != NULL;
    uses->others |= !provided && used != uses->owner;
    return provided;
}

static bool extends(const char *name, const char *stem) {
    return g_str_has_prefix(name, stem) && name[strlen(stem)] == '_';
}

// Overloads gain a suffix, so a name depends on which of them its file has.
static const char *choose_name(const GPtrArray *names, const Piece *piece) {
    if (strings_contain(names, piece->name))
        return piece->name;
    IR_FOR_EACH (const char, name, names)
        if (piece->kind == PIECE_FUNCTION &&
            (extends(name, piece->name) || extends(piece->name, name)))
            return name;
    return NULL;
}

static bool match(Matcher *matcher, const Piece *piece) {
    if (!piece->is_library || (piece->kind != PIECE_FUNCTION && piece->kind != PIECE_RECORD) ||
        g_hash_table_contains(matcher->matched, piece->name))
        return false;
    Uses uses = {.matcher = matcher, .owner = piece};
    g_autoptr(GString) text = g_string_new(NULL);
    IR_FOR_EACH (const Line, line, piece->lines)
        if (line->kind != LINE_COMMENT)
            g_string_append_printf(text, "%s\n",
                                   line_renamed(matcher->module, line, matched_name, &uses));
    g_strdelimit(text->str, GROUP_OPEN GROUP_CLOSE LINE_BREAK, ' ');
    g_autofree char *shape = shape_of(cto_span_of(text->str), piece->name);
    const GPtrArray *names = g_hash_table_lookup(matcher->library->by_shape, shape);
    const char *name = names && !uses.others ? choose_name(names, piece) : NULL;
    if (name)
        g_hash_table_insert(matcher->matched, (void *)piece->name, (void *)name);
    return name;
}

static void add_names(GHashTable *set, const char *text) {
    for (struct cto_span token = cto_token_at(text); *token.begin; token = cto_token_at(token.end))
        if (cto_is_name(token))
            g_hash_table_add(set, span_copy(token));
}

// All the names in what the matched declarations reach, with the other overloads of their names.
static GHashTable *reached_names(const Matcher *matcher) {
    g_autoptr(GPtrArray) names = strings_create();
    g_autoptr(GList) values = g_hash_table_get_values(matcher->matched);
    for (const GList *value = values; value; value = value->next)
        strings_add(names, value->data);
    g_autofree char *text =
        cto_expand(matcher->library->expander, (const char *const *)names->pdata);
    if (!text)
        g_error("%s", cto_expander_error(matcher->library->expander));
    GHashTable *reached = string_set_create();
    add_names(reached, text);
    return reached;
}

// Whether a name of the unit's would hide one of the header's, or a macro change its text.
static bool clashes(const Matcher *matcher, const Draft *draft, GHashTable *reached) {
    g_autoptr(GHashTable) mentioned = string_set_create();
    IR_FOR_EACH (const Piece, piece, draft->pieces) {
        if (g_hash_table_contains(matcher->matched, piece->name))
            continue;
        if (g_hash_table_contains(reached, piece->name) &&
            (piece->kind == PIECE_CONSTANT || piece->kind == PIECE_MACRO ||
             g_hash_table_contains(matcher->library->names, piece->name)))
            return true;
        IR_FOR_EACH (const Line, line, piece->lines)
            if (line->kind != LINE_COMMENT)
                add_names(mentioned, line->text);
    }
    g_autoptr(GList) names = g_hash_table_get_values(matcher->matched);
    for (const GList *name = names; name; name = name->next)
        if (g_hash_table_contains(mentioned, name->data) &&
            !g_hash_table_contains(matcher->matched, name->data))
            return true;
    return false;
}

static void take_out(const Matcher *matcher, Draft *draft, GPtrArray *taken) {
    GPtrArray *kept = ir_list(matcher->module);
    const Piece *headed = NULL;
    IR_FOR_EACH (Piece, piece, draft->pieces) {
        headed = piece->heading ? piece : headed;
        if (g_hash_table_contains(matcher->matched, piece->name)) {
            g_ptr_array_add(taken, piece);
            continue;
        }
        if (headed && piece->is_library && headed->kind == piece->kind)
            piece->heading = g_steal_pointer(&headed)->heading;
        Uses uses = {.matcher = matcher, .owner = piece};
        IR_FOR_EACH (Line, line, piece->lines)
            line->text = line_renamed(matcher->module, line, matched_name, &uses);
        if (uses.matched)
            g_ptr_array_add(piece->includes, CTO_LIBRARY_HEADER);
        g_ptr_array_add(kept, piece);
    }
    IR_FOR_EACH (Piece, piece, taken)
        piece->name =
            ir_string(matcher->module, g_hash_table_lookup(matcher->matched, piece->name));
    draft->pieces = kept;
}

Provided library_provide(Library *library, IrModule *module, Draft *draft) {
    g_autoptr(GHashTable) pieces = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) matched = g_hash_table_new(g_str_hash, g_str_equal);
    Matcher matcher = {library, module, pieces, matched};
    const Provided provided = {ir_list(module), ir_list(module), ir_list(module)};
    IR_FOR_EACH (Piece, piece, draft->pieces)
        if (piece->kind != PIECE_ASSERTIONS)
            g_hash_table_insert(pieces, (void *)piece->name, piece);
    for (bool found = library; found;) {
        found = false;
        IR_FOR_EACH (const Piece, piece, draft->pieces)
            found |= match(&matcher, piece);
    }
    g_autoptr(GHashTable) reached = g_hash_table_size(matched) ? reached_names(&matcher) : NULL;
    if (!reached || clashes(&matcher, draft, reached))
        return provided;
    take_out(&matcher, draft, provided.pieces);
    g_autoptr(GList) names = g_hash_table_get_keys(reached);
    for (const GList *name = names; name; name = name->next) {
        const char *word = ir_string(module, name->data);
        g_ptr_array_add(provided.words, (void *)word);
        if (g_hash_table_contains(library->names, word))
            g_ptr_array_add(provided.declared, (void *)word);
    }
    return provided;
}
