// Parses the plain text in a scratch folder, and gives each place in it back to the owner's files.
#include "device/read/read.h"

#include "../runtime-helpers/kernel_text/outline.h"
#include "base/error.h"
#include "base/paths.h"
#include "base/process.h"
#include "base/strings.h"
#include "device/compile.h"
#include "device/derivative.h"
#include "device/read/reader.h"

static const char extensions[] =
    "-cl-ext=-all,+cl_khr_fp64,+cl_khr_fp16,+cl_khr_byte_addressable_store,"
    "+cl_khr_global_int32_base_atomics,+cl_khr_global_int32_extended_atomics,"
    "+cl_khr_local_int32_base_atomics,+cl_khr_local_int32_extended_atomics,"
    "+cl_khr_int64_base_atomics,+cl_khr_int64_extended_atomics";

// NVIDIA's target takes the constraints of inline PTX. Nothing else of it shows.
static const char *const flags[] = {
    "-xcl",
    "-cl-std=CL1.2",
    "--target=nvptx64-nvidia-nvcl",
    "-nogpulib",
    "--system-header-prefix=device/",
    "-U__NVPTX__",
    "-U__PTX__",
    "-Xclang",
    extensions,
    NULL,
};

// The prelude declares all of the runtime's headers, where a driver sees only those included.
typedef enum { WITH_PRELUDE, AS_ON_NVIDIA } View;

static CompileCommand *command_for(const char *path, View view) {
    CompileCommand *command = compile_command_create();
    command->path = g_strdup(path);
    command->language = LANGUAGE_C;
    g_autofree char *runtime = path_installed("share/cutover/runtime");
    g_autofree char *prelude = path_installed("share/cutover/opencl/prelude.h");
    strings_add_all(command->parser_flags, flags);
    strings_add(command->parser_flags, "-I", runtime, "-include");
    if (view == WITH_PRELUDE)
        strings_add(command->parser_flags, prelude);
    else
        strings_add(command->parser_flags, "device/declarations.h", "-include", "device/markers.h",
                    "-DCTO_NVIDIA=90");
    return command;
}

// The column stays, which holds but for the instances of templates.
static IrOrigin written_origin(const ReadRequest *request, const Unit *unit, IrModule *module,
                               IrOrigin origin) {
    if (g_strcmp0(origin.file, unit->file->path) != 0)
        return (IrOrigin){request->path, 1, 1};
    const char *text = unit->file->text;
    struct cto_span name;
    origin.line = cto_expanded_place(
        text, text + g_array_index(unit->file->line_starts, unsigned, origin.line - 1), &name);
    g_autofree char *folder = g_path_get_dirname(request->path);
    origin.file = ir_format(module, "%s/%.*s", folder, cto_span_length(name), name.begin);
    return origin;
}

static bool report_errors(const ReadRequest *request, const Unit *unit, View view) {
    IrModule *scratch = ir_module_create();
    bool has_any = false;
    IR_FOR_EACH (const ParseError, error, unit->errors) {
        if (view == AS_ON_NVIDIA && !strstr(error->message, "undeclared identifier 'cto_"))
            continue;
        has_any = true;
        const SourceLocation found =
            error->location.file == unit->file ? error->location : error->place;
        const IrOrigin origin = written_origin(
            request, unit, scratch,
            found.file ? (IrOrigin){found.file->path, source_line(found), source_column(found)}
                       : (IrOrigin){0});
        SourceLocation place = {sources_load(request->sources, origin.file, NULL), 0};
        if (place.file && origin.line - 1 < place.file->line_starts->len) {
            place.offset = g_array_index(place.file->line_starts, unsigned, origin.line - 1);
            place.offset = MIN(place.offset + origin.column - 1, source_line_range(place).end);
        }
        diagnostics_report(
            request->diagnostics, SEVERITY_ERROR, place, "parse-error", "%s%s", error->message,
            view == AS_ON_NVIDIA ? "; include its header, such as device/warp.h" : "");
    }
    ir_module_destroy(scratch);
    return has_any;
}

static void place_failures(const ReadRequest *request, const Unit *unit,
                           const DeviceResult *result) {
    IR_FOR_EACH (DeviceKernel, kernel, result->kernels) {
        if (!kernel->failure)
            continue;
        IrFailure *failure = IR_NEW(result->module, IrFailure);
        *failure = *kernel->failure;
        const bool is_written = g_strcmp0(failure->origin.file, unit->file->path) == 0;
        failure->origin =
            written_origin(request, unit, result->module,
                           is_written ? failure->origin : kernel->function->declaration.origin);
        kernel->failure = failure;
    }
}

static bool fuses_products(const char *plain) {
    const char *pragma = cto_span_find(cto_span_of(plain), "FP_CONTRACT");
    for (; pragma; pragma = cto_span_find(cto_span_of(pragma), "FP_CONTRACT"))
        if (cto_span_is(cto_token_at(pragma), "OFF"))
            return false;
    return true;
}

static char *compile(const ReadRequest *request, Unit *unit, const IntrinsicTable *intrinsics) {
    g_autoptr(GHashTable) vectors = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) records = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) variables = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) spelled = spellings_index(intrinsics);
    g_autoptr(GHashTable) library =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    Reader reader = {{read_type, read_expression, raise_module},
                     vectors,
                     spelled,
                     library,
                     {.intrinsics = intrinsics, .records = records, .variables = variables}};
    const struct cto_span text = cto_span_of(request->plain);
    const DeviceOptions options = {
        .target = request->target,
        .source_name = path_name(request->path),
        .stem = "",
        .fast_math = cto_span_find(text, "CTO_FAST_MATH"),
        .fuses_products = fuses_products(request->plain),
        .flushes_subnormals = cto_span_find(text, "CTO_FLUSH_SUBNORMALS"),
        .language = &reader.language,
    };
    // C has one side, which the unit calls the host's.
    unit->device = g_steal_pointer(&unit->host);
    DeviceResult *result = device_compile(unit, intrinsics, &options);
    place_failures(request, unit, result);
    char *derivative = derivative_write(result, request->target);
    device_result_destroy(result);
    return derivative;
}

char *read_kernel_file(const ReadRequest *request, GError **error) {
    g_autoptr(ScratchFolder) folder = scratch_folder_create(error);
    g_autoptr(IntrinsicTable) intrinsics =
        folder ? intrinsic_table_create(request->rules, request->target, error) : NULL;
    if (!intrinsics)
        return NULL;
    g_autofree char *path = g_build_filename(folder, "plain.cl", NULL);
    if (!g_file_set_contents_full(path, request->plain, -1, G_FILE_SET_CONTENTS_NONE, 0600, error))
        return NULL;
    g_autoptr(CompileCommand) command = command_for(path, WITH_PRELUDE);
    g_autoptr(CompileCommand) as_written = command_for(path, AS_ON_NVIDIA);
    g_autoptr(Diagnostics) unheard = diagnostics_create();
    const Settings settings = {.target = request->target, .host_language = LANGUAGE_C};
    const UnitContext context = {&settings, request->rules, request->sources, unheard};
    g_autoptr(Unit) unit = unit_parse(&context, command), seen = unit_parse(&context, as_written);
    if (!unit || !seen) {
        error_set(error, "libclang cannot read %s", request->path);
        return NULL;
    }
    return report_errors(request, unit, WITH_PRELUDE) || report_errors(request, seen, AS_ON_NVIDIA)
               ? NULL
               : compile(request, unit, intrinsics);
}
