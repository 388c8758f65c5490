/* Copies a template's body token by token, with the blanks and comments between them. */
#include "templates.h"

#include "outline.h"

enum { DEEPEST_NESTING = 64 };

struct branch {
    bool is_ours;   /* and not left for the driver */
    bool is_taken;  /* this one, and all around it */
    bool was_taken; /* or can no longer be */
};

struct writer {
    FILE *output;
    const struct cto_bindings *bindings;
    struct branch branches[DEEPEST_NESTING + 1];
    int depth;
    const char *error, *place;
};

const struct cto_span *cto_bindings_find(const struct cto_bindings *bindings,
                                         struct cto_span token) {
    for (size_t i = 0; i < bindings->count && cto_is_name(token); i++)
        if (cto_spans_equal(bindings->parameters[i], token))
            return &bindings->arguments[i];
    return NULL;
}

static void write_span(FILE *output, const char *begin, const char *end) {
    fwrite(begin, 1, (size_t)(end - begin), output);
}

static void write_line_breaks(FILE *output, const char *begin, const char *end) {
    for (unsigned count = cto_count_lines(begin, end); count; count--)
        fputc('\n', output);
}

/* On one line. __private is what no address space means, and fewer places accept the word. */
static void write_argument(FILE *output, struct cto_span argument) {
    const char *written = argument.begin;
    for (struct cto_span token = cto_token_at(written);
         token.begin < argument.end && !cto_span_is(argument, "__private");
         written = token.end, token = cto_token_at(written)) {
        if (token.begin > written)
            fputc(' ', output);
        write_span(output, token.begin, token.end < argument.end ? token.end : argument.end);
    }
}

static bool pastes(const char *text) { return text[0] == '#' && text[1] == '#'; }

/* Within a name, half_ is half and 32u is 32. */
static struct cto_span as_part_of_name(struct cto_span argument) {
    const char *suffix = isdigit((unsigned char)*argument.begin) ? "uUlL" : "_";
    while (cto_span_length(argument) > 1 && strchr(suffix, argument.end[-1]))
        argument.end--;
    return argument;
}

/* Writes what starts with `token`, and returns its end. */
static const char *write_token(const struct writer *writer, struct cto_span token, bool is_member,
                               bool is_pasted) {
    const struct cto_span *argument = is_member ? NULL : cto_bindings_find(writer->bindings, token);
    if (argument) {
        write_argument(writer->output, is_pasted ? as_part_of_name(*argument) : *argument);
        return token.end;
    }
    if (cto_span_is(token, "CTO_STRING")) {
        const struct cto_span group = cto_group_at(token.end);
        if (*group.begin == '(' &&
            (argument = cto_bindings_find(writer->bindings, cto_token_at(group.begin + 1)))) {
            fputc('"', writer->output);
            write_argument(writer->output, *argument);
            fputc('"', writer->output);
            write_line_breaks(writer->output, token.begin, group.end);
            return group.end;
        }
    }
    write_span(writer->output, token.begin, token.end);
    return token.end;
}

static void write_text(struct writer *writer, struct cto_span text, bool is_directive);

/* CTO_IF(condition, text), from `start`, which is the comma before it if there is one. Returns the
 * end. */
static const char *write_optional(struct writer *writer, const char *start,
                                  struct cto_span marker) {
    const struct cto_span list = cto_group_at(marker.end);
    struct cto_span comma = cto_group_at(list.begin + (*list.begin == '('));
    while (comma.begin < list.end && *comma.begin != ',')
        comma = cto_group_at(comma.end);
    bool holds = false;
    const char *error = *list.begin != '(' || comma.begin >= list.end - 1
                            ? "CTO_IF takes a condition and some text"
                            : cto_condition_evaluate((struct cto_span){list.begin + 1, comma.begin},
                                                     writer->bindings, &holds);
    if (error) {
        writer->error = error;
        writer->place = marker.begin;
    } else if (holds) {
        write_span(writer->output, start, marker.begin);
        write_line_breaks(writer->output, marker.begin, comma.end);
        write_text(writer, (struct cto_span){comma.end, list.end - 1}, false);
    } else {
        write_line_breaks(writer->output, start, list.end);
    }
    return list.end;
}

