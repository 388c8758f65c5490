// Compares two compilations of one source by what their flags come to. Warnings and debugging
// information do not count, nor does optimisation that was gained.
#ifndef CUTOVER_PROJECT_FLAG_DIFFERENCES_H
#define CUTOVER_PROJECT_FLAG_DIFFERENCES_H

#include "project/journal.h"

// Of strings: the flags that make `after` mean what `before` did, when they follow its own. The
// caller frees the list.
GPtrArray *flag_differences(const Step *before, const Step *after);

#endif
