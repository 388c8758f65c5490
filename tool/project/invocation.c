// Reads compiler arguments by a table of options. nvcc's spellings are a superset of those of gcc
// and clang that matter here, so one reader serves all three.
#include "project/invocation.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/source.h"
#include "base/strings.h"
#include "project/architecture.h"

#include <string.h>

enum { RESPONSE_DEPTH_LIMIT = 8 };

typedef enum Action {
    IGNORE,
    REFUSE,
    ADD_TEMPLATE_LIMIT,
    DISABLE_EXCEPTIONS,
    SET_PHASE,
    ADD_PATH_FLAG,
    ADD_MACRO_FLAG,
    ADD_HOST_FLAG,
    ADD_HOST_SETTING,
    SET_STANDARD,
    SET_LANGUAGE,
    SET_FAST_MATH,
    SET_FUSING,
    SET_FLUSHING,
    SET_ARCHITECTURE,
    ADD_ARCHITECTURE,
    SET_RELOCATABLE,
    SET_DEFAULT_STREAM,
    PASS_TO_COMPILER,
    PASS_TO_LINKER,
    ADD_LIBRARY,
    ADD_LINK_FLAG,
    READ_FILE,
    SET_TEXT,
    SET_SWITCH,
} Action;

// A JOINED value may also follow the name directly, as in -Ifolder.
typedef enum Value { NO_VALUE, VALUE, JOINED } Value;

typedef struct Option {
    const char *names; // Between spaces. The first is the spelling passed on.
    Value value;
    Action action;
    size_t detail; // A Phase, or the offset of a field.
} Option;

#define FIELD(name) offsetof(Invocation, name)

