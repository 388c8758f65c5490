// A call gives a step for each source, and one more if it links or archives.
#include "recorder/calls.h"

#include "base/paths.h"
#include "base/process.h"
#include "base/strings.h"
#include "output/files.h"
#include "recorder/placeholders.h"
#include "recorder/places.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct Call {
    const Step *model;
    const Invocation *invocation;
    bool has_run;
    GError **error;
} Call;

static struct stat status_of(const char *path) {
    struct stat status = {0};
    stat(path, &status);
    return status;
}

char *call_streams(void) {
    return g_strdup_printf("%llu %llu", (unsigned long long)status_of("/dev/stdout").st_ino,
                           (unsigned long long)status_of("/dev/stderr").st_ino);
}

static bool matches(const char *pattern, const char *text) {
    return g_regex_match_simple(pattern, text, G_REGEX_RAW | G_REGEX_DOTALL, 0);
}

// A build that tests a compiler takes what it prints, or branches on its status in a shell. ninja
// takes what every step prints.
static bool is_plain_step(const char *build_streams) {
    g_autofree char *path = g_strdup_printf("/proc/%d/cmdline", getppid()), *parent = NULL;
    g_autofree char *streams = call_streams();
    size_t size = 0;
    if (!g_file_get_contents(path, &parent, &size, NULL))
        return false;
    for (size_t i = 0; i < size; i++)
        parent[i] = parent[i] ? parent[i] : ' ';
    return matches("^\\S*ninja |^\\S*sh -c .* -MD -MQ ", parent) ||
           (g_str_equal(streams, build_streams) &&
            matches("^\\S*make |^\\S*sh -c (?!.*(\\bif |\\|\\|))|^(\\S+ )?\\S*mpi\\S+ ", parent));
}

static bool is_older_than_build(const char *path) {
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
           status_of(path).st_mtime < status_of(RECORDER_FOLDER).st_mtime;
}

// To run nvcc is to migrate, which may fail. So a source of the project waits even where a script
// takes the messages, unless it throws them away.
static bool can_wait(const Invocation *invocation, const char *build_streams) {
    const bool is_silenced = S_ISCHR(status_of("/dev/stderr").st_mode);
    bool has_source = false, all_are_old = true, all_exist = true, has_placeholder = false;
    g_autoptr(GPtrArray) inputs = strings_create();
    strings_extend(inputs, invocation->inputs);
    strings_extend(inputs, invocation->link_flags);
    for (unsigned i = 0; i < inputs->len; i++) {
        g_autofree char *path = link_input_path(invocation, inputs->pdata[i]);
        const bool is_source = i < invocation->inputs->len && invocation_compiles(invocation, path);
        has_source |= is_source;
        all_are_old &= !is_source || is_older_than_build(path);
        all_exist &= !path || g_file_test(path, G_FILE_TEST_IS_REGULAR);
        has_placeholder |= path && !is_source && placeholder_is_in(path);
    }
    if (!all_exist || g_strcmp0(invocation->output, "/dev/null") == 0)
        return false;
    return has_placeholder ||
           (has_source && (is_plain_step(build_streams) ||
                           (!invocation->is_for_host_compiler && all_are_old && !is_silenced)));
}

static Step *step_like(const Step *model, StepKind kind, const char *output) {
    Step *step = step_create(kind);
    step->program = g_strdup(model->program);
    step->folder = g_strdup(model->folder);
    // The last name may be a link to an earlier output, which the new one replaces.
    g_autofree char *folder = g_path_get_dirname(output), *real = path_resolve(folder, NULL);
    step->output = g_build_filename(real, path_name(output), NULL);
    strings_extend(step->arguments, model->arguments);
    strings_extend(step->environment, model->environment);
    return step;
}

static bool finish_step(const Call *call, Step *step, bool has_file, unsigned *number) {
    strings_extend(step->host_flags, call->invocation->host_flags);
    strings_extend(step->nearby, call->invocation->nearby);
    if (!journal_add(RECORDER_JOURNAL, step, number, call->error))
        return false;
    if (has_file && call->has_run)
        placeholder_mark_real(step->output, *number);
    return !has_file || call->has_run || placeholder_write(step->output, *number, call->error);
}

// The build runs once, so the rule need only be there.
static bool write_dependencies(const Call *call, const char *source, const char *object) {
    const Invocation *invocation = call->invocation;
    g_autofree char *beside = path_with_extension(object, ".d");
    g_autofree char *rule = g_strdup_printf(
        "%s : %s\n", invocation->dependency_target ? invocation->dependency_target : object,
        strpbrk(source, " #$:") ? "" : source);
    const char *path = invocation->dependency_file               ? invocation->dependency_file
                       : invocation->phase != PHASE_DEPENDENCIES ? beside
                       : invocation->output                      ? invocation->output
                                                                 : "/dev/stdout";
    FILE *file = fopen(path, g_str_has_prefix(path, "/dev/") ? "ae" : "we");
    return file && fputs(rule, file) >= 0 && fclose(file) == 0;
}

