// Splits a CMake file into commands, and passes each through the rules' regular expressions.
#include "output/cmake_migration.h"

#include "base/data.h"
#include "base/paths.h"
#include "base/strings.h"
#include "output/cmake_writer.h"
#include "project/names.h"

#include <string.h>

typedef struct CMakeRule {
    GRegex *when, *context, *in; // The first two may be NULL.
    const char *out, *refusal;
} CMakeRule;

typedef struct Context {
    const Project *project;
    const Settings *settings;
    Sources *sources;
    Migration *migration;
    GArray *rules; // Of CMakeRule.
    GRegex *cuda_file;
    CMakePurpose purpose;
    const SourceFile *file;
} Context;

static void cmake_rule_clear(CMakeRule *rule) {
    g_clear_pointer(&rule->when, g_regex_unref);
    g_clear_pointer(&rule->context, g_regex_unref);
    g_clear_pointer(&rule->in, g_regex_unref);
}

static bool add_rules(GArray *rules, const Data *item, GError **error) {
    const char *when = data_text(item, "When"), *context = data_text(item, "Context");
    const Data *patterns = data_get(item, "In");
    for (unsigned i = 0; i < data_count(patterns); i++) {
        CMakeRule rule = {.out = data_text(item, "Out"), .refusal = data_text(item, "Refuse")};
        rule.in = g_regex_new(data_at(patterns, i)->text, G_REGEX_RAW, 0, error);
        if (rule.in && when)
            rule.when = g_regex_new(when, G_REGEX_RAW | G_REGEX_CASELESS, 0, error);
        bool is_valid = rule.in && (!when || rule.when);
        if (is_valid && context)
            rule.context = g_regex_new(context, G_REGEX_RAW, 0, error);
        g_array_append_val(rules, rule);
        if (!is_valid || (context && !rule.context))
            return false;
    }
    return true;
}

// Past a [[bracket]] or [==[bracket]==] argument, or NULL if none starts here.
static const char *skip_bracket(const char *text) {
    size_t level = *text == '[' ? strspn(text + 1, "=") : 0;
    if (*text != '[' || text[level + 1] != '[')
        return NULL;
    g_autofree char *closing = g_strdup_printf("]%.*s]", (int)level, text + 1);
    const char *end = strstr(text, closing);
    return end ? end + strlen(closing) : text + strlen(text);
}

// Past one comment, quoted argument, bracket argument, escape or other byte.
static const char *skip_element(const char *text) {
    const char *bracket = skip_bracket(text + (*text == '#'));
    if (bracket)
        return bracket;
    if (*text == '#')
        return text + strcspn(text, "\n");
    if (*text != '"')
        return text + (*text == '\\' && text[1] ? 2 : 1);
    for (text++; *text && *text != '"';)
        text += *text == '\\' && text[1] ? 2 : 1;
    return text + (*text == '"');
}

// The first command at or after `offset`. It has no file if there is none.
static SourceRange next_command(const SourceFile *file, unsigned offset) {
    const char *start = file->text + offset;
    while (*start && !g_ascii_isalpha(*start) && *start != '_')
        start = skip_element(start);
    int depth = 0;
    for (const char *text = start; *text; text = skip_element(text)) {
        depth += (*text == '(') - (*text == ')');
        if (*text == ')' && depth <= 0)
            return (SourceRange){file, (unsigned)(start - file->text),
                                 (unsigned)(text + 1 - file->text)};
    }
    return (SourceRange){0};
}

// Whether the name at `offset` of a command is that of a file that it only reads, to generate
// another. The file is then copied, and keeps its name.
static bool names_template(const Context *context, const char *command, int offset,
                           const char *path) {
    g_autofree char *before = g_strndup(command, (size_t)offset), *real = path_resolve(path, NULL);
    return g_regex_match_simple("^(?i:configure_file\\s*\\(\\s*\\S*$|add_custom_command\\b|"
                                "execute_process\\b|file\\s*\\(\\s*(GENERATE|READ)\\b)"
                                "(?!(?s:.*)(BINARY_DIR}|OUTPUT\\s+\"?)$)",
                                before, G_REGEX_RAW, 0) &&
           strings_contain(context->project->files, real) &&
           project_build_decides(context->project, real) &&
           !database_find(context->project->database, real);
}

