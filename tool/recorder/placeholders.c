// A placeholder is a script for the recorder, so running one makes it real. An ELF file may end
// with any bytes, so the mark does a real one no harm.
#include "recorder/placeholders.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/process.h"
#include "base/strings.h"
#include "output/files.h"
#include "recorder/places.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define MARK "\ncutover step "

bool placeholder_write(const char *path, unsigned step, GError **error) {
    g_autofree char *text = g_strdup_printf("#!" RECORDER_PROGRAM " --run" MARK "%u waits\n", step);
    unlink(path);
    return g_file_set_contents_full(path, text, -1, 0, 0777, error);
}

void placeholder_mark_real(const char *path, unsigned step) {
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "ae") : NULL;
    if (file) {
        fprintf(file, MARK "%u ran\n", step);
        fclose(file);
    }
}

GArray *placeholder_steps(const char *path, bool only_placeholders) {
    GArray *steps = g_array_new(false, false, sizeof(unsigned));
    g_autoptr(GBytes) bytes = file_read(path, NULL);
    size_t size = 0;
    const char *data = bytes ? g_bytes_get_data(bytes, &size) : NULL;
    for (const char *mark; size > 0 && (mark = memmem(data, size, MARK, strlen(MARK)));) {
        size -= (size_t)(mark + strlen(MARK) - data);
        data = mark + strlen(MARK);
        g_autofree char *words = g_strndup(data, MIN(size, sizeof "4294967295 waits"));
        char *state;
        const unsigned step = (unsigned)strtoul(words, &state, 10);
        if (g_str_has_prefix(state, " waits") ||
            (!only_placeholders && g_str_has_prefix(state, " ran")))
            g_array_append_val(steps, step);
    }
    return steps;
}

bool placeholder_is_in(const char *path) {
    g_autoptr(GArray) steps = placeholder_steps(path, true);
    return steps->len > 0;
}

char *link_input_path(const Invocation *link, const char *input) {
    if (*input != '-')
        return path_resolve(input, link->folder);
    for (unsigned i = 0; g_str_has_prefix(input, "-l") && i < link->link_flags->len; i++) {
        const char *flag = link->link_flags->pdata[i];
        for (int is_static = 0; g_str_has_prefix(flag, "-L") && is_static < 2; is_static++) {
            g_autofree char *name = input[2] == ':' ? g_build_filename(flag + 2, input + 3, NULL)
                                                    : g_strconcat(flag + 2, "/lib", input + 2,
                                                                  is_static ? ".a" : ".so", NULL);
            g_autofree char *path = path_resolve(name, link->folder);
            if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
                return g_steal_pointer(&path);
        }
    }
    return NULL;
}

// Objects and libraries may be given to the linker itself, among its options.
static void take_linker_inputs(Invocation *invocation) {
    g_autoptr(GRegex) file =
        g_regex_new("(?<!soname|,-h),([^,-][^,]*\\.(a|o|so))(?=,|$)", G_REGEX_RAW, 0, NULL);
    for (unsigned i = 0; i < invocation->link_flags->len; i++) {
        char *flag = invocation->link_flags->pdata[i];
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_str_has_prefix(flag, "-Wl,") || !g_regex_match(file, flag, 0, &match))
            continue;
        for (; g_match_info_matches(match); g_match_info_next(match, NULL))
            g_ptr_array_add(invocation->inputs, g_match_info_fetch(match, 1));
        invocation->link_flags->pdata[i] = g_regex_replace_literal(file, flag, -1, 0, "", 0, NULL);
        g_free(flag);
        if (g_str_equal(invocation->link_flags->pdata[i], "-Wl"))
            g_ptr_array_remove_index(invocation->link_flags, i--);
    }
}

