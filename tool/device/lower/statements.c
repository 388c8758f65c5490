// Statements, but for loops. Each is emitted into the present block, as one or more of the IR's.
#include "device/lower/context.h"

enum { LONGEST_CASE_RANGE = 256 };

void nest_begin(Lowering *lowering, Nest *nest) {
    nest->outer_block = lowering->frame->block;
    nest->block = lowering->frame->block = ir_block(lowering->module);
    scope_push(lowering, &nest->scope);
}

IrStmt *nest_end(Lowering *lowering, Nest *nest) {
    scope_pop(lowering);
    lowering->frame->block = nest->outer_block;
    return nest->block;
}

static bool declares(const IrStmt *block) {
    for (guint i = 0; i < block->statements->len; i++) {
        const IrStmt *statement = block->statements->pdata[i];
        if (statement->kind == IR_DECLARE || statement->kind == IR_DECLARE_CONSTANT)
            return true;
    }
    return false;
}

void nest_emit(Lowering *lowering, Nest *nest) {
    IrStmt *block = nest_end(lowering, nest);
    if (declares(block))
        emit_statement(lowering, block);
    else
        g_ptr_array_extend(lowering->frame->block->statements, block->statements, NULL, NULL);
}

void stmt_lower_contents(Lowering *lowering, CXCursor cursor) {
    if (cursor.kind != CXCursor_CompoundStmt) {
        stmt_lower(lowering, cursor);
        return;
    }
    const Cursors children = lower_children(lowering, cursor);
    for (unsigned i = 0; i < children.count; i++)
        stmt_lower(lowering, children.at[i]);
    source_comment_block_end(lowering, cursor);
}

IrStmt *stmt_lower_block(Lowering *lowering, CXCursor cursor) {
    Nest nest;
    nest_begin(lowering, &nest);
    stmt_lower_contents(lowering, cursor);
    IrStmt *block = nest_end(lowering, &nest);
    block->is_braceless =
        cursor.kind != CXCursor_CompoundStmt && block->statements->len == 1 && !declares(block);
    return block;
}

unsigned stmt_header_parts(Lowering *lowering, CXCursor statement, unsigned *written) {
    const Token *open = source_first_token(lowering, statement);
    if (open)
        open += token_is(open + 1, "constexpr") ? 2 : 1;
    const Token *close = open && token_is(open, "(") ? token_closing(open) : NULL;
    unsigned count = close ? 1 : 0;
    *written = 0;
    for (const Token *token = close ? open + 1 : NULL; token != close; token++) {
        if (token_is(token, ";")) {
            count++;
            continue;
        }
        *written |= 1U << MIN(count - 1, 31);
        const bool opens = token_is(token, "(") || token_is(token, "{");
        if (opens && token_closing(token) && token_closing(token) < close)
            token = token_closing(token);
    }
    return count;
}

// The parts of `if (start; T variable = condition) body else otherwise`, and of a switch.
typedef struct {
    CXCursor start, variable, condition, body, otherwise;
} Selection;

typedef struct {
    Lowering *lowering;
    const Token *first;
    CXCursor found;
} Search;

static enum CXChildVisitResult find_variable(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                             CXClientData data) {
    Search *search = data;
    const CXCursor variable = clang_getCursorReferenced(cursor);
    if (variable.kind != CXCursor_VarDecl ||
        source_first_token(search->lowering, variable) != search->first)
        return CXChildVisit_Recurse;
    search->found = variable;
    return CXChildVisit_Break;
}

// libclang hides what starts a switch. One variable can be found through its uses.
static CXCursor hidden_start(Lowering *lowering, CXCursor cursor) {
    Search search = {lowering, source_first_token(lowering, cursor) + 2, clang_getNullCursor()};
    clang_visitChildren(cursor, find_variable, &search);
    const SourceRange extent = source_extent(lowering, search.found);
    bool is_alone = extent.file && token_is(token_at(source_end(extent)), ";");
    for (const Token *token = search.first; is_alone && token->range.begin < extent.end; token++)
        is_alone = !token_is(token, ",");
    if (!is_alone)
        lower_unsupported(lowering, "this statement at the start of a switch");
    return search.found;
}

static Selection read_selection(Lowering *lowering, CXCursor cursor) {
    const CXCursor none = clang_getNullCursor();
    Selection parts = {none, none, none, none, none};
    Cursors children = lower_children(lowering, cursor);
    if (children.at[0].kind == CXCursor_VarDecl) {
        parts.variable = *children.at++;
        children.count--;
    }
    unsigned written = 0;
    const bool has_start = stmt_header_parts(lowering, cursor, &written) == 2 && (written & 1);
    if (cursor.kind == CXCursor_SwitchStmt) {
        parts.start = has_start ? hidden_start(lowering, cursor) : none;
    } else if (has_start || !cursor_is_expression(children.at[0]) || children.count == 4) {
        parts.start = *children.at++;
        children.count--;
    }
    parts.condition = children.at[0];
    parts.body = children.at[1];
    if (children.count > 2)
        parts.otherwise = children.at[2];
    return parts;
}

