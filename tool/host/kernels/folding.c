// Compares each mention of a name in the source with the uses that the IR has of it. What follows
// from an array's bound mentions no name, so there the IR's numbers are compared with the bound.
#include "host/kernels/folding.h"

#include "base/strings.h"
#include "device/passes/edit.h"

typedef struct Owner {
    SourceRange extent;
    CXCursor cursor;
} Owner;

typedef struct Bound {
    const IrConstant *constant;
    int64_t count;
} Bound;

// A function's own integer constant, which can be worked out wherever a global one can.
typedef struct Local {
    const IrOrigin *origin;
    const IrExpr *value;
} Local;

struct Folding {
    const KernelContext *context;
    GHashTable *mentions; // From a name to its GPtrArray of Token.
    GArray *owners;       // Of Owner, outer ones first.
    GHashTable *facts;    // What the IR has, as the texts that has_fact is asked for.
    GHashTable *seen;     // IR nodes.
    GHashTable *locals;   // From an IrVariable or an IrConstant to its Local.
    GHashTable *owned;    // From a Token to its Owner, where that was asked for.
    GPtrArray *records;
    GArray *bounds;  // Of Bound.
    GArray *numbers; // Of int64_t: those in the IR that the author did not write.
};

static G_GNUC_PRINTF(2, 3) bool has_fact(const Folding *folding, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *fact = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_hash_table_contains(folding->facts, fact);
}

#define ADD_FACT(folding, ...) g_hash_table_add((folding)->facts, g_strdup_printf(__VA_ARGS__))

// The IR

static void read_type(Folding *folding, const IrType *type, bool is_declared);

static void read_expression(Folding *folding, const IrExpr *expr, const IrConstant *user) {
    if (!expr)
        return;
    const IrOrigin *at = &expr->origin;
    const IrConstant *constant = expr->constant;
    if (constant && user)
        ADD_FACT(folding, "%p in %s", (const void *)constant, user->declaration.name);
    if (constant && at->file)
        ADD_FACT(folding, "%p at %s:%u:%u", (const void *)constant, at->file, at->line, at->column);
    // A use under another name is one of the constant itself.
    if (constant && constant->value->constant && at->file)
        ADD_FACT(folding, "%p at %s:%u:%u", (const void *)constant->value->constant, at->file,
                 at->line, at->column);
    if (at->file && g_hash_table_contains(folding->locals, expr->variable))
        ADD_FACT(folding, "%p at %s:%u:%u", (const void *)expr->variable, at->file, at->line,
                 at->column);
    if (constant && g_hash_table_add(folding->seen, (void *)constant))
        read_expression(folding, constant->value, constant);
    if (expr->kind == IR_INTEGER_LITERAL && !expr->text && !user && (int64_t)expr->integer > 1)
        g_array_append_val(folding->numbers, expr->integer);
    read_type(folding, expr->type, expr->kind == IR_CAST && !expr->is_implicit);
    read_type(folding, expr->subject, false);
    if (expr->subject && expr->subject->record && at->file)
        ADD_FACT(folding, "sizeof %s at %s:%u", expr->subject->record->declaration.name, at->file,
                 at->line);
    // A shuffle's width and an assertion's line are no one's size.
    const bool has_defaults =
        expr->intrinsic && (expr->intrinsic->effect == EFFECT_WARP ||
                            g_str_equal(expr->intrinsic->name, "__assert_fail"));
    IR_FOR_EACH (const IrExpr, operand, expr->operands)
        if (!has_defaults || operand->kind != IR_INTEGER_LITERAL)
            read_expression(folding, operand, user);
}

static void note_bound(Folding *folding, const IrExpr *expr, int64_t count) {
    if (expr->constant) {
        g_array_append_val(folding->bounds, ((Bound){expr->constant, count}));
        note_bound(folding, expr->constant->value, count);
    }
    IR_FOR_EACH (const IrExpr, operand, expr->operands)
        note_bound(folding, operand, count);
}

