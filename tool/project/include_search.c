// Follows #include lines by their tokens, in every branch. Where several files could be meant, the
// one nearest to the including file is taken.
#include "project/include_search.h"

#include "base/paths.h"
#include "base/strings.h"
#include "base/tokens.h"

#include <string.h>

struct IncludeSearch {
    Sources *sources;
    GHashTable *by_name;  // From a file's name to the list of paths that have it.
    GHashTable *includes; // From a SourceFile to its operands, each with its opening < or ".
    GHashTable *included_sources;
};

static const GPtrArray *operands_of(IncludeSearch *search, const SourceFile *file) {
    GPtrArray *operands = g_hash_table_lookup(search->includes, file);
    if (operands)
        return operands;
    operands = strings_create();
    for (const Token *token = tokens_of(file); token->kind != TOKEN_END;
         token = token_line_last(token) + 1) {
        g_autofree char *header = token_included_header(token);
        if (header)
            g_ptr_array_add(operands,
                            g_strdup_printf("%c%s", file->text[token[2].range.begin], header));
    }
    g_hash_table_insert(search->includes, (SourceFile *)file, operands);
    return operands;
}

static char *find_in(const char *folder, const char *header) {
    g_autofree char *path = g_build_filename(folder, header, NULL);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) ? path_resolve(path, NULL) : NULL;
}

// The folder that an -I flag would name to find `header` in the project, or NULL.
static char *nearest_folder(const IncludeSearch *search, const char *header, const char *includer) {
    const GPtrArray *candidates = g_hash_table_lookup(search->by_name, path_name(header));
    g_autofree char *ending = g_strconcat("/", header, NULL);
    const char *best = NULL;
    size_t best_closeness = 0;
    for (unsigned i = 0; candidates && i < candidates->len; i++) {
        const char *path = candidates->pdata[i];
        g_autofree char *common = path_common_folder(path, includer);
        if (g_str_has_suffix(path, ending) && strlen(common) > best_closeness) {
            best = path;
            best_closeness = strlen(common);
        }
    }
    return best ? g_strndup(best, strlen(best) - strlen(ending)) : NULL;
}

static bool is_system_header(const char *header) {
    g_autofree char *in_system = find_in("/usr/include", header);
    g_autofree char *in_compiler = find_in(CUTOVER_COMPILER_HEADERS, header);
    return in_system || in_compiler || !*path_extension(header) || g_str_has_prefix(header, "sys/");
}

static char *resolve(IncludeSearch *search, CompileCommand *command, const char *operand,
                     const char *includer) {
    const char *header = operand + 1;
    g_autofree char *beside = g_path_get_dirname(includer);
    char *found = *operand == '"' ? find_in(beside, header) : NULL;
    if (found || !g_hash_table_contains(search->by_name, path_name(header)))
        return found;
    for (unsigned i = 0; !found && i < command->flags->len; i++)
        if (flag_path(command->flags->pdata[i]))
            found = find_in(flag_path(command->flags->pdata[i]), header);
    if (found || (*operand == '<' && is_system_header(header)))
        return found;
    g_autofree char *folder = nearest_folder(search, header, includer);
    if (!folder)
        return NULL;
    g_ptr_array_add(command->flags, g_strconcat("-I", folder, NULL));
    return find_in(folder, header);
}

void include_search_complete(IncludeSearch *search, CompileCommand *command) {
    g_autoptr(GPtrArray) queue = strings_create();
    strings_add(queue, command->path);
    for (unsigned i = 0; g_hash_table_size(search->by_name) > 0 && i < queue->len; i++) {
        const SourceFile *file = sources_load(search->sources, queue->pdata[i], NULL);
        const GPtrArray *operands = file ? operands_of(search, file) : NULL;
        for (unsigned j = 0; operands && j < operands->len; j++) {
            g_autofree char *found = resolve(search, command, operands->pdata[j], file->path);
            if (found)
                strings_add_once(queue, found);
        }
    }
}

static void note_included_sources(IncludeSearch *search, const char *path) {
    Language language;
    const SourceFile *file = path_is_header(path) || language_of_path(path, &language)
                                 ? sources_load(search->sources, path, NULL)
                                 : NULL;
    const GPtrArray *operands = file ? operands_of(search, file) : NULL;
    g_autoptr(CompileCommand) no_flags = compile_command_create();
    for (unsigned i = 0; operands && i < operands->len; i++) {
        char *found = language_of_path(operands->pdata[i], &language)
                          ? resolve(search, no_flags, operands->pdata[i], file->path)
                          : NULL;
        if (found)
            g_hash_table_add(search->included_sources, found);
    }
}

IncludeSearch *include_search_create(const GPtrArray *files, Sources *sources) {
    IncludeSearch *search = g_new(IncludeSearch, 1);
    *search = (IncludeSearch){
        sources,
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref),
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref),
        string_set_create(),
    };
    for (unsigned i = 0; i < files->len; i++) {
        const char *name = path_name(files->pdata[i]);
        if (!g_hash_table_contains(search->by_name, name))
            g_hash_table_insert(search->by_name, (char *)name, g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(search->by_name, name), files->pdata[i]);
    }
    for (unsigned i = 0; i < files->len; i++)
        note_included_sources(search, files->pdata[i]);
    return search;
}

void include_search_destroy(IncludeSearch *search) {
    g_hash_table_unref(search->by_name);
    g_hash_table_unref(search->includes);
    g_hash_table_unref(search->included_sources);
    g_free(search);
}

// A file with a main of its own is a program too, as when a test includes it with a flag.
bool include_search_is_included(const IncludeSearch *search, const char *path) {
    if (!g_hash_table_contains(search->included_sources, path))
        return false;
    const SourceFile *file = sources_load(search->sources, path, NULL);
    for (const Token *token = file ? tokens_of(file) : NULL; token && token->kind != TOKEN_END;
         token++)
        if (token_is(token, "main") && token_is(token + 1, "("))
            return false;
    return true;
}
