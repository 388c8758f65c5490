/* Finds items by their brackets and semicolons. What is not understood is kept for every kernel, so
 * that the driver's compiler is the one to judge it. */
#include "items.h"

#include "library.h"
#include "outline.h"
#include "shared.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

struct reader {
    struct cto_items *items;
    cto_header_finder *find;
    void *context;
    struct cto_item item; /* the one being read */
    int open_conditions;
};

/* What has been seen of one declaration. */
struct declaration {
    struct cto_span first, previous;
    struct cto_span function; /* the last name that parentheses followed */
    enum { TAG_NONE, TAG_AWAITED, TAG_NAMED } tag;
    bool is_enum, is_kernel, has_value;
};

void cto_items_fail(struct cto_items *items, const struct cto_item *item, const char *place,
                    const char *format, ...) {
    if (*items->error)
        return;
    const int length = snprintf(items->error, sizeof items->error, "%.200s:%u: ", item->path,
                                item->line + cto_count_lines(item->text.begin, place));
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(items->error + length, sizeof items->error - (size_t)length, format, arguments);
    va_end(arguments);
}

static void fail_for_memory(struct cto_items *items) {
    snprintf(items->error, sizeof items->error, "out of memory");
}

static void add_name(struct reader *reader, struct cto_span text, enum cto_name_kind kind) {
    struct cto_items *items = reader->items;
    const struct cto_name name = {text, (int)items->item_count, kind};
    if (cto_is_name(text) && !cto_append(&items->names, &items->name_count, &name, sizeof name))
        fail_for_memory(items);
}

static void end_item(struct reader *reader, const char *end) {
    struct cto_items *items = reader->items;
    reader->item.text.end = end;
    reader->item.is_opening &= reader->item.is_kept && !reader->item.undefines;
    if (!cto_append(&items->items, &items->item_count, &reader->item, sizeof reader->item))
        fail_for_memory(items);
    else if (reader->item.is_kept)
        reader->item.previous_kept = (int)items->item_count - 1;
}

static bool has_prefix(struct cto_span name, const char *prefix) {
    return strncmp(name.begin, prefix, strlen(prefix)) == 0;
}

static bool has_suffix(const char *name, const char *suffix) {
    return strlen(name) > strlen(suffix) &&
           strcmp(name + strlen(name) - strlen(suffix), suffix) == 0;
}

static bool is_tag_keyword(struct cto_span token) {
    return cto_span_is(token, "struct") || cto_span_is(token, "union") ||
           cto_span_is(token, "enum");
}

static void add_enumerators(struct reader *reader, struct cto_span braces) {
    bool is_first = true;
    for (struct cto_span group = cto_group_at(braces.begin + 1); group.begin < braces.end;
         group = cto_group_at(group.end)) {
        if (is_first)
            add_name(reader, group, CTO_NAME_DATA);
        is_first = *group.begin == ',' || (is_first && *group.begin == '#');
    }
}

/* C gives file scope to the tags and enumerators within a struct. */
static void add_inner_names(struct reader *reader, struct cto_span braces) {
    for (struct cto_span token = cto_token_at(braces.begin); token.begin < braces.end;
         token = cto_token_at(token.end)) {
        if (!is_tag_keyword(token))
            continue;
        const struct cto_span tag = cto_token_at(token.end);
        const struct cto_span body = cto_is_name(tag) ? cto_token_at(tag.end) : tag;
        if (*body.begin != '{')
            continue;
        add_name(reader, tag, CTO_NAME_DATA);
        if (cto_span_is(token, "enum"))
            add_enumerators(reader, cto_group_at(body.begin));
    }
}

/* As in (*rows)[4], or (*rows_of(int x))[4]. */
static void add_enclosed_name(struct reader *reader, struct cto_span parentheses) {
    struct cto_span name = parentheses;
    for (struct cto_span token = cto_token_at(parentheses.begin + 1);
         token.begin < parentheses.end && !strchr(")[", *token.begin) &&
         !(*token.begin == '(' && cto_is_name(name));
         token = cto_token_at(token.end))
        name = token;
    add_name(reader, name, CTO_NAME_DATA);
}

static void read_parentheses(struct reader *reader, struct declaration *declaration,
                             struct cto_span group) {
    const struct cto_span name = declaration->previous, inner = cto_token_at(group.begin + 1);
    if (*inner.begin == '*') {
        add_enclosed_name(reader, group);
    } else if (has_prefix(name, "CTO_ASSERT_")) {
        add_name(reader, inner, CTO_NAME_DATA);
    } else if (cto_is_name(name) && !has_prefix(name, "CTO_")) {
        /* With no type before it, or beside another such name, it is the use of a macro. */
        reader->item.is_kept |=
            name.begin == declaration->first.begin || declaration->function.begin;
        declaration->function = name;
        add_name(reader, name, declaration->is_kernel ? CTO_NAME_KERNEL : CTO_NAME_FUNCTION);
    }
}