static void add_search_path(GPtrArray *flags, const char *variable, const char *flag) {
    g_auto(GStrv) folders = g_strsplit(g_getenv(variable) ? g_getenv(variable) : "", ":", 0);
    for (char **folder = folders; *folder; folder++) {
        g_autofree char *path = path_resolve(**folder ? *folder : ".", NULL);
        if (!is_toolkit_folder(path))
            g_ptr_array_add(flags, g_strconcat(flag, path, NULL));
    }
}

static bool add_compilation(const Call *call, const char *source, const char *output,
                            unsigned *number) {
    const Invocation *invocation = call->invocation;
    g_autoptr(Step) step =
        step_like(call->model,
                  invocation->phase == PHASE_DEVICE_CODE ? STEP_DEVICE_CODE : STEP_COMPILE, output);
    step->source = path_resolve(source, NULL);
    g_autoptr(CompileCommand) command = compile_command_for(invocation->command, source);
    // g++ takes a C file for C++.
    const bool is_cxx = command->language == LANGUAGE_C && !command->language_given &&
                        strstr(path_name(step->arguments->pdata[0]), "++");
    step->language = is_cxx ? LANGUAGE_CXX : command->language;
    step->fast_math = command->fast_math;
    for (unsigned i = 0; i < invocation->command->flags->len; i++)
        if (flag_suits_language(invocation->command->flags->pdata[i], step->language))
            strings_add(step->flags, invocation->command->flags->pdata[i]);
    add_search_path(step->flags, "CPATH", "-I");
    add_search_path(step->flags,
                    step->language == LANGUAGE_C ? "C_INCLUDE_PATH" : "CPLUS_INCLUDE_PATH",
                    "-isystem");
    if (invocation->debugs_device)
        strings_add(step->flags, "-D__CUDACC_DEBUG__");
    strings_extend(step->device_flags, invocation->device_flags);
    return finish_step(call, step, invocation->phase != PHASE_LINK, number) &&
           (call->has_run || !invocation->writes_dependencies ||
            write_dependencies(call, source, output));
}

// An archive has no mark of its own, and is known by its members.
static char *archive_note_path(const GArray *members) {
    g_autofree char *digest = g_compute_checksum_for_data(
        G_CHECKSUM_SHA256, (const unsigned char *)members->data, members->len * sizeof(unsigned));
    return g_build_filename(RECORDER_JOURNAL, digest, NULL);
}

static bool add_archive(const Step *model, const char *path, GError **error) {
    g_autoptr(Step) step = step_like(model, STEP_ARCHIVE, path);
    g_array_unref(step->parts);
    step->parts = placeholder_steps(path, false);
    g_autofree char *note = archive_note_path(step->parts);
    unsigned number;
    if (!journal_add(RECORDER_JOURNAL, step, &number, error))
        return false;
    unlink(note);
    return placeholder_write(note, number, error);
}

static void add_link_input(const Invocation *invocation, const char *input, Step *link) {
    g_autofree char *path = link_input_path(invocation, input);
    g_autoptr(GArray) steps = placeholder_steps(path ? path : "", false);
    g_autofree char *note = archive_note_path(steps);
    g_autoptr(GArray) archive = placeholder_steps(note, false);
    const bool is_archive = archive->len > 0 && path && g_str_has_suffix(path, ".a");
    const GArray *parts = is_archive && steps->len > 0 ? archive : steps;
    g_array_append_vals(link->parts, parts->data, parts->len);
    if (parts->len > 0)
        return;
    // The flag's last word may name a folder or a script.
    const char *word = g_str_has_prefix(input, "-L") ? input + 2 : input;
    for (const char *byte = input; g_str_has_prefix(input, "-Wl,") && *byte; byte++)
        word = strchr(",=", *byte) ? byte + 1 : word;
    g_autofree char *named = path_resolve(word, NULL);
    const bool is_path = *word != '-' && !strstr(input, "soname") &&
                         (word == input + 2 || g_file_test(named, G_FILE_TEST_EXISTS));
    g_ptr_array_add(link->link_flags,
                    g_strdup_printf("%.*s%s", (int)(word - input), input, is_path ? named : word));
}

static StepKind kind_of_link(const Invocation *invocation) {
    return invocation->phase == PHASE_DEVICE_LINK || g_strcmp0(invocation->unserved, "-r") == 0
               ? STEP_JOIN
           : strings_contain(invocation->link_flags, "-shared") ||
                   strings_contain(invocation->host_flags, "-shared")
               ? STEP_SHARED
               : STEP_PROGRAM;
}

