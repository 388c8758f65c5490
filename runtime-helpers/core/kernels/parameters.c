/* Reads the kind of a type from text that is not preprocessed. A name with several definitions may
 * be of any of their kinds, and one with none of any kind at all, so no right program is refused.
 */
#include "core/kernels/parameters.h"

#include <stdlib.h>

enum { DEPTH_LIMIT = 16 };

/* A set of ctoTypeKind, as bits. */
typedef unsigned Kinds;
#define KIND(kind) (1U << (kind))
#define ANY_KIND (~0U)

static const struct {
    const char *names; /* each between blanks */
    const char *noun;
} kinds[] = {
    [ctoTypeOther] = {" void ", NULL},
    [ctoTypeInt8] = {" char uchar bool ", "an 8-bit integer"},
    [ctoTypeInt16] = {" short ushort ", "a 16-bit integer"},
    [ctoTypeInt32] = {" uint enum ", "a 32-bit integer"},
    [ctoTypeInt64] = {" long ulong size_t ptrdiff_t intptr_t uintptr_t ", "a 64-bit integer"},
    [ctoTypeFloat] = {" float ", "a float"},
    [ctoTypeDouble] = {" double ", "a double"},
    [ctoTypeIntegerVector] = {" char2 uchar2 short2 ushort2 int2 uint2 long2 ulong2 char4 uchar4 "
                              "short4 ushort4 int4 uint4 long4 ulong4 ",
                              "a vector of integers"},
    [ctoTypeRealVector] = {" float2 double2 float4 double4 ", "a vector of floats or doubles"},
    [ctoTypeStruct] = {" struct union ", "a struct"},
};

static bool is_among(struct cto_span word, const char *names) {
    const size_t length = (size_t)(word.end - word.begin);
    for (; names[1]; names = strchr(names + 1, ' '))
        if (strncmp(names + 1, word.begin, length) == 0 && names[length + 1] == ' ')
            return true;
    return false;
}

/* The token or the pair of brackets at `text` or after, past attributes and directives. */
static struct cto_span word_at(const char *text) {
    struct cto_span word = cto_group_at(text);
    while (*word.begin == '#' || cto_span_is(word, "__attribute__"))
        word = cto_group_at(*word.begin == '#' ? word.end : cto_group_at(word.end).end);
    return word;
}

static Kinds kinds_of_type(struct cto_span type, const char *text, int depth);

static Kinds kinds_of_name(struct cto_span name, const char *text, int depth) {
    Kinds found = 0;
    for (struct cto_span token = cto_token_at(text); *token.begin && found != ANY_KIND;
         token = cto_token_at(token.end)) {
        if (cto_span_is(token, "typedef")) {
            for (struct cto_span word = word_at(token.end); *word.begin && *word.begin != ';';
                 word = word_at(word.end))
                if (cto_spans_equal(word, name) && strchr(";,", *word_at(word.end).begin))
                    found |= kinds_of_type((struct cto_span){token.end, word.begin}, text, depth);
        } else if (cto_span_is(token, "define") && cto_spans_equal(cto_token_at(token.end), name)) {
            const char *body = cto_token_at(token.end).end;
            found |=
                kinds_of_type((struct cto_span){body, body + strcspn(body, "\n")}, text, depth);
        }
    }
    return found ? found : ANY_KIND;
}

static Kinds kinds_of_word(struct cto_span word, const char *text, int depth) {
    for (unsigned kind = 0; kind < sizeof kinds / sizeof *kinds; kind++)
        if (is_among(word, kinds[kind].names))
            return KIND(kind);
    return depth < DEPTH_LIMIT ? kinds_of_name(word, text, depth + 1) : ANY_KIND;
}

static Kinds pointers_to(Kinds targets) {
    return targets >> ctoTypePointer ? KIND(ctoTypePointer) : targets << ctoTypePointer;
}

static Kinds kinds_of_type(struct cto_span type, const char *text, int depth) {
    static const char qualifiers[] =
        " const volatile restrict __restrict __global global __constant constant __local local "
        "__private private CTO_TAGGED ";
    Kinds found = 0;
    bool is_int = false;
    for (struct cto_span word = word_at(type.begin); word.begin < type.end && *word.begin;
         word = word_at(word.end)) {
        if (*word.begin == '[' || (*word.begin != '{' && cto_span_find(word, "*")))
            found = pointers_to(found ? found : is_int ? KIND(ctoTypeInt32) : ANY_KIND);
        else if (is_among(word, " int signed unsigned "))
            is_int = true;
        else if (!found && cto_is_name_byte(*word.begin) && !is_among(word, qualifiers) &&
                 !(is_int && !is_among(word, " char short long ")))
            found = kinds_of_word(word, text, depth);
    }
    return found ? found : is_int ? KIND(ctoTypeInt32) : ANY_KIND;
}

/* A struct may stand for a vector. Memory may be viewed as bytes, structs or vectors, so pointers
 * differ only where both lead to wider numbers, or both to vectors. */
static Kinds kinds_that_match(unsigned kind) {
    const Kinds numbers = KIND(ctoTypeIntegerVector) - KIND(ctoTypeInt16);
    const Kinds vectors = KIND(ctoTypeIntegerVector) | KIND(ctoTypeRealVector);
    if (kind >= ctoTypePointer) {
        const Kinds own = KIND(kind - ctoTypePointer);
        return (own | ~(own & numbers ? numbers : own & vectors ? vectors : 0)) << ctoTypePointer;
    }
    if (kind == ctoTypeOther)
        return ANY_KIND;
    return KIND(kind) | (kind == ctoTypeStruct  ? vectors
                         : KIND(kind) & vectors ? KIND(ctoTypeStruct)
                                                : 0);
}

static void describe(unsigned kind, char *words, size_t size) {
    const char *noun = kinds[kind % ctoTypePointer].noun;
    const char *pointer = noun ? "a pointer to " : "a pointer";
    snprintf(words, size, "%s%s", kind >= ctoTypePointer ? pointer : "", noun ? noun : "");
}

ctoError_t cto_parameter_check(struct cto_function *function, size_t index,
                               struct cto_span declared, struct cto_span name, const char *text) {
    const unsigned kind = function->parameter_kinds[index];
    const Kinds found = kinds_of_type(declared, text, 0);
    if (found & kinds_that_match(kind))
        return ctoSuccess;
    enum { MESSAGE_SIZE = 512 };
    char in_kernel[64], in_stub[64], *message = malloc(MESSAGE_SIZE);
    if (!message)
        return ctoErrorMemoryAllocation;
    describe((unsigned)__builtin_ctz(found), in_kernel, sizeof in_kernel);
    describe(kind, in_stub, sizeof in_stub);
    snprintf(message, MESSAGE_SIZE, "its parameter %.*s is %s in the kernel, and %s in its stub",
             cto_span_length(name), name.begin, in_kernel, in_stub);
    function->failure = message;
    return ctoErrorInvalidDeviceFunction;
}
