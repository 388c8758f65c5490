// The kernel file has its own copy of the structs and constants that it shares with host code.
// These assertions make the host's build fail when its copy is no longer what was migrated. What
// checks.h takes needs none here.
#include "host/kernels/spelling.h"

#include "base/strings.h"
#include "device/ir/walk.h"
#include "host/kernels/checks.h"
#include "clang/tree.h"

enum { MACRO_DEPTH_LIMIT = 32 };

typedef struct Asserter {
    KernelContext *context;
    GString *text;
    GHashTable *seen; // The spellings of types, and the names of constants.
    Checks *checks;
} Asserter;

static bool is_nameable(CXCursor record) {
    for (CXCursor scope = record; clang_isDeclaration(scope.kind);
         scope = clang_getCursorSemanticParent(scope))
        if (cursor_is_function(scope) || clang_getCXXAccessSpecifier(scope) > CX_CXXPublic)
            return false;
    return !clang_Cursor_isAnonymous(record);
}

static enum CXVisitorResult count_base(CXCursor base G_GNUC_UNUSED, CXClientData count) {
    ++*(unsigned *)count;
    return CXVisit_Continue;
}

// Only then does the language promise that offsetof works.
static bool has_standard_layout(CXType record, const GArray *fields, int depth) {
    unsigned bases = 0;
    clang_visitCXXBaseClasses(record, count_base, &bases);
    for (unsigned i = 0; i < fields->len && !bases; i++) {
        CXCursor field = g_array_index(fields, CXCursor, i);
        CXType type = clang_getCanonicalType(clang_getCursorType(field));
        g_autoptr(GArray) inner = type_fields(type);
        if (clang_getCXXAccessSpecifier(field) > CX_CXXPublic ||
            type.kind == CXType_LValueReference ||
            (i == 0 && clang_Cursor_getOffsetOfField(field)) ||
            (type.kind == CXType_Record && depth && !has_standard_layout(type, inner, depth - 1)))
            return false;
    }
    return !bases;
}

// C names a struct by its tag, unless it has only a typedef.
static char *spell_record(const Asserter *asserter, CXType record) {
    char *name = spell_type(asserter->context, record);
    CXCursor declaration = clang_getTypeDeclaration(record);
    const Token *token = name_token(asserter->context, declaration);
    if (!asserter->context->is_c || !token || !token_is(token, name))
        return name;
    g_autofree char *tag = name;
    return g_strconcat(declaration.kind == CXCursor_UnionDecl ? "union " : "struct ", tag, NULL);
}

static void assert_layout(Asserter *asserter, CXType type) {
    if (type.kind == CXType_Invalid)
        return;
    type = clang_getUnqualifiedType(clang_getCanonicalType(type));
    if (type.kind == CXType_Pointer)
        assert_layout(asserter, clang_getPointeeType(type));
    if (type.kind == CXType_ConstantArray || type.kind == CXType_IncompleteArray)
        assert_layout(asserter, clang_getArrayElementType(type));
    CXCursor declaration = clang_getTypeDeclaration(type);
    if (type.kind != CXType_Record || clang_Type_getSizeOf(type) < 0 ||
        unit_cursor_origin(asserter->context->unit, declaration) != ORIGIN_USER ||
        !g_hash_table_add(asserter->seen, type_spelling(type)))
        return;

    g_autoptr(GArray) fields = type_fields(type);
    SourceLocation location =
        unit_location(asserter->context->unit, clang_getCursorLocation(declaration));
    if (is_nameable(declaration) && fields->len &&
        !edits_cover(asserter->context->edits, location)) {
        g_autofree char *name = spell_record(asserter, type);
        bool has_offsets =
            declaration.kind != CXCursor_UnionDecl && has_standard_layout(type, fields, 8);
        if (checks_add_layout(asserter->checks, type, name, has_offsets))
            has_offsets = false;
        else
            g_string_append_printf(asserter->text, "CTO_ASSERT_SIZE(%lld, %s);\n",
                                   clang_Type_getSizeOf(type), name);
        // The first field's offset follows from the others'.
        for (unsigned i = 1; has_offsets && i < fields->len; i++) {
            CXCursor field = g_array_index(fields, CXCursor, i);
            g_autofree char *field_name = cursor_spelling(field);
            if (*field_name && !strchr(field_name, '(') && !clang_Cursor_isBitField(field))
                g_string_append_printf(asserter->text, "CTO_ASSERT_OFFSET(%lld, %s, %s);\n",
                                       clang_Cursor_getOffsetOfField(field) / 8, field_name, name);
        }
    }
    for (unsigned i = 0; i < fields->len; i++)
        assert_layout(asserter, clang_getCursorType(g_array_index(fields, CXCursor, i)));
}