// Options with a JOINED value come last, since each also matches longer names.
static const Option options[] = {
    {"-dc --device-c", NO_VALUE, SET_RELOCATABLE, 0},
    {"-rdc --relocatable-device-code", VALUE, SET_RELOCATABLE, 0},
    {"-c --compile -dw --device-w", NO_VALUE, SET_PHASE, PHASE_COMPILE},
    {"-E --preprocess", NO_VALUE, SET_PHASE, PHASE_PREPROCESS},
    {"-M --generate-dependencies", NO_VALUE, SET_PHASE, PHASE_DEPENDENCIES},
    {"-MM --generate-nonsystem-dependencies", NO_VALUE, SET_PHASE, PHASE_DEPENDENCIES},
    {"-dlink --device-link", NO_VALUE, SET_PHASE, PHASE_DEVICE_LINK},
    {"-lib --lib", NO_VALUE, SET_PHASE, PHASE_ARCHIVE},
    {"-ptx --ptx -cubin --cubin -fatbin --fatbin -cuda --cuda -optix-ir --optix-ir -ltoir --ltoir "
     "-S",
     NO_VALUE, SET_PHASE, PHASE_DEVICE_CODE},
    {"--version -V", NO_VALUE, SET_PHASE, PHASE_VERSION},
    {"--help -h", NO_VALUE, SET_PHASE, PHASE_HELP},
    {"-run --run", NO_VALUE, SET_SWITCH, FIELD(runs)},
    {"-arch-ls --list-gpu-arch", NO_VALUE, SET_PHASE, PHASE_LIST_ARCHITECTURES},
    {"-code-ls --list-gpu-code", NO_VALUE, SET_PHASE, PHASE_LIST_CODES},
    {"-run-args --run-args", VALUE, SET_TEXT, FIELD(run_arguments)},
    {"-arbin --archiver-binary", VALUE, SET_TEXT, FIELD(archiver)},
    {"-v --verbose", NO_VALUE, SET_SWITCH, FIELD(is_verbose)},
    {"-dryrun --dryrun", NO_VALUE, SET_SWITCH, FIELD(is_dry_run)},
    {"-G --device-debug", NO_VALUE, SET_SWITCH, FIELD(debugs_device)},
    {"-forward-unknown-to-host-compiler --forward-unknown-to-host-compiler "
     "-forward-unknown-to-host-linker --forward-unknown-to-host-linker -forward-unknown-opts "
     "--forward-unknown-opts",
     NO_VALUE, SET_SWITCH, FIELD(forwards_unknown)},
    {"-MD --generate-dependencies-with-compile", NO_VALUE, SET_SWITCH, FIELD(writes_dependencies)},
    {"-MMD --generate-nonsystem-dependencies-with-compile", NO_VALUE, SET_SWITCH,
     FIELD(writes_dependencies)},
    {"-MP --generate-dependency-targets", NO_VALUE, SET_SWITCH, FIELD(adds_phony_targets)},
    {"-MF --dependency-output", VALUE, SET_TEXT, FIELD(dependency_file)},
    {"-MT -MQ --dependency-target-name", VALUE, SET_TEXT, FIELD(dependency_target)},
    {"-o --output-file", VALUE, SET_TEXT, FIELD(output)},
    {"-odir --output-directory", VALUE, SET_TEXT, FIELD(output_folder)},
    {"-ccbin --compiler-bindir", VALUE, SET_TEXT, FIELD(host_compiler)},
    {"-std --std", VALUE, SET_STANDARD, 0},
    {"-use_fast_math --use_fast_math --fast-math", NO_VALUE, SET_FAST_MATH, 0},
    {"-fmad --fmad", VALUE, SET_FUSING, 0},
    {"-ftz --ftz", VALUE, SET_FLUSHING, 0},
    {"-arch --gpu-architecture", VALUE, SET_ARCHITECTURE, 0},
    {"-gencode --generate-code --cuda-gpu-arch --offload-arch", VALUE, ADD_ARCHITECTURE, 0},
    {"-default-stream --default-stream", VALUE, SET_DEFAULT_STREAM, 0},
    {"-Xcompiler --compiler-options", VALUE, PASS_TO_COMPILER, 0},
    {"-Xlinker --linker-options", VALUE, PASS_TO_LINKER, 0},
    {"-optf --options-file", VALUE, READ_FILE, 0},
    {"-g --debug", NO_VALUE, ADD_HOST_FLAG, 0},
    {"-pg --profile", NO_VALUE, ADD_HOST_FLAG, 0},
    {"-w --disable-warnings", NO_VALUE, ADD_HOST_FLAG, 0},
    {"-O", NO_VALUE, ADD_HOST_FLAG, 0},
    {"--param", VALUE, ADD_HOST_SETTING, 0},
    {"--sysroot", VALUE, ADD_HOST_SETTING, 0},
    {"-shared --shared", NO_VALUE, ADD_LINK_FLAG, 0},
    {"-noeh --no-exceptions", NO_VALUE, DISABLE_EXCEPTIONS, 0},
    {"-ftemplate-depth --ftemplate-depth", VALUE, ADD_TEMPLATE_LIMIT, 0},
    {"-Wno-deprecated-declarations --Wno-deprecated-declarations", NO_VALUE, ADD_HOST_FLAG, 0},
    {"-clean --clean-targets -fdevice-syntax-only --fdevice-syntax-only --no-align-double "
     "-astoolspatch --compile-as-tools-patch -r --relocatable-link -aug-hls "
     "--augment-host-linker-script -qpp-config --qpp-config",
     NO_VALUE, REFUSE, 0},
    {"-hls --host-linker-script -sanitize --sanitize -target-dir "
     "--target-directory",
     VALUE, REFUSE, 0},
    // These choose how NVIDIA's tools work or what they say, and not what a program computes.
    {"-lineinfo --generate-line-info -link --link -m64 --m64 -objtemp --objdir-as-tempdir "
     "-force-cl-env-setup --force-cl-env-setup -gen-opt-lto --gen-opt-lto -nohdinitlist "
     "--no-host-device-initializer-list -nohdmoveforward --no-host-device-move-forward -noprof "
     "--dont-use-profile -nodlink --no-device-link -keep-device-functions --keep-device-functions "
     "-Wreorder --Wreorder -Wdefault-stream-launch --Wdefault-stream-launch -ewp "
     "-Wmissing-launch-bounds --Wmissing-launch-bounds --Wext-lambda-captures-this "
     "--extensible-whole-program -no-compress --no-compress -no-err-no --no-display-error-number "
     "-reloc-ptx --relocatable-ptx -jobserver --jobserver --dlink-time-opt "
     "-keep --keep -save-temps --save-temps -res-usage --resource-usage -dlto -lto --lto "
     "-expt-relaxed-constexpr --expt-relaxed-constexpr -expt-extended-lambda "
     "--expt-extended-lambda -extended-lambda --extended-lambda -restrict --restrict "
     "-Wno-deprecated-gpu-targets --Wno-deprecated-gpu-targets "
     "-allow-unsupported-compiler --allow-unsupported-compiler -src-in-ptx --source-in-ptx "
     "-extra-device-vectorization --extra-device-vectorization -use-local-env --use-local-env "
     "-err-no --display-error-number -Wext-lambda-captures-this -fgpu-rdc -fcuda-rdc -Werror",
     NO_VALUE, IGNORE, 0},
    {"-code --gpu-code -ldir --libdevice-directory -opt-info --optimization-info -Ofc -m -e "
     "--Ofast-compile -ftemplate-backtrace-limit --ftemplate-backtrace-limit --archive-options "
     "-device-entity-has-hidden-visibility --device-entity-has-hidden-visibility --entries "
     "-split-compile-extended --split-compile-extended -fdevice-time-trace --fdevice-time-trace "
     "-time --time -idp --input-drive-prefix -ddp --dependency-drive-prefix -dp --drive-prefix "
     "-brief-diag --brief-diagnostics -jtd --jump-table-density -device-stack-protector "
     "--device-stack-protector -frandom-seed --frandom-seed "
     "-Xptxas --ptxas-options -Xnvlink --nvlink-options -Xcudafe "
     "-Xfatbin -Xcicc -Xarchive -Xclang -Xcuda-ptxas -maxrregcount --maxrregcount -cudart --cudart "
     "-cudadevrt --cudadevrt -prec-div --prec-div -prec-sqrt --prec-sqrt "
     "-split-compile --split-compile -keep-dir --keep-dir -dopt --dopt --machine "
     "-diag-suppress --diag-suppress -diag-warn --diag-warn -diag-error --diag-error --Werror "
     "-compress-mode --compress-mode --cuda-path -target "
     "-static-global-template-stub --static-global-template-stub -isysroot",
     VALUE, IGNORE, 0},
    {"-isystem --system-include -idirafter", JOINED, ADD_PATH_FLAG, 0},
    {"-include --pre-include", JOINED, ADD_PATH_FLAG, 0},
    {"-I --include-path -iquote", JOINED, ADD_PATH_FLAG, 0},
    {"-D --define-macro", JOINED, ADD_MACRO_FLAG, 0},
    {"-U --undefine-macro", JOINED, ADD_MACRO_FLAG, 0},
    {"-x --x", JOINED, SET_LANGUAGE, 0},
    {"-O --optimize", JOINED, ADD_HOST_FLAG, 0},
    {"-L --library-path", JOINED, ADD_LINK_FLAG, 0},
    {"-l --library", JOINED, ADD_LIBRARY, 0},
    {"-t --threads", JOINED, IGNORE, 0},
    {"-o", JOINED, SET_TEXT, FIELD(output)},
};

