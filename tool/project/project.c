// Finds a project's sources, and gives each its flags. They come from compile_commands.json if
// there is one, else from the project's build files and the layout of its folders.
#include "project/project.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/strings.h"
#include "base/tokens.h"
#include "project/architecture.h"
#include "project/default_stream.h"
#include "project/include_search.h"

#include <fnmatch.h>
#include <string.h>

typedef struct Loader {
    const ProjectRequest *request;
    Sources *sources;
    Project *project;
} Loader;

static bool holds(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

bool project_is_build_folder(const char *folder) {
    return g_str_equal(path_name(folder), "CMakeFiles") ||
           (holds(folder, "CMakeCache.txt") && !holds(folder, "CMakeLists.txt"));
}

// Version control, an earlier migration and a CMake build folder are not part of the source.
static bool is_passed_over(const Loader *loader, const char *folder) {
    return string_is_any(path_name(folder), ".git", ".hg", ".svn") ||
           g_strcmp0(folder, loader->request->out_root) == 0 || holds(folder, ".cutover") ||
           project_is_build_folder(folder);
}

// A pattern with a slash is for the path from the input folder, and any other for the name.
static bool is_excluded(const Loader *loader, const char *top, const char *path) {
    const GPtrArray *patterns = loader->request->exclusions;
    for (unsigned i = 0; i < patterns->len; i++) {
        const char *pattern = patterns->pdata[i];
        const char *text = strchr(pattern, '/') ? path_inside(path, top) : path_name(path);
        if (fnmatch(pattern + (g_str_has_prefix(pattern, "./") ? 2 : 0), text, FNM_PATHNAME) == 0)
            return true;
    }
    return false;
}

static bool list_folder(Loader *loader, const char *top, const char *folder, GError **error) {
    g_autoptr(GPtrArray) entries = path_list(folder, "", error);
    for (unsigned i = 0; entries && i < entries->len; i++) {
        const char *path = entries->pdata[i];
        if (is_excluded(loader, top, path))
            continue;
        if (g_file_test(path, G_FILE_TEST_IS_SYMLINK) || g_file_test(path, G_FILE_TEST_IS_REGULAR))
            strings_add(loader->project->files, path);
        else if (g_file_test(path, G_FILE_TEST_IS_DIR) && !is_passed_over(loader, path) &&
                 !list_folder(loader, top, path, error))
            return false;
    }
    return entries != NULL;
}

static bool add_path(Loader *loader, const char *given, GError **error) {
    g_autofree char *path = path_resolve(given, NULL);
    if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
        strings_add_once(loader->project->folders, path);
        return list_folder(loader, path, path, error);
    }
    Language language;
    const SourceFile *file = sources_load(loader->sources, given, error);
    if (!file)
        return false;
    if (memchr(file->text, '\0', file->length))
        return error_set(error, "%s holds NUL bytes; if it is UTF-16, save it as UTF-8", given);
    if (!language_of_path(path, &language) && !loader->request->flags->language_given &&
        !path_is_header(path))
        return error_set(error, "%s is not a CUDA, C or C++ file", given);
    strings_add_once(loader->project->named_files, path);
    return true;
}

// Takes `base`.
static void add_commands(Loader *loader, CompileCommand *base) {
    const GPtrArray *variants = loader->request->variants;
    g_ptr_array_add(loader->project->commands, base);
    for (unsigned i = 0; variants && i < variants->len; i++) {
        CompileCommand *command = compile_command_for(base, base->path);
        compile_command_extend(command, variants->pdata[i]);
        command->variant = i + 1;
        command->listing = base->listing;
        g_ptr_array_add(loader->project->commands, command);
    }
}

// Builds may compile any file as CUDA, with -x cu or a CMake property.
static bool has_kernel_syntax(const Loader *loader, const char *path) {
    const SourceFile *file = sources_load(loader->sources, path, NULL);
    int depth = 0;
    for (const Token *token = file ? tokens_of(file) : NULL; token && token->kind != TOKEN_END;
         token++) {
        depth += token_opens_conditional(token) - token_starts_directive(token, "endif");
        if (depth == 0 && !token->in_directive &&
            (token_is(token, "__global__") || token_opens_launch(token)))
            return true;
    }
    return false;
}

