// Each step names the earlier ones that made its inputs, so one pass in order reads them all.
#include "project/steps.h"

#include "base/paths.h"
#include "base/strings.h"

typedef struct Reader {
    const GPtrArray *steps;
    bool is_cmake;
    Database *database;
    GPtrArray *made; // For each step so far, its CompileCommand, its Program or NULL.
} Reader;

static const CompileCommand *add_command(Database *database, const Step *step) {
    CompileCommand *command = compile_command_create();
    command->path = g_strdup(step->source);
    command->language = step->language;
    command->language_given = !language_of_path(step->source, &(Language){0});
    command->fast_math = step->fast_math;
    strings_extend(command->flags, step->flags);
    return database_put(database, command);
}

// Device code is not linked across a shared library.
static void add_to_link(const Reader *reader, const Step *step, const char *owner, Link *link) {
    for (unsigned i = 0; i < step->parts->len; i++) {
        const unsigned number = g_array_index(step->parts, unsigned, i);
        const Step *part = reader->steps->pdata[number];
        void *made = reader->made->pdata[number];
        g_autofree char *target =
            reader->is_cmake ? cmake_target_of(part->output) : g_strdup(owner);
        if (part->kind == STEP_JOIN || part->kind == STEP_ARCHIVE)
            add_to_link(reader, part, part->kind == STEP_JOIN ? owner : "", link);
        else if (part->kind == STEP_COMPILE && made &&
                 !g_ptr_array_find(link->commands, made, NULL))
            link_add(link, made, target ? target : "");
    }
}

static void add_to_program(const Reader *reader, const Step *step, bool takes_whole_archives,
                           Program *program) {
    for (unsigned i = 0; i < step->parts->len; i++) {
        const unsigned number = g_array_index(step->parts, unsigned, i);
        const Step *part = reader->steps->pdata[number];
        void *made = reader->made->pdata[number];
        if (part->kind == STEP_JOIN ||
            (part->kind == STEP_ARCHIVE && (takes_whole_archives || !made))) {
            add_to_program(reader, part, false, program);
        } else if (part->kind == STEP_COMPILE && made) {
            g_ptr_array_add(program->commands, made);
            g_ptr_array_add(program->host_flags, g_ptr_array_ref(part->host_flags));
        } else if (part->kind > STEP_JOIN && made) {
            g_ptr_array_add(program->libraries, made);
        }
    }
}

static bool is_made_again(const Reader *reader, unsigned number) {
    const Step *step = reader->steps->pdata[number];
    for (unsigned i = number + 1; i < reader->steps->len; i++) {
        const Step *later = reader->steps->pdata[i];
        if (later->kind == step->kind && g_str_equal(later->output, step->output))
            return true;
    }
    return false;
}

static Program *add_program(const Reader *reader, const Step *step) {
    Program *program = database_add_program(reader->database, step, reader->steps);
    bool takes_whole_archives = false;
    for (unsigned i = 0; i < step->link_flags->len; i++) {
        const char *flag = step->link_flags->pdata[i];
        takes_whole_archives |= strstr(flag, "-whole-archive") != NULL;
        if (!strstr(flag, "-whole-archive") && !strstr(flag, "soname"))
            strings_add(program->link_flags, flag);
    }
    for (unsigned i = 0; i < step->host_flags->len; i++)
        if (g_regex_match_simple("^-(pthread|rdynamic|pg|no-pie|static-lib.*|-coverage|"
                                 "f(openmp|sanitize|lto|use-ld|profile|fast-math).*)$",
                                 step->host_flags->pdata[i], G_REGEX_RAW, 0))
            strings_add_once(program->link_flags, step->host_flags->pdata[i]);
    add_to_program(reader, step, takes_whole_archives, program);
    if (program->commands->len + program->libraries->len > 0)
        return program;
    g_ptr_array_remove(reader->database->programs, program);
    return NULL;
}

void steps_add_to_database(const GPtrArray *steps, bool is_cmake, Database *database) {
    g_autoptr(GPtrArray) made = g_ptr_array_new();
    const Reader reader = {steps, is_cmake, database, made};
    for (unsigned i = 0; i < steps->len; i++) {
        const Step *step = steps->pdata[i];
        const bool is_product = step->kind > STEP_JOIN && !is_made_again(&reader, i);
        Program *program = is_product && !is_cmake ? add_program(&reader, step) : NULL;
        if (is_product && step->kind != STEP_ARCHIVE)
            add_to_link(&reader, step, program ? program->name : path_name(step->output),
                        database_add_link(database));
        g_ptr_array_add(made, step->kind < STEP_JOIN && *step->source
                                  ? (void *)add_command(database, step)
                                  : program);
    }
}
