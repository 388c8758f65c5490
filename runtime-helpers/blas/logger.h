/* The log that ctoblasLoggerConfigure turns on. While it is off, it costs no lock. */
#ifndef CUTOVER_BLAS_LOGGER_H
#define CUTOVER_BLAS_LOGGER_H

void cto_blas_log(const char *function, const char *event);

#endif
