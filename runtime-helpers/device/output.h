/* printf as CUDA does it, for the calls that OpenCL's cannot take: the kernel stores the format and
 * the arguments in a buffer, and the host prints them after its next wait.
 *
 *   cto_printf(cto_output, 2, (cto_arguments){cto_argument("%s\n"), cto_argument(name)})
 *
 * The host includes this file for the layout of the buffer. */
#ifndef CUTOVER_DEVICE_OUTPUT_H
#define CUTOVER_DEVICE_OUTPUT_H

/* Records follow it, in words of 8 bytes. Each is a cto_record, the arguments after the format,
 * and then the text of the format and of each %s, each ending in a zero. */
struct cto_output {
    unsigned capacity, used; /* in words; `used` may pass `capacity` */
    unsigned lost, unused;   /* the calls that found no room */
};

struct cto_record {
    unsigned words; /* of the whole record; stored last, so 0 while it is being written */
    unsigned argument_count;
};

/* The upper half of an argument that is a float, so that a kernel needs no fp64 to print one. */
#define CTO_FLOAT_MARK 0x7ff8f107u

#ifdef __OPENCL_C_VERSION__

#include "device/pointers.h"
#include "device/threads.h"

/* Unrolling would cost every kernel that may print its registers. */
#define CTO_ROLLED _Pragma("unroll 1")

/* The format, and at most 32 arguments as in CUDA. */
typedef struct {
    ulong values[33];
} cto_arguments;

CTO_OVERLOAD ulong cto_argument(int value) { return value; }
CTO_OVERLOAD ulong cto_argument(uint value) { return value; }
CTO_OVERLOAD ulong cto_argument(long value) { return value; }
CTO_OVERLOAD ulong cto_argument(ulong value) { return value; }
CTO_OVERLOAD ulong cto_argument(float value) { return upsample(CTO_FLOAT_MARK, as_uint(value)); }
#ifdef CTO_HAS_DOUBLE
CTO_OVERLOAD ulong cto_argument(double value) { return as_ulong(value); }
#endif
CTO_OVERLOAD ulong cto_argument(__global const volatile void *value) { return (ulong)value; }
CTO_OVERLOAD ulong cto_argument(__local const volatile void *value) { return cto_tag(value); }
CTO_OVERLOAD ulong cto_argument(__private const volatile void *value) { return cto_tag(value); }
CTO_OVERLOAD ulong cto_argument(__constant const volatile void *value) { return cto_tag(value); }

CTO_FUNCTION char cto_character_at(ulong address) {
    CTO_TAGGED const char *at = (CTO_TAGGED const char *)address;
    if (cto_is_constant(at))
        return *(__constant const char *)cto_to_constant(at);
    if (cto_is_local(at))
        return *(__local const char *)cto_to_local(at);
    return cto_is_private(at) ? *(const char *)cto_to_private(at) : *at;
}

/* Appends at most `limit` characters and a zero at `size`, unless `texts` is null. */
CTO_FUNCTION uint cto_append_text(__global char *texts, uint size, ulong text, uint limit) {
    CTO_ROLLED for (uint i = 0; text && i < limit && cto_character_at(text + i);
                    i++, size++) if (texts) texts[size] = cto_character_at(text + i);
    if (texts)
        texts[size] = 0;
    return size + 1;
}

/* Copies the format and its strings, or with a null `texts` only measures them. */
CTO_FUNCTION uint cto_append_texts(__global char *texts, uint count, const ulong *arguments) {
    uint size = cto_append_text(texts, 0, arguments[0], UINT_MAX), next = 1, precision = UINT_MAX;
    bool is_in_conversion = false, is_in_precision = false;
    CTO_ROLLED for (ulong at = arguments[0]; next < count && cto_character_at(at); at++) {
        const char letter = cto_character_at(at);
        if (!is_in_conversion || letter == '%') {
            is_in_conversion = !is_in_conversion && letter == '%';
            is_in_precision = false;
            precision = UINT_MAX;
        } else if (letter == '.') {
            is_in_precision = true;
            precision = 0;
        } else if (letter == '*') {
            precision = is_in_precision ? (uint)arguments[next] : precision;
            next++;
        } else if (letter >= '0' && letter <= '9') {
            precision = is_in_precision ? 10 * precision + (letter - '0') : precision;
        } else if (letter >= 'A' && letter != 'h' && letter != 'l' && letter != 'L' &&
                   letter != 'j' && letter != 'z' && letter != 't') {
            if (letter == 's')
                size = cto_append_text(texts, size, arguments[next], precision);
            is_in_conversion = false;
            next++;
        }
    }
    return size;
}

/* As in CUDA, the result counts the arguments after the format. */
CTO_FUNCTION int cto_print_arguments(__global struct cto_output *output, uint count,
                                     const ulong *arguments) {
    if (!arguments[0])
        return -1;
    const uint words = count + (cto_append_texts(0, count, arguments) + 7) / 8;
    const uint start = *(volatile __global uint *)&output->used > output->capacity
                           ? output->capacity
                           : atomic_add(&output->used, words);
    if ((ulong)start + words > output->capacity) {
        atomic_inc(&output->lost);
        return count - 1;
    }
    __global ulong *stored = (__global ulong *)(output + 1) + start;
    CTO_ROLLED for (uint i = 1; i < count; i++) stored[i] = arguments[i];
    cto_append_texts((__global char *)(stored + count), count, arguments);
    volatile __global struct cto_record *record = (__global struct cto_record *)stored;
    record->argument_count = count - 1;
    cto_fence_system();
    record->words = words;
    return count - 1;
}

CTO_FUNCTION int cto_printf(__global struct cto_output *output, uint count, cto_arguments given) {
    return cto_print_arguments(output, count, given.values);
}

#endif
#endif
