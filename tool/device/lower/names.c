// Readable C names for what C++ names by scope, template arguments or operator symbol:
// Packet<float>::operator[] is Packet_float_at. They need not be unique.
#include "device/lower/calls.h"
#include "device/lower/source.h"
#include "device/lower/types.h"
#include "device/lower/variables.h"

enum { LAMBDA_RULE = 0 };

static const struct {
    const char *pattern, *replacement;
} SIMPLIFICATIONS[] = {
    [LAMBDA_RULE] = {"\\(lambda at (.*?):(\\d+):(\\d+)\\)", "lambda"},
    {"\\((unnamed|anonymous) (struct|union|class|enum)?( ?at .*?:\\d+:\\d+)?\\)", "unnamed"},
    {"(\\(anonymous namespace\\)|\\b\\w+)::", ""},
    {"\\b(const|volatile|struct|class|enum|__restrict)\\b", ""},
    {"\\b__(nv_)?(half|bfloat16|fp8)", "\\2"},
    {"\\bunsigned ", "u"},
    {"\\blong long\\b", "llong"},
    {"\\bsigned char\\b", "schar"},
    {"\\b(\\d+)U?L*\\b", "\\1"},
    {"\\*", " pointer"},
    {"-(?=\\d)", "minus"},
    {"[^A-Za-z0-9_]+", "_"},
    {"^_+|_+$", ""},
};

static const struct {
    const char *symbol, *word;
} OPERATORS[] = {
    {"()", "call"},       {"[]", "at"},
    {"->", "arrow"},      {"=", "assign"},
    {"+", "add"},         {"-", "subtract"},
    {"*", "multiply"},    {"/", "divide"},
    {"%", "remainder"},   {"&", "and"},
    {"|", "or"},          {"^", "xor"},
    {"<<", "shift_left"}, {">>", "shift_right"},
    {"~", "complement"},  {"!", "not"},
    {"==", "equal"},      {"!=", "not_equal"},
    {"<", "less"},        {">", "greater"},
    {"<=", "less_equal"}, {">=", "greater_equal"},
    {"&&", "both"},       {"||", "either"},
    {"++", "increment"},  {"--", "decrement"},
    {",", "comma"},       {"<=>", "compare"},
};

GPtrArray *name_compile_simplifications(void) {
    GPtrArray *regexes = g_ptr_array_new_with_free_func((GDestroyNotify)g_regex_unref);
    for (unsigned i = 0; i < G_N_ELEMENTS(SIMPLIFICATIONS); i++)
        g_ptr_array_add(regexes, g_regex_new(SIMPLIFICATIONS[i].pattern, G_REGEX_RAW, 0, NULL));
    return regexes;
}

static const char *simplify(Lowering *lowering, const char *text) {
    text = edit_without_deep_arguments(lowering->module, text);
    for (unsigned i = 0; i < G_N_ELEMENTS(SIMPLIFICATIONS); i++)
        text = lower_keep(lowering, g_regex_replace(lowering->simplifications->pdata[i], text, -1,
                                                    0, SIMPLIFICATIONS[i].replacement, 0, NULL));
    return text;
}

// The variable that the lambda at this place initializes, or the function that it is written in.
static const char *lambda_owner(Lowering *lowering, CXTranslationUnit tree,
                                const GMatchInfo *place) {
    g_auto(GStrv) parts = g_match_info_fetch_all(place);
    const CXSourceLocation at = clang_getLocation(tree, clang_getFile(tree, parts[1]),
                                                  (unsigned)strtoul(parts[2], NULL, 10),
                                                  (unsigned)strtoul(parts[3], NULL, 10));
    CXCursor owner = clang_getCursorSemanticParent(clang_getCursor(tree, at));
    for (; clang_isDeclaration(owner.kind); owner = clang_getCursorSemanticParent(owner)) {
        const char *name = lower_spelling(lowering, owner);
        if (*name && !strpbrk(name, "( ") && !g_str_has_prefix(name, "__"))
            return name;
    }
    return "";
}

// Turns each of clang's "(lambda at file:1:2)" into a name such as "square_lambda".
static const char *name_lambdas(Lowering *lowering, CXCursor context, const char *text) {
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(lowering->simplifications->pdata[LAMBDA_RULE], text, 0, &match))
        return text;
    int begin = 0, end = 0;
    g_match_info_fetch_pos(match, 0, &begin, &end);
    const char *owner = lambda_owner(lowering, clang_Cursor_getTranslationUnit(context), match);
    return ir_format(lowering->module, "%.*s%s lambda%s", begin, text, owner,
                     name_lambdas(lowering, context, text + end));
}

const char *name_of_class(Lowering *lowering, CXType type) {
    const char *spelling = lower_keep(lowering, type_spelling(clang_getCanonicalType(type)));
    const CXCursor declaration = clang_getTypeDeclaration(clang_getCanonicalType(type));
    // Keeps `half`, which OpenCL C reserves, apart from CUDA's class.
    if (g_str_has_prefix(spelling, "__") && lower_is_library(lowering, declaration))
        return ir_format(lowering->module, "cto_%s", simplify(lowering, spelling));
    return simplify(lowering, name_lambdas(lowering, declaration, spelling));
}

