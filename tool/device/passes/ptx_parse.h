/* The text of an asm statement enters, and its PTX instructions leave. Only straight-line code is
 * read: labels, directives other than .reg, and scopes that outlast the statement are not. */
#ifndef CUTOVER_DEVICE_PASSES_PTX_PARSE_H
#define CUTOVER_DEVICE_PASSES_PTX_PARSE_H

#include "device/ir/ir.h"

typedef enum { PTX_SCALAR, PTX_VECTOR, PTX_ADDRESS } PtxOperandKind;

/* An atom is a word as written: %0, %%laneid, p, 0x10. */
typedef struct {
    PtxOperandKind kind;
    GPtrArray *atoms; /* one; a vector's elements; or an address's base and optional offset */
} PtxOperand;

/* A declaration has the opcode ".reg.TYPE", and its names as operands. */
typedef struct {
    const char *opcode;    /* with its modifiers: mad.wide.s32 */
    const char *predicate; /* the p of @p or @!p, or NULL */
    bool is_negated;
    GPtrArray *operands; /* PtxOperand */
} PtxInstruction;

/* Of PtxInstruction, owned by the module. NULL where the text is not of this simple form. */
GPtrArray *ptx_parse(IrModule *module, const char *text);

#endif
