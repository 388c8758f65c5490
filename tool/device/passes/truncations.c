/* Gives CUDA's result to a cast from a real to an integer that cannot hold it.
 *
 * C++ leaves that undefined. A GPU saturates, and code that makes pixels or bin indices relies on
 * it; a CPU does not. So each such cast becomes the intrinsic that says what the GPU does. A narrow
 * integer takes the low bits of the 32-bit result. */
#include "device/passes/edit.h"
#include "device/passes/passes.h"

typedef struct {
    IrModule *module;
    const IntrinsicTable *intrinsics;
} Saturator;

static void saturate(IrExpr **slot, void *data) {
    static const char *const integers[2][2] = {{"uint", "int"}, {"ull", "ll"}};
    const Saturator *saturator = data;
    IrModule *module = saturator->module;
    const IrExpr *cast = *slot;
    if (cast->kind != IR_CAST || cast->type->kind != IR_INTEGER)
        return;
    IrExpr *real = ir_operand(cast, 0);
    if (real->type->kind != IR_FLOAT || edit_is_constant(real))
        return;
    const bool is_wide = cast->type->size == 8, is_signed = cast->type->is_signed;
    const char *from = edit_type_word(module, real->type);
    const Intrinsic *rule =
        intrinsic_find(saturator->intrinsics,
                       ir_format(module, "__%s2%s_rz", from, integers[is_wide][is_signed]), from);
    if (!rule) /* a user's rule has replaced ours, and not for this target */
        return;
    IrExpr *call = ir_intrinsic(module, rule, ir_integer_type(is_wide ? 8 : 4, is_signed));
    call->origin = cast->origin;
    g_ptr_array_add(call->operands, real);
    *slot = ir_convert(module, cast->type, call);
    if (*slot != call)
        (*slot)->is_implicit = cast->is_implicit;
}

void truncations_saturate(IrModule *module, const IntrinsicTable *intrinsics) {
    Saturator saturator = {module, intrinsics};
    edit_walk_functions(edit_live_functions(module),
                        &(IrVisitor){.expr = saturate, .data = &saturator});
}
