// What the files of this folder share. The lowering of C++ serves OpenCL C too, and asks them first
// about each type and expression. Address spaces are dropped, and the passes infer them again.
#ifndef CUTOVER_DEVICE_READ_READER_H
#define CUTOVER_DEVICE_READ_READER_H

#include "device/lower/calls.h"
#include "device/lower/emit.h"
#include "device/lower/expressions.h"
#include "device/lower/types.h"
#include "device/ptx/values.h"

typedef struct {
    SourceLanguage language;
    GHashTable *vectors; // From a name such as float4 to its IrType.
    GHashTable *spelled; // From a function's name to the rules that are spelled as a call of it.
    GHashTable *library; // From a built-in's name to a GArray of its overloads in builtins.h.
    PtxBuilder ptx;      // Keeps the shared variables that emulations need.
} Reader;

static inline Reader *reader_of(const Lowering *lowering) {
    return (Reader *)lowering->options->language;
}

// expressions.c

IrExpr *read_expression(Lowering *lowering, CXCursor node, PlainLowering *plain);
// The value as a condition, which C leaves a number.
IrExpr *read_truth(IrModule *module, IrExpr *value);
// Goes through parentheses and the casts that nobody wrote.
CXCursor read_unwrap(CXCursor node);

// vectors.c. A list of lanes holds IrExpr, each of which may be copied.

const IrType *read_type(Lowering *lowering, CXType canonical);
// NULL where the node works on no vector, or needs nothing that a struct does not.
IrExpr *vector_expression(Lowering *lowering, CXCursor node);
bool vector_is(const Lowering *lowering, const IrType *type);
const IrType *vector_element(const IrType *type); // Or `type` itself.
// The lanes of a value, once `*setup` has run. A number is one lane.
GPtrArray *vector_split(Lowering *lowering, IrExpr *value, IrExpr **setup);
IrExpr *vector_lane(Lowering *lowering, const GPtrArray *lanes, unsigned index);
IrExpr *vector_join(Lowering *lowering, const IrType *type, const GPtrArray *lanes, IrExpr *setup);
IrExpr *vector_mask(Lowering *lowering, const IrType *element, IrExpr *truth); // -1 or 0.
IrExpr *vector_top_bit(Lowering *lowering, IrExpr *lane);

// builtins.c: OpenCL's own functions.

IrExpr *builtins_call(Lowering *lowering, CXCursor node, const char *name);
IrExpr *builtins_reinterpret(Lowering *lowering, const IrType *type, IrExpr *value);

// rules.c: the way back from a spelling to its Intrinsic rule.

GHashTable *spellings_index(const IntrinsicTable *intrinsics);
// A call of the rule that is spelled `name(arguments)`, or NULL. `suffix` names one of its aliases.
IrExpr *spellings_call(Lowering *lowering, const char *name, const char *suffix,
                       const IrType *result, const GPtrArray *arguments);
// What a use of the prelude's CTO_READ stands for.
IrExpr *spellings_named_call(Lowering *lowering, CXCursor call, const IrType *result);
// The call with its arguments, in their order.
IrExpr *spellings_finish(Lowering *lowering, IrExpr *call, const GPtrArray *arguments);

// raise.c

extern const Intrinsic raise_space_tests[3]; // cto_is_local and its kin.
// Takes from the lowered module what the passes will add again.
void raise_module(Lowering *lowering);

#endif
