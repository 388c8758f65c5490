// The flags of both builds are those that CMake gave, so it does not matter how they were written.
#include "output/cmake_languages.h"

#include "base/paths.h"
#include "base/strings.h"
#include "base/tokens.h"
#include "project/default_stream.h"

#include <string.h>

typedef struct Difference {
    const char *before, *after; // The -D flag in each build, or NULL.
    const Token *mention;
} Difference;

static char *macro_of(const char *flag) {
    return g_str_has_prefix(flag, "-D") ? g_strndup(flag + 2, strcspn(flag + 2, "=(")) : NULL;
}

// The flag that defines `macro` in the end, or NULL.
static const char *definition_in(const CompileCommand *command, const char *macro) {
    for (unsigned i = command->flags->len; i-- > 0;) {
        const char *flag = command->flags->pdata[i];
        g_autofree char *defined = macro_of(flag);
        if (g_strcmp0(defined, macro) == 0)
            return flag;
        if (g_str_has_prefix(flag, "-U") && g_str_equal(flag + 2, macro))
            break;
    }
    return NULL;
}

static const char *value_in(const char *flag) {
    return !flag ? NULL : strchr(flag, '=') ? flag + strcspn(flag, "=(") : "=1";
}

static const Token *find_mention(const GPtrArray *files, const char *name) {
    for (unsigned i = 0; i < files->len; i++)
        for (const Token *token = tokens_of(files->pdata[i]); token->kind != TOKEN_END; token++)
            if (token_is(token, name))
                return token;
    return NULL;
}

// Of Difference.
static GArray *find_differences(const CompileCommand *before, const CompileCommand *after,
                                const CompileCommand *unit, const GPtrArray *files) {
    GArray *differences = g_array_new(false, false, sizeof(Difference));
    g_autoptr(GPtrArray) flags = strings_create();
    strings_extend(flags, before->flags);
    strings_extend(flags, after->flags);
    g_autoptr(GHashTable) seen = string_set_create();
    // The migrated file defines this one itself.
    if (unit->language == LANGUAGE_CUDA && default_stream_is_per_thread(unit))
        string_set_add(seen, PER_THREAD_STREAM_MACRO);
    for (unsigned i = 0; i < flags->len; i++) {
        g_autofree char *macro = macro_of(flags->pdata[i]);
        if (!macro || !string_set_add(seen, macro))
            continue;
        Difference found = {definition_in(before, macro), definition_in(after, macro), NULL};
        if (g_strcmp0(value_in(found.before), value_in(found.after)) == 0)
            continue;
        found.mention = find_mention(files, macro);
        if (!found.mention && found.after && g_str_equal(macro, "NDEBUG"))
            found.mention = find_mention(files, "assert");
        if (found.mention)
            g_array_append_val(differences, found);
    }
    return differences;
}

void language_macros_check(const Project *project, const CompileCommand *command,
                           Migration *migration) {
    const GPtrArray *originals = database_find(project->original, command->path);
    const GPtrArray *listings = database_find(project->database, command->path);
    if (!originals || !listings)
        return;
    // A file may be compiled in several ways, and this one must be among them.
    g_autoptr(GArray) fewest = NULL;
    for (unsigned i = 0; i < originals->len; i++) {
        g_autoptr(GArray) differences = find_differences(
            originals->pdata[i], listings->pdata[command->listing], command, migration->files);
        if (!fewest || differences->len < fewest->len) {
            g_clear_pointer(&fewest, g_array_unref);
            fewest = g_steal_pointer(&differences);
        }
    }
    for (unsigned i = 0; fewest && i < fewest->len; i++) {
        const Difference *found = &g_array_index(fewest, Difference, i);
        diagnostics_report(migration->diagnostics, SEVERITY_ERROR,
                           source_begin(found->mention->range), "language-macro",
                           "the build gives %s %s, and once migrated gives it %s; pass the macro "
                           "to CUDA and C++ files alike, or set it on the files that it is for",
                           path_name(command->path),
                           found->before ? found->before : "no such macro",
                           found->after ? found->after : "none");
    }
}
