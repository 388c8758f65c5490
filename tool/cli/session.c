// Runs the units, and joins their migrations into one.
#include "cli/session.h"

#include "arrange/arrange.h"
#include "arrange/both_sides.h"
#include "base/paths.h"
#include "cli/strays.h"
#include "cli/workers.h"
#include "derived/migration.h"
#include "host/kernels/variants.h"
#include "host/unreached.h"
#include "output/buildable.h"
#include "output/cmake_languages.h"
#include "output/cmake_migration.h"
#include "output/links.h"
#include "output/probe.h"
#include "output/record.h"
#include "project/names.h"
#include "rules/intrinsic.h"

RuleTable *session_load_rules(const Options *options, GError **error) {
    g_autoptr(RuleTable) rules = rules_create();
    g_autofree char *folder = path_installed("share/cutover/rules");
    if (!rules_load_folder(rules, folder, error))
        return NULL;
    for (unsigned i = 0; i < options->rule_files->len; i++)
        if (!rules_load_file(rules, options->rule_files->pdata[i], true, error))
            return NULL;
    // Intrinsic rules have keys of their own, which are checked as their table is made.
    IntrinsicTable *intrinsics = intrinsic_table_create(rules, options->settings.target, error);
    if (!intrinsics)
        return NULL;
    intrinsic_table_destroy(intrinsics);
    return g_steal_pointer(&rules);
}

static ProjectRequest request_of(const Session *session) {
    const Options *options = session->options;
    return (ProjectRequest){options->compiler->inputs,  options->build_folder, session->out_root,
                            options->compiler->command, options->exclusions,   options->variants};
}

static bool ask_builds(Session *session, Diagnostics *diagnostics, GError **error) {
    const Options *options = session->options;
    g_autoptr(Migration) unpinned = migration_create();
    if (!cmake_migrate(session->project, &options->settings, session->sources, CMAKE_FOR_ORIGINAL,
                       unpinned, error) ||
        !(session->scratch = scratch_folder_create(error)))
        return false;
    const ProbeRequest request = {session->rules,  options->build_arguments, unpinned,
                                  diagnostics,     session->scratch,         options->in_root,
                                  session->sources};
    return probe_builds(session->project, &request, error);
}

static bool load_project(Session *session, Migration *build_files, GError **error) {
    const Options *options = session->options;
    ProjectRequest request = request_of(session);
    Project *project = session->project = project_open(&request, session->sources, error);
    if (!project || project->folders->len == 0)
        return project;
    return (options->build_folder || options->ignores_build ||
            ask_builds(session, build_files->diagnostics, error)) &&
           cmake_migrate(project, &options->settings, session->sources, CMAKE_FOR_OUTPUT,
                         build_files, error);
}

static GPtrArray *migrate_units(const Session *session, const GPtrArray *commands) {
    GPtrArray *migrations = g_ptr_array_new_with_free_func((GDestroyNotify)migration_destroy);
    for (unsigned i = 0; i < commands->len; i++)
        g_ptr_array_add(migrations, session->cache
                                        ? unit_cache_load(session->cache, commands->pdata[i])
                                        : NULL);
    const Options *options = session->options;
    Pipeline pipeline = {&options->settings, session->rules, session->sources};
    Workload workload = {commands, pipeline, {session->project, options->peers}, options->jobs};
    workers_run(&workload, migrations);
    for (unsigned i = 0; session->cache && i < commands->len; i++)
        unit_cache_store(session->cache, commands->pdata[i], migrations->pdata[i]);
    variants_join(commands, migrations);
    return migrations;
}

static bool migrate_commands(Session *session, GError **error) {
    const Options *options = session->options;
    ProjectRequest request = request_of(session);
    g_clear_pointer(&session->migrations, g_ptr_array_unref);
    g_clear_pointer(&session->cache, unit_cache_destroy);
    if (!project_find_units(session->project, &request, session->sources, error))
        return false;
    if (session->out_root)
        session->cache = unit_cache_create(session->out_root, session->project, &options->settings,
                                           options->rule_files, session->sources);
    session->migrations = migrate_units(session, session->project->commands);
    return true;
}

static void check_language_macros(const Session *session) {
    const Project *project = session->project;
    g_autoptr(GPtrArray) commands = cmake_commands(project, session->sources);
    g_autoptr(GPtrArray) gains = language_macros_foresee(project, commands);
    for (unsigned i = 0; i < project->commands->len; i++)
        language_macros_check(project, gains, project->commands->pdata[i],
                              session->migrations->pdata[i]);
}

// Nobody keeps the files of a program that is built at once. A kernel header holds what all of its
// units need, so a migration of only some of them must leave it alone.
static void arrange_kernel_files(Session *session) {
    const Options *options = session->options;
    g_autofree char *in_root = options->in_root ? path_resolve(options->in_root, NULL) : NULL;
    g_autoptr(GHashTable) inputs = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < session->migrations->len; i++) {
        const GPtrArray *files = ((const Migration *)session->migrations->pdata[i])->files;
        if (files->len)
            g_hash_table_add(inputs, ((SourceFile *)files->pdata[0])->path);
    }
    session->leaves_kernel_headers =
        session->out_root && record_has_others_headers(session->out_root, inputs);
    const bool writes_headers = !options->builds_at_once && !session->leaves_kernel_headers;
    if (options->settings.is_kept) {
        both_sides_arrange(session->migrations,
                           writes_headers && session->project->named_files->len == 0);
        session->placements = g_ptr_array_new_with_free_func((GDestroyNotify)placement_destroy);
    }
    kernel_files_arrange(session->migrations,
                         &(Arrangement){session->sources, options->settings.is_kept, writes_headers,
                                        in_root, session->placements});
}

