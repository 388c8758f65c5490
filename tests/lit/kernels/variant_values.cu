// #if compares only integers and names, so other values cannot choose a variant's kernels.
// RUN: %refused %s -DSTEP=0.5f --variant -DSTEP=0.25f 2>&1 | %diagnostics
// RUN: %migrate %s -DSTEP=0.5f --variant '-DSTEP=0.25f -DFINE' %quietly
// DIAG: error: two configurations of this file's kernels differ only in values{{.*}} [variant-kernels]

__global__ void advance(float *time) { *time += STEP; }
