// Each step is an edit of a text that changes nothing the second time. It is made in the file and
// in the record's copy of what was generated, so a later migration sees only the owner's edits.
#include "derived/upgrade.h"

#include "../runtime-helpers/kernel_text/outline.h"
#include "base/error.h"
#include "base/paths.h"
#include "base/strings.h"
#include "derived/source.h"
#include "derived/upgrade_managed.h"
#include "output/files.h"
#include "output/record.h"
#include "output/vendor.h"
#include "project/names.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct Upgrade {
    const char *root;
    Record *record;   // NULL if the tree has none.
    const char *file; // The one being edited.
    const GPtrArray *kernel_files;
    GHashTable *included;     // The kernel files that some host file includes.
    const GPtrArray *managed; // The names of the managed variables in the file being edited.
    bool needs_hand_work;
} Upgrade;

// The caller frees the result.
typedef char *Rewrite(Upgrade *upgrade, const char *text);

// The record

static const char *recorded_digest(const Upgrade *upgrade, const char *path) {
    return upgrade->record
               ? g_hash_table_lookup(upgrade->record->digests, path_inside(path, upgrade->root))
               : NULL;
}

// The caller frees these. They are NULL where the file, or the record's copy, is missing.
static char *text_at(const char *path) {
    char *text = NULL;
    size_t size = 0;
    if (g_file_get_contents(path, &text, &size, NULL) && strlen(text) != size)
        g_clear_pointer(&text, g_free);
    return text;
}

static char *generated_text(const Upgrade *upgrade, const char *path) {
    const char *digest = recorded_digest(upgrade, path);
    g_autofree char *base = digest ? record_base_path(upgrade->record, digest) : NULL;
    return base ? text_at(base) : NULL;
}

static bool is_unedited(const Upgrade *upgrade, const char *path) {
    g_autoptr(GBytes) text = file_read(path, NULL);
    g_autofree char *digest = text ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, text) : NULL;
    return digest && g_strcmp0(digest, recorded_digest(upgrade, path)) == 0;
}

static bool write_text(const char *path, const char *text, const char *model, GError **error) {
    struct stat status;
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    return file_replace(path, bytes,
                        stat(model, &status) == 0 ? (int)(status.st_mode & 0777) : PLAIN_FILE_MODE,
                        error);
}

static bool record_as_generated(const Upgrade *upgrade, const char *path, const char *text,
                                GError **error) {
    if (!upgrade->record)
        return true;
    char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    g_hash_table_insert(upgrade->record->digests, g_strdup(path_inside(path, upgrade->root)),
                        digest);
    g_autofree char *base = record_base_path(upgrade->record, digest);
    return write_text(base, text, path, error);
}

static void forget(const Upgrade *upgrade, const char *path) {
    if (!upgrade->record)
        return;
    g_hash_table_remove(upgrade->record->digests, path_inside(path, upgrade->root));
    g_hash_table_remove(upgrade->record->origins, path_inside(path, upgrade->root));
}

static bool rewrite_file(Upgrade *upgrade, const char *path, Rewrite *rewrite, GError **error) {
    upgrade->file = path;
    g_autofree char *text = text_at(path), *changed = text ? rewrite(upgrade, text) : NULL;
    if (!text || g_str_equal(text, changed))
        return true;
    g_autofree char *base = generated_text(upgrade, path),
                    *new_base = base ? rewrite(upgrade, base) : NULL;
    return write_text(path, changed, path, error) &&
           (!base || record_as_generated(upgrade, path, new_base, error));
}

// Moves it to a name that nothing has, which the caller frees.
static char *set_aside(const char *path, GError **error) {
    g_autofree char *kept = g_strconcat(path, ".old", NULL);
    for (unsigned number = 2; file_is_there(kept); number++) {
        g_free(kept);
        kept = g_strdup_printf("%s.old%u", path, number);
    }
    return file_move(path, kept, error) ? g_steal_pointer(&kept) : NULL;
}

