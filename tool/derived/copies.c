// Groups what the kernel files hold by its place in the source, and adds what host code has kept.
#include "derived/copies.h"

#include "../runtime-helpers/check/copies.h"
#include "arrange/arrange.h"
#include "base/strings.h"
#include "base/tokens.h"
#include "output/files.h"

// The copies of one definition: from a file's name in the tree to a GPtrArray of its names there.
typedef GTree Copies;

static int compare_keys(const void *left, const void *right, void *data G_GNUC_UNUSED) {
    return strcmp(left, right);
}

static void add_copy(Copies *copies, const char *file, const char *name) {
    GPtrArray *names = g_tree_lookup(copies, file);
    if (!names)
        g_tree_insert(copies, g_strdup(file), names = strings_create());
    strings_add_once(names, name);
}

// What stands before a function's parameters. For a lambda that is its last qualifier, and for what
// a macro defines, the macro. The caller frees the result, which may be empty.
static char *name_on_host(SourceLocation origin) {
    const Token *first = token_at(origin);
    first += token_is(first, "~");
    if (token_is(first, "[") && token_closing(first))
        first = token_closing(first);
    if (token_is(first, "]"))
        while (first[1].kind == TOKEN_IDENTIFIER)
            first++;
    const bool is_operator = token_is(first, "operator");
    if (!is_operator && first->kind != TOKEN_END &&
        (token_is(first + 1, ",") || token_is(first + 1, ")")))
        while (first->kind != TOKEN_END && !token_is(first + 1, "("))
            first--;
    GString *name = g_string_new(NULL);
    for (const Token *token = first; first->kind == TOKEN_IDENTIFIER; token++) {
        g_autofree char *text = token_copy(token);
        g_string_append(name, text);
        if (!is_operator || token_ends_statement(token) ||
            (token > first && token_is(token + 1, "(")))
            break;
    }
    return g_string_free(name, false);
}

typedef struct HostFile {
    const char *name;
    GArray *kept; // Of KeptBytes, once that is asked for.
} HostFile;

static void host_file_destroy(HostFile *host) {
    g_clear_pointer(&host->kept, g_array_unref);
    g_free(host);
}

// From the path of each source to its HostFile.
static GHashTable *host_files(const OutputTree *tree) {
    GHashTable *hosts =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)host_file_destroy);
    for (unsigned i = 0; i < tree->files->len; i++) {
        const OutputFile *file = tree->files->pdata[i];
        if (file->source && file->text)
            g_hash_table_insert(hosts, file->source,
                                g_memdup2(&(HostFile){file->name, NULL}, sizeof(HostFile)));
    }
    return hosts;
}

// An edit may quote what it covers, as it does a lambda that both sides call.
static bool is_kept(HostFile *host, const Edits *edits, SourceLocation place) {
    if (!host->kept) {
        g_autoptr(Diagnostics) unheard = diagnostics_create();
        host->kept = g_array_new(false, false, sizeof(KeptBytes));
        g_string_free(edits_apply(edits, place.file, unheard, host->kept), true);
    }
    for (unsigned i = 0; i < host->kept->len; i++) {
        const KeptBytes *run = &g_array_index(host->kept, KeptBytes, i);
        if (place.offset >= run->source && place.offset < run->source + run->length)
            return true;
    }
    return false;
}

// A lambda's captures may be replaced, though its qualifiers and its body stay.
static SourceLocation past_captures(SourceLocation origin) {
    const Token *first = token_at(origin);
    const Token *last = token_is(first, "[") ? token_closing(first) : NULL;
    return last ? source_begin(last[1].range) : origin;
}

// Host code's overloads cannot be told apart, so they count as one definition.
static GTree *group(const GPtrArray *placements, const OutputTree *tree, const Migration *whole) {
    GTree *groups = g_tree_new_full(compare_keys, NULL, g_free, (GDestroyNotify)g_tree_unref);
    g_autoptr(GHashTable) hosts = host_files(tree);
    for (unsigned i = 0; i < placements->len; i++) {
        const Placement *placement = placements->pdata[i];
        const SourceLocation origin = placement->origin;
        const char *file = output_tree_name_of(tree, placement->path);
        HostFile *host = g_hash_table_lookup(hosts, origin.file->path);
        if (!file || !host)
            continue;
        g_autofree char *name =
            placement->is_function && is_kept(host, whole->edits, past_captures(origin))
                ? name_on_host(origin)
                : g_strdup("");
        char *key = g_strdup_printf("%s %s %08x", host->name, name, *name ? 0 : origin.offset);
        Copies *copies = g_tree_lookup(groups, key);
        if (!copies)
            g_tree_insert(groups, g_strdup(key),
                          copies = g_tree_new_full(compare_keys, NULL, g_free,
                                                   (GDestroyNotify)g_ptr_array_unref));
        g_free(key);
        add_copy(copies, file, placement->name);
        if (*name)
            add_copy(copies, host->name, name);
    }
    return groups;
}

