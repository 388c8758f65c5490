// Runs a program that nobody has read, such as a project's build. It sees the machine's files but
// can change nothing outside the folders that it is given: no bytes, names, modes or times. It has
// no network, no local service and a /tmp of its own, and all that it starts ends with it.
#ifndef CUTOVER_BASE_SANDBOX_H
#define CUTOVER_BASE_SANDBOX_H

#include <glib.h>
#include <stdbool.h>

typedef struct Sandbox Sandbox;

// `scratch` is a resolved folder, which programs may change. Each run may take `seconds`.
Sandbox *sandbox_create(const char *scratch, unsigned seconds);
void sandbox_destroy(Sandbox *sandbox);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sandbox, sandbox_destroy)

// Programs find the folder `real` at the path `seen`, and may change it if it is in the scratch
// folder. Both are resolved. A later call covers an earlier one.
void sandbox_show(Sandbox *sandbox, const char *real, const char *seen);
// For a command line of bubblewrap: lets a mount be made at each of `places`, a list of strings,
// that does not exist. The rest of its parent is bound again with the option `bind`.
void sandbox_make_room(GPtrArray *command, const GPtrArray *places, const char *bind);
// A NULL `value` removes the variable.
void sandbox_set_variable(Sandbox *sandbox, const char *name, const char *value);

// Runs a list from strings_create in `folder`, and returns the exit status. The caller frees its
// stdout and stderr. Returns -1 with `error` set if it passed a limit, or if this machine has no
// working sandbox, in which case nothing was run.
int sandbox_run(const Sandbox *sandbox, const GPtrArray *arguments, const char *folder,
                char **output, char **messages, GError **error);

#endif