static void read_type(Folding *folding, const IrType *type, bool is_declared) {
    for (; type; type = type->target) {
        const IrExpr *bound = type->written_count;
        if (bound && g_hash_table_add(folding->seen, (void *)bound)) {
            read_expression(folding, bound, NULL);
            note_bound(folding, bound, type->count);
        } else if (!bound && is_declared && type->count > 1) {
            g_array_append_val(folding->numbers, type->count);
        }
        if (!type->record || !g_hash_table_add(folding->seen, type->record))
            continue;
        g_ptr_array_add(folding->records, type->record);
        IR_FOR_EACH (const IrField, field, type->record->fields)
            read_type(folding, field->type, true);
    }
}

static bool may_be_constant(const Folding *folding, const IrExpr *expr) {
    if (expr->variable ? !g_hash_table_contains(folding->locals, expr->variable)
                       : expr->intrinsic && !expr->operands->len)
        return false;
    IR_FOR_EACH (const IrExpr, operand, expr->operands)
        if (!may_be_constant(folding, operand))
            return false;
    return true;
}

static void note_local(Folding *folding, const IrStmt *statement) {
    const IrVariable *variable = statement->kind == IR_DECLARE ? statement->variable : NULL;
    const IrConstant *constant = statement->constant;
    Local local;
    if (constant)
        local = (Local){&constant->declaration.origin, constant->value};
    else if (variable && variable->type->is_const && statement->value &&
             may_be_constant(folding, statement->value))
        local = (Local){&variable->declaration.origin, statement->value};
    else
        return;
    g_hash_table_insert(folding->locals, constant ? (void *)constant : (void *)variable,
                        g_memdup2(&local, sizeof local));
}

static void read_statement(IrStmt *statement, void *data) {
    Folding *folding = data;
    note_local(folding, statement);
    if (statement->origin.file)
        ADD_FACT(folding, "code at %s:%u", statement->origin.file, statement->origin.line);
    if (statement->variable)
        read_type(folding, statement->variable->type, true);
    if (statement->constant && g_hash_table_add(folding->seen, statement->constant))
        read_expression(folding, statement->constant->value, statement->constant);
    read_expression(folding, statement->value, NULL);
    read_expression(folding, statement->step, NULL);
}

static void read_module(Folding *folding, IrModule *module) {
    IR_FOR_EACH (const IrFunction, function, module->functions)
        if (function->declaration.origin.file)
            ADD_FACT(folding, "function at %s:%u", function->declaration.origin.file,
                     function->declaration.origin.line);
    const GPtrArray *kernels = edit_live_kernels(module, false);
    IR_FOR_EACH (IrFunction, kernel, kernels) {
        const GPtrArray *functions = ir_reached_functions(module, kernel);
        IR_FOR_EACH (IrFunction, function, functions) {
            if (!g_hash_table_add(folding->seen, function))
                continue;
            IR_FOR_EACH (const IrVariable, parameter, function->parameters)
                read_type(folding, parameter->type, true);
            ir_walk_stmt(function->body, &(IrVisitor){.stmt = read_statement, .data = folding});
        }
    }
    IR_FOR_EACH (const IrVariable, variable, module->variables) {
        read_type(folding, variable->type, false);
        read_expression(folding, variable->initializer, NULL);
    }
}

// The source

static void read_source(Folding *folding) {
    const KernelContext *context = folding->context;
    IR_FOR_EACH (const SourceFile, file, context->unit->user_files) {
        for (const Token *token = tokens_of(file); token->kind != TOKEN_END; token++) {
            if (token->kind != TOKEN_IDENTIFIER)
                continue;
            g_autofree char *name = token_copy(token);
            GPtrArray *tokens = g_hash_table_lookup(folding->mentions, name);
            if (!tokens)
                g_hash_table_insert(folding->mentions, g_steal_pointer(&name),
                                    tokens = g_ptr_array_new());
            g_ptr_array_add(tokens, (void *)token);
        }
    }
    FOR_EACH_DECLARATION(context, declaration) {
        const Owner owner = {unit_extent(context->unit, declaration->cursor), declaration->cursor};
        if (owner.cursor.kind != CXCursor_Namespace && owner.cursor.kind != CXCursor_LinkageSpec)
            g_array_append_val(folding->owners, owner);
    }
}