static bool holds_project_files(const Project *project, const char *folder) {
    for (unsigned i = 0; i < project->files->len; i++)
        if (path_inside(project->files->pdata[i], folder))
            return true;
    return false;
}

// A build marks bundled libraries as system headers to silence warnings. They are migrated too,
// and so are those that the command line names with -I.
static void claim_bundled_headers(const Project *project, CompileCommand *command) {
    for (unsigned i = 0; i < command->flags->len; i++) {
        char *flag = command->flags->pdata[i];
        g_autofree char *claimed =
            g_str_has_prefix(flag, "-isystem") ? g_strconcat("-I", flag_path(flag), NULL) : NULL;
        if (claimed && (holds_project_files(project, flag_path(flag)) ||
                        strings_contain(command->flags, claimed))) {
            command->flags->pdata[i] = g_steal_pointer(&claimed);
            g_free(flag);
        }
    }
}

// Takes `command`.
static void add_listing(Loader *loader, CompileCommand *command) {
    claim_bundled_headers(loader->project, command);
    if (command->language == LANGUAGE_CXX && has_kernel_syntax(loader, command->path))
        command->language = LANGUAGE_CUDA;
    add_commands(loader, command);
}

// The output tells configurations apart by the -D and -U flags that the first one lacks.
static void undefine_missing_macros(CompileCommand *command, const CompileCommand *first) {
    for (unsigned i = 0; i < first->flags->len; i++) {
        const char *flag = first->flags->pdata[i];
        if (g_str_has_prefix(flag, "-D") && !compile_command_defines(command, flag))
            g_ptr_array_add(command->flags,
                            g_strdup_printf("-U%.*s", (int)strcspn(flag + 2, "=("), flag + 2));
    }
}

static void add_source(Loader *loader, const char *path, IncludeSearch *search) {
    const CompileCommand *flags = loader->request->flags;
    const GPtrArray *listings = database_find(loader->project->database, path);
    if (!listings) {
        CompileCommand *command = compile_command_for(flags, path);
        include_search_complete(search, command);
        add_listing(loader, command);
    }
    for (unsigned i = 0; listings && i < listings->len; i++) {
        CompileCommand *command = compile_command_for(listings->pdata[i], path);
        command->listing = i;
        undefine_missing_macros(command, listings->pdata[0]);
        compile_command_extend(command, flags);
        add_listing(loader, command);
    }
}

// The build's own list decides. compile_commands.json may lack CUDA files, as under FindCUDA.
static bool is_unit(const Loader *loader, const char *path, const IncludeSearch *search) {
    Language language;
    if (database_find(loader->project->database, path))
        return true;
    return !project_build_decides(loader->project, path) && language_of_path(path, &language) &&
           !g_file_test(path, G_FILE_TEST_IS_SYMLINK) &&
           !include_search_is_included(search, path) &&
           (!loader->request->build_folder || language == LANGUAGE_CUDA);
}

static bool is_in_folders(const Project *project, const char *path) {
    for (unsigned i = 0; i < project->folders->len; i++)
        if (path_inside(path, project->folders->pdata[i]))
            return true;
    return false;
}

static void add_sources(Loader *loader) {
    const GPtrArray *files = loader->project->files;
    g_autoptr(IncludeSearch) search = include_search_create(files, loader->sources);
    g_autoptr(GHashTable) added = string_set_create();
    for (unsigned i = 0; i < loader->project->named_files->len; i++)
        if (string_set_add(added, loader->project->named_files->pdata[i]))
            add_source(loader, loader->project->named_files->pdata[i], search);
    for (unsigned i = 0; i < files->len; i++)
        if (is_unit(loader, files->pdata[i], search) && string_set_add(added, files->pdata[i]))
            add_source(loader, files->pdata[i], search);
    // A build that was asked may also list sources beside its folder.
    g_autoptr(GList) listed = g_list_sort(
        g_hash_table_get_keys(loader->project->database->commands), (GCompareFunc)strcmp);
    for (const GList *path = listed; path && !loader->request->build_folder; path = path->next)
        if (!is_in_folders(loader->project, path->data) && string_set_add(added, path->data))
            add_source(loader, path->data, search);
}

