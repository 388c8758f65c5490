/* One asm statement enters, as its lines and operands, and a block of portable IR leaves. */
#ifndef CUTOVER_DEVICE_PTX_STATEMENT_H
#define CUTOVER_DEVICE_PTX_STATEMENT_H

#include "device/ptx/registers.h"
#include "device/ptx/values.h"

typedef struct {
    IrFunction *function;
    IrStmt *statement;
    const GPtrArray *lines;      /* PtxLine; NULL where the text could not be read */
    unsigned number;             /* in its function, which keeps its labels apart from others' */
    const GPtrArray *neighbours; /* PtxStatement: all those of the function */

    bool is_linked;       /* to another statement, by a register or a label */
    IrStmt *translation;  /* a block, or NULL */
    const char *obstacle; /* else the opcode that stood in the way, or NULL if it was no one line */
} PtxStatement;

/* The line that ends the scope in which line `index` stands, or the count of lines if none does. */
guint ptx_scope_end(const GPtrArray *lines, guint index);

void ptx_statement_translate(PtxStatement *statement, PtxBuilder *builder, PtxRegisters *registers);

#endif
