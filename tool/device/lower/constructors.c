// The parts of constructors and destructors that stand outside their bodies.
#include "device/lower/calls.h"
#include "device/lower/emit.h"
#include "device/lower/objects.h"
#include "device/lower/source.h"
#include "device/lower/statements.h"
#include "device/lower/types.h"

// The object that holds a member: `self`, or an anonymous struct or union in it.
static IrExpr *holder_of(Lowering *lowering, CXCursor record) {
    if (!clang_Cursor_isAnonymousRecordDecl(record))
        return value_copy_tree(lowering, lowering->frame->self);
    IrExpr *outer = holder_of(lowering, clang_getCursorSemanticParent(record));
    const Class *wanted = class_lower(lowering, clang_getCursorType(record));
    Member **member = (Member **)class_of(lowering, outer->type)->members->pdata;
    while (!(*member)->type || class_of(lowering, (*member)->type) != wanted)
        member++;
    return member_value(lowering, outer, *member);
}

void constructor_emit_initializers(Lowering *lowering, CXCursor constructor) {
    IrExpr *self = lowering->frame->self;
    const Class *class = class_of(lowering, self->type);
    unsigned index = 0;
    Initializer step = constructor_initializer(constructor, index);
    for (; exists(step.value) && !exists(step.field);
         step = constructor_initializer(constructor, ++index)) {
        const Class *part = class_lower(lowering, step.type);
        IrExpr *target = value_copy_tree(lowering, self); // Where it delegates.
        for (guint i = 0; i < class->bases->len; i++)
            if (((Base *)class->bases->pdata[i])->class == part)
                target = member_part(lowering, self, i);
        emit_effect(lowering, object_initialize(lowering, target, step.value));
    }
    emit_effect(lowering, dispatch_tag_object(lowering, self));
    for (; exists(step.value); step = constructor_initializer(constructor, ++index)) {
        IrExpr *holder = holder_of(lowering, clang_getCursorSemanticParent(step.field));
        Member *member = member_of(class_of(lowering, holder->type), step.field);
        emit_effect(lowering, object_initialize_member(lowering, holder, member, step.value));
    }
}

// Follows the pointers into a constructor's object.
typedef struct {
    IrModule *module;
    IrVariable *self, *object;
    int unexplained; // Such pointers, less those that are used up on the spot.
} SelfUses;

static bool points_into(const IrExpr *expr, const IrVariable *self) {
    if (expr->kind != IR_ADDRESS && expr->kind != IR_DECAY)
        return expr->variable == self;
    while (expr->operands->len > 0 && expr->kind != IR_CALL)
        expr = ir_operand(expr, 0);
    return expr->variable == self;
}

static void count_pointers(IrExpr **slot, void *data) {
    SelfUses *uses = data;
    const IrExpr *expr = *slot;
    uses->unexplained += points_into(expr, uses->self);
    if (expr->kind != IR_DEREFERENCE && expr->kind != IR_INDEX && expr->kind != IR_INTRINSIC)
        return;
    IR_FOR_EACH (const IrExpr, operand, expr->operands) {
        while (operand->kind == IR_CAST && operand->type->kind == IR_POINTER)
            operand = ir_operand(operand, 0);
        uses->unexplained -= points_into(operand, uses->self);
    }
}

static void use_object(IrExpr **slot, void *data) {
    const SelfUses *uses = data;
    if ((*slot)->variable == uses->self)
        *slot = ir_address(uses->module, ir_use(uses->module, uses->object));
    else if ((*slot)->kind == IR_DEREFERENCE)
        *slot = ir_dereference(uses->module, ir_operand(*slot, 0));
}

static void return_object(IrStmt *statement, void *data) {
    const SelfUses *uses = data;
    if (statement->kind == IR_RETURN && !statement->value)
        statement->value = ir_use(uses->module, uses->object);
}

bool constructor_return_object(Lowering *lowering, IrFunction *function) {
    IrModule *module = lowering->module;
    SelfUses uses = {.module = module, .self = function->parameters->pdata[0]};
    const IrType *type = uses.self->type->target;
    ir_walk_stmt(function->body, &(IrVisitor){.expr = count_pointers, .data = &uses});
    if (uses.unexplained > 0 || class_is_managed(lowering, type) ||
        function->body->statements->len == 0)
        return false;
    uses.object = ir_new_variable(module, "self", type, IR_STORAGE_LOCAL);
    ir_append(function->body, ir_stmt(module, IR_RETURN, NULL));
    ir_walk_stmt(function->body, &(IrVisitor){return_object, use_object, &uses});
    g_ptr_array_insert(function->body->statements, 0, ir_declare(module, uses.object, NULL));
    g_ptr_array_remove_index(function->parameters, 0);
    function->result = type;
    function->declaration.name = ir_format(module, "make_%s", type->record->declaration.name);
    return true;
}

static void zero_object(IrStmt *statement, void *module) {
    if (statement->kind == IR_DECLARE && !statement->origin.file &&
        g_str_equal(statement->variable->declaration.name, "self"))
        statement->value = ir_zero(module, statement->variable->type);
}

void constructor_keep_zeros(Lowering *lowering, IrFunction *constructor) {
    edit_walk_functions(ir_reached_functions(lowering->module, constructor),
                        &(IrVisitor){.stmt = zero_object, .data = lowering->module});
}

static void fill_destructor(Lowering *lowering, void *data) {
    Class *class = data;
    IrFunction *function = class->destructor;
    const CXCursor declared = class->facts.destructor;
    const bool is_written = exists(declared) && !clang_CXXMethod_isDefaulted(declared) &&
                            !clang_CXXMethod_isDeleted(declared);
    const CXCursor source = is_written ? linking_definition(lowering, declared) : class->cursor;
    if (!exists(source))
        function_lower(lowering, declared); // Fails, and says why.
    lowering->is_file_scope = false;
    lower_enter(lowering, source);
    lower_require_intact(lowering, source);
    function->declaration = source_declaration(lowering, source, function->declaration.name);

    frame_push(lowering, function, source);
    IrExpr *self = lowering->frame->self = frame_add_object(lowering, "self", class->type);
    scope_push(lowering);
    const guint bases = class->bases->len;
    for (guint i = 0; i < bases + class->members->len && !class->type->record->is_union; i++)
        if (i < bases || ((Member *)class->members->pdata[i - bases])->type)
            scope_add_cleanup(lowering, object_destroy(lowering, member_part(lowering, self, i)));
    emit_effect(lowering, dispatch_tag_object(lowering, self));
    const guint tags = function->body->statements->len;
    if (is_written)
        stmt_lower_contents(lowering, function_facts(source).body);
    scope_pop(lowering);
    class->has_idle_destructor = function->body->statements->len == tags;
    frame_pop(lowering);
}

IrFunction *destructor_lower(Lowering *lowering, Class *class) {
    IrModule *module = lowering->module;
    if (!class->destructor) {
        const char *name = ir_format(module, "%s_destroy", class->type->record->declaration.name);
        class->destructor = ir_new_function(module, name, ir_void_type());
        class->destructor->failure = lower_attempt(lowering, fill_destructor, class);
    }
    if (class->destructor->failure)
        lower_rethrow(lowering, class->destructor->failure);
    return class->destructor;
}
