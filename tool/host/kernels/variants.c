// The choice is made at the top of the host file, where the macros are still as the command line
// set them. A combination of flags that was never migrated gets the nearest one's kernels, whose
// assertions then fail the build if they do not fit.
#include "host/kernels/variants.h"

#include "base/strings.h"
#include "base/tokens.h"
#include "host/migration.h"
#include "project/command.h"
#include "project/names.h"

typedef struct Configuration {
    const CompileCommand *command;
    Migration *migration;
    GPtrArray *own_flags; // The -D and -U flags that the plain configuration lacks.
    GString *table;
    unsigned choice; // The index of the first configuration with the same kernels.
} Configuration;

static GString *take_table(Migration *migration) {
    GString *table = g_string_new("");
    for (unsigned i = migration->generated->len; i-- > 0;) {
        const GeneratedFile *file = migration->generated->pdata[i];
        if (file->role == GENERATED_TABLE) {
            g_string_assign(table, file->text);
            g_ptr_array_remove_index(migration->generated, i);
        }
    }
    return table;
}

static bool has_same_kernels(const Configuration *left, const Configuration *right) {
    const GPtrArray *files = left->migration->generated, *others = right->migration->generated;
    bool same = g_string_equal(left->table, right->table) && files->len == others->len;
    for (unsigned i = 0; same && i < files->len; i++)
        same = g_str_equal(((const GeneratedFile *)files->pdata[i])->text,
                           ((const GeneratedFile *)others->pdata[i])->text);
    return same;
}

static GPtrArray *own_flags(const CompileCommand *command, const CompileCommand *plain) {
    GPtrArray *flags = g_ptr_array_new();
    for (unsigned i = 0; i < command->flags->len; i++) {
        char *flag = command->flags->pdata[i];
        if ((g_str_has_prefix(flag, "-D") || g_str_has_prefix(flag, "-U")) &&
            !g_ptr_array_find_with_equal_func(plain->flags, flag, g_str_equal, NULL))
            g_ptr_array_add(flags, flag);
    }
    return flags;
}

