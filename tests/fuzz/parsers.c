// libFuzzer's entry to each parser that we wrote. CUTOVER_FUZZ_PARSER names one, and any bytes
// enter. The sanitizers are the judge, and so is GLib, whose complaints are fatal here.
#include "base/tokens.h"
#include "blaslt/opencl/tiled/tuning.h"
#include "core/cache.h"
#include "device/ir/build.h"
#include "device/passes/passes.h"
#include "device/ptx/ptx.h"
#include "host/packing.h"
#include "kernel_text/expander.h"
#include "kernel_text/outline.h"
#include "parse/branches.h"
#include "project/database.h"

#include <stdlib.h>
#include <sys/stat.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Files are written to the working folder, which is a scratch copy of seeds/.
static const char *as_file(const char *path, const GString *input) {
    g_assert(g_file_set_contents_full(path, input->str, (gssize)input->len, 0, S_IRWXU, NULL));
    return path;
}

static void fuzz_flags(const GString *input) {
    g_autoptr(Invocation) invocation = invocation_create(NULL);
    invocation_read_line(invocation, input->str, NULL);
}

static void fuzz_commands(const GString *input) {
    Database *database = database_load(as_file("input", input), NULL);
    g_clear_pointer(&database, database_destroy);
}

static void fuzz_rules(const GString *input) {
    g_autoptr(RuleTable) rules = rules_create();
    if (!rules_load_file(rules, as_file("input", input), true, NULL))
        return;
    IntrinsicTable *intrinsics = intrinsic_table_create(rules, TARGET_OPENCL, NULL);
    g_clear_pointer(&intrinsics, intrinsic_table_destroy);
}

static void fuzz_tokens(const GString *input) {
    g_autoptr(SourceFile) file =
        source_file_create("input", g_memdup2(input->str, input->len + 1), (unsigned)input->len);
    g_ptr_array_unref(branches_of(file));
    for (const Token *token = tokens_of(file); token->kind != TOKEN_END; token++) {
        g_assert(token_at(source_begin(token->range)) == token);
        g_free(token_included_header(token));
        source_column(source_begin(token_line_last(token)->range));
    }
}

// A kernel with a parameter of each kind, which `operands` gets a use of.
static IrFunction *sample_kernel(IrModule *module, GPtrArray *operands) {
    const IrType *word = ir_integer_type(4, false);
    const IrType *types[] = {word,
                             word,
                             ir_float_type(4),
                             ir_integer_type(8, true),
                             ir_pointer_type(module, word, IR_SPACE_UNKNOWN),
                             ir_integer_type(2, false),
                             ir_float_type(8)};
    IrFunction *kernel = ir_new_function(module, "kernel", ir_void_type());
    kernel->is_kernel = true;
    for (unsigned i = 0; i < G_N_ELEMENTS(types); i++) {
        IrVariable *parameter = ir_new_variable(module, "value", types[i], IR_STORAGE_PARAMETER);
        g_ptr_array_add(kernel->parameters, parameter);
        g_ptr_array_add(operands, ir_use(module, parameter));
    }
    return kernel;
}

static const IntrinsicTable *built_in_intrinsics(void) {
    static RuleTable *rules;
    static IntrinsicTable *table;
    if (!table) {
        g_assert(rules_load_folder(rules = rules_create(), RULES_FOLDER, NULL));
        table = intrinsic_table_create(rules, TARGET_OPENCL, NULL);
    }
    return table;
}

static void fuzz_ptx(const GString *input) {
    static const char *const constraints[] = {"=r", "+r", "f", "l", "l", "h", "d"};
    IrModule *module = ir_module_create();
    GPtrArray *values = ir_list(module);
    IrFunction *kernel = sample_kernel(module, values);
    IrAssembly assembly = {input->str, ir_list(module), 2, ir_list(module), true};
    for (unsigned i = 0; i < values->len; i++) {
        IrAsmOperand *operand = IR_NEW(module, IrAsmOperand);
        *operand = (IrAsmOperand){constraints[i], values->pdata[i]};
        g_ptr_array_add(assembly.operands, operand);
    }
    ir_append(kernel->body, ir_stmt(module, IR_ASM, NULL))->assembly = &assembly;
    ptx_translate(module, built_in_intrinsics(), TARGET_OPENCL);
    ir_module_destroy(module);
}

static void fuzz_formats(const GString *input) {
    const Intrinsic print = {.name = "printf", .effect = EFFECT_MEMORY};
    IrModule *module = ir_module_create();
    const IrType *text = ir_pointer_type(module, ir_integer_type(1, true), IR_SPACE_UNKNOWN);
    IrExpr *format = ir_expr(module, IR_STRING, text, NULL, NULL);
    format->text = input->str;
    format->integer = input->len;
    IrExpr *call = ir_intrinsic(module, &print, ir_integer_type(4, true));
    g_ptr_array_add(call->operands, format);
    ir_append(sample_kernel(module, call->operands)->body, ir_stmt(module, IR_EVALUATE, call));
    formats_fit(module, TARGET_OPENCL);
    ir_module_destroy(module);
}

