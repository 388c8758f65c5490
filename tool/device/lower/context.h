// The state of one unit's lowering, and how it fails. clang's semantic tree enters, and the IR
// leaves.
//
// Only known nodes are lowered. Anything else calls lower_fail, which abandons the function being
// lowered by a long jump. So nothing here holds memory of its own across a call that may fail: it
// all comes from the module.
//
// An "effect" is an expression that is evaluated only for what it does. NULL is the empty effect.
#ifndef CUTOVER_DEVICE_LOWER_CONTEXT_H
#define CUTOVER_DEVICE_LOWER_CONTEXT_H

#include "device/device.h"
#include "device/passes/edit.h"
#include "parse/cursor.h"
#include "parse/unit.h"
#include "clang/tree.h"

#include <setjmp.h>

typedef struct Frame Frame;
typedef struct MacroUse MacroUse;

typedef struct {
    Unit *unit;
    CXCursor root; // Of its device side.
    const IntrinsicTable *intrinsics;
    const DeviceOptions *options;
    IrModule *module;
    Frame *frame;
    jmp_buf *escape;
    const IrFailure *failure; // Why a long jump is being made; else NULL.
    CXCursor position;        // The innermost statement or expression.
    unsigned depth;
    bool is_file_scope; // What is being lowered can use nothing of the present function.

    GHashTable *classes, *aliases, *constants, *statics, *functions, *bindings; // By cursor.
    GHashTable *classes_by_record;
    GHashTable *macros;     // By the first token of the body.
    GHashTable *bit_fields; // From the function that reads one to its Member.
    GHashTable *commented;  // From a token to the function in which its comments were placed.
    GHashTable *sequences;  // Comma expressions that we made.
    GHashTable *exposed;    // Locals whose address has been taken.
    GHashTable *accesses;   // From a finished function to what it reads and writes.
    GPtrArray *linked;      // Of Unit: the other files that have been parsed.
    GPtrArray *symbols;     // Of DeviceVariable.
    GPtrArray *candidates, *dispatchers; // For indirect calls.
    GPtrArray *simplifications;          // Of GRegex, for names.
} Lowering;

// How device/read has OpenCL C lowered. `type` is asked of kinds that CUDA lacks, and may give
// NULL.
typedef IrExpr *PlainLowering(Lowering *lowering, CXCursor node);
struct SourceLanguage {
    const IrType *(*type)(Lowering *lowering, CXType canonical);
    IrExpr *(*expression)(Lowering *lowering, CXCursor node, PlainLowering *plain);
    void (*finish)(Lowering *lowering);
};

// context.c: failure, and reading cursors.

_Noreturn void lower_fail(Lowering *lowering, const char *name, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
_Noreturn void lower_unsupported(Lowering *lowering, const char *what);
_Noreturn void lower_unknown(Lowering *lowering, CXCursor node);
_Noreturn void lower_rethrow(Lowering *lowering, const IrFailure *failure);
// Runs `step`, and returns why it failed or NULL.
const IrFailure *lower_attempt(Lowering *lowering, void (*step)(Lowering *, void *), void *data);
// Makes `cursor` the position, and returns the one to give lower_leave.
CXCursor lower_enter(Lowering *lowering, CXCursor cursor);
void lower_leave(Lowering *lowering, CXCursor previous);
// Fails if clang met an error in the declaration, since it may have dropped part of it.
void lower_require_intact(Lowering *lowering, CXCursor declaration);

static inline bool lower_is_local(CXCursor declaration) {
    return cursor_is_function(clang_getCursorSemanticParent(declaration));
}
static inline bool exists(CXCursor cursor) { return !clang_Cursor_isNull(cursor); }

const char *lower_keep(Lowering *lowering, char *owned_text);
const char *lower_spelling(Lowering *lowering, CXCursor cursor);
// Whether it is a namespace or a linkage block of the user's.
bool lower_is_user_scope(Lowering *lowering, CXCursor cursor);
bool lower_is_library(Lowering *lowering, CXCursor cursor);
Cursors lower_last_children(CXCursor node, unsigned count);
// A class's bases, fields or methods, as the visitor lists them.
Cursors lower_visit(Lowering *lowering, CXType class,
                    unsigned (*visitor)(CXType, CXFieldVisitor, CXClientData));
// Goes through parentheses, and the nodes that only mark a full expression or a temporary.
CXCursor lower_unwrap(CXCursor node);
// Whether it has a node of this kind, outside lambdas, that does or does not name the declaration.
bool lower_holds(CXCursor node, NodeKind kind, CXCursor declaration, bool names_it);
bool lower_is_class_cursor(CXCursor cursor);
void *lower_find(GHashTable *table, CXCursor declaration);
void lower_remember(GHashTable *table, CXCursor declaration, void *value);

// linking.c

const Unit *lower_unit_of(const Lowering *lowering, CXCursor cursor);
// Whether two declarations, perhaps of different units, declare one thing.
bool linking_is_same(CXCursor left, CXCursor right);
// As lower_find, but it also finds what another unit declared the same.
void *linking_find(Lowering *lowering, GHashTable *table, CXCursor declaration);
// The function's definition, in whichever file has it; or a null cursor.
CXCursor linking_definition(Lowering *lowering, CXCursor function);

#endif