// The name may be built from variables, so the file is found by as much of its path as is written.
static gboolean rename_cuda_file(const GMatchInfo *match, GString *result, void *data) {
    const Context *context = data;
    g_autofree char *written = g_match_info_fetch(match, 0);
    g_autofree char *folder = g_path_get_dirname(context->file->path);
    g_autofree char *path = g_build_filename(folder, written, NULL);
    int offset = 0;
    g_match_info_fetch_pos(match, 0, &offset, NULL);
    g_autofree char *renamed = names_template(context, g_match_info_get_string(match), offset, path)
                                   ? g_strdup(path)
                                   : names_host_file(path, context->settings);
    g_autofree char *stem = path_with_extension(path, "");
    g_autofree char *written_stem = path_with_extension(written, "");
    g_string_append(g_string_append(result, written_stem), renamed + strlen(stem));
    return false;
}

bool path_is_cmake(const char *path) {
    return (g_str_equal(path_name(path), "CMakeLists.txt") || g_str_has_suffix(path, ".cmake") ||
            g_str_has_suffix(path, ".cmake.in")) &&
           !g_file_test(path, G_FILE_TEST_IS_SYMLINK);
}

// Any other file may have been read before this one.
static bool matches_context(const Context *context, const GRegex *pattern, SourceRange command) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (unsigned i = 0; i < context->project->files->len; i++) {
        const char *path = context->project->files->pdata[i];
        const SourceFile *file =
            path_is_cmake(path) ? sources_load(context->sources, path, NULL) : NULL;
        if (file && file != command.file)
            g_string_append_c(g_string_append(text, file->text), '\n');
    }
    g_string_append_len(text, command.file->text, command.end);
    return g_regex_match(pattern, text->str, 0, NULL);
}

static char *apply_rules(Context *context, SourceRange command) {
    char *text = source_copy(command);
    for (unsigned i = 0; i < context->rules->len && *text; i++) {
        const CMakeRule *rule = &g_array_index(context->rules, CMakeRule, i);
        g_autoptr(GMatchInfo) match = NULL;
        if ((rule->when && !g_regex_match(rule->when, text, 0, NULL)) ||
            !g_regex_match(rule->in, text, 0, &match) ||
            (rule->context && !matches_context(context, rule->context, command)))
            continue;
        g_autofree char *found = g_match_info_fetch(match, 0);
        if (rule->refusal)
            diagnostics_report(context->migration->diagnostics, SEVERITY_ERROR,
                               source_begin(command), "cmake-unsupported", "'%s' %s", found,
                               rule->refusal);
        char *replaced =
            rule->out ? g_regex_replace(rule->in, text, -1, 0, rule->out, 0, NULL) : NULL;
        if (replaced) {
            g_free(text);
            text = replaced;
        }
    }
    return text;
}

static void remove_command(Edits *edits, SourceRange command) {
    SourceRange first = source_line_range(source_begin(command));
    const char *text = command.file->text;
    unsigned end = command.end + (unsigned)strspn(text + command.end, " \t\r");
    if (first.begin + strspn(text + first.begin, " \t") == command.begin && text[end] == '\n')
        command = (SourceRange){command.file, first.begin, end + 1};
    edits_replace(edits, command, "");
}

// The C++ files that a glob in this CMake file may meet among the CUDA ones, as its arguments.
static GString *host_neighbours(const Context *context, bool recurses, bool is_relative) {
    const GPtrArray *files = context->project->files;
    g_autofree char *top = g_path_get_dirname(context->file->path);
    g_autoptr(GHashTable) cuda_folders = string_set_create();
    for (unsigned i = 0; i < files->len; i++) {
        g_autofree char *folder = g_path_get_dirname(files->pdata[i]);
        if (path_is_cuda(files->pdata[i]))
            string_set_add(cuda_folders, folder);
    }
    GString *names = g_string_new(NULL);
    for (unsigned i = 0; i < files->len; i++) {
        const char *name = path_inside(files->pdata[i], top);
        g_autofree char *folder = g_path_get_dirname(files->pdata[i]);
        if (!name || !g_str_has_suffix(name, ".cpp") ||
            !(recurses || g_hash_table_contains(cuda_folders, folder)))
            continue;
        g_string_append(names, is_relative ? " " : " ${CMAKE_CURRENT_LIST_DIR}/");
        for (const char *byte = name; *byte; byte++)
            g_string_append_printf(names, strchr(" \t()#\"\\$;", *byte) ? "\\%c" : "%c", *byte);
    }
    return names;
}