static bool is_defined_in_removed_code(const KernelContext *context, const char *name) {
    const GArray *definitions = g_hash_table_lookup(context->macros, name);
    CXSourceLocation location = clang_getCursorLocation(g_array_index(definitions, CXCursor, 0));
    return edits_cover(context->edits, unit_spelling(context->unit, location));
}

static bool is_ever_undefined(const KernelContext *context, const char *name) {
    const GPtrArray *files = context->unit->user_files;
    for (unsigned i = 0; i < files->len; i++)
        for (const Token *token = tokens_of(g_ptr_array_index(files, i)); token->kind != TOKEN_END;
             token++)
            if (token_starts_directive(token, "undef") && token_is(token + 2, name))
                return true;
    return false;
}

// Appends a macro's body with the macros in it expanded. False unless it has one definition for the
// whole file, made only of literals, keywords, operators and other such macros.
static bool append_expansion(const KernelContext *context, GString *text, const char *name,
                             int depth) {
    const GArray *definitions = g_hash_table_lookup(context->macros, name);
    if (!definitions || definitions->len != 1 || depth > MACRO_DEPTH_LIMIT || text->len > 200)
        return false;
    CXCursor definition = g_array_index(definitions, CXCursor, 0);
    if (clang_Cursor_isMacroFunctionLike(definition) || is_ever_undefined(context, name) ||
        is_defined_in_removed_code(context, name))
        return false;

    CXTranslationUnit host = context->unit->host;
    CXToken *tokens;
    unsigned count;
    clang_tokenize(host, clang_getCursorExtent(definition), &tokens, &count);
    bool is_constant = count > 1;
    for (unsigned i = 1; i < count && is_constant; i++) {
        g_autofree char *word = string_take(clang_getTokenSpelling(host, tokens[i]));
        if (i > 1 && !g_str_has_suffix(text->str, "(") && *word != ')')
            g_string_append_c(text, ' ');
        if (clang_getTokenKind(tokens[i]) == CXToken_Identifier)
            is_constant = append_expansion(context, text, word, depth + 1);
        else if (clang_getTokenKind(tokens[i]) != CXToken_Comment)
            g_string_append(text, word);
    }
    clang_disposeTokens(host, tokens, count);
    return is_constant;
}

bool append_integer_value(GString *text, CXCursor declaration) {
    if (declaration.kind == CXCursor_EnumConstantDecl) {
        CXType type = clang_getCanonicalType(
            clang_getEnumDeclIntegerType(clang_getCursorSemanticParent(declaration)));
        g_string_append_printf(text, "%lld",
                               is_unsigned(type)
                                   ? (long long)clang_getEnumConstantDeclUnsignedValue(declaration)
                                   : clang_getEnumConstantDeclValue(declaration));
        return true;
    }
    CXEvalResult result =
        declaration.kind == CXCursor_VarDecl ? clang_Cursor_Evaluate(declaration) : NULL;
    bool is_integer = result && clang_EvalResult_getKind(result) == CXEval_Int;
    if (is_integer)
        g_string_append_printf(text, "%lld", clang_EvalResult_getAsLongLong(result));
    if (result)
        clang_EvalResult_dispose(result);
    return is_integer;
}

