// Brings what is derived from kernel files on the disk up to date, and prints what stands in the
// way. A file that is current is not touched, and neither is one that was edited by hand.
#ifndef CUTOVER_DERIVED_REFRESH_H
#define CUTOVER_DERIVED_REFRESH_H

#include "base/settings.h"

#include <glib.h>

typedef enum RefreshResult {
    REFRESH_DONE,
    REFRESH_REFUSED, // All is current, but some kernel has no form for its target.
    REFRESH_FAILED,
} RefreshResult;

typedef struct RefreshRequest {
    // Without it, each file's usual target and any other that it was refreshed for.
    const Target *target;
    unsigned jobs;          // 0 works in this process.
    bool follows_migration; // Which has told of refusals and merge conflicts already.
} RefreshRequest;

// `paths` are strings. The result is the worst of theirs.
RefreshResult refresh_files(const GPtrArray *paths, const RefreshRequest *request);

#endif
