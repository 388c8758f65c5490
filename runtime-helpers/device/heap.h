/* The heap behind malloc and new in kernels. There is one for the process. The host includes this
 * file for the layout alone.
 *
 * The heap is a ring of units, with a bit for each that is in use. A block is a run of units, whose
 * first holds the size that was asked for. Threads take turns along the ring by one atomic addition
 * and claim their bits by others, so none ever waits for another: OpenCL does not promise that the
 * other would run. Freed neighbours are one run again without any work. */
#ifndef CUTOVER_DEVICE_HEAP_H
#define CUTOVER_DEVICE_HEAP_H

enum { CTO_HEAP_UNIT = 16, CTO_HEAP_UNITS_IN_WORD = 32 };

/* The words of the bitmap follow, and then the units. */
struct cto_heap {
    unsigned unit_count; /* a multiple of 128, which keeps the units aligned */
    unsigned cursor;     /* where the next block is sought, modulo unit_count */
    unsigned padding[2];
};

#ifndef CTO_HEAP_LAYOUT_ONLY

#include "device/threads.h"
#ifndef __OPENCL_C_VERSION__
#include "device/c/atomics.h"
#endif

enum { CTO_HEAP_GUESSES = 8 };

CTO_FUNCTION CTO_GLOBAL volatile uint *cto_heap_bitmap(CTO_GLOBAL struct cto_heap *heap) {
    return (CTO_GLOBAL volatile uint *)(heap + 1);
}

CTO_FUNCTION CTO_GLOBAL char *cto_heap_units(CTO_GLOBAL struct cto_heap *heap) {
    return (CTO_GLOBAL char *)(heap + 1) + heap->unit_count / 8;
}

/* The bits, in the word that holds `first`, of the units from there up to `end`. */
CTO_FUNCTION uint cto_heap_mask(uint first, uint end) {
    const uint from_first = ~0u << first % CTO_HEAP_UNITS_IN_WORD;
    return end > (first | 31) ? from_first : from_first & ~(~0u << end % CTO_HEAP_UNITS_IN_WORD);
}

CTO_FUNCTION void cto_heap_release(CTO_GLOBAL struct cto_heap *heap, uint first, uint end) {
    for (uint unit = first; unit < end; unit = (unit | 31) + 1)
        atomic_and(cto_heap_bitmap(heap) + unit / CTO_HEAP_UNITS_IN_WORD,
                   ~cto_heap_mask(unit, end));
}

/* Takes all of the units or none. */
CTO_FUNCTION bool cto_heap_claim(CTO_GLOBAL struct cto_heap *heap, uint first, uint end) {
    for (uint unit = first; unit < end; unit = (unit | 31) + 1) {
        CTO_GLOBAL volatile uint *word = cto_heap_bitmap(heap) + unit / CTO_HEAP_UNITS_IN_WORD;
        const uint mask = cto_heap_mask(unit, end), taken = atomic_or(word, mask) & mask;
        if (taken) {
            atomic_and(word, ~(mask ^ taken));
            cto_heap_release(heap, first, unit);
            return false;
        }
    }
    return true;
}

/* Claims the first free run of `count` units that starts from `first` on and ends by `limit`.
 * Returns its end, or 0. */
CTO_FUNCTION uint cto_heap_search(CTO_GLOBAL struct cto_heap *heap, uint count, uint first,
                                  uint limit) {
    for (uint unit = first; first + count <= limit;) {
        const uint end = first + count;
        const uint taken =
            cto_heap_bitmap(heap)[unit / CTO_HEAP_UNITS_IN_WORD] & cto_heap_mask(unit, end);
        if (taken)
            unit = first = (unit | 31) + 1 - clz(taken);
        else if ((unit | 31) + 1 < end)
            unit = (unit | 31) + 1;
        else if (cto_heap_claim(heap, first, end))
            return end;
        else
            unit = ++first;
    }
    return 0;
}

/* Returns the end of the run that it claimed, or 0. */
CTO_FUNCTION uint cto_heap_find(CTO_GLOBAL struct cto_heap *heap, uint count) {
    uint first = 0;
    for (int guess = 0; guess < CTO_HEAP_GUESSES; guess++) {
        first = atomic_add(&heap->cursor, count) % heap->unit_count;
        if (first + count <= heap->unit_count && cto_heap_claim(heap, first, first + count))
            return first + count;
    }
    uint end = cto_heap_search(heap, count, first, heap->unit_count);
    if (!end)
        end = cto_heap_search(heap, count, 0, heap->unit_count);
    if (end)
        atomic_xchg(&heap->cursor, end);
    return end;
}

CTO_FUNCTION uint cto_heap_count_units(size_t size) {
    return (uint)((size + CTO_HEAP_UNIT - 1) / CTO_HEAP_UNIT) + 1;
}

CTO_FUNCTION CTO_GLOBAL void *cto_malloc(CTO_GLOBAL struct cto_heap *heap, size_t size) {
    if (size >= (size_t)heap->unit_count * CTO_HEAP_UNIT)
        return 0;
    const uint count = cto_heap_count_units(size), end = cto_heap_find(heap, count);
    if (!end)
        return 0;
    cto_fence_device();
    CTO_GLOBAL char *block = cto_heap_units(heap) + (size_t)(end - count) * CTO_HEAP_UNIT;
    *(CTO_GLOBAL volatile ulong *)block = size;
    return block + CTO_HEAP_UNIT;
}

/* These two take the address as an integer, since a program's pointer may be in any space. */

CTO_FUNCTION size_t cto_malloc_size(size_t address) {
    return *(CTO_GLOBAL volatile ulong *)(address - CTO_HEAP_UNIT);
}

CTO_FUNCTION void cto_free(CTO_GLOBAL struct cto_heap *heap, size_t address) {
    if (!address)
        return;
    const uint first = (uint)((address - (size_t)cto_heap_units(heap)) / CTO_HEAP_UNIT) - 1;
    const uint end = first + cto_heap_count_units(cto_malloc_size(address));
    cto_fence_device();
    cto_heap_release(heap, first, end);
    /* Reusing the latest block at once keeps long-lived ones from being strewn round the ring. */
    const uint cursor = *(CTO_GLOBAL volatile uint *)&heap->cursor;
    if (cursor % heap->unit_count == end)
        atomic_cmpxchg(&heap->cursor, cursor, first);
}

#endif
#endif