/* Returns whether `group` ends the declaration. */
static bool read_group(struct reader *reader, struct declaration *declaration,
                       struct cto_span group) {
    const char byte = *group.begin;
    if (!declaration->previous.begin)
        declaration->previous = cto_span_of("");
    const struct cto_span previous = declaration->previous;
    if (!declaration->first.begin)
        declaration->first = group;
    if (declaration->has_value) {
        declaration->has_value = byte != ',';
    } else if (byte == '(') {
        read_parentheses(reader, declaration, group);
    } else if (byte == '{' && declaration->tag == TAG_NONE) {
        return true;
    } else if (strchr("{[=,;", byte)) {
        if (!is_tag_keyword(previous))
            add_name(reader, previous, CTO_NAME_DATA);
        if (byte == '{')
            (declaration->is_enum ? add_enumerators : add_inner_names)(reader, group);
        declaration->has_value = byte == '=';
    }
    declaration->is_kernel |= cto_is_kernel_keyword(group);
    declaration->is_enum |= cto_span_is(group, "enum");
    declaration->tag = is_tag_keyword(group)                                   ? TAG_AWAITED
                       : declaration->tag == TAG_AWAITED && cto_is_name(group) ? TAG_NAMED
                                                                               : TAG_NONE;
    declaration->previous = group;
    return byte == ';';
}

static void read_file(struct reader includer, char *path, const char *text);

/* Returns whether the directive names a kernel header. */
static bool read_include(struct reader *reader, struct cto_span directive, struct cto_span quoted,
                         bool is_inside_item) {
    struct cto_items *items = reader->items;
    if (*quoted.begin != '"' || cto_span_length(quoted) < 3)
        return false;
    char *name = strndup(quoted.begin + 1, (size_t)cto_span_length(quoted) - 2);
    const bool is_library = name && strcmp(name, CTO_LIBRARY_HEADER) == 0;
    char *path = name ? cto_path_beside(is_library ? "" : reader->item.path, name) : NULL;
    const char *text = is_library             ? cto_library_text
                       : path && reader->find ? reader->find(path, reader->context)
                                              : NULL;
    bool is_new = path && text;
    for (size_t i = 0; is_new && i < items->file_count; i++)
        is_new = strcmp(items->files[i].text, text) != 0;
    if (!path)
        fail_for_memory(items);
    else if (!text && (has_suffix(name, ".clh") || has_suffix(name, CTO_SHARED_SUFFIX)))
        cto_items_fail(items, &reader->item, directive.begin,
                       "%s was not found; include it above #ifdef CTO_EMBED_KERNELS", name);
    else if (text && is_inside_item)
        cto_items_fail(items, &reader->item, directive.begin,
                       "%s cannot be included inside an #if or a declaration", name);
    free(name);
    if (is_new)
        read_file(*reader, path, text);
    else
        free(path);
    return text != NULL;
}

/* The lines that only the host compiler reads. Their #endif comes last in the file. */
static struct cto_span skip_embedding(struct cto_span directive) {
    while (*directive.begin &&
           !(*directive.begin == '#' && cto_span_is(cto_token_at(directive.begin + 1), "else")))
        directive = cto_item_at(directive.end);
    return directive;
}

/* Returns false for a directive that is the expander's own, and moves it past all that it covers.
 */
static bool read_directive(struct reader *reader, struct cto_span *directive) {
    const struct cto_span word = cto_token_at(directive->begin + 1), name = cto_token_at(word.end);
    const bool is_first = directive->begin == reader->item.text.begin;
    if (is_first && cto_span_is(word, "ifdef") && has_prefix(name, "CTO_EMBED_")) {
        *directive = skip_embedding(*directive);
        return false;
    }
    if (has_prefix(word, "if")) {
        reader->open_conditions++;
    } else if (cto_span_is(word, "endif")) {
        if (!reader->open_conditions)
            return false;
        reader->open_conditions--;
    } else if (cto_span_is(word, "define")) {
        add_name(reader, name, CTO_NAME_MACRO);
        reader->item.is_kept |= has_prefix(name, "CTO_"); /* for the runtime's headers */
    } else if ((cto_span_is(word, "pragma") && cto_span_is(name, "once")) ||
               (cto_span_is(word, "include") &&
                read_include(reader, *directive, name, !is_first))) {
        return false;
    } else if (!has_prefix(word, "el")) {
        reader->item.is_kept = true;
        reader->item.undefines |= cto_span_is(word, "undef");
    }
    return true;
}

