/* What the names in PTX stand for: a statement's operands, the registers that it declares, and
 * those that outlast the statement which declared them. */
#ifndef CUTOVER_DEVICE_PTX_REGISTERS_H
#define CUTOVER_DEVICE_PTX_REGISTERS_H

#include "device/ptx/parse.h"

typedef struct PtxRegisters PtxRegisters;

PtxRegisters *ptx_registers_create(IrModule *module);

/* Notes a register that later statements may use, in `function` or in any other. */
void ptx_registers_add_lasting(PtxRegisters *registers, IrFunction *function, const PtxLine *line);
bool ptx_registers_mentions_lasting(const PtxRegisters *registers, const char *text);

/* Starts a statement. Its own registers are declared in `declarations`, at their first use. */
void ptx_registers_begin(PtxRegisters *registers, IrFunction *function, IrStmt *declarations);
/* Each use copies `value`. */
void ptx_registers_bind(PtxRegisters *registers, const char *name, IrExpr *value);
/* Follows a line that opens a scope, closes one or declares a register. False for a bad type. */
bool ptx_registers_follow(PtxRegisters *registers, const PtxLine *line);

/* Whether the statement has declared or used a lasting register. */
bool ptx_registers_met_lasting(const PtxRegisters *registers);

/* NULL for an unknown name. */
IrExpr *ptx_registers_use(PtxRegisters *registers, const char *name);
IrExpr *ptx_registers_use_carry(PtxRegisters *registers);

/* Once the translations are in the module, declares the lasting registers and the carry flag. */
void ptx_registers_place(PtxRegisters *registers);

/* `name` as an identifier. */
const char *ptx_identifier(IrModule *module, const char *name);

#endif
