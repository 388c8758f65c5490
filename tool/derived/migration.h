// Finishes the derivatives of a migration, once the kernel files of all its units are in the tree.
#ifndef CUTOVER_DERIVED_MIGRATION_H
#define CUTOVER_DERIVED_MIGRATION_H

#include "output/tree.h"

// Adds the files that derived/forms.h lists for the derivative's target, as products of `command`.
void derived_add_to_tree(OutputTree *tree, const GeneratedFile *derivative,
                         const CompileCommand *command, Diagnostics *diagnostics);

#endif
