/* Stands for the header of a library that was not migrated. Code that calls the library builds, and
 * a call that runs names itself on stderr and returns the library's status for "not supported". */
#ifndef CUTOVER_UNSUPPORTED_H
#define CUTOVER_UNSUPPORTED_H

#include <cutover/api.h>
#include <cutover/complex.h>
#include <stdio.h>

/* A handle or an option of such a library. It can be stored and compared, but is no number. */
typedef struct cto_opaque *cto_opaque_t;
#define CTO_OPAQUE(number) ((cto_opaque_t)(number))

#ifdef __cplusplus
extern "C++" template <class Status>
Status cto_not_supported(const char *name, Status status)
#else
static inline int cto_not_supported(const char *name, int status)
#endif
{
    fprintf(stderr, "cutover: %s is not supported\n", name);
    return status;
}

#endif
