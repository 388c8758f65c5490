/* Notes the memory on which a kernel uses atomicAdd_system and its kin. Where the device cannot
 * keep those atomic against the host, the runtime then refuses a launch that would need it. */
#include "device/passes/edit.h"
#include "device/passes/passes.h"
#include "device/passes/pointees.h"

typedef struct {
    IrModule *module;
    IrFunction *kernel;
    Pointees *pointees; /* made when first needed */
} Search;

/* The kernel file says which they are, so that it can be read back. */
static void mark_address(IrModule *module, IrExpr *call) {
    g_autoptr(GString) spelling = g_string_new(call->intrinsic->spellings[TARGET_OPENCL]);
    if (strstr(spelling->str, "cto_system("))
        return;
    g_string_replace(spelling, "$1", "cto_system($1)", 1);
    Intrinsic *marked = IR_NEW(module, Intrinsic);
    *marked = *call->intrinsic;
    marked->spellings[TARGET_OPENCL] = ir_string(module, spelling->str);
    call->intrinsic = marked;
}

static void note_atomic(IrExpr **slot, void *data) {
    Search *search = data;
    const char *alias = (*slot)->kind == IR_INTRINSIC ? (*slot)->intrinsic->alias : NULL;
    if (!alias || !g_str_has_prefix(alias, "atomic") || !g_str_has_suffix(alias, "_system"))
        return;
    mark_address(search->module, *slot);
    if (!search->pointees)
        search->pointees = pointees_analyze(search->module, search->kernel);
    search->kernel->system_atomics |= (uint32_t)pointees_of(search->pointees, ir_operand(*slot, 0));
}

void system_atomics_note(IrModule *module) {
    const GPtrArray *kernels = edit_live_kernels(module, false);
    for (guint i = 0; i < kernels->len; i++) {
        Search search = {module, kernels->pdata[i], NULL};
        edit_walk_functions(ir_reached_functions(module, search.kernel),
                            &(IrVisitor){.expr = note_atomic, .data = &search});
        g_clear_pointer(&search.pointees, pointees_destroy);
    }
}
