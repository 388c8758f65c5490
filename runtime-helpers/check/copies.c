/* Edited host code may not even compile, so its definitions are found by their brackets. Taking in
 * too much, such as an overload, can only raise a false alarm. */
#include "copies.h"

#include "../kernel_text/derived.h"
#include "../kernel_text/items.h"
#include "../kernel_text/outline.h"
#include "../kernel_text/shared.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { DIGEST_LENGTH = 16 };

char *cto_read_text(const char *path) {
    FILE *file = fopen(path, "rb");
    char *text = NULL;
    size_t size = 0;
    const bool is_read = file && getdelim(&text, &size, '\0', file) >= 0;
    if (file)
        fclose(file);
    if (is_read)
        return text;
    free(text);
    return NULL;
}

/* Where one of `names` ends, if the tokens from `text` on spell it. Else NULL. */
static const char *after_name(const char *text, const char *names) {
    for (const char *name = names; *name; name += *name == ' ') {
        const char *last = name + strcspn(name, " "), *end = text;
        for (struct cto_span token = cto_token_at(end);
             *token.begin && strncmp(name, token.begin, (size_t)cto_span_length(token)) == 0 &&
             name + cto_span_length(token) <= last;
             token = cto_token_at(end)) {
            name += cto_span_length(token);
            end = token.end;
        }
        if (name == last)
            return end;
        name = last;
    }
    return NULL;
}

static uint64_t with_span(uint64_t digest, struct cto_span span) {
    return (digest * 0x100000001b3) ^ cto_span_digest(span);
}

/* The runtime's headers are no concern of the reader's, and may stand inside an #if. */
static const char *empty_header(const char *path, void *context) {
    (void)context;
    return strstr(path, ".clh") || strstr(path, CTO_SHARED_SUFFIX) ? "" : NULL;
}

/* An instance's text is its template's too. */
static uint64_t with_item(uint64_t digest, const struct cto_items *items, int index) {
    const struct cto_item *item = &items->items[index];
    if (item->is_instance) {
        const struct cto_span comma = cto_token_at(cto_token_at(item->list.begin).end);
        for (size_t i = 0; i < items->name_count; i++)
            if (items->names[i].kind == CTO_NAME_TEMPLATE &&
                (size_t)items->names[i].item < items->item_count &&
                cto_spans_equal(items->names[i].text, cto_token_at(comma.end)))
                digest = with_span(digest, items->items[items->names[i].item].text);
    }
    return with_span(digest, item->text);
}

static uint64_t digest_in_kernels(const char *text, const char *names) {
    struct cto_items items;
    cto_items_read(&items, "", text, empty_header, NULL);
    uint64_t digest = 0;
    for (size_t i = 0; i < items.name_count && (size_t)items.names[i].item < items.item_count; i++)
        if (after_name(items.names[i].text.begin, names) == items.names[i].text.end)
            digest = with_item(digest, &items, items.names[i].item);
    cto_items_free(&items);
    return digest;
}

/* The end of a function's definition, given the end of its name. NULL for any other mention. */
static const char *definition_end(const char *text) {
    struct cto_span group = cto_group_at(text);
    for (int depth = *group.begin == '<'; depth > 0 && !strchr(";{)", *group.begin);) {
        group = cto_group_at(group.end);
        depth += (*group.begin == '<') - (*group.begin == '>');
        group = depth ? group : cto_group_at(group.end);
    }
    if (*group.begin != '(')
        return NULL;
    bool has_initializers = false, has_result = false;
    for (struct cto_span previous = group; *group.begin; previous = group) {
        group = cto_group_at(group.end);
        has_result |= strncmp(group.begin, "->", 2) == 0 || cto_span_is(group, "requires");
        has_initializers |= *group.begin == ':' && !has_result;
        if (*group.begin == '{' && (!has_initializers || strchr("({.#", *previous.begin)))
            return group.end;
        if (strchr(";)]}", *group.begin) ||
            !(has_initializers || has_result || cto_is_name(group) || strchr("&([#", *group.begin)))
            break;
    }
    return NULL;
}

/* The lexer is one for OpenCL C, where the mark in 1'000 would open a literal. */
static void hide_digit_separators(char *text) {
    for (struct cto_span token = cto_token_at(text); *token.begin;) {
        const bool goes_on = isdigit((unsigned char)*token.begin) && *token.end == '\'';
        if (goes_on)
            text[token.end - text] = '_';
        token = cto_token_at(goes_on ? token.begin : token.end);
    }
}

static bool is_access_label(struct cto_span word) {
    return cto_span_is(word, "public") || cto_span_is(word, "protected") ||
           cto_span_is(word, "private");
}

