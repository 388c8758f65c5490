/* How one target spells the few things in which OpenCL C and C differ. */
#ifndef CUTOVER_DEVICE_PRINT_DIALECT_H
#define CUTOVER_DEVICE_PRINT_DIALECT_H

#include "device/passes/listing.h"

typedef struct {
    Vocabulary vocabulary;
    const char *integers[4][2];              /* by log2 of the size, then unsigned and signed */
    const char *spaces[IR_SPACE_TAGGED + 1]; /* each a qualifier and a blank, or NULL */
    const char *kernel;                      /* what starts a kernel's definition */
    const char *library;                     /* the same for a library's function, or NULL */
    const char *assertion; /* a macro like assert, where its own place is the one to report */
    const char *unroll;    /* the pragma, which a count may follow; or NULL */
    const char *declarations_header; /* has CTO_FORCE_INLINE, CTO_ASSERT_SIZE, cto_aliased_int */
    const char *tags_header;         /* has the qualifier of tagged pointers */
    const char *include_prefix;      /* where the device headers are installed, or NULL */
    bool has_vectors;                /* float4 and its like are built in */
} Dialect;

#endif
