// Builds a Data tree from libyaml's events. Aliases are refused and nesting is limited, so the tree
// is never larger or deeper than its file.
#include "base/data.h"

#include "base/error.h"
#include "base/source.h"

#include <string.h>
#include <yaml.h>

enum { NESTING_LIMIT = 32 };

typedef struct Reader {
    yaml_parser_t parser;
    yaml_event_t event;
    const char *path;
} Reader;

static bool refuse_at(const Reader *reader, yaml_mark_t mark, const char *cause, GError **error) {
    return error_set(error, "%s:%zu:%zu: %s", reader->path, mark.line + 1, mark.column + 1, cause);
}

static bool advance(Reader *reader, GError **error) {
    yaml_event_delete(&reader->event);
    return yaml_parser_parse(&reader->parser, &reader->event) ||
           refuse_at(reader, reader->parser.problem_mark, reader->parser.problem, error);
}

static Data *read_node(Reader *reader, int depth, GError **error);

static bool read_item(Reader *reader, Data *parent, int depth, GError **error) {
    g_autofree char *key = NULL;
    if (parent->kind == DATA_MAP) {
        if (reader->event.type != YAML_SCALAR_EVENT)
            return refuse_at(reader, reader->event.start_mark, "a key must be text", error);
        key = g_strdup((const char *)reader->event.data.scalar.value);
        if (data_get(parent, key))
            return refuse_at(reader, reader->event.start_mark, "this key is given twice", error);
        if (!advance(reader, error))
            return false;
    }
    Data *item = read_node(reader, depth + 1, error);
    if (!item)
        return false;
    item->key = g_steal_pointer(&key);
    g_ptr_array_add(parent->items, item);
    return true;
}

static Data *read_node(Reader *reader, int depth, GError **error) {
    const yaml_event_t *event = &reader->event;
    if (event->type == YAML_ALIAS_EVENT || depth > NESTING_LIMIT) {
        refuse_at(reader, event->start_mark,
                  depth > NESTING_LIMIT
                      ? "this is nested too deeply"
                      : "YAML aliases are not read; quote text that starts with *",
                  error);
        return NULL;
    }
    g_autoptr(Data) data = g_new0(Data, 1);
    data->items = g_ptr_array_new_with_free_func((GDestroyNotify)data_destroy);
    data->path = reader->path;
    data->line = (unsigned)event->start_mark.line + 1;
    data->column = (unsigned)event->start_mark.column + 1;
    if (event->type == YAML_SCALAR_EVENT) {
        data->text = g_strdup((const char *)event->data.scalar.value);
        return g_steal_pointer(&data);
    }
    data->kind = event->type == YAML_MAPPING_START_EVENT ? DATA_MAP : DATA_LIST;
    // An empty file reads as an empty list.
    while (event->type != YAML_STREAM_END_EVENT) {
        if (!advance(reader, error))
            return NULL;
        if (event->type == YAML_MAPPING_END_EVENT || event->type == YAML_SEQUENCE_END_EVENT)
            break;
        if (!read_item(reader, data, depth, error))
            return NULL;
    }
    return g_steal_pointer(&data);
}

static bool skip_framing(Reader *reader, GError **error) {
    yaml_event_type_t type;
    do {
        if (!advance(reader, error))
            return false;
        type = reader->event.type;
    } while (type == YAML_STREAM_START_EVENT || type == YAML_DOCUMENT_START_EVENT ||
             type == YAML_DOCUMENT_END_EVENT);
    return true;
}

static Data *read_stream(Reader *reader, GError **error) {
    g_autoptr(Data) data = skip_framing(reader, error) ? read_node(reader, 0, error) : NULL;
    if (!data || (reader->event.type != YAML_STREAM_END_EVENT && !skip_framing(reader, error)))
        return NULL;
    if (reader->event.type == YAML_STREAM_END_EVENT)
        return g_steal_pointer(&data);
    refuse_at(reader, reader->event.start_mark, "a file holds one YAML document", error);
    return NULL;
}

Data *data_load(const char *path, GError **error) {
    g_autoptr(Sources) sources = sources_create();
    const SourceFile *file = sources_load(sources, path, error);
    if (!file)
        return NULL;
    // Stray bytes, as in a Latin-1 comment, would stop libyaml.
    g_autofree char *text = g_utf8_make_valid(file->text, file->length);
    Reader reader = {.path = g_intern_string(path)};
    yaml_parser_initialize(&reader.parser);
    yaml_parser_set_input_string(&reader.parser, (const unsigned char *)text, strlen(text));
    Data *data = read_stream(&reader, error);
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    return data;
}

void data_destroy(Data *data) {
    g_free(data->key);
    g_free(data->text);
    g_ptr_array_unref(data->items);
    g_free(data);
}

const Data *data_get(const Data *map, const char *key) {
    for (unsigned i = 0; map && map->kind == DATA_MAP && i < map->items->len; i++) {
        const Data *item = map->items->pdata[i];
        if (strcmp(item->key, key) == 0)
            return item;
    }
    return NULL;
}

const char *data_text(const Data *map, const char *key) {
    const Data *value = data_get(map, key);
    return value ? value->text : NULL;
}

unsigned data_count(const Data *list) {
    return !list ? 0 : list->kind == DATA_TEXT ? 1 : list->items->len;
}

const Data *data_at(const Data *list, unsigned index) {
    return list->kind == DATA_TEXT ? list : list->items->pdata[index];
}

bool data_refuse(const Data *data, GError **error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return error_set(error, "%s:%u:%u: %s", data->path, data->line, data->column, cause);
}
