// Reads the commands that `make -n --print-directory` lists. Those that run a compiler give each
// source its flags, and each program its sources, followed back through objects and archives.
#include "base/paths.h"
#include "base/strings.h"
#include "project/database.h"

#include <string.h>

typedef struct Log {
    Database *database;
    // From the path of an object or archive to the list of each CompileCommand that went into it,
    // and from the path of a source to a list of its latest.
    GHashTable *contents;
    GPtrArray *folders; // Of strings: the folders that make has entered.
    ShellExpander *expand;
    void *data;
    GError *error; // The first.
} Log;

static bool is_compiler(const char *word) {
    return g_regex_match_simple(
        "(^|-)(nvcc|g?cc|g\\+\\+|c\\+\\+|clang(\\+\\+)?|mpi(cc|cxx|c\\+\\+))(-[0-9]+)?$",
        path_name(word), G_REGEX_RAW, 0);
}

static void add_sources_of(const Log *log, const char *name, const char *folder,
                           GPtrArray *sources) {
    g_autofree char *path = path_resolve(name, folder);
    const GPtrArray *contents = g_hash_table_lookup(log->contents, path);
    for (unsigned i = 0; contents && i < contents->len; i++)
        if (!g_ptr_array_find(sources, contents->pdata[i], NULL))
            g_ptr_array_add(sources, contents->pdata[i]);
}

static void record_source(Log *log, const CompileCommand *command) {
    GPtrArray *latest = g_ptr_array_new();
    g_ptr_array_add(latest, (CompileCommand *)command);
    g_hash_table_insert(log->contents, g_strdup(command->path), latest);
}

static void record_product(Log *log, const char *name, const char *folder, char *const *inputs) {
    GPtrArray *sources = g_ptr_array_new();
    for (; *inputs; inputs++)
        add_sources_of(log, *inputs, folder, sources);
    g_hash_table_insert(log->contents, path_resolve(name, folder), sources);
}

// -lNAME may be an archive that the same Makefile builds, whose sources then take its place.
static bool add_own_library(const Log *log, const char *flag, GPtrArray *sources) {
    g_autofree char *archive = g_strdup_printf("lib%s.a", flag + 2);
    g_autofree char *shared = g_strdup_printf("lib%s.so", flag + 2);
    GHashTableIter products;
    void *path;
    for (g_hash_table_iter_init(&products, log->contents);
         g_str_has_prefix(flag, "-l") && g_hash_table_iter_next(&products, &path, NULL);) {
        if (string_is_any(path_name(path), archive, shared)) {
            add_sources_of(log, path, NULL, sources);
            return true;
        }
    }
    return false;
}

static void record_link(Log *log, const GPtrArray *commands, const char *owner) {
    Link *link = database_add_link(log->database);
    for (unsigned i = 0; i < commands->len; i++)
        link_add(link, commands->pdata[i], owner);
}

static void record_shared_library(Log *log, const char *name, const char *folder) {
    g_autoptr(GPtrArray) commands = g_ptr_array_new();
    add_sources_of(log, name, folder, commands);
    record_link(log, commands, "");
}

static void record_program(Log *log, const Invocation *invocation) {
    g_autoptr(GPtrArray) no_flags = strings_create();
    Program *program = database_add_program(
        log->database, invocation->output ? path_name(invocation->output) : "a.out", no_flags);
    for (unsigned i = 0; i < invocation->inputs->len; i++)
        add_sources_of(log, invocation->inputs->pdata[i], invocation->folder, program->commands);
    for (unsigned i = 0; i < invocation->link_flags->len; i++) {
        const char *flag = invocation->link_flags->pdata[i];
        bool is_local_folder =
            g_str_has_prefix(flag, "-L") && (flag[2] != '/' || strstr(flag, "cuda"));
        if (!is_local_folder && !add_own_library(log, flag, program->commands))
            strings_add(program->link_flags, flag);
    }
    record_link(log, program->commands, program->name);
}

