/* CUDA_MODULE_LOADING=EAGER: all of the program's kernels are built before the first one runs. */
#ifndef CUTOVER_CORE_KERNELS_EAGER_H
#define CUTOVER_CORE_KERNELS_EAGER_H

/* Under that setting, the first call for a device has `build` called with every stub, on all cores,
 * and waits. Those threads report nothing. The registry's lock is held once, here and in `build`.
 */
void cto_build_eagerly(void (*build)(const void *stub));

#endif
