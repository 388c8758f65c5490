/* What one output file holds: some kernels and all that they use, in an order that C accepts. */
#ifndef CUTOVER_DEVICE_PASSES_LISTING_H
#define CUTOVER_DEVICE_PASSES_LISTING_H

#include "device/ir/ir.h"

typedef enum {
    ITEM_CONSTANT,
    ITEM_ALIAS,
    ITEM_RECORD,
    ITEM_VARIABLE,
    ITEM_FUNCTION,
    ITEM_PROTOTYPE, /* of a function that is a later item */
} ItemKind;

/* A declaration at file scope. Each kind of node starts with its IrDeclaration. */
// NOLINTNEXTLINE(bugprone-tagged-union-member-count)
typedef struct {
    ItemKind kind;
    union {
        IrDeclaration *declaration;
        IrConstant *constant;
        IrAlias *alias;
        IrRecord *record;
        IrVariable *variable;
        IrFunction *function;
    };
    bool is_provided; /* the target has it already, so it is neither printed nor renamed */
    GPtrArray *needs; /* Item: those that must come before it */
    GPtrArray *intrinsics;
    const char *heading; /* a comment on the part of the file that starts here, or NULL */
} Item;

typedef enum {
    NAME_FREE,
    NAME_OF_FUNCTION, /* a built-in that a local may hide where it is not called */
    NAME_RESERVED,
} NameReservation;

/* What a target language has without being told. */
typedef struct {
    Target target;
    NameReservation (*reservation)(const char *name);
    bool (*provides)(const Item *item);
} Vocabulary;

/* The Items for `kernels` and for `record`, which may be NULL, in the author's order where their
 * needs allow. The libraries' functions come last, so that the file opens with the author's code.
 * A record that is only pointed to may come after its use. The module owns the list. */
GPtrArray *listing_create(IrModule *module, const Vocabulary *vocabulary, const GPtrArray *kernels,
                          IrRecord *record);

/* Whether it can be an enumerator of C, which has type int. Others at file scope are macros. */
bool listing_is_enumerator(const IrConstant *constant);

#endif
