// Groups what the kernel files hold by its place in the source, and adds what host code has kept.
#include "derived/copies.h"

#include "../runtime-helpers/check/copies.h"
#include "arrange/arrange.h"
#include "base/strings.h"
#include "base/tokens.h"
#include "output/files.h"

// The copies of one definition.
typedef struct Copies {
    GTree *files;    // From a file's name in the tree to a GPtrArray of its names there.
    unsigned offset; // In the source.
    bool is_on_host, has_overloads;
} Copies;

static void copies_destroy(void *copies) {
    g_tree_unref(((Copies *)copies)->files);
    g_free(copies);
}

static int compare_keys(const void *left, const void *right, void *data G_GNUC_UNUSED) {
    return strcmp(left, right);
}

static void add_copy(Copies *copies, const char *file, const char *name) {
    GPtrArray *names = g_tree_lookup(copies->files, file);
    if (!names)
        g_tree_insert(copies->files, g_strdup(file), names = strings_create());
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
    GTree *groups = g_tree_new_full(compare_keys, NULL, g_free, copies_destroy);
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
        if (!copies) {
            copies = g_new(Copies, 1);
            *copies = (Copies){
                g_tree_new_full(compare_keys, NULL, g_free, (GDestroyNotify)g_ptr_array_unref),
                origin.offset, *name, false};
            g_tree_insert(groups, g_strdup(key), copies);
        }
        g_free(key);
        copies->has_overloads |= copies->offset != origin.offset;
        add_copy(copies, file, placement->name);
        if (*name)
            add_copy(copies, host->name, name);
    }
    return groups;
}

// One line of the list.
typedef struct Line {
    const char *file;
    char *names;
    uint64_t digest;
} Line;

static void line_clear(void *line) { g_free(((Line *)line)->names); }

static GArray *paragraph_create(void) {
    GArray *lines = g_array_new(false, false, sizeof(Line));
    g_array_set_clear_func(lines, line_clear);
    return lines;
}

// The same for two paragraphs that list the same copies. The caller frees it.
static char *paragraph_key(const GArray *lines) {
    GString *key = g_string_new(NULL);
    for (const Line *line = (Line *)lines->data; line < (Line *)lines->data + lines->len; line++)
        g_string_append_printf(key, "%s\t%s\n", line->file, line->names);
    return g_string_free(key, false);
}

static uint64_t digest_in_out_root(const char *out_root, const Line *line) {
    g_autofree char *path = g_build_filename(out_root, line->file, NULL);
    g_autofree char *text = cto_read_text(path);
    return text ? cto_copy_digest(path, text, line->names) : 0;
}

// The caller frees the result.
static char **read_paragraphs(const char *out_root) {
    g_autofree char *path = g_build_filename(out_root, CTO_COPIES_NAME, NULL);
    g_autofree char *text = cto_read_text(path);
    g_autoptr(GString) list = g_string_new(text);
    g_string_replace(list, "\r", "", 0);
    return g_strsplit(list->str, "\n\n", -1);
}

// From a paragraph's key to a uint64_t for each line: 0, or for an edit that has missed other
// copies, the bits in which the copy's digest differs from the list's.
GHashTable *copies_survey(const char *out_root) {
    GHashTable *survey = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_auto(GStrv) paragraphs = read_paragraphs(out_root);
    for (char **paragraph = paragraphs; *paragraph; paragraph++) {
        g_auto(GStrv) fields = g_strsplit_set(*paragraph, "\t\n", -1);
        g_autoptr(GArray) lines = paragraph_create();
        const size_t count = g_strv_length(fields) / 3;
        uint64_t *differences = g_new0(uint64_t, count + 1);
        bool have_all_changed = true;
        for (size_t i = 0; i < count; i++) {
            const Line line = {fields[3 * i + 1], g_strdup(fields[3 * i + 2]),
                               g_ascii_strtoull(fields[3 * i], NULL, 16)};
            g_array_append_val(lines, line);
            const uint64_t present = digest_in_out_root(out_root, &line);
            differences[i] = present ? present ^ line.digest : 0;
            have_all_changed &= present != line.digest;
        }
        if (have_all_changed)
            memset(differences, 0, count * sizeof *differences);
        g_hash_table_insert(survey, paragraph_key(lines), differences);
    }
    return survey;
}