// `int a = 1, b = 2;` may give both declarations one start, and then the shorter is the owner.
static const Owner *owner_of(const Folding *folding, const Token *token) {
    const SourceLocation location = source_begin(token->range);
    const Owner *found = NULL;
    if (token->in_directive ||
        g_hash_table_lookup_extended(folding->owned, token, NULL, (void **)&found))
        return found;
    for (unsigned i = 0; i < folding->owners->len; i++) {
        const Owner *owner = &g_array_index(folding->owners, Owner, i);
        if (source_contains(owner->extent, location) &&
            (!found || owner->extent.end <= found->extent.end))
            found = owner;
    }
    g_hash_table_insert(folding->owned, (void *)token, (void *)found);
    return found;
}

static bool has_word(const Owner *owner, const char *word) {
    for (const Token *token = token_at(source_begin(owner->extent));
         token->kind != TOKEN_END && !token_ends_statement(token); token++)
        if (token_is(token, word))
            return true;
    return false;
}

// A use within a macro's arguments may have the place of the macro, and a qualified one that of its
// qualifier.
static bool is_used_at(const Folding *folding, const void *constant, const Token *token) {
    for (const Token *at = token;; at--) {
        const SourceLocation place = source_begin(at->range);
        if ((at == token || token_is(at + 1, "(") || token_is(at + 1, "::")) &&
            has_fact(folding, "%p at %s:%u:%u", constant, place.file->path, source_line(place),
                     source_column(place)))
            return true;
        if (at->starts_line)
            return false;
    }
}

// A header's kernel template that this unit never instantiates is one.
static bool is_absent_kernel(const Folding *folding, const Owner *owner) {
    if (!owner || !is_kernel(owner->cursor))
        return false;
    const char *path = owner->extent.file->path;
    const unsigned last = source_line(source_end(owner->extent));
    for (unsigned line = source_line(source_begin(owner->extent)); line <= last; line++)
        if (has_fact(folding, "function at %s:%u", path, line) ||
            has_fact(folding, "code at %s:%u", path, line))
            return false;
    return true;
}

static bool is_in_kernels(const Folding *folding, const Owner *owner, SourceLocation place) {
    const KernelContext *context = folding->context;
    const bool is_removed = edits_cover(context->edits, place);
    if (!owner || is_kernel(owner->cursor))
        return is_removed;
    const SourceLocation name =
        unit_location(context->unit, clang_getCursorLocation(owner->cursor));
    return has_fact(folding, "code at %s:%u", place.file->path, source_line(place)) ||
           (name.file &&
            has_fact(folding, "function at %s:%u", name.file->path, source_line(name))) ||
           (is_removed && !is_device_function(owner->cursor));
}

// Whether it counts the threads of __launch_bounds__, which the kernel file has as a number.
static bool bounds_threads(const Token *token) {
    const Token *start = tokens_of(token->range.file);
    for (; token > start && !token_ends_statement(token) && !token_is(token, ","); token--) {
        if (token_is(token, "(") && token_is(token - 1, "__launch_bounds__"))
            return true;
        if (token_is(token, ")") && (!(token = token_opening(token)) || token == start))
            return false;
    }
    return false;
}

// A parameter or a local variable may hide a constant, and a field may have its name.
static bool is_namesake(const Folding *folding, const Token *token, bool may_be_field) {
    CXTranslationUnit tree = folding->context->unit->device;
    const CXSourceLocation place = clang_getLocationForOffset(
        tree, clang_getFile(tree, token->range.file->path), token->range.begin);
    const CXCursor named = clang_getCursorReferenced(clang_getCursor(tree, place));
    g_autofree char *name = cursor_spelling(named);
    return token_is(token, name) &&
           (named.kind == CXCursor_ParmDecl || is_template_parameter(named) ||
            (named.kind == CXCursor_FieldDecl && !may_be_field) ||
            (named.kind == CXCursor_VarDecl &&
             cursor_is_function(clang_getCursorSemanticParent(named))));
}

