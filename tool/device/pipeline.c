/* The passes of every target, in one table and in the order in which they run.
 *
 * With CUTOVER_DUMP set to a pass's name, to "lowering" or to "all", the module is printed to
 * stderr after it. */
#include "device/pipeline.h"

#include <stdio.h>

#include "device/block/block.h"
#include "device/passes/edit.h"
#include "device/passes/names.h"
#include "device/passes/passes.h"
#include "device/print/anonymous.h"
#include "device/print/c.h"
#include "device/print/file.h"
#include "device/print/opencl.h"
#include "device/print/opencl_dialect.h"

typedef struct {
    IrModule *module;
    const IntrinsicTable *intrinsics;
    Target target;
    const Dialect *dialect;
    IrRecord *variables;
} Run;

static void recursion(Run *run) { recursion_remove(run->module, run->intrinsics); }

static void arithmetic(Run *run) { arithmetic_define(run->module, run->intrinsics, run->target); }

static void formats(Run *run) { formats_fit(run->module, run->target); }

static void literals(Run *run) { literals_keep_addresses(run->module, run->target); }

static void variables(Run *run) {
    if (!run->module->is_read_back)
        variables_choose_storage(run->module);
    names_assign_to_variables(run->module, &run->dialect->vocabulary);
    run->variables = variables_place(run->module);
}

static void hoist(Run *run) { hoist_into_kernels(run->module, run->target); }

static void spaces(Run *run) { run->variables = spaces_infer(run->module, run->variables); }

static void boundary(Run *run) { boundary_mark(run->module, run->variables); }

static void wide_loads(Run *run) { wide_loads_keep_whole(run->module, &opencl_keep_whole); }

static void tagged(Run *run) { tagged_dispatch(run->module, &opencl_pointer_tags); }

static void anonymous(Run *run) { anonymous_settle(run->module, run->variables); }

enum { FOR_OPENCL = 1 << TARGET_OPENCL, FOR_C = 1 << TARGET_C, FOR_ALL = FOR_OPENCL | FOR_C };

/* The pass adds no call to a function, and removes none. */
enum { KEEPS_CALLS = FOR_ALL + 1 };
/* A kernel file that is read back shows the pass's work already. */
enum { ONLY_ONCE = 2 * KEEPS_CALLS };

/* A pass that needs more than the module has `with_run`. */
static const struct {
    const char *name;
    unsigned traits;
    void (*on_module)(IrModule *module);
    void (*with_run)(Run *run);
} passes[] = {
    {"shared-indices", FOR_ALL | ONLY_ONCE | KEEPS_CALLS, shared_indices_wrap, NULL},
    {"recursion", FOR_ALL, NULL, recursion},
    {"arithmetic", FOR_OPENCL | ONLY_ONCE, NULL, arithmetic},
    {"arithmetic", FOR_C, NULL, arithmetic},
    {"tidy", FOR_ALL, tidy_scaffolding, NULL},
    {"references", FOR_ALL | KEEPS_CALLS, references_pass_by_value, NULL},
    {"temporaries", FOR_ALL, temporaries_remove, NULL},
    {"chains", FOR_ALL, chains_flatten, NULL},
    {"pairs", FOR_OPENCL | KEEPS_CALLS, pairs_unite, NULL},
    {"system-atomics", FOR_OPENCL | KEEPS_CALLS, system_atomics_note, NULL},
    {"twins", FOR_OPENCL, block_add_twins, NULL},
    {"blocks", FOR_C, block_convert_all, NULL},
    {"temporaries", FOR_C, temporaries_remove, NULL}, /* those of inlined calls */
    {"formats", FOR_ALL | KEEPS_CALLS, NULL, formats},
    {"literals", FOR_ALL | ONLY_ONCE | KEEPS_CALLS, NULL, literals},
    {"variables", FOR_ALL | KEEPS_CALLS, NULL, variables},
    {"dynamic-shared", FOR_ALL | KEEPS_CALLS, dynamic_shared_place, NULL},
    {"hoist", FOR_ALL | KEEPS_CALLS, NULL, hoist},
    {"spaces", FOR_OPENCL, NULL, spaces},
    {"boundary", FOR_ALL | KEEPS_CALLS, NULL, boundary},
    {"alignment", FOR_OPENCL | KEEPS_CALLS, alignment_widen_arrays, NULL},
    {"wide-loads", FOR_OPENCL | KEEPS_CALLS, NULL, wide_loads},
    {"vectors", FOR_OPENCL | KEEPS_CALLS, vectors_split_elements, NULL},
    {"restrictions", FOR_OPENCL | KEEPS_CALLS, restrictions_relax, NULL},
    {"tagged", FOR_OPENCL, NULL, tagged},
    {"entry", FOR_OPENCL | KEEPS_CALLS, entry_adapt_parameters, NULL},
    {"constants", FOR_ALL | KEEPS_CALLS, constants_name, NULL},
    {"anonymous", FOR_ALL | KEEPS_CALLS, NULL, anonymous},
};

static void dump_after(const Run *run, const char *pass) {
    IrModule *module = run->module;
    const char *wanted = g_getenv("CUTOVER_DUMP");
    if (!wanted || (!g_str_equal(wanted, pass) && !g_str_equal(wanted, "all")))
        return;
    GPtrArray *kernels = edit_live_kernels(module, false);
    g_ptr_array_extend(kernels, edit_live_kernels(module, true), NULL, NULL);
    const GPtrArray *listing = listing_create(module, &run->dialect->vocabulary, kernels, NULL);
    fputs(print_file(module, run->dialect, ir_format(module, "/* After %s */\n", pass), listing),
          stderr);
}

IrRecord *pipeline_run(IrModule *module, const IntrinsicTable *intrinsics, Target target) {
    Run run = {module, intrinsics, target, target == TARGET_C ? &c_dialect : &opencl_dialect, NULL};
    dump_after(&run, "lowering");
    for (size_t i = 0; i < G_N_ELEMENTS(passes); i++) {
        if (!(passes[i].traits & 1U << target) ||
            (module->is_read_back && passes[i].traits & ONLY_ONCE))
            continue;
        ir_settle_calls(module, passes[i].traits & KEEPS_CALLS);
        if (passes[i].on_module)
            passes[i].on_module(module);
        else
            passes[i].with_run(&run);
        dump_after(&run, passes[i].name);
    }
    ir_settle_calls(module, true);
    return run.variables;
}