static void read_compiler_call(Log *log, char *const *words, const char *folder, GError **error) {
    g_autoptr(Invocation) invocation = invocation_create(folder);
    invocation->is_for_host_compiler = !strstr(words[0], "nvcc");
    if (!invocation_read(invocation, (const char *const *)words + 1, error) ||
        invocation->phase == PHASE_DEPENDENCIES || invocation->phase == PHASE_DEVICE_LINK)
        return;
    for (unsigned i = 0; i < invocation->inputs->len; i++) {
        char *input = invocation->inputs->pdata[i];
        g_autofree char *object = path_with_extension(path_name(input), ".o");
        const CompileCommand *command = database_add(log->database, invocation, input);
        if (command)
            record_source(log, command);
        if (invocation->phase == PHASE_COMPILE && !invocation->output)
            record_product(log, object, folder, (char *const[]){input, NULL});
    }
    bool is_shared = strings_contain(invocation->link_flags, "-shared");
    if (invocation->phase == PHASE_LINK && !is_shared) {
        record_program(log, invocation);
    } else if (invocation->output) {
        record_product(log, invocation->output, folder, (char *const *)invocation->inputs->pdata);
        if (is_shared)
            record_shared_library(log, invocation->output, folder);
    }
}

// Up to the first of `stops` that is outside quotes and substitutions.
static size_t length_up_to(const char *line, const char *stops) {
    const char *byte = line;
    int depth = 0;
    for (char quote = '\0'; *byte && (quote || depth || !strchr(stops, *byte)); byte++) {
        if (*byte == '\\' && byte[1] && quote != '\'')
            byte++;
        else if (*byte == quote)
            quote = '\0';
        else if (!quote && strchr("'\"`", *byte))
            quote = *byte;
        else if (!quote && (depth > 0 || (byte > line && byte[-1] == '$')))
            depth += (*byte == '(') - (*byte == ')');
    }
    return (size_t)(byte - line);
}

static char *without_redirections(const char *command) {
    size_t length = length_up_to(command, "<>");
    if (command[length] && length >= 2 && g_ascii_isdigit(command[length - 1]) &&
        command[length - 2] == ' ')
        length--;
    return g_strndup(command, length);
}

// How many words come before the program's: variables for it, and a compiler cache.
static unsigned count_preamble(char *const *words) {
    unsigned count = 0;
    while (words[count] && words[count + 1] &&
           (string_is_any(path_name(words[count]), "ccache", "sccache", "env", "time") ||
            g_regex_match_simple("^\\w+=", words[count], G_REGEX_RAW, 0)))
        count++;
    return count;
}

static void read_command(Log *log, const char *written, char **folder) {
    g_autofree char *command = without_redirections(written);
    g_auto(GStrv) words = NULL;
    if (!g_shell_parse_argv(command, NULL, &words, NULL) || !words[1])
        return;
    char **program = words + count_preamble(words);
    GError **error = log->error ? NULL : &log->error;
    if (strcmp(*program, "cd") == 0 && program[1]) {
        g_autofree char *before = *folder;
        *folder = path_resolve(program[1], before);
    } else if (strcmp(path_name(*program), "ar") == 0 && program[1] && program[2]) {
        record_product(log, program[2], *folder, program + 3);
    } else if (is_compiler(*program) && log->expand && strpbrk(command, "`$*?~")) {
        g_auto(GStrv) expanded = log->expand(command, *folder, log->data, error);
        if (expanded && *expanded)
            read_compiler_call(log, expanded + count_preamble(expanded), *folder, error);
    } else if (is_compiler(*program)) {
        read_compiler_call(log, program, *folder, error);
    }
}

static void read_line(Log *log, const char *line) {
    const char *entered = strstr(line, ": Entering directory '");
    if (entered) {
        entered = strchr(entered, '\'') + 1;
        g_ptr_array_add(log->folders, g_strndup(entered, MAX(strlen(entered), 1) - 1));
    } else if (strstr(line, ": Leaving directory '") && log->folders->len > 1) {
        g_ptr_array_remove_index(log->folders, log->folders->len - 1);
    } else {
        g_autofree char *folder = g_strdup(log->folders->pdata[log->folders->len - 1]);
        while (*line) {
            g_autofree char *command = g_strndup(line, length_up_to(line, ";&|"));
            read_command(log, command, &folder);
            line += strlen(command);
            line += strspn(line, ";&|");
        }
    }
}

Database *database_from_make_log(const char *text, const char *folder, ShellExpander *expand,
                                 void *data, GError **error) {
    g_autoptr(GHashTable) contents =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GPtrArray) folders = strings_create();
    strings_add(folders, folder);
    Log log = {database_create(), contents, folders, expand, data, NULL};
    g_autoptr(GString) joined = g_string_new(text);
    g_string_replace(joined, "\\\n", " ", 0);
    g_auto(GStrv) lines = g_strsplit(joined->str, "\n", 0);
    for (char **line = lines; *line; line++)
        read_line(&log, *line);
    if (log.error)
        g_propagate_error(error, log.error);
    return log.database;
}
