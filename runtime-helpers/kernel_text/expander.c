/* Follows names from the wanted kernels, and writes the items that they reach in the files' order.
 *
 * One thing moves: a header or an instance may use what is declared only later, such as the struct
 * cto_variables of the file that includes it, and that is then written before its first user.
 * Within one file C's order holds, so a file that is plain OpenCL C keeps its meaning. */
#include "expander.h"

#include "items.h"
#include "library.h"
#include "outline.h"
#include "templates.h"

#include <stdlib.h>

struct cto_expander {
    struct cto_items read; /* its names are sorted by text, and then by item */
    bool is_unreadable;
    char **kernels;
    size_t kernel_count;
};

struct state {
    enum { UNREACHED, REACHED, WRITTEN } progress;
    char *instance; /* written out */
    bool is_function, is_due;
    int next_due;
};

struct expansion {
    struct cto_items *read;
    struct state *states; /* of each item */
    FILE *output;
    int position;  /* the item whose turn it is */
    int first_due; /* structs that written ones point to: a function may follow those pointers */
};

static int compare_spans(struct cto_span a, struct cto_span b) {
    const int longer = cto_span_length(a) - cto_span_length(b);
    return longer ? longer : memcmp(a.begin, b.begin, (size_t)cto_span_length(a));
}

static int compare_names(const void *left, const void *right) {
    const struct cto_name *a = left, *b = right;
    const int order = compare_spans(a->text, b->text);
    return order ? order : a->item - b->item;
}

static int compare_places(const void *left, const void *right) {
    const struct cto_name *a = left, *b = right;
    return a->item != b->item ? a->item - b->item : compare_spans(a->text, b->text);
}

/* The declaration of `text` after `previous`, or the first if that is NULL. Templates have names of
 * their own. */
