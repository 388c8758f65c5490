/* Stands for <cuda.h> in the many programs that include it and make no driver call. */
#ifndef CUTOVER_DRIVER_H
#define CUTOVER_DRIVER_H

#include <stdint.h>
#include <stdlib.h>

#define CTO_VERSION 13000

#endif
