// Lists and sets that own their strings. Each function copies what it is given.
#ifndef CUTOVER_BASE_STRINGS_H
#define CUTOVER_BASE_STRINGS_H

#include <glib.h>
#include <stdbool.h>

// Its `pdata` ends with NULL once it holds anything, so it can serve as an argument vector.
GPtrArray *strings_create(void);
void strings_add_all(GPtrArray *list, const char *const *null_terminated);
#define strings_add(list, ...) strings_add_all(list, (const char *const[]){__VA_ARGS__, NULL})
void strings_add_once(GPtrArray *list, const char *string);
void strings_extend(GPtrArray *list, const GPtrArray *other);
bool strings_contain(const GPtrArray *list, const char *string);

GHashTable *string_set_create(void);
// False if the set held it already.
bool string_set_add(GHashTable *set, const char *string);

#define string_is_any(string, ...) g_strv_contains((const char *const[]){__VA_ARGS__, NULL}, string)

#endif