Invocation *invocation_create(const char *folder) {
    Invocation *invocation = g_new(Invocation, 1);
    *invocation = (Invocation){
        .folder = g_strdup(folder),
        .command = compile_command_create(),
        .inputs = strings_create(),
        .host_flags = strings_create(),
        .link_flags = strings_create(),
        .device_flags = strings_create(),
        .nearby = strings_create(),
        .unknown = strings_create(),
    };
    return invocation;
}

void invocation_destroy(Invocation *invocation) {
    compile_command_destroy(invocation->command);
    g_ptr_array_unref(invocation->inputs);
    g_ptr_array_unref(invocation->host_flags);
    g_ptr_array_unref(invocation->link_flags);
    g_ptr_array_unref(invocation->device_flags);
    g_ptr_array_unref(invocation->nearby);
    g_ptr_array_unref(invocation->unknown);
    g_free(invocation->folder);
    g_free(invocation->output);
    g_free(invocation->output_folder);
    g_free(invocation->host_compiler);
    g_free(invocation->archiver);
    g_free(invocation->run_arguments);
    g_free(invocation->unserved);
    g_free(invocation->dependency_file);
    g_free(invocation->dependency_target);
    g_free(invocation);
}

const char *const replaced_libraries[] = {
    "cudart",     "cuda",         "cudadevrt", "culibos",  "cublas",
    "cublasLt",   "curand",       "cufft",     "cusolver", "cusparse",
    "nvToolsExt", "nvtx3interop", "nvidia-ml", "nccl",     NULL,
};

