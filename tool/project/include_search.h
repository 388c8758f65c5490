// Works out include paths for a folder of sources that comes without them: a header that the flags
// do not find is looked for, by the end of its path, among the project's files.
#ifndef CUTOVER_PROJECT_INCLUDE_SEARCH_H
#define CUTOVER_PROJECT_INCLUDE_SEARCH_H

#include "base/source.h"
#include "project/command.h"

typedef struct IncludeSearch IncludeSearch;

// Borrows `files`, a list of paths, and `sources`.
IncludeSearch *include_search_create(const GPtrArray *files, Sources *sources);
void include_search_destroy(IncludeSearch *search);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(IncludeSearch, include_search_destroy)

// Adds the -I flags that the command's file and its headers need.
void include_search_complete(IncludeSearch *search, CompileCommand *command);
// Whether another file includes this source, which is then not compiled by itself.
bool include_search_is_included(const IncludeSearch *search, const char *path);

#endif
