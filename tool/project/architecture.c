// Reads the architectures in each file's flags, picks the device, and writes the parser's flags.
#include "project/architecture.h"

#include "base/process.h"
#include "base/strings.h"

#include <stdlib.h>
#include <string.h>

// An architecture is numbered as in sm_90, and has at most three digits.
enum { NUMBER_LIMIT = 1000 };

typedef struct Wishes {
    // For each number, 0 if it is not named, else 'a' as in sm_90a, 'f' as in sm_100f, or 'n'.
    char named[NUMBER_LIMIT];
    bool is_relocatable;
} Wishes;

// The highest that is named and at most `limit`, or 0.
static int highest(const Wishes *wishes, int limit) {
    while (limit > 0 && !wishes->named[limit])
        limit--;
    return limit;
}

// The first from the default on, since code for later GPUs more often needs their own instructions.
static int preferred(const Wishes *wishes) {
    for (int number = DEFAULT_ARCHITECTURE / 10; number < NUMBER_LIMIT; number++)
        if (wishes->named[number])
            return number;
    return highest(wishes, NUMBER_LIMIT - 1);
}

// The capabilities of this machine's GPUs, as words such as 90. Like nvcc, we do without if it has
// none.
static char *native_architectures(void) {
    g_autoptr(GPtrArray) command = strings_create();
    strings_add(command, "nvidia-smi", "--query-gpu=compute_cap", "--format=csv,noheader");
    g_autofree char *output = NULL, *messages = NULL;
    GString *words =
        g_string_new(process_capture(command, &output, &messages, NULL) == 0 ? output : "");
    g_string_replace(words, ".", "", 0);
    return g_string_free(words, false);
}

// Takes a value of -arch or -gencode, or one of CMake's, such as 90a-real. `native` is filled in at
// its first use.
static void add_wishes(Wishes *wishes, const char *value, char **native) {
    value += strspn(value, "\"'");
    if (g_str_has_prefix(value, "all-major"))
        value = "75 80 90 100 110 120";
    else if (g_str_has_prefix(value, "all"))
        value = ALL_ARCHITECTURES;
    else if (g_str_has_prefix(value, "native"))
        value = *native ? *native : (*native = native_architectures());
    g_autoptr(GRegex) name = g_regex_new(
        "(?:^|\\s|\\barch=)(?:sm_|compute_|lto_)?([1-9]\\d\\d?)([af]?)\\b", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(name, value, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *digits = g_match_info_fetch(match, 1),
                        *suffix = g_match_info_fetch(match, 2);
        char *named = &wishes->named[strtol(digits, NULL, 10)];
        if (!*named || *suffix)
            *named = *suffix ? *suffix : 'n';
    }
}

// What follows the "=" in a flag that defines `macro`, or NULL.
static const char *value_of(const char *flag, const char *macro) {
    const size_t length = strlen(macro);
    const bool defines = g_str_has_prefix(flag, "-D") && g_str_has_prefix(flag + 2, macro) &&
                         flag[2 + length] == '=';
    return defines ? flag + 3 + length : NULL;
}

static const char *last_value(const GPtrArray *flags, const char *macro) {
    const char *value = NULL;
    for (unsigned i = flags->len; !value && i-- > 0;)
        value = value_of(flags->pdata[i], macro);
    return value;
}

// Every -gencode counts, and the last -arch.
static void read_wishes(Wishes *wishes, const CompileCommand *command, char **native) {
    const char *value = last_value(command->flags, ARCH_OPTION_MACRO);
    if (value)
        add_wishes(wishes, value, native);
    for (unsigned i = 0; i < command->flags->len; i++)
        if ((value = value_of(command->flags->pdata[i], GENCODE_OPTION_MACRO)))
            add_wishes(wishes, value, native);
}

static void remove_options(CompileCommand *command) {
    for (unsigned i = command->flags->len; i-- > 0;) {
        const char *flag = command->flags->pdata[i];
        if (g_str_has_prefix(flag, "-DCUTOVER_OPTION_") ||
            g_str_has_prefix(flag, "-UCUTOVER_OPTION_"))
            g_ptr_array_remove_index(command->flags, i);
    }
}

static void add_device_flag(CompileCommand *command, const char *format, int number) {
    g_autoptr(GString) flag = g_string_new(format);
    g_autofree char *digits = g_strdup_printf("%d", number);
    g_string_replace(flag, "#", digits, 0);
    strings_add(command->parser_flags, "-Xarch_device", flag->str);
}

// Only the macros change. clang goes on parsing for sm_80, and so need not know the architecture.
static void add_parser_flags(CompileCommand *command, const Wishes *wishes, int number) {
    GString *list = g_string_new("-D" ARCHITECTURE_LIST_MACRO "=");
    for (int listed = 1; listed <= highest(wishes, NUMBER_LIMIT - 1); listed++)
        if (wishes->named[listed])
            g_string_append_printf(list, "%d0,", listed);
    g_ptr_array_add(command->parser_flags,
                    g_string_free(g_string_truncate(list, list->len - 1), false));
    g_ptr_array_add(command->parser_flags, g_strdup_printf("-D" ARCHITECTURE_MACRO "=%d0", number));
    add_device_flag(command, "-U__CUDA_ARCH__", number);
    add_device_flag(command, "-D__CUDA_ARCH__=#0", number);
    if (wishes->named[number] != 'n')
        add_device_flag(command, "-D__CUDA_ARCH_FAMILY_SPECIFIC__=#0", number);
    if (wishes->named[number] == 'a') {
        add_device_flag(command, "-D__CUDA_ARCH_SPECIFIC__=#0", number);
        add_device_flag(command, "-D__CUDA_ARCH_FEAT_SM#_ALL", number);
    }
}

void architecture_settle(GPtrArray *commands, const CompileCommand *given) {
    g_autofree char *native = NULL;
    g_autoptr(GHashTable) by_path = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    Wishes overriding = {0};
    if (given)
        read_wishes(&overriding, given, &native);
    for (unsigned i = 0; i < commands->len; i++) {
        CompileCommand *command = commands->pdata[i];
        if (!g_hash_table_contains(by_path, command->path))
            g_hash_table_insert(by_path, command->path, g_memdup2(&overriding, sizeof overriding));
        Wishes *wishes = g_hash_table_lookup(by_path, command->path);
        if (!preferred(&overriding))
            read_wishes(wishes, command, &native);
        wishes->is_relocatable |= compile_command_switch(command, RDC_OPTION_MACRO, false);
        remove_options(command);
    }
    int device = 0;
    for (unsigned i = 0; i < commands->len; i++) {
        const CompileCommand *command = commands->pdata[i];
        const int number = preferred(g_hash_table_lookup(by_path, command->path));
        device = MAX(device, number);
    }
    for (unsigned i = 0; i < commands->len; i++) {
        CompileCommand *command = commands->pdata[i];
        Wishes *wishes = g_hash_table_lookup(by_path, command->path);
        if (device && !preferred(wishes))
            wishes->named[device] = 'n';
        if (device)
            add_parser_flags(command, wishes, highest(wishes, device));
        if (wishes->is_relocatable)
            strings_add(command->parser_flags, "-D" RELOCATABLE_MACRO "=1");
    }
}

const char *architecture_setting(const CompileCommand *command, const char *macro) {
    return last_value(command->parser_flags, macro);
}
