/* The passes between lowering and a printer. */
#ifndef CUTOVER_DEVICE_PIPELINE_H
#define CUTOVER_DEVICE_PIPELINE_H

#include "device/ir/ir.h"

/* Runs the target's passes. Returns the record of the module's variables, or NULL. */
IrRecord *pipeline_run(IrModule *module, const IntrinsicTable *intrinsics, Target target);

#endif
