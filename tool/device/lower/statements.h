// Statements. Each is emitted into the present block.
#ifndef CUTOVER_DEVICE_LOWER_STATEMENTS_H
#define CUTOVER_DEVICE_LOWER_STATEMENTS_H

#include "device/lower/emit.h"

// statements.c

void stmt_lower(Lowering *lowering, CXCursor node);
// The statements of a compound statement, or the one statement, in the present scope.
void stmt_lower_contents(Lowering *lowering, CXCursor node);

// Begins a scope with a block of its own, which it returns. scope_pop ends both.
IrStmt *nest_begin(Lowering *lowering);
// Ends the nest and emits it, without braces if it declares nothing.
void nest_emit(Lowering *lowering);
// Ends the nest with `node`, as the body of a loop or a branch.
IrStmt *nest_end_with(Lowering *lowering, CXCursor node);

// loops.c, assembly.c and statement_expressions.c

void loop_lower(Lowering *lowering, CXCursor node, int unroll);
void assembly_lower(Lowering *lowering, CXCursor cursor);
// GNU's ({ ...; value; }). With a target, the result is the effect that initializes it.
IrExpr *stmt_lower_as_expression(Lowering *lowering, CXCursor node, IrExpr *target);

#endif
