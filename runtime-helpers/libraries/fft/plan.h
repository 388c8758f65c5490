/* Plans. A handle is a number that is never given out twice, and a plan is only its arguments. */
#ifndef CUTOVER_LIBRARIES_FFT_PLAN_H
#define CUTOVER_LIBRARIES_FFT_PLAN_H

#include "libraries/fft/backend.h"

#include <cutover/fft.h>

struct cto_fft_plan {
    ctofftType type;    /* 0 until the plan is made */
    struct cto_fft fft; /* out of place, and without its pointers and direction */
    bool is_basic;      /* it has no layout of the user's, so in place its real rows are padded */
    int device;
    ctoStream_t stream;
};

/* Copies the plan out. False if the handle has none. */
bool cto_fft_plan_find(ctofftHandle handle, struct cto_fft_plan *plan);

/* The steps of an array whose axes have these lengths in memory. */
void cto_fft_pack_steps(struct cto_fft_array *array, const long embed[4], long stride);

#endif
