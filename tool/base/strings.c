// Thin wrappers that fix the ownership of strings in GLib's containers.
#include "base/strings.h"

GPtrArray *strings_create(void) { return g_ptr_array_new_null_terminated(1, g_free, true); }

void strings_add_all(GPtrArray *list, const char *const *null_terminated) {
    for (; *null_terminated; null_terminated++)
        g_ptr_array_add(list, g_strdup(*null_terminated));
}

void strings_add_once(GPtrArray *list, const char *string) {
    if (!strings_contain(list, string))
        strings_add(list, string);
}

void strings_extend(GPtrArray *list, const GPtrArray *other) {
    for (unsigned i = 0; i < other->len; i++)
        strings_add(list, other->pdata[i]);
}

bool strings_contain(const GPtrArray *list, const char *string) {
    return g_ptr_array_find_with_equal_func((GPtrArray *)list, string, g_str_equal, NULL);
}

GHashTable *string_set_create(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

bool string_set_add(GHashTable *set, const char *string) {
    return g_hash_table_add(set, g_strdup(string));
}
