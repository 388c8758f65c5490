/* Decides which anonymous structs and unions are printed as such. */
#ifndef CUTOVER_DEVICE_PRINT_ANONYMOUS_H
#define CUTOVER_DEVICE_PRINT_ANONYMOUS_H

#include "device/ir/ir.h"

/* Leaves is_anonymous only on the records whose type and whose field nothing has to name. */
void anonymous_settle(IrModule *module, IrRecord *variables);

#endif
