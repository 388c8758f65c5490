/* What stands at file scope in a kernel file and its headers, and the names that each such item
 * declares. The text is read without preprocessing: all of an #if is one item. */
#ifndef CUTOVER_KERNEL_TEXT_ITEMS_H
#define CUTOVER_KERNEL_TEXT_ITEMS_H

#include "expander.h"
#include "lexer.h"

enum { CTO_NO_ITEM = -1 };

struct cto_item {
    struct cto_span text;
    const char *path; /* one pointer for each file */
    unsigned line;
    int previous_kept; /* in its file */
    bool is_kept;      /* every kernel gets it, since its effect is not known by a name */
    bool is_opening; /* only directives that are kept stand before it in its file, and it is one */
    bool undefines;
    bool is_instance;
    struct cto_span list; /* within the parentheses of CTO_TEMPLATE or CTO_INSTANCE */
    struct cto_span body; /* of a template */
};

enum cto_name_kind {
    CTO_NAME_DATA, /* a type, an enumerator or a table */
    CTO_NAME_MACRO,
    CTO_NAME_FUNCTION,
    CTO_NAME_KERNEL,
    CTO_NAME_TEMPLATE,
};

struct cto_name {
    struct cto_span text;
    int item;
    enum cto_name_kind kind;
};

struct cto_read_file {
    char *path;
    const char *text;
    char *translation; /* of a shared header, else NULL */
};

struct cto_items {
    struct cto_item *items; /* in the order in which the preprocessor would meet them */
    struct cto_name *names; /* likewise */
    struct cto_read_file *files;
    size_t item_count, name_count, file_count;
    char error[400]; /* the first, or empty */
};

void cto_items_read(struct cto_items *items, const char *name, const char *text,
                    cto_header_finder *find, void *context);
void cto_items_free(struct cto_items *items);

/* Records an error at `place`, which lies in the text of `item`. */
__attribute__((format(printf, 4, 5))) void cto_items_fail(struct cto_items *items,
                                                          const struct cto_item *item,
                                                          const char *place, const char *format,
                                                          ...);

#endif