// A glob for *.cu becomes one for *.cpp, which must not take in the files that were C++ already.
static void narrow_glob(const Context *context, const char *original, GString *text) {
    if (!strcasestr(original, "*.cu") || strstr(original, ".cpp") ||
        context->settings->host_language == LANGUAGE_C)
        return;
    g_autoptr(GRegex) glob = g_regex_new(
        "^(?i:file)\\s*\\(\\s*(GLOB\\w*)\\s+(\\S+)[^)]*\\*\\.(?i:cu)\\b", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(glob, original, 0, &match))
        return;
    g_autofree char *mode = g_match_info_fetch(match, 1), *variable = g_match_info_fetch(match, 2);
    g_autoptr(GString) names = host_neighbours(context, strcmp(mode, "GLOB_RECURSE") == 0,
                                               strstr(original, "RELATIVE") != NULL);
    if (names->len > 0)
        g_string_append_printf(text, "\nlist(REMOVE_ITEM %s%s)", variable, names->str);
}

// The caller frees the result, which is empty for a command that is to go.
static char *migrated_command(Context *context, SourceRange command) {
    g_autofree char *original = source_copy(command);
    g_autofree char *ruled = apply_rules(context, command);
    if (context->purpose == CMAKE_FOR_ORIGINAL)
        return g_steal_pointer(&ruled);
    g_autofree char *renamed =
        g_regex_replace_eval(context->cuda_file, ruled, -1, 0, 0, rename_cuda_file, context, NULL);
    GString *text = g_string_new(renamed ? renamed : ruled);
    g_string_replace(text, "@RUNTIME@", cmake_runtime_target(context->settings), 0);
    narrow_glob(context, original, text);
    // The commands that it has become are indented alike.
    const SourceRange line = source_line_range(source_begin(command));
    const char *start = command.file->text + line.begin;
    g_autofree char *gap = g_strdup_printf(")\n%.*s", (int)strspn(start, " \t"), start);
    if (!strstr(original, ")\n"))
        g_string_replace(text, ")\n", gap, 0);
    return g_string_free(text, false);
}

static bool is_command(SourceRange command, const char *name) {
    const char *text = command.file->text + command.begin;
    return g_ascii_strncasecmp(text, name, strlen(name)) == 0 && strchr(" \t(", text[strlen(name)]);
}

// An if() block that the rules leave with nothing in it, as when it chose architectures. The result
// has no file where `first` starts no such block.
static SourceRange find_emptied_block(const Context *context, SourceRange first) {
    g_autoptr(Migration) unheard = migration_create();
    Context trial = *context;
    trial.migration = unheard;
    bool had_commands = false;
    int depth = 0;
    for (SourceRange command = first; command.file && is_command(first, "if");
         command = next_command(first.file, command.end)) {
        const int change = is_command(command, "if") - is_command(command, "endif");
        if ((depth += change) == 0)
            return (SourceRange){had_commands ? first.file : NULL, first.begin, command.end};
        if (change || is_command(command, "else") || is_command(command, "elseif"))
            continue;
        g_autofree char *text = migrated_command(&trial, command);
        if (*text)
            break;
        had_commands = true;
    }
    return (SourceRange){0};
}

// Returns what it has dealt with, which may be more than the command.
static SourceRange migrate_command(Context *context, SourceRange command) {
    const SourceRange block = find_emptied_block(context, command);
    g_autofree char *original = source_copy(command);
    g_autofree char *text = block.file ? g_strdup("") : migrated_command(context, command);
    if (!*text)
        remove_command(context->migration->edits, block.file ? block : command);
    else if (!g_str_equal(text, original))
        edits_replace(context->migration->edits, command, text);
    return block.file ? block : command;
}

static bool is_top_folder(const Project *project, const char *folder) {
    for (unsigned i = 0; i < project->builds->len; i++)
        if (g_str_equal(((const Build *)project->builds->pdata[i])->folder, folder))
            return true;
    return strings_contain(project->folders, folder);
}

// A folder below one that has a CMakeLists.txt has the runtime from there, unless it is built
// alone.
static void provide_runtime(const Context *context, SourceRange project_command) {
    const Settings *settings = context->settings;
    g_autofree char *folder = g_path_get_dirname(context->file->path);
    bool is_top = is_top_folder(context->project, folder);
    const char *target = cmake_runtime_target(settings);
    bool has_c = settings->target == TARGET_C || settings->host_language == LANGUAGE_C;
    const char *indent = is_top ? "" : "  ";
    g_autoptr(GString) text = g_string_new(has_c ? "\nenable_language(C)\n" : "\n");
    if (is_top)
        g_string_append(text, cmake_runtime_commands(settings));
    else
        g_string_append_printf(text, "if(NOT TARGET %s)\n  find_package(Cutover REQUIRED)\n",
                               target);
    g_string_append_printf(text, "%slink_libraries(%s)", indent, target);
    if (settings->target == TARGET_C)
        g_string_append_printf(text, "\n%scutover_compile_kernels()", indent);
    g_string_append(text, is_top ? "" : "\nendif()");
    SourceRange line = source_line_range(source_end(project_command));
    edits_insert(context->migration->edits, source_end(line), text->str);
}

