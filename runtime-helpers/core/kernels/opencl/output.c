/* Where kernels can use pinned memory they write the host's buffer themselves, so that a printf
 * that does not run adds nothing to a launch. Elsewhere each such launch is followed by a copy.
 * Records are only appended. A launch that finds the buffer a quarter full waits for the device,
 * and starts it afresh.
 *
 * A CPU's driver would print at once, ahead of what the host prints after the launch, and NVIDIA's
 * would hold the host until the kernel has ended. So there OpenCL's own printf fills the buffer
 * too, through device/diverted_printf.h. */
#include "core/kernels/opencl/output.h"

#include "core/copy.h"
#include "core/device.h"
#include "core/error.h"
#include "core/kernels/printing.h"
#include "core/memory.h"
#include "core/stream.h"
#include "device/output.h"
#include "kernel_text/outline.h"

#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

/* The buffer is several times ctoLimitPrintfFifoSize, so that one launch has that much at least. */
enum { FIFO_FACTOR = 4, MOST_WORDS = 1 << 28 };

/* A CPU's takes memory only as it fills. It is asked for at the same place in each run, so that
 * builds are found in the cache. */
enum { LEAST_CPU_WORDS = 1 << 27 };
#define CPU_PLACE(device) ((void *)(0x4000000000 + ((uintptr_t)(device) << 32)))

struct buffer {
    pthread_mutex_t lock;
    pthread_mutex_t launching; /* so that no kernel starts while the buffer is emptied */
    struct cto_output *on_host, *on_device;
    size_t size;
    unsigned printed, reported; /* the words and the lost calls that were dealt with */
    bool is_ready;              /* under the lock */
};

CTO_PER_DEVICE(struct buffer, buffer,
               {.lock = PTHREAD_MUTEX_INITIALIZER, .launching = PTHREAD_MUTEX_INITIALIZER})

/* What is left of a record. */
struct reader {
    const uint64_t *argument, *arguments_end;
    const char *text;
};

static uint64_t take_argument(struct reader *reader) {
    return reader->argument < reader->arguments_end ? *reader->argument++ : 0;
}

static const char *take_text(struct reader *reader) {
    const char *text = reader->text;
    reader->text += strlen(text) + 1;
    return text;
}

static double as_real(uint64_t argument) {
    const union {
        uint64_t bits;
        double wide;
        float narrow;
    } value = {argument};
    return argument >> 32 == CTO_FLOAT_MARK ? value.narrow : value.wide;
}

/* `start` is a percent sign. Returns what follows the conversion. */
static const char *print_conversion(struct reader *reader, const char *start) {
    const char *length = start + 1 + strspn(start + 1, "-+ #0123456789.*");
    const char *letter = length + strspn(length, "hlLjzt");
    char format[96];
    int size = 0;
    for (const char *at = start; at < length && size < 64; at++) {
        const int number = *at == '*' ? (int)take_argument(reader) : 0;
        if (*at != '*')
            format[size++] = *at;
        else if (at[-1] == '.' && number < 0)
            size--;
        else
            size += snprintf(format + size, 16, "%d", number);
    }
    const bool is_integer = *letter && strchr("diouxX", *letter);
    const bool is_long = is_integer && letter != length && *length != 'h';
    snprintf(format + size, sizeof format - size, "%.*s%c",
             is_long      ? 2
             : is_integer ? (int)(letter - length) % 3
                          : 0,
             is_long ? "ll" : "hh", *letter);
    const bool has_text = *letter == 's' && reader->argument < reader->arguments_end;
    const char *text = has_text ? take_text(reader) : NULL;
    const uint64_t argument = *letter == '%' ? 0 : take_argument(reader);
    if (*letter == '%')
        putchar('%');
    else if (*letter == 's')
        printf(format, argument ? text : "(null)");
    else if (*letter == 'p')
        printf(format, (void *)(uintptr_t)argument);
    else if (*letter && strchr("fFeEgGaA", *letter))
        printf(format, as_real(argument));
    else if (is_long)
        printf(format, (unsigned long long)argument);
    else if (is_integer || *letter == 'c')
        printf(format, (unsigned)argument);
    return letter + (*letter != 0);
}

static void print_record(const struct cto_record *record) {
    const uint64_t *arguments = (const uint64_t *)(record + 1);
    const uint64_t *end = arguments + record->argument_count;
    struct reader reader = {arguments, end, (const char *)end};
    for (const char *format = take_text(&reader); *format;) {
        if (*format == '%')
            format = print_conversion(&reader, format);
        else
            putchar(*format++);
    }
}

/* Under the lock. */
static void print_own_records(void) {
    const struct cto_record *records = (const struct cto_record *)(buffer()->on_host + 1);
    const unsigned first = buffer()->printed;
    for (unsigned words;
         buffer()->printed < buffer()->on_host->capacity &&
         (words = __atomic_load_n(&records[buffer()->printed].words, __ATOMIC_ACQUIRE));
         buffer()->printed += words)
        print_record(&records[buffer()->printed]);
    if (buffer()->printed != first)
        fflush(stdout);
    const unsigned lost = __atomic_load_n(&buffer()->on_host->lost, __ATOMIC_RELAXED);
    if (lost != buffer()->reported)
        cto_report("%u calls of printf in kernels found their buffer full; raise "
                   "cudaLimitPrintfFifoSize",
                   lost - buffer()->reported);
    buffer()->reported = lost;
}

static void print_new_records(void) {
    for (int device = 0; device < cto_device_count(); device++) {
        CTO_ON_DEVICE(device);
        pthread_mutex_lock(&buffer()->lock);
        if (buffer()->is_ready)
            print_own_records();
        pthread_mutex_unlock(&buffer()->lock);
    }
}