static bool can_name_at_end(const KernelContext *context, CXCursor cursor) {
    return !edits_cover(context->edits,
                        unit_location(context->unit, clang_getCursorLocation(cursor))) &&
           is_nameable(cursor) && !is_in_template(cursor);
}

// The host's declaration that is written where an IR declaration was, if the end of the file can
// name it. Else a null cursor.
static CXCursor host_declaration(const KernelContext *context, const IrDeclaration *wanted) {
    FOR_EACH_DECLARATION(context, declaration) {
        CXCursor cursor = declaration->cursor;
        SourceLocation location = unit_location(context->unit, clang_getCursorLocation(cursor));
        if (location.file && source_line(location) == wanted->origin.line &&
            source_column(location) == wanted->origin.column &&
            g_strcmp0(location.file->path, wanted->origin.file) == 0 &&
            can_name_at_end(context, cursor))
            return cursor;
    }
    return clang_getNullCursor();
}

// An enumerator or a const variable.
static void assert_declared_constant(Asserter *asserter, const IrConstant *constant) {
    bool is_c = asserter->context->is_c;
    CXCursor cursor = host_declaration(asserter->context, &constant->declaration);
    g_autoptr(GString) value = g_string_new("");
    const bool is_integer = append_integer_value(value, cursor);
    if (!is_integer && cursor.kind != CXCursor_VarDecl)
        return;
    g_autofree char *word = cursor_spelling(cursor);
    if (g_hash_table_contains(asserter->context->macros, word)) // It may hide the constant by now.
        return;
    const bool is_assertable =
        is_c ? cursor.kind == CXCursor_EnumConstantDecl : is_integer || decl_is_constexpr(cursor);
    g_autofree char *name = is_c ? g_strdup(word) : cursor_qualified_name(cursor);
    if (g_hash_table_add(asserter->seen, g_strdup(name)) &&
        !checks_add_constant(asserter->checks, constant, name, is_assertable) && is_assertable &&
        is_integer)
        g_string_append_printf(asserter->text, "CTO_ASSERT_INTEGER(%s, %s);\n", name, value->str);
}

static bool is_first_sight(Asserter *asserter, const void *node) {
    return g_hash_table_add(asserter->seen, g_strdup_printf("%p", node));
}

static void assert_alias(Asserter *asserter, const IrAlias *alias) {
    CXCursor cursor = host_declaration(asserter->context, &alias->declaration);
    CXType type = clang_getCanonicalType(clang_getCursorType(cursor));
    if ((cursor.kind != CXCursor_TypedefDecl && cursor.kind != CXCursor_TypeAliasDecl) ||
        !is_asserted_meaning(asserter->context, type) || clang_isVolatileQualifiedType(type))
        return;
    g_autofree char *name = cursor_qualified_name(cursor);
    g_autofree char *meaning = spell_type(asserter->context, type);
    if (g_hash_table_add(asserter->seen, g_strdup(name)))
        g_string_append_printf(asserter->text, "CTO_ASSERT_TYPE(%s, %s%s);\n", name,
                               clang_isConstQualifiedType(type) ? "const " : "", meaning);
}

static void visit_type(Asserter *asserter, const IrType *type);

static void visit_expression(IrExpr **slot, void *data) {
    Asserter *asserter = data;
    visit_type(asserter, (*slot)->type);
    const IrConstant *constant = (*slot)->kind == IR_CONSTANT ? (*slot)->constant : NULL;
    if (!constant || constant->is_local || constant->declaration.is_library ||
        !is_first_sight(asserter, constant))
        return;
    IrExpr *value = constant->value;
    ir_walk_expr(&value, &(IrVisitor){.expr = visit_expression, .data = asserter});
    if (constant->is_undefined_on_host) {
        string_set_add(asserter->seen, constant->declaration.name);
        return;
    }
    if (!constant->is_macro) {
        assert_declared_constant(asserter, constant);
        return;
    }
    const char *name = constant->declaration.name;
    g_autoptr(GString) expansion = g_string_new("");
    // In C a static assertion takes integers only.
    const bool is_assertable = !asserter->context->is_c || value->type->kind != IR_FLOAT;
    if (append_expansion(asserter->context, expansion, name, 0) &&
        g_hash_table_add(asserter->seen, g_strdup(name)) &&
        !checks_add_constant(asserter->checks, constant, name, is_assertable) && is_assertable)
        g_string_append_printf(asserter->text, "CTO_ASSERT_CONSTANT(%s, %s);\n", name,
                               expansion->str);
}

