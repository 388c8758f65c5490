// The library's messages. Each goes to CUTOVER_LOG, but for the trace of calls, and to cuBLASLt's
// logger where its mask selects it.
#ifndef CUTOVER_BLASLT_LOGGER_H
#define CUTOVER_BLASLT_LOGGER_H

#include "blaslt/status.h"
#include "core/log.h"

enum cto_blaslt_level {
    CTO_BLASLT_ERROR = 1,
    CTO_BLASLT_LAUNCH,
    CTO_BLASLT_HINT,
    CTO_BLASLT_INFO,
    CTO_BLASLT_CALL,
};

// Traces a call of the public `function`, to which this thread's next messages are then credited.
void cto_blaslt_enter(const char *function);

void cto_blaslt_log(enum cto_blaslt_level level, const char *format, ...) CTO_PRINTF(2);

// Each logs why a call is refused, and gives the status.
#define CTO_BLAS_INVALID(...) \
    (cto_blaslt_log(CTO_BLASLT_ERROR, __VA_ARGS__), CTOBLAS_STATUS_INVALID_VALUE)
#define CTO_BLAS_UNSUPPORTED(...) \
    (cto_blaslt_log(CTO_BLASLT_ERROR, __VA_ARGS__), CTOBLAS_STATUS_NOT_SUPPORTED)

#endif