static void lower_taken_branch(Lowering *lowering, const Selection *parts) {
    const IrExpr *condition = constant_fold(lowering, parts->condition, ir_bool_type());
    if (!condition)
        lower_unsupported(lowering, "this condition of 'if constexpr'");
    const CXCursor taken = condition->integer ? parts->body : parts->otherwise;
    if (!clang_Cursor_isNull(taken))
        stmt_lower_contents(lowering, taken);
}

static void lower_branches(Lowering *lowering, CXCursor cursor, const Selection *parts) {
    const IrStmtKind kind = cursor.kind == CXCursor_IfStmt ? IR_IF : IR_SWITCH;
    IrExpr *condition = emit_value(lowering, expr_lower(lowering, parts->condition));
    IrStmt *statement = emit_statement(lowering, ir_stmt(lowering->module, kind, condition));
    Scope scope;
    scope_push(lowering, &scope);
    scope.ends_at_break = kind == IR_SWITCH;
    statement->body = stmt_lower_block(lowering, parts->body);
    if (!clang_Cursor_isNull(parts->otherwise))
        statement->otherwise = stmt_lower_block(lowering, parts->otherwise);
    scope_pop(lowering);
}

static void lower_selection(Lowering *lowering, CXCursor cursor) {
    const Selection parts = read_selection(lowering, cursor);
    const Token *keyword = source_first_token(lowering, cursor);
    const bool is_constexpr = keyword && token_is(keyword + 1, "constexpr");
    if (!is_constexpr && clang_Cursor_isNull(parts.start) && clang_Cursor_isNull(parts.variable)) {
        lower_branches(lowering, cursor, &parts);
        return;
    }
    Nest nest;
    nest_begin(lowering, &nest);
    if (!clang_Cursor_isNull(parts.start))
        stmt_lower(lowering, parts.start);
    if (!clang_Cursor_isNull(parts.variable))
        variable_declare(lowering, parts.variable);
    if (is_constexpr)
        lower_taken_branch(lowering, &parts);
    else
        lower_branches(lowering, cursor, &parts);
    nest_emit(lowering, &nest);
}

// GNU's `case 1 ... 3`, as a label for each value.
static void emit_case_range(Lowering *lowering, CXCursor low, CXCursor high) {
    IrModule *module = lowering->module;
    const IrType *type = type_of(lowering, low);
    const uint64_t first = constant_fold(lowering, low, type)->integer;
    const uint64_t span = constant_fold(lowering, high, type)->integer - first;
    if (span >= LONGEST_CASE_RANGE)
        lower_unsupported(lowering, "a case range of more than 256 values, or of none");
    for (uint64_t i = 0; i <= span; i++)
        emit_statement(lowering, ir_stmt(module, IR_CASE, ir_integer(module, type, first + i)));
}

static void lower_case(Lowering *lowering, CXCursor cursor) {
    const Cursors children = lower_children(lowering, cursor);
    IrExpr *value = children.count >= 2 ? constant_expression(lowering, children.at[0]) : NULL;
    if (children.count > 2)
        emit_case_range(lowering, children.at[0], children.at[1]);
    else
        emit_statement(lowering, ir_stmt(lowering->module, IR_CASE, value));
    stmt_lower(lowering, children.at[children.count - 1]);
}

static void lower_jump(Lowering *lowering, IrStmtKind kind) {
    const Scope *target = lowering->frame->scope;
    while (target && !(kind == IR_BREAK ? target->ends_at_break : target->ends_at_continue))
        target = target->outer;
    scope_unwind(lowering, target);
    emit_statement(lowering, ir_stmt(lowering->module, kind, NULL));
}

static IrExpr *returned_value(Lowering *lowering, CXCursor operand) {
    const Frame *frame = lowering->frame;
    if (frame->result) {
        emit_effect(lowering,
                    object_initialize(lowering, value_copy_tree(lowering, frame->result), operand));
        return NULL;
    }
    if (frame->function->result->kind == IR_VOID) {
        emit_effect(lowering, expr_lower(lowering, operand));
        return NULL;
    }
    Argument argument = {.cursor = operand};
    // libclang gives this cast no type. Since nothing converts it, it has the result's.
    if (operand.kind == CXCursor_BuiltinBitCastExpr)
        argument.value =
            value_reinterpret(lowering, frame->function->result,
                              expr_lower(lowering, lower_last_operand(lowering, operand)));
    IrExpr *value = call_argument(lowering, &argument, clang_getCursorResultType(frame->cursor));
    if (!scope_has_cleanups(lowering))
        return emit_value(lowering, value);
    IrVariable *kept = emit_temporary(lowering, "result", value->type);
    emit_effect(lowering, ir_assign(lowering->module, ir_use(lowering->module, kept), value));
    return ir_use(lowering->module, kept);
}

