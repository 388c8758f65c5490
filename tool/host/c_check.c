// Looks in the C++ tree for constructs that C reads otherwise, then parses the edited text as C.
#include "host/c_check.h"

#include "base/paths.h"
#include "base/strings.h"
#include "host/c_initializers.h"
#include "parse/branches.h"
#include "parse/cursor.h"
#include "project/names.h"

#include <string.h>

enum { ERRORS_SHOWN = 20 };

typedef struct Check {
    const Unit *unit;
    Migration *migration;
} Check;

static bool is_pointer(CXType type) { return clang_getCanonicalType(type).kind == CXType_Pointer; }

// C has one function of each name, such as `int abs(int)` and `double sqrt(double)`. An overload
// for integers converts them to double as C does, and the classifying macros take any type.
static char *overload_difference(const Check *check, CXCursor call) {
    CXCursor callee = clang_getCursorReferenced(call);
    g_autofree char *name = cursor_spelling(callee);
    g_autofree char *symbol = string_take(clang_Cursor_getMangling(callee));
    const SourceFile *header = unit_expansion(check->unit, clang_getCursorLocation(callee)).file;
    CXType result = clang_getCanonicalType(clang_getCursorType(call));
    if (callee.kind != CXCursor_FunctionDecl || !header || !g_str_has_prefix(symbol, "_Z") ||
        unit_cursor_origin(check->unit, callee) != ORIGIN_SYSTEM || is_pointer(result) ||
        result.kind == CXType_Bool || result.kind == CXType_Int ||
        (result.kind == CXType_Double && strcmp(name, "abs") != 0) ||
        !string_is_any(path_name(header->path), "cmath", "std_abs.h", "cstdlib"))
        return NULL;
    g_autofree char *type = type_spelling(result);
    return g_strdup_printf("C++ calls the overload of '%s' that gives %s, and C has no overloads; "
                           "call the function for that type by its own name",
                           name, type);
}

static CXCursor skip_parentheses(CXCursor expression) {
    while (expression.kind == CXCursor_ParenExpr)
        expression = cursor_child(expression, 0);
    return expression;
}

static bool is_int_in_c(CXCursor operand) {
    bool is_operator = operand.kind == CXCursor_BinaryOperator ||
                       operand.kind == CXCursor_ConditionalOperator ||
                       (operand.kind == CXCursor_UnaryOperator &&
                        clang_getCursorUnaryOperatorKind(operand) == CXUnaryOperator_LNot);
    return operand.kind == CXCursor_CharacterLiteral ||
           operand.kind == CXCursor_CXXBoolLiteralExpr ||
           (is_operator && clang_Type_getSizeOf(clang_getCursorType(operand)) < (int)sizeof(int));
}

static char *difference_in_c(const Check *check, CXCursor cursor) {
    switch (cursor.kind) {
    case CXCursor_CallExpr: return overload_difference(check, cursor);
    case CXCursor_VarDecl:
    case CXCursor_CompoundLiteralExpr: return c_initializer_difference(check->unit, cursor);
    case CXCursor_UnaryExpr:
        return is_int_in_c(skip_parentheses(cursor_child(cursor, 0)))
                   ? g_strdup("in C this operand is an int, so its size differs; name the type")
                   : NULL;
    case CXCursor_StructDecl:
        return clang_isCursorDefinition(cursor) && clang_Cursor_isNull(cursor_child(cursor, 0))
                   ? g_strdup("an empty struct has size 1 in C++ and 0 in C; give it a member")
                   : NULL;
    case CXCursor_FunctionDecl:
        return clang_isCursorDefinition(cursor) && clang_Cursor_isFunctionInlined(cursor) &&
                       clang_Cursor_getStorageClass(cursor) == CX_SC_None
                   ? g_strdup("in C an inline function defines no symbol; make it static inline")
                   : NULL;
    default: return NULL;
    }
}

