/* Prints a listing as one source file. */
#ifndef CUTOVER_DEVICE_PRINT_FILE_H
#define CUTOVER_DEVICE_PRINT_FILE_H

#include "device/print/dialect.h"
#include "device/print/draft.h"

/* `head`, the includes that the items need, and the items. It changes nothing in the IR. The module
 * owns the text. */
const char *print_file(IrModule *module, const Dialect *dialect, const char *head,
                       const GPtrArray *listing);
/* The same, before it is laid out. */
Draft *print_draft(IrModule *module, const Dialect *dialect, const char *head,
                   const GPtrArray *listing);

#endif
