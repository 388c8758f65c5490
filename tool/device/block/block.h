/* The block form of a kernel: one call runs a whole block, as loops over its threads that end at
 * each barrier and warp operation. It needs no warps of the device, and no thread ever misses a
 * barrier. docs/contributing/block-form.md describes it.
 *
 * These take the IR before it is fitted to a target. A block form calls its own copies of
 * functions. A kernel that needs one and cannot have it fails. */
#ifndef CUTOVER_DEVICE_BLOCK_BLOCK_H
#define CUTOVER_DEVICE_BLOCK_BLOCK_H

#include "device/ir/ir.h"

/* Leaves no cycle among the calls that a kernel reaches. It shares the steps that flatten calls. */
void recursion_remove(IrModule *module, const IntrinsicTable *intrinsics);

/* Adds the block form of each kernel that an OpenCL device cannot be trusted to run as written,
 * with `twin_of` set. */
void block_add_twins(IrModule *module);

/* Turns every kernel into its block form, for the C target. */
void block_convert_all(IrModule *module);

#endif
