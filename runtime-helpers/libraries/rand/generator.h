/* What a generator holds, and the stubs by which its kernels are launched. */
#ifndef CUTOVER_LIBRARIES_RAND_GENERATOR_H
#define CUTOVER_LIBRARIES_RAND_GENERATOR_H

#include <cutover/rand_kernel.h>
#include <stdbool.h>

#include "libraries/rand/cuda/sobol.h"

struct ctorandGenerator_st {
    int kind;
    unsigned lanes, *states;
    int sobol_bits; /* 32 or 64; then the lanes are dimensions, and the states their directions */
    unsigned long long seed;
    unsigned long long offset;          /* counts draws, and a new seed does not reset it */
    unsigned long long position;        /* of the lanes: in draws, or for Philox in numbers */
    unsigned long long seeding_capture; /* or 0 */
    ctoStream_t stream;
    ctoStream_t last_stream; /* that used the lanes; it may be gone */
    bool is_on_host, is_seeded;
    bool takes_runs; /* of lanes in each thread, as suits a CPU */
};

extern void (*const cto_rand_seeding_stubs[KIND_COUNT])(void);
/* For each kind and form, without runs and with them. */
extern void (*const cto_rand_drawing_stubs[KIND_COUNT * FORM_COUNT][2])(void);
extern void (*const cto_rand_sobol_stub)(void);

/* Says so if the table has fewer. */
bool cto_sobol_has_dimensions(unsigned dimensions);
/* 64 for each dimension. The caller frees them. NULL if memory ran out. */
unsigned long long *cto_sobol_directions(unsigned dimensions);

#endif
