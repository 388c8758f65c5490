// Starts from clang's own printing, and mends what a host compiler would not take: CUDA's type
// names, unnamed namespaces, lambdas, and function templates as arguments.
#include "host/kernels/spelling.h"

#include "clang/tree.h"

enum { DEPTH_LIMIT = 32 };

typedef struct Speller {
    KernelContext *context;
    GString *text;
} Speller;

static enum CXVisitorResult append_field(CXCursor field, CXClientData fields) {
    g_array_append_val(fields, field);
    return CXVisit_Continue;
}

GArray *type_fields(CXType record) {
    GArray *fields = g_array_new(false, false, sizeof(CXCursor));
    clang_Type_visitFields(record, append_field, fields);
    return fields;
}

static void mend_closures(const Speller *speller, CXType type, int depth) {
    type = clang_getCanonicalType(type);
    if (depth > DEPTH_LIMIT || !strstr(speller->text->str, "(lambda at "))
        return;
    if (is_closure(type)) {
        g_autofree char *printed = type_spelling(clang_getUnqualifiedType(type));
        g_autofree char *replacement = closure_replace(speller->context, type);
        if (replacement)
            g_string_replace(speller->text, printed, replacement, 0);
    } else if (type.kind == CXType_Pointer) {
        mend_closures(speller, clang_getPointeeType(type), depth + 1);
    }
    for (int i = 0; i < clang_Type_getNumTemplateArguments(type); i++)
        mend_closures(speller, clang_Type_getTemplateArgumentAsType(type, i), depth + 1);
}

// Applies the rules to the names of CUDA's types and enumerators.
static char *finish(const Speller *speller) {
    g_string_replace(speller->text, "(anonymous namespace)::", "", 0);
    GString *mended = g_string_new("");
    for (const char *at = speller->text->str; *at;) {
        size_t length = strspn(at, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_");
        g_autofree char *word = g_strndup(at, MAX(length, 1));
        const Rule *rule = rules_find(speller->context->unit->rules, word);
        bool applies = rule && rule->out && rule->kind != RULE_API && rule->kind != RULE_MACRO;
        g_string_append(mended, applies ? rule->out : word);
        at += strlen(word);
    }
    g_string_free(speller->text, true);
    return g_string_free(mended, false);
}

char *spell_type(KernelContext *context, CXType type) {
    type = clang_getUnqualifiedType(clang_getCanonicalType(type));
    g_autofree char *printed = type_spelling(type);
    Speller speller = {context, g_string_new(printed)};
    mend_closures(&speller, type, 0);
    return finish(&speller);
}

char *spell_variable(KernelContext *context, CXCursor variable) {
    g_autofree char *name = cursor_variable_name(variable);
    return variable.kind == CXCursor_VarDecl ? g_steal_pointer(&name)
                                             : finish(&(Speller){context, g_string_new(name)});
}

bool is_asserted_meaning(const KernelContext *context, CXType canonical) {
    if (canonical.kind != CXType_Record)
        return canonical.kind >= CXType_UChar && canonical.kind <= CXType_Double;
    return unit_cursor_origin(context->unit, clang_getTypeDeclaration(canonical)) ==
               ORIGIN_DECLARATIONS &&
           clang_Type_getNumTemplateArguments(canonical) < 0;
}

// `const floatX *` or `size_t` as the author wrote it, where the typedef is global. Else NULL.
static char *spell_with_alias(KernelContext *context, CXType written) {
    const bool is_pointer = written.kind == CXType_Pointer;
    const CXType named = is_pointer ? clang_getPointeeType(written) : written;
    const CXCursor alias = type_typedef(named);
    const CXType meaning = clang_getCanonicalType(named);
    if (clang_getCursorSemanticParent(alias).kind != CXCursor_TranslationUnit ||
        !is_asserted_meaning(context, meaning) || clang_isVolatileQualifiedType(meaning))
        return NULL;
    g_autofree char *name = cursor_spelling(alias);
    GString *text = g_string_new(is_pointer && clang_isConstQualifiedType(meaning) ? "const " : "");
    g_string_append_printf(text, "%s%s", name, is_pointer ? " *" : "");
    return finish(&(Speller){context, text});
}

char *spell_parameters(KernelContext *context, CXCursor kernel) {
    GString *text = g_string_new("(");
    CXType function = clang_getCursorType(kernel);
    // C needs the `struct` that the author wrote, and C++ the namespace that they could leave out.
    if (!context->is_c)
        function = clang_getCanonicalType(function);
    for (int i = 0; i < clang_getNumArgTypes(function); i++) {
        CXType type = clang_getArgType(function, i);
        g_autofree char *printed = type_spelling(type);
        g_autofree char *spelled =
            context->is_c ? finish(&(Speller){context, g_string_new(printed)})
                          : spell_with_alias(
                                context, clang_getCursorType(clang_Cursor_getArgument(kernel, i)));
        if (!spelled)
            spelled = spell_type(context, type);
        g_string_append_printf(text, "%s%s", i ? ", " : "", spelled);
    }
    return g_string_free(g_string_append(text, context->is_c && text->len == 1 ? "void)" : ")"),
                         false);
}

// Copies <...>, less the brackets that clang prints around a pack.
static char *copy_arguments(const char *begin) {
    GString *text = g_string_new("<");
    int angles = 1, parentheses = 0;
    bool is_in_pack = false;
    for (const char *at = begin + 1; *at && angles > 0; at++) {
        if (at[0] == '\'' && at[1] && at[2] == '\'') {
            g_string_append_len(text, at, 3);
            at += 2;
            continue;
        }
        parentheses += (*at == '(') - (*at == ')');
        if (!parentheses && angles == 1 && *at == '<' && strchr("< ", at[-1])) {
            is_in_pack = true;
        } else if (!parentheses && angles == 1 && *at == '>' && is_in_pack) {
            is_in_pack = false;
        } else {
            angles += parentheses ? 0 : (*at == '<') - (*at == '>');
            g_string_append_c(text, *at);
        }
    }
    g_string_replace(text, ", >", ">", 0);
    return g_string_free(text, false);
}

// The <...> of a function template's specialization, as clang prints them; or "".
static char *printed_arguments(CXCursor function) {
    CXPrintingPolicy policy = clang_getCursorPrintingPolicy(function);
    clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_TerseOutput, 1);
    clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_PolishForDeclaration, 1);
    g_autofree char *head = string_take(clang_getCursorPrettyPrinted(function, policy));
    clang_PrintingPolicy_dispose(policy);

    g_autofree char *name = cursor_spelling(function);
    g_autofree char *opening = g_strdup_printf(" %s<", name);
    const char *begin = strstr(head, opening);
    if (!begin || clang_Cursor_isNull(clang_getSpecializedCursorTemplate(function)))
        return g_strdup("");
    return copy_arguments(begin + strlen(opening) - 1);
}

