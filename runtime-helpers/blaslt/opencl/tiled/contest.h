// On a GPU for which there are no timings, one short measurement chooses between CLBlast and
// `simt`.
#ifndef CUTOVER_BLASLT_TILED_CONTEST_H
#define CUTOVER_BLASLT_TILED_CONTEST_H

#include "blaslt/path.h"

// Whether CLBlast would take this fp32 matmul, and was the faster. The first such call measures.
// The outcome is kept on disk for the device and its driver, so that results repeat from run to
// run.
bool cto_clblast_wins(const struct cto_device *device, const struct cto_matmul *matmul);

#endif