static uint64_t digest_on_host(const char *file, const char *names) {
    char *text = strdup(file + (strncmp(file, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0));
    if (!text)
        return 0;
    hide_digit_separators(text);
    uint64_t digest = 0;
    const char *statement = text;
    for (struct cto_span item = cto_item_at(text); *item.begin; item = cto_item_at(item.end)) {
        const struct cto_span word = cto_token_at(item.begin + 1);
        const char *name_end = *item.begin == '#' ? NULL : after_name(item.begin, names);
        const char *end = name_end ? definition_end(name_end) : NULL;
        if (*item.begin == '#' && cto_span_is(word, "define") && after_name(word.end, names))
            digest = with_span(digest, item);
        if (end)
            digest = with_span(digest, (struct cto_span){statement, item.end = end});
        if (end || strchr("#;{}(,", *item.begin))
            statement = item.end;
        else if (is_access_label(item))
            statement = cto_token_at(item.end).end;
    }
    free(text);
    return digest;
}

uint64_t cto_copy_digest(const char *path, const char *text, const char *names) {
    const char *extension = strrchr(path, '.');
    return extension && (strcmp(extension, ".cl") == 0 || strcmp(extension, ".clh") == 0)
               ? digest_in_kernels(text, names)
               : digest_on_host(text, names);
}

char *cto_copies_find(const char *kernel_file) {
    char *folder = realpath(kernel_file, NULL), path[PATH_MAX];
    bool is_found = false;
    for (char *slash; folder && !is_found && (slash = strrchr(folder, '/'));) {
        *slash = '\0';
        snprintf(path, sizeof path, "%s/" CTO_COPIES_NAME, folder);
        is_found = access(path, F_OK) == 0;
    }
    free(folder);
    return is_found ? strdup(path) : NULL;
}

struct list {
    const char *path;
    int root_length; /* of the part of `path` that names the out-root */
    bool accepts, has_changed;
};

struct copy {
    char path[PATH_MAX];
    struct cto_span name; /* the first */
    uint64_t digest;      /* 0 if it is gone */
};

/* False for a line that lists no copy. */
static bool read_copy(const struct list *list, const char *line, struct copy *copy) {
    const char *end = line + strcspn(line, "\r\n"), *path = line + strcspn(line, "\t") + 1;
    const char *names = path < end ? path + strcspn(path, "\t") + 1 : end;
    if (names >= end || path != line + DIGEST_LENGTH + 1)
        return false;
    snprintf(copy->path, sizeof copy->path, "%.*s/%.*s", list->root_length, list->path,
             (int)(names - 1 - path), path);
    copy->name = (struct cto_span){names, names + strcspn(names, " \r\n")};
    char *text = cto_read_text(copy->path), *all = strndup(names, (size_t)(end - names));
    copy->digest = text && all ? cto_copy_digest(copy->path, text, all) : 0;
    free(text);
    free(all);
    return true;
}

static char *next_line(char *line) {
    line += strcspn(line, "\n");
    return line + (*line == '\n');
}

static bool compare_paragraph(struct list *list, char *first, const char *end) {
    struct copy copy, changed = {0}, same = {0}, gone = {0};
    for (char *line = first; line < end; line = next_line(line))
        if (read_copy(list, line, &copy))
            *(!copy.digest                              ? &gone
              : copy.digest == strtoull(line, NULL, 16) ? &same
                                                        : &changed) = copy;
    if (*gone.path && (changed.digest || same.digest))
        fprintf(stderr,
                "%s: warning: '%.*s' is no longer here, so it is not compared with its copy in %s; "
                "correct or delete its line in %s\n",
                gone.path, cto_span_length(gone.name), gone.name.begin,
                changed.digest ? changed.path : same.path, list->path);
    if (changed.digest && same.digest && !list->accepts) {
        fprintf(stderr,
                "%s: error: '%.*s' was edited, but not its copy '%.*s' in %s; edit that too, or if "
                "they are meant to differ, run `cutover refresh --accept-copies \"%.*s\"`\n",
                changed.path, cto_span_length(changed.name), changed.name.begin,
                cto_span_length(same.name), same.name.begin, same.path, list->root_length,
                list->path);
        return false;
    }
    for (char *line = first; changed.digest && line < end; line = next_line(line))
        if (read_copy(list, line, &copy) && copy.digest) {
            snprintf(line, DIGEST_LENGTH + 1, "%016" PRIx64, copy.digest);
            line[DIGEST_LENGTH] = '\t';
            list->has_changed = true;
        }
    return true;
}

/* Several builds may do so at once, and a tree that cannot be written still builds. */
static void store(const char *path, const char *text) {
    char fresh[PATH_MAX + 32];
    snprintf(fresh, sizeof fresh, "%s.%ld", path, (long)getpid());
    FILE *file = fopen(fresh, "wbx");
    const bool is_written = file && fputs(text, file) >= 0;
    if (file && fclose(file) == 0 && is_written && rename(fresh, path) == 0)
        return;
    fprintf(stderr,
            "%s: warning: cannot be updated (%s), so the next edit of only one copy may pass\n",
            path, strerror(errno));
    if (file)
        remove(fresh);
}

bool cto_copies_compare(const char *path, bool accepts) {
    struct list list = {path, (int)(strlen(path) - strlen("/" CTO_COPIES_NAME)), accepts, false};
    char *text = cto_read_text(path);
    bool agree = true;
    for (char *first = text, *end; first && *first; first = next_line(end)) {
        for (end = first; !strchr("\r\n", *end);)
            end = next_line(end);
        agree &= compare_paragraph(&list, first, end);
    }
    if (list.has_changed)
        store(path, text);
    free(text);
    return agree;
}
