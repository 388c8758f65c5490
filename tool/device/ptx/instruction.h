/* One instruction while it is translated: the words of its opcode, and its operands.
 *
 * PTX's registers hold bits, and each instruction says how to read them. So an operand is read as a
 * given type, and a result is converted back to the type of its register. A translation takes each
 * word and operand that it understands, and fails if any is left over. */
#ifndef CUTOVER_DEVICE_PTX_INSTRUCTION_H
#define CUTOVER_DEVICE_PTX_INSTRUCTION_H

#include "device/ptx/registers.h"
#include "device/ptx/values.h"

typedef struct {
    PtxBuilder *builder;
    PtxRegisters *registers;
    const PtxLine *line;
    const char *name;     /* the opcode's first word */
    GPtrArray *modifiers; /* its other words, less those that were taken */
    unsigned next;        /* the first operand that was not taken */
} PtxInstruction;

PtxInstruction ptx_instruction(PtxBuilder *builder, PtxRegisters *registers, const PtxLine *line);

/* Takes the first modifier that is one of `choices`, which are words with spaces between them and
 * may end in `*`. NULL if there is none. */
const char *ptx_take(PtxInstruction *instruction, const char *choices);
/* The same, where there must be one. */
const char *ptx_require(PtxInstruction *instruction, const char *choices);
/* Takes the first modifier that names a type, which there must be. */
const char *ptx_take_type(PtxInstruction *instruction);

bool ptx_has_operand(const PtxInstruction *instruction);
const PtxOperand *ptx_take_operand(PtxInstruction *instruction);
/* Takes a destination that may be written `first|second`. `second` is NULL if it is not. */
const PtxOperand *ptx_take_pair(PtxInstruction *instruction, const PtxOperand **second);
/* Takes an operand, and reads it as the type of this name. */
IrExpr *ptx_next(PtxInstruction *instruction, const char *type);

/* The register or the asm operand that `operand` names, with its own type; or NULL. */
IrExpr *ptx_find(PtxInstruction *instruction, const PtxOperand *operand);
/* `type` may be a vector. An integer may also be given in parts, as {low, high}. */
IrExpr *ptx_read(PtxInstruction *instruction, const PtxOperand *operand, const IrType *type);
void ptx_write(PtxInstruction *instruction, const PtxOperand *operand, IrExpr *value);
/* The value of a number, or of an operand with the constraint "n"; otherwise -1. */
int64_t ptx_constant(PtxInstruction *instruction, const PtxOperand *operand);

/* A 32-bit shared address for a pointer, and the reverse. */
IrExpr *ptx_to_shared_address(PtxBuilder *builder, IrExpr *pointer);
IrExpr *ptx_from_shared_address(PtxBuilder *builder, IrExpr *address);
/* `operand` is [address]. With `is_shared`, an integer there is a shared address. */
IrExpr *ptx_read_pointer(PtxInstruction *instruction, const PtxOperand *operand,
                         const IrType *target, bool is_shared);
IrExpr *ptx_read_shared_address(PtxInstruction *instruction, const PtxOperand *operand,
                                bool is_shared);

#endif
