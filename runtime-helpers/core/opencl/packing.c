/* PTX names the parameters of kernel K as K_param_0 and so on. Each use of one becomes the block's
 * name and an offset. The notes are comments that list each packed kernel's sizes, from which the
 * offsets follow, so a cached binary carries all that a launch needs. */
#include "core/opencl/packing.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LEAST_WORTH_PACKING = 7, BLOCK_ALIGNMENT = 16 };

static const char note_start[] = "\n//packed ";

/* A type's size is a multiple of its alignment. False if there is no room. */
static bool add_parameter(struct cto_packing *packing, size_t size) {
    const size_t alignment = (size | BLOCK_ALIGNMENT) & -(size | BLOCK_ALIGNMENT);
    const size_t offset = size ? (packing->size + alignment - 1) / alignment * alignment : 0;
    if (packing->count == CTO_MOST_PACKED_PARAMETERS || offset + size > CTO_MOST_PACKED_BYTES)
        return false;
    packing->parameters[packing->count++] =
        (struct cto_packed){(unsigned short)offset, (unsigned short)size};
    packing->size = size ? offset + size : packing->size;
    return true;
}

static bool is_name_byte(char byte) {
    return isalnum((unsigned char)byte) || byte == '_' || byte == '$' || byte == '%';
}

/* False for a declaration that cannot be packed, such as a __constant pointer's, or one that the
 * runtime has added under another name. */
static bool read_parameter(const char *start, size_t length, size_t *size) {
    char text[1024], kind;
    int bits, alignment = 0;
    if ((size_t)snprintf(text, sizeof text, "%.*s", (int)length, start) >= sizeof text)
        return false;
    *size = 0;
    if (!strstr(text, "_param_"))
        return false;
    if (strstr(text, ".ptr "))
        return strstr(text, ".ptr .shared ");
    /* NOLINTBEGIN(cert-err34-c, bugprone-unchecked-string-to-number-conversion): a compiler wrote
     * these numbers. */
    if (sscanf(text, " .param .align %d .b8 %*[^[][%zu]", &alignment, size) == 2)
        return alignment <= BLOCK_ALIGNMENT && *size > 0;
    if (sscanf(text, " .param .%c%d", &kind, &bits) != 2 || !strchr("usfb", kind) ||
        strchr(text, '['))
        return false;
    /* NOLINTEND(cert-err34-c, bugprone-unchecked-string-to-number-conversion) */
    *size = (size_t)bits / 8;
    return *size > 0;
}

struct entry {
    const char *name, *list, *end; /* the list follows the parenthesis; `end` is the next entry */
    int name_length;
    struct cto_packing packing;
};

static bool plan(struct entry *entry) {
    const char *at = entry->list;
    if (at[-1] != '(')
        return false;
    do {
        const size_t length = strcspn(at, ",)");
        size_t size;
        if (!at[length] || !read_parameter(at, length, &size) ||
            !add_parameter(&entry->packing, size))
            return false;
        at += length + 1;
    } while (at[-1] == ',');
    return entry->packing.count >= LEAST_WORTH_PACKING && entry->packing.size > 0;
}

/* If a packed parameter's name starts at `at`, gives it, and where the name ends. */
static const struct cto_packed *parameter_at(const struct entry *entry, const char *at,
                                             char **end) {
    static const char middle[] = "_param_";
    const char *digits = at + entry->name_length + strlen(middle);
    if (*at != *entry->name || is_name_byte(at[-1]) ||
        strncmp(at, entry->name, (size_t)entry->name_length) != 0 ||
        strncmp(at + entry->name_length, middle, strlen(middle)) != 0 ||
        !isdigit((unsigned char)*digits))
        return NULL;
    const size_t index = strtoul(digits, end, 10);
    return index < entry->packing.count && !is_name_byte(**end) &&
                   entry->packing.parameters[index].size
               ? &entry->packing.parameters[index]
               : NULL;
}