void generated_source_destroy(GeneratedSource *source) {
    g_free(source->lists);
    g_free(source->name);
    g_free(source->kept);
    g_free(source->digest);
    g_free(source);
}

static void build_destroy(Build *build) {
    g_ptr_array_unref(build->generated_sources);
    g_free(build->folder);
    g_free(build->binaries);
    g_ptr_array_unref(build->steps);
    g_free(build);
}

Build *project_add_build(Project *project, const char *build_file, const char *binaries,
                         GPtrArray *steps) {
    Build *build = g_new(Build, 1);
    *build = (Build){g_path_get_dirname(build_file), g_strdup(binaries),
                     g_str_has_suffix(build_file, "/CMakeLists.txt"), steps,
                     g_ptr_array_new_with_free_func((GDestroyNotify)generated_source_destroy)};
    g_ptr_array_add(project->builds, build);
    return build;
}

bool project_build_decides(const Project *project, const char *path) {
    for (unsigned i = 0; i < project->builds->len; i++)
        if (path_inside(path, ((const Build *)project->builds->pdata[i])->folder))
            return true;
    return false;
}

const char *project_home_of(const char *generated, const char *path) {
    return generated && path_inside(path, generated) ? path + strlen(generated) : path;
}

Project *project_open(const ProjectRequest *request, Sources *sources, GError **error) {
    Database *database =
        request->build_folder ? database_load(request->build_folder, error) : database_create();
    if (!database)
        return NULL;
    g_autoptr(Project) project = g_new(Project, 1);
    *project = (Project){g_ptr_array_new_with_free_func((GDestroyNotify)compile_command_destroy),
                         strings_create(),
                         strings_create(),
                         strings_create(),
                         database,
                         g_ptr_array_new_with_free_func((GDestroyNotify)build_destroy),
                         NULL};
    Loader loader = {request, sources, project};
    for (unsigned i = 0; i < request->paths->len; i++)
        if (!add_path(&loader, request->paths->pdata[i], error))
            return NULL;
    if (request->paths->len == 0 && !add_path(&loader, database->source_folder, error))
        return NULL;
    return g_steal_pointer(&project);
}

static bool lists_any_unit(const Project *project) {
    for (unsigned i = 0; i < project->commands->len; i++) {
        const CompileCommand *command = project->commands->pdata[i];
        if (database_find(project->database, command->path) || path_is_header(command->path))
            return true;
    }
    return false;
}

bool project_find_units(Project *project, const ProjectRequest *request, Sources *sources,
                        GError **error) {
    g_ptr_array_set_size(project->commands, 0);
    add_sources(&(Loader){request, sources, project});
    if (request->build_folder && project->commands->len > 0 && !lists_any_unit(project))
        return error_set(error,
                         "the commands in %s are for %s, and name none of the files to migrate",
                         request->build_folder, project->database->source_folder);
    architecture_settle(project->commands, request->flags);
    default_stream_settle(project->commands);
    return project->commands->len > 0 ||
           error_set(error, "there is no CUDA, C or C++ source file in %s",
                     (const char *)project->folders->pdata[0]);
}

GPtrArray *project_include_folders(const Project *project) {
    GPtrArray *folders = strings_create();
    for (unsigned i = 0; i < project->commands->len; i++) {
        const GPtrArray *flags = ((const CompileCommand *)project->commands->pdata[i])->flags;
        for (unsigned j = 0; j < flags->len; j++)
            if (g_str_has_prefix(flags->pdata[j], "-I") && flag_path(flags->pdata[j]))
                strings_add_once(folders, flag_path(flags->pdata[j]));
    }
    return folders;
}

void project_destroy(Project *project) {
    g_ptr_array_unref(project->commands);
    g_ptr_array_unref(project->folders);
    g_ptr_array_unref(project->files);
    g_ptr_array_unref(project->named_files);
    database_destroy(project->database);
    g_ptr_array_unref(project->builds);
    g_free(project->generated);
    g_free(project);
}
