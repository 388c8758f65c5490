// What keeps the output readable: places, comments, names and macros. None of it changes what code
// means.
#ifndef CUTOVER_DEVICE_LOWER_SOURCE_H
#define CUTOVER_DEVICE_LOWER_SOURCE_H

#include "base/tokens.h"
#include "device/lower/context.h"

// source.c: what only the text says.

IrOrigin source_origin(Lowering *lowering, CXCursor cursor);
// The token that starts the cursor, where it is written; NULL if it is in no file.
const Token *source_first_token(Lowering *lowering, CXCursor cursor);
const char *source_literal_text(Lowering *lowering, CXCursor literal);
const char *source_copyright_notice(Lowering *lowering); // Or NULL.
IrDeclaration source_declaration(Lowering *lowering, CXCursor cursor, const char *name);
// Whether the comments around a statement are its own. Ask before lowering what is inside it.
bool source_claim_comments(Lowering *lowering, CXCursor cursor);
// Gives the comments around `cursor` to the statements of the present block from `first` on.
void source_comment_statements(Lowering *lowering, CXCursor cursor, unsigned first);
// Emits the comments that stand before a compound statement's closing brace.
void source_comment_block_end(Lowering *lowering, CXCursor compound);

// names.c

GPtrArray *name_compile_simplifications(void); // The caller frees it.
const char *name_of_class(Lowering *lowering, CXType type);
const char *name_of_function(Lowering *lowering, CXCursor function);
const char *name_of_value(Lowering *lowering, CXCursor declaration);
const char *name_signature(Lowering *lowering, CXCursor function);

// macros.c

void macros_note_definition(Lowering *lowering, CXCursor cursor);
// These two stand around the lowering of each expression. The first gives the use of a macro that
// the expression is all of, or NULL.
MacroUse *macros_enter(Lowering *lowering, CXCursor cursor);
void macros_leave(Lowering *lowering, CXCursor cursor, const MacroUse *entered, IrExpr *expr);

#endif
