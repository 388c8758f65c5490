/* How many bytes a thread has for the frames of a recursive function: CTO_STACK_BYTES. */
#ifndef CUTOVER_CORE_KERNELS_STACK_H
#define CUTOVER_CORE_KERNELS_STACK_H

#include <stddef.h>

/* What the default ctoLimitStackSize gives, and a kernel's stated private memory counts on. */
enum { CTO_DEFAULT_STACK_BYTES = 4096 };

/* What ctoLimitStackSize gives now. On a CPU, `block_bytes` is the private memory of one block at
 * the default, all of which may have to grow with it on one stack; elsewhere it is 0. */
size_t cto_stack_bytes(size_t block_bytes);

#endif
