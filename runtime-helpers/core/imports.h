/* Points the imports of the loaded objects at functions of ours, which the dynamic linker does by
 * itself unless the runtime was loaded with dlopen. */
#ifndef CUTOVER_CORE_IMPORTS_H
#define CUTOVER_CORE_IMPORTS_H

#include <stdbool.h>

struct cto_import {
    const char *name;
    void *function;
    bool loads_libraries; /* left alone in an object that has a search path of its own */
};

/* `imports` ends with a null name. */
void cto_imports_bind(const struct cto_import *imports);

#endif