// The name of what the mention is a part of, if kernels could reach it through that. Else NULL.
static char *carrier_of(const Owner *owner, const Token *token) {
    const Token *hash = token_line_first(token);
    if (token->in_directive)
        return token_starts_directive(hash, "define") ? token_copy(hash + 2) : NULL;
    if (!owner || (cursor_is_function(owner->cursor) && !has_word(owner, "constexpr") &&
                   !has_word(owner, "consteval")))
        return NULL;
    return cursor_spelling(owner->cursor);
}

// Whether kernels depend on a mention of `name` at which the IR has no use of `constant`.
static bool is_lost(Folding *folding, const IrConstant *constant, const char *name,
                    GHashTable *visited) {
    const GPtrArray *tokens = g_hash_table_lookup(folding->mentions, name);
    const bool is_carrier = g_hash_table_size(visited);
    if (!tokens || !string_set_add(visited, name))
        return false;
    IR_FOR_EACH (const Token, token, tokens) {
        const Token *hash = token_line_first(token);
        const SourceLocation place = source_begin(token->range);
        if (is_used_at(folding, constant, token) || token_starts_directive(hash, "pragma"))
            continue;
        const Owner *owner = owner_of(folding, token);
        const bool is_tested = token->in_directive && (token_opens_conditional(hash) ||
                                                       token_starts_directive(hash, "elif"));
        if (is_tested && constant)
            return true;
        if (bounds_threads(token) ||
            (!token->in_directive && is_in_kernels(folding, owner, place))) {
            if (!is_absent_kernel(folding, owner) && !is_namesake(folding, token, is_carrier))
                return true;
            continue;
        }
        g_autofree char *carrier = carrier_of(owner, token);
        if (carrier && !has_fact(folding, "%p in %s", (const void *)constant, carrier) &&
            is_lost(folding, constant, carrier, visited))
            return true;
    }
    return false;
}

static bool depends_on(const Folding *folding, const IrExpr *expr, const IrConstant *constant) {
    const Local *local = g_hash_table_lookup(
        folding->locals, expr->constant ? (const void *)expr->constant : expr->variable);
    if (expr->constant == constant || (local && depends_on(folding, local->value, constant)))
        return true;
    IR_FOR_EACH (const IrExpr, operand, expr->operands)
        if (depends_on(folding, operand, constant))
            return true;
    return false;
}

// Whether its function mentions it where the IR has no use of it.
static bool is_local_lost(const Folding *folding, const void *node, const IrOrigin *origin) {
    const SourceFile *file =
        origin->file ? sources_load(folding->context->unit->sources, origin->file, NULL) : NULL;
    if (!file)
        return false;
    const Token *declared = token_at((SourceLocation){
        file, g_array_index(file->line_starts, unsigned, origin->line - 1) + origin->column - 1});
    const Owner *owner = owner_of(folding, declared);
    g_autofree char *name = token_copy(declared);
    for (const Token *token = declared;
         owner && token->kind != TOKEN_END && token->range.begin < owner->extent.end; token++)
        if (token > declared && token_is(token, name) && !token->in_directive &&
            !is_used_at(folding, node, token))
            return true;
    return !owner;
}

static bool has_number(const Folding *folding, int64_t size) {
    for (unsigned i = 0; size > 0 && i < folding->numbers->len; i++) {
        const int64_t number = g_array_index(folding->numbers, int64_t, i);
        if (number % size == 0 || number == size - 1)
            return true;
    }
    return false;
}

bool folding_has_constant(Folding *folding, const IrConstant *constant, const char *name) {
    for (unsigned i = 0; i < folding->bounds->len; i++) {
        const Bound *bound = &g_array_index(folding->bounds, Bound, i);
        if (bound->constant == constant && has_number(folding, bound->count))
            return true;
    }
    GHashTableIter locals;
    g_hash_table_iter_init(&locals, folding->locals);
    const void *node;
    for (const Local *local; g_hash_table_iter_next(&locals, (void **)&node, (void **)&local);)
        if (depends_on(folding, local->value, constant) &&
            is_local_lost(folding, node, local->origin))
            return true;
    g_autoptr(GHashTable) visited = string_set_create();
    return is_lost(folding, constant, name, visited);
}

