// The migrated build's flags are foreseen from the original's and from the CMake files.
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

static bool matches(const char *pattern, const char *text) {
    return g_regex_match_simple(pattern, text, G_REGEX_RAW, 0);
}

// A macro that is written out for targets, folders or files stays with them. One that is only in
// flags, variables or under a language may be one language's.
static bool may_spread(const char *macro, const GPtrArray *commands) {
    g_autofree char *escaped = g_regex_escape_string(macro, -1);
    g_autofree char *word = g_strconcat("(\\b|-D)", escaped, "\\b", NULL);
    bool is_written = false;
    for (unsigned i = 0; i < commands->len; i++) {
        const char *command = commands->pdata[i];
        if (!strstr(command, macro) || !matches(word, command))
            continue;
        if (matches("(?i)^((target|add)_\\w*(definitions|options)|set_\\w*propert)", command) &&
            !strstr(command, "COMPILE_LANG"))
            return false;
        is_written = true;
    }
    return is_written;
}

GPtrArray *language_macros_foresee(const Project *project, const GPtrArray *commands) {
    g_autoptr(CompileCommand) host = compile_command_create(), cuda = compile_command_create();
    for (unsigned i = 0; i < project->commands->len; i++) {
        const CompileCommand *unit = project->commands->pdata[i];
        const GPtrArray *listings = database_find(project->database, unit->path);
        const GPtrArray *flags = listings && unit->language != LANGUAGE_C
                                     ? ((CompileCommand *)listings->pdata[unit->listing])->flags
                                     : NULL;
        for (unsigned j = 0; flags && j < flags->len; j++)
            if (g_str_has_prefix(flags->pdata[j], "-D"))
                strings_add_once((unit->language == LANGUAGE_CUDA ? cuda : host)->flags,
                                 flags->pdata[j]);
    }
    GPtrArray *gains = g_ptr_array_new_with_free_func((GDestroyNotify)compile_command_destroy);
    for (int is_cuda = 0; is_cuda < 2; is_cuda++) {
        const CompileCommand *own = is_cuda ? cuda : host, *other = is_cuda ? host : cuda;
        CompileCommand *gained = compile_command_create();
        for (unsigned i = 0; i < other->flags->len; i++) {
            g_autofree char *macro = macro_of(other->flags->pdata[i]);
            if (!definition_in(own, macro) && !g_str_equal(macro, PER_THREAD_STREAM_MACRO) &&
                may_spread(macro, commands))
                strings_add(gained->flags, other->flags->pdata[i]);
        }
        g_ptr_array_add(gains, gained);
    }
    return gains;
}

void language_macros_check(const Project *project, const GPtrArray *gains,
                           const CompileCommand *command, Migration *migration) {
    const GPtrArray *listings = database_find(project->database, command->path);
    if (!listings)
        return;
    g_autoptr(CompileCommand) migrated =
        compile_command_for(listings->pdata[command->listing], command->path);
    if (command->language != LANGUAGE_C)
        compile_command_extend(migrated, gains->pdata[command->language == LANGUAGE_CUDA]);
    // A file may be compiled in several ways, and this one must be among them.
    g_autoptr(GArray) fewest = NULL;
    for (unsigned i = 0; i < listings->len; i++) {
        g_autoptr(GArray) differences =
            find_differences(listings->pdata[i], migrated, command, migration->files);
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
