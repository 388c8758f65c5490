// Sets and gets the attributes of any descriptor, from a table of where each one is kept. Only
// sizes are checked here; values are checked by the call that uses them.
#ifndef CUTOVER_BLASLT_ATTRIBUTES_H
#define CUTOVER_BLASLT_ATTRIBUTES_H

#include <cutover/blasLt.h>

struct cto_attribute {
    unsigned short offset, size; // a size of 0 marks a number that names no attribute
};

#define CTO_ATTRIBUTE(type, field) {offsetof(type, field), sizeof((type *)0)->field}

struct cto_attributes {
    const char *owner; // for messages
    const struct cto_attribute *by_number;
    size_t count;
};

#define CTO_ATTRIBUTES(owner, array) {owner, array, sizeof(array) / sizeof *(array)}

ctoblasStatus_t cto_attribute_set(const struct cto_attributes *table, void *descriptor,
                                  unsigned attribute, const void *buffer, size_t size);

ctoblasStatus_t cto_attribute_get(const struct cto_attributes *table, const void *descriptor,
                                  unsigned attribute, void *buffer, size_t size, size_t *written);

#endif