// `name` may end in _static.
static bool library_is_replaced(const char *name) {
    g_autofree char *base =
        g_strndup(name, strlen(name) - (g_str_has_suffix(name, "_static") ? strlen("_static") : 0));
    return g_strv_contains(replaced_libraries, base);
}

// Sets `*attached` to the value that the argument itself holds, or NULL.
static const Option *find_option(const char *argument, const char **attached) {
    for (const Option *option = options; option < options + G_N_ELEMENTS(options); option++) {
        for (const char *name = option->names; *name; name += strspn(name, " ")) {
            size_t length = strcspn(name, " ");
            const char *rest = strncmp(argument, name, length) == 0 ? argument + length : NULL;
            bool joins = option->value == JOINED && name[1] != '-';
            name += length;
            if (!rest || (*rest && !joins && (*rest != '=' || option->value == NO_VALUE)))
                continue;
            *attached = *rest ? rest + (*rest == '=') : NULL;
            return option;
        }
    }
    return NULL;
}

// Our declarations stand in for the toolkit's headers, so its folders must not be searched.
bool is_toolkit_folder(const char *folder) {
    g_autofree char *runtime = g_build_filename(folder, "cuda_runtime_api.h", NULL);
    g_autofree char *libraries = g_build_filename(folder, "cub", "cub.cuh", NULL);
    g_autofree char *beside = g_build_filename(folder, "..", "cuda_runtime_api.h", NULL);
    return g_file_test(runtime, G_FILE_TEST_EXISTS) ||
           (g_file_test(libraries, G_FILE_TEST_EXISTS) && g_file_test(beside, G_FILE_TEST_EXISTS));
}

static void add_path_flag(Invocation *invocation, const char *flag, const char *value) {
    g_autofree char *whole = path_resolve(value, invocation->folder);
    g_auto(GStrv) paths = g_strsplit(value, ",", g_file_test(whole, G_FILE_TEST_EXISTS) ? 1 : 0);
    for (char **path = paths; *path; path++) {
        g_autofree char *resolved = path_resolve(*path, invocation->folder);
        bool is_searched_for =
            strcmp(flag, "-include") == 0 && !g_file_test(resolved, G_FILE_TEST_EXISTS);
        if (!g_path_is_absolute(*path) || strstr(*path, "/.."))
            strings_add(invocation->nearby, resolved);
        if (!is_toolkit_folder(resolved))
            g_ptr_array_add(invocation->command->flags,
                            g_strconcat(flag, is_searched_for ? *path : resolved, NULL));
    }
}

// Up to the first comma that a name follows, outside quotes and brackets. "\," is a comma.
static size_t macro_length(const char *list) {
    const char *byte = list;
    for (int depth = 0, is_quoted = false; *byte; byte++) {
        if (*byte == '\\' && byte[1])
            byte++;
        else if (*byte == '"')
            is_quoted = !is_quoted;
        else if (!is_quoted && strchr("(<{)>}", *byte))
            depth += strchr("(<{", *byte) ? 1 : -1;
        else if (!is_quoted && depth <= 0 && *byte == ',' &&
                 (g_ascii_isalpha(byte[1]) || byte[1] == '_'))
            break;
    }
    return (size_t)(byte - list);
}

