/* The text of an asm statement enters, and its lines of PTX leave. Of the directives, only .reg and
 * .pragma are read. Braces need not balance, since a scope may outlast its statement. */
#ifndef CUTOVER_DEVICE_PTX_PARSE_H
#define CUTOVER_DEVICE_PTX_PARSE_H

#include "device/ir/ir.h"

typedef enum {
    PTX_WORD,      /* `word`, as written: %0, %%laneid, p, 0x10 */
    PTX_VECTOR,    /* {parts...} */
    PTX_ADDRESS,   /* [part] */
    PTX_PAIR,      /* part|part, as a destination */
    PTX_OPERATION, /* `op` on one part or two */
} PtxOperandKind;

typedef struct {
    PtxOperandKind kind;
    const char *word;
    IrOperator op;
    GPtrArray *parts; /* PtxOperand; never NULL */
} PtxOperand;

typedef enum { PTX_INSTRUCTION, PTX_REGISTER, PTX_LABEL, PTX_OPEN, PTX_CLOSE } PtxLineKind;

typedef struct {
    PtxLineKind kind;
    const char *name;        /* a register's, a label's, or the whole opcode: mad.wide.s32 */
    const char *type;        /* a register's, without its dot */
    const PtxOperand *guard; /* the p or !p after @, or NULL */
    GPtrArray *operands;     /* PtxOperand; never NULL */
} PtxLine;

/* Of PtxLine, owned by the module. NULL where the text cannot be read. */
GPtrArray *ptx_parse(IrModule *module, const char *text);

#endif
