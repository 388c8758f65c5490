// Each flag sets one setting, such as a macro or -f[no-]exceptions, and the last one counts.
#include "project/flag_differences.h"

#include "base/strings.h"
#include "project/database.h"

#include <string.h>

static bool matches(const char *pattern, const char *text) {
    return g_regex_match_simple(pattern, text, G_REGEX_RAW, 0);
}

// NULL for a flag that does not count. The tool has read its own macros, and a migrated file
// defines that of the default stream itself.
static char *setting_of(const char *flag, Language language) {
    if (matches("^-[DU](CUTOVER_|__CUDACC|" LINKED_MACRO_PREFIX ")", flag) ||
        (language == LANGUAGE_CUDA && g_str_has_prefix(flag + 2, PER_THREAD_STREAM_MACRO)))
        return NULL;
    if (matches("^-[DU]", flag))
        return g_strdup_printf("-D%.*s", (int)strcspn(flag + 2, "=("), flag + 2);
    if (flag_path(flag))
        return g_strdup(flag_path(flag));
    if (matches("^-(O|std=)", flag))
        return g_strndup(flag, 2);
    if (matches("^-W(no-)?error$", flag))
        return g_strdup("-Werror");
    if (!matches("^-([fm]|pthread|include)", flag) ||
        matches("^-f(no-)?(diagnostics|color|message|max-errors|use-ld|\\w+-prefix-map)", flag))
        return NULL;
    const char *name = flag + 2 + (g_str_has_prefix(flag + 2, "no-") ? 3 : 0);
    return g_strdup_printf("%.2s%.*s", flag, (int)strcspn(name, "="), name);
}

// From each setting to its last flag. `order` gets the settings that it lacks.
static GHashTable *read_settings(const Step *step, Language language, GPtrArray *order) {
    GHashTable *settings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned i = 0; i < step->flags->len + step->host_flags->len; i++) {
        char *flag = i < step->flags->len ? step->flags->pdata[i]
                                          : step->host_flags->pdata[i - step->flags->len];
        char *setting = setting_of(flag, language);
        if (setting) {
            strings_add_once(order, setting);
            g_hash_table_insert(settings, setting, flag);
        }
    }
    return settings;
}

// What a flag comes to, so that two spellings of it are equal.
static const char *value_of(const char *setting, const char *flag) {
    if (g_str_equal(setting, "-s"))
        return !flag ? "17" : flag + strcspn(flag, "0123456789");
    if (g_str_has_prefix(setting, "-D"))
        return !flag || flag[1] == 'U' ? NULL : strpbrk(flag, "=(") ? strpbrk(flag, "=(") : "=1";
    if (g_str_equal(setting, "-Werror"))
        return g_strcmp0(flag, setting) == 0 ? flag : NULL;
    return flag && *setting == '/' ? "" : flag;
}

// The flag that gives a setting its default again, or NULL if `flag` leaves nothing to undo.
static char *undoing(const char *setting, const char *flag) {
    static const char *const defaults[][2] = {
        {"^-std=.*\\+", "-std=gnu++17"},
        {"^-std=", "-std=gnu17"},
        {"^-Werror", "-Wno-error"},
        {"^-Ofast", "-O3"},
        {"^-fvisibility=hidden", "-fvisibility=default"},
        {"^-fsanitize=", "-fno-sanitize=all"},
#ifdef __x86_64__
        {"^-march=(?!x86-64$)", "-march=x86-64"},
#endif
        {"^-fno-(exceptions|rtti|math-errno|trapping-math|signed-zeros)$", "-f"},
        {"^-f(fast-math|openmp|unsigned-char|short-enums|finite-math-only|pack-struct|"
         "unsafe-math-optimizations|associative-math|reciprocal-math|single-precision-constant)$",
         "-fno-"},
        {"^-m(avx|s?sse[34]|f16c|fma|bmi|popcnt|aes)", "-mno-"},
    };
    if (g_str_has_prefix(setting, "-D"))
        return g_strconcat("-U", setting + 2, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(defaults); i++)
        if (matches(defaults[i][0], flag))
            return g_strconcat(
                defaults[i][1],
                string_is_any(defaults[i][1], "-f", "-fno-", "-mno-") ? setting + 2 : "", NULL);
    return NULL;
}

static bool is_string(const char *value) { return value && g_str_has_prefix(value, "=\""); }

GPtrArray *flag_differences(const Step *before, const Step *after) {
    g_autoptr(GPtrArray) order = strings_create();
    g_autoptr(GHashTable) old = read_settings(before, before->language, order);
    g_autoptr(GHashTable) new = read_settings(after, before->language, order);
    GPtrArray *flags = strings_create();
    for (unsigned i = 0; i < order->len; i++) {
        const char *setting = order->pdata[i];
        const char *was = g_hash_table_lookup(old, setting),
                   *is = g_hash_table_lookup(new, setting);
        const char *old_value = value_of(setting, was), *new_value = value_of(setting, is);
        // A string that the build computes afresh is a date or a version.
        if (g_strcmp0(old_value, new_value) == 0 ||
            (is_string(old_value) && is_string(new_value) && !strings_contain(after->flags, was)) ||
            (was && !is && matches("^-(Werror|fPIE|fpie|O0)", was)))
            continue;
        char *undone = is && (!was || (setting[1] == 'D' && was[1] == 'D' && new_value))
                           ? undoing(setting, is)
                           : NULL;
        if (undone)
            g_ptr_array_add(flags, undone);
        if (was)
            strings_add(flags, was);
    }
    return flags;
}
