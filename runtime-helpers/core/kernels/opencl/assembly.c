/* Finds asm statements by their tokens. device/markers.h defines the word that replaces them. */
#include "core/kernels/opencl/assembly.h"

#include "kernel_text/outline.h"

bool cto_assembly_find(const char *text, struct cto_assembly *found) {
    for (struct cto_span token = cto_token_at(text); *token.begin;
         token = cto_token_at(token.end)) {
        if (!cto_span_is(token, "__asm__"))
            continue;
        struct cto_span next = cto_token_at(token.end);
        while (*next.begin && *next.begin != '(')
            next = cto_token_at(next.end);
        *found = (struct cto_assembly){token, cto_token_at(next.end)};
        if (!cto_span_is(found->instructions, "\"\""))
            return true;
    }
    return false;
}

void cto_assembly_forbid(char *text) {
    static const char marker[sizeof "__asm__"] = "CTO_PTX";
    struct cto_assembly found;
    for (const char *rest = text; cto_assembly_find(rest, &found); rest = found.keyword.end)
        memcpy(text + (found.keyword.begin - text), marker, sizeof marker - 1);
}
