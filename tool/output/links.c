// Finds the links that includes pass through, and keeps copied links within the out-root.
#include "output/links.h"

#include "base/paths.h"
#include "base/tokens.h"

static void add_links_along(OutputTree *tree, const char *folder, const char *header) {
    g_auto(GStrv) parts = g_strsplit(header, "/", 0);
    g_autofree char *reached = g_strdup(folder);
    for (char **part = parts; *part; part++) {
        g_autofree char *path = g_build_filename(reached, *part, NULL);
        const char *name = path_inside(path, tree->in_root);
        g_free(reached);
        reached = path_resolve(path, NULL);
        if (name && g_file_test(path, G_FILE_TEST_IS_SYMLINK))
            output_tree_put(tree, name, path, NULL);
    }
}

void links_add_included(OutputTree *tree, const Project *project, const Migration *whole) {
    g_autoptr(GPtrArray) searched = project_include_folders(project);
    for (unsigned i = 0; i < whole->files->len; i++) {
        const SourceFile *file = whole->files->pdata[i];
        g_autofree char *folder = g_path_get_dirname(file->path);
        for (const Token *token = tokens_of(file); token->kind != TOKEN_END; token++) {
            g_autofree char *header = token_included_header(token);
            for (unsigned j = 0; header && j <= searched->len; j++)
                add_links_along(tree, j < searched->len ? searched->pdata[j] : folder, header);
        }
    }
}

static bool mirrors(const OutputTree *tree, const char *path) {
    for (unsigned i = 0; i < tree->files->len; i++) {
        const OutputFile *file = tree->files->pdata[i];
        if (file->source && path_inside(file->source, path))
            return path_inside(path, tree->in_root) != NULL;
    }
    return false;
}

char *links_target(const OutputTree *tree, const char *link, GError **error) {
    g_autofree char *target = g_file_read_link(link, error);
    g_autofree char *real = path_resolve(link, NULL);
    g_autofree char *folder = g_path_get_dirname(link);
    if (target && g_path_is_absolute(target) && g_file_test(link, G_FILE_TEST_EXISTS) &&
        mirrors(tree, real))
        return path_relative(real, folder);
    return g_steal_pointer(&target);
}
