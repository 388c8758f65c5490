// The path of last resort: portable.cl, which serves every snapshot on every device.
#include "blaslt/opencl/finish.h"
#include "blaslt/opencl/paths.h"

enum { BLOCK = 4 }; // as in portable.cl

static ctoError_t launch_portable(const struct cto_device *device, const struct cto_matmul *matmul,
                                  const struct cto_matmul_plan *plan, void *scratch,
                                  ctoStream_t stream) {
    (void)plan, (void)scratch;
    return cto_launch_problem(device, "blaslt/opencl/portable.cl", "multiply", BLOCK, matmul, 1,
                              stream);
}

const struct cto_matmul_path cto_portable_path = {
    .name = "portable", .id = 0, .launch = launch_portable};
