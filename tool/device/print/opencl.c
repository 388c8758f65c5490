/* The OpenCL target: runs the passes in order, and prints the readable file and its twin.
 *
 * With CUTOVER_DUMP set to a pass's name, or to "all", the module is printed to stderr after it. */
#include "device/print/opencl.h"

#include <stdio.h>

#include "device/block/block.h"
#include "device/passes/edit.h"
#include "device/passes/names.h"
#include "device/passes/passes.h"
#include "device/print/file.h"
#include "device/print/opencl_dialect.h"

static const char *const pointers_header[] = {"device/pointers.h", NULL};
static const char *const wide_loads_header[] = {"device/wide_loads.h", NULL};

#define POINTER_INTRINSIC(spelling)                            \
    &(const Intrinsic){.name = (spelling),                     \
                       .spellings[TARGET_OPENCL] = (spelling), \
                       .includes[TARGET_OPENCL] = pointers_header}

static const PointerTags pointer_tags = {
    .tag = POINTER_INTRINSIC("($type)cto_tag($1)"),
    .tests = {[IR_SPACE_PRIVATE] = POINTER_INTRINSIC("cto_is_private($1)"),
              [IR_SPACE_SHARED] = POINTER_INTRINSIC("cto_is_local($1)"),
              [IR_SPACE_CONSTANT] = POINTER_INTRINSIC("cto_is_constant($1)")},
    .untags = {[IR_SPACE_PRIVATE] = POINTER_INTRINSIC("($type)cto_to_private($1)"),
               [IR_SPACE_SHARED] = POINTER_INTRINSIC("($type)cto_to_local($1)"),
               [IR_SPACE_CONSTANT] = POINTER_INTRINSIC("($type)cto_to_constant($1)")},
    .null = POINTER_INTRINSIC("($type)CTO_NO_ADDRESS"),
};

static const Intrinsic keep_whole = {.name = "keep_whole",
                                     .spellings[TARGET_OPENCL] = "cto_whole($1)",
                                     .includes[TARGET_OPENCL] = wide_loads_header};

static void dump_after(IrModule *module, const char *pass) {
    const char *wanted = g_getenv("CUTOVER_DUMP");
    if (!wanted || (!g_str_equal(wanted, pass) && !g_str_equal(wanted, "all")))
        return;
    GPtrArray *kernels = edit_live_kernels(module, false);
    g_ptr_array_extend(kernels, edit_live_kernels(module, true), NULL, NULL);
    const GPtrArray *listing = listing_create(module, &opencl_dialect.vocabulary, kernels, NULL);
    fputs(print_file(module, &opencl_dialect, ir_format(module, "/* After %s */\n", pass), listing),
          stderr);
}

/* Returns the record of the module's variables, or NULL. */
static IrRecord *run_passes(IrModule *module) {
    dump_after(module, "lowering");
    tidy_scaffolding(module);
    dump_after(module, "tidy");
    temporaries_remove(module);
    dump_after(module, "temporaries");
    system_atomics_note(module);
    block_add_twins(module);
    dump_after(module, "twins");
    formats_fit(module, TARGET_OPENCL);
    dump_after(module, "formats");
    literals_keep_addresses(module, TARGET_OPENCL);
    variables_choose_storage(module);
    names_assign_to_variables(module, &opencl_dialect.vocabulary);
    IrRecord *variables = variables_place(module);
    dump_after(module, "variables");
    dynamic_shared_place(module);
    dump_after(module, "dynamic-shared");
    hoist_into_kernels(module, TARGET_OPENCL);
    dump_after(module, "hoist");
    variables = spaces_infer(module, variables);
    dump_after(module, "spaces");
    boundary_mark(module, variables);
    alignment_widen_arrays(module);
    dump_after(module, "alignment");
    wide_loads_keep_whole(module, &keep_whole);
    dump_after(module, "wide-loads");
    vectors_split_elements(module);
    dump_after(module, "vectors");
    restrictions_relax(module);
    dump_after(module, "restrictions");
    tagged_dispatch(module, &pointer_tags);
    dump_after(module, "tagged");
    entry_adapt_parameters(module);
    dump_after(module, "entry");
    return variables;
}

static void add_file(DeviceResult *result, const char *suffix, const char *head,
                     const GPtrArray *kernels, IrRecord *variables) {
    IrModule *module = result->module;
    const Vocabulary *vocabulary = &opencl_dialect.vocabulary;
    const GPtrArray *listing = listing_create(module, vocabulary, kernels, variables);
    names_assign(module, vocabulary, listing);
    DeviceFile *file = IR_NEW(module, DeviceFile);
    *file = (DeviceFile){suffix, print_file(module, &opencl_dialect, head, listing), NULL};
    g_ptr_array_add(result->files, file);
}

/* A file's name as text that cannot end a line comment. */
static const char *for_comment(IrModule *module, const char *name) {
    g_autofree char *copy = g_strdup(name);
    return ir_string(module, g_strdelimit(copy, "\n\r", ' '));
}

void opencl_emit(IrModule *module, const DeviceOptions *options, DeviceResult *result) {
    IrRecord *variables = run_passes(module);
    const char *settings =
        ir_format(module, "%s%s%s", options->fast_math ? "#define CTO_FAST_MATH\n" : "",
                  options->flushes_subnormals ? "#define CTO_FLUSH_SUBNORMALS\n" : "",
                  options->fuses_products ? "" : "#pragma OPENCL FP_CONTRACT OFF\n");
    add_file(result, ".cl",
             ir_format(module, "// The kernels of %s, in OpenCL C 1.2.\n%s",
                       for_comment(module, options->source_name), settings),
             edit_live_kernels(module, false), variables);
    const GPtrArray *twins = edit_live_kernels(module, true);
    if (twins->len)
        add_file(result, ".twin.cl",
                 ir_format(module, "// Generated: kernels of %s.cl, for devices without warps.\n%s",
                           for_comment(module, options->stem), settings),
                 twins, variables);
}
