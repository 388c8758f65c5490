/* Inline PTX becomes portable IR. It runs on the module as lowering left it.
 *
 * An asm statement is replaced only if every instruction in it is understood. Any other stays as it
 * is, for NVIDIA's devices alone. docs/kernels.md lists what is translated. */
#ifndef CUTOVER_DEVICE_PTX_PTX_H
#define CUTOVER_DEVICE_PTX_PTX_H

#include "device/ir/ir.h"

/* A statement that stays. */
typedef struct {
    IrFunction *function;
    IrFailure warning;
    const char *cause; /* such as "wgmma.fence.sync.aligned at gemm.cu:12" */
} PtxKept;

/* Returns the PtxKept, which the module owns. On the C target there are none, since such a
 * statement fails its function instead. */
GPtrArray *ptx_translate(IrModule *module, const IntrinsicTable *intrinsics, Target target);

/* The first of `kept` that `kernel` reaches, or NULL. */
const PtxKept *ptx_find_reached(IrModule *module, const GPtrArray *kept, IrFunction *kernel);

#endif
