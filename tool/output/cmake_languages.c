// A definition is one language's alone if it is written in that language's flags or under its
// COMPILE_LANGUAGE, and in no other place. One that gets there through a variable is not seen.
#include "output/cmake_languages.h"

#include "base/strings.h"
#include "base/tokens.h"

#include <string.h>

struct LanguageMacros {
    GHashTable *cuda, *host, *both; // Sets of flags, such as -DNAME=1.
    bool cuda_has_host_flags;       // As under FindCUDA, or through -Xcompiler.
};

LanguageMacros *language_macros_create(void) {
    LanguageMacros *macros = g_new(LanguageMacros, 1);
    *macros =
        (LanguageMacros){string_set_create(), string_set_create(), string_set_create(), false};
    return macros;
}

void language_macros_destroy(LanguageMacros *macros) {
    g_hash_table_unref(macros->cuda);
    g_hash_table_unref(macros->host);
    g_hash_table_unref(macros->both);
    g_free(macros);
}

static bool matches(const char *pattern, const char *text) {
    return g_regex_match_simple(pattern, text, G_REGEX_RAW, 0);
}

static void add_definitions(GHashTable *set, const char *text, bool is_bare) {
    g_autoptr(GRegex) definition =
        g_regex_new(is_bare ? "(?:-D)?(\\w+(=[^\\s;>\")]*)?)" : "-D(\\w+(=[^\\s;>\")]*)?)",
                    G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(definition, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *macro = g_match_info_fetch(match, 1);
        g_hash_table_add(set, g_strconcat("-D", macro, NULL));
    }
}

void language_macros_read(LanguageMacros *macros, const char *command) {
#define SETS(variable) "^(?i:set|string|list)\\s*\\(\\s*(APPEND\\s+)?" variable
    const bool sets_host = matches(SETS("CMAKE_CXX_FLAGS"), command);
    const bool sets_cuda = matches(SETS("(CMAKE_CUDA|CUDA_NVCC)_FLAGS"), command);
    const bool is_bare = matches("(?i)compile_definitions", command);
    macros->cuda_has_host_flags |=
        matches("^(?i)cuda_add_", command) || (!sets_host && strstr(command, "{CMAKE_CXX_FLAGS"));
    // The pieces are in turn text outside such a condition, its language, and the text under it.
    g_auto(GStrv) pieces = g_regex_split_simple("\\$<\\$<COMPILE_LANGUAGE:(CUDA|CXX)>:([^<>]*)>",
                                                command, G_REGEX_RAW, 0);
    for (unsigned i = 0; pieces[i]; i++) {
        if (i % 3 == 0)
            add_definitions(sets_host   ? macros->host
                            : sets_cuda ? macros->cuda
                                        : macros->both,
                            pieces[i], is_bare);
        else if (i % 3 == 2)
            add_definitions(g_str_equal(pieces[i - 1], "CUDA") ? macros->cuda : macros->host,
                            pieces[i], is_bare);
    }
}

static const Token *find_mention(const GPtrArray *files, const char *name) {
    for (unsigned i = 0; i < files->len; i++)
        for (const Token *token = tokens_of(files->pdata[i]); token->kind != TOKEN_END; token++)
            if (token_is(token, name))
                return token;
    return NULL;
}

void language_macros_check(const LanguageMacros *macros, const CompileCommand *command,
                           Migration *migration) {
    const bool is_cuda = command->language == LANGUAGE_CUDA;
    if (command->language == LANGUAGE_C || (is_cuda && macros->cuda_has_host_flags))
        return;
    for (unsigned i = 0; i < command->flags->len; i++) {
        const char *flag = command->flags->pdata[i];
        // CMake's own release flags define NDEBUG for both.
        if (!g_hash_table_contains(is_cuda ? macros->host : macros->cuda, flag) ||
            g_hash_table_contains(is_cuda ? macros->cuda : macros->host, flag) ||
            g_hash_table_contains(macros->both, flag) || g_str_equal(flag, "-DNDEBUG"))
            continue;
        g_autofree char *name = g_strndup(flag + 2, strcspn(flag + 2, "="));
        const Token *mention = find_mention(migration->files, name);
        g_autofree char *unit = g_path_get_basename(command->path);
        if (mention)
            diagnostics_report(migration->diagnostics, SEVERITY_ERROR, source_begin(mention->range),
                               "language-macro",
                               "the build passes %s only to %s files, and once migrated %s gets it "
                               "too; pass it to both, or set it on the files that it is for",
                               flag, is_cuda ? "C++" : "CUDA", unit);
    }
}
