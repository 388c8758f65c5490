// `cutover migrate`: writes the migrated sources, the rest of the project and a build.
#include "cli/commands.h"
#include "cli/session.h"
#include "output/cmake_writer.h"
#include "output/writer.h"

int command_migrate(const Options *options, GError **error) {
    g_autoptr(Session) session = session_open(options, error);
    if (!session)
        return EXIT_WRONG_USE;
    OutputTree *tree = session->tree;
    output_tree_add_copies(tree, session->project, &options->settings);
    output_tree_put(tree, "CMakeLists.txt", NULL,
                    cmake_write_lists(tree, &options->settings, options->compiler->link_flags));
    if (!writer_check(tree, session->project, session->out_root, error) ||
        !writer_write(tree, session->out_root, session->sources, session->whole->diagnostics,
                      error))
        return EXIT_WRONG_USE;
    return session_report(session);
}
