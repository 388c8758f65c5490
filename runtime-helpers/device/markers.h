/* What may stand before __kernel. The runtime reads these from the text, and includes this file
 * before every migrated one. docs/kernel-abi.md gives their meaning. */
#ifndef CUTOVER_DEVICE_MARKERS_H
#define CUTOVER_DEVICE_MARKERS_H

#define CTO_LAUNCH_BOUNDS(threads, blocks)
#define CTO_STORED_POINTERS
#define CTO_THREAD_BYTES(bytes)

#endif
