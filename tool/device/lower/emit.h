// Writing a function of the IR: its scopes, statements, temporaries and order of evaluation. These
// files work on the IR alone, and read nothing of clang's tree.
#ifndef CUTOVER_DEVICE_LOWER_EMIT_H
#define CUTOVER_DEVICE_LOWER_EMIT_H

#include "device/lower/context.h"

// Cleanups are effects that run, last first, on every way out of the scope.
typedef struct Scope {
    struct Scope *outer;
    CXCursor node; // The statement that it spans.
    IrStmt *outer_block;
    GPtrArray *cleanups;
    GPtrArray *labels; // Of Label: those passed so far, in inner scopes too.
    bool ends_at_break, ends_at_continue;
} Scope;

// The function being lowered.
struct Frame {
    Frame *outer;
    IrFunction *function;
    CXCursor cursor;
    IrStmt *block; // Where statements go.
    Scope *scope;
    IrExpr *self;           // The object that `this` points to, or NULL.
    IrExpr *closure;        // In a lambda, its closure.
    IrExpr *result;         // Where a class that must be built in place is returned, or NULL.
    IrExpr *opaque;         // The first operand of `?:`, or the element of an array being copied.
    CXCursor default_use;   // The outermost default argument or initializer being lowered.
    GPtrArray *undeclared;  // Of IrVariable: declared just before the first statement to use them.
    GPtrArray *temporaries; // The cleanups of the present full expression.
    GPtrArray *arguments;   // Of IrConstant: the template arguments used so far.
    const MacroUse *macro_use; // The innermost one being lowered, or NULL.
    unsigned conditional_depth;
    bool follows_work;     // Something of the present full expression must run first.
    bool has_named_result; // `result` is a variable, which each later return returns.
};

// emit.c: full expressions become statements, and temporaries get their declarations.

Frame *frame_push(Lowering *lowering, IrFunction *function, CXCursor cursor);
void frame_pop(Lowering *lowering);
IrVariable *frame_add_parameter(Lowering *lowering, const char *name, const IrType *type);
// A parameter that points to an object of that type. Returns the object.
IrExpr *frame_add_object(Lowering *lowering, const char *name, const IrType *type);
Scope *scope_push(Lowering *lowering);
IrStmt *scope_pop(Lowering *lowering); // Returns the block that was being filled.
void scope_add_cleanup(Lowering *lowering, IrExpr *effect);
// Emits the cleanups of the scopes inside `kept`; NULL means all.
void scope_unwind(Lowering *lowering, const Scope *kept);
bool scope_has_cleanups(const Lowering *lowering);

IrVariable *emit_temporary(Lowering *lowering, const char *name, const IrType *type);
// A temporary that holds the value, once `*setup` has run.
IrExpr *emit_kept(Lowering *lowering, const char *name, IrExpr *value, IrExpr **setup);
// `first`, then `second`; either may be the empty effect.
IrExpr *emit_sequence(Lowering *lowering, IrExpr *first, IrExpr *second);
IrStmt *emit_statement(Lowering *lowering, IrStmt *statement);
IrStmt *emit_new(Lowering *lowering, IrStmtKind kind, IrExpr *value);
// The expression, and then the end of the temporaries so far.
IrExpr *emit_with_cleanups(Lowering *lowering, IrExpr *expr, bool needs_value);
// These three end a full expression. emit_value emits what it can ahead of the value that it
// returns; emit_repeated keeps it all in the expression, for a loop's header.
void emit_effect(Lowering *lowering, IrExpr *effect);
IrExpr *emit_value(Lowering *lowering, IrExpr *value);
IrExpr *emit_repeated(Lowering *lowering, IrExpr *expr, bool needs_value);
// Declares the variable unless a statement already has.
void emit_declaration(Lowering *lowering, IrVariable *variable);
void emit_declarations(Lowering *lowering, IrExpr *expr); // Of each variable in it.
// Ends the function with the call, and returns its result if it has one.
void emit_return(Lowering *lowering, IrExpr *call);

// values.c: lvalues and conversions.

IrExpr *value_copy_tree(Lowering *lowering, const IrExpr *expr);
// Whether it may name an object, as an assignment or a choice between lvalues does.
bool value_is_place(const IrExpr *expr);
// What a reference to it holds. A value that is no place goes into a temporary.
IrExpr *value_address(Lowering *lowering, IrExpr *expr);
IrExpr *value_as_lvalue(Lowering *lowering, IrExpr *expr);
// An lvalue that can be repeated, once `*setup` has run.
IrExpr *value_stabilize(Lowering *lowering, IrExpr *lvalue, IrExpr **setup);
IrExpr *value_convert(Lowering *lowering, const IrType *type, IrExpr *value);
// The same bytes, as an lvalue of another type.
IrExpr *value_reinterpret(Lowering *lowering, const IrType *type, IrExpr *lvalue);
IrExpr *value_number(Lowering *lowering, IrExpr *pointer); // To a function or a member.
IrExpr *value_store(Lowering *lowering, IrExpr *target, IrExpr *value);
IrExpr *value_store_zero(Lowering *lowering, IrExpr *target);
IrExpr *value_discard(Lowering *lowering, IrExpr *effect); // With void type, and never NULL.
// The value, after whatever `ignored` does.
IrExpr *value_after(Lowering *lowering, IrExpr *ignored, IrExpr *value);

// effects.c

// Whether it matters that the value of an assignment is worked out before its place.
bool effects_conflict(Lowering *lowering, const IrExpr *value, const IrExpr *place);
// Whether the order matters among any of them.
bool effects_are_ordered(Lowering *lowering, const GPtrArray *values);
// The expression, with its operands evaluated in order.
IrExpr *effects_in_order(Lowering *lowering, IrExpr *expr, bool is_reversed);
void effects_note_address(Lowering *lowering, const IrExpr *lvalue);
void effects_note_function(Lowering *lowering, IrFunction *function);

#endif
