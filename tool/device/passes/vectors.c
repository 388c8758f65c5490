/* Separates the elements of whole vectors where a target's own vector types cannot.
 *
 * Such an element has no address, and a store to it rewrites the whole vector, which would undo
 * another thread's store to its neighbour. So `v.y` becomes `((float *)&v)[1]` there. */
#include "device/passes/edit.h"
#include "device/passes/passes.h"

static bool is_element(const IrExpr *expr) {
    return expr->kind == IR_MEMBER && edit_is_whole_vector(ir_operand(expr, 0)->type) &&
           ir_is_lvalue(expr);
}

static void split(IrModule *module, IrExpr **slot) {
    const IrExpr *element = *slot;
    IrExpr *vector = ir_operand(element, 0), *address = edit_address(module, vector);
    IrType *type = ir_copy_type(module, address->type);
    type->target = element->type;
    const unsigned index = edit_field_index(vector->type->record, element->field);
    *slot = ir_index(module, ir_cast(module, type, address), ir_int(module, (int)index));
}

static void split_operand(IrExpr **slot, void *module) {
    IrExpr *expr = *slot;
    if (is_element(expr) && expr->type->is_volatile) {
        split(module, slot);
        return;
    }
    if (!expr->operands->len || !is_element(ir_operand(expr, 0)))
        return;
    if (expr->kind == IR_ADDRESS ||
        (edit_is_store(expr) && edit_location(ir_operand(expr, 0)) != IR_SPACE_PRIVATE))
        split(module, (IrExpr **)&expr->operands->pdata[0]);
}

/* Where the element is reached through a tagged pointer, the access takes its address. */
static void split_if_tagged(IrExpr **slot, void *module) {
    split_operand(slot, module);
    if (is_element(*slot) && edit_location(*slot) == IR_SPACE_TAGGED)
        split(module, slot);
}

static void split_outputs(IrStmt *statement, void *module) {
    for (guint i = 0; statement->kind == IR_ASM && i < statement->assembly->output_count; i++) {
        IrAsmOperand *output = statement->assembly->operands->pdata[i];
        if (is_element(output->value))
            split(module, &output->value);
    }
}

void vectors_split_elements(IrModule *module) {
    edit_walk_functions(edit_live_functions(module),
                        &(IrVisitor){split_outputs, split_if_tagged, module});
}
