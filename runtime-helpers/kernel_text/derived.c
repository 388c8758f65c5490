/* Reads the index of a derived file, and compares it with the kernels as they are now. */
#include "derived.h"

#include "outline.h"

#include <stdio.h>
#include <stdlib.h>

const char *const cto_variable_items[] = {"cto_variables", "cto_initialize_variables", NULL};

static uint64_t with_byte(uint64_t digest, char byte) {
    return (digest ^ (unsigned char)byte) * 0x100000001b3;
}

static bool is_directive(struct cto_span item, const char *name) {
    return *item.begin == '#' && cto_span_is(cto_token_at(item.begin + 1), name);
}

/* A blank counts in `a + ++b`, and after the name of a macro. */
static bool joins_next(struct cto_span token, const char *macro_name) {
    return (strchr("+-&", *token.begin) && *token.end == *token.begin) ||
           (token.begin == macro_name && *token.end == '(');
}

/* FNV-1a. */
uint64_t cto_span_digest(struct cto_span text) {
    uint64_t digest = 0xcbf29ce484222325;
    for (struct cto_span item = cto_item_at(text.begin); item.begin < text.end;
         item = cto_item_at(item.end)) {
        if (is_directive(item, "line") || is_directive(item, "include"))
            continue;
        const char *macro_name =
            is_directive(item, "define") ? cto_skip_blanks(cto_token_at(item.begin + 1).end) : NULL;
        for (struct cto_span token = item; token.begin < item.end;
             token.begin = cto_skip_blanks(token.end)) {
            token = *item.begin == '#' ? cto_token_at(token.begin) : item;
            for (const char *byte = token.begin; byte < token.end; byte++)
                digest = with_byte(digest, *byte);
            digest = with_byte(digest, (char)joins_next(token, macro_name));
        }
        if (*item.begin == '#')
            digest = with_byte(digest, '\n');
    }
    return digest;
}

uint64_t cto_kernel_digest(const char *reached) { return cto_span_digest(cto_span_of(reached)); }

/* What follows the name in its entry, or NULL. */
static const char *find_entry(const char *index, const char *name) {
    const size_t length = strlen(name);
    for (const char *at = index; (at = strchr(at + 1, '@')) && strncmp(at, "@kernel ", 8) == 0;)
        if (strncmp(at + 8, name, length) == 0 && at[8 + length] == ' ')
            return at + 8 + length;
    return NULL;
}

struct cto_derivation cto_derivation_find(const char *index, const char *name,
                                          const char *reached) {
    static const char refusal[] = " refused: ";
    struct cto_derivation found = {CTO_DERIVED_WITHOUT_INDEX, cto_span_of(""), cto_span_of("")};
    if (!index)
        return found;
    const char *start = strstr(index, "@file "), *entry = start ? find_entry(start, name) : NULL;
    char *rest;
    if (!entry) {
        found.state = CTO_DERIVED_NEVER;
    } else if (strtoull(entry, &rest, 16) != cto_kernel_digest(reached)) {
        found.state = CTO_DERIVED_STALE;
    } else if (strncmp(rest, refusal, strlen(refusal)) == 0) {
        found.state = CTO_DERIVED_REFUSED;
        found.reason = (struct cto_span){rest + strlen(refusal), rest + strcspn(rest, "\"@")};
    } else {
        found.state = CTO_DERIVED_FRESH;
        found.markers = (struct cto_span){rest, rest + strcspn(rest, "\"@")};
    }
    return found;
}

enum { WARPS = 1, SHARES = 2, LOOPS = 4, POLLS = 8, MARKED = 16 };

/* A name that starts with cto_ need only hold the part, and any other must be it or start with a
 * part that ends in an underscore. */
static const struct {
    const char *part;
    unsigned signs;
} words[] = {
    {"_sync", WARPS},
    {"shfl", WARPS},
    {"activemask", WARPS},
    {"_mma", WARPS},
    {"matrix", WARPS},
    {"named_barrier", WARPS},
    {"end_thread", WARPS},
    {"barrier", SHARES},
    {"__local", SHARES},
    {"local", SHARES},
    {"CTO_SHARED", SHARES},
    {"CTO_STACK_BYTES", SHARES},
    {"volatile", SHARES | POLLS},
    {"atomic_", POLLS},
    {"atom_", POLLS},
    {"mem_fence", POLLS},
    {"read_mem_fence", POLLS},
    {"write_mem_fence", POLLS},
    {"_fence", POLLS},
    {"_ldcg", POLLS},
    {"_ldcv", POLLS},
    {"nanosleep", POLLS},
    {"await_grid", MARKED},
    {"cto_system", MARKED},
    {"for", LOOPS},
    {"while", LOOPS},
    {"goto", LOOPS},
};

static bool has_part(struct cto_span name, const char *part) {
    const size_t length = strlen(part);
    if (strncmp(name.begin, "cto_", 4) != 0)
        return strncmp(name.begin, part, length) == 0 &&
               (part[length - 1] == '_' || name.begin + length == name.end);
    for (const char *at = name.begin; at + length <= name.end; at++)
        if (strncmp(at, part, length) == 0)
            return true;
    return false;
}

static unsigned signs_in(const char *reached) {
    unsigned signs = 0;
    for (struct cto_span token = cto_token_at(reached); *token.begin;
         token = cto_token_at(token.end))
        for (size_t i = 0; cto_is_name(token) && i < sizeof words / sizeof *words; i++)
            signs |= has_part(token, words[i].part) ? words[i].signs : 0;
    return signs;
}

bool cto_needs_derived_form(const char *reached, struct cto_derivation derivation, bool twins) {
    if (derivation.state == CTO_DERIVED_FRESH)
        return false;
    const unsigned signs = signs_in(reached);
    if (derivation.state == CTO_DERIVED_WITHOUT_INDEX)
        return twins && signs & WARPS;
    return signs & MARKED || (signs & LOOPS && signs & POLLS) ||
           (twins && signs & (WARPS | SHARES));
}

void cto_derivation_explain(struct cto_derivation derivation, const char *file, char *text,
                            size_t size) {
    if (derivation.state == CTO_DERIVED_REFUSED)
        snprintf(text, size, "%.*s", cto_span_length(derivation.reason), derivation.reason.begin);
    else if (derivation.state == CTO_DERIVED_WITHOUT_INDEX)
        snprintf(text, size,
                 "it uses warps, and nothing is derived from %s; run `cutover refresh` and rebuild",
                 file);
    else
        snprintf(text, size,
                 "it %s %s or its headers since `cutover refresh` last ran; run that, and rebuild",
                 derivation.state == CTO_DERIVED_NEVER ? "was added to" : "was edited in", file);
}