static bool add_link(const Call *call) {
    const Invocation *invocation = call->invocation;
    const bool is_device_link = invocation->phase == PHASE_DEVICE_LINK;
    const char *output = invocation->output ? invocation->output
                         : is_device_link   ? "a_dlink.o"
                                            : "a.out";
    g_autoptr(Step) link = step_like(call->model, kind_of_link(invocation), output);
    unsigned number;
    // A device link's object holds none of the host code, so it has no parts.
    for (unsigned i = 0; !is_device_link && i < invocation->inputs->len; i++) {
        const char *input = invocation->inputs->pdata[i];
        if (!invocation_compiles(invocation, input))
            add_link_input(invocation, input, link);
        else if (add_compilation(call, input, output, &number))
            g_array_append_val(link->parts, number);
        else
            return false;
    }
    for (unsigned i = 0; !is_device_link && i < invocation->link_flags->len; i++)
        add_link_input(invocation, invocation->link_flags->pdata[i], link);
    return finish_step(call, link, true, &number);
}

// nvcc -lib
static bool add_library(const Call *call) {
    const Invocation *invocation = call->invocation;
    const char *output = invocation->output ? invocation->output : "a.a";
    g_autoptr(GPtrArray) command = strings_create();
    strings_add(command, "ar", "qc", output);
    for (unsigned i = 0, number; i < invocation->inputs->len; i++) {
        const char *input = invocation->inputs->pdata[i];
        g_autofree char *object = g_strdup_printf(RECORDER_JOURNAL "/%s.o", path_name(input));
        const bool compiles = invocation_compiles(invocation, input);
        if (compiles && !add_compilation(call, input, object, &number))
            return false;
        strings_add(command, compiles ? object : input);
    }
    unlink(output);
    return process_run(command, call->error) == 0 && add_archive(call->model, output, call->error);
}

static bool add_steps(const Call *call) {
    const Invocation *invocation = call->invocation;
    if (invocation->phase == PHASE_LINK || invocation->phase == PHASE_DEVICE_LINK)
        return add_link(call);
    if (invocation->phase == PHASE_ARCHIVE)
        return add_library(&(Call){call->model, invocation, false, call->error});
    for (unsigned i = 0, number; i < invocation->inputs->len; i++) {
        const char *source = invocation->inputs->pdata[i];
        g_autofree char *object = invocation_output(invocation, source, ".o");
        g_autofree char *plain = path_with_extension(path_name(source), ".o");
        if (invocation_compiles(invocation, source) &&
            !(invocation->phase == PHASE_DEPENDENCIES
                  ? write_dependencies(call, source, plain)
                  : add_compilation(call, source, object, &number)))
            return false;
    }
    return true;
}

static bool builds_something(const Invocation *invocation) {
    const Phase phase = invocation->phase;
    if (invocation->inputs->len == 0 || invocation->is_dry_run)
        return false;
    if (invocation->is_for_host_compiler)
        return (phase == PHASE_COMPILE || phase == PHASE_LINK) &&
               !strings_contain(invocation->host_flags, "-fsyntax-only");
    return phase < PHASE_VERSION && phase != PHASE_PREPROCESS && !invocation->unknown->len;
}

int call_compiler(const Step *call, const char *build_streams, GError **error) {
    g_autoptr(Invocation) invocation = step_invocation(call);
    if (!invocation || !builds_something(invocation))
        return step_run(call, call->arguments, error);
    const bool runs = invocation->runs || !can_wait(invocation, build_streams);
    const int status = !runs ? 0
                       : placeholder_make_inputs_real(invocation, error)
                           ? step_run(call, call->arguments, error)
                           : 1;
    if (status != 0 || (runs && invocation->phase == PHASE_DEPENDENCIES))
        return status;
    return add_steps(&(Call){call, invocation, runs, error}) ? 0 : 1;
}

int call_archiver(const Step *call, GError **error) {
    // A thin archive would hold no marks.
    g_autoptr(GPtrArray) arguments = strings_create();
    for (unsigned i = 0; i < call->arguments->len; i++) {
        g_autoptr(GString) argument = g_string_new(call->arguments->pdata[i]);
        if (i == 1 && !g_str_has_prefix(argument->str, "--"))
            g_string_replace(argument, "T", "", 0);
        if (!g_str_equal(argument->str, "--thin"))
            strings_add(arguments, argument->str);
    }
    const int status = step_run(call, arguments, error);
    for (unsigned i = 2; status == 0 && i < call->arguments->len; i++)
        if (g_str_has_suffix(call->arguments->pdata[i], ".a"))
            return add_archive(call, call->arguments->pdata[i], error) ? 0 : 1;
    return status;
}
