/* The instructions whose modifiers combine too freely for a rule to list them. Each function
 * appends the translation of one instruction, or marks the builder as failed. */
#ifndef CUTOVER_DEVICE_PTX_FAMILIES_H
#define CUTOVER_DEVICE_PTX_FAMILIES_H

#include "device/ptx/instruction.h"

#define PTX_SHARED "shared shared::cta"

/* families.c: any instruction but a jump, without its guard. */
void ptx_translate_instruction(PtxInstruction *instruction);

/* numbers.c */
IrExpr *ptx_flush(PtxBuilder *builder, IrExpr *value);
IrExpr *ptx_saturate(PtxBuilder *builder, IrExpr *value);
void ptx_translate_comparison(PtxInstruction *instruction);
void ptx_translate_conversion(PtxInstruction *instruction);

/* memory.c */
void ptx_translate_access(PtxInstruction *instruction);
void ptx_translate_atomic(PtxInstruction *instruction);
void ptx_translate_address(PtxInstruction *instruction);

/* copies.c */
void ptx_translate_mbarrier(PtxInstruction *instruction);
void ptx_translate_copy(PtxInstruction *instruction);

/* meetings.c */
void ptx_translate_shuffle(PtxInstruction *instruction);
void ptx_translate_vote(PtxInstruction *instruction);
void ptx_translate_election(PtxInstruction *instruction);
void ptx_translate_match(PtxInstruction *instruction);
void ptx_translate_reduction(PtxInstruction *instruction);
void ptx_translate_barrier(PtxInstruction *instruction);
/* Once the translations are in the module, makes each kernel prepare the barriers that it names. */
void ptx_prepare_named_barriers(PtxBuilder *builder);

/* matrices.c */
void ptx_translate_matrix_access(PtxInstruction *instruction);
void ptx_translate_matrix_move(PtxInstruction *instruction);
void ptx_translate_mma(PtxInstruction *instruction);

/* For a kernel file that is read back: the shared array of the named barriers' states, and the rule
 * of the mma with these modifiers or NULL. */
IrExpr *ptx_named_barriers(PtxBuilder *builder);
const Intrinsic *ptx_find_mma(PtxBuilder *builder, const char *modifiers);

#endif
