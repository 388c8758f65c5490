// A folder that builds take for CUDA's toolkit: an nvcc that is cutover-nvcc, CUDA's header names
// over the runtime's headers, and CUDA's library names for the runtime. It holds absolute paths,
// so it is made where it is used.
#ifndef CUTOVER_OUTPUT_TOOLKIT_H
#define CUTOVER_OUTPUT_TOOLKIT_H

#include "base/settings.h"
#include "rules/rules.h"

// The release that the toolkit claims to be.
#define TOOLKIT_RELEASE "13.0"
// Tells cutover-nvcc whose nvcc it is.
#define TOOLKIT_VARIABLE "CUTOVER_TOOLKIT"

// Brings the toolkit in `folder` up to date, and touches no file that is right already. Its nvcc
// gets `flags` as CUTOVER_FLAGS. Several processes may do this at once.
bool toolkit_write(const char *folder, const RuleTable *rules, const Settings *settings,
                   const char *flags, GError **error);

// Takes an environment, and returns it with the toolkit first wherever builds look for CUDA.
GStrv toolkit_enter(const char *folder, GStrv environment);

// Of strings: the places where builds expect CUDA, resolved. They are those that hold a real
// toolkit, and those that a build file among `files` spells out. The caller frees the list.
GPtrArray *toolkit_find_places(const GPtrArray *files);

// Whether a text names one of the toolkit's libraries that Cutover has no counterpart for.
bool toolkit_names_unserved_library(const char *text);
// Gives each of those a file, so that a build finds it.
bool toolkit_add_unserved_libraries(const char *folder, GError **error);

#endif
