// Marks where a macro of the author's was expanded, and where its arguments went, so that the
// printer can write the macro again. The marks never change what an expression means, and the
// printer expands a use whose marks do not add up.
#include "device/lower/calls.h"
#include "device/lower/emit.h"
#include "device/lower/source.h"

// The first and last token of a macro's argument.
typedef struct {
    const Token *first, *last;
} TokenRun;

typedef struct {
    CXCursor cursor;
    const Token *name, *body, *last;
    IrMacro *macro; // Made at its first use.
} Definition;

struct MacroUse {
    MacroUse *outer;
    IrExpansion expansion;
    const Token *name;
    TokenRun *arguments;
};

// Whether it is a name or a bracket with suffixes, and so one operand wherever it stands.
static bool is_operand(const Token *first, const Token *last) {
    for (const Token *token = first; token <= last; token++) {
        const bool is_name =
            token->kind == TOKEN_IDENTIFIER &&
            (token == first || token_is(token - 1, ".") || token_is(token - 1, "->"));
        if (token_is(token, "(") || token_is(token, "["))
            token = token_closing(token);
        else if (!is_name && !token_is(token, ".") && !token_is(token, "->"))
            return false;
        if (!token || token > last)
            return false;
    }
    return first < last;
}

void macros_note_definition(Lowering *lowering, CXCursor cursor) {
    const Token *name = source_first_token(lowering, cursor);
    const Token *head =
        name && clang_Cursor_isMacroFunctionLike(cursor) ? token_closing(name + 1) : name;
    // NVIDIA's compiler refuses variadic macros.
    if (!head || token_is(head - 1, "...") || !is_operand(head + 1, token_line_last(name)))
        return;
    Definition *definition = IR_NEW(lowering->module, Definition);
    *definition = (Definition){cursor, name, head + 1, token_line_last(name), NULL};
    g_hash_table_insert(lowering->operand_macros, (void *)definition->body, definition);
}

static IrMacro *macro_of(Lowering *lowering, Definition *definition) {
    if (definition->macro)
        return definition->macro;
    IrMacro *macro = definition->macro = IR_NEW(lowering->module, IrMacro);
    macro->declaration = source_declaration(lowering, definition->cursor,
                                            lower_spelling(lowering, definition->cursor));
    macro->parameters = ir_list(lowering->module);
    for (const Token *name = definition->name + 2; name < definition->body; name += 2) {
        IrMacroParameter *parameter = IR_NEW(lowering->module, IrMacroParameter);
        parameter->name = lower_keep(lowering, token_copy(name));
        for (const Token *token = definition->body; token <= definition->last; token++)
            parameter->uses += token_is(token, parameter->name);
        g_ptr_array_add(macro->parameters, parameter);
    }
    g_ptr_array_add(lowering->module->macros, macro);
    return macro;
}

// Where it stands in the file: a macro's argument where it is written, its body at its name.
static SourceRange written_extent(Lowering *lowering, CXCursor cursor) {
    const Unit *unit = lower_unit_of(lowering, cursor);
    const CXSourceRange extent = clang_getCursorExtent(cursor);
    const SourceLocation begin = unit_location(unit, clang_getRangeStart(extent));
    const SourceLocation end = unit_location(unit, clang_getRangeEnd(extent));
    return (SourceRange){begin.file == end.file ? begin.file : NULL, begin.offset, end.offset};
}

// Whether a node of this kind can end with that token.
static bool can_end_with(CXCursor cursor, const Token *last) {
    const NodeKind kind = node_kind(cursor);
    if (token_is(last, ")"))
        return kind == NODE_ParenExpr || call_is_call(cursor) ||
               kind == NODE_CXXTemporaryObjectExpr;
    if (token_is(last, "]"))
        return kind == NODE_ArraySubscriptExpr || kind == NODE_CXXOperatorCallExpr;
    return kind == NODE_MemberExpr;
}

// Returns the last token of the use, or NULL if it has not `count` arguments.
static const Token *find_arguments(const Token *name, TokenRun *arguments, unsigned count) {
    if (count == 0)
        return name;
    const Token *close = token_is(name + 1, "(") ? token_closing(name + 1) : NULL;
    const Token *first = name + 2;
    unsigned found = 0;
    for (const Token *token = first; close && token <= close && found < count; token++) {
        if (token_is(token, "(") && token_closing(token)) {
            token = token_closing(token);
        } else if (token == close || token_is(token, ",")) {
            arguments[found++] = (TokenRun){first, token - 1};
            first = token + 1;
        }
    }
    return close && found == count && first == close + 1 ? close : NULL;
}

MacroUse *macros_enter(Lowering *lowering, CXCursor cursor) {
    Definition *definition =
        g_hash_table_lookup(lowering->operand_macros, source_first_token(lowering, cursor));
    if (!definition || !can_end_with(cursor, definition->last))
        return NULL;
    const SourceRange extent = written_extent(lowering, cursor);
    const IrMacro *macro = macro_of(lowering, definition);
    MacroUse *outer = lowering->frame->macro_use;
    const Token *name = extent.file ? token_at(source_begin(extent)) : NULL;
    if (!name || !token_is(name, macro->declaration.name) || (outer && outer->name == name))
        return NULL;
    const unsigned count = macro->parameters->len;
    TokenRun *arguments = ir_allocate(lowering->module, (count + 1) * sizeof *arguments);
    const Token *last = find_arguments(name, arguments, count);
    if (!last || extent.end > last->range.end)
        return NULL;
    MacroUse *use = IR_NEW(lowering->module, MacroUse);
    *use = (MacroUse){outer, {macro}, name, arguments};
    return lowering->frame->macro_use = use;
}

// An argument that ends in a macro's use seems to end at that macro's name.
static const Token *apparent_last(TokenRun argument) {
    for (const Token *token = argument.first; token < argument.last; token++)
        if (token->kind == TOKEN_IDENTIFIER && token_is(token + 1, "(") &&
            token_closing(token + 1) == argument.last)
            return token;
    return argument.last;
}

static bool holds_argument(const IrExpr *expr, const MacroUse *use) {
    bool holds = expr->marks.argument_of == &use->expansion;
    for (guint i = 0; !holds && i < expr->operands->len; i++)
        holds = holds_argument(ir_operand(expr, i), use);
    return holds;
}

// In `x * x` the product too starts and ends as the argument does, so the innermost node is taken.
static void mark_argument(Lowering *lowering, CXCursor cursor, const MacroUse *use, IrExpr *expr) {
    const SourceRange extent = written_extent(lowering, cursor);
    for (unsigned i = 0; i < use->expansion.macro->parameters->len; i++) {
        const TokenRun argument = use->arguments[i];
        if (extent.file == argument.first->range.file &&
            extent.begin == argument.first->range.begin &&
            extent.end >= apparent_last(argument)->range.begin &&
            extent.end <= argument.last->range.end && !holds_argument(expr, use)) {
            expr->marks.argument_of = &use->expansion;
            expr->marks.argument = i;
        }
    }
}

void macros_leave(Lowering *lowering, CXCursor cursor, const MacroUse *entered, IrExpr *expr) {
    Frame *frame = lowering->frame;
    if (entered) {
        expr->marks.whole_of = &entered->expansion;
        frame->macro_use = entered->outer;
    }
    if (frame->macro_use)
        mark_argument(lowering, cursor, frame->macro_use, expr);
}
