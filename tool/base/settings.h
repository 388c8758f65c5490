// The choices that hold for a whole migration.
#ifndef CUTOVER_BASE_SETTINGS_H
#define CUTOVER_BASE_SETTINGS_H

#include <stdbool.h>

typedef enum Target { TARGET_OPENCL, TARGET_C, TARGET_COUNT } Target;

typedef enum Language { LANGUAGE_CUDA, LANGUAGE_CXX, LANGUAGE_C } Language;

typedef struct Settings {
    Target target;
    Language host_language; // LANGUAGE_CXX or LANGUAGE_C.
    bool vendor_runtime;    // The out-root carries the runtime's source.
    bool is_kept;           // Someone will own the output, so it has .cl files whatever the target.
} Settings;

#endif