Invocation *step_invocation(const Step *step) {
    g_autoptr(Invocation) invocation = invocation_create(step->folder);
    const char *const *given = (const char *const *)step->arguments->pdata;
    const bool is_nvcc = g_str_has_suffix(*given, "nvcc");
    invocation->is_for_host_compiler = invocation->forwards_unknown = !is_nvcc;
    g_auto(GStrv) all =
        is_nvcc ? invocation_with_environment(given + 1, NULL) : g_strdupv((char **)given + 1);
    if (!all || !invocation_read(invocation, (const char *const *)all, NULL))
        return NULL;
    if (invocation->phase == PHASE_LINK)
        take_linker_inputs(invocation);
    return g_steal_pointer(&invocation);
}

int step_run(const Step *step, const GPtrArray *arguments, GError **error) {
    g_autoptr(GPtrArray) command = strings_create();
    strings_add(command, step->program);
    strings_extend(command, arguments);
    int status;
    return g_spawn_sync(step->folder, (char **)command->pdata, (char **)step->environment->pdata,
                        G_SPAWN_FILE_AND_ARGV_ZERO | G_SPAWN_CHILD_INHERITS_STDIN, NULL, NULL, NULL,
                        NULL, &status, error)
               ? process_exit_status(status)
               : -1;
}

// The call that was recorded may have compiled other sources too.
static bool replay(const Step *step, unsigned number, const char *output, GError **error) {
    g_autoptr(Invocation) invocation = step_invocation(step);
    const bool compiles = step->kind == STEP_COMPILE;
    if (!invocation || (!compiles && !placeholder_make_inputs_real(invocation, error)))
        return false;
    g_autoptr(GPtrArray) arguments = strings_create();
    for (unsigned i = 0; i < step->arguments->len; i++) {
        const char *argument = step->arguments->pdata[i];
        if (g_str_has_prefix(argument, "-o") &&
            (!argument[2] || g_strcmp0(argument + 2, invocation->output) == 0))
            i += !argument[2];
        else if (!compiles || !strings_contain(invocation->inputs, argument))
            strings_add(arguments, argument);
    }
    if (compiles)
        strings_add(arguments, "-c", step->source);
    strings_add(arguments, "-o", output);
    if (step_run(step, arguments, error) != 0)
        return false;
    placeholder_mark_real(output, number);
    return true;
}

static bool replace_member(const Step *step, unsigned number, const char *archive, GError **error) {
    g_autofree char *folder = g_strdup_printf(RECORDER_JOURNAL "/%u", number);
    g_autofree char *member = g_build_filename(folder, path_name(step->output), NULL);
    g_autoptr(GPtrArray) command = strings_create();
    strings_add(command, "ar", "rs", archive, member);
    return file_make_folder(folder, error) && replay(step, number, member, error) &&
           process_run(command, error) == 0;
}

bool placeholder_make_real(const char *path, GError **error) {
    g_autoptr(GArray) numbers = placeholder_steps(path, true);
    struct stat before = {0};
    stat(path, &before);
    for (unsigned i = 0; i < numbers->len; i++) {
        const unsigned number = g_array_index(numbers, unsigned, i);
        g_autoptr(Step) step = journal_find(RECORDER_JOURNAL, number);
        if (!step)
            return error_set(error, "it is not known how %s was made", path);
        if (!(g_str_has_suffix(path, ".a") ? replace_member(step, number, path, error)
                                           : replay(step, number, path, error)))
            return false;
        // make must not take it for changed.
        utimensat(AT_FDCWD, path, (struct timespec[]){before.st_atim, before.st_mtim}, 0);
    }
    return true;
}

bool placeholder_make_inputs_real(const Invocation *link, GError **error) {
    g_autoptr(GPtrArray) inputs = strings_create();
    strings_extend(inputs, link->inputs);
    strings_extend(inputs, link->link_flags);
    for (unsigned i = 0; i < inputs->len; i++) {
        g_autofree char *path = link_input_path(link, inputs->pdata[i]);
        if (path && !placeholder_make_real(path, error))
            return false;
    }
    return true;
}