static bool remove_file(const char *path, GError **error) {
    return remove(path) == 0 || error_set(error, "cannot remove %s: %s", path, g_strerror(errno));
}

// Kernel files

static const char print_string[] =
    "// printf's %s for a string that is no literal. A negative width pads on the right.\n"
    "static __attribute__((overloadable)) int cto_print_string(SPACE const char *text, int width,\n"
    "                                                          int precision) {\n"
    "    int length = 0;\n"
    "    while (length != precision && text[length])\n"
    "        length++;\n"
    "    for (int i = length; i < width; i++)\n"
    "        printf(\" \");\n"
    "    for (int i = 0; i < length; i++)\n"
    "        printf(\"%c\", text[i]);\n"
    "    for (int i = length; i < -width; i++)\n"
    "        printf(\" \");\n"
    "    return 0;\n"
    "}\n";

static char *replaced(const char *text, const char *pattern, const char *replacement) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    return g_regex_replace_literal(regex, text, -1, 0, replacement, 0, NULL);
}

// The runtime had cto_print_string in a header. Which pointers a kernel follows is now derived.
static char *rewrite_kernels(Upgrade *upgrade G_GNUC_UNUSED, const char *text) {
    static const char *const spaces[] = {"__global", "__local", "__private", "__constant"};
    g_autoptr(GString) functions = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(spaces); i++) {
        g_string_append(functions, i ? strchr(print_string, '\n') : print_string);
        g_string_replace(functions, "SPACE", spaces[i], 1);
    }
    if (strstr(text, "\r\n"))
        g_string_replace(functions, "\n", "\r\n", 0);
    g_autofree char *inlined =
        replaced(text, "^#include \"device/strings\\.h\"[ \t]*\r?\n", functions->str);
    return replaced(inlined, "^(CTO_STORED_POINTERS|CTO_WAITS\\(\\w+, \\w+\\))\r?\n", "");
}

// Host files

static char *included_path(const Upgrade *upgrade, const char *name) {
    g_autofree char *folder = g_path_get_dirname(upgrade->file);
    return g_canonicalize_filename(name, folder);
}

static gboolean rewrite_include(const GMatchInfo *match, GString *result, gpointer data) {
    Upgrade *upgrade = data;
    g_autofree char *line = g_match_info_fetch(match, 0), *stem = g_match_info_fetch(match, 1);
    g_autofree char *twin = g_match_info_fetch(match, 2), *name = g_strconcat(stem, ".cl", NULL);
    g_autofree char *path = included_path(upgrade, name),
                    *tie = names_generated_file(name, NAMES_TIE_SUFFIX);
    const bool is_ours = strings_contain(upgrade->kernel_files, path);
    if (is_ours && twin && *twin)
        return false;
    g_string_append(result, line);
    if (is_ours)
        string_set_add(upgrade->included, path);
    if (is_ours && !strstr(g_match_info_get_string(match), tie))
        g_string_append_printf(result, "%s#include \"%s\"%s",
                               g_str_has_suffix(line, "\n") ? "" : "\n", tie,
                               g_str_has_suffix(line, "\r\n") ? "\r\n" : "\n");
    return false;
}

