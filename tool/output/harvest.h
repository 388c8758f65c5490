// Makes a recorded build's steps hold outside the sandbox. The files that it generated among the
// sources are kept, its paths lead to files that exist, and what is outside the project is marked
// as the system's. A step whose source is not the project's is left with none.
#ifndef CUTOVER_OUTPUT_HARVEST_H
#define CUTOVER_OUTPUT_HARVEST_H

#include "output/probe.h"

// Holds, in the out-root, what a build generated in its own folder.
#define CONFIGURED_FOLDER "configured"

typedef struct Harvest {
    const Project *project;
    const ProbeRequest *request;
    Build *build;
    const char *folder;      // The input folder.
    const char *root, *copy; // The build saw the second at the path of the first.
} Harvest;

// What the migrated build cannot repeat is reported among the request's diagnostics.
bool harvest_build(const Harvest *harvest, GError **error);

#endif
