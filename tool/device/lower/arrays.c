// Work on each element of an array, as an effect. A loop cannot stand in an expression, so all but
// the shortest arrays get a function that holds one.
#include "device/lower/emit.h"
#include "device/lower/objects.h"

enum { LONGEST_UNROLLED = 4 };

static IrExpr *element(Lowering *lowering, const IrExpr *array, const IrExpr *index) {
    if (!array)
        return NULL;
    return ir_index(lowering->module, value_copy_tree(lowering, array),
                    value_copy_tree(lowering, index));
}

static IrExpr *pass_array(Lowering *lowering, IrExpr *call, const char *name, const IrExpr *array) {
    if (!array)
        return NULL;
    IrExpr *first = ir_decay(lowering->module, value_copy_tree(lowering, array));
    g_ptr_array_add(call->operands, first);
    return ir_use(lowering->module, frame_add_parameter(lowering, name, first->type));
}

static IrExpr *call_loop(Lowering *lowering, const ElementLoop *loop) {
    IrModule *module = lowering->module;
    const IrType *type = loop->target->type->target;
    const char *name =
        ir_format(module, "%s_%s_array", loop->verb,
                  type->kind == IR_RECORD ? type->record->declaration.name : "plain");
    IrExpr *call = ir_call(module, ir_new_function(module, name, ir_void_type()));
    Frame *frame = frame_push(lowering, call->function, lowering->frame->cursor);
    const IrExpr *target = pass_array(lowering, call, "target", loop->target);
    const IrExpr *source = pass_array(lowering, call, "source", loop->source);
    const IrType *counter = ir_integer_type(loop->count ? 8 : 4, true);
    IrExpr *count = ir_int(module, (int)loop->target->type->count);
    if (loop->count) {
        g_ptr_array_add(call->operands, ir_convert(module, counter, loop->count));
        count = ir_use(module, frame_add_parameter(lowering, "count", counter));
    }
    IrVariable *index = ir_new_variable(module, "i", counter, IR_STORAGE_LOCAL);
    frame->block = ir_append(call->function->body,
                             ir_counting_loop(module, index, loop->first, count, loop->is_reversed))
                       ->body;
    const IrExpr *at = ir_use(module, index);
    emit_effect(lowering, loop->step(lowering, element(lowering, target, at),
                                     element(lowering, source, at), loop->data));
    frame_pop(lowering);
    if (frame->block->statements->len > 0)
        return call;
    g_ptr_array_remove(module->functions, call->function);
    return NULL;
}

IrExpr *array_for_each(Lowering *lowering, const ElementLoop *loop) {
    const int64_t count = loop->target->type->count;
    if (loop->count || count - loop->first > LONGEST_UNROLLED)
        return call_loop(lowering, loop);
    IrExpr *effect = NULL;
    for (int64_t i = loop->first; i < count; i++) {
        const IrExpr *at =
            ir_int(lowering->module, (int)(loop->is_reversed ? count - 1 - i + loop->first : i));
        effect = emit_sequence(lowering, effect,
                               loop->step(lowering, element(lowering, loop->target, at),
                                          element(lowering, loop->source, at), loop->data));
    }
    return effect;
}

// Stores `value`, or zero if that is NULL.
static IrExpr *store_element(Lowering *lowering, IrExpr *target, IrExpr *source G_GNUC_UNUSED,
                             void *value) {
    IrExpr *store =
        value ? value_store(lowering, target, value) : value_store_zero(lowering, target);
    return target->type->kind == IR_ARRAY ? array_expand_store(lowering, store) : store;
}

IrExpr *array_expand_store(Lowering *lowering, IrExpr *store) {
    IrExpr *target = ir_operand(store, 0);
    const GPtrArray *values = ir_operand(store, 1)->operands;
    IrExpr *effect = NULL;
    for (guint i = 0; i < values->len; i++) {
        IrExpr *place = aggregate_element(lowering, target, i);
        effect =
            emit_sequence(lowering, effect, store_element(lowering, place, NULL, values->pdata[i]));
    }
    const ElementLoop rest = {
        .verb = "zero", .target = target, .first = values->len, .step = store_element};
    return emit_sequence(lowering, effect, array_for_each(lowering, &rest));
}