static void visit_type(Asserter *asserter, const IrType *type) {
    for (; type; type = type->target) {
        IrExpr *count = (IrExpr *)type->written_count;
        if (count)
            ir_walk_expr(&count, &(IrVisitor){.expr = visit_expression, .data = asserter});
        if (type->record && is_first_sight(asserter, type->record->fields))
            IR_FOR_EACH (const IrField, field, type->record->fields)
                visit_type(asserter, field->type);
        if (type->alias && !type->alias->declaration.is_library &&
            is_first_sight(asserter, type->alias))
            assert_alias(asserter, type->alias);
        // This finds the structs that kernels reach only through a cast.
        if (type->kind == IR_POINTER && type->space == IR_SPACE_GLOBAL && type->target->record &&
            is_first_sight(asserter, type->target->record))
            assert_layout(asserter, clang_getCursorType(host_declaration(
                                        asserter->context, &type->target->record->declaration)));
    }
}

static void visit_statement(IrStmt *statement, void *asserter) {
    if (statement->kind == IR_DECLARE)
        visit_type(asserter, statement->variable->type);
    if (statement->kind == IR_DECLARE_CONSTANT) {
        IrExpr *value = statement->constant->value;
        ir_walk_expr(&value, &(IrVisitor){.expr = visit_expression, .data = asserter});
    }
}

// The constants of which the kernels have nothing but the value, as a template's argument does.

static void assert_vanished_macros(Asserter *asserter) {
    const KernelContext *context = asserter->context;
    g_autoptr(GRegex) integer =
        g_regex_new("^((?:[-+~] )*(?:(?:0[xX][[:xdigit:]]+|\\d+)[uUlL]*|\\((?1)\\))(?: "
                    "(?:[-+*/%&|^]|<<|>>) (?1))?)$",
                    G_REGEX_RAW, 0, NULL);
    g_autoptr(GList) names =
        g_list_sort(g_hash_table_get_keys(context->macros), (GCompareFunc)strcmp);
    for (const GList *at = names; at; at = at->next) {
        const char *name = at->data;
        const GArray *definitions = g_hash_table_lookup(context->macros, name);
        g_autofree char *flag = g_strconcat("-D", name, NULL);
        g_autoptr(GString) expansion = g_string_new("");
        if (*name != '_' && !g_hash_table_contains(asserter->seen, name) &&
            checks_find_value(asserter->checks, name) &&
            (unit_cursor_origin(context->unit, g_array_index(definitions, CXCursor, 0)) ==
                 ORIGIN_USER ||
             compile_command_defines(context->unit->command, flag)) &&
            append_expansion(context, expansion, name, 0) &&
            g_regex_match(integer, expansion->str, 0, NULL) && string_set_add(asserter->seen, name))
            g_string_append_printf(asserter->text, "CTO_ASSERT_CONSTANT(%s, %s);\n", name,
                                   expansion->str);
    }
}

static void assert_vanished_constants(Asserter *asserter) {
    const KernelContext *context = asserter->context;
    FOR_EACH_DECLARATION(context, declaration) {
        const CXCursor cursor = declaration->cursor;
        const bool is_constant =
            cursor.kind == CXCursor_EnumConstantDecl ||
            (cursor.kind == CXCursor_VarDecl && !context->is_c && !is_device_variable(cursor) &&
             clang_isConstQualifiedType(clang_getCanonicalType(clang_getCursorType(cursor))));
        if (!is_constant || !can_name_at_end(context, cursor))
            continue;
        g_autofree char *own = cursor_spelling(cursor);
        g_autofree char *name = context->is_c ? g_strdup(own) : cursor_qualified_name(cursor);
        g_autoptr(GString) value = g_string_new("");
        if (!g_hash_table_contains(asserter->seen, name) &&
            checks_find_value(asserter->checks, own) && append_integer_value(value, cursor) &&
            string_set_add(asserter->seen, name))
            g_string_append_printf(asserter->text, "CTO_ASSERT_INTEGER(%s, %s);\n", name,
                                   value->str);
    }
}

