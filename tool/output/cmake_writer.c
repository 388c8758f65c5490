// Prints targets for loose sources. Users' names and flags are quoted, so they stay text.
#include "output/cmake_writer.h"

#include "base/paths.h"
#include "base/strings.h"
#include "output/compiler.h"

#include <string.h>

// These stand for the source and build folders in a flag until the flag is quoted.
#define ROOT_MARK "\x01"
#define BINARIES_MARK "\x02"

const char *cmake_runtime_commands(const Settings *settings) {
    return settings->vendor_runtime ? "add_subdirectory(cutover-runtime)\n"
                                    : "find_package(Cutover REQUIRED)\n";
}

const char *cmake_runtime_target(const Settings *settings) {
    return settings->target == TARGET_C ? "Cutover::cutover_host" : "Cutover::cutover";
}

static void append_argument(GString *text, const char *argument) {
    g_autoptr(GString) escaped = g_string_new(NULL);
    bool is_plain = *argument;
    for (const char *byte = argument; *byte; byte++) {
        is_plain &= g_ascii_isalnum(*byte) || strchr("_-+=./:,", *byte);
        if (*byte == *ROOT_MARK)
            g_string_append(escaped, "${CMAKE_CURRENT_SOURCE_DIR}");
        else if (*byte == *BINARIES_MARK)
            g_string_append(escaped, "${CMAKE_CURRENT_BINARY_DIR}");
        else if (byte[0] == '$' && byte[1] == '<')
            g_string_append(escaped, "$<1:$>");
        else
            g_string_append_printf(escaped, strchr("\\\"$;", *byte) ? "\\%c" : "%c", *byte);
    }
    g_string_append_printf(text, is_plain ? "%s" : "\"%s\"", escaped->str);
}

static void append_command(GString *text, const char *opening, const GPtrArray *arguments) {
    enum { LINE_WIDTH = 100 };
    if (arguments->len == 0)
        return;
    size_t width = strlen(opening);
    for (unsigned i = 0; i < arguments->len; i++)
        width += strlen(arguments->pdata[i]) + 3;
    g_string_append(text, opening);
    for (unsigned i = 0; i < arguments->len; i++) {
        g_string_append(text, width > LINE_WIDTH                     ? "\n  "
                              : i || !g_str_has_suffix(opening, "(") ? " "
                                                                     : "");
        // Code is optimised in every build but the one meant for a debugger.
        if (g_str_equal(arguments->pdata[i], "-O3"))
            g_string_append(text, "$<$<NOT:$<CONFIG:Debug>>:-O3>");
        else
            append_argument(text, arguments->pdata[i]);
    }
    g_string_append(text, ")\n");
}

