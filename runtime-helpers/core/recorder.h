/* Where the work of a stream goes while it is being captured. graphs/ installs the recorder, and
 * graphs/capture.h says what each entry does. */
#ifndef CUTOVER_CORE_RECORDER_H
#define CUTOVER_CORE_RECORDER_H

#include <cutover/graphs.h>
#include <stdbool.h>

struct cto_launch;

struct cto_recorder {
    bool (*is_capturing)(ctoStream_t stream);
    ctoError_t (*copy)(ctoStream_t stream, const struct ctoMemcpy3DParms *parameters);
    ctoError_t (*fill)(ctoStream_t stream, const struct ctoMemsetParams *parameters);
    ctoError_t (*event)(ctoStream_t stream, enum ctoGraphNodeType type, ctoEvent_t event);
    ctoError_t (*allocation)(ctoStream_t stream, size_t size, void **pointer);
    ctoError_t (*release)(ctoStream_t stream, void *pointer);
    ctoError_t (*kernel)(const void *stub, const struct cto_launch *launch,
                         const void *const *arguments);
    ctoError_t (*host_function)(ctoStream_t stream, ctoHostFn_t function, void *user_data);
    ctoError_t (*scratch)(ctoStream_t stream, size_t size, void **pointer);
    ctoError_t (*refuse)(ctoStream_t stream, const char *what);
    void (*leave)(ctoStream_t stream);
    ctoError_t (*mark)(ctoStream_t stream, unsigned long long *mark);
    ctoError_t (*join)(ctoStream_t stream, unsigned long long mark);
};

/* NULL until the first capture begins. */
extern const struct cto_recorder *_Atomic cto_recorder;

static inline bool cto_is_recorded(ctoStream_t stream) {
    return cto_recorder && cto_recorder->is_capturing(stream);
}

/* For work that no graph can hold. */
static inline ctoError_t cto_require_unrecorded(ctoStream_t stream, const char *what) {
    return cto_recorder ? cto_recorder->refuse(stream, what) : ctoSuccess;
}

#endif
