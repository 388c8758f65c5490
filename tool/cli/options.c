// Reads Cutover's own options, and leaves the rest to the reader of compiler arguments. GLib's
// parser is not used because it cannot read -Ifolder, -j4 or -std=c++17.
#include "cli/options.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/strings.h"

#include <string.h>

enum { MIGRATING = VERB_MIGRATE | VERB_RUN | VERB_ANALYZE, JOB_LIMIT = 1024 };
enum { STANDING_IN = VERB_NVCC | VERB_BUILD };

typedef bool OptionReader(Options *options, const char *value, GError **error);

typedef struct OwnOption {
    const char *name;
    unsigned verbs;
    OptionReader *read; // NULL for a path, which is stored at `field`.
    size_t field;
} OwnOption;

static bool read_target(Options *options, const char *value, GError **error) {
    options->names_target = true;
    options->settings.target = strcmp(value, "c") == 0 ? TARGET_C : TARGET_OPENCL;
    return string_is_any(value, "opencl", "c") ||
           error_set(error, "--target must be opencl or c, not '%s'", value);
}

static bool read_host_language(Options *options, const char *value, GError **error) {
    options->settings.host_language = strcmp(value, "c") == 0 ? LANGUAGE_C : LANGUAGE_CXX;
    return string_is_any(value, "c++", "c") ||
           error_set(error, "--host-language must be c++ or c, not '%s'", value);
}

static bool read_jobs(Options *options, const char *value, GError **error) {
    guint64 jobs;
    if (!g_ascii_string_to_unsigned(value, 10, 0, JOB_LIMIT, &jobs, NULL))
        return error_set(error, "-j needs a number up to %d, not '%s'", JOB_LIMIT, value);
    options->jobs = (unsigned)jobs;
    return true;
}

static bool read_rule_file(Options *options, const char *value, GError **error G_GNUC_UNUSED) {
    strings_add_once(options->rule_files, value);
    return true;
}

static bool read_extra_argument(Options *options, const char *value, GError **error G_GNUC_UNUSED) {
    strings_add(options->compiler->command->parser_flags, value);
    return true;
}

static bool read_build_argument(Options *options, const char *value, GError **error G_GNUC_UNUSED) {
    strings_add(options->build_arguments, value);
    return true;
}

static bool read_exclusion(Options *options, const char *value, GError **error G_GNUC_UNUSED) {
    g_ptr_array_add(options->exclusions,
                    g_strndup(value, strlen(value) - g_str_has_suffix(value, "/")));
    return true;
}

static bool read_report(Options *options, const char *value, GError **error) {
    strings_add_once(options->reports, value);
    return string_is_any(path_extension(value), ".json", ".sarif", ".html") ||
           error_set(error, "a report's name must end in .json, .sarif or .html, unlike '%s'",
                     value);
}

static bool read_variant(Options *options, const char *value, GError **error) {
    g_autoptr(Invocation) variant = invocation_create(NULL);
    if (!invocation_read_line(variant, value, error))
        return false;
    if (variant->unknown->len || variant->inputs->len || !variant->command->flags->len)
        return error_set(error, "--variant needs flags such as -DNAME, not '%s'", value);
    CompileCommand *flags = compile_command_create();
    compile_command_extend(flags, variant->command);
    g_ptr_array_add(options->variants, flags);
    return true;
}

static const OwnOption own_options[] = {
    {"--out-root", VERB_MIGRATE, NULL, offsetof(Options, out_root)},
    {"--in-root", MIGRATING, NULL, offsetof(Options, in_root)},
    {"-p", MIGRATING, NULL, offsetof(Options, build_folder)},
    {"--output", VERB_RUN, NULL, offsetof(Options, executable)},
    {"--rule-file", MIGRATING | STANDING_IN | VERB_QUERY, read_rule_file, 0},
    {"-j", MIGRATING | VERB_REFRESH, read_jobs, 0},
    {"--target", MIGRATING | VERB_REFRESH | STANDING_IN, read_target, 0},
    {"--host-language", MIGRATING, read_host_language, 0},
    {"--variant", VERB_MIGRATE | VERB_ANALYZE, read_variant, 0},
    {"--build-arg", MIGRATING, read_build_argument, 0},
    {"--exclude", MIGRATING, read_exclusion, 0},
    {"--report", VERB_MIGRATE | VERB_ANALYZE, read_report, 0},
    {"--extra-arg", MIGRATING | STANDING_IN, read_extra_argument, 0},
};

static Options *options_create(void) {
    static const char *const no_arguments[] = {NULL};
    Options *options = g_new(Options, 1);
    *options = (Options){
        .settings = {.target = TARGET_OPENCL, .host_language = LANGUAGE_CXX},
        .compiler = invocation_create(NULL),
        .rule_files = strings_create(),
        .variants = g_ptr_array_new_with_free_func((GDestroyNotify)compile_command_destroy),
        .build_arguments = strings_create(),
        .exclusions = strings_create(),
        .reports = strings_create(),
        .program_arguments = no_arguments,
        .jobs = g_get_num_processors(),
    };
    return options;
}

void options_destroy(Options *options) {
    invocation_destroy(options->compiler);
    g_ptr_array_unref(options->rule_files);
    g_ptr_array_unref(options->variants);
    g_ptr_array_unref(options->build_arguments);
    g_ptr_array_unref(options->exclusions);
    g_ptr_array_unref(options->reports);
    g_free(options);
}

