// What keeps the output readable: places, comments, names and macros. None of it changes what code
// means.
#ifndef CUTOVER_DEVICE_LOWER_SOURCE_H
#define CUTOVER_DEVICE_LOWER_SOURCE_H

#include "base/tokens.h"
#include "device/lower/context.h"

// source.c: what only the text says.

SourceLocation source_place(Lowering *lowering, CXCursor cursor);
IrOrigin source_origin_at(Lowering *lowering, SourceLocation at);
#define source_origin(lowering, cursor) source_origin_at(lowering, source_place(lowering, cursor))
// The token that starts the cursor, where it is written; NULL if it is in no file.
const Token *source_first_token(Lowering *lowering, CXCursor cursor);
const char *source_literal_text(Lowering *lowering, CXCursor literal);
const char *source_copyright_notice(Lowering *lowering); // Or NULL.
IrDeclaration source_declaration(Lowering *lowering, CXCursor cursor, const char *name);
IrDeclaration source_macro(Lowering *lowering, CXCursor use, const Token *name);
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
const char *name_template_arguments(Lowering *lowering, CXCursor declaration);
const char *name_signature(Lowering *lowering, CXCursor function);

// macros.c

// The constant that a macro makes of the node; else what `lower` does, with the marks of macros.
IrExpr *macros_lower(Lowering *lowering, CXCursor node, IrExpr *(*lower)(Lowering *, CXCursor));

#endif
