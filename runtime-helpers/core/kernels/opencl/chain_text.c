/* The text of a chain, and the check of what the compiler made of it. */
#include "core/kernels/opencl/chain.h"

/* The PTX decides on meetings. Looking for them here saves most builds that it would refuse. */
bool cto_suits_chains(const char *text) {
    static const char *const words[] = {"cto_tex", "cto_surf", "barrier(", "_sync(", "cto_sync"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (strstr(text, words[i]))
            return false;
    return true;
}

static void write_parameters(FILE *stream, const struct cto_definition *kernel, size_t link) {
    struct cto_span list = kernel->parameters;
    struct cto_parameter parameter;
    for (size_t i = 0; cto_outline_next_parameter(&list, &parameter); i++) {
        /* Not restrict: the next link may write what this one only reads. */
        const struct cto_span type =
            parameter.is_pointer ? cto_span_of("__global void *")
                                 : (struct cto_span){parameter.whole.begin, parameter.name.begin};
        fprintf(stream, ", %.*scto_%zu_%zu", cto_span_length(type), type.begin, link, i);
    }
}

/* One call serves all links of the kernel, of which `first` is the first. */
static void write_call(FILE *stream, const struct cto_definition *const *links, size_t count,
                       size_t first) {
    const struct cto_definition *kernel = links[first];
    unsigned own = 0;
    for (size_t link = first; link < count; link++)
        own |= (unsigned)(links[link] == kernel) << link;
    fprintf(stream, "    if (%u >> cto_link & 1) %.*s(", own, cto_span_length(kernel->name),
            kernel->name.begin);
    struct cto_span list = kernel->parameters;
    struct cto_parameter parameter;
    for (size_t i = 0; cto_outline_next_parameter(&list, &parameter); i++) {
        fputs(i ? ", " : "", stream);
        for (size_t link = first + 1; link < count; link++)
            if (links[link] == kernel)
                fprintf(stream, "cto_link == %zu ? cto_%zu_%zu : ", link, link, i);
        fprintf(stream, "cto_%zu_%zu", first, i);
    }
    fputs(");\n", stream);
}

void cto_write_chain(FILE *stream, const struct cto_definition *const *links, size_t count) {
    fputs("\n__kernel void cto_chain(__global uint *cto_counts, uint cto_pitch", stream);
    for (size_t link = 0; link < count; link++)
        write_parameters(stream, links[link], link);
    fputs(") {\n    const uint cto_link = cto_begin_link(cto_counts, cto_pitch);\n", stream);
    for (size_t link = 0; link < count; link++) {
        size_t first = 0;
        while (links[first] != links[link])
            first++;
        if (first == link)
            write_call(stream, links, count, first);
    }
    fputs("    cto_end_link(cto_counts, cto_pitch, cto_link);\n}\n", stream);
}

/* Outside the other kernels, which the PTX also holds on their own. */
static int count_in_chain(const char *ptx, const char *word) {
    static const char entry[] = ".entry ", own[] = ".entry cto_chain(";
    int count = 0;
    for (; ptx && *ptx; ptx = ptx ? ptx + 1 : NULL) {
        if (strncmp(ptx, entry, strlen(entry)) == 0 && strncmp(ptx, own, strlen(own)) != 0)
            ptx = strstr(ptx, "\n}");
        else
            count += strncmp(ptx, word, strlen(word)) == 0;
    }
    return count;
}

bool cto_is_sound_chain(const char *ptx) {
    static const struct {
        const char *word;
        int count; /* that chain.cl itself has */
    } words[] = {
        /* Where threads meet, those that have left a link would not count as having exited. */
        {".sync", 2},
        {".red.", 0},
        {".arrive", 0},
        {"exit;", 0},
        /* These loads may keep what an earlier link has read. */
        {".nc.", 0},
        {"ldu.", 0},
        /* These tell of the launch. */
        {"ctaid.z", 1},
        {"%gridid", 0},
        {"%cluster", 0},
        {"%ncluster", 0},
    };
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (count_in_chain(ptx, words[i].word) != words[i].count)
            return false;
    return true;
}
