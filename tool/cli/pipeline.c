// Takes one unit from its compile command to its migration.
#include "cli/pipeline.h"

#include "base/paths.h"
#include "base/strings.h"
#include "device/compile.h"
#include "host/c_check.h"
#include "host/capability.h"
#include "host/kernel_rules.h"
#include "host/kernels/kernels.h"
#include "host/rewrite.h"
#include "parse/cursor.h"
#include "project/names.h"

#define BRACKET_DEPTH_LIMIT 512

static void note_inclusion(CXFile file, CXSourceLocation *stack G_GNUC_UNUSED,
                           unsigned depth G_GNUC_UNUSED, CXClientData included) {
    g_autofree char *path = string_take(clang_getFileName(file));
    strings_add_once(included, path);
}

static void note_inclusions(const Unit *unit, Migration *migration) {
    clang_getInclusions(unit->host, note_inclusion, migration->included);
    if (unit->device)
        clang_getInclusions(unit->device, note_inclusion, migration->included);
}

static void migrate_kernels(Unit *unit, const GPtrArray *peers, Migration *migration) {
    if (unit->command->language != LANGUAGE_CUDA)
        return;
    if (!unit->device) {
        kernels_migrate(unit, NULL, migration);
        return;
    }
    g_autoptr(GError) error = NULL;
    IntrinsicTable *intrinsics =
        intrinsic_table_create(unit->rules, unit->settings->target, &error);
    if (!intrinsics) {
        migration_refuse(migration, (SourceLocation){unit->file, 0}, "unit-failed", "%s",
                         error->message);
        return;
    }
    g_autofree char *source_name = g_path_get_basename(unit->file->path);
    g_autofree char *kernel_path = names_derived_file(unit->file->path, ".cl");
    g_autofree char *stem = g_path_get_basename(kernel_path);
    stem[strlen(stem) - strlen(".cl")] = '\0';
    const CompileCommand *command = unit->command;
    DeviceOptions options = {
        .target = unit->settings->target,
        .source_name = source_name,
        .stem = stem,
        .is_kept = unit->settings->is_kept,
        .fast_math = command->fast_math,
        .fuses_products = compile_command_switch(command, FUSING_MACRO, true),
        .flushes_subnormals = compile_command_switch(command, FLUSHING_MACRO, command->fast_math),
        .project = peers,
        .parse = kernel_rules_parse,
    };
    g_autoptr(IntrinsicTable) for_opencl =
        options.target == TARGET_C && unit->settings->is_kept
            ? intrinsic_table_create(unit->rules, TARGET_OPENCL, NULL)
            : NULL;
    DeviceResult *device = for_opencl ? device_compile_both(unit, for_opencl, intrinsics, &options)
                                      : device_compile(unit, intrinsics, &options);
    kernels_migrate(unit, device, migration);
    for (unsigned i = 0; device && i < device->linked_units->len; i++) {
        const Unit *linked = device->linked_units->pdata[i];
        g_ptr_array_extend(migration->consulted, linked->user_files, NULL, NULL);
        note_inclusions(linked, migration);
    }
    for (unsigned i = 0; device && i < device->kernels->len; i++) {
        const DeviceKernel *kernel = device->kernels->pdata[i];
        // One that failed is counted through its error.
        if (!kernel->failure && !kernel->lacks_derived_form)
            migration_add_use(migration,
                              unit_location(unit, clang_getCursorLocation(kernel->cursor)),
                              "__global__", true);
    }
    device_result_destroy(device);
    intrinsic_table_destroy(intrinsics);
}

// A C or C++ file that uses no CUDA is only copied, so it does not matter whether it parsed.
static bool is_bystander(const Unit *unit, const Migration *migration) {
    return unit->command->language != LANGUAGE_CUDA && migration->uses->len == 0;
}

Migration *pipeline_failed_unit(const Pipeline *pipeline, const CompileCommand *command,
                                const char *cause) {
    const SourceFile *file = sources_load(pipeline->sources, command->path, NULL);
    Migration *migration = migration_create();
    migration_refuse(migration, (SourceLocation){file, 0}, "unit-failed", "%s was not migrated: %s",
                     path_name(command->path), cause);
    if (file)
        g_ptr_array_add(migration->files, (SourceFile *)file);
    return migration;
}

// libclang's parser recurses on brackets, and runs out of stack before it reaches its own limit.
static bool is_nested_too_deeply(const SourceFile *file) {
    int depth = 0;
    for (const Token *token = tokens_of(file);
         token->kind != TOKEN_END && depth <= BRACKET_DEPTH_LIMIT; token++) {
        if (token->kind != TOKEN_PUNCTUATION || token->in_directive)
            continue;
        char bracket = file->text[token->range.begin];
        depth += (strchr("([{", bracket) != NULL) - (strchr(")]}", bracket) != NULL);
    }
    return depth > BRACKET_DEPTH_LIMIT;
}

Migration *pipeline_migrate_unit(const Pipeline *pipeline, const CompileCommand *command,
                                 const GPtrArray *peers) {
    g_autoptr(GError) error = NULL;
    const SourceFile *file = sources_load(pipeline->sources, command->path, &error);
    if (!file)
        return pipeline_failed_unit(pipeline, command, error->message);
    if (is_nested_too_deeply(file))
        return pipeline_failed_unit(
            pipeline, command,
            "its brackets nest deeper than the limit of " G_STRINGIFY(BRACKET_DEPTH_LIMIT));
    const Settings *settings = pipeline->settings;
    g_autoptr(Migration) migration = migration_create();
    UnitContext context = {settings, pipeline->rules, pipeline->sources, migration->diagnostics};
    g_autoptr(Unit) unit = unit_parse(&context, command);
    if (!unit)
        return pipeline_failed_unit(pipeline, command, "libclang refused its flags");
    g_autoptr(Unit) ruled = kernel_rules_apply(unit);
    migrate_kernels(ruled ? ruled : unit, peers, migration);
    if (ruled)
        note_inclusions(ruled, migration);
    capability_declare(unit, migration);
    rewrite_unit(unit, migration);
    note_inclusions(unit, migration);
    if (settings->host_language == LANGUAGE_C && path_is_cuda(command->path))
        c_check_unit(unit, migration);
    if (!is_bystander(unit, migration))
        return g_steal_pointer(&migration);
    Migration *untouched = migration_create();
    g_ptr_array_extend(untouched->files, migration->files, NULL, NULL);
    g_array_append_vals(untouched->reached, migration->reached->data, migration->reached->len);
    strings_extend(untouched->included, migration->included);
    untouched->has_main = migration->has_main;
    return untouched;
}
