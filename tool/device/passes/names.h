/* Makes names legal in a target and unambiguous in C, changing as few of the author's as it can.
 *
 * A reserved name gains an underscore. Names that clash are told apart by a parameter's type, then
 * by their variant, and last by a number. */
#ifndef CUTOVER_DEVICE_PASSES_NAMES_H
#define CUTOVER_DEVICE_PASSES_NAMES_H

#include "device/passes/listing.h"

/* Names the DEVICE and CONSTANT variables, as the fields of one record. */
void names_assign_to_variables(IrModule *module, const Vocabulary *vocabulary);

/* Names the items and all within them. A kernel's name is fixed from then on, and a twin takes its
 * original's, so the originals' listing goes first. */
void names_assign(IrModule *module, const Vocabulary *vocabulary, const GPtrArray *listing);

#endif
