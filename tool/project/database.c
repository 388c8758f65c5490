// Reads compile_commands.json as CMake and Bear write it. It is read as plain JSON, since
// libclang's reader takes nvcc's options for clang's and says nothing of where a file is malformed.
#include "project/database.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/source.h"
#include "base/strings.h"
#include "project/products.h"

#include <cJSON.h>
#include <string.h>

static void program_destroy(Program *program) {
    g_free(program->name);
    g_ptr_array_unref(program->commands);
    g_ptr_array_unref(program->host_flags);
    g_ptr_array_unref(program->libraries);
    g_ptr_array_unref(program->link_flags);
    g_free(program);
}

static void link_destroy(Link *link) {
    g_ptr_array_unref(link->commands);
    g_ptr_array_unref(link->owners);
    g_free(link);
}

Database *database_create(void) {
    Database *database = g_new0(Database, 1);
    database->commands =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    database->programs = g_ptr_array_new_with_free_func((GDestroyNotify)program_destroy);
    database->links = g_ptr_array_new_with_free_func((GDestroyNotify)link_destroy);
    return database;
}

void database_destroy(Database *database) {
    g_hash_table_unref(database->commands);
    g_ptr_array_unref(database->programs);
    g_ptr_array_unref(database->links);
    g_free(database->source_folder);
    g_free(database);
}

const GPtrArray *database_find(const Database *database, const char *path) {
    return g_hash_table_lookup(database->commands, path);
}

static bool has_same_flags(const CompileCommand *left, const CompileCommand *right) {
    bool same = left->flags->len == right->flags->len;
    for (unsigned i = 0; same && i < left->flags->len; i++)
        same = g_str_equal(left->flags->pdata[i], right->flags->pdata[i]);
    return same;
}

const CompileCommand *database_put(Database *database, CompileCommand *command) {
    GPtrArray *listings = g_hash_table_lookup(database->commands, command->path);
    if (!listings) {
        listings = g_ptr_array_new_with_free_func((GDestroyNotify)compile_command_destroy);
        g_hash_table_insert(database->commands, command->path, listings);
    }
    for (unsigned i = 0; i < listings->len; i++) {
        if (has_same_flags(listings->pdata[i], command)) {
            compile_command_destroy(command);
            return listings->pdata[i];
        }
    }
    command->listing = listings->len;
    g_ptr_array_add(listings, command);
    return command;
}

static gboolean has_name(const void *program, const void *name) {
    return g_str_equal(((const Program *)program)->name, name);
}

// The migrated build makes them all in one folder.
static char *unused_name(const Database *database, const Step *step) {
    const char *wish = path_name(step->output);
    const char *ending = step->kind == STEP_PROGRAM ? "" : path_extension(wish);
    char *name = g_strdup(wish);
    for (unsigned number = 2;
         g_ptr_array_find_with_equal_func(database->programs, name, has_name, NULL); number++) {
        g_free(name);
        name = g_strdup_printf("%.*s_%u%s", (int)(strlen(wish) - strlen(ending)), wish, number,
                               ending);
    }
    return name;
}

Program *database_add_program(Database *database, const Step *step, const GPtrArray *steps) {
    Program *program = g_new(Program, 1);
    *program = (Program){unused_name(database, step),
                         step,
                         steps,
                         g_ptr_array_new(),
                         g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref),
                         g_ptr_array_new(),
                         strings_create()};
    g_ptr_array_add(database->programs, program);
    return program;
}

Link *database_add_link(Database *database) {
    Link *link = g_new(Link, 1);
    *link = (Link){g_ptr_array_new(), strings_create()};
    g_ptr_array_add(database->links, link);
    return link;
}

void link_add(Link *link, const CompileCommand *command, const char *owner) {
    g_ptr_array_add(link->commands, (CompileCommand *)command);
    strings_add(link->owners, owner);
}

static void replace_in_program(Database *database, const char *name, const CompileCommand *command,
                               const CompileCommand *copy) {
    for (unsigned i = 0, index; i < database->programs->len; i++) {
        Program *program = database->programs->pdata[i];
        if (g_str_equal(program->name, name) &&
            g_ptr_array_find(program->commands, command, &index))
            program->commands->pdata[index] = (CompileCommand *)copy;
    }
}

void database_split(Database *database, const CompileCommand *command, GPtrArray *macros) {
    const char *first = NULL;
    for (unsigned i = 0, index; i < database->links->len; i++) {
        Link *link = database->links->pdata[i];
        if (!g_ptr_array_find(link->commands, command, &index))
            continue;
        const char *owner = link->owners->pdata[index];
        first = first ? first : owner;
        if (!*owner || g_str_equal(owner, first))
            continue;
        g_autofree char *macro = g_strcanon(g_strconcat(LINKED_MACRO_PREFIX, owner, NULL),
                                            G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
        CompileCommand *copy = compile_command_for(command, command->path);
        g_ptr_array_add(copy->flags, g_strconcat("-D", macro, NULL));
        link->commands->pdata[index] = (CompileCommand *)database_put(database, copy);
        replace_in_program(database, owner, command, link->commands->pdata[index]);
        strings_add(macros, owner, macro);
    }
}

// NULL if the file is not a source.
static const CompileCommand *add_command(Database *database, const Invocation *invocation,
                                         const char *source) {
    g_autofree char *path = path_resolve(source, invocation->folder);
    Language language;
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
        !(language_of_path(path, &language) || invocation->command->language_given))
        return NULL;
    g_autofree char *folder = g_path_get_dirname(path);
    path_widen(&database->source_folder, folder);
    if (invocation->folder && path_inside(path, invocation->folder))
        path_widen(&database->source_folder, invocation->folder);
    return database_put(database, compile_command_for(invocation->command, path));
}

