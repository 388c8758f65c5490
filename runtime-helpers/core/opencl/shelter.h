/* Keeps the program's share of the C library from the OpenCL driver, whose compiler runs in this
 * process and seeds rand(), installs signal handlers and so on, as CUDA never does.
 *
 * Between these calls the driver has random numbers of its own, and the calling thread has the C
 * locale and the default floating-point mode. Afterwards the program's rand, random and drand48
 * sequences, errno, locale, floating-point state and signal handlers are as they were.
 * Pairs may nest, and overlap in several threads. They cost tens of microseconds, so they stand
 * only around calls that load the driver or may compile. */
#ifndef CUTOVER_CORE_OPENCL_SHELTER_H
#define CUTOVER_CORE_OPENCL_SHELTER_H

void cto_shelter_enter(void);
void cto_shelter_leave(void);

#endif