// For binary formats, the input is a list of changes to a valid entry: two bytes of place and one
// of value. A place past the end cuts the entry short.
static GString *patched(const char *entry, size_t size, const GString *input) {
    GString *result = g_string_new_len(entry, (gssize)size);
    const uint8_t *change = (const uint8_t *)input->str;
    for (size_t left = input->len; left >= 3; left -= 3, change += 3) {
        size_t place = (size_t)(change[0] | change[1] << 8) % (size + size / 8);
        if (place < result->len)
            result->str[place] = (char)change[2];
        else
            g_string_truncate(result, result->len * change[2] / UINT8_MAX);
    }
    return result;
}

static GBytes *sample_record(const SourceFile *file) {
    g_autoptr(Migration) migration = migration_create();
    g_autoptr(GString) replacement = g_string_new("moved ");
    edits_append_quote(replacement, (SourceRange){file, 12, 20});
    edits_replace(migration->edits, (SourceRange){file, 10, 30}, replacement->str);
    g_ptr_array_add(migration->files, (SourceFile *)file);
    migration_add_file(migration, "plain.cl", "text", GENERATED_COMPILED);
    migration_add_use(migration, (SourceLocation){file, 40}, "name", true);
    migration_refuse(migration, (SourceLocation){file, 70}, "no-rule", "message");
    return migration_pack(migration);
}

static void fuzz_records(const GString *input) {
    g_autoptr(Sources) sources = sources_create();
    const SourceFile *file = sources_load(sources, "plain.c", NULL);
    g_autoptr(GBytes) valid = sample_record(file);
    g_autoptr(GBytes) damaged = g_string_free_to_bytes(
        patched(g_bytes_get_data(valid, NULL), g_bytes_get_size(valid), input));
    g_autoptr(Migration) migration = migration_unpack(damaged, sources);
    if (migration)
        g_string_free(edits_apply(migration->edits, file, migration->diagnostics, NULL), true);
}

static void fuzz_cache(const GString *input) {
    static const char program[] = "a built program";
    cto_cache_store("key", program, sizeof program);
    g_autoptr(GDir) folder = g_dir_open(cto_cache_directory(), 0, NULL);
    g_autofree char *path = g_build_filename(cto_cache_directory(), g_dir_read_name(folder), NULL);
    g_autofree char *entry = NULL;
    size_t size;
    g_assert(g_file_get_contents(path, &entry, &size, NULL));
    g_autoptr(GString) damaged = patched(entry, size, input);
    as_file(path, damaged);
    void *loaded = cto_cache_load("key", &size);
    g_assert(!loaded || (size == sizeof program && memcmp(loaded, program, size) == 0));
    free(loaded);
}

static void fuzz_tuning(const GString *input) {
    const struct cto_device device = {.name = "made up", .compute_units = 100};
    struct cto_tuning tuning;
    if (!cto_tuning_parse(input->str, &device, &tuning))
        free(cto_tuning_print(&tuning, &device));
    free(tuning.timings);
}

static void fuzz_outline(const GString *input) {
    g_autofree char *text = g_strdup(input->str);
    struct cto_outline outline;
    g_assert(cto_outline_read(&outline, text));
    for (size_t i = 0; i < outline.count; i++)
        for (struct cto_span list = outline.definitions[i].parameters;
             cto_outline_next_parameter(&list, &(struct cto_parameter){0});)
            continue;
    free(outline.definitions);
    struct cto_expander *expander = cto_expander_create("input.cl", text, NULL, NULL);
    free(cto_expand(expander, cto_expander_kernels(expander)));
    cto_expander_destroy(expander);
}

static const struct {
    const char *name;
    void (*fuzz)(const GString *input);
} parsers[] = {
    {"flags", fuzz_flags},     {"commands", fuzz_commands}, {"rules", fuzz_rules},
    {"tokens", fuzz_tokens},   {"ptx", fuzz_ptx},           {"formats", fuzz_formats},
    {"records", fuzz_records}, {"cache", fuzz_cache},       {"tuning", fuzz_tuning},
    {"outline", fuzz_outline},
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    // With no spare room, so that a read past the end is seen.
    GString input = {g_malloc0(size + 1), size, size + 1};
    memcpy(input.str, data, size);
    unsigned chosen = 0;
    while (g_strcmp0(parsers[chosen].name, g_getenv("CUTOVER_FUZZ_PARSER")) != 0)
        if (++chosen == G_N_ELEMENTS(parsers))
            g_error("CUTOVER_FUZZ_PARSER names no parser");
    parsers[chosen].fuzz(&input);
    g_free(input.str);
    return 0;
}
