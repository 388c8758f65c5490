/* The names and parameters of what runtime-helpers/device/block.h defines. */
#include "device/block/operations.h"

#include <stdarg.h>

#include "device/ir/build.h"

enum { MAX_THREADS = 1024, SMALL_ELEMENT_BYTES = 16 };

static const char *const header[] = {"device/block.h", NULL};
static const char *const waits_header[] = {"device/waits.h", NULL};

#define OPERATION(EFFECT, opencl, c)                              \
    {.name = (opencl),                                            \
     .spellings = {[TARGET_OPENCL] = (opencl), [TARGET_C] = (c)}, \
     .includes = {header, header},                                \
     .effect = (EFFECT)}
#define EVERYWHERE(EFFECT, spelling) OPERATION(EFFECT, spelling, spelling)
#define WAITING(spelling)                      \
    {.name = (spelling),                       \
     .spellings = {(spelling), (spelling)},    \
     .includes = {waits_header, waits_header}, \
     .effect = EFFECT_MEMORY}

static const Intrinsic intrinsics[OPERATION_COUNT] = {
    [OPERATION_CONVERGE] = EVERYWHERE(EFFECT_WARP, "converge"),
    [OPERATION_YIELD] = EVERYWHERE(EFFECT_WARP, "yield"),
    [OPERATION_IDLE] = EVERYWHERE(EFFECT_WARP, "idle"),
    [OPERATION_START_WATCH] = WAITING("cto_start_watch($1)"),
    [OPERATION_NOTE_TURN] = WAITING("cto_note_turn($1, $2)"),
    [OPERATION_PAUSE] = WAITING("cto_pause($1, $2, cto_fault)"),
    [OPERATION_THREAD] = EVERYWHERE(EFFECT_THREAD, "cto_thread"),
    [OPERATION_SLOT] = OPERATION(EFFECT_THREAD, "cto_slot", "cto_thread"),
    [OPERATION_MEET] = OPERATION(EFFECT_MEMORY, "cto_meet()", NULL),
    [OPERATION_CLEAR] = EVERYWHERE(EFFECT_MEMORY, "cto_clear_lanes($1, $2, blockDim)"),
    [OPERATION_EXISTING_LANES] =
        EVERYWHERE(EFFECT_THREAD, "cto_existing_lanes(cto_thread, blockDim)"),
    [OPERATION_FIND_RUNNING] = EVERYWHERE(EFFECT_MEMORY, "cto_find_running($1, $2, blockDim)"),
    [OPERATION_ANY_RUNNING] = OPERATION(EFFECT_MEMORY, "cto_any_running($1, $2, blockDim)",
                                        "cto_any_running($1, blockDim)"),
    [OPERATION_BLOCK_STOP] = EVERYWHERE(EFFECT_MEMORY, "cto_block_stop($1, blockDim)"),
    [OPERATION_MAY_RESUME] =
        EVERYWHERE(EFFECT_MEMORY, "cto_may_resume($1, $2, $3, cto_thread, blockDim)"),
    [OPERATION_ARRIVED_LANES] =
        EVERYWHERE(EFFECT_MEMORY, "cto_arrived_lanes($1, $2, cto_thread, blockDim)"),
};

static const IrType *result_of(Operation operation) {
    switch (operation) {
    case OPERATION_THREAD:
    case OPERATION_SLOT:
    case OPERATION_PAUSE:
    case OPERATION_BLOCK_STOP: return ir_integer_type(4, true);
    case OPERATION_EXISTING_LANES:
    case OPERATION_ARRIVED_LANES: return ir_integer_type(4, false);
    case OPERATION_ANY_RUNNING:
    case OPERATION_MAY_RESUME: return ir_bool_type();
    default: return ir_void_type();
    }
}

IrExpr *operation_call(IrModule *module, Operation operation, ...) {
    IrExpr *call = ir_intrinsic(module, &intrinsics[operation], result_of(operation));
    va_list operands;
    va_start(operands, operation);
    for (IrExpr *operand; (operand = va_arg(operands, IrExpr *));)
        g_ptr_array_add(call->operands, ir_decay(module, operand));
    va_end(operands);
    return call;
}

IrStmt *operation_statement(IrModule *module, Operation operation) {
    return ir_stmt(module, IR_EVALUATE, operation_call(module, operation, NULL));
}

bool operation_is(const IrExpr *expr, Operation operation) {
    return expr->kind == IR_INTRINSIC && expr->intrinsic == &intrinsics[operation];
}

IrExpr *operation_spelled(IrModule *module, const char *spelling, IntrinsicEffect effect,
                          const IrType *type) {
    Intrinsic *intrinsic = IR_NEW(module, Intrinsic);
    *intrinsic = (Intrinsic)EVERYWHERE(effect, spelling);
    return ir_intrinsic(module, intrinsic, type);
}

IrExpr *operation_constant(IrModule *module, const char *name, int value) {
    IrConstant *constant = IR_NEW(module, IrConstant);
    constant->declaration =
        (IrDeclaration){.name = name, .has_fixed_name = true, .is_predefined = true};
    constant->value = ir_int(module, value);
    return ir_use_constant(module, constant);
}

static const IrType *array_of(IrModule *module, const IrType *element, const char *count) {
    IrType *array = ir_copy_type(module, ir_array_type(module, element, MAX_THREADS));
    array->written_count = operation_constant(module, count, MAX_THREADS);
    return array;
}

const IrType *operation_block_array(IrModule *module, const IrType *element) {
    return array_of(module, element, "CTO_MAX_THREADS");
}

/* Where arrays are large, OpenCL's runtime compiles the block's size in; C reads it at run time. */
const IrType *operation_slot_array(IrModule *module, Target target, const IrType *element) {
    if (target == TARGET_C && element->size > SMALL_ELEMENT_BYTES)
        return array_of(module, element, "CTO_BLOCK_THREADS");
    return array_of(module, element, "CTO_SLOTS");
}
