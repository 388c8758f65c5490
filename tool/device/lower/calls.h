// Functions, and the calls of them: direct, built in, and through pointers.
#ifndef CUTOVER_DEVICE_LOWER_CALLS_H
#define CUTOVER_DEVICE_LOWER_CALLS_H

#include "device/lower/context.h"

// functions.c

typedef struct {
    CXCursor declaration;
    IrFunction *function;
    bool is_being_lowered, is_recursive;
    bool returns_object; // A constructor that returns the object, and takes no `self`.
} Callable;

// Fails if the function does.
const Callable *function_lower(Lowering *lowering, CXCursor declaration);
// Never fails: the result holds its failure.
IrFunction *function_lower_kernel(Lowering *lowering, CXCursor declaration);
bool function_has_self(CXCursor function);
const IrType *function_self_type(Lowering *lowering, CXCursor method);

// calls.c

bool call_is_call(CXCursor node);
// With a target, the result is the effect that initializes it.
IrExpr *call_lower(Lowering *lowering, CXCursor node, IrExpr *target);
IrExpr *call_constructor(Lowering *lowering, CXCursor node, IrExpr *target);
// The caller appends the arguments to these, and call_finish converts and orders them.
IrExpr *call_begin(Lowering *lowering, CXCursor function, bool is_virtual);
IrExpr *call_support(Lowering *lowering, const char *name); // Of device/support.h.
IrExpr *call_finish(Lowering *lowering, IrExpr *call, bool is_reversed);
IrExpr *call_self_argument(Lowering *lowering, IrExpr *object, CXCursor method);
// What is passed for an argument, returned for a result, or held by a reference.
IrExpr *call_argument(Lowering *lowering, CXCursor node);

// builtins.c

// What the compiler makes of the call; NULL for an ordinary function.
IrExpr *builtin_from_compiler(Lowering *lowering, CXCursor call, CXCursor function);
bool builtin_is_librarys(Lowering *lowering, CXCursor function); // The user defines none.
const Intrinsic *builtin_rule_of_function(Lowering *lowering, CXCursor function);
// A call that the source does not show. The caller appends the arguments.
IrExpr *builtin_call(Lowering *lowering, const char *name, const IrType *result);
// Such as threadIdx, or its field where that is no null cursor; NULL for other variables.
IrExpr *builtin_variable(Lowering *lowering, CXCursor variable, CXCursor field);

// dispatch.c

IrExpr *dispatch_function_value(Lowering *lowering, CXCursor function);
// The effect that marks an object with its class, if that has virtual functions.
IrExpr *dispatch_tag_object(Lowering *lowering, const IrExpr *object);
IrFunction *dispatch_virtual(Lowering *lowering, CXCursor method);
// It takes the address of a method's object, then the pointer, then the arguments.
IrFunction *dispatch_indirect(Lowering *lowering, CXType pointer);
// Destroys, or deletes, the whole object of which this may be a base.
IrExpr *dispatch_destroy(Lowering *lowering, IrExpr *object, bool deletes);
// Completes the dispatchers, once all kernels are lowered.
void dispatch_finish(Lowering *lowering);

#endif
