/* The block form of a kernel: one call runs a whole block, as loops over its threads that end at
 * each barrier and warp operation. It needs no warps of the device, and no thread ever misses a
 * barrier. docs/warps.md describes it.
 *
 * Both functions take the IR as lowering left it, and change no function that the module had. A new
 * kernel has `twin_of` set, and copies of what it calls. It may carry a failure. */
#ifndef CUTOVER_DEVICE_BLOCK_BLOCK_H
#define CUTOVER_DEVICE_BLOCK_BLOCK_H

#include "device/ir/ir.h"

/* Adds the block form of each kernel that an OpenCL device cannot be trusted to run as written. */
void block_add_twins(IrModule *module);

/* Adds the block form of every kernel, for the C target. */
void block_add_all(IrModule *module);

#endif
