// What the user's macros do with a name that is passed to them. Renaming an argument that is
// pasted or turned into a string would change more than which function is called.
#ifndef CUTOVER_HOST_MACRO_ARGUMENTS_H
#define CUTOVER_HOST_MACRO_ARGUMENTS_H

#include "base/tokens.h"

typedef struct ArgumentUses {
    bool as_code;     // It appears in the expansion as itself.
    bool as_spelling; // It is pasted, or it is the whole of an argument that becomes a string.
} ArgumentUses;

// From the name of each function-like macro defined in `files` to the list of its name's tokens,
// one for each definition. A parameter that is given such a macro has an entry too. The caller
// frees the table.
GHashTable *macro_definitions_find(const GPtrArray *files);

// Follows the token through every macro that it is passed to. A token outside any is code.
// `is_macro` says that the token names a macro itself.
ArgumentUses macro_argument_uses(GHashTable *definitions, const Token *token, bool is_macro);

// Whether the token is in a #define and names one of its parameters.
bool macro_is_parameter(const Token *token);

#endif
