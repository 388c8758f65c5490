// Makes the lists of peers that a unit may have, and compares the kernels that they give.
#include "cli/linkage.h"

#include "base/paths.h"
#include "base/strings.h"
#include "output/cmake_migration.h"

// The database's command that this one of the project's was made from, or NULL.
static const CompileCommand *listed_as(const Project *project, const CompileCommand *command) {
    const GPtrArray *listings = database_find(project->database, command->path);
    return listings ? listings->pdata[command->listing] : NULL;
}

static GPtrArray *peer_lists_create(void) {
    return g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
}

// Of lists of CompileCommand: one for each link that the unit is known to go into.
static GPtrArray *linked_peers(const Project *project, const CompileCommand *own) {
    GPtrArray *lists = peer_lists_create();
    for (unsigned i = 0; i < project->database->links->len; i++) {
        GPtrArray *link = ((const Link *)project->database->links->pdata[i])->commands;
        if (!g_ptr_array_find(link, listed_as(project, own), NULL))
            continue;
        GPtrArray *peers = g_ptr_array_new();
        for (unsigned j = 0; j < project->commands->len; j++) {
            CompileCommand *command = project->commands->pdata[j];
            if (command->variant == own->variant && command->language == LANGUAGE_CUDA &&
                g_ptr_array_find(link, listed_as(project, command), NULL))
                g_ptr_array_add(peers, command);
        }
        g_ptr_array_add(lists, peers);
    }
    return lists;
}

// Every file as the build first compiles it, but for that of `other`, which may be NULL.
static GPtrArray *all_files(const Project *project, const CompileCommand *own,
                            const CompileCommand *other) {
    GPtrArray *peers = g_ptr_array_new();
    for (unsigned i = 0; i < project->commands->len; i++) {
        CompileCommand *command = project->commands->pdata[i];
        bool is_replaced = other && g_str_equal(command->path, other->path);
        if (command->variant == own->variant &&
            (is_replaced ? command == other : command->listing == 0))
            g_ptr_array_add(peers, command);
    }
    return peers;
}

static bool was_consulted(const Migration *migration, const CompileCommand *peer) {
    for (unsigned i = 0; i < migration->consulted->len; i++)
        if (g_str_equal(((const SourceFile *)migration->consulted->pdata[i])->path, peer->path))
            return true;
    return false;
}

static bool reports(Migration *migration, const char *name) {
    const GPtrArray *diagnostics = diagnostics_sorted(migration->diagnostics);
    for (unsigned i = 0; i < diagnostics->len; i++)
        if (g_str_equal(((const Diagnostic *)diagnostics->pdata[i])->name, name))
            return true;
    return false;
}

static bool agrees(const Pipeline *pipeline, const CompileCommand *command, const GPtrArray *peers,
                   const Migration *first) {
    g_autoptr(Migration) other = pipeline_migrate_unit(pipeline, command, peers);
    bool same = other->generated->len == first->generated->len;
    for (unsigned i = 0; same && i < first->generated->len; i++)
        same = g_str_equal(((const GeneratedFile *)first->generated->pdata[i])->text,
                           ((const GeneratedFile *)other->generated->pdata[i])->text);
    g_ptr_array_extend(first->consulted, other->consulted, NULL, NULL);
    strings_extend(first->included, other->included);
    return same;
}

static Migration *migrate_without_links(const Project *project, const Pipeline *pipeline,
                                        const CompileCommand *command) {
    g_autoptr(GPtrArray) peers = all_files(project, command, NULL);
    Migration *migration = pipeline_migrate_unit(pipeline, command, peers);
    for (unsigned i = 0; i < project->commands->len; i++) {
        const CompileCommand *rival = project->commands->pdata[i];
        if (rival->listing == 0 || rival->variant != command->variant ||
            !was_consulted(migration, rival))
            continue;
        g_autoptr(GPtrArray) others = all_files(project, command, rival);
        if (!agrees(pipeline, command, others, migration))
            migration_refuse(migration, (SourceLocation){migration->files->pdata[0], 0},
                             "ambiguous-link",
                             "this file's kernels call into %s, which the build compiles in ways "
                             "that differ, and it is not known which of them is linked with this "
                             "file; migrate the folder without -p, or pass the commands of one "
                             "program",
                             path_name(rival->path));
    }
    return migration;
}

// The first of `peers` that the migration read and that `others` lacks, or NULL.
static const CompileCommand *find_missing(const Migration *migration, const GPtrArray *peers,
                                          GPtrArray *others) {
    for (unsigned i = 0; i < peers->len; i++)
        if (was_consulted(migration, peers->pdata[i]) &&
            !g_ptr_array_find(others, peers->pdata[i], NULL))
            return peers->pdata[i];
    return NULL;
}

Migration *linkage_migrate_unit(const Linkage *linkage, const Pipeline *pipeline,
                                const CompileCommand *command) {
    if (linkage->peers)
        return pipeline_migrate_unit(pipeline, command, linkage->peers);
    g_autoptr(GPtrArray) lists = linked_peers(linkage->project, command);
    g_autoptr(Migration) migration =
        lists->len > 0 ? pipeline_migrate_unit(pipeline, command, lists->pdata[0]) : NULL;
    // A link may name its objects in a way that cannot be followed, such as *.o.
    if (!migration || reports(migration, "device-undefined"))
        return migrate_without_links(linkage->project, pipeline, command);
    for (unsigned i = 1; i < lists->len; i++) {
        const CompileCommand *missing = find_missing(migration, lists->pdata[0], lists->pdata[i]);
        if (missing && !agrees(pipeline, command, lists->pdata[i], migration))
            migration_refuse(migration, (SourceLocation){migration->files->pdata[0], 0},
                             "ambiguous-link",
                             "this file's kernels call into %s in one program and into other code "
                             "in another, yet it is compiled only once; make it a source of each "
                             "program",
                             path_name(missing->path));
    }
    return g_steal_pointer(&migration);
}

static const SourceFile *find_top_lists(const Project *project, const Migration *build_files,
                                        const char *source) {
    for (unsigned i = 0; i < build_files->files->len; i++) {
        const SourceFile *file = build_files->files->pdata[i];
        g_autofree char *folder = g_path_get_dirname(file->path);
        if (g_str_equal(path_name(file->path), "CMakeLists.txt") &&
            strings_contain(project->folders, folder) && path_inside(source, folder))
            return file;
    }
    return NULL;
}

bool linkage_split_units(Project *project, const GPtrArray *migrations, Migration *build_files) {
    bool has_split = false;
    for (unsigned i = 0; i < project->commands->len; i++) {
        const CompileCommand *command = project->commands->pdata[i];
        const SourceFile *lists = find_top_lists(project, build_files, command->path);
        // The build that is written for a Makefile takes the macros from the programs' commands.
        if (!reports(migrations->pdata[i], "ambiguous-link") ||
            (!lists && project->database->programs->len == 0))
            continue;
        g_autoptr(GPtrArray) macros = strings_create();
        database_split(project->database, listed_as(project, command), macros);
        for (unsigned j = 0; lists && j < macros->len; j += 2)
            cmake_define_for_target(build_files, lists, macros->pdata[j], macros->pdata[j + 1]);
        has_split |= macros->len > 0;
    }
    return has_split;
}
