// The life of an object. Each function that takes a `target`, an lvalue without effects, returns
// the effect that gives it its first value or ends its life.
#ifndef CUTOVER_DEVICE_LOWER_OBJECTS_H
#define CUTOVER_DEVICE_LOWER_OBJECTS_H

#include "device/lower/types.h"

// arrays.c

typedef IrExpr *(*ElementStep)(Lowering *lowering, IrExpr *target, IrExpr *source, void *data);

typedef struct {
    const char *verb; // Names the loop's function.
    IrExpr *target, *source;
    IrExpr *count; // Where `target` is a pointer, and not an array.
    int64_t first;
    bool is_reversed;
    ElementStep step;
    void *data;
} ElementLoop;

IrExpr *array_for_each(Lowering *lowering, const ElementLoop *loop);
// C cannot assign arrays: rewrites such a store as stores to the elements.
IrExpr *array_expand_store(Lowering *lowering, IrExpr *store);

// objects.c

// What builds the temporary that this construction copies or moves; else the node itself.
CXCursor object_skip_copy(CXCursor node);
// The node that builds the object, past all that only hands it on.
CXCursor object_builder(CXCursor node);
IrExpr *object_initialize(Lowering *lowering, IrExpr *target, CXCursor initializer);
// Leaves `object` as it is.
IrExpr *object_initialize_member(Lowering *lowering, IrExpr *object, Member *member,
                                 CXCursor initializer);
// A trivial operator=. The result is the target.
IrExpr *object_assign(Lowering *lowering, IrExpr *target, IrExpr *source);
IrExpr *object_destroy(Lowering *lowering, IrExpr *target);
// The value of a prvalue that builds an object, or the place of a MaterializeTemporaryExpr.
IrExpr *object_materialize(Lowering *lowering, CXCursor node);
// The temporary, once `construction` has run. It is destroyed with the full expression.
IrExpr *object_of_temporary(Lowering *lowering, IrVariable *temporary, IrExpr *construction);
// The loop gives only the elements, and for a copy their source.
IrExpr *object_initialize_elements(Lowering *lowering, ElementLoop loop, CXCursor initializer);
IrExpr *object_destroy_elements(Lowering *lowering, IrExpr *target, IrExpr *count);

// constructors.c

void constructor_emit_initializers(Lowering *lowering, CXCursor constructor);
// Turns a finished constructor into one that returns its object, if nobody could tell.
bool constructor_return_object(Lowering *lowering, IrFunction *function);
// Makes the constructors that this one reaches start from zeros, where they return their object.
void constructor_keep_zeros(Lowering *lowering, IrFunction *constructor);
IrFunction *destructor_lower(Lowering *lowering, Class *class);

// aggregates.c

IrExpr *aggregate_from_list(Lowering *lowering, IrExpr *target, CXCursor list); // Or a lambda.
IrExpr *aggregate_from_string(Lowering *lowering, IrExpr *target, const IrExpr *string);
bool aggregate_is_zero(const IrExpr *value); // And not one that the author wrote.
IrExpr *aggregate_element(Lowering *lowering, const IrExpr *array, int64_t index);
// Joins the effects that initialize the parts of a record or an array, in order; the other parts
// are zero. It is one store of an aggregate value where each effect is a plain store.
IrExpr *aggregate_from_parts(Lowering *lowering, IrExpr *target, GPtrArray *effects);

// heap.c

IrExpr *heap_new(Lowering *lowering, CXCursor node);
IrExpr *heap_delete(Lowering *lowering, CXCursor node);
// Frees one object through `function`, an `operator delete`; or to the heap, if that is null.
IrExpr *heap_free_object(Lowering *lowering, CXCursor function, IrExpr *pointer);

#endif