static enum CXChildVisitResult check_meaning(CXCursor cursor, CXCursor parent, CXClientData data) {
    const Check *check = data;
    if (parent.kind == CXCursor_TranslationUnit &&
        unit_cursor_origin(check->unit, cursor) != ORIGIN_USER)
        return CXChildVisit_Continue;
    g_autofree char *difference = difference_in_c(check, cursor);
    SourceLocation location = unit_location(check->unit, clang_getCursorLocation(cursor));
    if (difference && location.file && !edits_cover(check->migration->edits, location))
        migration_refuse(check->migration, location, "differs-in-c", "%s", difference);
    return CXChildVisit_Recurse;
}

static bool is_cplusplus(const Token *token, const void *unused G_GNUC_UNUSED) {
    return token_is(token, "__cplusplus");
}

// Linkage, and standard headers such as <stdbool.h> that make up for what C lacks.
static bool means_the_same_in_c(const Token *token) {
    g_autofree char *header = token_included_header(token);
    if (header)
        return g_str_has_prefix(header, "std") || g_str_has_prefix(header, "cstd");
    return token_is(token, "extern") || token_is(token, "\"C\"") || token_is(token, "{") ||
           token_is(token, "}");
}

// Code that only C sees was never parsed, so any CUDA in it has been reported already.
static void check_language_tests(const Check *check, const SourceFile *file) {
    g_autoptr(GPtrArray) branches = branches_of(file);
    for (unsigned i = 0; i < branches->len; i++) {
        const Branch *branch = branches->pdata[i];
        const Token *token = branch->body;
        while (token < branch->end && means_the_same_in_c(token))
            token = token->in_directive ? token_line_last(token) + 1 : token + 1;
        const Branch *first = branch->previous ? branch->previous : branch;
        if (token < branch->end && branch_depends_on(branch, is_cplusplus, NULL))
            migration_refuse(check->migration, source_begin(first->directive->range),
                             "differs-in-c", "as C, this takes another branch; keep one of them");
    }
}

// These words are keywords in C++, and need a header in C.
static void include_keyword_headers(const Check *check) {
    static const char *const headers[][2] = {
        {"bool", "stdbool.h"},     {"true", "stdbool.h"},     {"false", "stdbool.h"},
        {"alignas", "stdalign.h"}, {"alignof", "stdalign.h"},
    };
    const Unit *unit = check->unit;
    for (size_t i = 0; i < G_N_ELEMENTS(headers); i++) {
        g_autofree char *line = g_strdup_printf("#include <%s>\n", headers[i][1]);
        if (tokens_mention(unit->user_files, headers[i][0]) &&
            !strstr(unit->file->text, headers[i][1]))
            edits_insert_above(check->migration->edits, source_begin(tokens_of(unit->file)->range),
                               line);
    }
}

typedef struct EditedFile {
    const SourceFile *source;
    char *path;
    GString *text;
    GArray *kept; // Of KeptBytes.
} EditedFile;

static void edited_file_clear(EditedFile *file) {
    g_free(file->path);
    g_string_free(file->text, true);
    g_array_unref(file->kept);
}

// New text counts as the start of what it replaced.
static SourceLocation source_of(const GArray *files, CXSourceLocation location) {
    CXFile file;
    unsigned offset;
    clang_getFileLocation(location, &file, NULL, NULL, &offset);
    g_autofree char *name = string_take(clang_getFileName(file));
    g_autofree char *path = path_resolve(name, NULL);
    SourceLocation source = {g_array_index(files, EditedFile, 0).source, 0};
    for (unsigned i = 0; i < files->len; i++) {
        const EditedFile *edited = &g_array_index(files, EditedFile, i);
        for (unsigned j = 0; strcmp(edited->path, path) == 0 && j < edited->kept->len; j++) {
            KeptBytes kept = g_array_index(edited->kept, KeptBytes, j);
            if (kept.edited <= offset)
                source = (SourceLocation){edited->source,
                                          kept.source + MIN(offset - kept.edited, kept.length)};
        }
    }
    return source;
}