// nvcc reads -DA=1,B as two macros, and other compilers as one.
static void add_macro_flag(Invocation *invocation, const char *flag, const char *list) {
    do {
        size_t length = invocation->is_for_host_compiler ? strlen(list) : macro_length(list);
        GString *macro = g_string_append_len(g_string_new(flag), list, (gssize)length);
        g_string_replace(macro, "\\,", ",", 0);
        g_ptr_array_add(invocation->command->flags, g_string_free(macro, false));
        list += length;
    } while (*list++);
}

static void set_language(CompileCommand *command, const char *name) {
    command->language_given = string_is_any(name, "cu", "cuda", "c", "c++");
    command->language = strcmp(name, "c") == 0     ? LANGUAGE_C
                        : strcmp(name, "c++") == 0 ? LANGUAGE_CXX
                                                   : LANGUAGE_CUDA;
}

static void add_host_flag(Invocation *invocation, const char *flag) {
    bool changes_meaning =
        string_is_any(flag, "-fopenmp", "-funsigned-char", "-fsigned-char", "-fshort-enums",
                      "-pthread") ||
        g_regex_match_simple("^-m(arch=|(no-)?(avx|s?sse|f16c|fma|bmi|popcnt|aes))", flag,
                             G_REGEX_RAW, 0);
    if (g_str_has_prefix(flag, "-Wl,")) {
        strings_add(invocation->link_flags, flag);
        return;
    }
    strings_add(invocation->host_flags, flag);
    if (changes_meaning)
        strings_add_once(invocation->command->flags, flag);
}

static bool read_arguments(Invocation *invocation, const char *const *arguments, int depth,
                           GError **error);

static bool read_line(Invocation *invocation, const char *line, int depth, GError **error) {
    g_auto(GStrv) arguments = NULL;
    if (!line[strspn(line, " \t\r\n")])
        return true;
    g_autofree char *without_returns = g_strdelimit(g_strdup(line), "\r", ' ');
    return g_shell_parse_argv(without_returns, NULL, &arguments, error) &&
           read_arguments(invocation, (const char *const *)arguments, depth, error);
}

static bool read_response_file(Invocation *invocation, const char *name, int depth,
                               GError **error) {
    if (depth == RESPONSE_DEPTH_LIMIT)
        return error_set(error, "%s: response files are nested too deeply", name);
    g_autofree char *path = path_resolve(name, invocation->folder);
    g_autoptr(Sources) sources = sources_create();
    const SourceFile *file = sources_load(sources, path, error);
    return file && read_line(invocation, file->text + g_array_index(file->line_starts, unsigned, 0),
                             depth + 1, error);
}

// Commas and spaces part the flags, and "\," is a comma within one.
static void pass_to_compiler(Invocation *invocation, const char *list) {
    g_auto(GStrv) flags = g_regex_split_simple(
        g_str_has_prefix(list, "-Wl") ? "[ \"]" : "[ \"]|(?<!\\\\),", list, G_REGEX_RAW, 0);
    for (char **flag = flags; *flag; flag++) {
        for (char *escape; (escape = strstr(*flag, "\\,"));)
            memmove(escape, escape + 1, strlen(escape));
        if (g_str_has_prefix(*flag, "-D") || g_str_has_prefix(*flag, "-U"))
            strings_add(invocation->command->flags, *flag);
        else if (g_str_has_prefix(*flag, "-I"))
            add_path_flag(invocation, "-I", *flag + 2);
        else if (**flag)
            add_host_flag(invocation, *flag);
    }
}

