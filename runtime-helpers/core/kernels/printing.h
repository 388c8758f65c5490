/* Decides when the text that kernels have left in host memory is shown. As under CUDA, that is at
 * the host's next wait, or else soon after the launch, but after what the host prints at once. */
#ifndef CUTOVER_CORE_KERNELS_PRINTING_H
#define CUTOVER_CORE_KERNELS_PRINTING_H

/* Only the first call counts. `show` will be called on any thread, and at exit. */
void cto_printing_start(void (*show)(void));

/* These stand around each launch. */
void cto_printing_hold(void);
void cto_printing_release(void);

#endif
