// A path is one way to compute a matmul. The back end lists its paths, and the planner takes the
// first that serves a snapshot. Every path gives the same result from run to run.
//
// Around a path, the frame has already dealt with empty outputs, checked all memory and zeroed the
// amaxes; it provides the scratch memory, and sums any gradient that the path leaves to it. A path
// sees m, n and batch_count of at least 1, but k may be 0, and then A and B may be null. C's
// leading dimension may be 0.
#ifndef CUTOVER_BLASLT_PATH_H
#define CUTOVER_BLASLT_PATH_H

#include "blaslt/matmul.h"
#include "core/device.h"

// All zero but for `path` when a path is asked to fill it.
struct cto_matmul_plan {
    const struct cto_matmul_path *path;
    size_t scratch_size;
    bool sums_gradient; // the launch writes the gradient itself
    bool is_reluctant;  // expects a later path to be faster, so serves only if named or alone
    int variant;        // the path's own, from plan to launch
    int splits;         // likewise
};

struct cto_matmul_path {
    const char *name; // as CUTOVER_GEMM spells it; several paths may share one
    int id;           // its cuBLASLt algorithm id: programs store it, so it never changes
    bool uses_tensor_cores;
    unsigned alignment; // in bytes, that it asks of pointers and leading dimensions; 0 for none

    // Fills `plan` and returns NULL, or returns why it cannot serve. The heuristic calls it too,
    // with made-up addresses of the promised alignment, so it must not touch the matrices. A path
    // that serves everything, with no scratch, may leave it NULL.
    const char *(*plan)(const struct cto_device *device, const struct cto_matmul *matmul,
                        struct cto_matmul_plan *plan);

    ctoError_t (*launch)(const struct cto_device *device, const struct cto_matmul *matmul,
                         const struct cto_matmul_plan *plan, void *scratch, ctoStream_t stream);
};

// From the back end: its paths, the most preferred first, ending with NULL. The last serves all.
extern const struct cto_matmul_path *const cto_matmul_paths[];

#endif
