// The parameters of a shared body: what its instances differ in, named as the author named it.
#ifndef CUTOVER_DEVICE_SHARE_PARAMETERS_H
#define CUTOVER_DEVICE_SHARE_PARAMETERS_H

#include "base/tokens.h"
#include "device/share/rows.h"

// Where a column has an entry for each instance, it is interned, or NULL if it does not matter.
typedef const char **Column;

typedef struct {
    const char *name;
    const char *written; // The author's name for it, or NULL.
    Column values;
    Column arguments; // Of a C++ template parameter: its arguments, as parts of a name. Else NULL.
    unsigned origin;  // Of one that is named for its place: that line of the source.
    bool is_used;
    bool is_doubted; // Only a comment in the body tells what another value would change.
} Parameter;

typedef struct {
    Phrasebook *book;
    const Token *start;      // The template in the source, or NULL.
    const GPtrArray *pieces; // The instances.
    GPtrArray *rows;
    GPtrArray *parameters; // The first is the template's name, whose values are the instances'.
    GHashTable *taken;     // The names in the body.
} Body;

// The tokens from `first` up to `end` as a comment, cut short if they are many; or NULL.
const char *tokens_as_comment(IrModule *module, const char *opening, const Token *first,
                              const Token *end);

// Finds the parameters, and gives each row its text.
void parameters_find(Body *body, const char *name);

// The name, which is like `name`, of a parameter that is true for those of `among` that are
// `chosen`. Each of the two has a byte for each instance.
const char *parameter_flag(Body *body, const char *name, const guint8 *chosen, const guint8 *among);

#endif
