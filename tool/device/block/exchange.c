/* Makes the two halves of an emulated warp operation from its rule. */
#include "device/block/exchange.h"

#include <string.h>

#include "device/block/operations.h"
#include "device/ir/build.h"
#include "device/ir/walk.h"

enum { WARP_SIZE = 32, PUBLISHED_OPERAND = 1, TWO_SIDED_BYTES = 8 };

IrVariable *exchange_shared_variable(BlockPass *pass, const char *name, const IrType *type) {
    IrVariable *variable = ir_new_variable(pass->module, name, type, IR_STORAGE_SHARED);
    g_ptr_array_add(pass->module->variables, variable);
    return variable;
}

/* NULL if the meeting publishes nothing. */
static IrVariable *array_for(Exchange *exchange, const IrExpr *meeting) {
    if (meeting->operands->len <= PUBLISHED_OPERAND)
        return NULL;
    IrModule *module = exchange->pass->module;
    const IrType *type = ir_unqualified(module, ir_operand(meeting, PUBLISHED_OPERAND)->type);
    const char *name = exchange->is_on_second_side ? "published_next" : "published";
    for (guint i = 0; i < exchange->arrays->len; i++) {
        IrVariable *array = exchange->arrays->pdata[i];
        if (ir_same_type(array->type->target, type) && g_str_equal(array->declaration.name, name))
            return array;
    }
    IrVariable *array =
        exchange_shared_variable(exchange->pass, name, operation_block_array(module, type));
    g_ptr_array_add(exchange->arrays, array);
    return array;
}

static IrExpr *own_element(IrModule *module, IrVariable *array) {
    return ir_index(module, ir_use(module, array), operation_call(module, OPERATION_THREAD, NULL));
}

bool exchange_has_two_sides(const IrStmt *meeting) {
    return meeting->value->operands->len > PUBLISHED_OPERAND &&
           ir_operand(meeting->value, PUBLISHED_OPERAND)->type->size <= TWO_SIDED_BYTES;
}

IrStmt *exchange_publish(Exchange *exchange, const IrStmt *meeting) {
    IrVariable *array = array_for(exchange, meeting->value);
    if (!array)
        return NULL;
    return block_assign(exchange->pass, own_element(exchange->pass->module, array),
                        ir_operand(meeting->value, PUBLISHED_OPERAND));
}

static IrStmt *clear_array(IrModule *module, IrVariable *array) {
    IrExpr *size = ir_int(module, (int)array->type->target->size);
    return ir_stmt(module, IR_EVALUATE,
                   operation_call(module, OPERATION_CLEAR, ir_use(module, array), size, NULL));
}

IrStmt *exchange_clear(Exchange *exchange, const IrStmt *meeting) {
    IrVariable *array = array_for(exchange, meeting->value);
    if (!array || exchange_needs_present_lanes(exchange, meeting))
        return NULL;
    return clear_array(exchange->pass->module, array);
}

static const char *emulation_of(const Exchange *exchange, const IrStmt *meeting) {
    return meeting->value->intrinsic->emulations[exchange->pass->target];
}

bool exchange_needs_present_lanes(const Exchange *exchange, const IrStmt *meeting) {
    const char *emulation = emulation_of(exchange, meeting);
    return emulation && strstr(emulation, "$active");
}

/* If the spelling has `placeholder`, makes it stand for `operand`. */
static void bind(IrExpr *call, GString *spelling, const char *placeholder, IrExpr *operand) {
    g_autofree char *number = g_strdup_printf("$%u", call->operands->len + 1);
    if (g_string_replace(spelling, placeholder, number, 0))
        g_ptr_array_add(call->operands, operand);
}

static IrExpr *lane_of_thread(IrModule *module) {
    return ir_binary(module, IR_BIT_AND, operation_call(module, OPERATION_THREAD, NULL),
                     ir_int(module, WARP_SIZE - 1));
}

static IrExpr *lanes_of_warp(IrModule *module, IrVariable *array) {
    IrExpr *first = ir_binary(module, IR_BIT_AND, operation_call(module, OPERATION_THREAD, NULL),
                              ir_int(module, -WARP_SIZE));
    return ir_address(module, ir_index(module, ir_use(module, array), first));
}

IrExpr *exchange_result(Exchange *exchange, const IrStmt *meeting, IrExpr *present_lanes) {
    if (!emulation_of(exchange, meeting))
        return NULL;
    IrModule *module = exchange->pass->module;
    const IrExpr *native = meeting->value;
    IrVariable *array = array_for(exchange, native);
    g_autoptr(GString) spelling = g_string_new(emulation_of(exchange, meeting));
    Intrinsic *intrinsic = IR_NEW(module, Intrinsic);
    IrExpr *call = ir_intrinsic(module, intrinsic, native->type);
    call->origin = native->origin;
    for (guint i = 0; i < native->operands->len; i++) {
        g_autofree char *number = g_strdup_printf("$%u", i + 1);
        IrExpr *operand =
            i == PUBLISHED_OPERAND ? own_element(module, array) : ir_operand(native, i);
        g_ptr_array_add(call->operands,
                        strstr(spelling->str, number) ? operand : ir_zero(module, operand->type));
    }
    if (array)
        bind(call, spelling, "$lanes", lanes_of_warp(module, array));
    bind(call, spelling, "$lane", lane_of_thread(module));
    bind(call, spelling, "$active", present_lanes);

    /* C has only the emulation, so its headers are the ones that define it. */
    const char *const *headers = native->intrinsic->includes[TARGET_C];
    *intrinsic = (Intrinsic){
        .name = native->intrinsic->name, .includes = {headers, headers}, .effect = EFFECT_MEMORY};
    intrinsic->spellings[exchange->pass->target] = ir_string(module, spelling->str);
    return call;
}

void exchange_declare(Exchange *exchange, IrStmt *block) {
    IrModule *module = exchange->pass->module;
    for (guint i = 0; i < exchange->arrays->len; i++) {
        ir_append(block, ir_declare(module, exchange->arrays->pdata[i], NULL));
        ir_append(block, clear_array(module, exchange->arrays->pdata[i]));
    }
}
