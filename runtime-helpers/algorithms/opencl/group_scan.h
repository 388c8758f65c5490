/* A scan over a work-group of 256, in an order that never changes. The includer defines VALUE,
 * IDENTITY and COMBINE. */
#ifndef CUTOVER_ALGORITHMS_OPENCL_GROUP_SCAN_H
#define CUTOVER_ALGORITHMS_OPENCL_GROUP_SCAN_H

#define GROUP_SIZE 256
#define UNROLLED _Pragma("unroll")

/* The values form a square, with a gap after each row that keeps the rows in different banks. */
#define SCAN_SIDE 16
typedef VALUE scan_memory[SCAN_SIDE + 1][SCAN_SIDE + 1];

typedef struct {
    VALUE before, total;
} scanned;

/* Replaces the values by their exclusive scan, and returns their total. */
static inline VALUE scan_row(__local VALUE *row) {
    VALUE values[SCAN_SIDE], total = IDENTITY;
    UNROLLED for (int i = 0; i < SCAN_SIDE; i++) values[i] = row[i];
    UNROLLED for (int i = 0; i < SCAN_SIDE; i++) {
        row[i] = total;
        total = COMBINE(total, values[i]);
    }
    return total;
}

/* Every work-item must call it. It is a barrier, and may be called again at once. */
static inline scanned scan_group(__local scan_memory rows, VALUE value) {
    const uint item = get_local_id(0), row = item / SCAN_SIDE, column = item % SCAN_SIDE;
    rows[row][column] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < SCAN_SIDE)
        rows[SCAN_SIDE][item] = scan_row(rows[item]);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item == 0)
        rows[SCAN_SIDE][SCAN_SIDE] = scan_row(rows[SCAN_SIDE]);
    barrier(CLK_LOCAL_MEM_FENCE);
    return (scanned){COMBINE(rows[SCAN_SIDE][row], rows[row][column]), rows[SCAN_SIDE][SCAN_SIDE]};
}

#endif
