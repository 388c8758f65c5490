// Puts a derivative's notes and the digests of the kernels together as an index, above its text.
#include "derived/forms.h"

#include "base/paths.h"
#include "base/strings.h"
#include "device/derivative.h"
#include "output/stamp.h"
#include "project/names.h"

// What the derivative says after `name`, up to the end of its line.
static const char *notes_of(const char *derivative, const char *name) {
    for (const char *line = derivative; *line != '\n'; line = strchr(line, '\n') + 1)
        if (g_str_has_prefix(line, name) && line[strlen(name)] == ' ')
            return line + strlen(name);
    return "";
}

static bool append_index(GString *text, const KernelSource *source, const char *derivative,
                         Target target, GError **error) {
    g_autoptr(GPtrArray) names = strings_create();
    strings_add_all(names, cto_expander_kernels(source->expander));
    for (const char *const *name = cto_variable_items; target == TARGET_C && *name; name++)
        strings_add_once(names, *name);
    g_string_append_printf(text, "    \"@file %s\"\n", source->digest);
    for (unsigned i = 0; i < names->len; i++) {
        const char *name = names->pdata[i], *notes = notes_of(derivative, name);
        g_autofree char *reached = kernel_source_expand(source, name, error);
        if (!reached)
            return false;
        g_string_append_printf(text, "    \"@kernel %s %016" PRIx64 "%.*s\"\n", name,
                               cto_kernel_digest(reached), (int)strcspn(notes, "\n"), notes);
    }
    g_string_append(text, "    \"@end\"");
    return true;
}

static char *stamped(const KernelSource *source, const char *text) {
    g_autofree char *name = g_strconcat("../", path_name(source->path), NULL);
    return stamp_add(name, text);
}

char *forms_finish(const KernelSource *source, const char *derivative, Target target,
                   const char *table, GError **error) {
    const char *body = *derivative == '\n' ? derivative + 1 : strstr(derivative, "\n\n") + 2;
    g_autoptr(GString) text = g_string_new(NULL);
    if (target == TARGET_C)
        g_string_printf(
            text,
            "\n// What each kernel was derived from.\n__extension__ const char %s_index[] =\n",
            table);
    else
        g_string_assign(text, "\n/* What each kernel was derived from, and its markers:\n");
    if (!append_index(text, source, derivative, target, error))
        return NULL;
    const char *name = target == TARGET_C ? g_strrstr(body, DERIVATIVE_TABLE) : NULL;
    if (name)
        g_string_append_printf(text, ";\n\n%.*s%s%s", (int)(name - body), body, table,
                               name + strlen(DERIVATIVE_TABLE));
    else
        g_string_append_printf(
            text, " */\n#ifdef CTO_EMBED_TWIN\nCTO_EMBED_TWIN(2)\n#else\n\n%s\n#endif\n", body);
    return stamped(source, text->str);
}

char *forms_tie(const KernelSource *source, const char *table, Target usual_target) {
    g_autofree char *twin =
        path_with_extension(path_name(source->path), derivative_suffix(TARGET_OPENCL));
    g_autofree char *text = g_strdup_printf(
        "#%s\nCTO_LINK_DERIVED(%s);\n#else\n#include \"%s\"\n#endif\n",
        usual_target == TARGET_C ? "ifndef CTO_TARGET_OPENCL" : "ifdef CTO_TARGET_C", table, twin);
    return stamped(source, text);
}

char *forms_stand_in(const KernelSource *source) {
    const char *name = path_name(source->path);
    g_autofree char *derived = names_generated_file(name, derivative_suffix(TARGET_C));
    g_autofree char *text = g_strdup_printf(
        "#ifndef CTO_TARGET_OPENCL\n#include \"%s\"\n#else\ntypedef int cto_no_kernels;\n#endif\n",
        derived);
    return stamp_add(name, text);
}

// Files of one name in different folders, or even projects, may end up in one program.
char *forms_new_table(const KernelSource *source) {
    g_autofree char *stem = path_with_extension(path_name(source->path), "");
    g_autofree char *key = g_strconcat(source->path, source->digest, NULL);
    return g_strdup_printf("cto_kernels_%s_%08x",
                           g_strcanon(stem, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_'),
                           g_str_hash(key));
}

char *forms_find_table(const char *text) {
    g_autoptr(GRegex) shape =
        g_regex_new("(?:CTO_LINK_DERIVED\\(|const char )(cto_kernels_\\w+?)(?:\\)|_index\\[)",
                    G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return text && g_regex_match(shape, text, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

bool forms_are_current(const KernelSource *source, const char *text) {
    const char *entry = strstr(text, "\"@file ");
    return entry && g_str_has_prefix(entry + strlen("\"@file "), source->digest);
}