// A substituted template parameter is a nameless reference whose child is the argument.
static enum CXChildVisitResult find_function_arguments(CXCursor cursor, CXCursor parent,
                                                       CXClientData functions) {
    CXCursor used = clang_getCursorReferenced(cursor);
    bool is_argument =
        cursor.kind == CXCursor_DeclRefExpr && used.kind == CXCursor_FunctionDecl &&
        (parent.kind == CXCursor_DeclRefExpr || parent.kind == CXCursor_UnexposedExpr ||
         parent.kind == CXCursor_UnaryOperator);
    if (is_argument && !clang_Cursor_isNull(clang_getSpecializedCursorTemplate(used)))
        g_hash_table_add(functions, cursor_copy(used));
    return CXChildVisit_Recurse;
}

// clang prints the argument modulo<97> as &modulo. The kernel's body shows which one it is.
static void mend_function_arguments(const Speller *speller, CXCursor kernel) {
    if (!strchr(speller->text->str, '&'))
        return;
    g_autoptr(GHashTable) functions = cursor_table_create(NULL);
    clang_visitChildren(kernel, find_function_arguments, functions);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, functions);
    for (CXCursor *function; g_hash_table_iter_next(&iterator, (void **)&function, NULL);) {
        g_autofree char *name = cursor_qualified_name(*function);
        g_autofree char *arguments = printed_arguments(*function);
        for (const char *end = ",>"; *end; end++) {
            g_autofree char *bare = g_strdup_printf("&%s%c", name, *end);
            g_autofree char *full = g_strdup_printf("&%s%s%c", name, arguments, *end);
            g_string_replace(speller->text, bare, full, 0);
        }
    }
}

char *spell_kernel(KernelContext *context, CXCursor kernel) {
    g_autofree char *name = cursor_qualified_name(kernel);
    g_autofree char *arguments = printed_arguments(kernel);
    Speller speller = {context, g_string_append(g_string_new(name), arguments)};
    mend_function_arguments(&speller, kernel);
    for (int i = 0; i < clang_Cursor_getNumTemplateArguments(kernel); i++)
        mend_closures(&speller, clang_Cursor_getTemplateArgumentType(kernel, i), 0);
    for (int i = 0; i < clang_Cursor_getNumArguments(kernel); i++)
        mend_closures(&speller, clang_getCursorType(clang_Cursor_getArgument(kernel, i)), 0);
    char *spelled = finish(&speller);
    if (strstr(spelled, "(lambda at ") || strstr(spelled, "(unnamed "))
        g_clear_pointer(&spelled, g_free);
    return spelled;
}