static void add_libraries(Invocation *invocation, const char *list) {
    g_auto(GStrv) names = g_strsplit(list, ",", 0);
    for (char **name = names; *name; name++)
        if (!library_is_replaced(*name))
            g_ptr_array_add(invocation->link_flags, g_strconcat("-l", *name, NULL));
    // Open MPI's header leaves dead code that names libmpi_cxx, and nvcc drops that code.
    if (g_strv_contains((const char **)names, "mpi"))
        strings_add_once(invocation->link_flags, "-Wl,--gc-sections");
}

static void define(CompileCommand *command, const char *macro, const char *value) {
    g_ptr_array_add(command->flags, g_strconcat("-D", macro, "=", value, NULL));
}

static void apply_option(Invocation *invocation, const Option *option, const char *value) {
    CompileCommand *command = invocation->command;
    g_autofree char *flag = g_strndup(option->names, strcspn(option->names, " "));
    g_autofree char *joined = g_strconcat(flag, value, NULL);
    void *field = (char *)invocation + option->detail;
    invocation->omits_system_headers |= g_str_has_prefix(flag, "-MM");
    switch (option->action) {
    case ADD_TEMPLATE_LIMIT:
        g_ptr_array_add(command->flags, g_strconcat(flag, "=", value, NULL));
        break;
    case ADD_HOST_SETTING:
        g_ptr_array_add(invocation->host_flags, g_strconcat(flag, "=", value, NULL));
        break;
    case DISABLE_EXCEPTIONS: add_host_flag(invocation, "-fno-exceptions"); break;
    case SET_PHASE: invocation->phase = (Phase)option->detail; break;
    case ADD_PATH_FLAG: add_path_flag(invocation, flag, value); break;
    case ADD_MACRO_FLAG: add_macro_flag(invocation, flag, value); break;
    case ADD_HOST_FLAG: add_host_flag(invocation, joined); break;
    case SET_STANDARD: g_ptr_array_add(command->flags, g_strconcat("-std=", value, NULL)); break;
    case SET_LANGUAGE: set_language(command, value); break;
    case SET_FAST_MATH: command->fast_math = true; break;
    case SET_FUSING: define(command, FUSING_MACRO, value); break;
    case SET_FLUSHING: define(command, FLUSHING_MACRO, value); break;
    case SET_ARCHITECTURE: define(command, ARCH_OPTION_MACRO, value); break;
    case ADD_ARCHITECTURE: define(command, GENCODE_OPTION_MACRO, value); break;
    case SET_RELOCATABLE:
        invocation->is_relocatable = strcmp(value, "false") != 0;
        define(command, RDC_OPTION_MACRO, invocation->is_relocatable ? "true" : "false");
        invocation->phase = *value ? invocation->phase : PHASE_COMPILE;
        break;
    case SET_DEFAULT_STREAM:
        if (strcmp(value, "per-thread") == 0)
            strings_add(command->flags, "-D" PER_THREAD_STREAM_MACRO);
        break;
    case PASS_TO_COMPILER: pass_to_compiler(invocation, value); break;
    case PASS_TO_LINKER:
        g_ptr_array_add(invocation->link_flags,
                        g_strdelimit(g_strconcat("-Wl,", value, NULL), " ", ','));
        break;
    case ADD_LIBRARY: add_libraries(invocation, value); break;
    case ADD_LINK_FLAG: strings_add(invocation->link_flags, joined); break;
    case SET_TEXT:
        g_free(*(char **)field);
        *(char **)field = g_strdup(value);
        break;
    case SET_SWITCH: *(bool *)field = true; break;
    case REFUSE:
    case READ_FILE:
    case IGNORE: break;
    }
}

static void add_other_argument(Invocation *invocation, const char *argument) {
    // nvcc hands its inputs to a shell, and builds count on that to remove quotes.
    if (*argument == '"' && g_str_has_suffix(argument + 1, "\""))
        g_ptr_array_add(invocation->inputs, g_strndup(argument + 1, strlen(argument) - 2));
    else if (*argument != '-')
        strings_add(invocation->inputs, argument);
    else if (invocation->forwards_unknown || strchr("fWmg", argument[1]) ||
             string_is_any(argument, "-pthread", "-pedantic", "-static", "-rdynamic", "-pipe"))
        add_host_flag(invocation, argument);
    else
        strings_add(invocation->unknown, argument);
}