static void report_errors(const Check *check, CXTranslationUnit tree, const GArray *files) {
    unsigned shown = 0;
    for (unsigned i = 0; i < clang_getNumDiagnostics(tree) && shown < ERRORS_SHOWN; i++) {
        CXDiagnostic diagnostic = clang_getDiagnostic(tree, i);
        if (clang_getDiagnosticSeverity(diagnostic) < CXDiagnostic_Error)
            continue;
        g_autofree char *message = string_take(clang_getDiagnosticSpelling(diagnostic));
        migration_refuse(
            check->migration, source_of(files, clang_getDiagnosticLocation(diagnostic)), "not-c",
            "this is not C11 (%s); rewrite it, or keep C++ as the host language", message);
        shown++;
    }
}

static GPtrArray *c_arguments(const Unit *unit) {
    g_autofree char *headers = path_installed("include");
    GPtrArray *arguments = strings_create();
    strings_add(arguments, "-xc", "-std=gnu11", "-resource-dir", CUTOVER_CLANG_RESOURCES,
                "-idirafter", CUTOVER_COMPILER_HEADERS, "-isystem", headers, "-fno-spell-checking",
                "-Werror=c23-extensions", "-Werror=gnu-folding-constant",
                "-Wno-incompatible-pointer-types");
    for (unsigned i = 0; i < unit->command->flags->len; i++)
        if (flag_suits_language(unit->command->flags->pdata[i], LANGUAGE_C))
            strings_add(arguments, unit->command->flags->pdata[i]);
    return arguments;
}

static void parse_as_c(const Check *check) {
    const Unit *unit = check->unit;
    g_autoptr(GArray) files = g_array_new(false, false, sizeof(EditedFile));
    g_array_set_clear_func(files, (GDestroyNotify)edited_file_clear);
    g_autoptr(GArray) unsaved = g_array_new(false, false, sizeof(struct CXUnsavedFile));
    for (unsigned i = 0; i < unit->user_files->len; i++) {
        EditedFile file = {.source = unit->user_files->pdata[i],
                           .kept = g_array_new(false, false, sizeof(KeptBytes))};
        file.path = names_host_file(file.source->path, unit->settings);
        file.text = edits_apply(check->migration->edits, file.source, unit->diagnostics, file.kept);
        struct CXUnsavedFile entry = {file.path, file.text->str, file.text->len};
        g_array_append_val(files, file);
        g_array_append_val(unsaved, entry);
    }
    for (unsigned i = 0; i < check->migration->generated->len; i++) {
        const GeneratedFile *file = check->migration->generated->pdata[i];
        struct CXUnsavedFile entry = {file->path, file->text, strlen(file->text)};
        g_array_append_val(unsaved, entry);
    }
    g_autoptr(GPtrArray) arguments = c_arguments(unit);
    CXTranslationUnit tree =
        clang_parseTranslationUnit(unit->index, g_array_index(files, EditedFile, 0).path,
                                   (const char *const *)arguments->pdata, (int)arguments->len,
                                   (struct CXUnsavedFile *)(void *)unsaved->data, unsaved->len, 0);
    if (tree)
        report_errors(check, tree, files);
    else
        migration_refuse(check->migration, (SourceLocation){unit->file, 0}, "not-c",
                         "libclang could not parse the output as C");
    clang_disposeTranslationUnit(tree);
}

void c_check_unit(const Unit *unit, Migration *migration) {
    Check check = {unit, migration};
    include_keyword_headers(&check);
    // Earlier errors have left #error lines, which would only be reported again.
    if (diagnostics_count(migration->diagnostics, SEVERITY_ERROR) == 0)
        parse_as_c(&check);
    clang_visitChildren(clang_getTranslationUnitCursor(unit->host), check_meaning, &check);
    for (unsigned i = 0; i < unit->user_files->len; i++)
        check_language_tests(&check, unit->user_files->pdata[i]);
}
