/* The OpenCL target: prints the readable file and its twin. */
#include "device/print/opencl.h"

#include <stdio.h>

#include "device/derivative.h"
#include "device/passes/edit.h"
#include "device/passes/names.h"
#include "device/print/file.h"
#include "device/print/opencl_dialect.h"
#include "device/share/sharing.h"

static const char *const pointers_header[] = {"device/pointers.h", NULL};
static const char *const wide_loads_header[] = {"device/wide_loads.h", NULL};

#define POINTER_INTRINSIC(spelling)                            \
    &(const Intrinsic){.name = (spelling),                     \
                       .spellings[TARGET_OPENCL] = (spelling), \
                       .includes[TARGET_OPENCL] = pointers_header}

const PointerTags opencl_pointer_tags = {
    .tag = POINTER_INTRINSIC("($type)cto_tag($1)"),
    .tests = {[IR_SPACE_PRIVATE] = POINTER_INTRINSIC("cto_is_private($1)"),
              [IR_SPACE_SHARED] = POINTER_INTRINSIC("cto_is_local($1)"),
              [IR_SPACE_CONSTANT] = POINTER_INTRINSIC("cto_is_constant($1)")},
    .untags = {[IR_SPACE_PRIVATE] = POINTER_INTRINSIC("($type)cto_to_private($1)"),
               [IR_SPACE_SHARED] = POINTER_INTRINSIC("($type)cto_to_local($1)"),
               [IR_SPACE_CONSTANT] = POINTER_INTRINSIC("($type)cto_to_constant($1)")},
    .null = POINTER_INTRINSIC("($type)CTO_NO_ADDRESS"),
};

const Intrinsic opencl_keep_whole = {.name = "keep_whole",
                                     .spellings[TARGET_OPENCL] = "cto_whole($1)",
                                     .includes[TARGET_OPENCL] = wide_loads_header};

/* Programs embed their twins, so a longer one has its bodies shared. */
enum { LONGEST_PLAIN_TWIN = 3000 };

static guint count_lines(const Draft *draft) {
    guint count = 0;
    IR_FOR_EACH (const Piece, piece, draft->pieces)
        count += piece->lines->len;
    return count;
}

static void add_file(DeviceResult *result, const Dialect *dialect, const char *suffix,
                     const char *head, const GPtrArray *kernels, IrRecord *variables) {
    IrModule *module = result->module;
    const Vocabulary *vocabulary = &dialect->vocabulary;
    const GPtrArray *listing = listing_create(module, vocabulary, kernels, variables);
    names_assign(module, vocabulary, listing);
    DeviceFile *file = IR_NEW(module, DeviceFile);
    Draft *draft = print_draft(module, dialect, head, listing);
    const bool is_twin = g_str_equal(suffix, derivative_suffix(TARGET_OPENCL));
    if (is_twin && count_lines(draft) > LONGEST_PLAIN_TWIN)
        sharing_shorten(module, draft);
    *file = (DeviceFile){suffix, draft_write(module, draft), NULL, is_twin ? NULL : draft};
    g_ptr_array_add(result->files, file);
    if (!is_twin && g_strcmp0(g_getenv("CUTOVER_DUMP"), "printing") == 0)
        fputs(file->text, stderr);
}

/* A file's name as text that cannot end a line comment. */
static const char *for_comment(IrModule *module, const char *name) {
    g_autofree char *copy = g_strdup(name);
    return ir_string(module, g_strdelimit(copy, "\n\r", ' '));
}

void opencl_emit(IrRecord *variables, const DeviceOptions *options, DeviceResult *result) {
    IrModule *module = result->module;
    const char *settings =
        ir_format(module, "%s%s%s", options->fast_math ? "#define CTO_FAST_MATH\n" : "",
                  options->flushes_subnormals ? "#define CTO_FLUSH_SUBNORMALS\n" : "",
                  options->fuses_products ? "" : "#pragma OPENCL FP_CONTRACT OFF\n");
    Dialect readable = opencl_dialect;
    readable.assertion = options->is_kept ? "cto_assert" : NULL;
    if (!module->is_read_back)
        add_file(result, &readable, ".cl",
                 ir_format(module, "// The kernels of %s, in OpenCL C 1.2.\n%s",
                           for_comment(module, options->source_name), settings),
                 edit_live_kernels(module, false), variables);
    const GPtrArray *twins = edit_live_kernels(module, true);
    if (twins->len)
        add_file(result, &opencl_dialect, ".twin.cl",
                 ir_format(module,
                           "// The kernels that need another form on devices without warps.\n%s",
                           settings),
                 twins, variables);
}
