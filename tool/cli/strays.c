// Finds stray files by their tokens, and guards those that do not parse alone.
#include "cli/strays.h"

#include "base/paths.h"

#include "host/unreached.h"

#include <string.h>

static const CompileCommand *nearest_command(const Project *project, const char *path) {
    const CompileCommand *nearest = NULL;
    size_t best = 0;
    for (unsigned i = 0; i < project->commands->len; i++) {
        const CompileCommand *command = project->commands->pdata[i];
        g_autofree char *common = path_common_folder(command->path, path);
        size_t closeness = 2 * strlen(common) + (command->language == LANGUAGE_CUDA);
        if (closeness > best) {
            nearest = command;
            best = closeness;
        }
    }
    return nearest;
}

static CompileCommand *stray_command(const Project *project, const SourceFile *file,
                                     CudaContent content) {
    CompileCommand *command = compile_command_create();
    command->path = g_strdup(file->path);
    if (!language_of_path(file->path, &command->language))
        command->language = content == CONTENT_KERNELS || g_str_has_suffix(file->path, ".cuh")
                                ? LANGUAGE_CUDA
                                : LANGUAGE_CXX;
    compile_command_extend(command, nearest_command(project, file->path));
    return command;
}

GPtrArray *strays_find(const Project *project, const GPtrArray *migrations, const RuleTable *rules,
                       Sources *sources) {
    g_autoptr(GHashTable) read = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < migrations->len; i++) {
        const GPtrArray *files = ((const Migration *)migrations->pdata[i])->files;
        for (unsigned j = 0; j < files->len; j++)
            g_hash_table_add(read, ((const SourceFile *)files->pdata[j])->path);
    }
    GPtrArray *commands = g_ptr_array_new_with_free_func((GDestroyNotify)compile_command_destroy);
    for (unsigned i = 0; i < project->files->len; i++) {
        const char *path = project->files->pdata[i];
        if (g_hash_table_contains(read, path) || g_file_test(path, G_FILE_TEST_IS_SYMLINK) ||
            !(path_is_header(path) ||
              (language_of_path(path, &(Language){0}) && !project_build_decides(project, path))))
            continue;
        const SourceFile *file = sources_load(sources, path, NULL);
        CudaContent content = file ? unreached_content(file, rules) : CONTENT_NONE;
        if (content != CONTENT_NONE)
            g_ptr_array_add(commands, stray_command(project, file, content));
    }
    return commands;
}

static const Diagnostic *first_error(const Migration *migration) {
    const GPtrArray *diagnostics = diagnostics_sorted(migration->diagnostics);
    for (unsigned i = 0; i < diagnostics->len; i++)
        if (((const Diagnostic *)diagnostics->pdata[i])->severity == SEVERITY_ERROR)
            return diagnostics->pdata[i];
    return NULL;
}

void strays_guard_failures(const Project *project, GPtrArray *migrations) {
    for (unsigned i = 0; i < migrations->len; i++) {
        Migration *failed = migrations->pdata[i];
        const Diagnostic *cause = first_error(failed);
        if (!cause || failed->files->len == 0)
            continue;
        Migration *guard = migrations->pdata[i] = migration_create();
        g_autofree char *summary = diagnostic_summary(cause);
        const SourceFile *file = failed->files->pdata[0];
        if (project_build_decides(project, file->path)) {
            migration_destroy(failed);
            continue;
        }
        edits_fail_build(
            guard->edits,
            diagnostics_report(guard->diagnostics, SEVERITY_WARNING,
                               source_begin(tokens_of(file)->range), "unreached-file",
                               "no configuration reads this file, and it does not migrate "
                               "alone (%s); add a --variant that reaches it",
                               summary));
        g_ptr_array_add(guard->files, (SourceFile *)file);
        // One warning for the file is enough, so its branches count as seen.
        for (const Token *token = tokens_of(file); token->kind != TOKEN_END; token++)
            if (token->in_directive && token->starts_line)
                g_array_append_vals(guard->reached, &(SourceLocation){file, token->range.begin}, 1);
        migration_destroy(failed);
    }
}

void strays_report_copies(const Project *project, Migration *whole) {
    enum { NAMES_SHOWN = 3 };
    g_autoptr(GHashTable) read = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < whole->files->len; i++)
        g_hash_table_add(read, ((const SourceFile *)whole->files->pdata[i])->path);
    g_autoptr(GString) names = g_string_new(NULL);
    unsigned count = 0;
    for (unsigned i = 0; i < project->files->len; i++) {
        const char *path = project->files->pdata[i];
        if (path_is_cuda(path) && project_build_decides(project, path) &&
            !g_hash_table_contains(read, path) && count++ < NAMES_SHOWN)
            g_string_append_printf(names, "%s%s", count > 1 ? ", " : "", path_name(path));
    }
    if (count > NAMES_SHOWN)
        g_string_append_printf(names, " and %u more", count - NAMES_SHOWN);
    bool compiles_cuda = false;
    for (unsigned i = 0; i < project->commands->len; i++)
        compiles_cuda |= ((CompileCommand *)project->commands->pdata[i])->language == LANGUAGE_CUDA;
    if (count > 0)
        diagnostics_report(whole->diagnostics, compiles_cuda ? SEVERITY_NOTE : SEVERITY_WARNING,
                           (SourceLocation){0}, "not-built",
                           "copied and not migrated, since the build compiles %s: %s; --build-arg "
                           "gives it options and goals",
                           compiles_cuda ? "none of them" : "no CUDA", names->str);
}