static void write_text(struct writer *writer, struct cto_span text, bool is_directive) {
    if (!writer->branches[writer->depth].is_taken) {
        write_line_breaks(writer->output, text.begin, text.end);
        return;
    }
    const char *written = text.begin;
    struct cto_span previous = cto_span_of("");
    for (struct cto_span token = cto_token_at(written); token.begin < text.end;
         previous = token, token = cto_token_at(written)) {
        const bool is_pasted =
            !is_directive && (pastes(token.begin) || pastes(cto_skip_blanks(token.end)));
        if (pastes(token.begin) && is_pasted)
            token = cto_token_at(token.begin + 2);
        else
            write_span(writer->output, written, token.begin);
        if (token.begin >= text.end)
            return;
        const struct cto_span marker = *token.begin == ',' ? cto_token_at(token.end) : token;
        written = marker.begin < text.end && cto_span_is(marker, "CTO_IF")
                      ? write_optional(writer, token.begin, marker)
                      : write_token(writer, token, cto_selects_member(text, previous), is_pasted);
    }
    if (written < text.end)
        write_span(writer->output, written, text.end);
}

static bool names_parameter(const struct cto_bindings *bindings, struct cto_span text) {
    for (struct cto_span token = cto_token_at(text.begin); token.begin < text.end;
         token = cto_token_at(token.end))
        if (cto_bindings_find(bindings, token))
            return true;
    return false;
}

static const char *enter_branch(struct writer *writer, struct cto_span word,
                                struct cto_span condition) {
    struct branch *branch = &writer->branches[writer->depth];
    bool holds = !branch->was_taken;
    const char *error = holds && !cto_span_is(word, "else")
                            ? cto_condition_evaluate(condition, writer->bindings, &holds)
                            : NULL;
    branch->is_taken = holds;
    branch->was_taken |= holds;
    return error;
}

static const char *write_directive(struct writer *writer, struct cto_span directive) {
    const struct cto_span word = cto_token_at(directive.begin + 1);
    const struct cto_span condition = {word.end, directive.end};
    const bool opens = strncmp(word.begin, "if", 2) == 0, closes = cto_span_is(word, "endif");
    const bool continues = cto_span_is(word, "elif") || cto_span_is(word, "else");
    const bool has_parameter = (opens || continues) && names_parameter(writer->bindings, condition);
    if (opens && writer->depth == DEEPEST_NESTING)
        return "this #if is nested too deeply";
    if ((continues || closes) && !writer->depth)
        return "this directive has no #if in the template";
    if (opens) {
        const bool is_live = writer->branches[writer->depth].is_taken;
        writer->branches[++writer->depth] =
            (struct branch){has_parameter && cto_span_is(word, "if"), is_live, !is_live};
    }
    const bool is_ours = (opens || continues || closes) && writer->branches[writer->depth].is_ours;
    if (has_parameter && !is_ours)
        return "only an #if that names a parameter, and its #elif, can test one";
    if (is_ours)
        write_line_breaks(writer->output, directive.begin, directive.end);
    else
        write_text(writer, directive, true);
    writer->depth -= closes;
    return is_ours && !closes ? enter_branch(writer, word, condition) : NULL;
}

const char *cto_template_write(FILE *output, struct cto_span body,
                               const struct cto_bindings *bindings, const char **place) {
    struct writer writer = {output, bindings, {{.is_taken = true}}, 0, NULL, NULL};
    const char *written = body.begin;
    for (struct cto_span token = cto_token_at(written); token.begin < body.end;
         token = cto_token_at(token.end)) {
        if (pastes(token.begin)) {
            token.end++;
        } else if (*token.begin == '#') {
            *place = token.begin;
            token = cto_item_at(token.begin);
            write_text(&writer, (struct cto_span){written, token.begin}, false);
            const char *error = write_directive(&writer, token);
            if (error)
                return error;
            written = token.end;
        }
    }
    write_text(&writer, (struct cto_span){written, body.end}, false);
    *place = writer.error ? writer.place : body.end;
    return writer.depth ? "an #if in this template lacks its #endif" : writer.error;
}
