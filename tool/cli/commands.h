// The commands. Each returns its exit status, and sets `error` when that is EXIT_WRONG_USE because
// of something that the user must be told.
#ifndef CUTOVER_CLI_COMMANDS_H
#define CUTOVER_CLI_COMMANDS_H

#include "cli/options.h"

int command_migrate(const Options *options, GError **error);
int command_analyze(const Options *options, GError **error);
int command_refresh(const Options *options, GError **error);
int command_run(const Options *options, GError **error);
int command_build(const Options *options, GError **error);
int command_query(const Options *options, GError **error);

#endif
