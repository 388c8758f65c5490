/* FNV-1a, for table look-ups, file names and checksums. Equal hashes never stand for equality. */
#ifndef CUTOVER_CORE_HASH_H
#define CUTOVER_CORE_HASH_H

#include <stddef.h>
#include <stdint.h>

#define CTO_HASH_START UINT64_C(0xcbf29ce484222325)

static inline uint64_t cto_hash(uint64_t hash, const void *data, size_t size) {
    const unsigned char *bytes = data;
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ bytes[i]) * UINT64_C(0x100000001b3);
    return hash;
}

#endif
