/* Copies the text declaration by declaration, and respells the few words that differ. */
#include "shared.h"

#include "outline.h"

#include <stdio.h>
#include <stdlib.h>

static const char *const same_types[] = {"signed", "unsigned", "char",   "short", "int",
                                         "long",   "float",    "double", "int2",  "int4",
                                         "uint2",  "uint4",    "float2", "float4"};

static const struct {
    const char *on_host, *in_kernels;
} other_types[] = {
    {"int8_t", "char"},     {"uint8_t", "uchar"},  {"int16_t", "short"},
    {"uint16_t", "ushort"}, {"int32_t", "int"},    {"uint32_t", "uint"},
    {"int64_t", "long"},    {"uint64_t", "ulong"}, {"size_t", "ulong"},
};

static const char *respelled(struct cto_span word) {
    for (size_t i = 0; i < sizeof other_types / sizeof *other_types; i++)
        if (cto_span_is(word, other_types[i].on_host))
            return other_types[i].in_kernels;
    return NULL;
}

bool cto_shared_knows_type(const char *word) {
    for (size_t i = 0; i < sizeof same_types / sizeof *same_types; i++)
        if (strcmp(word, same_types[i]) == 0)
            return true;
    return respelled(cto_span_of(word));
}

/* OpenCL gives vectors of three the size of four, and aligns those of 32 bytes more than CUDA does.
 * So a kernel must not build with one. */
static bool has_other_layout(struct cto_span word) {
    const struct cto_span element = {word.begin + (*word.begin == 'u'), word.end - 1};
    if (*element.end == '4')
        return cto_span_is(element, "long") || cto_span_is(element, "double");
    for (size_t i = 0; *element.end == '3' && i < sizeof same_types / sizeof *same_types; i++)
        if (cto_span_is(element, same_types[i]))
            return true;
    return false;
}

static void copy(FILE *output, const char *begin, const char *end) {
    for (struct cto_span word = cto_token_at(begin); word.begin < end;
         word = cto_token_at(word.end)) {
        const bool is_idle =
            cto_span_is(word, "long") && cto_span_is(cto_token_at(word.end), "long");
        fprintf(output, "%.*s", (int)(word.begin - begin), begin);
        if (is_idle || respelled(word))
            fputs(is_idle ? "" : respelled(word), output);
        else
            fprintf(output, "%.*s%s", cto_span_length(word), word.begin,
                    has_other_layout(word) ? "_has_another_layout_on_the_host" : "");
        begin = word.end;
    }
    fprintf(output, "%.*s", (int)(end - begin), begin);
}

/* The semicolon or, with `commas`, the comma that ends what starts at `text`; or the text's end. */
static struct cto_span end_of(const char *text, bool commas) {
    struct cto_span group = cto_group_at(text);
    while (!strchr(commas ? ";," : ";", *group.begin))
        group = cto_group_at(group.end);
    return group;
}

static const char *write_reals(FILE *output, struct cto_span type) {
    struct cto_span end = type;
    do {
        const struct cto_span name = cto_token_at(end.end), sign = cto_token_at(name.end);
        fprintf(output, "%s#define %.*s ((%.*s)(", *end.begin == ',' ? "\n" : "",
                cto_span_length(name), name.begin, cto_span_length(type), type.begin);
        end = end_of(sign.end, true);
        for (const char *byte = cto_skip_blanks(sign.end); byte < end.begin;) {
            const struct cto_span word = cto_token_at(byte);
            byte = cto_skip_blanks(word.end);
            fprintf(output, "%.*s%s", cto_span_length(word), word.begin,
                    byte > word.end ? " " : "");
        }
        fputs("))", output);
    } while (*end.begin == ',');
    /* The directive must end before the next declaration starts. */
    const char *next = cto_skip_blanks(end.end);
    fputs(memchr(end.end, '\n', (size_t)(next - end.end)) ? "" : "\n", output);
    return end.end;
}

