/* Decides the #if of a template. The preprocessor would take every name for zero, and so find all
 * types equal; here a name is never a number. */
#include "outline.h"
#include "templates.h"

#include <stdlib.h>

enum { DEEPEST_NESTING = 64 };

struct value {
    struct cto_span name; /* of anything but a number */
    long long number;
};

struct parser {
    struct cto_span rest;
    const struct cto_bindings *bindings;
    const char *error;
    int depth;
};

enum operation {
    OR,
    AND,
    EQUAL,
    UNEQUAL,
    AT_MOST,
    AT_LEAST,
    LESS,
    MORE,
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    REMAINDER,
    OPERATOR_COUNT
};

static const struct {
    const char *spelling;
    int level;
} operators[OPERATOR_COUNT] = {{"||", 1}, {"&&", 2}, {"==", 3}, {"!=", 3}, {"<=", 4},
                               {">=", 4}, {"<", 4},  {">", 4},  {"+", 5},  {"-", 5},
                               {"*", 6},  {"/", 6},  {"%", 6}};

static struct value fail(struct parser *parser, const char *error) {
    if (!parser->error)
        parser->error = error;
    parser->rest.begin = parser->rest.end;
    return (struct value){0};
}

static bool accept(struct parser *parser, const char *spelling) {
    const char *next = cto_skip_blanks(parser->rest.begin);
    if (next >= parser->rest.end || strncmp(next, spelling, strlen(spelling)) != 0)
        return false;
    parser->rest.begin = next + strlen(spelling);
    return true;
}

static long long number_of(struct parser *parser, struct value value) {
    if (value.name.begin)
        fail(parser, "this condition takes a name for a number; only == and != compare two names");
    return value.number;
}

static struct value value_of(struct cto_span text) {
    if (cto_span_is(text, "true") || cto_span_is(text, "false"))
        return (struct value){.number = *text.begin == 't'};
    char *end;
    const long long number = strtoll(text.begin, &end, 0);
    if (end > text.begin && end + strspn(end, "uUlL") == text.end)
        return (struct value){.number = number};
    return (struct value){.name = text};
}

static struct value parse(struct parser *parser, int lowest_level);

static struct value parse_operand(struct parser *parser) {
    enum { UNARY = 7 };
    if (accept(parser, "!"))
        return (struct value){.number = !number_of(parser, parse(parser, UNARY))};
    if (accept(parser, "-"))
        return (struct value){.number =
                                  (long long)(0ULL - number_of(parser, parse(parser, UNARY)))};
    if (accept(parser, "(")) {
        const struct value value = parse(parser, 0);
        return accept(parser, ")") ? value : fail(parser, "this condition lacks a )");
    }
    const struct cto_span token = cto_token_at(parser->rest.begin);
    if (token.begin >= parser->rest.end || !cto_is_name_byte(*token.begin))
        return fail(parser, "this condition lacks an operand");
    parser->rest.begin = token.end;
    const struct cto_span *argument = cto_bindings_find(parser->bindings, token);
    return value_of(argument ? *argument : token);
}

static long long apply(struct parser *parser, enum operation operation, struct value left,
                       struct value right) {
    if ((operation == EQUAL || operation == UNEQUAL) && left.name.begin && right.name.begin)
        return cto_spans_equal(left.name, right.name) == (operation == EQUAL);
    const long long a = number_of(parser, left), b = number_of(parser, right);
    long long result = 0;
    bool overflows = false;
    switch (operation) {
    case OR: return a || b;
    case AND: return a && b;
    case EQUAL: return a == b;
    case UNEQUAL: return a != b;
    case AT_MOST: return a <= b;
    case AT_LEAST: return a >= b;
    case LESS: return a < b;
    case MORE: return a > b;
    case ADD: overflows = __builtin_add_overflow(a, b, &result); break;
    case SUBTRACT: overflows = __builtin_sub_overflow(a, b, &result); break;
    case MULTIPLY: overflows = __builtin_mul_overflow(a, b, &result); break;
    default:
        if (b > 0)
            return operation == DIVIDE ? a / b : a % b;
        fail(parser, "this condition divides by a number that is not positive");
    }
    return overflows ? fail(parser, "this condition overflows").number : result;
}

static struct value parse(struct parser *parser, int lowest_level) {
    if (++parser->depth > DEEPEST_NESTING)
        return fail(parser, "this condition is nested too deeply");
    struct value left = parse_operand(parser);
    for (int i = 0; i < OPERATOR_COUNT; i++)
        if (operators[i].level >= lowest_level && accept(parser, operators[i].spelling)) {
            const struct value right = parse(parser, operators[i].level + 1);
            left = (struct value){.number = apply(parser, (enum operation)i, left, right)};
            i = -1;
        }
    parser->depth--;
    return left;
}

const char *cto_condition_evaluate(struct cto_span condition, const struct cto_bindings *bindings,
                                   bool *holds) {
    struct parser parser = {condition, bindings, NULL, 0};
    *holds = number_of(&parser, parse(&parser, 0)) != 0;
    if (accept(&parser, ""))
        fail(&parser, "a condition on a parameter has only numbers, names, comparisons, !, &&, || "
                      "and arithmetic");
    return parser.error;
}
