/* Finds definitions by their brackets. Any text gives some outline; where the text is not C, the
 * driver's compiler is the one to say so. */
#include "core/kernels/opencl/outline.h"

#include <stdlib.h>

bool cto_spans_equal(struct cto_span a, struct cto_span b) {
    return cto_span_length(a) == cto_span_length(b) &&
           memcmp(a.begin, b.begin, cto_span_length(a)) == 0;
}

bool cto_span_is(struct cto_span span, const char *word) {
    return cto_spans_equal(span, cto_span_of(word));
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

/* Like cto_token_at, but a whole directive is one token. */
static struct cto_span item_at(const char *text) {
    struct cto_span item = cto_token_at(text);
    while (*item.begin == '#') {
        struct cto_span next = cto_token_at(item.end);
        if (!*next.begin || ends_line(item.end, next.begin))
            break;
        item.end = next.end;
    }
    return item;
}

/* Like item_at, but so is all that stands in a pair of brackets. */
static struct cto_span group_at(const char *text) {
    struct cto_span first = item_at(text), last = first;
    for (int depth = 0; *last.begin; last = item_at(last.end)) {
        depth += (strchr("([{", *last.begin) != NULL) - (strchr(")]}", *last.begin) != NULL);
        if (depth <= 0)
            break;
    }
    return (struct cto_span){first.begin, last.end};
}

static bool add_definition(struct cto_outline *outline, struct cto_definition definition) {
    size_t count = outline->count;
    if ((count & (count - 1)) == 0) {
        void *grown = realloc(outline->definitions, (count ? 2 * count : 1) * sizeof definition);
        if (!grown)
            return false;
        outline->definitions = grown;
    }
    outline->definitions[outline->count++] = definition;
    return true;
}

bool cto_outline_read(struct cto_outline *outline, const char *text) {
    *outline = (struct cto_outline){.text = text};
    struct cto_definition found = {0};
    struct cto_span previous = cto_span_of("");
    for (struct cto_span group = group_at(text); *group.begin; group = group_at(group.end)) {
        if (!found.whole.begin)
            found.whole.begin = group.begin;
        if (*group.begin == '(' && cto_is_name_byte(*previous.begin) &&
            !cto_span_is(previous, "__attribute__")) {
            found.name = previous;
            found.parameters = (struct cto_span){group.begin + 1, group.end - 1};
        } else if (*group.begin == '{' && *previous.begin == '(' && found.name.begin) {
            found.body = group.begin;
            found.whole.end = group.end;
            if (!add_definition(outline, found))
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
    struct cto_span group = group_at(list->begin);
    *parameter = (struct cto_parameter){{group.begin, group.begin}, cto_span_of(""), false};
    for (; group.begin < list->end && *group.begin != ','; group = group_at(group.end)) {
        if (cto_span_is(group, "__attribute__"))
            group = group_at(group.end);
        else if (cto_is_name_byte(*group.begin))
            parameter->name = group;
        else
            parameter->is_pointer |= *group.begin == '[' || cto_span_find(group, "*");
        parameter->whole.end = group.end;
    }
    list->begin = group.begin < list->end ? group.end : list->end;
    return cto_span_length(parameter->whole) && !cto_span_is(parameter->whole, "void");
}

static void keep_named(const struct cto_outline *outline, struct cto_span span, bool *kept) {
    for (struct cto_span token = cto_token_at(span.begin); token.begin < span.end;
         token = cto_token_at(token.end))
        for (size_t i = 0; i < outline->count && cto_is_name_byte(*token.begin); i++)
            if (!kept[i] && cto_spans_equal(token, outline->definitions[i].name)) {
                kept[i] = true;
                keep_named(outline, outline->definitions[i].whole, kept);
            }
}

/* Directives other than #pragma stay, since their effect outlasts the function. */
static void blank_out(char *copy, const char *text, struct cto_span span) {
    for (struct cto_span item = item_at(span.begin); item.begin < span.end;
         item = item_at(item.end))
        if (*item.begin != '#' || cto_span_is(cto_token_at(item.begin + 1), "pragma"))
            for (const char *byte = item.begin; byte < item.end; byte++)
                copy[byte - text] = *byte == '\n' ? '\n' : ' ';
}

char *cto_outline_select(const struct cto_outline *outline,
                         bool (*keep)(const struct cto_definition *, const void *context),
                         const void *context) {
    bool *kept = calloc(outline->count + 1, sizeof *kept);
    char *copy = kept ? strdup(outline->text) : NULL;
    if (copy) {
        for (struct cto_span item = item_at(outline->text); *item.begin; item = item_at(item.end))
            if (*item.begin == '#' && cto_span_is(cto_token_at(item.begin + 1), "define"))
                keep_named(outline, item, kept);
        for (size_t i = 0; i < outline->count; i++)
            if (keep(&outline->definitions[i], context))
                keep_named(outline, outline->definitions[i].name, kept);
        for (size_t i = 0; i < outline->count; i++)
            if (!kept[i])
                blank_out(copy, outline->text, outline->definitions[i].whole);
    }
    free(kept);
    return copy;
}
