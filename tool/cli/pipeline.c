// Takes one unit from its compile command to its migration.
#include "cli/pipeline.h"

#include "host/rewrite.h"

static void migrate_kernels(Unit *unit, Migration *migration) {
    if (unit->device)
        migration_refuse(migration, (SourceLocation){unit->file, 0}, "unit-failed",
                         "this file has device code, which is not migrated yet");
}

// A C or C++ file that uses no CUDA is only copied, so it does not matter whether it parsed.
static bool is_bystander(const Unit *unit, const Migration *migration) {
    return unit->command->language != LANGUAGE_CUDA && migration->uses->len == 0;
}

Migration *pipeline_migrate_unit(const CompileCommand *command, const Settings *settings,
                                 const RuleTable *rules, Sources *sources) {
    g_autoptr(Migration) migration = migration_create();
    UnitContext context = {settings, rules, sources, migration->diagnostics};
    g_autoptr(Unit) unit = unit_parse(&context, command);
    if (!unit)
        return g_steal_pointer(&migration);
    migrate_kernels(unit, migration);
    rewrite_unit(unit, migration);
    if (!is_bystander(unit, migration))
        return g_steal_pointer(&migration);
    Migration *untouched = migration_create();
    g_ptr_array_extend(untouched->files, migration->files, NULL, NULL);
    g_array_append_vals(untouched->reached, migration->reached->data, migration->reached->len);
    untouched->has_main = migration->has_main;
    return untouched;
}