static char *rewrite_host_code(Upgrade *upgrade, const char *text) {
    g_autoptr(GRegex) include =
        g_regex_new("^[ \t]*#[ \t]*include[ \t]*\"([^\"\n]+?)(\\.twin)?\\.cl\"[^\n]*\n?",
                    G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    return g_regex_replace_eval(include, text, -1, 0, 0, rewrite_include, upgrade, NULL);
}

// Managed variables

#define OLD_MANAGED_TIE "CTO_MANAGED_VARIABLE"

static char *rewrite_managed_members(Upgrade *upgrade, const char *text) {
    char *changed =
        upgrade_managed_variables(text, upgrade->managed, g_str_has_suffix(upgrade->file, ".cl"));
    return changed ? changed : g_strdup(text);
}

static char *rewrite_managed_ties(Upgrade *upgrade G_GNUC_UNUSED, const char *text) {
    return replaced(text, "\\b" OLD_MANAGED_TIE "\\b", "CTO_MANAGED_ADDRESS");
}

// The caller frees the path, which is "" if no file defines that table of kernels in C.
static char *file_with_table(const GPtrArray *files, const char *table) {
    for (unsigned i = 0; i < files->len; i++) {
        g_autofree char *text =
            g_str_has_suffix(files->pdata[i], ".kernels.c") ? text_at(files->pdata[i]) : NULL;
        if (text && cto_span_find(cto_span_of(text), table))
            return g_strdup(files->pdata[i]);
    }
    return g_strdup("");
}

// From each file of kernels to its managed variables, whose ties follow the line that names it.
static GHashTable *find_managed(const Upgrade *upgrade, const GPtrArray *files, const char *text) {
    GHashTable *found =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    g_autofree char *kernels = g_strdup("");
    for (struct cto_span token = cto_token_at(text); *token.begin;
         token = cto_token_at(token.end)) {
        const struct cto_span next = cto_token_at(token.end);
        const struct cto_span argument = *next.begin == '(' ? cto_token_at(next.end) : next;
        g_autofree char *word = g_strndup(argument.begin, (size_t)cto_span_length(argument));
        if (cto_span_is(token, "include") && g_str_has_suffix(word, ".cl\"") &&
            !g_str_has_suffix(word, ".twin.cl\"")) {
            word[strlen(word) - 1] = '\0';
            g_free(kernels);
            kernels = included_path(upgrade, word + 1);
        } else if (cto_span_is(token, "CTO_LINK_KERNELS")) {
            g_free(kernels);
            kernels = file_with_table(files, word);
        } else if (cto_span_is(token, OLD_MANAGED_TIE)) {
            if (!g_hash_table_contains(found, kernels))
                g_hash_table_insert(found, g_strdup(kernels), strings_create());
            strings_add_once(g_hash_table_lookup(found, kernels), word);
        }
    }
    return found;
}

// The ties change last, and only if the kernels could, since the old ones do not compile.
static bool upgrade_managed(Upgrade *upgrade, const GPtrArray *files, const char *host_file,
                            GError **error) {
    upgrade->file = host_file;
    g_autofree char *host_text = text_at(host_file);
    g_autoptr(GHashTable) found = find_managed(upgrade, files, host_text);
    g_autoptr(GList) paths = g_hash_table_get_keys(found);
    for (const GList *path = paths; path; path = path->next) {
        upgrade->managed = g_hash_table_lookup(found, path->data);
        g_autofree char *text = strings_contain(files, path->data) ? text_at(path->data) : NULL;
        g_autofree char *changed =
            text ? upgrade_managed_variables(text, upgrade->managed, true) : NULL;
        if (!changed) {
            fprintf(stderr,
                    "cutover: error: the managed variables of %s were not found in its kernels' "
                    "struct cto_variables; make each member a pointer to the variable, and its tie "
                    "CTO_MANAGED_ADDRESS\n",
                    host_file);
            upgrade->needs_hand_work = true;
            return true;
        }
        if (!rewrite_file(upgrade, path->data, rewrite_managed_members, error))
            return false;
    }
    return rewrite_file(upgrade, host_file, rewrite_managed_ties, error);
}

// Twins

static uint64_t kernel_digest(const char *text, const char *name) {
    struct cto_expander *expander = cto_expander_create("", text, NULL, NULL);
    g_autofree char *reached = expander ? cto_expand(expander, (const char *[]){name, NULL}) : NULL;
    cto_expander_destroy(expander);
    return reached ? cto_kernel_digest(reached) : 0;
}

static bool was_edited(const char *text, const char *generated, const char *name) {
    return kernel_digest(text, name) != kernel_digest(generated, name);
}

// Names each kernel whose edit the kernel file cannot have. Without the record, nobody can tell.
static bool report_lone_edits(const Upgrade *upgrade, const char *kernel_file,
                              const char *twin_file, const char *kept) {
    g_autofree char *twin = text_at(kept), *old_twin = generated_text(upgrade, twin_file);
    g_autofree char *text = text_at(kernel_file), *old_text = generated_text(upgrade, kernel_file);
    struct cto_expander *kernels =
        twin && old_twin && text && old_text ? cto_expander_create("", twin, NULL, NULL) : NULL;
    bool has_any = false;
    for (const char *const *name = kernels ? cto_expander_kernels(kernels) : NULL; name && *name;
         name++) {
        if (!was_edited(twin, old_twin, *name) || was_edited(text, old_text, *name))
            continue;
        fprintf(stderr,
                "cutover: error: kernel '%s' was edited only in its twin, which no longer runs; "
                "move the edit from %s to %s\n",
                *name, kept, path_name(kernel_file));
        has_any = true;
    }
    cto_expander_destroy(kernels);
    return has_any;
}

static bool retire_twin(Upgrade *upgrade, const char *kernel_file, GError **error) {
    g_autofree char *twin = path_with_extension(kernel_file, ".twin.cl"), *text = text_at(twin);
    if (!text || !strstr(text, "CTO_EMBED_TWIN(1)"))
        return true;
    if (is_unedited(upgrade, twin)) {
        forget(upgrade, twin);
        return remove_file(twin, error);
    }
    g_autofree char *kept = set_aside(twin, error);
    if (!kept)
        return false;
    if (report_lone_edits(upgrade, kernel_file, twin, kept))
        upgrade->needs_hand_work = true;
    else
        fprintf(stderr,
                "cutover: warning: only %s counts from now on; check that it has every edit of %s, "
                "and delete that\n",
                path_name(kernel_file), kept);
    forget(upgrade, twin);
    return true;
}

// A vendored runtime

static bool is_old_runtime(const char *path) {
    g_autofree char *old = g_build_filename(path, "source/core/kernels/opencl/lexer.h", NULL);
    return g_str_equal(path_name(path), "cutover-runtime") && file_is_there(old);
}

// Lists what is under `path`, each folder after its entries. Says whether no file was edited.
static bool list_unedited(const Upgrade *upgrade, const char *path, GPtrArray *all) {
    const bool is_folder =
        g_file_test(path, G_FILE_TEST_IS_DIR) && !g_file_test(path, G_FILE_TEST_IS_SYMLINK);
    g_autoptr(GPtrArray) entries = is_folder ? path_list(path, "", NULL) : NULL;
    bool is_clean = entries || is_unedited(upgrade, path);
    for (unsigned i = 0; entries && i < entries->len; i++)
        is_clean &= list_unedited(upgrade, entries->pdata[i], all);
    strings_add(all, path);
    return is_clean;
}

static bool replace_runtime(Upgrade *upgrade, const char *folder, GError **error) {
    g_autofree char *lists_path = g_build_filename(folder, "CMakeLists.txt", NULL),
                    *lists = text_at(lists_path);
    g_autofree char *parent = g_path_get_dirname(folder);
    g_autoptr(OutputTree) tree = output_tree_create_empty(upgrade->root);
    if (!vendor_add_runtime(tree, path_inside(parent, upgrade->root),
                            lists && strstr(lists, "BACK_ENDS host") ? TARGET_C : TARGET_OPENCL,
                            error))
        return false;
    g_autoptr(GPtrArray) old = strings_create();
    const bool is_clean = list_unedited(upgrade, folder, old);
    g_autofree char *kept = is_clean ? NULL : set_aside(folder, error);
    if (!is_clean && !kept)
        return false;
    if (kept)
        fprintf(
            stderr,
            "cutover: warning: the runtime was replaced; move any edits from %s, and delete that\n",
            kept);
    for (unsigned i = 0; i < old->len; i++) {
        forget(upgrade, old->pdata[i]);
        if (is_clean && !remove_file(old->pdata[i], error))
            return false;
    }
    for (unsigned i = 0; i < tree->files->len; i++) {
        const OutputFile *file = tree->files->pdata[i];
        g_autoptr(GBytes) bytes =
            file->text ? g_bytes_ref(file->text) : file_read(file->source, error);
        g_autofree char *path = g_build_filename(upgrade->root, file->name, NULL);
        if (!bytes || !file_replace(path, bytes, PLAIN_FILE_MODE, error))
            return false;
        g_autofree char *text = text_at(path);
        if (text && !record_as_generated(upgrade, path, text, error))
            return false;
    }
    return true;
}

// The tree

static bool is_host_code(const char *path) {
    return string_is_any(path_extension(path), ".c", ".cc", ".cpp", ".cxx", ".h", ".hpp", ".cuh",
                         ".inc", ".inl");
}

static GPtrArray *files_with_managed_ties(const GPtrArray *files) {
    GPtrArray *found = strings_create();
    for (unsigned i = 0; i < files->len; i++) {
        g_autofree char *text = is_host_code(files->pdata[i]) ? text_at(files->pdata[i]) : NULL;
        if (text && strstr(text, OLD_MANAGED_TIE) &&
            cto_span_find(cto_span_of(text), OLD_MANAGED_TIE))
            strings_add(found, files->pdata[i]);
    }
    return found;
}

// The derived files come after all these steps, so their lack marks work to do.
static bool run_steps(Upgrade *upgrade, const GPtrArray *files, GError **error) {
    const GPtrArray *kernel_files = upgrade->kernel_files;
    for (unsigned i = 0; i < kernel_files->len; i++)
        if (!retire_twin(upgrade, kernel_files->pdata[i], error) ||
            !rewrite_file(upgrade, kernel_files->pdata[i], rewrite_kernels, error))
            return false;
    for (unsigned i = 0; i < files->len; i++) {
        const char *path = files->pdata[i];
        if ((is_host_code(path) && !rewrite_file(upgrade, path, rewrite_host_code, error)) ||
            (is_old_runtime(path) && !replace_runtime(upgrade, path, error)))
            return false;
    }
    for (unsigned i = 0; i < kernel_files->len; i++) {
        const char *name = path_name(kernel_files->pdata[i]);
        g_autofree char *tie = names_generated_file(name, NAMES_TIE_SUFFIX);
        if (!g_hash_table_contains(upgrade->included, kernel_files->pdata[i]))
            fprintf(stderr,
                    "cutover: warning: no file was found to include %s; where one does, include %s "
                    "after it\n",
                    (const char *)kernel_files->pdata[i], tie);
    }
    return true;
}

bool upgrade_tree(const char *root, const GPtrArray *files, const GPtrArray *kernel_files,
                  bool *needs_hand_work, GError **error) {
    g_autoptr(GPtrArray) untied = strings_create();
    for (unsigned i = 0; i < kernel_files->len; i++) {
        g_autofree char *tie = names_generated_file(kernel_files->pdata[i], NAMES_TIE_SUFFIX);
        if (!file_is_there(tie))
            strings_add(untied, kernel_files->pdata[i]);
    }
    g_autoptr(GPtrArray) managing = files_with_managed_ties(files);
    if (untied->len == 0 && managing->len == 0)
        return true;
    g_autofree char *state = g_build_filename(root, ".cutover", NULL);
    g_autoptr(Record) record = file_is_there(state) ? record_open(root, error) : NULL;
    if (file_is_there(state) && !record)
        return false;
    g_autoptr(GHashTable) included = string_set_create();
    Upgrade upgrade = {root, record, NULL, untied, included, NULL, false};
    bool is_done = untied->len == 0 || run_steps(&upgrade, files, error);
    for (unsigned i = 0; is_done && i < managing->len; i++)
        is_done = upgrade_managed(&upgrade, files, managing->pdata[i], error);
    *needs_hand_work |= upgrade.needs_hand_work;
    return (!record || record_commit(record, is_done ? error : NULL)) && is_done;
}