/* No kernel may be using the buffer. */
static ctoError_t clear(size_t used_words) {
    const unsigned capacity =
        (unsigned)((buffer()->size - sizeof *buffer()->on_host) / sizeof(uint64_t));
    pthread_mutex_lock(&buffer()->lock);
    memset(buffer()->on_host + 1, 0,
           (used_words < capacity ? used_words : capacity) * sizeof(uint64_t));
    *buffer()->on_host = (struct cto_output){.capacity = capacity};
    buffer()->printed = buffer()->reported = 0;
    buffer()->is_ready = true;
    pthread_mutex_unlock(&buffer()->lock);
    if (buffer()->on_device == buffer()->on_host)
        return ctoSuccess;
    CTO_TRY(cto_copy(CTO_SETUP_STREAM, buffer()->on_device, buffer()->on_host, buffer()->size));
    return cto_stream_synchronize(CTO_SETUP_STREAM);
}

static ctoError_t allocate_on_host(bool is_on_cpu) {
    size_t limit = 0;
    CTO_TRY(ctoDeviceGetLimit(&limit, ctoLimitPrintfFifoSize));
    size_t words = limit / sizeof(uint64_t) * FIFO_FACTOR;
    words = is_on_cpu && words < LEAST_CPU_WORDS ? LEAST_CPU_WORDS : words;
    buffer()->size =
        sizeof *buffer()->on_host + (words < MOST_WORDS ? words : MOST_WORDS) * sizeof(uint64_t);
    if (!is_on_cpu)
        return cto_memory_allocate(CTO_MEMORY_PINNED, buffer()->size, (void **)&buffer()->on_host);
    void *pages = mmap(CPU_PLACE(cto_current_device()), buffer()->size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    buffer()->on_host = pages == MAP_FAILED ? NULL : pages;
    return buffer()->on_host ? ctoSuccess : ctoErrorMemoryAllocation;
}

static ctoError_t create(void) {
    const struct cto_device *device;
    CTO_TRY(cto_device_get(&device));
    if (!buffer()->on_host)
        CTO_TRY(allocate_on_host(device->shares_host_memory));
    if (device->has_host_atomics)
        buffer()->on_device = buffer()->on_host;
    else
        CTO_TRY(
            cto_memory_allocate(CTO_MEMORY_DEVICE, buffer()->size, (void **)&buffer()->on_device));
    CTO_TRY(clear(device->shares_host_memory ? 0 : MOST_WORDS));
    if (device->has_host_atomics)
        cto_printing_start(print_new_records);
    else
        cto_error_follow_waits(print_new_records);
    return ctoSuccess;
}

ctoError_t cto_output_prepare(void **output) {
    if (!buffer()->on_device)
        CTO_TRY(create());
    *output = buffer()->on_device;
    return ctoSuccess;
}

ctoError_t cto_output_begin_launch(void) {
    pthread_mutex_lock(&buffer()->launching);
    if (__atomic_load_n(&buffer()->on_host->used, __ATOMIC_RELAXED) <=
        buffer()->on_host->capacity / FIFO_FACTOR)
        return ctoSuccess;
    CTO_TRY(cto_stream_synchronize_all());
    print_new_records();
    return clear(buffer()->on_host->used);
}

ctoError_t cto_output_end_launch(ctoStream_t stream, ctoError_t status) {
    if (status == ctoSuccess && buffer()->on_device != buffer()->on_host)
        status = cto_copy(stream, buffer()->on_host, buffer()->on_device, buffer()->size);
    pthread_mutex_unlock(&buffer()->launching);
    return status;
}

static bool has_vector_conversion(struct cto_span literal) {
    for (const char *at = literal.begin; at < literal.end; at++)
        if (*at == '%' && at[1 + strspn(at + 1, "-+#0123456789.")] == 'v')
            return true;
    return false;
}

/* The buffer holds no vectors, and a macro would part an argument at a comma between braces. */
static bool macro_takes_call(const char *arguments) {
    int depth = 0;
    for (struct cto_span token = cto_token_at(arguments); *token.begin;
         token = cto_token_at(token.end)) {
        depth += (*token.begin == '(') - (*token.begin == ')');
        if (depth <= 0)
            break;
        if (*token.begin == '"' ? has_vector_conversion(token) : *token.begin == '{' && depth == 1)
            return false;
    }
    return true;
}

bool cto_output_can_divert(const struct cto_device *device, const char *text) {
    if (!device->shares_host_memory && !(device->has_ptx && device->has_host_atomics))
        return false;
    struct cto_span rest = cto_span_of(text);
    while ((rest.begin = cto_span_find(rest, "printf")))
        if (!macro_takes_call(rest.begin))
            return false;
    return true;
}

ctoError_t cto_output_divert(FILE *stream, bool has_ptx) {
    if (!buffer()->on_device)
        CTO_TRY(create());
    if (!has_ptx)
        fprintf(stream, "#define CTO_OUTPUT_ADDRESS %p\n", (void *)buffer()->on_device);
    fputs("#include \"device/diverted_printf.h\"\n", stream);
    return ctoSuccess;
}

const char cto_output_connector[] =
    "\n__kernel void cto_connect_output(ulong address) { cto_store_output_address(address); }\n";

ctoError_t cto_output_connect(struct cto_program *program) {
    struct cto_kernel *kernel;
    const uint64_t address = (uintptr_t)buffer()->on_device;
    CTO_TRY(cto_program_kernel(program, "cto_connect_output", &kernel));
    CTO_TRY(cto_kernel_launch(kernel, CTO_SETUP_STREAM, &(struct cto_grid){{1}, {1}},
                              &CTO_VALUE(address), 1));
    return cto_stream_synchronize(CTO_SETUP_STREAM);
}
