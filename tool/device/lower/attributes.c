// Attributes whose arguments libclang shows only as text. The text is worked out where it is made
// of numbers, named constants and arithmetic. These are hints or lower bounds, so anything else is
// left out or rounded up.
#include "device/lower/context.h"

// More than any type of CUDA's needs.
enum { GENEROUS_ALIGNMENT = 128 };

enum { MACRO_DEPTH_LIMIT = 8 };

typedef struct {
    Lowering *lowering;
    const char *at;
    CXCursor instantiation; // Whose template arguments the text may name, or a zeroed cursor.
    const char *name;       // Being looked for.
    int64_t value;
    int depth; // Of macros.
    bool is_found, has_failed;
} Reader;

static bool take(Reader *reader, const char *text) {
    while (g_ascii_isspace(*reader->at))
        reader->at++;
    if (!g_str_has_prefix(reader->at, text))
        return false;
    reader->at += strlen(text);
    return true;
}

static int64_t read_expression(Reader *reader, int level);

static void read_macro(Reader *reader, CXCursor definition) {
    const SourceRange extent = unit_extent(lower_unit_of(reader->lowering, definition), definition);
    reader->has_failed |= reader->is_found || !extent.file || reader->depth == MACRO_DEPTH_LIMIT;
    reader->is_found = true;
    if (reader->has_failed)
        return;
    g_autofree char *text = source_copy(extent);
    Reader body = {.lowering = reader->lowering,
                   .at = text + strlen(reader->name),
                   .instantiation = reader->instantiation,
                   .depth = reader->depth + 1};
    reader->value = read_expression(&body, 0);
    reader->has_failed |= body.has_failed || *body.at;
}

static enum CXChildVisitResult find_constant(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                             CXClientData data) {
    Reader *reader = data;
    if (lower_is_library(reader->lowering, cursor))
        return CXChildVisit_Continue;
    if (cursor.kind == CXCursor_MacroDefinition && cursor_is_function(reader->instantiation) &&
        cursor_is_named(cursor, reader->name))
        read_macro(reader, cursor);
    if (cursor.kind == CXCursor_Namespace || cursor.kind == CXCursor_EnumDecl)
        return CXChildVisit_Recurse;
    if ((cursor.kind != CXCursor_VarDecl && cursor.kind != CXCursor_EnumConstantDecl) ||
        !cursor_is_named(cursor, reader->name))
        return CXChildVisit_Continue;
    const IrExpr *value = constant_fold(reader->lowering, cursor, ir_integer_type(8, true));
    reader->has_failed |= !value || reader->is_found; // Two of one name cannot be told apart.
    reader->is_found = true;
    reader->value = value ? (int64_t)value->integer : 0;
    return CXChildVisit_Continue;
}

static bool find_template_argument(Reader *reader) {
    if (!cursor_is_function(reader->instantiation))
        return false;
    g_autoptr(GArray) children =
        cursor_children(clang_getSpecializedCursorTemplate(reader->instantiation));
    for (unsigned i = 0, index = 0; i < children->len; i++) {
        const CXCursor child = g_array_index(children, CXCursor, i);
        if (child.kind == CXCursor_NonTypeTemplateParameter &&
            cursor_is_named(child, reader->name)) {
            reader->value = (int64_t)clang_Cursor_getTemplateArgumentUnsignedValue(
                reader->instantiation, index);
            return true;
        }
        index += child.kind >= CXCursor_TemplateTypeParameter &&
                 child.kind <= CXCursor_TemplateTemplateParameter;
    }
    return false;
}

static int64_t read_operand(Reader *reader) {
    if (take(reader, "(")) {
        const int64_t value = read_expression(reader, 0);
        reader->has_failed |= !take(reader, ")");
        return value;
    }
    const char *start = reader->at;
    while (g_ascii_isalnum(*reader->at) || *reader->at == '_')
        reader->at++;
    if (g_ascii_isdigit(*start))
        return g_ascii_strtoll(start, NULL, 0);
    reader->name = ir_format(reader->lowering->module, "%.*s", (int)(reader->at - start), start);
    if (find_template_argument(reader))
        return reader->value;
    reader->is_found = false;
    clang_visitChildren(
        clang_getTranslationUnitCursor(clang_Cursor_getTranslationUnit(reader->lowering->position)),
        find_constant, reader);
    reader->has_failed |= !reader->is_found;
    return reader->value;
}

