// Statements, but for loops. Each is emitted into the present block, as one or more of the IR's.
#include "device/lower/statements.h"
#include "device/lower/calls.h"
#include "device/lower/emit.h"
#include "device/lower/expressions.h"
#include "device/lower/objects.h"
#include "device/lower/source.h"
#include "device/lower/types.h"
#include "device/lower/variables.h"

enum { LONGEST_CASE_RANGE = 256 };

IrStmt *nest_begin(Lowering *lowering) {
    scope_push(lowering);
    return lowering->frame->block = ir_block(lowering->module);
}

void nest_emit(Lowering *lowering) {
    IrStmt *block = scope_pop(lowering);
    if (edit_declares(block))
        emit_statement(lowering, block);
    else
        g_ptr_array_extend(lowering->frame->block->statements, block->statements, NULL, NULL);
}

void stmt_lower_contents(Lowering *lowering, CXCursor node) {
    lowering->frame->scope->node = node;
    if (node_kind(node) != NODE_CompoundStmt) {
        stmt_lower(lowering, node);
        return;
    }
    CURSORS_FOR_EACH (child, node_children(node))
        stmt_lower(lowering, *child.at);
    source_comment_block_end(lowering, node);
}

IrStmt *nest_end_with(Lowering *lowering, CXCursor node) {
    stmt_lower_contents(lowering, node);
    IrStmt *block = scope_pop(lowering);
    block->is_braceless = node_kind(node) != NODE_CompoundStmt && block->statements->len == 1 &&
                          !edit_declares(block);
    return block;
}

static IrStmt *lower_block(Lowering *lowering, CXCursor node) {
    nest_begin(lowering);
    return nest_end_with(lowering, node);
}

static void lower_taken_branch(Lowering *lowering, const Control *parts) {
    const IrExpr *condition = fold_number(lowering, parts->condition, ir_bool_type());
    if (!condition)
        lower_unsupported(lowering, "this condition of 'if constexpr'");
    const CXCursor taken = condition->integer ? parts->body : parts->otherwise;
    if (exists(taken))
        stmt_lower_contents(lowering, taken);
}

static void lower_branches(Lowering *lowering, CXCursor node, const Control *parts) {
    const IrStmtKind kind = node_kind(node) == NODE_IfStmt ? IR_IF : IR_SWITCH;
    IrExpr *condition = emit_value(lowering, expr_lower(lowering, parts->condition));
    IrStmt *statement = emit_new(lowering, kind, condition);
    scope_push(lowering)->ends_at_break = kind == IR_SWITCH;
    statement->body = lower_block(lowering, parts->body);
    if (exists(parts->otherwise))
        statement->otherwise = lower_block(lowering, parts->otherwise);
    scope_pop(lowering);
}

static void lower_selection(Lowering *lowering, CXCursor node) {
    const Control parts = node_control(node);
    if (!exists(parts.condition))
        lower_unsupported(lowering, "'if consteval'");
    if (!parts.is_constexpr && !exists(parts.start) && !exists(parts.variable)) {
        lower_branches(lowering, node, &parts);
        return;
    }
    nest_begin(lowering);
    if (exists(parts.start))
        stmt_lower(lowering, parts.start);
    if (exists(parts.variable))
        variable_declare(lowering, parts.variable);
    if (parts.is_constexpr)
        lower_taken_branch(lowering, &parts);
    else
        lower_branches(lowering, node, &parts);
    nest_emit(lowering);
}

// GNU's `case 1 ... 3`, as a label for each value.
static void emit_case_range(Lowering *lowering, CXCursor low, CXCursor high) {
    IrModule *module = lowering->module;
    const IrType *type = type_of(lowering, low);
    const uint64_t first = fold_number(lowering, low, type)->integer;
    const uint64_t span = fold_number(lowering, high, type)->integer - first;
    if (span >= LONGEST_CASE_RANGE)
        lower_unsupported(lowering, "a case range of more than 256 values, or of none");
    for (uint64_t i = 0; i <= span; i++)
        emit_new(lowering, IR_CASE, ir_integer(module, type, first + i));
}

static void lower_case(Lowering *lowering, CXCursor node) {
    const Cursors children = node_children(node);
    IrExpr *value = children.count >= 2 ? constant_expression(lowering, children.at[0]) : NULL;
    if (children.count > 2)
        emit_case_range(lowering, children.at[0], children.at[1]);
    else
        emit_new(lowering, IR_CASE, value);
    stmt_lower(lowering, children.at[children.count - 1]);
}

static void lower_jump(Lowering *lowering, IrStmtKind kind) {
    const Scope *target = lowering->frame->scope;
    while (target && !(kind == IR_BREAK ? target->ends_at_break : target->ends_at_continue))
        target = target->outer;
    scope_unwind(lowering, target);
    emit_new(lowering, kind, NULL);
}

