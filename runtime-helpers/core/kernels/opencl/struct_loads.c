/* Types are not known here. The comma changes nothing for a number or a vector, so it goes before
 * any argument that may reach memory and whose parameter is no pointer. */
#include "core/kernels/opencl/struct_loads.h"

#include "kernel_text/outline.h"

#include <stdlib.h>

struct writer {
    const struct cto_outline *outline;
    FILE *stream;
    const char *copied;
};

static void insert(struct writer *writer, const char *place, const char *text) {
    fprintf(writer->stream, "%.*s%s", (int)(place - writer->copied), writer->copied, text);
    writer->copied = place;
}

/* An argument has the shape of a parameter. A macro may stand for several, though. */
static bool match(struct cto_span arguments, struct cto_span parameters) {
    if (memchr(arguments.begin, '#', (size_t)cto_span_length(arguments)))
        return false;
    struct cto_parameter unused;
    while (cto_outline_next_parameter(&arguments, &unused))
        if (!cto_outline_next_parameter(&parameters, &unused))
            return false;
    return !cto_outline_next_parameter(&parameters, &unused);
}

static bool may_reach_memory(struct cto_span argument) {
    for (const char *at = argument.begin; at < argument.end; at++)
        if (strchr("[*>(", *at))
            return true;
    return false;
}

static void write_code(struct writer *writer, struct cto_span code);

static void write_arguments(struct writer *writer, struct cto_span arguments,
                            struct cto_span parameters) {
    struct cto_parameter argument, parameter;
    while (cto_outline_next_parameter(&arguments, &argument) &&
           cto_outline_next_parameter(&parameters, &parameter)) {
        const bool is_loaded = !parameter.is_pointer && may_reach_memory(argument.whole);
        insert(writer, argument.whole.begin, is_loaded ? "((void)0, " : "");
        write_code(writer, argument.whole);
        insert(writer, argument.whole.end, is_loaded ? ")" : "");
    }
}

static size_t count_pointers(struct cto_span parameters) {
    size_t count = 0;
    for (struct cto_parameter parameter; cto_outline_next_parameter(&parameters, &parameter);)
        count += parameter.is_pointer;
    return count;
}

/* Of overloads, the one that takes the most by value. The comma does a pointer no harm. */
static const struct cto_definition *find_callee(const struct cto_outline *outline,
                                                struct cto_span name, struct cto_span arguments) {
    const struct cto_definition *found = NULL;
    for (size_t i = 0; i < outline->count; i++) {
        const struct cto_definition *function = &outline->definitions[i];
        if (cto_spans_equal(function->name, name) && match(arguments, function->parameters) &&
            (!found || count_pointers(function->parameters) < count_pointers(found->parameters)))
            found = function;
    }
    return found;
}

static void write_code(struct writer *writer, struct cto_span code) {
    struct cto_span previous = cto_span_of("");
    for (struct cto_span item = cto_item_at(code.begin); item.begin < code.end;
         previous = item, item = cto_item_at(item.end)) {
        if (*item.begin != '(' || !cto_is_name(previous))
            continue;
        const struct cto_span group = cto_group_at(item.begin);
        const struct cto_span arguments = {group.begin + 1, group.end - 1};
        const struct cto_definition *callee =
            group.end <= code.end && *arguments.end == ')'
                ? find_callee(writer->outline, previous, arguments)
                : NULL;
        if (callee) {
            write_arguments(writer, arguments, callee->parameters);
            item = group;
        }
    }
}

bool cto_write_with_loaded_arguments(FILE *stream, const char *text) {
    struct cto_outline outline;
    const bool was_read = cto_outline_read(&outline, text);
    struct writer writer = {&outline, stream, text};
    for (size_t i = 0; was_read && i < outline.count; i++)
        write_code(&writer, (struct cto_span){outline.definitions[i].body,
                                              outline.definitions[i].whole.end});
    fputs(writer.copied, stream);
    free(outline.definitions);
    return was_read;
}
