/* A type of number in a declaration becomes its may_alias typedef, and each struct gets the
 * attribute. Bytes, vectors and unions may alias anything already. */
#include "core/kernels/opencl/aliasing.h"

#include "kernel_text/outline.h"

static bool is_number_type(struct cto_span token) {
    static const char *const types[] = {"bool", "short", "ushort", "int",   "uint",
                                        "long", "ulong", "size_t", "float", "double"};
    for (size_t i = 0; i < sizeof types / sizeof *types; i++)
        if (cto_span_is(token, types[i]))
            return true;
    return false;
}

/* Whether a type's name beside this token is part of a longer name, such as `unsigned int`. */
static bool joins_type(struct cto_span token) {
    return is_number_type(token) || cto_span_is(token, "unsigned") || cto_span_is(token, "signed");
}

/* A name that no declarator follows on its line may be on its way into a macro that pastes it. */
static bool starts_declaration(struct cto_span previous, struct cto_span token) {
    if (!is_number_type(token) || joins_type(previous))
        return false;
    const struct cto_span next = cto_token_at(token.end);
    return (cto_is_name_byte(*next.begin) || *next.begin == '*' || *next.begin == '(') &&
           !joins_type(next) && !memchr(token.end, '\n', (size_t)(next.begin - token.end));
}

static bool starts_struct(struct cto_span token) {
    if (!cto_span_is(token, "struct"))
        return false;
    const struct cto_span next = cto_token_at(token.end);
    return *(cto_is_name_byte(*next.begin) ? cto_token_at(next.end) : next).begin == '{';
}

void cto_write_with_aliasing(FILE *stream, const char *text) {
    const char *copied = text;
    struct cto_span previous = cto_span_of("");
    for (struct cto_span token = cto_token_at(text); *token.begin;
         previous = token, token = cto_token_at(token.end)) {
        if (starts_declaration(previous, token)) {
            fprintf(stream, "%.*scto_aliased_", (int)(token.begin - copied), copied);
            copied = token.begin;
        } else if (starts_struct(token)) {
            fprintf(stream, "%.*s __attribute__((may_alias))", (int)(token.end - copied), copied);
            copied = token.end;
        }
    }
    fputs(copied, stream);
}