static void assert_tested_macro(Asserter *asserter, const char *name) {
    const KernelContext *context = asserter->context;
    // Compilers set the reserved names and CUDA's, and NDEBUG changes no result.
    if (*name == '_' || g_str_equal(name, "defined") || g_str_equal(name, "NDEBUG") ||
        rules_find(context->unit->rules, name) || is_ever_undefined(context, name) ||
        !g_hash_table_add(asserter->seen, g_strdup(name)))
        return;
    bool is_defined = g_hash_table_contains(context->macros, name);
    g_autoptr(GString) expansion = g_string_new("");
    if (append_expansion(context, expansion, name, 0) && g_ascii_isdigit(*expansion->str))
        g_string_append_printf(asserter->text, "CTO_ASSERT_CONSTANT(%s, %s);\n", name,
                               expansion->str);
    else if (!is_defined || !is_defined_in_removed_code(context, name))
        g_string_append_printf(asserter->text,
                               "#%s %s\n#error \"the kernels were migrated %s %s; migrate again "
                               "with a --variant for it\"\n#endif\n",
                               is_defined ? "ifndef" : "ifdef", name,
                               is_defined ? "with" : "without", name);
}

// The conditionals of device code were decided for good, so a build must not decide otherwise.
static void assert_tested_macros(Asserter *asserter) {
    const GPtrArray *files = asserter->context->unit->user_files;
    for (unsigned i = 0; i < files->len; i++) {
        for (const Token *hash = tokens_of(files->pdata[i]); hash->kind != TOKEN_END; hash++) {
            if ((!token_opens_conditional(hash) && !token_starts_directive(hash, "elif")) ||
                !edits_cover(asserter->context->edits, source_begin(hash->range)))
                continue;
            for (const Token *token = hash + 2; !token->starts_line; token++) {
                g_autofree char *name = token_copy(token);
                if (token->kind == TOKEN_IDENTIFIER)
                    assert_tested_macro(asserter, name);
            }
        }
    }
}

void assertions_append(KernelContext *context, GString *text) {
    g_autoptr(GString) lines = g_string_new("");
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Asserter asserter = {context, lines, seen, checks_open(context)};
    IrModule *module = context->device->module;
    for (unsigned i = 0; i < context->device->kernels->len; i++) {
        const DeviceKernel *kernel = g_ptr_array_index(context->device->kernels, i);
        if (kernel->failure)
            continue;
        for (int j = 0; j < clang_Cursor_getNumArguments(kernel->cursor); j++)
            assert_layout(&asserter,
                          clang_getCursorType(clang_Cursor_getArgument(kernel->cursor, j)));
        GPtrArray *functions = ir_reached_functions(module, kernel->function);
        for (unsigned j = 0; j < functions->len; j++)
            ir_walk_stmt(((IrFunction *)g_ptr_array_index(functions, j))->body,
                         &(IrVisitor){visit_statement, visit_expression, &asserter});
    }
    for (unsigned i = 0; i < context->device->variables->len; i++) {
        const DeviceVariable *variable = g_ptr_array_index(context->device->variables, i);
        if (!is_foreign(context, variable))
            assert_layout(&asserter, clang_getCursorType(variable->cursor));
    }
    assert_vanished_macros(&asserter);
    assert_vanished_constants(&asserter);
    asserter.text = asserter.checks ? checks_host_lines(asserter.checks) : lines;
    assert_tested_macros(&asserter);
    checks_close(asserter.checks);
    if (lines->len)
        g_string_append_printf(text, "\n/* What the kernels were migrated with. */\n%s",
                               lines->str);
}