static const OwnOption *find_option(const char *argument, const char **value) {
    for (size_t i = 0; i < G_N_ELEMENTS(own_options); i++) {
        const char *name = own_options[i].name, *rest = argument + strlen(name);
        if (!g_str_has_prefix(argument, name) || (*rest && *rest != '=' && strcmp(name, "-j") != 0))
            continue;
        *value = *rest ? rest + (*rest == '=') : NULL;
        return &own_options[i];
    }
    return NULL;
}

static bool read_own_options(Options *options, Verb verb, const char *const *arguments,
                             GPtrArray *others, GError **error) {
    for (; *arguments; arguments++) {
        const char *value = NULL;
        const OwnOption *option = find_option(*arguments, &value);
        if ((verb & (VERB_RUN | VERB_BUILD)) && strcmp(*arguments, "--") == 0) {
            options->program_arguments = arguments + 1;
            break;
        }
        if (verb == VERB_MIGRATE && strcmp(*arguments, "--vendor-runtime") == 0)
            options->settings.vendor_runtime = true;
        else if ((verb & MIGRATING) && strcmp(*arguments, "--ignore-build") == 0)
            options->ignores_build = true;
        else if (verb == VERB_REFRESH && strcmp(*arguments, "--for-build") == 0)
            options->is_for_build = true;
        else if (verb == VERB_REFRESH && strcmp(*arguments, "--accept-copies") == 0)
            options->accepts_copies = true;
        else if (!option)
            strings_add(others, *arguments);
        else if (!(option->verbs & verb))
            return error_set(error, "this command does not take %s", option->name);
        else if ((!value && !(value = *++arguments)) || !*value)
            return error_set(error, "%s needs a value", option->name);
        else if (!option->read)
            *(const char **)(void *)((char *)options + option->field) = value;
        else if (!option->read(options, value, error))
            return false;
    }
    return true;
}

static bool check_complete(const Options *options, Verb verb, GError **error) {
    const Invocation *compiler = options->compiler;
    if (compiler->unknown->len > 0)
        return error_set(error, "unknown option %s", (const char *)compiler->unknown->pdata[0]);
    if (compiler->unserved)
        return error_set(error, "%s has no counterpart in Cutover", compiler->unserved);
    if (compiler->output || compiler->phase != PHASE_LINK)
        return error_set(error, "to compile as nvcc does, with -o or -c, use cutover-nvcc");
    if (verb == VERB_QUERY)
        return compiler->inputs->len == 1 || error_set(error, "query needs one name");
    if (compiler->inputs->len == 0 && !options->build_folder)
        return error_set(error, "name a file or a folder to migrate");
    if (options->build_arguments->len > 0 && (options->build_folder || options->ignores_build))
        return error_set(error,
                         "--build-arg has no use with -p or --ignore-build, which run no build");
    if (verb == VERB_MIGRATE && !options->out_root)
        return error_set(error, "migrate needs --out-root, the folder to write to");
    return true;
}

static bool check_build(const Options *options, const GPtrArray *others, GError **error) {
    if (others->len > 0 && *(const char *)others->pdata[0] == '-')
        return error_set(error, "build does not take %s", (const char *)others->pdata[0]);
    return (others->len == 0 && *options->program_arguments) ||
           error_set(error, "build needs -- and then a command, as in: cutover build -- make");
}

static bool read_refreshed_paths(Options *options, const GPtrArray *others, GError **error) {
    for (unsigned i = 0; i < others->len; i++)
        if (*(const char *)others->pdata[i] == '-')
            return error_set(error, "refresh does not take %s", (const char *)others->pdata[i]);
    strings_extend(options->compiler->inputs, others);
    return others->len > 0 || error_set(error, "name the out-root to refresh");
}

Options *options_parse(Verb verb, const char *const *arguments, GError **error) {
    g_autoptr(Options) options = options_create();
    g_autoptr(GPtrArray) others = strings_create();
    options->builds_at_once = verb == VERB_RUN;
    options->settings.is_kept = verb == VERB_MIGRATE;
    if (!read_own_options(options, verb, arguments, others, error))
        return NULL;
    if (verb == VERB_REFRESH)
        return read_refreshed_paths(options, others, error) ? g_steal_pointer(&options) : NULL;
    if (verb == VERB_BUILD)
        return check_build(options, others, error) ? g_steal_pointer(&options) : NULL;
    g_auto(GStrv) all = invocation_with_environment((const char *const *)others->pdata, error);
    if (!all || !invocation_read(options->compiler, (const char *const *)all, error) ||
        !check_complete(options, verb, error))
        return NULL;
    return g_steal_pointer(&options);
}

Options *options_from_line(const char *line, GError **error) {
    g_autoptr(Options) options = options_create();
    g_autoptr(GPtrArray) others = strings_create();
    g_auto(GStrv) words = NULL;
    options->builds_at_once = true;
    if (line && *line &&
        (!g_shell_parse_argv(line, NULL, &words, error) ||
         !read_own_options(options, VERB_NVCC, (const char *const *)words, others, error)))
        return NULL;
    if (others->len == 0)
        return g_steal_pointer(&options);
    error_set(error, "unknown option %s in CUTOVER_FLAGS", (const char *)others->pdata[0]);
    return NULL;
}