// "<float, 3>", or "" for a function that is no specialization.
static const char *template_arguments(Lowering *lowering, CXCursor function) {
    return name_lambdas(lowering, function,
                        lower_keep(lowering, decl_template_arguments(function)));
}

const char *name_signature(Lowering *lowering, CXCursor function) {
    return ir_format(lowering->module, "%s%s",
                     lower_keep(lowering, cursor_qualified_name(function)),
                     template_arguments(lowering, function));
}

static const char *operator_word(Lowering *lowering, CXCursor function, const char *symbol) {
    const int operands = clang_Cursor_getNumArguments(function) + function_has_self(function);
    if (operands == 1 && (g_str_equal(symbol, "-") || g_str_equal(symbol, "*")))
        return *symbol == '-' ? "negate" : "dereference";
    for (unsigned i = 0; i < G_N_ELEMENTS(OPERATORS); i++)
        if (g_str_equal(symbol, OPERATORS[i].symbol))
            return OPERATORS[i].word;
    if (*symbol == '"')
        return ir_format(lowering->module, "literal_%s", simplify(lowering, symbol));
    if (!g_str_has_suffix(symbol, "="))
        return "operator";
    const char *plain = ir_format(lowering->module, "%.*s", (int)strlen(symbol) - 1, symbol);
    return ir_format(lowering->module, "%s_assign", operator_word(lowering, function, plain));
}

static const char *record_name(Lowering *lowering, CXType type) {
    return class_lower(lowering, type)->type->record->declaration.name;
}

// A free operator is named after the first class among its parameters.
static const char *operand_class(Lowering *lowering, CXCursor function) {
    for (int i = 0; i < clang_Cursor_getNumArguments(function); i++) {
        const CXType type = clang_getCanonicalType(
            clang_getNonReferenceType(node_type(clang_Cursor_getArgument(function, (unsigned)i))));
        if (type.kind == CXType_Record)
            return record_name(lowering, type);
    }
    return NULL;
}

// A library's overloads are told apart by their parameters, where its callers name no arguments.
static bool deduces_arguments(Lowering *lowering, CXCursor function) {
    const CXCursor pattern = clang_getSpecializedCursorTemplate(function);
    const char *type = lower_keep(lowering, type_spelling(clang_getCursorType(pattern)));
    const char *first = lower_spelling(lowering, cursor_child(pattern, 0));
    return *first && strchr(type, '(') && edit_mentions(strchr(type, '('), first);
}

const char *name_of_function(Lowering *lowering, CXCursor function) {
    IrModule *module = lowering->module;
    const char *name = lower_spelling(lowering, function);
    const CXCursor parent = clang_getCursorSemanticParent(function);
    const char *owner =
        lower_is_class_cursor(parent) ? record_name(lowering, clang_getCursorType(parent)) : NULL;
    const size_t prefix = strlen("operator");
    if (function.kind == CXCursor_Constructor) {
        name = clang_CXXConstructor_isCopyConstructor(function)   ? "copy"
               : clang_CXXConstructor_isMoveConstructor(function) ? "move"
                                                                  : "init";
    } else if (function.kind == CXCursor_ConversionFunction) {
        name = ir_format(module, "to_%s", simplify(lowering, name + prefix));
    } else if (g_str_has_prefix(name, "operator") && g_ascii_ispunct(name[prefix]) &&
               name[prefix] != '_') {
        name = operator_word(lowering, function, name + prefix);
        owner = owner ? owner : operand_class(lowering, function);
    } else if (g_str_has_prefix(name, "operator ")) {
        name = simplify(lowering, name);
    }
    if (owner)
        name = ir_format(module, "%s_%s", owner, name);
    const char *arguments = template_arguments(lowering, function);
    if (!*arguments ||
        (lower_is_library(lowering, function) && deduces_arguments(lowering, function)))
        return name;
    arguments = simplify(lowering, arguments);
    return *arguments ? ir_format(module, "%s_%s", name, arguments) : name;
}

const char *name_of_value(Lowering *lowering, CXCursor declaration) {
    if (declaration.kind == CXCursor_UnexposedDecl && statics_is_symbol(declaration))
        return simplify(lowering, lower_keep(lowering, cursor_variable_name(declaration)));
    const char *name = lower_spelling(lowering, declaration);
    CXCursor parent = clang_getCursorSemanticParent(declaration);
    if (parent.kind == CXCursor_EnumDecl && !clang_EnumDecl_isScoped(parent))
        parent = clang_getCursorSemanticParent(parent);
    if (parent.kind != CXCursor_EnumDecl && !lower_is_class_cursor(parent))
        return name;
    return ir_format(lowering->module, "%s_%s",
                     name_of_class(lowering, clang_getCursorType(parent)), name);
}

const char *name_template_arguments(Lowering *lowering, CXCursor declaration) {
    g_auto(GStrv) parts =
        g_strsplit(lower_keep(lowering, decl_template_bindings(declaration)), "\n", 0);
    const char *text = "";
    for (char **pair = parts; pair[0] && pair[1]; pair += 2)
        text = ir_format(
            lowering->module, "%s%s=%s,", text, pair[0],
            strpbrk(pair[1], " :<&-'.") || *pair[1] == '_' ? simplify(lowering, pair[1]) : pair[1]);
    return text;
}
