/* Aligns arrays for the wider types that a kernel reads them as.
 *
 * CUDA code often loads a float4 from a plain array of floats, and works because nvcc happens to
 * place the array well. Another compiler need not. So where a kernel casts a pointer into some
 * space to a more aligned type, its arrays in that space ask for that alignment.
 *
 * Large shared arrays always ask for the widest. nvcc merges neighbouring loads from them without
 * being told, and NVIDIA's OpenCL compiler only where they are declared aligned. */
#include "device/passes/edit.h"
#include "device/passes/passes.h"

enum { WIDEST_ACCESS = 16, LARGE_ARRAY = 256 };

typedef struct {
    int64_t wanted[IR_SPACE_TAGGED + 1];
} Alignments;

static void find_widening(IrExpr **slot, void *data) {
    Alignments *alignments = data;
    const IrExpr *cast = *slot;
    if (cast->kind != IR_CAST || cast->type->kind != IR_POINTER)
        return;
    const IrExpr *value = ir_operand(cast, 0);
    const int64_t alignment = MIN(cast->type->target->alignment, WIDEST_ACCESS);
    if (value->type->kind != IR_POINTER || alignment <= value->type->target->alignment)
        return;
    for (IrSpace space = IR_SPACE_PRIVATE; space < IR_SPACE_TAGGED; space++)
        if (space == value->type->space || value->type->spaces & 1u << space)
            alignments->wanted[space] = MAX(alignments->wanted[space], alignment);
}

static void align_array(IrExpr **slot, void *data) {
    const Alignments *alignments = data;
    IrVariable *variable = (*slot)->variable;
    if ((*slot)->kind != IR_VARIABLE || variable->type->kind != IR_ARRAY)
        return;
    const IrSpace space = edit_location(*slot);
    const bool is_tile = space == IR_SPACE_SHARED && variable->type->size >= LARGE_ARRAY;
    const int64_t wanted = is_tile ? WIDEST_ACCESS : alignments->wanted[space];
    if (wanted > variable->type->alignment && variable->type->size >= wanted)
        variable->alignment = MAX(variable->alignment, wanted);
}

void alignment_widen_arrays(IrModule *module) {
    const GPtrArray *functions = edit_live_functions(module);
    for (guint i = 0; i < functions->len; i++) {
        if (!((IrFunction *)functions->pdata[i])->is_kernel)
            continue;
        const GPtrArray *reached = ir_reached_functions(module, functions->pdata[i]);
        Alignments alignments = {0};
        edit_walk_functions(reached, &(IrVisitor){.expr = find_widening, .data = &alignments});
        edit_walk_functions(reached, &(IrVisitor){.expr = align_array, .data = &alignments});
    }
}
