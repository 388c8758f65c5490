// The lists come from building such names with CMake's Makefile and Ninja generators. No quoting
// helps: CMake passes these bytes on to make or the shell, or splits its own lists at them.
#include "output/buildable.h"

#include "base/paths.h"

#define UNFIT_FOR_INCLUDE "[\"\\\\\\x01-\\x1f]"
#define UNFIT_FOR_CMAKE UNFIT_FOR_INCLUDE "|[;:|%]|\\$\\w*[{(<]"

// The caller frees the results, which are NULL for a name that is fit.
static char *find_unfit(const char *pattern, const char *name) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, name, 0, &match) ? g_match_info_fetch(match, 0) : NULL;
}

// CMake does not split a list between square brackets, so an odd one joins it to what follows.
static char *find_odd_bracket(const char *text) {
    int depth = 0;
    for (; *text; text++)
        depth += (*text == '[') - (*text == ']');
    return depth == 0 ? NULL : g_strdup(depth > 0 ? "[" : "]");
}

static char *find_unfit_for_cmake(const char *name) {
    char *part = find_unfit(UNFIT_FOR_CMAKE, name);
    return part ? part : find_odd_bracket(name);
}

// Takes `part`, and does nothing if it is NULL.
static void refuse(Migration *whole, const char *name, char *part, const char *reader) {
    if (part)
        diagnostics_report(whole->diagnostics, SEVERITY_ERROR, (SourceLocation){0},
                           "unbuildable-name", "%s cannot take the '%s' in %s; rename it", reader,
                           g_ascii_iscntrl(*part) ? "control character" : part, name);
    g_free(part);
}

void buildable_check_kernel_files(const OutputTree *tree, Migration *whole) {
    for (unsigned i = 0; i < whole->generated->len; i++) {
        const GeneratedFile *file = whole->generated->pdata[i];
        const char *name = path_inside(file->path, tree->in_root);
        const OutputFile *output = name ? output_tree_find(tree, name) : NULL;
        if (output && output->unit && file->role != GENERATED_COMPILED)
            refuse(whole, path_inside(output->unit, tree->in_root),
                   find_unfit(UNFIT_FOR_INCLUDE, name), "an #include of its kernels");
    }
}

static void check_flags(const OutputTree *tree, Migration *whole, const OutputUnit *unit) {
    g_autoptr(GPtrArray) flags = output_unit_flags(tree, unit, "/OUT_ROOT");
    for (unsigned i = 0; i < flags->len; i++) {
        const char *flag = flags->pdata[i];
        refuse(whole, flag, flag_path(flag) ? find_unfit_for_cmake(flag) : find_odd_bracket(flag),
               "CMake");
    }
}

void buildable_check_for_cmake(const OutputTree *tree, Migration *whole, const char *out_root) {
    for (unsigned i = 0; i < whole->files->len; i++) {
        const SourceFile *file = whole->files->pdata[i];
        const char *name = path_inside(file->path, tree->in_root);
        if (name)
            refuse(whole, name, find_unfit_for_cmake(name), "CMake");
    }
    for (unsigned i = 0; i < tree->units->len; i++)
        check_flags(tree, whole, tree->units->pdata[i]);
    if (out_root)
        refuse(whole, out_root, find_unfit_for_cmake(out_root), "CMake");
}
