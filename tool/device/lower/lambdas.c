// A lambda is a record of its captures, and its body is a method. libclang gives the record's
// fields no names, but each is located where its capture is written or first used, which gives the
// name.
#include "device/lower/context.h"

// The class of the method that the lambda is written in.
static CXType enclosing_class(CXCursor closure) {
    CXCursor scope = clang_getCursorSemanticParent(closure);
    while (clang_isDeclaration(scope.kind) &&
           (!lower_is_class_cursor(scope) || class_is_closure_cursor(scope)))
        scope = clang_getCursorSemanticParent(scope);
    return clang_getCanonicalType(clang_getCursorType(scope));
}

static bool names_variable(CXCursor field) {
    const CXCursor there =
        clang_getCursor(clang_Cursor_getTranslationUnit(field), clang_getCursorLocation(field));
    const enum CXCursorKind kind = clang_getCursorReferenced(there).kind;
    return kind == CXCursor_VarDecl || kind == CXCursor_ParmDecl;
}

const char *lambda_capture_name(Lowering *lowering, CXCursor field) {
    const char *name = source_identifier_at(lowering, field);
    if (!name || g_str_equal(name, "this"))
        return "this";
    // An implicit capture of `this` is located at the first member that the body uses.
    const CXType type = clang_getCanonicalType(clang_getCursorType(field));
    const bool may_be_this =
        type.kind == CXType_Pointer &&
        clang_equalTypes(clang_getUnqualifiedType(clang_getPointeeType(type)),
                         enclosing_class(clang_getCursorSemanticParent(field)));
    return may_be_this && !names_variable(field) ? "this" : name;
}

// The parameters of a pack share one name, and so do their captures.
static unsigned pack_position(Lowering *lowering, CXCursor declaration) {
    if (declaration.kind != CXCursor_ParmDecl)
        return 0;
    const Cursors siblings = lower_parameters(lowering, clang_getCursorSemanticParent(declaration));
    unsigned position = 0;
    for (unsigned i = 0; i < siblings.count && !clang_equalCursors(siblings.at[i], declaration);
         i++)
        position +=
            lower_spelling(lowering, siblings.at[i]) == lower_spelling(lowering, declaration);
    return position;
}

static IrExpr *find_capture(Lowering *lowering, const char *name, unsigned position) {
    const IrExpr *closure = lowering->frame->closure;
    const GPtrArray *members = closure ? class_of(lowering, closure->type)->members : NULL;
    for (guint i = 0; members && i < members->len; i++) {
        Member *member = members->pdata[i];
        if (g_str_equal(member->name, name) && position-- == 0)
            return member_value(lowering, value_copy_tree(lowering, closure), member);
    }
    return NULL;
}

IrExpr *lambda_captured(Lowering *lowering, CXCursor declaration) {
    if (!lowering->frame->closure || statics_is_static(declaration) ||
        declaration.kind == CXCursor_EnumConstantDecl)
        return NULL;
    return find_capture(lowering, lower_spelling(lowering, declaration),
                        pack_position(lowering, declaration));
}

IrExpr *lambda_captured_self(Lowering *lowering) {
    IrExpr *self = find_capture(lowering, "this", 0);
    return self && self->type->kind == IR_POINTER ? ir_dereference(lowering->module, self) : self;
}

typedef struct {
    Lowering *lowering;
    const Member *capture;
    unsigned position;
    CXCursor found;
    bool is_initialized; // It is `[name = value]`.
} Search;

static enum CXChildVisitResult find_source(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                           CXClientData data) {
    Search *search = data;
    if ((cursor.kind != CXCursor_VariableRef && cursor.kind != CXCursor_DeclRefExpr) ||
        !clang_equalLocations(clang_getCursorLocation(cursor),
                              clang_getCursorLocation(search->capture->cursor)))
        return CXChildVisit_Recurse;
    const CXCursor declaration = clang_getCursorReferenced(cursor);
    if (!clang_isDeclaration(declaration.kind) ||
        pack_position(search->lowering, declaration) != search->position)
        return CXChildVisit_Recurse;
    search->found = declaration;
    search->is_initialized =
        clang_equalLocations(clang_getCursorLocation(declaration), clang_getCursorLocation(cursor));
    return CXChildVisit_Break;
}

static IrExpr *capture(Lowering *lowering, IrExpr *closure, Member *member, unsigned position,
                       CXCursor lambda) {
    IrExpr *source = NULL;
    if (g_str_equal(member->name, "this")) {
        source = expr_self(lowering);
        if (member->type && member->type->kind == IR_POINTER)
            source = value_address(lowering, source);
    } else {
        Search search = {lowering, member, position, clang_getNullCursor(), false};
        clang_visitChildren(lambda, find_source, &search);
        if (clang_Cursor_isNull(search.found))
            lower_unsupported(lowering, "this way of capturing a variable");
        if (search.is_initialized)
            return object_initialize_member(lowering, closure, member,
                                            clang_Cursor_getVarDeclInitializer(search.found));
        source = variable_use(lowering, search.found);
    }
    IrExpr *storage = member_storage(lowering, value_copy_tree(lowering, closure), member);
    return object_copy(lowering, storage,
                       member->is_reference ? value_address(lowering, source) : source);
}

IrExpr *lambda_initialize(Lowering *lowering, IrExpr *target, CXCursor lambda) {
    const GPtrArray *members = class_of(lowering, target->type)->members;
    Parts parts = parts_begin(lowering, target);
    for (guint i = 0; i < members->len; i++) {
        Member *member = members->pdata[i];
        unsigned position = 0;
        for (guint j = 0; j < i; j++)
            position += g_str_equal(((Member *)members->pdata[j])->name, member->name);
        parts_add(&parts, capture(lowering, target, member, position, lambda));
    }
    return parts_finish(lowering, &parts);
}

bool lambda_is_invoker(CXCursor function) {
    return function.kind == CXCursor_CXXMethod && cursor_is_named(function, "__invoke") &&
           class_is_closure_cursor(clang_getCursorSemanticParent(function));
}

void lambda_emit_invocation(Lowering *lowering, CXCursor invoker) {
    IrModule *module = lowering->module;
    const Class *class =
        class_lower(lowering, clang_getCursorType(clang_getCursorSemanticParent(invoker)));
    const Cursors methods = lower_methods(lowering, class);
    unsigned index = 0;
    while (index < methods.count && !cursor_is_named(methods.at[index], "operator()"))
        index++;
    if (index == methods.count)
        lower_unsupported(lowering, "a generic lambda as a function pointer");
    IrExpr *call = call_begin(lowering, methods.at[index], false);
    const IrFunction *function = lowering->frame->function;
    for (guint i = 0; i < function->parameters->len; i++)
        g_ptr_array_add(call->operands, ir_use(module, function->parameters->pdata[i]));
    g_ptr_array_insert(
        call->operands, lowering->frame->result != NULL,
        call_self_argument(lowering, ir_zero(module, class->type), methods.at[index]));
    if (function->result->kind == IR_VOID)
        emit_effect(lowering, call);
    else
        emit_statement(lowering, ir_stmt(module, IR_RETURN, emit_value(lowering, call)));
}
