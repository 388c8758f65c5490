// The rule for make that says which files an object was made from, as nvcc's -M and -MD write it.
#ifndef CUTOVER_CLI_DEPENDENCIES_H
#define CUTOVER_CLI_DEPENDENCIES_H

#include "cli/session.h"

// `session` migrated the one file `source`, spelled as on the command line.
void dependencies_append(GString *text, const Invocation *invocation, const Session *session,
                         const char *source, const char *object);

#endif
