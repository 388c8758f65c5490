/* Replaces a call by the callee's body. A return becomes a jump to a label behind that body.
 *
 * An argument that cannot change during the call stands in for its parameter. So a variable passed
 * by reference is still a plain variable afterwards, which the uniformity analysis can follow. */
#include "device/block/passes.h"
#include "device/ir/build.h"
#include "device/ir/walk.h"

typedef struct {
    BlockPass *pass;
    GHashTable *arguments; /* a parameter to the expression that replaces it */
    IrVariable *result;
    const char *end; /* the label, which also tells this copy's labels from others */
    bool jumps_to_end;
} Inlining;

static bool is_fixed(const IrExpr *value, GHashTable *escaping);

static bool is_fixed_place(const IrExpr *lvalue, GHashTable *escaping) {
    switch (lvalue->kind) {
    case IR_VARIABLE: return true;
    case IR_MEMBER: return is_fixed_place(ir_operand(lvalue, 0), escaping);
    case IR_DEREFERENCE: return is_fixed(ir_operand(lvalue, 0), escaping);
    default: return false;
    }
}

static bool is_fixed(const IrExpr *value, GHashTable *escaping) {
    switch (value->kind) {
    case IR_INTEGER_LITERAL:
    case IR_FLOAT_LITERAL:
    case IR_CONSTANT: return true;
    case IR_VARIABLE:
        return locals_is_local(value->variable) &&
               !g_hash_table_contains(escaping, value->variable);
    case IR_CAST: return is_fixed(ir_operand(value, 0), escaping);
    case IR_ADDRESS:
    case IR_DECAY: return is_fixed_place(ir_operand(value, 0), escaping);
    default: return false;
    }
}

/* Looks through a cast that only adds const. */
static IrExpr *uncast_pointer(IrExpr *pointer) {
    while (pointer->kind == IR_CAST && !pointer->type->target->is_volatile) {
        IrExpr *operand = ir_operand(pointer, 0);
        if (operand->type->kind != IR_POINTER ||
            !ir_same_type(operand->type->target, pointer->type->target))
            break;
        pointer = operand;
    }
    return pointer;
}

void block_skip_pointer(IrExpr **slot) {
    IrExpr *expr = *slot;
    if (expr->kind == IR_DEREFERENCE) {
        const IrExpr *pointer = uncast_pointer(ir_operand(expr, 0));
        if (pointer->kind == IR_ADDRESS)
            *slot = ir_operand(pointer, 0);
    } else if (expr->kind == IR_INDEX && uncast_pointer(ir_operand(expr, 0))->kind == IR_DECAY) {
        expr->operands->pdata[0] = uncast_pointer(ir_operand(expr, 0));
    }
}

static void substitute(IrExpr **slot, void *data) {
    const Inlining *inlining = data;
    const IrExpr *argument = (*slot)->kind == IR_VARIABLE
                                 ? g_hash_table_lookup(inlining->arguments, (*slot)->variable)
                                 : NULL;
    if (argument)
        *slot = ir_copy_expr(inlining->pass->module, argument, NULL);
    else
        block_skip_pointer(slot);
}

static void rename_label(IrStmt *statement, void *data) {
    const Inlining *inlining = data;
    if (statement->label)
        statement->label = ir_format(inlining->pass->module, "%s_%u", statement->label,
                                     inlining->pass->label_count);
}

static void replace_returns(Inlining *inlining, IrStmt *statement, bool is_last) {
    if (!statement)
        return;
    const bool ends_in_arms = is_last && statement->kind == IR_IF;
    replace_returns(inlining, statement->body, ends_in_arms);
    replace_returns(inlining, statement->otherwise, ends_in_arms);
    if (statement->kind != IR_BLOCK)
        return;
    BlockPass *pass = inlining->pass;
    const bool was_braceless = statement->is_braceless;
    const GPtrArray *statements = block_take_statements(pass, statement);
    for (guint i = 0; i < statements->len; i++) {
        IrStmt *part = ir_append(statement, statements->pdata[i]);
        const bool ends_body = is_last && i + 1 == statements->len;
        replace_returns(inlining, part, ends_body);
        if (part->kind != IR_RETURN)
            continue;
        part->kind = part->value ? IR_EVALUATE : IR_EMPTY;
        if (part->value && inlining->result)
            part->value =
                ir_assign(pass->module, ir_use(pass->module, inlining->result), part->value);
        if (!ends_body)
            ir_append(statement, block_label_statement(pass, IR_GOTO, inlining->end));
        inlining->jumps_to_end |= !ends_body;
    }
    statement->is_braceless = was_braceless && statement->statements->len == 1;
}

/* Declares in `scope` the parameters that need their own variable, noting them in `renamed`. */
static void bind_parameters(Inlining *inlining, IrStmt *scope, const IrExpr *call,
                            GHashTable *escaping, GHashTable *renamed) {
    IrModule *module = inlining->pass->module;
    const IrFunction *callee = call->function;
    g_autoptr(GHashTable) written = locals_written(callee->body);
    g_autoptr(GHashTable) pointed_to = locals_escaping(callee->body);
    for (guint i = 0; i < callee->parameters->len; i++) {
        IrVariable *parameter = callee->parameters->pdata[i];
        IrExpr *argument = ir_operand(call, i);
        if (is_fixed(argument, escaping) && !g_hash_table_contains(written, parameter) &&
            !g_hash_table_contains(pointed_to, parameter)) {
            g_hash_table_insert(inlining->arguments, parameter, argument);
            continue;
        }
        IrVariable *local =
            ir_new_variable(module, parameter->declaration.name, parameter->type, IR_STORAGE_LOCAL);
        g_hash_table_insert(renamed, parameter, local);
        ir_append(scope, ir_declare(module, local, argument));
    }
}

IrExpr *block_inline(BlockPass *pass, IrStmt *block, IrExpr *call, GHashTable *escaping) {
    IrModule *module = pass->module;
    const IrFunction *callee = call->function;
    g_autoptr(GHashTable) arguments = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) renamed = g_hash_table_new(NULL, NULL);
    Inlining inlining = {pass, arguments, .end = block_new_label(pass, "returned")};
    if (callee->result->kind != IR_VOID) {
        inlining.result =
            ir_new_variable(module, ir_format(module, "%s_result", callee->declaration.name),
                            ir_unqualified(module, callee->result), IR_STORAGE_LOCAL);
        ir_append(block, ir_declare(module, inlining.result, NULL));
    }
    IrStmt *scope = ir_append(block, ir_block(module));
    bind_parameters(&inlining, scope, call, escaping, renamed);
    IrStmt *body = ir_copy_stmt(module, callee->body, renamed);
    ir_walk_stmt(body, &(IrVisitor){rename_label, substitute, &inlining});
    replace_returns(&inlining, body, true);
    g_ptr_array_extend(scope->statements, body->statements, NULL, NULL);
    if (inlining.jumps_to_end)
        ir_append(block, block_label_statement(pass, IR_LABEL, inlining.end));
    return inlining.result ? ir_use(module, inlining.result) : NULL;
}