/* These return the end of what they have read. */
static const char *read_template_or_instance(struct reader *reader, struct cto_span marker) {
    struct cto_item *item = &reader->item;
    const struct cto_span list = cto_group_at(marker.end);
    const char *end = list.end;
    if (marker.begin != item->text.begin || *list.begin != '(' || list.end[-1] != ')') {
        cto_items_fail(reader->items, item, marker.begin,
                       "%.*s(...) must stand by itself, outside any #if", cto_span_length(marker),
                       marker.begin);
        return end;
    }
    item->list = (struct cto_span){list.begin + 1, list.end - 1};
    item->is_instance = cto_span_is(marker, "CTO_INSTANCE");
    if (!item->is_instance) {
        struct cto_span last = cto_token_at(end);
        while (*last.begin && !cto_span_is(last, "CTO_END_TEMPLATE") &&
               !cto_span_is(last, "CTO_TEMPLATE"))
            last = cto_token_at(last.end);
        if (!cto_span_is(last, "CTO_END_TEMPLATE"))
            cto_items_fail(reader->items, item, marker.begin,
                           "this template lacks its CTO_END_TEMPLATE");
        item->body = (struct cto_span){end, last.begin};
        end = last.end;
    }
    add_name(reader, cto_token_at(item->list.begin),
             item->is_instance ? CTO_NAME_DATA : CTO_NAME_TEMPLATE);
    end_item(reader, end);
    return end;
}

static const char *read_item(struct reader *reader) {
    const size_t known_names = reader->items->name_count;
    struct declaration declaration = {0};
    const char *end = reader->item.text.begin;
    do {
        struct cto_span group = cto_group_at(end);
        if (!*group.begin) {
            reader->item.is_kept = true;
            break;
        }
        if (cto_span_is(group, "CTO_TEMPLATE") || cto_span_is(group, "CTO_INSTANCE"))
            return read_template_or_instance(reader, group);
        const bool is_first = group.begin == reader->item.text.begin;
        reader->item.is_opening &= *group.begin == '#';
        if (cto_span_is(group, "__attribute__"))
            group = cto_group_at(group.end);
        else if (*group.begin == '#' && !read_directive(reader, &group) && is_first)
            return group.end;
        else if (*group.begin != '#' && read_group(reader, &declaration, group))
            declaration = (struct declaration){0};
        if (*group.begin == '(' && !declaration.first.begin)
            declaration.first = group;
        end = group.end;
    } while (declaration.first.begin || reader->open_conditions);
    reader->item.is_kept |= reader->items->name_count == known_names;
    end_item(reader, end);
    return end;
}

/* Takes `path`. */
static void read_file(struct reader includer, char *path, const char *text) {
    struct cto_items *items = includer.items;
    const bool is_shared = path && has_suffix(path, CTO_SHARED_SUFFIX);
    const struct cto_read_file file = {path, text, is_shared ? cto_shared_translate(text) : NULL};
    if (!path || (is_shared && !file.translation) ||
        !cto_append(&items->files, &items->file_count, &file, sizeof file)) {
        free(path);
        free(file.translation);
        fail_for_memory(items);
        return;
    }
    text = is_shared ? file.translation : text;
    struct reader reader = {.items = items, .find = includer.find, .context = includer.context};
    reader.item = (struct cto_item){
        .text = {text, text}, .line = 1, .previous_kept = CTO_NO_ITEM, .is_opening = true};
    if (strncmp(text, "\xEF\xBB\xBF", 3) == 0)
        text += 3;
    while (!*items->error && *(text = cto_skip_blanks(text))) {
        const struct cto_item last = reader.item;
        reader.item = (struct cto_item){.text = {text, text},
                                        .path = path,
                                        .line = last.line + cto_count_lines(last.text.begin, text),
                                        .previous_kept = last.previous_kept,
                                        .is_opening = last.is_opening};
        text = read_item(&reader);
    }
}

void cto_items_read(struct cto_items *items, const char *name, const char *text,
                    cto_header_finder *find, void *context) {
    *items = (struct cto_items){0};
    read_file((struct reader){.items = items, .find = find, .context = context}, strdup(name),
              text);
}

void cto_items_free(struct cto_items *items) {
    for (size_t i = 0; i < items->file_count; i++) {
        free(items->files[i].path);
        free(items->files[i].translation);
    }
    free(items->files);
    free(items->items);
    free(items->names);
}

char *cto_path_beside(const char *neighbour, const char *name) {
    const char *slash = *name == '/' ? NULL : strrchr(neighbour, '/');
    const int folder = slash ? (int)(slash + 1 - neighbour) : 0;
    const size_t size = (size_t)folder + strlen(name) + 1;
    char *path = malloc(size);
    if (!path)
        return NULL;
    snprintf(path, size, "%.*s%s", folder, neighbour, name);
    char *root = path + (*path == '/'), *end = root;
    for (const char *part = root; *part;) {
        const size_t length = strcspn(part, "/") + (strchr(part, '/') != NULL);
        const bool climbs = strncmp(part, "../", 3) == 0;
        if (climbs && end > root) {
            for (end--; end > root && end[-1] != '/'; end--)
                continue;
        } else if (*part != '/' && strncmp(part, "./", 2) != 0) {
            end = (char *)memmove(end, part, length) + length;
            root = climbs ? end : root;
        }
        part += length;
    }
    *end = '\0';
    return path;
}
