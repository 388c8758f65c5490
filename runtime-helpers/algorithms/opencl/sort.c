/* Runs a pass of a sort with sort.cl: it counts each chunk's digits, scans the counts into places,
 * and moves the elements there. An array of one tile takes one launch for all its digits.
 * Segments take one launch for each digit. */
#include "algorithms/sort.h"

#include "core/device.h"
#include "core/error.h"
#include "core/opencl/program.h"

#include <stdio.h>

enum { GROUP_SIZE = CTO_SORT_DIGITS };

/* Left to itself, the compiler keeps so many addresses in registers that only two groups fit. */
static const char four_groups_at_once[] = " -cl-nv-maxrregcount=64";

static bool has_register_control(void) {
    const struct cto_device *device;
    return cto_device_get(&device) == ctoSuccess && device->has_register_control;
}

/* As much as local memory holds: OpenCL promises 32 KB. */
static size_t tile_size(const struct ctoSortParams *array) {
    return (size_t)GROUP_SIZE * (has_register_control() ? 16 : 8) / (array->keySize == 8 ? 2 : 1);
}

int cto_sort_pass_bits(const struct ctoSortParams *array) {
    return array->count <= tile_size(array) ? 8 * (int)array->keySize : CTO_SORT_DIGIT_BITS;
}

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
    const struct ctoSortSegmentsParams *segments = &pass->segments;
    const size_t word = value_word_size(array);
    char options[160];
    snprintf(options, sizeof options, "-DKEY=%s -DKEY_IS_%s -DWORD=%s -DWORDS=%zu -DITEMS=%zu%s%s",
             word_type(array->keySize), kinds[array->keyKind], word_type(word),
             array->valueSize / word, tile_size(array) / GROUP_SIZE,
             has_register_control() ? four_groups_at_once : "",
             !segments->count            ? ""
             : segments->offsetSize == 4 ? " -DOFFSET=uint"
                                         : " -DOFFSET=ulong");
    struct cto_kernel *kernel;
    CTO_TRY(cto_kernel_get("algorithms/opencl/sort.cl", options, name, &kernel));

    const uint64_t count = array->count;
    const uint32_t begin_bit = array->beginBit, end_bit = array->endBit,
                   is_descending = array->isDescending;
    const struct cto_argument arguments[] = {CTO_POINTER(array->keysIn),
                                             CTO_POINTER(array->keysOut),
                                             CTO_POINTER(array->valuesIn),
                                             CTO_POINTER(array->valuesOut),
                                             CTO_POINTER(pass->counts),
                                             CTO_VALUE(count),
                                             CTO_VALUE(chunk),
                                             CTO_VALUE(begin_bit),
                                             CTO_VALUE(end_bit),
                                             CTO_VALUE(is_descending),
                                             CTO_POINTER(segments->begins),
                                             CTO_POINTER(segments->ends)};
    const struct cto_grid grid = {{chunks}, {GROUP_SIZE}};
    return cto_kernel_launch(kernel, stream, &grid, arguments,
                             sizeof arguments / sizeof *arguments - (segments->count ? 0 : 2));
}

ctoError_t cto_sort_run_pass(const struct cto_sort_pass *pass, ctoStream_t stream) {
    const size_t count = pass->array.count, tile = tile_size(&pass->array);
    if (pass->segments.count)
        return launch(pass, "move_segments", pass->segments.count, 0, stream);
    if (count <= tile)
        return launch(pass, "sort_one_tile", 1, tile, stream);
    const uint64_t chunk = ((count - 1) / CTO_SORT_CHUNKS / tile + 1) * tile;
    const size_t chunks = (count + chunk - 1) / chunk;
    size_t storage_size = pass->scan_storage_size;
    CTO_TRY(launch(pass, "count_digits", chunks, chunk, stream));
    CTO_TRY(ctoFold(pass->scan_storage, &storage_size, pass->counts, pass->counts,
                    chunks * CTO_SORT_DIGITS, CTO_R_32U, ctoFoldSum, ctoFoldExclusiveScan, stream));
    return launch(pass, "move_elements", chunks, chunk, stream);
}