/* Writes from the entry's list of parameters to its end. */
static void write_packed(FILE *output, const struct entry *entry) {
    fprintf(output, "\n\t.param .align %d .b8 %.*s_packed[%zu]", BLOCK_ALIGNMENT,
            entry->name_length, entry->name, entry->packing.size);
    const char *at = entry->list;
    for (size_t i = 0; i < entry->packing.count; i++) {
        const int length = (int)strcspn(at, ",)");
        if (!entry->packing.parameters[i].size)
            fprintf(output, ",%.*s", length, at);
        at += length + 1;
    }
    const char *copied = --at;
    for (char *end; at < entry->end; at++) {
        const struct cto_packed *parameter = parameter_at(entry, at, &end);
        if (!parameter)
            continue;
        const long within = *end == '+' ? strtol(end + 1, &end, 0) : 0;
        fprintf(output, "%.*s%.*s_packed+%ld", (int)(at - copied), copied, entry->name_length,
                entry->name, parameter->offset + within);
        copied = end;
    }
    fwrite(copied, 1, (size_t)(entry->end - copied), output);
}

/* Reads the next kernel at or after `from` that can be packed. */
static bool find_entry(const char *from, struct entry *entry) {
    static const char keyword[] = ".entry ";
    for (const char *at = strstr(from, keyword); at;) {
        const char *name = at + strlen(keyword);
        const int length = (int)strcspn(name, "( \n");
        at = strstr(name, keyword);
        *entry = (struct entry){.name = name,
                                .list = name + length + 1,
                                .end = at ? at : name + strlen(name),
                                .name_length = length};
        if (plan(entry))
            return true;
    }
    return false;
}

char *cto_packing_rewrite(const char *ptx) {
    char *text = NULL;
    size_t size;
    FILE *output = open_memstream(&text, &size);
    if (!output)
        return NULL;
    struct entry entry;
    const char *copied = ptx;
    for (; find_entry(copied, &entry); copied = entry.end) {
        fwrite(copied, 1, (size_t)(entry.list - copied), output);
        write_packed(output, &entry);
    }
    fputs(copied, output);
    for (const char *rest = ptx; find_entry(rest, &entry); rest = entry.end) {
        fprintf(output, "%s%.*s", note_start, entry.name_length, entry.name);
        for (size_t i = 0; i < entry.packing.count; i++)
            fprintf(output, " %u", entry.packing.parameters[i].size);
    }
    fputc('\n', output);
    if (fclose(output) == 0)
        return text;
    free(text);
    return NULL;
}

const char *cto_packing_notes(const char *ptx) { return strstr(ptx, note_start); }

void cto_packing_read(const char *notes, const char *kernel, struct cto_packing *packing) {
    packing->count = packing->size = 0;
    while (notes && (notes = cto_packing_notes(notes))) {
        notes += strlen(note_start);
        if (strncmp(notes, kernel, strlen(kernel)) != 0)
            continue;
        for (char *at = (char *)notes + strlen(kernel); *at == ' ';)
            add_parameter(packing, strtoul(at, &at, 10));
    }
}

size_t cto_packing_fill(const struct cto_packing *packing, const struct cto_argument *arguments,
                        size_t count, char *block) {
    memset(block, 0, packing->size);
    size_t index = 0;
    for (; index < count && index < packing->count; index++) {
        const struct cto_argument *argument = &arguments[index];
        const struct cto_packed place = packing->parameters[index];
        const bool is_pointer = argument->kind == CTO_ARGUMENT_POINTER;
        if (place.size != (is_pointer                             ? sizeof(void *)
                           : argument->kind == CTO_ARGUMENT_VALUE ? argument->size
                                                                  : 0))
            break;
        if (place.size)
            memcpy(block + place.offset,
                   is_pointer ? (const void *)&argument->data : argument->data, place.size);
    }
    return index;
}