// nvcc's -Werror takes the kind of warning, and gcc's takes nothing.
static bool is_warning_kind(const char *list) {
    g_autofree char *first = g_strndup(list, strcspn(list, ","));
    return string_is_any(first, "all-warnings", "cross-execution-space-call", "reorder",
                         "default-stream-launch", "deprecated-declarations",
                         "ext-lambda-captures-this", "missing-launch-bounds");
}

static void note_device_flag(Invocation *invocation, const Option *option, const char *argument) {
    g_autofree char *name = g_strndup(argument, strcspn(argument, "="));
    const Action action = option->action;
    if ((action == IGNORE || (action >= SET_FAST_MATH && action <= PASS_TO_COMPILER)) &&
        !g_regex_match_simple("^-(m64|Werror|f.*|t.*|isysroot|Xclang|save-temps|e|m)$", name,
                              G_REGEX_RAW, 0))
        strings_add_once(invocation->device_flags, name);
}

static bool read_arguments(Invocation *invocation, const char *const *arguments, int depth,
                           GError **error) {
    for (; *arguments; arguments++) {
        const char *argument = *arguments, *value = NULL;
        const Option *option = find_option(argument, &value);
        if (option && option->value != NO_VALUE && !value && !(value = *++arguments))
            return error_set(error, "%s needs a value", argument);
        // nvcc's -O takes its level apart too, and gcc's needs none.
        if (g_str_equal(argument, "-O") && arguments[1] &&
            string_is_any(arguments[1], "0", "1", "2", "3"))
            value = *++arguments;
        if (*argument == '@' || (option && option->action == READ_FILE)) {
            if (!read_response_file(invocation, option ? value : argument + 1, depth, error))
                return false;
        } else if (option) {
            if (option->action == REFUSE && !invocation->unserved)
                invocation->unserved = g_strdup(argument);
            note_device_flag(invocation, option, argument);
            apply_option(invocation, option, value ? value : "");
        } else if (!is_warning_kind(argument + (g_str_has_prefix(argument, "-Werror=") ? 8 : 0))) {
            add_other_argument(invocation, argument);
        }
    }
    return true;
}

bool invocation_read(Invocation *invocation, const char *const *arguments, GError **error) {
    return read_arguments(invocation, arguments, 0, error);
}

bool invocation_read_line(Invocation *invocation, const char *line, GError **error) {
    return read_line(invocation, line, 0, error);
}

bool invocation_compiles(const Invocation *invocation, const char *input) {
    return language_of_path(input, &(Language){0}) ||
           (invocation->command->language_given &&
            !string_is_any(path_extension(input), ".o", ".obj", ".a", ".so"));
}

char *invocation_output(const Invocation *invocation, const char *source, const char *extension) {
    g_autofree char *name = path_with_extension(path_name(source), extension);
    if (invocation->output)
        return g_strdup(invocation->output);
    return invocation->output_folder ? g_build_filename(invocation->output_folder, name, NULL)
                                     : g_steal_pointer(&name);
}

static bool add_variable(GStrvBuilder *all, const char *name, GError **error) {
    const char *line = g_getenv(name);
    g_auto(GStrv) words = NULL;
    if (!line || !line[strspn(line, " \t\r\n")])
        return true;
    if (!g_shell_parse_argv(line, NULL, &words, error)) {
        g_prefix_error(error, "%s: ", name);
        return false;
    }
    g_strv_builder_addv(all, (const char **)words);
    return true;
}

GStrv invocation_with_environment(const char *const *arguments, GError **error) {
    g_autoptr(GStrvBuilder) all = g_strv_builder_new();
    if (!add_variable(all, "NVCC_PREPEND_FLAGS", error))
        return NULL;
    g_strv_builder_addv(all, (const char **)arguments);
    return add_variable(all, "NVCC_APPEND_FLAGS", error) ? g_strv_builder_end(all) : NULL;
}
