// YAML files as trees of text, lists and maps. Every node remembers where it was written, so that
// whoever reads it can refuse it by file and line.
#ifndef CUTOVER_BASE_DATA_H
#define CUTOVER_BASE_DATA_H

#include <glib.h>
#include <stdbool.h>

typedef enum DataKind { DATA_TEXT, DATA_LIST, DATA_MAP } DataKind;

typedef struct Data {
    DataKind kind;
    char *key;        // Set when the node is a value in a map.
    char *text;       // DATA_TEXT only. Numbers and booleans are text too.
    GPtrArray *items; // Of Data, in file order; empty for DATA_TEXT.
    const char *path;
    unsigned line, column;
} Data;

Data *data_load(const char *path, GError **error);
void data_destroy(Data *data);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Data, data_destroy)

// NULL when `map` has no such key, or, for data_text, when the value is not text.
const Data *data_get(const Data *map, const char *key);
const char *data_text(const Data *map, const char *key);

// These read NULL as an empty list, and a lone text as a list of one.
unsigned data_count(const Data *list);
const Data *data_at(const Data *list, unsigned index);

// Sets an error that starts with the node's file, line and column, and returns false.
bool data_refuse(const Data *data, GError **error, const char *format, ...) G_GNUC_PRINTF(3, 4);

#endif
