// `cutover migrate` writes the migrated sources, the rest of the project and a build.
// `cutover analyze` does the same work in memory, and prints its figures instead.
#include "base/paths.h"
#include "base/strings.h"
#include "cli/commands.h"
#include "cli/session.h"
#include "derived/checks.h"
#include "derived/copies.h"
#include "derived/refresh.h"
#include "output/cmake_check.h"
#include "output/cmake_nesting.h"
#include "output/cmake_writer.h"
#include "output/report.h"
#include "output/vendor.h"
#include "output/writer.h"

#include <unistd.h>

static void add_cmake_project(const OutputTree *tree, const char *folder, GPtrArray *names) {
    const char *name = path_inside(folder, tree->in_root);
    g_autofree char *lists = name ? g_build_filename(name, "CMakeLists.txt", NULL) : NULL;
    if (lists && output_tree_find(tree, lists))
        strings_add_once(names, name);
}

// The folders that bring their own CMakeLists.txt, as names in the tree. Of strings.
static GPtrArray *cmake_projects(const Session *session) {
    const Project *project = session->project;
    GPtrArray *names = strings_create();
    for (unsigned i = 0; i < project->folders->len; i++)
        add_cmake_project(session->tree, project->folders->pdata[i], names);
    for (unsigned i = 0; i < project->builds->len; i++)
        add_cmake_project(session->tree, ((const Build *)project->builds->pdata[i])->folder, names);
    return names;
}

// Adds the files that are only copied, and a build if the top has none, and checks the builds.
static bool complete_tree(const Session *session, GError **error) {
    const Options *options = session->options;
    OutputTree *tree = session->tree;
    output_tree_add_copies(tree, session->project, &options->settings);
    g_autoptr(GPtrArray) projects = cmake_projects(session);
    for (unsigned i = 0; i < projects->len; i++)
        cmake_nest_project(tree, projects->pdata[i]);
    CMakeCheck check = {.tree = tree,
                        .whole = session->whole,
                        .settings = &options->settings,
                        .project = session->project,
                        .given = options->compiler,
                        .arguments = options->build_arguments};
    for (unsigned i = 0; i < session->project->builds->len; i++) {
        g_autofree char *scratch = g_strdup_printf("%s/%u.migrated", session->scratch, i);
        check.build = session->project->builds->pdata[i];
        check.scratch = scratch;
        if (check.build->is_cmake && !cmake_check(&check, error))
            return false;
    }
    const bool is_written = !output_tree_find(tree, "CMakeLists.txt");
    if (is_written)
        output_tree_put(tree, "CMakeLists.txt", NULL,
                        cmake_write_lists(tree, session->project, &options->settings,
                                          options->compiler->link_flags, projects));
    g_autofree char *scratch = g_strconcat(session->scratch, "/written", NULL);
    check.scratch = scratch;
    return !scratch || cmake_check_written(&check, is_written, error);
}

static bool vendor_runtime(const Session *session, GError **error) {
    const Options *options = session->options;
    OutputTree *tree = session->tree;
    g_autoptr(GPtrArray) projects = cmake_projects(session);
    if (projects->len == 0)
        strings_add(projects, "");
    for (unsigned i = 0; options->settings.vendor_runtime && i < projects->len; i++)
        if (!vendor_add_runtime(tree, projects->pdata[i], options->settings.target, error))
            return false;
    return true;
}

static bool write_reports(const Session *session, const Summary *summary, GError **error) {
    const GPtrArray *reports = session->options->reports;
    for (unsigned i = 0; i < reports->len; i++)
        if (!report_write(summary, reports->pdata[i], error))
            return false;
    return true;
}

// What was just derived does not have the edits that the kernel files have kept.
static bool refresh_merged_files(const Session *session) {
    g_autoptr(GPtrArray) paths = strings_create();
    for (unsigned i = 0; i < session->whole->generated->len; i++) {
        const GeneratedFile *file = session->whole->generated->pdata[i];
        const char *name = path_inside(file->path, session->tree->in_root);
        if (name && file->role == GENERATED_EMBEDDED && g_str_has_suffix(name, ".cl"))
            g_ptr_array_add(paths, g_build_filename(session->out_root, name, NULL));
    }
    const RefreshRequest request = {.jobs = session->options->jobs, .follows_migration = true};
    return refresh_files(paths, &request) == REFRESH_DONE;
}

int command_migrate(const Options *options, GError **error) {
    g_autoptr(Session) session = session_open(options, error);
    if (!session)
        return EXIT_WRONG_USE;
    OutputTree *tree = session->tree;
    if (!complete_tree(session, error) || !vendor_runtime(session, error) ||
        !writer_check(tree, session->project, session->out_root, error))
        return EXIT_WRONG_USE;
    checks_remove_placeholders(tree, session->out_root);
    g_autoptr(GHashTable) survey = copies_survey(session->out_root);
    if (!writer_write(tree, session->out_root, session->sources, session->whole->diagnostics,
                      error) ||
        !copies_write(session->placements, tree, session->whole, survey, session->out_root, error))
        return EXIT_WRONG_USE;
    unit_cache_write(session->cache);
    ExitStatus status = session_report(session);
    if (!refresh_merged_files(session))
        status = EXIT_NEEDS_HAND_WORK;
    g_autoptr(Summary) summary = summary_create(session->whole, tree->in_root);
    g_autofree char *headline = summary_headline(summary);
    if (isatty(STDERR_FILENO))
        fprintf(stderr, "%s\n", headline);
    return write_reports(session, summary, error) ? status : EXIT_WRONG_USE;
}

int command_analyze(const Options *options, GError **error) {
    g_autoptr(Session) session = session_open(options, error);
    if (!session || !complete_tree(session, error))
        return EXIT_WRONG_USE;
    ExitStatus status = session_report(session);
    g_autoptr(Summary) summary = summary_create(session->whole, session->tree->in_root);
    summary_print(summary, stdout);
    return write_reports(session, summary, error) ? status : EXIT_WRONG_USE;
}