static void append_replacements(const Context *context, const Build *build, GString *text) {
    g_autofree char *folder = g_path_get_dirname(context->file->path);
    for (unsigned i = 0; i < build->generated_sources->len; i++) {
        const GeneratedSource *source = build->generated_sources->pdata[i];
        if (!g_str_equal(source->lists, context->file->path))
            continue;
        g_autofree char *host_file = names_host_file(source->kept, context->settings);
        g_autofree char *migrated =
            path_relative(project_home_of(context->project->generated, host_file), folder);
        g_autofree char *generated = path_with_extension(source->name, path_extension(host_file));
        cmake_append_replacement(text, generated, migrated, source->digest);
    }
}

static void replace_generated_sources(const Context *context) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (unsigned i = 0; i < context->project->builds->len; i++)
        append_replacements(context, context->project->builds->pdata[i], text);
    if (text->len == 0)
        return;
    g_string_prepend(text, "\n# What is generated here is CUDA. Its migrated copy is compiled, "
                           "while the text stays the same.\n");
    edits_insert(context->migration->edits, (SourceLocation){context->file, context->file->length},
                 text->str);
}

static void migrate_file(Context *context) {
    const SourceFile *file = context->file;
    const GPtrArray *edits = edits_all(context->migration->edits);
    unsigned edits_before = edits->len;
    SourceRange project_command = {0};
    for (SourceRange command = next_command(file, 0); command.file;
         command = next_command(file, command.end)) {
        if (!project_command.file && is_command(command, "project"))
            project_command = command;
        command = migrate_command(context, command);
    }
    replace_generated_sources(context);
    g_autofree char *folder = g_path_get_dirname(file->path);
    if (project_command.file && context->purpose != CMAKE_FOR_ORIGINAL &&
        (edits->len > edits_before || is_top_folder(context->project, folder)))
        provide_runtime(context, project_command);
    if (edits->len > edits_before)
        g_ptr_array_add(context->migration->files, (SourceFile *)file);
}

GPtrArray *cmake_commands(const Project *project, Sources *sources) {
    GPtrArray *commands = strings_create();
    for (unsigned i = 0; i < project->files->len; i++) {
        const char *path = project->files->pdata[i];
        const SourceFile *file = path_is_cmake(path) ? sources_load(sources, path, NULL) : NULL;
        for (SourceRange command = file ? next_command(file, 0) : (SourceRange){0}; command.file;
             command = next_command(file, command.end))
            g_ptr_array_add(commands, source_copy(command));
    }
    return commands;
}

static bool serves(const Data *item, CMakePurpose purpose) {
    return purpose == CMAKE_FOR_OUTPUT || data_text(item, "Original");
}

void cmake_define_for_target(Migration *migration, const SourceFile *lists, const char *target,
                             const char *macro) {
    g_autofree char *lines = g_strdup_printf(
        "\n# Kernels that call into other files differ by the program that they are in.\n"
        "if(TARGET %s)\n  target_compile_definitions(%s PRIVATE %s)\nendif()\n",
        target, target, macro);
    edits_insert(migration->edits, (SourceLocation){lists, lists->length}, lines);
}

bool cmake_migrate(const Project *project, const Settings *settings, Sources *sources,
                   CMakePurpose purpose, Migration *migration, GError **error) {
    g_autofree char *path = path_installed("share/cutover/rules/cmake/cmake.yaml");
    g_autoptr(Data) items = data_load(path, error);
    g_autoptr(GArray) rules = g_array_new(false, false, sizeof(CMakeRule));
    g_array_set_clear_func(rules, (GDestroyNotify)cmake_rule_clear);
    for (unsigned i = 0; i < data_count(items); i++)
        if (serves(data_at(items, i), purpose) && !add_rules(rules, data_at(items, i), error))
            return false;
    g_autoptr(GRegex) cuda_file =
        g_regex_new("(?<![^\\s\"();}>:])[^\\s\"();}>:]*\\.(?i:cu)(?![\\w.])", G_REGEX_RAW, 0, NULL);
    Context context = {project, settings, sources, migration, rules, cuda_file, purpose, NULL};
    for (unsigned i = 0; items && i < project->files->len; i++) {
        const char *name = project->files->pdata[i];
        if (!path_is_cmake(name))
            continue;
        if (!(context.file = sources_load(sources, name, error)))
            return false;
        migrate_file(&context);
    }
    return items != NULL;
}
