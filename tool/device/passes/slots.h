/* The pointers within a type, numbered, and the type with a space given to each.
 *
 * A pointer has one slot, followed by its target's. A record has its fields' in order, and an array
 * has its element's. A pointer to a record that can reach itself has no slots for its target, which
 * would never end: the pointers there count as being in untyped memory. */
#ifndef CUTOVER_DEVICE_PASSES_SLOTS_H
#define CUTOVER_DEVICE_PASSES_SLOTS_H

#include "device/ir/ir.h"

/* The spaces that a pointer may be in, as 1 << IrSpace. */
typedef guint8 SpaceSet;
#define SPACE_SET(space) ((SpaceSet)(1u << (space)))

typedef struct Slots Slots;

Slots *slots_create(IrModule *module);
void slots_destroy(Slots *slots);

unsigned slots_count(Slots *slots, const IrType *type);
unsigned slots_before_field(Slots *slots, const IrRecord *record, const IrField *field);
bool slots_is_recursive(Slots *slots, const IrType *type);

/* `type` with one set for each slot, and `memory` for untyped memory. Equal sets give the same copy
 * of a record. */
const IrType *slots_specialize(Slots *slots, const IrType *type, const SpaceSet *sets,
                               SpaceSet memory);
/* The same, for an object that lies in untyped memory. */
const IrType *slots_specialize_in_memory(Slots *slots, const IrType *type, SpaceSet memory);

/* Notes that `copy` is `original` with these sets, for slots_name_variants. */
void slots_note_copy(Slots *slots, const void *original, IrDeclaration *copy, const SpaceSet *sets,
                     unsigned count);
/* Gives each copy that has siblings a variant, from the spaces in which they differ. */
void slots_name_variants(Slots *slots);

#endif