bool folding_has_name(Folding *folding, const char *name) {
    g_autoptr(GHashTable) visited = string_set_create();
    return is_lost(folding, NULL, name, visited);
}

// The keyword of the sizeof, alignof, decltype or head of a loop that `token` stands in, or NULL.
static const Token *enclosing_keyword(const Token *token) {
    const Token *start = tokens_of(token->range.file);
    for (; token && token > start && !token_ends_statement(token); token--) {
        g_autofree char *text = token_copy(token);
        if (string_is_any(text, "sizeof", "alignof", "__alignof__", "decltype", "for"))
            return token;
        if (*text == ')' && (token = token_opening(token)) && token > start + 1)
            token -= token[-1].kind == TOKEN_IDENTIFIER;
        if (!token || token == start)
            break;
    }
    return NULL;
}

// Whether a kernel asks for more than the value of `field`, or with none for more than the record's
// size by name.
static bool is_measured(const Folding *folding, const IrRecord *record, const IrField *field) {
    const char *name = field ? field->declaration.name : record->declaration.name;
    const GPtrArray *tokens = g_hash_table_lookup(folding->mentions, name);
    for (unsigned i = 0; tokens && i < tokens->len; i++) {
        const Token *token = tokens->pdata[i], *keyword = enclosing_keyword(token);
        const SourceLocation place = source_begin(token->range);
        bool is_asked = !field && token_is(token + 1, "::") && token > tokens_of(place.file) &&
                        token_is(token - 1, "&");
        if (keyword && token_is(keyword, "for"))
            is_asked = field && field->type->kind == IR_ARRAY && token_is(token + 1, ")");
        else if (keyword && field)
            is_asked = !token_is(token - 1, "(") && token - 1 != keyword;
        else if (keyword)
            is_asked =
                !token_is(keyword, "sizeof") || !has_fact(folding, "sizeof %s at %s:%u", name,
                                                          place.file->path, source_line(place));
        if (is_asked && !token->in_directive &&
            is_in_kernels(folding, owner_of(folding, token), place))
            return true;
    }
    return false;
}

bool folding_has_layout(Folding *folding, const IrRecord *record) {
    if (is_measured(folding, record, NULL))
        return true;
    IR_FOR_EACH (const IrField, field, record->fields)
        if (is_measured(folding, record, field))
            return true;
    for (unsigned i = 0; i < folding->numbers->len; i++)
        if (g_array_index(folding->numbers, int64_t, i) == record->size)
            return true;
    return folding_has_name(folding, "offsetof") || folding_has_name(folding, "__builtin_offsetof");
}

const GPtrArray *folding_records(const Folding *folding) { return folding->records; }

Folding *folding_create(const KernelContext *context) {
    Folding *folding = g_new(Folding, 1);
    *folding = (Folding){
        context,
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref),
        g_array_new(false, false, sizeof(Owner)),
        string_set_create(),
        g_hash_table_new(NULL, NULL),
        g_hash_table_new_full(NULL, NULL, NULL, g_free),
        g_hash_table_new(NULL, NULL),
        g_ptr_array_new(),
        g_array_new(false, false, sizeof(Bound)),
        g_array_new(false, false, sizeof(int64_t))};
    read_module(folding, context->device->module);
    read_source(folding);
    return folding;
}

void folding_destroy(Folding *folding) {
    g_hash_table_unref(folding->mentions);
    g_array_unref(folding->owners);
    g_hash_table_unref(folding->facts);
    g_hash_table_unref(folding->seen);
    g_hash_table_unref(folding->locals);
    g_hash_table_unref(folding->owned);
    g_ptr_array_unref(folding->records);
    g_array_unref(folding->bounds);
    g_array_unref(folding->numbers);
    g_free(folding);
}