static bool migrate_project(Session *session, Migration *build_files, GError **error) {
    if (!migrate_commands(session, error) ||
        (linkage_split_units(session->project, session->migrations, build_files) &&
         !migrate_commands(session, error)))
        return false;
    if (session->options->build_folder)
        check_language_macros(session);
    session->strays =
        strays_find(session->project, session->migrations, session->rules, session->sources);
    GPtrArray *strays = migrate_units(session, session->strays);
    strays_guard_failures(session->project, strays);
    g_ptr_array_extend_and_steal(session->migrations, strays);
    arrange_kernel_files(session);
    session->whole = migration_join(session->migrations);
    strays_report_copies(session->project, session->whole);
    g_autoptr(Diagnostics) unheard = diagnostics_create();
    unreached_guard(session->whole, session->rules,
                    session->options->builds_at_once ? unheard : session->whole->diagnostics);
    return true;
}

static void add_host_unit(Session *session, const CompileCommand *command,
                          const Migration *migration) {
    const Settings *settings = &session->options->settings;
    g_autofree char *host_file = names_host_file(command->path, settings);
    Language language = command->language;
    if (language == LANGUAGE_CUDA)
        language = path_is_cuda(command->path) ? settings->host_language : LANGUAGE_CXX;
    // A header that was named on the command line is migrated, but not compiled.
    if (language_of_path(command->path, &(Language){0}) || command->language_given)
        output_tree_add_unit(session->tree, host_file, command, language, migration->has_main);
}

static void add_kernel_units(Session *session, const CompileCommand *command,
                             const Migration *migration) {
    for (unsigned i = 0; i < migration->generated->len; i++) {
        const GeneratedFile *file = migration->generated->pdata[i];
        if (file->role == GENERATED_DERIVATIVE)
            derived_add_to_tree(session->tree, file, command, session->whole->diagnostics);
        if (file->role != GENERATED_HEADER)
            output_tree_set_unit(session->tree, file->path, command->path);
        if (file->role == GENERATED_COMPILED)
            output_tree_add_unit(session->tree, file->path, command, LANGUAGE_C, false);
    }
}

static bool build_tree(Session *session, GError **error) {
    const GPtrArray *commands = session->project->commands;
    session->tree =
        output_tree_create(session->project, session->whole, session->options->in_root, error);
    if (!session->tree)
        return false;
    session->tree->leaves_kernel_headers = session->leaves_kernel_headers;
    output_tree_add_migration(session->tree, session->whole, &session->options->settings);
    // A folder's links are copied with the rest of it.
    if (session->project->named_files->len > 0)
        links_add_included(session->tree, session->project, session->whole);
    for (unsigned i = 0; i < commands->len; i++) {
        const CompileCommand *command = commands->pdata[i];
        if (command->variant == 0 && command->listing == 0)
            add_host_unit(session, command, session->migrations->pdata[i]);
        add_kernel_units(session, commands->pdata[i - command->variant],
                         session->migrations->pdata[i]);
    }
    if (session->options->builds_at_once)
        buildable_check_kernel_files(session->tree, session->whole);
    else
        buildable_check_for_cmake(session->tree, session->whole, session->out_root);
    return true;
}

// libclang reads CPATH, where CUDA's headers would come before our declarations.
static void remove_toolkits_from_search(void) {
    g_auto(GStrv) folders = g_strsplit(g_getenv("CPATH") ? g_getenv("CPATH") : "", ":", 0);
    g_autoptr(GString) kept = g_string_new(NULL);
    for (char **folder = folders; *folder; folder++)
        if (!is_toolkit_folder(*folder))
            g_string_append_printf(kept, ":%s", *folder);
    if (*folders)
        g_setenv("CPATH", kept->str + (kept->len > 0), true);
}

Session *session_open(const Options *options, GError **error) {
    g_autoptr(Session) session = g_new0(Session, 1);
    session->options = options;
    remove_toolkits_from_search();
    session->out_root = options->out_root ? path_resolve(options->out_root, NULL) : NULL;
    session->sources = sources_create();
    g_autoptr(Migration) build_files = migration_create();
    if (!(session->rules = session_load_rules(options, error)) ||
        !load_project(session, build_files, error) || !migrate_project(session, build_files, error))
        return NULL;
    migration_add_changes(session->whole, build_files);
    g_ptr_array_extend(session->whole->files, build_files->files, NULL, NULL);
    return build_tree(session, error) ? g_steal_pointer(&session) : NULL;
}

void session_destroy(Session *session) {
    g_clear_pointer(&session->tree, output_tree_destroy);
    g_clear_pointer(&session->whole, migration_destroy);
    g_clear_pointer(&session->migrations, g_ptr_array_unref);
    g_clear_pointer(&session->placements, g_ptr_array_unref);
    g_clear_pointer(&session->strays, g_ptr_array_unref);
    g_clear_pointer(&session->project, project_destroy);
    g_clear_pointer(&session->scratch, scratch_folder_destroy);
    g_clear_pointer(&session->cache, unit_cache_destroy);
    g_clear_pointer(&session->rules, rules_destroy);
    sources_destroy(session->sources);
    g_free(session->out_root);
    g_free(session);
}

ExitStatus session_report(const Session *session) {
    Diagnostics *diagnostics = session->whole->diagnostics;
    diagnostics_print(diagnostics, stderr);
    return diagnostics_count(diagnostics, SEVERITY_ERROR) ? EXIT_NEEDS_HAND_WORK : EXIT_MIGRATED;
}