static const struct cto_name *find_name(const struct cto_items *read, struct cto_span text,
                                        bool is_template, const struct cto_name *previous) {
    size_t low = previous ? (size_t)(previous - read->names) + 1 : 0;
    for (size_t high = previous ? low : read->name_count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (compare_spans(read->names[middle].text, text) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low < read->name_count && cto_spans_equal(read->names[low].text, text); low++)
        if ((read->names[low].kind == CTO_NAME_TEMPLATE) == is_template)
            return &read->names[low];
    return NULL;
}

static bool is_librarys(const struct cto_items *read, const struct cto_name *name) {
    return strcmp(read->items[name->item].path, CTO_LIBRARY_HEADER) == 0;
}

/* Drops the library's names that the project declares itself. The names are sorted. */
static void hide_library_names(struct cto_items *read) {
    size_t kept = 0;
    for (size_t first = 0, end = 0; first < read->name_count; first = end) {
        const struct cto_span text = read->names[first].text;
        bool is_own = false;
        for (; end < read->name_count && cto_spans_equal(read->names[end].text, text); end++)
            is_own |=
                read->names[end].kind != CTO_NAME_TEMPLATE && !is_librarys(read, &read->names[end]);
        for (size_t i = first; i < end; i++)
            if (!is_own || !is_librarys(read, &read->names[i]))
                read->names[kept++] = read->names[i];
    }
    read->name_count = kept;
}

/* Returns how many elements the list has, of which `elements` takes those that fit. */
static size_t split_list(struct cto_span list, struct cto_span *elements, size_t capacity) {
    size_t count = 0;
    for (bool goes_on = true; goes_on; count++) {
        struct cto_span group = cto_group_at(list.begin), element = {group.begin, group.begin};
        for (; group.begin < list.end && *group.begin != ','; group = cto_group_at(group.end))
            element.end = group.end;
        if (count < capacity)
            elements[count] = element;
        goes_on = group.begin < list.end;
        list.begin = group.end;
    }
    return count;
}

static const struct cto_item *template_of(struct cto_items *read, const struct cto_item *instance) {
    struct cto_span names[2] = {cto_span_of(""), cto_span_of("")};
    split_list(instance->list, names, 2);
    const struct cto_name *found = find_name(read, names[1], true, NULL);
    if (!found || find_name(read, names[1], true, found)) {
        cto_items_fail(read, instance, instance->text.begin, "%s template is named '%.*s'",
                       found ? "more than one" : "no", cto_span_length(names[1]), names[1].begin);
        return NULL;
    }
    return &read->items[found->item];
}

static enum cto_name_kind kind_of_instances(const struct cto_item *template) {
    const struct cto_span body = template->body;
    for (struct cto_span token = cto_token_at(body.begin);
         token.begin < body.end && *token.begin != '{'; token = cto_token_at(token.end)) {
        if (cto_is_kernel_keyword(token))
            return CTO_NAME_KERNEL;
        if (cto_spans_equal(token, cto_token_at(template->list.begin)) &&
            *cto_skip_blanks(token.end) == '(')
            return CTO_NAME_FUNCTION;
    }
    return CTO_NAME_DATA;
}

static bool list_kernels(struct cto_expander *expander) {
    const struct cto_items *read = &expander->read;
    struct cto_name *kernels = calloc(read->name_count + 1, sizeof *kernels);
    size_t count = 0;
    for (size_t i = 0; kernels && i < read->name_count; i++)
        if (read->names[i].kind == CTO_NAME_KERNEL &&
            !(count && cto_spans_equal(kernels[count - 1].text, read->names[i].text)))
            kernels[count++] = read->names[i];
    bool is_listed = kernels && (expander->kernels = (char **)calloc(count + 1, sizeof(char *)));
    if (is_listed)
        qsort(kernels, count, sizeof *kernels, compare_places);
    for (size_t i = 0; is_listed && i < count; i++)
        is_listed = (expander->kernels[expander->kernel_count++] =
                         strndup(kernels[i].text.begin, (size_t)cto_span_length(kernels[i].text)));
    free(kernels);
    return is_listed;
}

struct cto_expander *cto_expander_create(const char *name, const char *text,
                                         cto_header_finder *find, void *context) {
    struct cto_expander *expander = calloc(1, sizeof *expander);
    if (!expander)
        return NULL;
    struct cto_items *read = &expander->read;
    cto_items_read(read, name, text, find, context);
    if (*read->error)
        read->name_count = 0;
    if (read->name_count)
        qsort(read->names, read->name_count, sizeof *read->names, compare_names);
    hide_library_names(read);
    for (size_t i = 0; i < read->name_count; i++) {
        const struct cto_item *item = &read->items[read->names[i].item];
        const struct cto_item *template = item->is_instance ? template_of(read, item) : NULL;
        if (template)
            read->names[i].kind = kind_of_instances(template);
    }
    expander->is_unreadable = *read->error;
    if (list_kernels(expander))
        return expander;
    cto_expander_destroy(expander);
    return NULL;
}

void cto_expander_destroy(struct cto_expander *expander) {
    if (!expander)
        return;
    for (size_t i = 0; i < expander->kernel_count; i++)
        free(expander->kernels[i]);
    free((void *)expander->kernels);
    cto_items_free(&expander->read);
    free(expander);
}

const char *const *cto_expander_kernels(const struct cto_expander *expander) {
    return (const char *const *)expander->kernels;
}

bool cto_expander_has_kernel(const struct cto_expander *expander, const char *name) {
    const struct cto_name *found = NULL;
    while ((found = find_name(&expander->read, cto_span_of(name), false, found)))
        if (found->kind == CTO_NAME_KERNEL)
            return true;
    return false;
}

const char *cto_expander_error(const struct cto_expander *expander) {
    return *expander->read.error ? expander->read.error : "out of memory";
}

/* The instance's own name is the argument for the template's. NULL after an error. */
static char *write_out(struct cto_items *read, const struct cto_item *instance) {
    const struct cto_item *template = template_of(read, instance);
    enum { MOST = CTO_MOST_TEMPLATE_PARAMETERS };
    struct cto_bindings bindings;
    struct cto_span given[MOST + 1];
    bindings.count = split_list(template->list, bindings.parameters, MOST);
    const size_t count = split_list(instance->list, given, MOST + 1) - 1;
    if (bindings.count > MOST) {
        cto_items_fail(read, template, template->text.begin, "a template has at most %d parameters",
                       MOST - 1);
        return NULL;
    }
    if (count != bindings.count) {
        cto_items_fail(read, instance, instance->text.begin,
                       "the template %.*s takes %zu arguments, and this instance gives %zu",
                       cto_span_length(given[1]), given[1].begin, bindings.count - 1, count - 1);
        return NULL;
    }
    for (size_t i = 0; i < count; i++)
        bindings.arguments[i] = given[i ? i + 1 : 0];
    char *text = NULL;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    const char *place = template->text.begin;
    const char *error =
        stream ? cto_template_write(stream, template->body, &bindings, &place) : NULL;
    if (!stream || fclose(stream) != 0)
        error = "out of memory";
    if (!error)
        return text;
    cto_items_fail(read, template, place, "%s, for %.*s", error, cto_span_length(given[0]),
                   given[0].begin);
    free(text);
    return NULL;
}

static struct cto_span text_of(const struct expansion *expansion, int item) {
    const char *instance = expansion->states[item].instance;
    return instance ? cto_span_of(instance) : expansion->read->items[item].text;
}

typedef void use_handler(struct expansion *expansion, int user, const struct cto_name *first,
                         const struct cto_name *used);

static bool has_end(struct cto_span name, struct cto_span part, bool is_prefix) {
    const int length = cto_span_length(part);
    return cto_is_name(part) && cto_span_length(name) > length &&
           memcmp(is_prefix ? name.begin : name.end - length, part.begin, (size_t)length) == 0;
}

/* A macro that pastes may make any name that starts or ends as it says. */
static void visit_pasted(struct expansion *expansion, int user, struct cto_span prefix,
                         struct cto_span suffix, use_handler *handle) {
    const struct cto_items *read = expansion->read;
    for (size_t i = 0; i < read->name_count; i++) {
        const struct cto_name *name = &read->names[i];
        if (name->kind != CTO_NAME_TEMPLATE && name->kind != CTO_NAME_KERNEL &&
            (has_end(name->text, prefix, true) || has_end(name->text, suffix, false)))
            handle(expansion, user, name, name);
    }
}

/* Those of the macro that `text` defines, if it is one. */
static struct cto_span macro_parameters(struct cto_span text) {
    const struct cto_span word = cto_token_at(text.begin + (*text.begin == '#'));
    const char *open = cto_token_at(word.end).end;
    return *text.begin == '#' && cto_span_is(word, "define") && *open == '(' ? cto_group_at(open)
                                                                             : cto_span_of("");
}

static bool lists(struct cto_span list, struct cto_span name) {
    struct cto_span token = cto_token_at(list.begin);
    while (token.begin < list.end && !cto_spans_equal(token, name))
        token = cto_token_at(token.end);
    return token.begin < list.end;
}

/* An instance may stand between a struct's first declaration and its definition. The first will do
 * only for a pointer that is not followed. */
static bool needs_definition(const struct expansion *expansion, int user, struct cto_span name) {
    const char *instance = expansion->states[user].instance, *next = cto_skip_blanks(name.end);
    return instance && *next != '(' && (*next != '*' || strstr(instance, "->"));
}

/* A local variable may share its name with a function, which is used only where it is called or
 * where a macro may call it. */
static void visit_uses(struct expansion *expansion, int user, use_handler *handle) {
    const struct cto_span text = text_of(expansion, user);
    const struct cto_span parameters = macro_parameters(text);
    const char *macro_end = text.begin;
    struct cto_span previous = cto_span_of("");
    for (struct cto_span token = cto_token_at(text.begin); token.begin < text.end;
         previous = token, token = cto_token_at(token.end)) {
        if (*token.begin == '#' && token.begin >= macro_end)
            macro_end = cto_item_at(token.begin).end;
        else if (*token.begin == '#' && *token.end == '#')
            visit_pasted(expansion, user, previous, cto_token_at(token.end + 1), handle);
        const struct cto_name *first = cto_is_name(token) && !lists(parameters, token)
                                           ? find_name(expansion->read, token, false, NULL)
                                           : NULL;
        bool is_own = false; /* what follows a struct under its name are its assertions */
        for (const struct cto_name *name = first; name;
             name = find_name(expansion->read, token, false, name)) {
            const bool is_called = *cto_skip_blanks(token.end) == '(';
            is_own |= name->item == user;
            if (name->kind == CTO_NAME_MACRO && is_called && token.begin >= macro_end)
                macro_end = cto_group_at(token.end).end;
            if (name->kind == CTO_NAME_MACRO ||
                (!cto_selects_member(text, previous) &&
                 (name->kind == CTO_NAME_DATA || is_called || token.begin < macro_end)))
                handle(expansion, user,
                       !is_own && needs_definition(expansion, user, token) ? name : first, name);
        }
    }
}

static void reach(struct expansion *expansion, int item);

static void reach_used(struct expansion *expansion, int user, const struct cto_name *first,
                       const struct cto_name *used) {
    (void)user, (void)first;
    expansion->states[used->item].is_function |= used->kind >= CTO_NAME_FUNCTION;
    reach(expansion, used->item);
}

static void reach(struct expansion *expansion, int item) {
    struct state *state = &expansion->states[item];
    const struct cto_item *read = &expansion->read->items[item];
    if (state->progress != UNREACHED)
        return;
    state->progress = REACHED;
    if (!read->is_instance || (state->instance = write_out(expansion->read, read)))
        visit_uses(expansion, item, reach_used);
}

static void write_item(struct expansion *expansion, int item);

static void write_needed(struct expansion *expansion, int user, const struct cto_name *first,
                         const struct cto_name *used) {
    const struct cto_item *from = &expansion->read->items[user];
    const struct cto_item *to = &expansion->read->items[used->item];
    const bool may_move = from->path != to->path || from->is_instance || to->is_instance;
    struct state *state = &expansion->states[used->item];
    if (used->item < user || (first->item > user && may_move)) {
        write_item(expansion, used->item);
    } else if (used->kind == CTO_NAME_DATA && first->item < user && !state->is_due &&
               (may_move || user != expansion->position)) {
        state->is_due = true;
        state->next_due = expansion->first_due;
        expansion->first_due = used->item;
    }
}

static void write_mark(FILE *output, const char *path, unsigned line) {
    fprintf(output, "#line %u \"", line);
    for (; *path; path++)
        fputc(strchr("\"\\\r\n", *path) ? '_' : *path, output);
    fputs("\"\n", output);
}

static void write_item(struct expansion *expansion, int item) {
    if (item == CTO_NO_ITEM || expansion->states[item].progress != REACHED)
        return;
    expansion->states[item].progress = WRITTEN;
    const struct cto_item *read = &expansion->read->items[item];
    if (read->undefines && item > expansion->position)
        cto_items_fail(expansion->read, read, read->text.begin,
                       "a header or an instance above this #undef uses what is declared below it");
    write_item(expansion, read->previous_kept);
    visit_uses(expansion, item, write_needed);
    while (expansion->states[item].is_function && expansion->first_due != CTO_NO_ITEM) {
        const int due = expansion->first_due;
        expansion->first_due = expansion->states[due].next_due;
        write_item(expansion, due);
    }

    const struct cto_span text = text_of(expansion, item);
    const struct cto_item *source = read->is_instance ? template_of(expansion->read, read) : read;
    const char *start = read->is_instance ? source->body.begin : source->text.begin;
    write_mark(expansion->output, source->path,
               source->line + cto_count_lines(source->text.begin, start));
    fprintf(expansion->output, "%.*s\n", cto_span_length(text), text.begin);
}

static void expand(struct expansion *expansion, const char *const *names) {
    const struct cto_items *read = expansion->read;
    for (; *names; names++)
        for (const struct cto_name *name = NULL;
             (name = find_name(read, cto_span_of(*names), false, name));)
            reach_used(expansion, CTO_NO_ITEM, name, name);
    for (int item = 0; item < (int)read->item_count; item++)
        if (read->items[item].is_kept)
            reach(expansion, item);
    /* No macro of the owner's may meet the runtime's headers, which see the file's settings. */
    for (int is_header = 0; is_header < 2; is_header++)
        for (int item = 0; item < (int)read->item_count; item++)
            if (read->items[item].is_opening &&
                (read->items[item].path != read->files[0].path) == is_header)
                write_item(expansion, item);
    for (; expansion->position < (int)read->item_count && !*read->error; expansion->position++)
        write_item(expansion, expansion->position);
}

char *cto_expand(struct cto_expander *expander, const char *const *names) {
    if (expander->is_unreadable)
        return NULL;
    struct cto_items *read = &expander->read;
    *read->error = '\0';
    char *text = NULL;
    size_t size;
    struct expansion expansion = {read, calloc(read->item_count + 1, sizeof(struct state)),
                                  open_memstream(&text, &size), 0, CTO_NO_ITEM};
    if (expansion.states && expansion.output)
        expand(&expansion, names);
    const bool is_written = expansion.output && fclose(expansion.output) == 0 && expansion.states;
    for (size_t i = 0; expansion.states && i < read->item_count; i++)
        free(expansion.states[i].instance);
    free(expansion.states);
    if (is_written && !*read->error)
        return text;
    free(text);
    return NULL;
}
