// The device compiler's entry: lowering, the passes and a printer, in order.
#include "device/compile.h"

#include "device/derivative.h"
#include "device/ir/walk.h"
#include "device/lower/lower.h"
#include "device/pipeline.h"
#include "device/print/c.h"
#include "device/print/opencl.h"
#include "device/ptx/ptx.h"

static SourceLocation location_of(const Unit *unit, IrOrigin origin) {
    const SourceFile *file = origin.file ? sources_load(unit->sources, origin.file, NULL) : NULL;
    if (!file)
        return (SourceLocation){unit->file, 0};
    const unsigned line_start = g_array_index(file->line_starts, unsigned, origin.line - 1);
    return (SourceLocation){file, line_start + origin.column - 1};
}

static void translate_assembly(Unit *unit, const DeviceResult *result,
                               const IntrinsicTable *intrinsics, Target target) {
    const GPtrArray *kept = ptx_translate(result->module, intrinsics, target);
    for (guint i = 0; i < kept->len; i++) {
        const IrFailure *warning = &((const PtxKept *)kept->pdata[i])->warning;
        diagnostics_report(unit->diagnostics, SEVERITY_WARNING, location_of(unit, warning->origin),
                           warning->name, "%s", warning->message);
    }
    for (guint i = 0; i < result->kernels->len; i++) {
        const DeviceKernel *kernel = result->kernels->pdata[i];
        const PtxKept *reached = ptx_find_reached(result->module, kept, kernel->function);
        if (reached)
            unit_report(unit, SEVERITY_NOTE, kernel->cursor, "kernel-nvidia-only",
                        "kernel '%s' runs only on NVIDIA's GPUs, because of %s",
                        kernel->function->signature, reached->cause);
    }
}

// A failure is reported where it is, once, and each kernel that it spoils gets a note.
static void report_failure(Unit *unit, const DeviceKernel *kernel) {
    const IrFailure *failure = kernel->failure;
    const IrOrigin origin =
        failure->origin.file ? failure->origin : kernel->function->declaration.origin;
    diagnostics_report(unit->diagnostics, SEVERITY_ERROR, location_of(unit, origin), failure->name,
                       "%s", failure->message);
    unit_report(unit, SEVERITY_NOTE, kernel->cursor, "kernel-missing",
                "kernel '%s' was not migrated, and launching it fails",
                kernel->function->signature);
}

// Host code knows the names of the kernel file. Both results list the same declarations in order.
static void tie_names(const DeviceResult *result, const DeviceResult *source) {
    for (guint i = 0; i < result->kernels->len; i++) {
        const DeviceKernel *kernel = result->kernels->pdata[i], *model = source->kernels->pdata[i];
        kernel->function->declaration.tied_name =
            model->failure ? NULL : model->function->declaration.name;
    }
    IR_FOR_EACH (DeviceVariable, named, result->variables)
        IR_FOR_EACH (DeviceVariable, model, source->variables)
            if (g_str_equal(named->variable->usr, model->variable->usr))
                named->variable->declaration.tied_name = model->variable->declaration.name;
}

DeviceResult *device_compile(Unit *unit, const IntrinsicTable *intrinsics,
                             const DeviceOptions *options) {
    if (!unit->device)
        return NULL;
    IrModule *module = ir_module_create();
    DeviceResult *result = IR_NEW(module, DeviceResult);
    *result = (DeviceResult){.module = module,
                             .kernels = ir_list(module),
                             .variables = ir_list(module),
                             .files = ir_list(module),
                             .linked_units = ir_list(module)};
    g_ptr_array_set_free_func(result->linked_units, (GDestroyNotify)unit_destroy);
    lower_unit(unit, intrinsics, options, result);
    if (result->kernels->len == 0 && result->variables->len == 0 && !options->language) {
        device_result_destroy(result);
        return NULL;
    }
    if (options->source)
        tie_names(result, options->source);
    translate_assembly(unit, result, intrinsics, options->target);
    IrRecord *variables = pipeline_run(module, intrinsics, options->target);
    (options->target == TARGET_C ? c_emit : opencl_emit)(variables, options, result);
    for (guint i = 0; i < result->kernels->len; i++) {
        DeviceKernel *kernel = result->kernels->pdata[i];
        kernel->failure = ir_reached_failure(module, kernel->function);
        if (kernel->failure)
            report_failure(unit, kernel);
    }
    if (options->target == TARGET_OPENCL && !options->language)
        derivative_attach(result, result, TARGET_OPENCL);
    return result;
}

DeviceResult *device_compile_both(Unit *unit, const IntrinsicTable *for_opencl,
                                  const IntrinsicTable *for_c, const DeviceOptions *options) {
    DeviceOptions own = *options;
    own.target = TARGET_OPENCL;
    g_autoptr(Diagnostics) unheard = diagnostics_create();
    Diagnostics *heard = unit->diagnostics;
    unit->diagnostics = unheard;
    DeviceResult *source = device_compile(unit, for_opencl, &own);
    unit->diagnostics = heard;
    own.target = TARGET_C;
    own.source = source;
    DeviceResult *derived = device_compile(unit, for_c, &own);
    bool has_all = source && derived;
    for (guint i = 0; has_all && i < source->kernels->len; i++) {
        DeviceKernel *kernel = source->kernels->pdata[i];
        kernel->lacks_derived_form = ((const DeviceKernel *)derived->kernels->pdata[i])->failure;
        has_all = !kernel->failure || kernel->lacks_derived_form;
    }
    if (has_all)
        derivative_attach(source, derived, TARGET_C);
    device_result_destroy(derived);
    if (has_all)
        return source;
    device_result_destroy(source);
    own.source = NULL;
    return device_compile(unit, for_c, &own);
}

void device_result_destroy(DeviceResult *result) {
    if (result)
        ir_module_destroy(result->module);
}