/* Returns the end of what it has written. */
static const char *write_declaration(FILE *output, struct cto_span first) {
    struct cto_span type = first;
    bool is_constant = false;
    for (;; type = cto_token_at(type.end)) {
        const bool says_constant = cto_span_is(type, "const") || cto_span_is(type, "constexpr");
        if (!says_constant && !cto_span_is(type, "static") && !cto_span_is(type, "inline"))
            break;
        is_constant |= says_constant;
    }
    const struct cto_span name = cto_token_at(type.end), end = end_of(first.begin, false);
    const char after_name = *cto_token_at(name.end).begin;
    is_constant = is_constant && after_name == '=';
    if (is_constant && (cto_span_is(type, "float") || cto_span_is(type, "double")))
        return write_reals(output, type);
    if (is_constant && cto_span_is(type, "int")) {
        fputs("enum {", output);
        copy(output, type.end, end.begin);
        fputs(" };", output);
        return end.end;
    }
    copy(output, first.begin, end.end);
    const bool is_typedef = cto_span_is(first, "typedef");
    const struct cto_span keyword = is_typedef ? name : first, tag = cto_token_at(keyword.end);
    const struct cto_span body = cto_group_at(tag.end);
    if ((cto_span_is(keyword, "struct") || cto_span_is(keyword, "enum")) && *body.begin == '{' &&
        !cto_spans_equal(cto_token_at(body.end), tag))
        fprintf(output, " typedef %.*s %.*s;", (int)(tag.end - keyword.begin), keyword.begin,
                cto_span_length(tag), tag.begin);
    return end.end;
}

static bool is_defined_above(const char *text, struct cto_span name) {
    for (struct cto_span item = cto_item_at(text); item.end <= name.begin;
         item = cto_item_at(item.end)) {
        const struct cto_span word = cto_token_at(item.begin + 1);
        if (*item.begin == '#' && cto_span_is(word, "define") &&
            cto_spans_equal(cto_token_at(word.end), name))
            return true;
    }
    return false;
}

/* The host's build may define a macro that the kernels' does not. */
static void refuse_outside_tests(FILE *output, const char *text) {
    for (struct cto_span item = cto_item_at(text); *item.begin; item = cto_item_at(item.end)) {
        const struct cto_span word = cto_token_at(item.begin + 1);
        if (*item.begin != '#' ||
            (strncmp(word.begin, "if", 2) != 0 && strncmp(word.begin, "elif", 4) != 0))
            continue;
        for (struct cto_span name = cto_token_at(word.end); name.begin < item.end;
             name = cto_token_at(name.end))
            if (cto_is_name(name) && !cto_span_is(name, "defined") &&
                !cto_span_is(name, "CTO_EMBED_SHARED") && !is_defined_above(text, name))
                fprintf(
                    output,
                    "\n#error \"line %u tests %.*s, which may differ on the host; a shared header "
                    "can test only macros that it has defined\"\n",
                    cto_count_lines(text, name.begin) + 1, cto_span_length(name), name.begin);
    }
}

char *cto_shared_translate(const char *text) {
    char *result = NULL;
    size_t size;
    FILE *output = open_memstream(&result, &size);
    if (!output)
        return NULL;
    const char *whole = text;
    for (struct cto_span item = cto_item_at(text); *item.begin; item = cto_item_at(text)) {
        const bool is_embedding = cto_span_is(item, "CTO_EMBED_HEADER");
        const char *end = is_embedding ? cto_group_at(item.end).end : item.end;
        const bool is_kept = is_embedding || *item.begin == '#';
        fprintf(output, "%.*s", (int)((is_kept ? end : item.begin) - text), text);
        text = is_kept ? end : write_declaration(output, item);
    }
    refuse_outside_tests(output, whole);
    const bool failed = ferror(output);
    if (fclose(output) == 0 && !failed)
        return result;
    free(result);
    return NULL;
}