// Target names are limited to a few characters, must be unique, and a few are CMake's own.
static char *claim_target_name(GHashTable *taken, const char *wish) {
    g_autofree char *plain =
        g_strcanon(g_strdup(wish), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-", '_');
    char *name = g_strdup(plain);
    for (unsigned number = 2; !*name || !string_set_add(taken, name); number++) {
        g_free(name);
        name = g_strdup_printf("%s_%u", plain, number);
    }
    return name;
}

typedef struct Lists {
    const OutputTree *tree;
    const Project *project;
    const Settings *settings;
    const GPtrArray *link_flags;
    GString *text;
    GHashTable *targets;
} Lists;

static GPtrArray *flags_of(const Lists *lists, const OutputUnit *unit) {
    GPtrArray *flags = output_unit_flags(lists->tree, unit, ROOT_MARK);
    g_autoptr(GPtrArray) host_flags = strings_create();
    for (unsigned i = 0; unit->host_flags && i < unit->host_flags->len; i++) {
        const char *flag = unit->host_flags->pdata[i];
        // Device code has left the file, so what only it used would be an error.
        const bool is_harmful =
            g_str_has_prefix(flag, "-Werror") && unit->command->language == LANGUAGE_CUDA;
        if (!is_harmful && !strings_contain(flags, flag) &&
            !g_regex_match_simple("^-(Wp,-M|shared|static|rdynamic|no-pie|fuse-ld)", flag,
                                  G_REGEX_RAW, 0))
            strings_add(host_flags, flag);
    }
    compiler_add_host_flags(flags, unit, host_flags);
    return flags;
}

static void remove_unshared(GPtrArray *shared, const GPtrArray *flags) {
    for (unsigned i = shared->len; i-- > 0;)
        if (!strings_contain(flags, shared->pdata[i]))
            g_ptr_array_remove_index(shared, i);
}

static void append_shared_flags(Lists *lists, const char *target, const GPtrArray *flags) {
    static const struct {
        const char *command, *prefix;
    } groups[] = {{"target_include_directories", "-I"}, {"target_compile_options", ""}};
    for (size_t i = 0; i < G_N_ELEMENTS(groups); i++) {
        g_autoptr(GPtrArray) values = strings_create();
        for (unsigned j = 0; j < flags->len; j++)
            if (g_str_has_prefix(flags->pdata[j], "-I") == (i == 0))
                strings_add(values, (const char *)flags->pdata[j] + strlen(groups[i].prefix));
        g_autofree char *opening = g_strdup_printf("%s(%s PRIVATE", groups[i].command, target);
        append_command(lists->text, opening, values);
    }
}

// A source's properties hold in every target, so one that is built in several ways gets its flags
// from a target of its own.
static void append_object_library(Lists *lists, const char *target, const OutputUnit *unit) {
    g_autofree char *wish = g_strdup_printf("%s_%s", target, path_name(unit->name));
    g_autofree char *library = claim_target_name(lists->targets, wish);
    g_autoptr(GPtrArray) flags = flags_of(lists, unit);
    g_string_append_printf(lists->text, "add_library(%s OBJECT ", library);
    append_argument(lists->text, unit->name);
    g_string_append(lists->text, ")\n");
    append_shared_flags(lists, library, flags);
    g_string_append_printf(lists->text,
                           "target_link_libraries(%s PRIVATE %s)\n"
                           "target_link_libraries(%s PRIVATE %s)\n",
                           library, cmake_runtime_target(lists->settings), target, library);
}

// How often the unit's source goes into a program or library.
static unsigned count_uses(const Project *project, const OutputUnit *unit) {
    const GPtrArray *programs = project->database->programs;
    unsigned uses = 0;
    for (unsigned i = 0; i < programs->len; i++) {
        const GPtrArray *commands = ((const Program *)programs->pdata[i])->commands;
        for (unsigned j = 0; j < commands->len; j++)
            uses += g_str_equal(((const CompileCommand *)commands->pdata[j])->path,
                                unit->command->path);
    }
    return uses;
}

static bool needs_object_library(const Lists *lists, const OutputUnit *unit,
                                 const GPtrArray *shared) {
    g_autoptr(GPtrArray) flags = flags_of(lists, unit);
    return count_uses(lists->project, unit) > 1 && flags->len > shared->len;
}

static GPtrArray *own_flags(const Lists *lists, const OutputUnit *unit, const GPtrArray *shared) {
    g_autoptr(GPtrArray) flags = flags_of(lists, unit);
    GPtrArray *own = strings_create();
    for (unsigned i = 0; i < flags->len; i++)
        if (!strings_contain(shared, flags->pdata[i]))
            strings_add(own, flags->pdata[i]);
    return own;
}

// Takes the first of `units` out of the list, with all the others that have the same flags.
static void append_own_flags(Lists *lists, GPtrArray *units, const GPtrArray *shared) {
    g_autoptr(GPtrArray) flags = own_flags(lists, units->pdata[0], shared);
    g_autoptr(GString) opening = g_string_new("set_property(SOURCE");
    for (unsigned i = 0; i < units->len;) {
        const OutputUnit *unit = units->pdata[i];
        g_autoptr(GPtrArray) others = own_flags(lists, unit, shared);
        if (others->len != flags->len ||
            (flags->len &&
             !g_strv_equal((const char **)others->pdata, (const char **)flags->pdata))) {
            i++;
            continue;
        }
        append_argument(g_string_append(opening, "\n  "), unit->name);
        g_ptr_array_remove_index(units, i);
    }
    append_command(lists->text,
                   g_string_append(opening, "\n  APPEND PROPERTY COMPILE_OPTIONS")->str, flags);
}

static void append_target(Lists *lists, const char *target, const GPtrArray *units, StepKind kind,
                          const GPtrArray *own_libraries) {
    g_autoptr(GPtrArray) names = strings_create();
    g_autoptr(GPtrArray) shared = units->len ? flags_of(lists, units->pdata[0]) : strings_create();
    g_autoptr(GPtrArray) libraries = strings_create();
    strings_add(libraries, cmake_runtime_target(lists->settings));
    strings_extend(libraries, own_libraries);
    for (unsigned i = 0; i < units->len; i++) {
        const OutputUnit *unit = units->pdata[i];
        g_autoptr(GPtrArray) flags = flags_of(lists, unit);
        remove_unshared(shared, flags);
        if (strings_contain(flags, "-fopenmp"))
            strings_add_once(libraries, "-fopenmp");
    }
    for (unsigned i = 0; i < units->len; i++)
        if (!needs_object_library(lists, units->pdata[i], shared))
            strings_add(names, ((const OutputUnit *)units->pdata[i])->name);
    strings_extend(libraries, lists->link_flags);
    g_autofree char *opening = g_strdup_printf(kind == STEP_PROGRAM  ? "\nadd_executable(%s"
                                               : kind == STEP_SHARED ? "\nadd_library(%s SHARED"
                                                                     : "\nadd_library(%s STATIC",
                                               target);
    append_command(lists->text, opening, names);
    if (names->len == 0)
        g_string_append_printf(lists->text, "%s)\n", opening);
    append_shared_flags(lists, target, shared);
    g_autoptr(GPtrArray) plain = g_ptr_array_new();
    for (unsigned i = 0; i < units->len; i++) {
        if (needs_object_library(lists, units->pdata[i], shared))
            append_object_library(lists, target, units->pdata[i]);
        else
            g_ptr_array_add(plain, units->pdata[i]);
    }
    while (plain->len > 0)
        append_own_flags(lists, plain, shared);
    g_autofree char *linking = g_strdup_printf("target_link_libraries(%s PRIVATE", target);
    append_command(lists->text, linking, libraries);
}

// Returns the target's name, which the caller frees.
static char *append_program(Lists *lists, const char *file, StepKind kind, const GPtrArray *units,
                            const GPtrArray *libraries) {
    g_autofree char *stem = kind == STEP_PROGRAM ? g_strdup(file) : path_with_extension(file, "");
    const bool has_prefix = kind != STEP_PROGRAM && g_str_has_prefix(stem, "lib");
    const char *name = stem + (has_prefix ? strlen("lib") : 0);
    // A program keeps its name for its target, whatever libraries it shares that with.
    g_autofree char *wish = g_strconcat(stem, kind == STEP_SHARED ? "_shared" : "", NULL);
    char *target = claim_target_name(lists->targets, wish);
    append_target(lists, target, units, kind, libraries);
    g_autoptr(GPtrArray) properties = strings_create();
    if (strcmp(name, target) != 0)
        strings_add(properties, "OUTPUT_NAME", name);
    if (kind != STEP_PROGRAM && !has_prefix)
        strings_add(properties, "PREFIX", "");
    if (kind != STEP_PROGRAM && !g_str_has_suffix(file, kind == STEP_SHARED ? ".so" : ".a"))
        strings_add(properties, "SUFFIX", path_extension(file));
    if (kind == STEP_SHARED)
        strings_add(properties, "DEFINE_SYMBOL", "");
    g_autofree char *opening = g_strdup_printf("set_target_properties(%s PROPERTIES", target);
    append_command(lists->text, opening, properties);
    return target;
}

static bool names_standard(const OutputUnit *unit) {
    for (unsigned i = 0; i < unit->command->flags->len; i++)
        if (g_str_has_prefix(unit->command->flags->pdata[i], "-std="))
            return true;
    return false;
}

static void append_opening(Lists *lists) {
    bool has_cxx = false, has_own_standard = false;
    for (unsigned i = 0; i < lists->tree->units->len; i++) {
        const OutputUnit *unit = lists->tree->units->pdata[i];
        has_cxx |= unit->language == LANGUAGE_CXX;
        has_own_standard |= unit->language == LANGUAGE_CXX && names_standard(unit);
    }
    // A build that was run has said how each file is optimised.
    const char *optimisation = lists->project->database->programs->len > 0
                                   ? ""
                                   : "if(NOT CMAKE_BUILD_TYPE)\n"
                                     "  # Optimised, and with assert left on as nvcc leaves it.\n"
                                     "  add_compile_options(-O2)\n"
                                     "endif()\n";
    // Before CMake 3.26, CMAKE_CXX_STANDARD overrides a -std= among a target's options.
    const char *standard = has_own_standard
                               ? "add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-std=gnu++17>)\n"
                               : "set(CMAKE_CXX_STANDARD 17)\n";
    g_string_append_printf(lists->text,
                           "cmake_minimum_required(VERSION 3.20)\n"
                           "project(migrated LANGUAGES C%s)\n\n"
                           "%s%s\n%s",
                           has_cxx ? " CXX" : "", optimisation, has_cxx ? standard : "",
                           cmake_runtime_commands(lists->settings));
}

// A source may give two units, its host file and its kernels.
static void add_units_of(const Lists *lists, const char *source, GPtrArray *units) {
    for (unsigned i = 0; i < lists->tree->units->len; i++) {
        OutputUnit *unit = lists->tree->units->pdata[i];
        if (strcmp(unit->command->path, source) == 0)
            g_ptr_array_add(units, unit);
    }
}

// Adds copies of a source's units, which are compiled as `listed` says.
static void add_listed_units(const Lists *lists, const CompileCommand *listed,
                             const GPtrArray *host_flags, GPtrArray *copies) {
    g_autoptr(GPtrArray) units = g_ptr_array_new();
    add_units_of(lists, listed->path, units);
    for (unsigned i = 0; i < lists->project->commands->len; i++) {
        const CompileCommand *command = lists->project->commands->pdata[i];
        if (command->variant != 0 || command->listing != listed->listing ||
            strcmp(command->path, listed->path) != 0)
            continue;
        for (unsigned j = 0; j < units->len; j++) {
            OutputUnit *copy = g_memdup2(units->pdata[j], sizeof(OutputUnit));
            copy->command = command;
            copy->host_flags = host_flags;
            g_ptr_array_add(copies, copy);
        }
    }
}

// Takes `flag`, and returns it with `mark` in the place of a folder.
static char *with_mark(char *flag, const char *folder, const char *mark) {
    const char *path = strchr(flag, '/'), *rest = path ? path_inside(path, folder) : NULL;
    if (!rest)
        return flag;
    g_autofree char *old = flag;
    return g_strdup_printf("%.*s%s%s%s", (int)(path - old), old, mark, *rest ? "/" : "", rest);
}

static void append_known_programs(Lists *lists, GPtrArray *programs) {
    g_autoptr(GPtrArray) targets = strings_create();
    for (unsigned i = 0; i < programs->len; i++) {
        const Program *program = programs->pdata[i];
        g_autoptr(GPtrArray) units = g_ptr_array_new_with_free_func(g_free);
        for (unsigned j = 0; j < program->commands->len; j++)
            add_listed_units(lists, program->commands->pdata[j], program->host_flags->pdata[j],
                             units);
        g_autoptr(GPtrArray) libraries = strings_create();
        for (unsigned j = 0, place; j < program->libraries->len; j++)
            if (g_ptr_array_find(programs, program->libraries->pdata[j], &place))
                strings_add(libraries, targets->pdata[place]);
        for (unsigned j = 0; j < program->link_flags->len; j++)
            g_ptr_array_add(libraries, with_mark(g_strdup(program->link_flags->pdata[j]),
                                                 lists->tree->in_root, ROOT_MARK));
        g_ptr_array_add(
            targets, append_program(lists, program->name, program->step->kind, units, libraries));
    }
}

// Those of the first step that compiled a source, or NULL.
static const GPtrArray *recorded_host_flags(const Project *project, const char *source) {
    for (unsigned i = 0; i < project->builds->len; i++) {
        const GPtrArray *steps = ((const Build *)project->builds->pdata[i])->steps;
        for (unsigned j = 0; j < steps->len; j++)
            if (g_str_equal(((const Step *)steps->pdata[j])->source, source))
                return ((const Step *)steps->pdata[j])->host_flags;
    }
    return NULL;
}

static void append_loose_programs(Lists *lists) {
    g_autoptr(GPtrArray) mains = strings_create(), libraries = strings_create();
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    for (unsigned i = 0; i < lists->tree->units->len; i++) {
        OutputUnit *unit = lists->tree->units->pdata[i];
        if (count_uses(lists->project, unit) > 0)
            continue;
        unit->host_flags = recorded_host_flags(lists->project, unit->command->path);
        // An object that the build never linked gives no program.
        const bool is_object = lists->project->database->programs->len > 0 &&
                               database_find(lists->project->database, unit->command->path);
        if (unit->has_main && !is_object)
            strings_add(mains, unit->command->path);
        else if (!strings_contain(mains, unit->command->path))
            g_ptr_array_add(others, unit);
    }
    if (mains->len != 1 && others->len > 0) {
        char *library = claim_target_name(lists->targets, "migrated");
        append_target(lists, library, others, STEP_ARCHIVE, libraries);
        g_ptr_array_add(libraries, library);
        g_ptr_array_set_size(others, 0);
    }
    for (unsigned i = 0; i < mains->len; i++) {
        g_autofree char *program = path_with_extension(path_name(mains->pdata[i]), "");
        g_autoptr(GPtrArray) units = g_ptr_array_new();
        add_units_of(lists, mains->pdata[i], units);
        g_ptr_array_extend(units, others, NULL, NULL);
        g_free(append_program(lists, program, STEP_PROGRAM, units, libraries));
    }
}

// g++ and -x c++ compile a C file as C++.
static void append_languages(const Lists *lists) {
    g_autoptr(GPtrArray) arguments = strings_create();
    for (unsigned i = 0; i < lists->tree->units->len; i++) {
        const OutputUnit *unit = lists->tree->units->pdata[i];
        Language implied = LANGUAGE_C;
        language_of_path(unit->name, &implied);
        if (unit->language == LANGUAGE_CXX && implied == LANGUAGE_C)
            strings_add(arguments, unit->name);
    }
    if (arguments->len > 0)
        strings_add(arguments, "PROPERTY", "LANGUAGE", "CXX");
    append_command(lists->text, "set_property(SOURCE", arguments);
}

static void append_projects(GString *text, const GPtrArray *projects) {
    for (unsigned i = 0; i < projects->len; i++) {
        append_argument(g_string_append(text, i ? "add_subdirectory(" : "\nadd_subdirectory("),
                        projects->pdata[i]);
        g_string_append(text, ")\n");
    }
}

GString *cmake_write_lists(const OutputTree *tree, const Project *project, const Settings *settings,
                           const GPtrArray *link_flags, const GPtrArray *projects) {
    static const char *const reserved[] = {"all", "clean", "help", "install", "package", "test"};
    g_autoptr(GHashTable) targets = string_set_create();
    for (size_t i = 0; i < G_N_ELEMENTS(reserved); i++)
        string_set_add(targets, reserved[i]);
    GPtrArray *programs = project->database->programs;
    Lists lists = {tree, project, settings, link_flags, g_string_new(NULL), targets};
    if (projects->len > 0 && programs->len == 0) {
        g_string_append(lists.text, "cmake_minimum_required(VERSION 3.20)\nproject(migrated "
                                    "LANGUAGES NONE)\nenable_testing()\n");
    } else {
        append_opening(&lists);
        append_languages(&lists);
        append_known_programs(&lists, programs);
    }
    if (projects->len == 0)
        append_loose_programs(&lists);
    append_projects(lists.text, projects);
    return lists.text;
}

void cmake_append_source_options(GString *text, const SourceOptions *given) {
    g_string_append_printf(text, "if(TARGET %s)\n  set_property(SOURCE", given->target);
    const char *gap = given->sources->len > 2 ? "\n    " : " ";
    for (unsigned i = 0; i < given->sources->len; i++) {
        g_autofree char *source = g_strconcat(ROOT_MARK "/", given->sources->pdata[i], NULL);
        append_argument(g_string_append(text, gap), source);
    }
    g_string_append_printf(text, "\n    TARGET_DIRECTORY %s APPEND PROPERTY COMPILE_OPTIONS",
                           given->target);
    g_autofree char *way = path_relative(given->in_root, given->build->folder);
    g_autofree char *root = g_strconcat(ROOT_MARK, g_str_equal(way, ".") ? NULL : "/", way, NULL);
    if (given->has_other_targets)
        g_string_append_printf(text, "\n    \"$<$<STREQUAL:$<TARGET_PROPERTY:NAME>,%s>",
                               given->target);
    for (unsigned i = 0; i < given->options->len; i++) {
        g_autofree char *option = with_mark(
            with_mark(g_strdup(given->options->pdata[i]), given->build->binaries, BINARIES_MARK),
            given->in_root, root);
        g_autoptr(GString) argument = g_string_new(NULL);
        append_argument(argument, option);
        const bool loses_quotes = given->has_other_targets && *argument->str == '"';
        g_string_append_printf(text, "%s%.*s",
                               !given->has_other_targets ? " "
                               : i                       ? ";"
                                                         : ":",
                               (int)argument->len - 2 * loses_quotes, argument->str + loses_quotes);
    }
    g_string_append(text, given->has_other_targets ? ">\")\nendif()\n" : ")\nendif()\n");
}

void cmake_append_replacement(GString *text, const char *generated, const char *migrated,
                              const char *digest) {
    g_autoptr(GPtrArray) arguments = strings_create();
    strings_add(arguments, generated, migrated, digest);
    append_command(text, "cutover_replace_generated(", arguments);
}