static void append_paragraph(GString *list, Copies *copies, const OutputTree *tree) {
    g_autoptr(GString) lines = g_string_new(NULL);
    unsigned count = 0;
    for (GTreeNode *node = g_tree_node_first(copies); node; node = g_tree_node_next(node)) {
        const OutputFile *file = output_tree_find(tree, g_tree_node_key(node));
        if (!file || !file->text || strpbrk(file->name, "\t\r\n"))
            continue;
        size_t size;
        const char *data = g_bytes_get_data(file->text, &size);
        g_autofree char *text = g_strndup(size ? data : "", size);
        g_autofree char *names =
            g_strjoinv(" ", (char **)((GPtrArray *)g_tree_node_value(node))->pdata);
        const uint64_t digest = cto_copy_digest(file->name, text, names);
        if (!digest)
            continue;
        g_string_append_printf(lines, "%016" G_GINT64_MODIFIER "x\t%s\t%s\n", digest, file->name,
                               names);
        count++;
    }
    if (count > 1)
        g_string_append_printf(list, "%s\n", lines->str);
}

// A header is in the trees of several partial migrations, and a kernel file in only one.
static void keep_others(GString *list, const char *path, const OutputTree *tree) {
    g_autofree char *text = cto_read_text(path);
    g_autoptr(GString) old = g_string_new(text);
    g_string_replace(old, "\r", "", 0);
    g_auto(GStrv) paragraphs = g_strsplit(old->str, "\n\n", -1);
    for (char **paragraph = paragraphs; *paragraph; paragraph++) {
        g_auto(GStrv) fields = g_strsplit_set(*paragraph, "\t\n", -1);
        bool is_others = false;
        for (unsigned i = 1; i < g_strv_length(fields); i += 3)
            is_others |= !output_tree_find(tree, fields[i]);
        if (is_others)
            g_string_append_printf(list, "%s\n\n", *paragraph);
    }
}

static bool store(const char *path, const char *list, GError **error) {
    g_autofree char *present = cto_read_text(path);
    g_autoptr(GBytes) bytes = g_bytes_new_static(list, strlen(list));
    return g_str_equal(present ? present : "", list) ||
           file_replace(path, bytes, PLAIN_FILE_MODE, error);
}

bool copies_write(const GPtrArray *placements, const OutputTree *tree, const Migration *whole,
                  const char *out_root, GError **error) {
    g_autofree char *path = g_build_filename(out_root, CTO_COPIES_NAME, NULL);
    g_autoptr(GString) list = g_string_new(NULL);
    if (!tree->is_whole_project)
        keep_others(list, path, tree);
    g_autoptr(GTree) groups = group(placements, tree, whole);
    for (GTreeNode *node = g_tree_node_first(groups); node; node = g_tree_node_next(node))
        if (g_tree_nnodes(g_tree_node_value(node)) > 1)
            append_paragraph(list, g_tree_node_value(node), tree);
    return store(path, list->str, error);
}

bool copies_refresh(const GPtrArray *kernel_files, bool accepts) {
    g_autoptr(GHashTable) seen = string_set_create();
    bool agree = true;
    for (unsigned i = 0; i < kernel_files->len; i++) {
        g_autofree char *path = cto_copies_find(kernel_files->pdata[i]);
        g_autofree char *list = path && string_set_add(seen, path) ? cto_read_text(path) : NULL;
        if (!list)
            continue;
        agree &= cto_copies_compare(path, list, accepts);
        g_autoptr(GError) error = NULL;
        if (!store(path, list, &error)) {
            fprintf(stderr, "cutover: error: %s\n", error->message);
            agree = false;
        }
    }
    return agree;
}
