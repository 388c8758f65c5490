/* Runs a pass of a sort with sort.cl: it counts each chunk's digits, scans the counts into places,
 * and moves the elements there. */
#include "algorithms/sort.h"

#include "core/error.h"
#include "core/opencl/program.h"

#include <stdio.h>

enum { GROUP_SIZE = CTO_SORT_DIGITS, ITEMS = 8, TILE = GROUP_SIZE * ITEMS };

static const char *word_type(size_t size) {
    return size == 1 ? "uchar" : size == 2 ? "ushort" : size == 4 ? "uint" : "ulong";
}

/* The widest word that the values are made of and aligned to. */
static size_t value_word_size(const struct ctoSortParams *array) {
    const uintptr_t all =
        array->valueSize | (uintptr_t)array->valuesIn | (uintptr_t)array->valuesOut | 8;
    return array->valueSize == 0 ? 1 : all & -all;
}

static ctoError_t launch(const struct cto_sort_pass *pass, const char *name, size_t chunks,
                         uint64_t chunk, ctoStream_t stream) {
    static const char *const kinds[] = {[ctoSortKeyUnsigned] = "UNSIGNED",
                                        [ctoSortKeySigned] = "SIGNED",
                                        [ctoSortKeyReal] = "REAL"};
    const struct ctoSortParams *array = &pass->array;
    const size_t word = value_word_size(array);
    char options[160];
    snprintf(options, sizeof options, "-DKEY=%s -DKEY_IS_%s -DWORD=%s -DWORDS=%zu -DITEMS=%d",
             word_type(array->keySize), kinds[array->keyKind], word_type(word),
             array->valueSize / word, ITEMS);
    struct cto_kernel *kernel;
    CTO_TRY(cto_kernel_get("algorithms/opencl/sort.cl", options, name, &kernel));

    const uint64_t count = array->count;
    const uint32_t shift = array->beginBit, mask = (1u << (array->endBit - array->beginBit)) - 1;
    const uint32_t flip = array->isDescending ? mask : 0;
    const struct cto_argument arguments[] = {CTO_POINTER(array->keysIn),
                                             CTO_POINTER(array->keysOut),
                                             CTO_POINTER(array->valuesIn),
                                             CTO_POINTER(array->valuesOut),
                                             CTO_POINTER(pass->counts),
                                             CTO_VALUE(count),
                                             CTO_VALUE(chunk),
                                             CTO_VALUE(shift),
                                             CTO_VALUE(mask),
                                             CTO_VALUE(flip)};
    const struct cto_grid grid = {{chunks}, {GROUP_SIZE}};
    return cto_kernel_launch(kernel, stream, &grid, arguments,
                             sizeof arguments / sizeof *arguments);
}

ctoError_t cto_sort_run_pass(const struct cto_sort_pass *pass, ctoStream_t stream) {
    const size_t count = pass->array.count;
    const uint64_t chunk = ((count - 1) / CTO_SORT_CHUNKS / TILE + 1) * TILE;
    const size_t chunks = (count + chunk - 1) / chunk;
    size_t storage_size = pass->scan_storage_size;
    CTO_TRY(launch(pass, "count_digits", chunks, chunk, stream));
    CTO_TRY(ctoFold(pass->scan_storage, &storage_size, pass->counts, pass->counts,
                    chunks * CTO_SORT_DIGITS, CTO_R_32U, ctoFoldSum, ctoFoldExclusiveScan, stream));
    return launch(pass, "move_elements", chunks, chunk, stream);
}