static const char *text_of(const cJSON *object, const char *key) {
    return cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(object, key));
}

static bool read_command(Invocation *invocation, const cJSON *entry, GError **error) {
    const cJSON *list = cJSON_GetObjectItemCaseSensitive(entry, "arguments"), *argument;
    const char *line = text_of(entry, "command");
    invocation->is_for_host_compiler = !line || !strstr(line, "nvcc ");
    if (line)
        return invocation_read_line(invocation, line, error);
    if (!cJSON_IsArray(list))
        return error_set(error, "it has neither \"command\" nor \"arguments\"");
    g_autoptr(GPtrArray) arguments = strings_create();
    cJSON_ArrayForEach(argument, list) {
        if (!cJSON_IsString(argument))
            return error_set(error, "an argument is not a string");
        strings_add(arguments, argument->valuestring);
        if (g_str_has_suffix(argument->valuestring, "nvcc"))
            invocation->is_for_host_compiler = false;
    }
    return invocation_read(invocation, (const char *const *)arguments->pdata, error);
}

static bool has_source(const Invocation *invocation) {
    for (unsigned i = 0; i < invocation->inputs->len; i++)
        if (language_of_path(invocation->inputs->pdata[i], &(Language){0}))
            return true;
    return invocation->command->language_given;
}

static bool read_entry(Database *database, Products *products, const cJSON *entry, const char *home,
                       GError **error) {
    if (!text_of(entry, "directory") || !text_of(entry, "file"))
        return error_set(error, "it needs \"directory\" and \"file\"");
    g_autofree char *folder = path_resolve(text_of(entry, "directory"), home);
    g_autoptr(Invocation) invocation = invocation_create(folder);
    if (!read_command(invocation, entry, error))
        return false;
    const CompileCommand *command = add_command(database, invocation, text_of(entry, "file"));
    if (command && !has_source(invocation))
        return error_set(error, "its command names no source file");
    if (command)
        products_add_compilation(products, invocation, command);
    return true;
}

static bool read_entries(Database *database, const SourceFile *file, const cJSON *entries,
                         GError **error) {
    if (!cJSON_IsArray(entries))
        return error_set(error, "%s: it is not a list of compile commands", file->path);
    g_autofree char *home = g_path_get_dirname(file->path);
    g_autoptr(Products) products = products_create();
    const cJSON *entry;
    unsigned number = 0;
    cJSON_ArrayForEach(entry, entries) {
        number++;
        if (!read_entry(database, products, entry, home, error)) {
            g_prefix_error(error, "%s: entry %u: ", file->path, number);
            return false;
        }
    }
    products_find_links(products, home, database);
    return database->source_folder ||
           error_set(error, "%s: it names no source file that exists", file->path);
}

// Headers that the build generates will be generated again, so they are not the user's to migrate.
static void mark_generated_headers(void *command, void *build_folder) {
    GPtrArray *flags = ((CompileCommand *)command)->flags;
    for (unsigned i = 0; i < flags->len; i++) {
        char *flag = flags->pdata[i];
        if (g_str_has_prefix(flag, "-I") && path_inside(flag + 2, build_folder)) {
            flags->pdata[i] = g_strconcat("-isystem", flag + 2, NULL);
            g_free(flag);
        }
    }
}

// CMake records the top of the source tree, which may be above every source.
static void read_cmake_cache(Database *database, const SourceFile *file, Sources *sources) {
    static const char key[] = "\nCMAKE_HOME_DIRECTORY:INTERNAL=";
    g_autofree char *home = g_path_get_dirname(file->path);
    g_autofree char *path = g_build_filename(home, "CMakeCache.txt", NULL);
    const SourceFile *cache = sources_load(sources, path, NULL);
    const char *entry = cache ? strstr(cache->text, key) : NULL;
    if (!entry)
        return;
    g_autofree char *folder = g_strndup(entry + strlen(key), strcspn(entry + strlen(key), "\r\n"));
    g_free(database->source_folder);
    database->source_folder = path_resolve(folder, NULL);
    if (path_inside(database->source_folder, home))
        return;
    g_autoptr(GList) files = g_hash_table_get_values(database->commands);
    for (const GList *listings = files; listings; listings = listings->next)
        g_ptr_array_foreach(listings->data, mark_generated_headers, home);
}

Database *database_load(const char *place, GError **error) {
    g_autofree char *path = g_file_test(place, G_FILE_TEST_IS_REGULAR)
                                ? g_strdup(place)
                                : g_build_filename(place, "compile_commands.json", NULL);
    g_autoptr(Sources) sources = sources_create();
    const SourceFile *file = sources_load(sources, path, error);
    if (!file)
        return NULL;
    const char *stop = file->text;
    cJSON *entries = cJSON_ParseWithOpts(file->text, &stop, true);
    if (!entries) {
        SourceLocation location = {file, (unsigned)(stop - file->text)};
        error_set(error, "%s:%u:%u: this is not valid JSON", path, source_line(location),
                  source_column(location));
        return NULL;
    }
    g_autoptr(Database) database = database_create();
    bool read = read_entries(database, file, entries, error);
    cJSON_Delete(entries);
    read_cmake_cache(database, file, sources);
    return read ? g_steal_pointer(&database) : NULL;
}
