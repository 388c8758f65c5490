#include "core/kernels/opencl/doubles.h"

/* The end of the number that starts at `text`, as the preprocessor takes it. */
static const char *number_end(const char *text) {
    while (cto_is_name_byte(*text) || *text == '.' ||
           ((*text == '+' || *text == '-') && strchr("eEpP", text[-1])))
        text++;
    return text;
}

static bool is_double_literal(struct cto_span number) {
    const bool is_hexadecimal = tolower((unsigned char)number.begin[1]) == 'x';
    return number.begin + strcspn(number.begin, is_hexadecimal ? "pP" : ".eE") < number.end &&
           !strchr("fFhH", number.end[-1]);
}

bool cto_computes_in_double(const struct cto_outline *outline) {
    for (size_t i = 0; i < outline->count; i++)
        if (cto_span_find(outline->definitions[i].whole, "double"))
            return true;
    for (struct cto_span token = cto_token_at(outline->text); *token.begin;
         token = cto_token_at(token.end)) {
        if (!isdigit((unsigned char)token.begin[*token.begin == '.']))
            continue;
        token.end = number_end(token.begin);
        if (is_double_literal(token))
            return true;
    }
    return false;
}