static int64_t read_expression(Reader *reader, int level) {
    static const char *const OPERATORS[][2] = {{"<<", ">>"}, {"+", "-"}, {"*", "/"}};
    if (level == G_N_ELEMENTS(OPERATORS))
        return read_operand(reader);
    int64_t left = read_expression(reader, level + 1);
    for (;;) {
        const bool is_first = take(reader, OPERATORS[level][0]);
        if (reader->has_failed || (!is_first && !take(reader, OPERATORS[level][1])))
            return left;
        const int64_t right = read_expression(reader, level + 1);
        reader->has_failed |= left < 0 || left > INT32_MAX || right < 0 ||
                              right > (level == 0 ? 31 : INT32_MAX) || (level == 2 && !right);
        if (reader->has_failed)
            return 0;
        if (level == 0)
            left = is_first ? left << right : left >> right;
        else if (level == 1)
            left = is_first ? left + right : left - right;
        else
            left = is_first ? left * right : left / right;
    }
}

// The next argument, or 0 if it cannot be worked out.
static int read_argument(Reader *reader) {
    const int64_t value = read_expression(reader, 0);
    reader->has_failed |= !take(reader, ",") && !take(reader, ")");
    return reader->has_failed || value < 0 || value > INT32_MAX ? 0 : (int)value;
}

static const char *arguments_of(const char *printed, const char *opening) {
    const char *found = strstr(printed, opening);
    return found ? found + strlen(opening) : NULL;
}

// clang prints a template without its attributes, so these arguments are read from the source.
static const char *written_bounds(Lowering *lowering, CXCursor function) {
    g_autoptr(GArray) children = cursor_children(function);
    for (unsigned i = 0; i < children->len; i++) {
        const CXCursor child = g_array_index(children, CXCursor, i);
        const SourceLocation use =
            unit_expansion(lower_unit_of(lowering, child), clang_getCursorLocation(child));
        const Token *name = clang_isAttribute(child.kind) && use.file ? token_at(use) : NULL;
        if (name && token_is(name, "__launch_bounds__"))
            return use.file->text + name[1].range.end;
    }
    return NULL;
}

void attributes_of_function(Lowering *lowering, CXCursor cursor, IrFunction *function) {
    if (!clang_Cursor_hasAttrs(cursor) || function->declaration.is_library)
        return;
    const char *printed = lower_printed(lowering, cursor, false);
    function->is_force_inline = strstr(printed, "((always_inline))");
    function->is_no_inline = strstr(printed, "((noinline))");
    Reader reader = {.lowering = lowering, .at = arguments_of(printed, "((launch_bounds(")};
    if (!reader.at) {
        reader.at = written_bounds(lowering, cursor);
        reader.instantiation = cursor;
    }
    if (!reader.at)
        return;
    function->max_threads = read_argument(&reader);
    if (function->max_threads && reader.at[-1] == ',')
        function->min_blocks = read_argument(&reader);
}

int64_t attributes_alignment(Lowering *lowering, CXCursor variable) {
    if (!cursor_has_child(variable, CXCursor_AlignedAttr))
        return 0;
    const char *printed = lower_printed(lowering, variable, false);
    Reader reader = {.lowering = lowering, .at = arguments_of(printed, "((aligned(")};
    if (!reader.at)
        reader.at = arguments_of(printed, "alignas(");
    const int alignment = reader.at ? read_argument(&reader) : 0;
    return alignment ? alignment : GENEROUS_ALIGNMENT;
}

int attributes_unroll(Lowering *lowering, CXCursor attributed_statement) {
    const Token *first = source_first_token(lowering, attributed_statement);
    if (!first) // _Pragma
        return IR_UNROLL_FULL;
    if (!token_starts_directive(first, "pragma"))
        return 0;
    const Token *keyword = first + 2, *last = token_line_last(first);
    if (!token_is(keyword, "unroll"))
        return token_is(keyword, "nounroll");
    if (last == keyword)
        return IR_UNROLL_FULL;
    const SourceRange count = {first->range.file, keyword[1].range.begin, last->range.end};
    const char *text = lower_keep(lowering, source_copy(count));
    Reader reader = {.lowering = lowering, .at = ir_format(lowering->module, "%s)", text)};
    return read_argument(&reader);
}
