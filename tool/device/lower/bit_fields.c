// OpenCL C has no bit-fields. Each gets a function that reads it and one that writes it, over the
// bytes that hold it, lowest bit first.
#include "device/lower/calls.h"
#include "device/lower/emit.h"
#include "device/lower/types.h"

static IrFunction *new_accessor(Lowering *lowering, const IrType *owner, const Member *member,
                                bool writes) {
    IrModule *module = lowering->module;
    IrExpr *call = call_support(lowering, writes ? "cto_write_bits" : "cto_read_bits");
    const char *name = ir_format(module, "%s_%s_%s", owner->record->declaration.name,
                                 writes ? "set" : "get", member->name);
    IrFunction *function = ir_new_function(module, name, ir_unqualified(module, member->type));
    function->declaration.order = owner->record->declaration.order;
    frame_push(lowering, function, member->cursor);
    IrExpr *self = frame_add_object(
        lowering, "self",
        ir_qualified_like(module, ir_unqualified(module, owner), &(IrType){.is_const = !writes}));
    IR_PASS(call, ir_member(module, self, member->field),
            ir_int(module, (int)(member->bit_offset - member->field->bit_offset)),
            ir_int(module, MIN(member->bit_width, 8 * (int)member->type->size)),
            ir_integer(module, ir_bool_type(), member->type->is_signed),
            writes ? ir_use(module, frame_add_parameter(lowering, "value", function->result))
                   : NULL);
    emit_return(lowering, ir_convert(module, function->result, call_finish(lowering, call, false)));
    frame_pop(lowering);
    return function;
}

// Reads it where `value` is NULL.
static IrExpr *access_field(Lowering *lowering, IrExpr *pointer, Member *member, IrExpr *value) {
    IrFunction **function = value ? &member->setter : &member->getter;
    if (!*function)
        *function = new_accessor(lowering, pointer->type->target, member, value != NULL);
    g_hash_table_insert(lowering->bit_fields, member->getter, member);
    const IrVariable *self = (*function)->parameters->pdata[0];
    return IR_PASS(ir_call(lowering->module, *function),
                   ir_convert(lowering->module, self->type, pointer),
                   value ? ir_convert(lowering->module, (*function)->result, value) : NULL);
}

IrExpr *bit_field_read(Lowering *lowering, IrExpr *object, Member *member) {
    return access_field(lowering, value_address(lowering, object), member, NULL);
}

static IrExpr *owner_pointer(IrExpr *read) {
    IrExpr *pointer = ir_operand(read, 0);
    return pointer->kind == IR_CAST && pointer->is_implicit ? ir_operand(pointer, 0) : pointer;
}

IrExpr *bit_field_write(Lowering *lowering, IrExpr *read, IrExpr *value) {
    return access_field(lowering, owner_pointer(read),
                        g_hash_table_lookup(lowering->bit_fields, read->function), value);
}

IrExpr *bit_field_update(Lowering *lowering, IrExpr *read, IrOperator op, IrExpr *value) {
    IrModule *module = lowering->module;
    Member *member = g_hash_table_lookup(lowering->bit_fields, read->function);
    IrExpr *setup = NULL;
    IrExpr *object = value_stabilize(lowering, ir_dereference(module, owner_pointer(read)), &setup);
    const IrType *promoted = ir_integer_type(4, member->bit_width < 32 || read->type->is_signed);
    IrVariable *old =
        emit_temporary(lowering, member->name, member->bit_width > 32 ? read->type : promoted);
    IrExpr *current = bit_field_read(lowering, value_copy_tree(lowering, object), member);
    setup = emit_sequence(lowering, setup, value_store(lowering, ir_use(module, old), current));

    const bool is_postfix = op == IR_POST_INCREMENT || op == IR_POST_DECREMENT;
    IrExpr *changed = ir_use(module, old);
    changed = is_postfix ? emit_kept(lowering, "changed", changed, &setup) : changed;
    IrExpr *update = value ? ir_assign(module, changed, value) : ir_unary(module, op, changed);
    update->op = op;
    IrExpr *write = bit_field_write(lowering, bit_field_read(lowering, object, member),
                                    value_copy_tree(lowering, changed));
    write = emit_sequence(lowering, emit_sequence(lowering, setup, update), write);
    return is_postfix ? emit_sequence(lowering, write, ir_use(module, old)) : write;
}
