/* A buffer that is written is downloaded too, since a message may be shorter than it. MPI itself
 * says which bytes a type covers, by unpacking ones into zeros. */
#include "mpi/staging.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

struct layout {
    MPI_Count size, extent, true_start, true_extent;
};

static MPI_Count count_of(const struct cto_buffer *buffer, int piece) {
    return buffer->counts ? buffer->counts[piece] : buffer->count;
}

/* `earlier` is the number of elements in the pieces before it. */
static MPI_Count start_of(const struct cto_buffer *buffer, int piece, MPI_Count earlier) {
    return buffer->starts ? buffer->starts[piece] : earlier;
}

/* Finds the bytes from the buffer's lowest to past its highest, and gives its number of elements.
 */
static MPI_Count measure(const struct cto_buffer *buffer, const struct layout *layout,
                         MPI_Count *lowest, MPI_Count *end) {
    MPI_Count total = 0;
    *lowest = LLONG_MAX;
    *end = LLONG_MIN;
    for (int piece = 0; piece < buffer->pieces; total += count_of(buffer, piece++)) {
        const MPI_Count first = start_of(buffer, piece, total);
        const MPI_Count outermost[] = {first, first + count_of(buffer, piece) - 1};
        for (int i = 0; i < 2 && count_of(buffer, piece) > 0; i++) {
            const MPI_Count start = outermost[i] * layout->extent + layout->true_start;
            *lowest = start < *lowest ? start : *lowest;
            *end = start + layout->true_extent > *end ? start + layout->true_extent : *end;
        }
    }
    return total;
}

static bool make_mask(const struct cto_buffer *buffer, const struct layout *layout,
                      MPI_Count lowest, struct cto_staged *staged) {
    char *ones = layout->size <= INT_MAX ? malloc((size_t)layout->size) : NULL;
    if (!ones || !(staged->mask = calloc(1, staged->size))) {
        free(ones);
        return false;
    }
    memset(ones, 0xff, (size_t)layout->size);
    MPI_Count total = 0;
    for (int piece = 0; piece < buffer->pieces; total += count_of(buffer, piece++)) {
        const MPI_Count first = start_of(buffer, piece, total);
        for (MPI_Count i = first; i < first + count_of(buffer, piece); i++)
            PMPI_Unpack(ones, (int)layout->size, &(int){0},
                        staged->mask - lowest + i * layout->extent, 1, buffer->type, MPI_COMM_SELF);
    }
    free(ones);
    return true;
}

bool cto_stage(struct cto_buffer buffer, struct cto_staged *staged) {
    *staged = (struct cto_staged){.pointer = (void *)buffer.pointer};
    if (buffer.pieces == 0 || !cto_services->is_out_of_reach(buffer.pointer))
        return true;
    struct layout layout;
    MPI_Count unused, lowest, end;
    PMPI_Type_size_x(buffer.type, &layout.size);
    PMPI_Type_get_extent_x(buffer.type, &unused, &layout.extent);
    PMPI_Type_get_true_extent_x(buffer.type, &layout.true_start, &layout.true_extent);
    const MPI_Count bytes = measure(&buffer, &layout, &lowest, &end) * layout.size;
    if (bytes <= 0)
        return true;
    staged->device = (char *)buffer.pointer + lowest;
    staged->size = (size_t)(end - lowest);
    if (!(staged->host = malloc(staged->size)) || (buffer.is_written && bytes != end - lowest &&
                                                   !make_mask(&buffer, &layout, lowest, staged))) {
        cto_services->report("the host cannot spare %zu bytes for an MPI call", staged->size);
        return false;
    }
    staged->pointer = staged->host - lowest;
    if (!cto_services->copy_rows(staged->host, staged->device, staged->size, staged->size, 1))
        return false;
    staged->is_written = buffer.is_written;
    return true;
}

struct run {
    size_t start, size;
};

/* The first run of the mask at or after `from`. It is empty at the end. */
static struct run run_from(const struct cto_staged *staged, size_t from) {
    while (from < staged->size && !staged->mask[from])
        from++;
    size_t end = from;
    while (end < staged->size && staged->mask[end])
        end++;
    return (struct run){from, end - from};
}

/* Equal runs at equal distances, such as a matrix's column, go in one copy. */
static bool upload_runs(const struct cto_staged *staged) {
    for (struct run first = run_from(staged, 0), next; first.size; first = next) {
        next = run_from(staged, first.start + first.size);
        const size_t pitch = next.start - first.start;
        size_t rows = 1;
        for (; next.size == first.size && next.start == first.start + rows * pitch; rows++)
            next = run_from(staged, next.start + next.size);
        if (!cto_services->copy_rows(staged->device + first.start, staged->host + first.start,
                                     pitch, first.size, rows))
            return false;
    }
    return true;
}

bool cto_unstage(struct cto_staged *staged) {
    const bool is_done = !staged->is_written ||
                         (staged->mask ? upload_runs(staged)
                                       : cto_services->copy_rows(staged->device, staged->host,
                                                                 staged->size, staged->size, 1));
    free(staged->host);
    free(staged->mask);
    *staged = (struct cto_staged){0};
    return is_done;
}
