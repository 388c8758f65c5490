// The author's macros keep their names. One whose value is constant becomes a named constant. Of
// any other expression, the IR marks where it was expanded and where its arguments went. The marks
// never change what it means, and the printer expands a use whose marks do not add up.
#include "device/lower/emit.h"
#include "device/lower/expressions.h"
#include "device/lower/source.h"
#include "device/lower/types.h"

typedef struct {
    IrMacro macro;
    const Token *body;
    const IrExpr *value;  // As a literal, at its first constant use.
    IrConstant *constant; // NULL while its own body is being lowered.
} Definition;

struct MacroUse {
    IrExpansion expansion;
    const Definition *definition;
    unsigned number;
};

static Definition *definition_of(Lowering *lowering, CXCursor node) {
    const Token *body = source_first_token(lowering, node);
    Definition *definition = g_hash_table_lookup(lowering->macros, body);
    // NVIDIA's compiler refuses variadic macros.
    if (definition || !body || !body->in_directive || token_is(body - 2, "..."))
        return definition;
    const Token *name = token_line_first(body) + 2;
    definition = IR_NEW(lowering->module, Definition);
    definition->body = body;
    definition->macro.declaration = source_macro(lowering, node, name);
    definition->macro.parameters = ir_list(lowering->module);
    for (name += 2; name < body; name += 2) {
        IrMacroParameter *parameter = IR_NEW(lowering->module, IrMacroParameter);
        parameter->name = lower_keep(lowering, token_copy(name));
        for (const Token *token = token_line_last(body); token >= body; token--)
            parameter->uses += token_is(token, parameter->name);
        g_ptr_array_add(definition->macro.parameters, parameter);
    }
    g_hash_table_insert(lowering->macros, (void *)body, definition);
    return definition;
}

static IrExpr *as_constant(Lowering *lowering, CXCursor node, Definition *definition) {
    const IrDeclaration *macro = &definition->macro.declaration;
    if (!token_is(definition->body - 2, "define") || !constant_is_plain(lowering, node, true))
        return NULL;
    IrExpr *value = fold_number(lowering, node, type_of(lowering, node));
    // But for the likes of M_PI, how a library works out a value such as UINT_MAX is of no
    // interest.
    if (!value || (macro->is_library && !g_str_has_prefix(macro->name, "M_") &&
                   !g_str_has_prefix(macro->name, "CUDART_")))
        return node_kind(node) == NODE_ParenExpr ? value : NULL;
    if (!definition->value) {
        const bool was_file_scope = lowering->is_file_scope;
        lowering->is_file_scope = true;
        definition->value = value;
        definition->constant = constant_create(lowering, *macro, expr_lower(lowering, node));
        definition->constant->is_macro = true;
        lowering->is_file_scope = was_file_scope;
    }
    return definition->constant && ir_same_value(definition->value, value)
               ? ir_use_constant(lowering->module, definition->constant)
               : NULL;
}

// The index of the parameter that the node stands for, or -1.
static int argument_index(const MacroUse *use, CXCursor node) {
    const int offset = use ? node_argument_offset(node, use->number) : -1;
    for (guint i = 0; offset >= 0 && i < use->expansion.macro->parameters->len; i++) {
        const SourceRange body = use->definition->body->range;
        const IrMacroParameter *parameter = use->expansion.macro->parameters->pdata[i];
        if (token_is(token_at((SourceLocation){body.file, body.begin + offset}), parameter->name))
            return (int)i;
    }
    return -1;
}

IrExpr *macros_lower(Lowering *lowering, CXCursor node, IrExpr *(*lower)(Lowering *, CXCursor)) {
    const MacroUse *outer = lowering->frame->macro_use;
    const int argument = argument_index(outer, node);
    const unsigned number = node_expansion(node);
    Definition *definition = number ? definition_of(lowering, node) : NULL;
    IrExpr *expr = definition ? as_constant(lowering, node, definition) : NULL;
    // A macro in another's body is printed expanded.
    if (!expr && definition && !definition->macro.declaration.is_library &&
        node_children(node).count > 0 && (!outer || argument >= 0)) {
        MacroUse *use = IR_NEW(lowering->module, MacroUse);
        *use = (MacroUse){{&definition->macro}, definition, number};
        if (!g_ptr_array_find(lowering->module->macros, definition, NULL))
            g_ptr_array_add(lowering->module->macros, definition);
        lowering->frame->macro_use = use;
        expr = lower(lowering, node);
        expr->marks.whole_of = &use->expansion;
        lowering->frame->macro_use = outer;
    }
    expr = expr ? expr : lower(lowering, node);
    if (argument >= 0)
        expr->marks = (IrMacroMarks){expr->marks.whole_of, &outer->expansion, (unsigned)argument};
    return expr;
}
