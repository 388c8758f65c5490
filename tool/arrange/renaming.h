// Reads and replaces the names in a draft's lines.
#ifndef CUTOVER_ARRANGE_RENAMING_H
#define CUTOVER_ARRANGE_RENAMING_H

#include "device/print/draft.h"

// Returns the name that takes this one's place, or NULL to keep it.
typedef const char *Renamer(const char *name, bool is_called, void *context);

// The line's text after `rename` has seen each name in it, members' aside. The module owns it.
const char *line_renamed(IrModule *module, const Line *line, Renamer *rename, void *context);

// Changes the calls in a draft, and the functions' own heads. `names` maps strings to strings.
void draft_rename_calls(IrModule *module, const Draft *draft, GHashTable *names);

#endif
