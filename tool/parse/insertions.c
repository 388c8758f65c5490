// Keeps insertions in the order of their offsets, and maps offsets across them.
#include "parse/insertions.h"

#include <string.h>

bool insertions_add(GArray *insertions, SourceLocation place, const char *text) {
    unsigned index = 0;
    for (; index < insertions->len; index++) {
        const Insertion *known = &g_array_index(insertions, Insertion, index);
        if (known->place.offset > place.offset)
            break;
        if (known->place.file == place.file && known->place.offset == place.offset &&
            g_str_equal(known->text, text))
            return false;
    }
    const Insertion insertion = {place, text, false};
    g_array_insert_val(insertions, index, insertion);
    return true;
}

GString *insertions_apply(GArray *insertions, const SourceFile *file, const char *text) {
    GString *result = g_string_new_len(text, file->length);
    for (unsigned i = insertions->len; i-- > 0;) {
        Insertion *insertion = &g_array_index(insertions, Insertion, i);
        if (insertion->place.file != file)
            continue;
        g_string_insert(result, insertion->place.offset, insertion->text);
        insertion->is_parsed = true;
    }
    return result;
}

unsigned insertions_written_offset(const GArray *insertions, const SourceFile *file,
                                   unsigned offset) {
    for (unsigned i = 0; i < insertions->len; i++) {
        const Insertion *insertion = &g_array_index(insertions, Insertion, i);
        if (insertion->is_parsed && insertion->place.file == file &&
            insertion->place.offset < offset)
            offset -= MIN(offset - insertion->place.offset, (unsigned)strlen(insertion->text));
    }
    return offset;
}

unsigned insertions_parsed_offset(const GArray *insertions, SourceLocation place) {
    unsigned offset = place.offset;
    for (unsigned i = 0; i < insertions->len; i++) {
        const Insertion *insertion = &g_array_index(insertions, Insertion, i);
        if (insertion->is_parsed && insertion->place.file == place.file &&
            insertion->place.offset <= place.offset)
            offset += (unsigned)strlen(insertion->text);
    }
    return offset;
}
