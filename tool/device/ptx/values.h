/* Builds the IR that PTX becomes: its types, and calls of Intrinsic rules.
 *
 * Nothing here returns NULL for what it does not understand. It sets `has_failed` and returns a
 * stand-in, and the whole statement is then thrown away. */
#ifndef CUTOVER_DEVICE_PTX_VALUES_H
#define CUTOVER_DEVICE_PTX_VALUES_H

#include "device/ir/ir.h"

typedef struct {
    IrModule *module;
    const IntrinsicTable *intrinsics;
    GHashTable *records;   /* a name such as uint4 to its IrType */
    GHashTable *variables; /* the name of each shared variable made so far to its IrVariable */
    bool has_arrivals;     /* some statement of the module has bar.arrive */
    IrOrigin origin;       /* of the statement in hand */
    IrStmt *block;         /* where its translation goes */
    bool has_failed;
} PtxBuilder;

/* Returns a zero of `type`. */
IrExpr *ptx_refuse(PtxBuilder *builder, const IrType *type);

/* The type that holds one of PTX's, such as "s32" or "pred"; or NULL. 16-bit reals are bits. */
const IrType *ptx_type(const char *name);
/* CUDA's uint4 and its like; `element` itself for a count of 1. */
const IrType *ptx_vector_type(PtxBuilder *builder, const IrType *element, unsigned count);

/* The rule for a CUDA function, with its parameters if it has overloads, or for "ptx:OPCODE". */
const Intrinsic *ptx_rule(PtxBuilder *builder, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* The rule with the given words, up to a NULL, in the place of @1, @2 and so on. */
const Intrinsic *ptx_specialize(PtxBuilder *builder, const Intrinsic *rule,
                                ...) G_GNUC_NULL_TERMINATED;
/* `rule` may be NULL. The arguments end with a NULL. */
IrExpr *ptx_call(PtxBuilder *builder, const Intrinsic *rule, const IrType *result,
                 ...) G_GNUC_NULL_TERMINATED;

/* The same bits as another type. An integer is cut or extended, as a wider register is. */
IrExpr *ptx_reinterpret(PtxBuilder *builder, const IrType *type, IrExpr *value);
IrExpr *ptx_word(PtxBuilder *builder, uint32_t value);
IrExpr *ptx_all_lanes(PtxBuilder *builder);
IrExpr *ptx_thread_rank(PtxBuilder *builder);
IrExpr *ptx_again(PtxBuilder *builder, const IrExpr *value);

/* These append to the builder's block. ptx_declare returns a use of the new variable. */
void ptx_emit(PtxBuilder *builder, IrExpr *expr);
void ptx_emit_barrier(PtxBuilder *builder);
IrExpr *ptx_declare(PtxBuilder *builder, const char *name, const IrType *type, IrExpr *value);
/* Appends an `if` or a loop, and returns its empty body. */
IrStmt *ptx_nest(PtxBuilder *builder, IrStmtKind kind, IrExpr *condition);

/* A use of the module's __shared__ variable of this name, which is made at the first call. */
IrExpr *ptx_shared_variable(PtxBuilder *builder, const char *name, const IrType *type);
/* A pointer into shared memory, near which 32-bit shared addresses are sought. */
IrExpr *ptx_shared_origin(PtxBuilder *builder);

#endif
