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

struct Folding {
    const KernelContext *context;
    GHashTable *mentions; // From a name to its GPtrArray of Token.
    GArray *owners;       // Of Owner, outer ones first.
    GHashTable *facts;    // What the IR has, as the texts that has_fact is asked for.
    GHashTable *seen;     // IR nodes.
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
    if (constant && g_hash_table_add(folding->seen, (void *)constant))
        read_expression(folding, constant->value, constant);
    if (expr->kind == IR_INTEGER_LITERAL && !expr->text && !user && (int64_t)expr->integer > 1)
        g_array_append_val(folding->numbers, expr->integer);
    read_type(folding, expr->type, expr->kind == IR_CAST && !expr->is_implicit);
    read_type(folding, expr->subject, false);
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

static void read_statement(IrStmt *statement, void *data) {
    Folding *folding = data;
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
static const Owner *owner_of(const Folding *folding, SourceLocation location) {
    const Owner *found = NULL;
    for (unsigned i = 0; i < folding->owners->len; i++) {
        const Owner *owner = &g_array_index(folding->owners, Owner, i);
        if (source_contains(owner->extent, location) &&
            (!found || owner->extent.end <= found->extent.end))
            found = owner;
    }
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
static bool is_used_at(const Folding *folding, const IrConstant *constant, const Token *token) {
    for (const Token *at = token;; at--) {
        const SourceLocation place = source_begin(at->range);
        if ((at == token || token_is(at + 1, "(") || token_is(at + 1, "::")) &&
            has_fact(folding, "%p at %s:%u:%u", (const void *)constant, place.file->path,
                     source_line(place), source_column(place)))
            return true;
        if (at->starts_line)
            return false;
    }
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
    if (!tokens || !string_set_add(visited, name))
        return false;
    IR_FOR_EACH (const Token, token, tokens) {
        const Token *hash = token_line_first(token);
        const SourceLocation place = source_begin(token->range);
        if (is_used_at(folding, constant, token) || token_starts_directive(hash, "pragma"))
            continue;
        const Owner *owner = token->in_directive ? NULL : owner_of(folding, place);
        if (token->in_directive
                ? token_opens_conditional(hash) || token_starts_directive(hash, "elif")
                : is_in_kernels(folding, owner, place))
            return true;
        g_autofree char *carrier = carrier_of(owner, token);
        if (carrier && !has_fact(folding, "%p in %s", (const void *)constant, carrier) &&
            is_lost(folding, constant, carrier, visited))
            return true;
    }
    return false;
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
    g_autoptr(GHashTable) visited = string_set_create();
    return is_lost(folding, constant, name, visited);
}

bool folding_has_layout(Folding *folding, const IrRecord *record) {
    for (unsigned i = 0; i < folding->numbers->len; i++)
        if (g_array_index(folding->numbers, int64_t, i) == record->size)
            return true;
    g_autoptr(GHashTable) visited = string_set_create();
    return is_lost(folding, NULL, "offsetof", visited) ||
           is_lost(folding, NULL, "__builtin_offsetof", visited);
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
    g_ptr_array_unref(folding->records);
    g_array_unref(folding->bounds);
    g_array_unref(folding->numbers);
    g_free(folding);
}
