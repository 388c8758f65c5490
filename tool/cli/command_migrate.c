// `cutover migrate` writes the migrated sources, the rest of the project and a build.
// `cutover analyze` does the same work in memory, and prints its figures instead.
#include "base/paths.h"
#include "cli/commands.h"
#include "cli/session.h"
#include "output/cmake_writer.h"
#include "output/report.h"
#include "output/vendor.h"
#include "output/writer.h"

#include <unistd.h>

// The input folders that bring their own CMakeLists.txt, as names in the tree. Of strings.
static GPtrArray *cmake_projects(const Session *session) {
    GPtrArray *names = g_ptr_array_new();
    for (unsigned i = 0; i < session->project->folders->len; i++) {
        const char *name = path_inside(session->project->folders->pdata[i], session->tree->in_root);
        g_autofree char *lists = name ? g_build_filename(name, "CMakeLists.txt", NULL) : NULL;
        if (lists && output_tree_find(session->tree, lists))
            g_ptr_array_add(names, (char *)name);
    }
    return names;
}

static bool add_build(const Session *session, GError **error) {
    const Options *options = session->options;
    OutputTree *tree = session->tree;
    g_autoptr(GPtrArray) projects = cmake_projects(session);
    if (!output_tree_find(tree, "CMakeLists.txt"))
        output_tree_put(tree, "CMakeLists.txt", NULL,
                        projects->len > 0
                            ? cmake_write_parent(projects)
                            : cmake_write_lists(tree, session->project, &options->settings,
                                                options->compiler->link_flags));
    if (projects->len == 0)
        g_ptr_array_add(projects, "");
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

int command_migrate(const Options *options, GError **error) {
    g_autoptr(Session) session = session_open(options, error);
    if (!session)
        return EXIT_WRONG_USE;
    OutputTree *tree = session->tree;
    output_tree_add_copies(tree, session->project, &options->settings);
    if (!add_build(session, error) ||
        !writer_check(tree, session->project, session->out_root, error) ||
        !writer_write(tree, session->out_root, session->sources, session->whole->diagnostics,
                      error))
        return EXIT_WRONG_USE;
    unit_cache_write(session->cache);
    ExitStatus status = session_report(session);
    g_autoptr(Summary) summary = summary_create(session->whole, tree->in_root);
    g_autofree char *headline = summary_headline(summary);
    if (isatty(STDERR_FILENO))
        fprintf(stderr, "%s\n", headline);
    return write_reports(session, summary, error) ? status : EXIT_WRONG_USE;
}

int command_analyze(const Options *options, GError **error) {
    g_autoptr(Session) session = session_open(options, error);
    if (!session)
        return EXIT_WRONG_USE;
    ExitStatus status = session_report(session);
    g_autoptr(Summary) summary = summary_create(session->whole, session->tree->in_root);
    summary_print(summary, stdout);
    return write_reports(session, summary, error) ? status : EXIT_WRONG_USE;
}
