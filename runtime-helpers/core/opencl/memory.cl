/* The kernels behind allocations, fills and pitched copies. */

__kernel void address_of(__global const uchar *buffer, __global ulong *address) {
    *address = (ulong)buffer;
}

/* Fills rows in aligned pieces of 16 bytes, one to a work-item. `pieces` is the most that a row can
 * touch. Only a row's first and last piece can be partial. */
__kernel void fill_rows(__global uchar *target, ulong pitch, ulong width, ulong rows, ulong pieces,
                        uint pattern) {
    ulong piece = get_global_id(0);
    if (piece >= rows * pieces)
        return;
    if (rows > 1) {
        target += piece / pieces * pitch;
        piece %= pieces;
    }
    long start = (long)(piece * 16) - (long)((ulong)target % 16);
    long end = min(start + 16, (long)width);
    if (start >= 0 && end == start + 16) {
        *(__global uint4 *)(target + start) = (uint4)pattern;
        return;
    }
    for (long i = max(start, 0L); i < end; i++)
        target[i] = (uchar)pattern;
}

/* Copies rows of `units` units, one to a work-item. The unit, 1, 4 or 16 bytes, divides every
 * address and pitch. */
__kernel void copy_rows(__global uchar *target, ulong target_pitch, __global const uchar *source,
                        ulong source_pitch, ulong units, ulong rows, uint unit) {
    ulong index = get_global_id(0);
    if (index >= rows * units)
        return;
    ulong row = rows > 1 ? index / units : 0;
    ulong offset = (index - row * units) * unit;
    target += row * target_pitch + offset;
    source += row * source_pitch + offset;
    if (unit == 16)
        *(__global uint4 *)target = *(__global const uint4 *)source;
    else if (unit == 4)
        *(__global uint *)target = *(__global const uint *)source;
    else
        *target = *source;
}