// The merge has kept the owner's edits, so copies agree or disagree as they did before it. Copies
// that are just as the migration made them agree.
static void carry_over(GArray *lines, GHashTable *survey, const char *out_root) {
    g_autofree char *key = paragraph_key(lines);
    const uint64_t *differences = g_hash_table_lookup(survey, key);
    g_autofree uint64_t *merged = g_new(uint64_t, lines->len);
    bool is_edited = false;
    for (unsigned i = 0; differences && i < lines->len; i++) {
        merged[i] = digest_in_out_root(out_root, &g_array_index(lines, Line, i));
        is_edited |= merged[i] != g_array_index(lines, Line, i).digest;
    }
    for (unsigned i = 0; is_edited && i < lines->len; i++)
        if (merged[i])
            g_array_index(lines, Line, i).digest = merged[i] ^ differences[i];
}

// Takes `names`.
static void add_line(GArray *lines, const OutputFile *file, char *names) {
    size_t size;
    const char *data = g_bytes_get_data(file->text, &size);
    g_autofree char *text = g_strndup(size ? data : "", size);
    const Line line = {file->name, names, cto_copy_digest(file->name, text, names)};
    if (line.digest)
        g_array_append_val(lines, line);
    else
        g_free(names);
}

// Each instance of a function that host code has too is a copy of its own.
static GArray *paragraph_of(const Copies *copies, const OutputTree *tree) {
    GArray *lines = paragraph_create();
    for (GTreeNode *node = g_tree_node_first(copies->files); node; node = g_tree_node_next(node)) {
        const OutputFile *file = output_tree_find(tree, g_tree_node_key(node));
        const GPtrArray *names = g_tree_node_value(node);
        if (!file || !file->text || strpbrk(file->name, "\t\r\n"))
            continue;
        if (copies->is_on_host && !copies->has_overloads)
            for (unsigned i = 0; i < names->len; i++)
                add_line(lines, file, g_strdup(names->pdata[i]));
        else
            add_line(lines, file, g_strjoinv(" ", (char **)names->pdata));
    }
    return lines;
}

// A header is in the trees of several partial migrations, and a kernel file in only one.
static void keep_others(GString *list, const char *out_root, const OutputTree *tree) {
    g_auto(GStrv) paragraphs = read_paragraphs(out_root);
    for (char **paragraph = paragraphs; *paragraph; paragraph++) {
        g_auto(GStrv) fields = g_strsplit_set(*paragraph, "\t\n", -1);
        bool is_others = false;
        for (unsigned i = 1; i < g_strv_length(fields); i += 3)
            is_others |= !output_tree_find(tree, fields[i]);
        if (is_others)
            g_string_append_printf(list, "%s\n\n", *paragraph);
    }
}

static bool store(const char *out_root, const char *list, GError **error) {
    g_autofree char *path = g_build_filename(out_root, CTO_COPIES_NAME, NULL);
    g_autofree char *present = cto_read_text(path);
    g_autoptr(GBytes) bytes = g_bytes_new_static(list, strlen(list));
    return g_str_equal(present ? present : "", list) ||
           file_replace(path, bytes, PLAIN_FILE_MODE, error);
}

bool copies_write(const GPtrArray *placements, const OutputTree *tree, const Migration *whole,
                  GHashTable *survey, const char *out_root, GError **error) {
    g_autoptr(GString) list = g_string_new(NULL);
    if (!tree->is_whole_project)
        keep_others(list, out_root, tree);
    g_autoptr(GTree) groups = group(placements, tree, whole);
    for (GTreeNode *node = g_tree_node_first(groups); node; node = g_tree_node_next(node)) {
        const Copies *copies = g_tree_node_value(node);
        g_autoptr(GArray) lines =
            g_tree_nnodes(copies->files) > 1 ? paragraph_of(copies, tree) : NULL;
        if (!lines || lines->len < 2)
            continue;
        carry_over(lines, survey, out_root);
        for (Line *line = (Line *)lines->data; line < (Line *)lines->data + lines->len; line++)
            g_string_append_printf(list, "%016" G_GINT64_MODIFIER "x\t%s\t%s\n", line->digest,
                                   line->file, line->names);
        g_string_append_c(list, '\n');
    }
    return store(out_root, list->str, error);
}

bool copies_refresh(const GPtrArray *kernel_files, bool accepts) {
    g_autoptr(GHashTable) seen = string_set_create();
    bool agree = true;
    for (unsigned i = 0; i < kernel_files->len; i++) {
        g_autofree char *path = cto_copies_find(kernel_files->pdata[i]);
        if (path && string_set_add(seen, path))
            agree &= cto_copies_compare(path, accepts);
    }
    return agree;
}
