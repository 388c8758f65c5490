// Has clang work out the kernels' side of each line, in the text that the checked names reach.
#include "derived/checks.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/strings.h"
#include "host/kernels/checks.h"
#include "output/files.h"
#include "output/record.h"
#include "parse/cursor.h"
#include "project/names.h"

// Each line becomes a variable, which stands at that line by the expander's #line marks.
static const char prelude[] =
    "#include \"device/declarations.h\"\n"
    "#include \"device/markers.h\"\n"
    "#undef CTO_ASSERT_SAME\n"
    "#define CTO_PASTE(a, b) a##b\n"
    "#define CTO_CHECK(line) CTO_PASTE(cto_check_, line)\n"
    "#define CTO_ASSERT_SAME(name, value, in_kernels, on_host) "
    "__constant __typeof__(in_kernels) CTO_CHECK(__LINE__) = in_kernels\n";

static enum CXChildVisitResult read_value(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                          CXClientData values) {
    g_autofree char *name = cursor.kind == CXCursor_VarDecl ? cursor_spelling(cursor) : NULL;
    CXEvalResult result =
        name && g_str_has_prefix(name, "cto_check_") ? clang_Cursor_Evaluate(cursor) : NULL;
    if (!result)
        return CXChildVisit_Continue;
    const bool is_float = clang_Type_getSizeOf(clang_getCursorType(cursor)) == 4;
    g_hash_table_insert(
        values, g_steal_pointer(&name),
        clang_EvalResult_getKind(result) == CXEval_Float
            ? g_strdup_printf("%a%s", clang_EvalResult_getAsDouble(result), is_float ? "f" : "")
            : g_strdup_printf("%lld", clang_EvalResult_getAsLongLong(result)));
    clang_EvalResult_dispose(result);
    return CXChildVisit_Continue;
}

// Whether every error is in a line of the checks. Others are for the reading of the kernels to
// report, and no value is to be trusted after them.
static bool fails_only_in_checks(CXTranslationUnit unit) {
    bool is_so = true;
    for (unsigned i = 0; i < clang_getNumDiagnostics(unit); i++) {
        CXDiagnostic diagnostic = clang_getDiagnostic(unit, i);
        CXString file;
        clang_getPresumedLocation(clang_getDiagnosticLocation(diagnostic), &file, NULL, NULL);
        g_autofree char *name = string_take(file);
        is_so &= clang_getDiagnosticSeverity(diagnostic) < CXDiagnostic_Error ||
                 g_str_has_suffix(name, NAMES_CHECKS_SUFFIX);
        clang_disposeDiagnostic(diagnostic);
    }
    return is_so;
}

// From cto_check_LINE to its value as text. NULL if the text has errors of its own.
static GHashTable *evaluate(const char *plain) {
    g_autofree char *runtime = path_installed("share/cutover/runtime");
    g_autofree char *text = g_strconcat(prelude, plain, NULL);
    const char *const flags[] = {
        "-xcl", "-cl-std=CL1.2", "--target=spir64", "-ferror-limit=0",
        "-I",   runtime,         "-resource-dir",   CUTOVER_CLANG_RESOURCES};
    struct CXUnsavedFile file = {"checks.cl", text, strlen(text)};
    CXIndex index = clang_createIndex(0, 0);
    CXTranslationUnit unit =
        clang_parseTranslationUnit(index, file.Filename, flags, G_N_ELEMENTS(flags), &file, 1,
                                   CXTranslationUnit_SkipFunctionBodies);
    GHashTable *values = unit && fails_only_in_checks(unit)
                             ? g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)
                             : NULL;
    if (values)
        clang_visitChildren(clang_getTranslationUnitCursor(unit), read_value, values);
    clang_disposeTranslationUnit(unit);
    clang_disposeIndex(index);
    return values;
}

bool checks_refresh(const KernelSource *source, bool *has_changed, GError **error) {
    g_autofree char *path = names_generated_file(source->path, NAMES_CHECKS_SUFFIX), *text = NULL;
    *has_changed = false;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        return !strstr(source->texts->pdata[0], path_name(path)) ||
               error_set(error,
                         "%s is missing, and only a migration can write it; restore it, or remove "
                         "the lines that include it",
                         path);
    if (!strings_contain(source->texts, text))
        return true;
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autoptr(GPtrArray) names = strings_create();
    for (char **line = lines; *line; line++)
        if (g_str_has_prefix(*line, CHECK_START))
            g_ptr_array_add(names, g_strndup(*line + strlen(CHECK_START),
                                             strcspn(*line + strlen(CHECK_START), ",")));
    g_autofree char *plain =
        names->len ? cto_expand(source->expander, (const char *const *)names->pdata) : NULL;
    g_autoptr(GHashTable) values = plain ? evaluate(plain) : NULL;
    if (!values)
        return true;
    g_autoptr(GString) updated = g_string_new(NULL);
    for (unsigned i = 0; lines[i]; i++) {
        g_auto(GStrv) parts = g_strsplit(lines[i], ", ", 3);
        g_autofree char *variable = g_strdup_printf("cto_check_%u", i + 1);
        const char *value = g_hash_table_lookup(values, variable);
        if (!g_str_has_prefix(lines[i], CHECK_START) || g_strv_length(parts) < 3)
            g_string_append_printf(updated, "%s%s", lines[i], lines[i + 1] ? "\n" : "");
        else if (value)
            g_string_append_printf(updated, "%s, %s, %s\n", parts[0], value, parts[2]);
    }
    *has_changed = !g_str_equal(updated->str, text);
    g_autoptr(GBytes) bytes = g_bytes_new_static(updated->str, updated->len);
    return !*has_changed || file_replace(path, bytes, PLAIN_FILE_MODE, error);
}

#define LOST_MARK "// The checks were deleted. A migration writes them again."

static bool is_placeholder(const char *path) {
    g_autofree char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) && strstr(text, LOST_MARK);
}

void checks_remove_placeholders(const OutputTree *tree, const char *out_root) {
    for (unsigned i = 0; i < tree->files->len; i++) {
        const OutputFile *file = tree->files->pdata[i];
        g_autofree char *path = g_build_filename(out_root, file->name, NULL);
        if (g_str_has_suffix(path, NAMES_CHECKS_SUFFIX) && is_placeholder(path))
            remove(path);
    }
}

bool checks_replace_missing(const char *kernel_file, GError **error) {
    static const char empty[] = CHECKS_OPENING "#else\n#endif\n" LOST_MARK "\n";
    g_autofree char *path = names_generated_file(kernel_file, NAMES_CHECKS_SUFFIX), *text = NULL;
    g_autofree char *way = names_generated_file(path_name(kernel_file), NAMES_CHECKS_SUFFIX);
    const bool was_lost = is_placeholder(path);
    if ((file_is_there(path) && !was_lost) ||
        !g_file_get_contents(kernel_file, &text, NULL, NULL) || !strstr(text, way))
        return true;
    g_autoptr(GBytes) original = record_original_of(path);
    if (original)
        return file_replace(path, original, PLAIN_FILE_MODE, error);
    if (was_lost)
        return true;
    g_autofree char *shown = path_for_display(path);
    fprintf(stderr,
            "cutover: warning: %s was deleted, so nothing compares the kernels' structs and "
            "constants with the host's; restore it from version control, or migrate again\n",
            shown);
    g_autoptr(GBytes) bytes = g_bytes_new_static(empty, strlen(empty));
    return file_replace(path, bytes, PLAIN_FILE_MODE, error);
}
