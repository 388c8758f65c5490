// A cuBLASLt handle. It holds nothing that changes, so threads may share it.
#ifndef CUTOVER_BLASLT_HANDLE_H
#define CUTOVER_BLASLT_HANDLE_H

#include "blaslt/logger.h"

// How each public function with a handle starts: traces the call, and refuses a null handle. The
// handle is never read, since programs may pass one of classic cuBLAS in its place.
ctoblasStatus_t cto_blaslt_begin(const char *function, ctoblasLtHandle_t handle);

#endif