static void lower_return(Lowering *lowering, CXCursor cursor) {
    const CXCursor operand = lower_last_operand(lowering, cursor);
    IrExpr *value = clang_Cursor_isNull(operand) ? NULL : returned_value(lowering, operand);
    scope_unwind(lowering, NULL);
    emit_statement(lowering, ir_stmt(lowering->module, IR_RETURN, value));
}

static enum CXChildVisitResult find_unnamed(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                            CXClientData record) {
    const CXCursor variable = clang_getCursorReferenced(cursor);
    if (variable.kind != CXCursor_VarDecl ||
        !clang_equalCursors(clang_getTypeDeclaration(clang_getCursorType(variable)),
                            *(CXCursor *)record))
        return CXChildVisit_Recurse;
    *(CXCursor *)record = variable;
    return CXChildVisit_Break;
}

// libclang hides the variable of `union { ... };`, which can be found through its uses.
static void declare_anonymous(Lowering *lowering, CXCursor record) {
    CXCursor found = record;
    clang_visitChildren(lowering->frame->cursor, find_unnamed, &found);
    if (found.kind == CXCursor_VarDecl)
        variable_declare(lowering, found);
}

static void lower_declarations(Lowering *lowering, CXCursor cursor) {
    const Cursors children = lower_children(lowering, cursor);
    for (unsigned i = 0; i < children.count; i++) {
        const CXCursor child = children.at[i];
        const bool is_bindings =
            child.kind == CXCursor_UnexposedDecl && *lower_spelling(lowering, child) == '[';
        if (child.kind == CXCursor_VarDecl || is_bindings)
            variable_declare(lowering, child);
        else if (lower_is_class_cursor(child) && clang_Cursor_isAnonymousRecordDecl(child))
            declare_anonymous(lowering, child);
    }
}

static bool is_loop(CXCursor cursor) {
    return cursor.kind == CXCursor_ForStmt || cursor.kind == CXCursor_WhileStmt ||
           cursor.kind == CXCursor_DoStmt || cursor.kind == CXCursor_CXXForRangeStmt;
}

// A statement under an attribute, such as #pragma unroll or [[fallthrough]].
static void lower_attributed(Lowering *lowering, CXCursor cursor) {
    const Cursors children = lower_children(lowering, cursor);
    if (children.count != 1)
        lower_unsupported(lowering, "this statement");
    if (is_loop(children.at[0]))
        loop_lower(lowering, children.at[0], attributes_unroll(lowering, cursor));
    else
        stmt_lower(lowering, children.at[0]);
}

static void lower_label(Lowering *lowering, IrStmtKind kind, CXCursor label) {
    if (scope_has_cleanups(lowering))
        lower_unsupported(lowering, "goto among objects that have destructors");
    emit_statement(lowering, ir_stmt(lowering->module, kind, NULL))->label =
        lower_spelling(lowering, label);
}

static void lower_by_kind(Lowering *lowering, CXCursor cursor) {
    switch (cursor.kind) {
    case CXCursor_NullStmt: break;
    case CXCursor_CompoundStmt: emit_statement(lowering, stmt_lower_block(lowering, cursor)); break;
    case CXCursor_VarDecl: variable_declare(lowering, cursor); break;
    case CXCursor_DeclStmt: lower_declarations(lowering, cursor); break;
    case CXCursor_IfStmt:
    case CXCursor_SwitchStmt: lower_selection(lowering, cursor); break;
    case CXCursor_CaseStmt:
    case CXCursor_DefaultStmt: lower_case(lowering, cursor); break;
    case CXCursor_BreakStmt: lower_jump(lowering, IR_BREAK); break;
    case CXCursor_ContinueStmt: lower_jump(lowering, IR_CONTINUE); break;
    case CXCursor_ReturnStmt: lower_return(lowering, cursor); break;
    case CXCursor_GotoStmt: lower_label(lowering, IR_GOTO, cursor_child(cursor, 0)); break;
    case CXCursor_LabelStmt:
        lower_label(lowering, IR_LABEL, cursor);
        stmt_lower(lowering, cursor_last_child(cursor));
        break;
    case CXCursor_GCCAsmStmt: assembly_lower(lowering, cursor); break;
    case CXCursor_UnexposedStmt: lower_attributed(lowering, cursor); break;
    default:
        if (is_loop(cursor))
            loop_lower(lowering, cursor, 0);
        else if (cursor_is_expression(cursor))
            emit_effect(lowering, expr_lower(lowering, cursor));
        else
            lower_unsupported(lowering, "this statement");
    }
}

void stmt_lower(Lowering *lowering, CXCursor cursor) {
    const CXCursor previous = lower_enter(lowering, cursor);
    const unsigned first = lowering->frame->block->statements->len;
    const bool has_comments = source_claim_comments(lowering, cursor);
    lower_by_kind(lowering, cursor);
    if (has_comments)
        source_comment_statements(lowering, cursor, first);
    lower_leave(lowering, previous);
}
