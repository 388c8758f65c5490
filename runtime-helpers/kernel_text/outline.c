/* Finds definitions by their brackets. Any text gives some outline; where the text is not C, the
 * driver's compiler is the one to say so. */
#include "outline.h"

#include <stdlib.h>

bool cto_spans_equal(struct cto_span a, struct cto_span b) {
    return cto_span_length(a) == cto_span_length(b) &&
           memcmp(a.begin, b.begin, cto_span_length(a)) == 0;
}

const char *cto_span_find(struct cto_span span, const char *word) {
    for (struct cto_span token = cto_token_at(span.begin); token.begin < span.end;
         token = cto_token_at(token.end))
        if (cto_span_is(token, word))
            return token.end;
    return NULL;
}

/* Whether the blanks from `text` to `end` hold a line break that ends a directive. */
static bool ends_line(const char *text, const char *end) {
    for (; text < end; text++) {
        if (text[0] == '/' && text[1] == '*') {
            if (!(text = strstr(text + 2, "*/")))
                return true;
            text++;
        } else if (*text == '\\') {
            text += text[1] == '\r' ? 2 : 1;
        } else if (*text == '\n') {
            return true;
        }
    }
    return false;
}

struct cto_span cto_item_at(const char *text) {
    struct cto_span item = cto_token_at(text);
    while (*item.begin == '#') {
        struct cto_span next = cto_token_at(item.end);
        if (!*next.begin || ends_line(item.end, next.begin))
            break;
        item.end = next.end;
    }
    return item;
}

struct cto_span cto_group_at(const char *text) {
    struct cto_span first = cto_item_at(text), last = first;
    for (int depth = 0; *last.begin; last = cto_item_at(last.end)) {
        depth += (strchr("([{", *last.begin) != NULL) - (strchr(")]}", *last.begin) != NULL);
        if (depth <= 0)
            break;
    }
    return (struct cto_span){first.begin, last.end};
}

unsigned cto_count_lines(const char *begin, const char *end) {
    unsigned count = 0;
    for (; begin < end && (begin = memchr(begin, '\n', (size_t)(end - begin))); begin++)
        count++;
    return count;
}

unsigned cto_expanded_place(const char *text, const char *place, struct cto_span *file) {
    unsigned line = 1;
    *file = cto_span_of("");
    for (struct cto_span item = cto_item_at(text); *item.begin && item.begin < place;
         item = cto_item_at(item.end)) {
        if (strncmp(item.begin, "#line ", strlen("#line ")) != 0)
            continue;
        char *rest;
        line = (unsigned)strtoul(item.begin + strlen("#line "), &rest, 10) - 1;
        const struct cto_span name = cto_token_at(rest);
        if (*name.begin == '"' && name.end == item.end)
            *file = (struct cto_span){name.begin + 1, name.end - 1};
        text = item.end;
    }
    return line + cto_count_lines(text, place);
}

bool cto_append(void *array_address, size_t *count, const void *element, size_t size) {
    char *known;
    memcpy((void *)&known, array_address, sizeof known);
    const bool is_full = (*count & (*count - 1)) == 0;
    char *array = is_full ? realloc(known, (*count ? 2 * *count : 1) * size) : known;
    if (!array)
        return false;
    memcpy(array_address, (void *)&array, sizeof array);
    memcpy(array + (*count)++ * size, element, size);
    return true;
}

bool cto_outline_read(struct cto_outline *outline, const char *text) {
    *outline = (struct cto_outline){.text = text};
    struct cto_definition found = {0};
    struct cto_span previous = cto_span_of("");
    for (struct cto_span group = cto_group_at(text); *group.begin;
         group = cto_group_at(group.end)) {
        if (!found.whole.begin)
            found.whole.begin = group.begin;
        if (*group.begin == '(' && cto_is_name_byte(*previous.begin) &&
            !cto_span_is(previous, "__attribute__")) {
            found.name = previous;
            found.parameters = (struct cto_span){group.begin + 1, group.end - 1};
        } else if (*group.begin == '{' && *previous.begin == '(' && found.name.begin) {
            found.body = group.begin;
            found.whole.end = group.end;
            if (!cto_append(&outline->definitions, &outline->count, &found, sizeof found))
                return false;
        }
        if (strchr("#;={", *group.begin))
            found = (struct cto_definition){0};
        previous = group;
    }
    return true;
}

const struct cto_definition *cto_outline_find(const struct cto_outline *outline, const char *name) {
    for (size_t i = 0; i < outline->count; i++)
        if (cto_span_is(outline->definitions[i].name, name))
            return &outline->definitions[i];
    return NULL;
}

bool cto_outline_next_parameter(struct cto_span *list, struct cto_parameter *parameter) {
    struct cto_span group = cto_group_at(list->begin);
    *parameter = (struct cto_parameter){{group.begin, group.begin}, cto_span_of(""), false};
    for (; group.begin < list->end && *group.begin != ','; group = cto_group_at(group.end)) {
        if (cto_span_is(group, "__attribute__"))
            group = cto_group_at(group.end);
        else if (cto_is_name_byte(*group.begin))
            parameter->name = group;
        else
            parameter->is_pointer |= *group.begin == '[' || cto_span_find(group, "*");
        parameter->whole.end = group.end;
    }
    list->begin = group.begin < list->end ? group.end : list->end;
    return cto_span_length(parameter->whole) && !cto_span_is(parameter->whole, "void");
}