static IrExpr *returned_value(Lowering *lowering, CXCursor operand) {
    const Frame *frame = lowering->frame;
    if (frame->has_named_result)
        return NULL;
    if (frame->result || frame->function->result->kind == IR_VOID) {
        IrExpr *result = value_copy_tree(lowering, frame->result);
        emit_effect(lowering, result ? object_initialize(lowering, result, operand)
                                     : expr_lower(lowering, operand));
        return NULL;
    }
    if (decl_is_deduced(frame->cursor))
        operator_check_deduction(lowering, operand);
    IrExpr *value =
        value_convert(lowering, frame->function->result, call_argument(lowering, operand));
    if (!scope_has_cleanups(lowering))
        return emit_value(lowering, value);
    IrVariable *kept = emit_temporary(lowering, "result", value->type);
    emit_effect(lowering, ir_assign(lowering->module, ir_use(lowering->module, kept), value));
    return ir_use(lowering->module, kept);
}

static void lower_return(Lowering *lowering, CXCursor node) {
    const CXCursor operand = node_child(node, 0);
    IrExpr *value = exists(operand) ? returned_value(lowering, operand) : NULL;
    scope_unwind(lowering, NULL);
    emit_new(lowering, IR_RETURN, value);
}

static void lower_declarations(Lowering *lowering, CXCursor node) {
    CURSORS_FOR_EACH (child, node_children(node))
        if (decl_is_variable(*child.at))
            variable_declare(lowering, *child.at);
}

typedef struct {
    CXCursor declaration;
    guint cleanups; // Of the scope, at the label.
} Label;

// It destroys the objects of the scopes that it leaves, and those declared since an earlier label.
static void unwind_to_label(Lowering *lowering, CXCursor declaration) {
    const Scope *scope = lowering->frame->scope;
    while (scope->outer && !lower_holds(scope->node, NODE_LabelStmt, declaration, true))
        scope = scope->outer;
    scope_unwind(lowering, scope);
    IR_FOR_EACH (const Label, label, scope->labels)
        for (guint j = scope->cleanups->len;
             clang_equalCursors(label->declaration, declaration) && j-- > label->cleanups;)
            emit_effect(lowering, value_copy_tree(lowering, scope->cleanups->pdata[j]));
}

static void lower_label(Lowering *lowering, IrStmtKind kind, CXCursor node) {
    const CXCursor declaration = node_declaration(node);
    if (kind == IR_GOTO && scope_has_cleanups(lowering))
        unwind_to_label(lowering, declaration);
    for (Scope *scope = lowering->frame->scope; kind == IR_LABEL && scope; scope = scope->outer) {
        Label *label = IR_NEW(lowering->module, Label);
        *label = (Label){declaration, scope->cleanups->len};
        g_ptr_array_add(scope->labels, label);
    }
    emit_new(lowering, kind, NULL)->label = lower_spelling(lowering, declaration);
}

// `unroll` is that of a #pragma above it.
static void lower_by_kind(Lowering *lowering, CXCursor node, int unroll) {
    switch (node_kind(node)) {
    case NODE_NullStmt: break;
    case NODE_CompoundStmt: emit_statement(lowering, lower_block(lowering, node)); break;
    case NODE_DeclStmt: lower_declarations(lowering, node); break;
    case NODE_IfStmt:
    case NODE_SwitchStmt: lower_selection(lowering, node); break;
    case NODE_CaseStmt:
    case NODE_DefaultStmt: lower_case(lowering, node); break;
    case NODE_CXXForRangeStmt:
    case NODE_DoStmt:
    case NODE_ForStmt:
    case NODE_WhileStmt: loop_lower(lowering, node, unroll < 0 ? IR_UNROLL_FULL : unroll); break;
    case NODE_AttributedStmt:
        lower_by_kind(lowering, node_child(node, 0), node_unroll(node));
        break;
    case NODE_BreakStmt: lower_jump(lowering, IR_BREAK); break;
    case NODE_ContinueStmt: lower_jump(lowering, IR_CONTINUE); break;
    case NODE_ReturnStmt: lower_return(lowering, node); break;
    case NODE_GotoStmt: lower_label(lowering, IR_GOTO, node); break;
    case NODE_LabelStmt:
        lower_label(lowering, IR_LABEL, node);
        stmt_lower(lowering, node_child(node, 0));
        break;
    case NODE_GCCAsmStmt: assembly_lower(lowering, node); break;
    default: emit_effect(lowering, expr_lower(lowering, node));
    }
}

void stmt_lower(Lowering *lowering, CXCursor node) {
    const CXCursor previous = lower_enter(lowering, node);
    const unsigned first = lowering->frame->block->statements->len;
    const bool has_comments = source_claim_comments(lowering, node);
    lower_by_kind(lowering, node, 0);
    if (has_comments)
        source_comment_statements(lowering, node, first);
    lower_leave(lowering, previous);
}
