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
}

static void read_compiler_call(Log *log, char *const *words, const char *folder) {
    g_autoptr(Invocation) invocation = invocation_create(folder);
    invocation->is_for_host_compiler = !strstr(words[0], "nvcc");
    if (!invocation_read(invocation, (const char *const *)words + 1, NULL) ||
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
    if (invocation->phase == PHASE_LINK && !strings_contain(invocation->link_flags, "-shared"))
        record_program(log, invocation);
    else if (invocation->output)
        record_product(log, invocation->output, folder, (char *const *)invocation->inputs->pdata);
}

static void read_command(Log *log, const char *command, char **folder) {
    g_auto(GStrv) words = NULL;
    if (!g_shell_parse_argv(command, NULL, &words, NULL) || !words[1])
        return;
    char **program = words + string_is_any(path_name(words[0]), "ccache", "sccache");
    if (strcmp(*program, "cd") == 0) {
        g_autofree char *before = *folder;
        *folder = path_resolve(program[1], before);
    } else if (strcmp(path_name(*program), "ar") == 0 && program[1] && program[2]) {
        record_product(log, program[2], *folder, program + 3);
    } else if (is_compiler(*program)) {
        read_compiler_call(log, program, *folder);
    }
}

// Up to the first ; & or | outside quotes.
static size_t command_length(const char *line) {
    const char *byte = line;
    for (char quote = '\0'; *byte && (quote || !strchr(";&|", *byte)); byte++) {
        if (*byte == '\\' && byte[1] && quote != '\'')
            byte++;
        else if (*byte == quote)
            quote = '\0';
        else if (!quote && strchr("'\"", *byte))
            quote = *byte;
    }
    return (size_t)(byte - line);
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
            g_autofree char *command = g_strndup(line, command_length(line));
            read_command(log, command, &folder);
            line += strlen(command);
            line += strspn(line, ";&|");
        }
    }
}

Database *database_from_make_log(const char *text, const char *folder) {
    g_autoptr(GHashTable) contents =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GPtrArray) folders = strings_create();
    strings_add(folders, folder);
    Log log = {database_create(), contents, folders};
    g_autoptr(GString) joined = g_string_new(text);
    g_string_replace(joined, "\\\n", " ", 0);
    g_auto(GStrv) lines = g_strsplit(joined->str, "\n", 0);
    for (char **line = lines; *line; line++)
        read_line(&log, *line);
    return log.database;
}