// foo.cl becomes foo.USE_DOUBLE.cl.
static void rename_files(Configuration *configuration) {
    g_autoptr(GString) label = g_string_new("");
    for (unsigned i = 0; i < configuration->own_flags->len; i++) {
        const char *flag = configuration->own_flags->pdata[i];
        g_string_append_printf(label, "%s%s%s", i ? "-" : "", flag[1] == 'U' ? "no_" : "",
                               flag + 2);
    }
    g_strcanon(label->str, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-", '_');

    const char *source = configuration->command->path;
    int stem = (int)(strrchr(source, '.') ? strrchr(source, '.') - source : (long)strlen(source));
    for (unsigned i = 0; i < configuration->migration->generated->len; i++) {
        GeneratedFile *file = configuration->migration->generated->pdata[i];
        g_autofree char *old_path = file->path;
        file->path = g_strdup_printf("%.*s.%s%s", stem, old_path, label->str, old_path + stem);
        g_autofree char *old_lines = names_kernel_includes(old_path);
        g_autofree char *new_lines = names_kernel_includes(file->path);
        g_string_replace(configuration->table, old_lines, new_lines, 1);
    }
}

static bool is_made_of(const char *text, const char *bytes) {
    return *text && !text[strspn(text, bytes)];
}

// #if compares only numbers, so a value that is a name is pasted into a macro that `names` defines.
static void append_test(GString *condition, GString *names, const char *flag) {
    g_autofree char *name = g_strndup(flag + 2, strcspn(flag + 2, "=("));
    const char *value = strchr(flag, '=') ? strchr(flag, '=') + 1 : "";
    g_string_append_printf(condition, "%sdefined(%s)", flag[1] == 'U' ? "!" : "", name);
    if (is_made_of(value + (*value == '-'), G_CSET_DIGITS)) {
        g_string_append_printf(condition, " && %s == %s", name, value);
    } else if (is_made_of(value, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_")) {
        if (!names->len)
            g_string_append(names, "#define CTO_JOIN(a, b) a##b\n"
                                   "#define CTO_IS(prefix, value) CTO_JOIN(prefix, value)\n");
        g_string_append_printf(names, "#define CTO_%s_IS_%s 1\n", name, value);
        g_string_append_printf(condition, " && CTO_IS(CTO_%s_IS_, %s)", name, name);
    }
}

// Whether append_test's condition for `flag` is true in a build of `command`.
static bool passes_test(const CompileCommand *command, const char *flag) {
    const char *value = strchr(flag, '=') ? strchr(flag, '=') + 1 : "";
    bool is_compared = is_made_of(value + (*value == '-'), G_CSET_DIGITS) ||
                       is_made_of(value, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_");
    g_autofree char *definition = g_strconcat("-D", flag + 2, NULL);
    bool is_defined = compile_command_defines(command, definition);
    return strings_contain(command->flags, flag) ||
           (flag[1] == 'U' ? !is_defined : is_defined && !is_compared);
}

// Whether a build of one configuration would pass an earlier test, and get other kernels.
static bool is_mistaken_for_another(const Configuration *configurations, unsigned count,
                                    unsigned built) {
    unsigned length = configurations[built].own_flags->len;
    for (unsigned i = 0; i < count; i++) {
        const GPtrArray *flags = configurations[i].own_flags;
        bool passes = configurations[i].choice != configurations[built].choice &&
                      (flags->len > length || (flags->len == length && i < built));
        for (unsigned j = 0; passes && j < flags->len; j++)
            passes = passes_test(configurations[built].command, flags->pdata[j]);
        if (passes)
            return true;
    }
    return false;
}

// Variants with more flags are tested first, since their flags may include another's.
static char *choice_lines(const Configuration *configurations, unsigned count) {
    g_autoptr(GString) names = g_string_new("");
    g_autoptr(GString) tests = g_string_new("");
    unsigned most = 0;
    for (unsigned i = 0; i < count; i++)
        most = MAX(most, configurations[i].own_flags->len);
    for (unsigned length = most; length > 0; length--) {
        for (unsigned i = 0; i < count; i++) {
            const GPtrArray *flags = configurations[i].own_flags;
            for (unsigned j = 0; flags->len == length && j < length; j++) {
                g_string_append(tests, j ? " && " : tests->len ? "#elif " : "#if ");
                append_test(tests, names, flags->pdata[j]);
            }
            if (flags->len == length)
                g_string_append_printf(tests, "\n#define CTO_VARIANT %u\n",
                                       configurations[i].choice);
        }
    }
    return g_strdup_printf("/* Which of the migrated configurations this is. */\n%s%s"
                           "#else\n#define CTO_VARIANT 0\n#endif\n",
                           names->str, tests->str);
}

// A file that includes this one ends with lines of its own, for these kernels too.
static char *unless_included(const char *lines) {
    return g_strdup_printf("#if __INCLUDE_LEVEL__ == 0\n%s#endif\n", lines);
}

static void choose_among(Configuration *configurations, unsigned count, const SourceFile *file,
                         GString *tail, bool is_included) {
    Migration *plain = configurations[0].migration;
    for (unsigned i = 0; i < count; i++) {
        if (configurations[i].choice != i)
            continue;
        if (i > 0)
            rename_files(&configurations[i]);
        g_string_append_printf(tail, "#%s CTO_VARIANT == %u\n%s", i ? "elif" : "if", i,
                               configurations[i].table->str);
    }
    g_string_append(tail, "#endif\n");
    g_autofree char *choice = choice_lines(configurations, count);
    g_autofree char *lines = is_included ? unless_included(choice) : g_strdup(choice);
    edits_insert_above(plain->edits, source_begin(tokens_of(file)->range), lines);
}

static void join_file(Configuration *configurations, unsigned count, GHashTable *included) {
    Migration *plain = configurations[0].migration;
    if (plain->files->len == 0)
        return;
    const SourceFile *file = plain->files->pdata[0];
    bool differs = false;
    for (unsigned i = 0; i < count; i++) {
        Configuration *configuration = &configurations[i];
        while (!has_same_kernels(configuration, &configurations[configuration->choice]))
            configuration->choice++;
        if (configuration->choice && configuration->own_flags->len == 0) {
            migration_refuse(plain, (SourceLocation){file, 0}, "variant-kernels",
                             "a variant changes this file's kernels, but has no -D or -U flag by "
                             "which the build could tell; add one");
            configuration->choice = 0;
        }
        differs |= configuration->choice != 0;
    }
    for (unsigned i = 0; i < count; i++)
        if (is_mistaken_for_another(configurations, count, i))
            migration_refuse(plain, (SourceLocation){file, 0}, "variant-kernels",
                             "two configurations of this file's kernels differ only in values "
                             "that #if cannot compare; give one a -D flag of its own");
    for (unsigned i = 0; i < count; i++)
        if (configurations[i].choice != i)
            g_ptr_array_set_size(configurations[i].migration->generated, 0);

    bool is_included = g_hash_table_contains(included, file);
    g_autoptr(GString) table = g_string_new("");
    if (differs)
        choose_among(configurations, count, file, table, is_included);
    else
        g_string_append(table, configurations[0].table->str);
    g_autofree char *lines = is_included ? unless_included(table->str) : g_strdup(table->str);
    g_autofree char *tail =
        g_strconcat(g_str_has_suffix(file->text, "\n") ? "\n" : "\n\n", lines, NULL);
    if (table->len)
        edits_insert(plain->edits, (SourceLocation){file, file->length}, tail);
}

static void configuration_clear(Configuration *configuration) {
    g_ptr_array_unref(configuration->own_flags);
    g_string_free(configuration->table, true);
}

void variants_join(const GPtrArray *commands, const GPtrArray *migrations) {
    g_autoptr(GHashTable) by_path =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_array_unref);
    g_autoptr(GHashTable) included = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < commands->len; i++) {
        const GPtrArray *files = ((const Migration *)migrations->pdata[i])->files;
        for (unsigned j = 1; j < files->len; j++)
            g_hash_table_add(included, files->pdata[j]);
        const CompileCommand *command = commands->pdata[i];
        GArray *group = g_hash_table_lookup(by_path, command->path);
        if (!group) {
            group = g_array_new(false, false, sizeof(Configuration));
            g_array_set_clear_func(group, (GDestroyNotify)configuration_clear);
            g_hash_table_insert(by_path, command->path, group);
        }
        const CompileCommand *plain =
            group->len ? g_array_index(group, Configuration, 0).command : command;
        Configuration configuration = {command, migrations->pdata[i], own_flags(command, plain),
                                       take_table(migrations->pdata[i]), 0};
        g_array_append_val(group, configuration);
    }
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, by_path);
    for (GArray *group; g_hash_table_iter_next(&iterator, NULL, (void **)&group);)
        join_file((Configuration *)group->data, group->len, included);
}
