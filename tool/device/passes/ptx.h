/* Inline PTX becomes portable IR. It runs on the module as lowering left it.
 *
 * An asm statement is replaced only if every instruction in it is understood, and each is a rule in
 * rules/device_ptx.yaml. Any other statement stays as it is, for NVIDIA's devices alone. */
#ifndef CUTOVER_DEVICE_PASSES_PTX_H
#define CUTOVER_DEVICE_PASSES_PTX_H

#include "device/ir/ir.h"

/* Returns an IrFailure for each statement that stays, to be reported as a warning; the module owns
 * them. On the C target such a statement fails its function instead. */
GPtrArray *ptx_translate(IrModule *module, const IntrinsicTable *intrinsics, Target target);

#endif
