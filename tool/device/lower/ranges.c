// Range-based for. libclang shows the loop's variable, whose initializer leads to clang's hidden
// `begin` and range. It hides `end`, `!=` and `++`, so they are looked up by name.
#include "device/lower/context.h"

static enum CXChildVisitResult find_hidden(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                           CXClientData found) {
    if (cursor.kind != CXCursor_DeclRefExpr ||
        clang_getCursorReferenced(cursor).kind != CXCursor_VarDecl)
        return CXChildVisit_Recurse;
    *(CXCursor *)found = clang_getCursorReferenced(cursor);
    return CXChildVisit_Break;
}

// The variable that this one's initializer is made from.
static CXCursor hidden_source(Lowering *lowering, CXCursor variable) {
    CXCursor found = clang_getNullCursor();
    clang_visitChildren(variable, find_hidden, &found);
    if (clang_Cursor_isNull(found))
        lower_unsupported(lowering, "this range-based for");
    return found;
}

static bool takes(Lowering *lowering, CXCursor function, const IrExpr *object) {
    const CXType first = clang_getCanonicalType(
        clang_getNonReferenceType(clang_getCursorType(clang_Cursor_getArgument(function, 0))));
    return first.kind == CXType_Record &&
           class_lower(lowering, first) == class_of(lowering, object->type);
}

static CXCursor find_method(Lowering *lowering, const Class *class, const char *name, bool is_const,
                            int count) {
    const Cursors methods = lower_methods(lowering, class);
    CXCursor found = clang_getNullCursor();
    for (unsigned i = 0; i < methods.count; i++)
        if (cursor_is_named(methods.at[i], name) &&
            clang_Cursor_getNumArguments(methods.at[i]) == count &&
            (clang_Cursor_isNull(found) ||
             (bool)clang_CXXMethod_isConst(methods.at[i]) == is_const))
            found = methods.at[i];
    for (guint i = 0; clang_Cursor_isNull(found) && i < class->bases->len; i++)
        found =
            find_method(lowering, ((Base *)class->bases->pdata[i])->class, name, is_const, count);
    return found;
}

// Among a scope's functions and friends.
static CXCursor find_function(Lowering *lowering, CXCursor scope, const char *name,
                              const IrExpr *object, int count) {
    const Cursors children = lower_children(lowering, scope);
    for (unsigned i = 0; i < children.count; i++) {
        CXCursor child = children.at[i];
        if (child.kind == CXCursor_FriendDecl)
            child = cursor_last_child(child);
        if (child.kind == CXCursor_FunctionDecl && cursor_is_named(child, name) &&
            clang_Cursor_getNumArguments(child) == count && takes(lowering, child, object))
            return child;
    }
    return clang_isDeclaration(scope.kind)
               ? find_function(lowering, clang_getCursorSemanticParent(scope), name, object, count)
               : clang_getNullCursor();
}

// `object.name(other)` or `name(object, other)`, where `other` is optional.
static IrExpr *call_by_name(Lowering *lowering, const char *name, IrExpr *object, IrExpr *other) {
    const Class *class = class_of(lowering, object->type);
    Argument arguments[] = {{.value = object}, {.value = other}};
    Call call = {.object = object, .arguments = arguments + 1, .count = other != NULL};
    call.callee = find_method(lowering, class, name, object->type->is_const, (int)call.count);
    if (clang_Cursor_isNull(call.callee)) {
        call = (Call){.arguments = arguments, .count = call.count + 1};
        call.callee = find_function(lowering, class->cursor, name, object, (int)call.count);
    }
    if (clang_Cursor_isNull(call.callee))
        lower_unsupported(
            lowering, ir_format(lowering->module, "a range whose '%s' is a free template", name));
    return call_build(lowering, &call);
}

static void count_over_array(Lowering *lowering, IrStmt *loop, IrExpr *array, CXCursor begin) {
    IrModule *module = lowering->module;
    IrVariable *index =
        ir_new_variable(module, "index", ir_integer_type(4, true), IR_STORAGE_LOCAL);
    loop->start = ir_declare(module, index, ir_int(module, 0));
    loop->value =
        ir_binary(module, IR_LESS, ir_use(module, index), ir_int(module, (int)array->type->count));
    loop->step = ir_unary(module, IR_POST_INCREMENT, ir_use(module, index));
    variable_bind(lowering, begin,
                  ir_address(module, ir_index(module, array, ir_use(module, index))));
}

static void iterate(Lowering *lowering, IrStmt *loop, IrExpr *range, CXCursor begin) {
    IrModule *module = lowering->module;
    if (class_is_managed(lowering, type_of(lowering, begin)))
        lower_unsupported(lowering, "iterators that have a destructor or a copy constructor");
    IrVariable *at = emit_temporary(lowering, "at", type_of(lowering, begin));
    emit_effect(lowering, object_initialize(lowering, ir_use(module, at),
                                            clang_Cursor_getVarDeclInitializer(begin)));
    IrExpr *last = call_by_name(lowering, "end", range, NULL);
    IrVariable *end = emit_temporary(lowering, "end", last->type);
    emit_effect(lowering, value_store(lowering, ir_use(module, end), last));
    variable_bind(lowering, begin, ir_use(module, at));
    const bool is_class = at->type->kind == IR_RECORD;
    IrExpr *condition =
        is_class ? call_by_name(lowering, "operator!=", ir_use(module, at), ir_use(module, end))
                 : ir_binary(module, IR_NOT_EQUAL, ir_use(module, at), ir_use(module, end));
    loop->value = emit_repeated(lowering, ir_convert(module, ir_bool_type(), condition), true);
    IrExpr *step = is_class ? call_by_name(lowering, "operator++", ir_use(module, at), NULL)
                            : ir_unary(module, IR_PRE_INCREMENT, ir_use(module, at));
    loop->step = emit_repeated(lowering, step, false);
}

// A plain variable needs no second name.
static IrExpr *lower_range(Lowering *lowering, CXCursor range) {
    const CXCursor written = lower_unwrap(lowering, clang_Cursor_getVarDeclInitializer(range));
    if (written.kind == CXCursor_DeclRefExpr &&
        !lower_is_reference(clang_getCursorType(clang_getCursorReferenced(written))))
        variable_bind(lowering, range, value_as_lvalue(lowering, expr_lower(lowering, written)));
    else
        variable_declare(lowering, range);
    return variable_use(lowering, range);
}

void range_for_lower(Lowering *lowering, CXCursor cursor, int unroll) {
    const Cursors children = lower_children(lowering, cursor);
    unsigned written = 0;
    if (children.count != 3 || stmt_header_parts(lowering, cursor, &written) > 1)
        lower_unsupported(lowering, "a range-based for that starts with a statement");
    const CXCursor begin = hidden_source(lowering, children.at[0]);
    IrStmt *loop = ir_stmt(lowering->module, IR_FOR, NULL);
    loop->unroll = unroll;
    Nest around;
    nest_begin(lowering, &around);
    IrExpr *range = lower_range(lowering, hidden_source(lowering, begin));
    if (range->type->kind == IR_ARRAY)
        count_over_array(lowering, loop, range, begin);
    else
        iterate(lowering, loop, range, begin);
    LoopBody body;
    loop_begin_body(lowering, &body);
    variable_declare(lowering, children.at[0]);
    loop->body = loop_end_body(lowering, &body, children.at[2]);
    loop_emit(lowering, &around, loop);
}
