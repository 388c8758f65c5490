/* The largest arguments are spilled first, until the rest fit. */
#include "core/kernels/opencl/arguments.h"

#include "core/copy.h"
#include "core/device.h"
#include "core/error.h"
#include "core/kernels/waits.h"
#include "core/memory.h"
#include "core/scratch.h"

#include <stdlib.h>

enum {
    SPILLABLE_COUNT = 64,  /* the bits of `spilled` */
    LARGEST_BUILT_IN = 16, /* and so the most that alignment wastes */
    HIDDEN_BYTES = 96,     /* the most that the hidden parameters take */
    SPILL_ALIGNMENT = 256,
};

static size_t round_up(size_t size, size_t unit) { return (size + unit - 1) / unit * unit; }

static bool has_bit(uint64_t bits, size_t index) {
    return index < SPILLABLE_COUNT && bits >> index & 1;
}

static uint64_t choose_spilled(const struct cto_function *function, size_t limit) {
    const size_t *sizes = function->parameter_sizes, count = function->parameter_count;
    for (uint64_t spilled = 0;;) {
        size_t total = HIDDEN_BYTES, largest = 0, largest_size = LARGEST_BUILT_IN;
        for (size_t i = 0; i < count; i++) {
            const size_t size = has_bit(spilled, i) ? sizeof(void *) : sizes[i];
            total += round_up(size, sizeof(void *));
            if (i < SPILLABLE_COUNT && size > largest_size) {
                largest = i;
                largest_size = size;
            }
        }
        if (total <= limit || largest_size == LARGEST_BUILT_IN)
            return spilled;
        spilled |= (uint64_t)1 << largest;
    }
}

static bool calls_atomics(const char *text) {
    static const char *const prefixes[] = {"atomic_", "atom_", "cto_atom"};
    for (struct cto_span token = cto_token_at(text); *token.begin; token = cto_token_at(token.end))
        for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++)
            if (strncmp(token.begin, prefixes[i], strlen(prefixes[i])) == 0 &&
                *cto_token_at(token.end).begin == '(')
                return true;
    return false;
}

static uint64_t find_pointers(const struct cto_definition *kernel, size_t count) {
    uint64_t pointers = 0;
    struct cto_parameter parameter;
    struct cto_span list = kernel->parameters;
    for (size_t i = 0;
         i < count && i < SPILLABLE_COUNT && cto_outline_next_parameter(&list, &parameter); i++)
        pointers |= (uint64_t)parameter.is_pointer << i;
    return pointers;
}

uint64_t cto_arguments_find_strays(const struct cto_kernel_text *text, const void *const *values) {
    uint64_t strays = 0;
    for (size_t i = 0; i < SPILLABLE_COUNT && text->checked_pointers >> i; i++) {
        const void *pointer = NULL;
        if (has_bit(text->checked_pointers, i))
            memcpy((void *)&pointer, values[i], sizeof pointer);
        if (pointer && !cto_memory_find(pointer, &(struct cto_allocation){0}))
            strays |= (uint64_t)1 << i;
    }
    return strays;
}

void cto_arguments_plan(const struct cto_function *function, const struct cto_device *device,
                        struct cto_kernel_text *text, bool follows_stored_pointers) {
    text->spilled = choose_spilled(function, device->max_argument_bytes);
    if (device->memory_mode == CTO_MEMORY_SVM && !device->is_cpu)
        text->checked_pointers = find_pointers(text->definition, function->parameter_count);
    text->follows_stored_pointers = follows_stored_pointers;
    /* The addresses of texels, and of other files' variables, are stored ones too. */
    text->reaches_anywhere =
        follows_stored_pointers || strstr(text->outline.text, "device/textures.h") ||
        (function->module->has_outside_variables && cto_module_mentions(text, "cto_variables"));
    text->needs_device_memory =
        device->maps_host_memory && !device->has_host_atomics && calls_atomics(text->outline.text);
}

static void write_changed(FILE *stream, const char *alone, const struct cto_definition *kernel,
                          uint64_t spilled, uint64_t strays) {
    const char *copied = alone;
    struct cto_parameter parameter;
    struct cto_span list = kernel->parameters;
    for (size_t i = 0; cto_outline_next_parameter(&list, &parameter); i++) {
        if (!has_bit(spilled | strays, i))
            continue;
        const char *type = parameter.whole.begin;
        fprintf(stream, "%.*s", (int)(type - copied), copied);
        if (has_bit(strays, i))
            fprintf(stream, "ulong cto_passed_%zu", i);
        else
            fprintf(stream, "__global const %.*s*restrict cto_passed_%zu",
                    (int)(parameter.name.begin - type), type, i);
        copied = parameter.whole.end;
    }
    fprintf(stream, "%.*s", (int)(kernel->body + 1 - copied), copied);
    list = kernel->parameters;
    for (size_t i = 0; cto_outline_next_parameter(&list, &parameter); i++)
        if (has_bit(spilled | strays, i))
            fprintf(stream, " %.*s = %scto_passed_%zu;", cto_span_length(parameter.whole),
                    parameter.whole.begin, has_bit(strays, i) ? "(__global void *)" : "*", i);
    fputs(kernel->body + 1, stream);
}

char *cto_arguments_rewrite(char *alone, const struct cto_kernel_text *text, uint64_t strays) {
    struct cto_outline outline = {0};
    char *changed = NULL;
    size_t size;
    FILE *stream =
        alone && cto_outline_read(&outline, alone) ? open_memstream(&changed, &size) : NULL;
    if (stream) {
        write_changed(stream, alone,
                      &outline.definitions[text->definition - text->outline.definitions],
                      text->spilled, strays);
        if (fclose(stream) != 0) {
            free(changed);
            changed = NULL;
        }
    }
    free(outline.definitions);
    free(alone);
    return changed;
}

ctoError_t cto_arguments_check(const struct cto_function *function,
                               const struct cto_kernel_text *text, const void *const *values) {
    if (!text->needs_device_memory || !(cto_is_given_host_memory(function, values) ||
                                        (text->reaches_anywhere && cto_memory_has_managed())))
        return ctoSuccess;
    cto_report("kernel %s has atomics and can reach managed or pinned memory, on which this device "
               "has none. Give it memory from cudaMalloc",
               function->name);
    return ctoErrorNotSupported;
}

static ctoError_t send_spilled(uint64_t spilled, char *room, ctoStream_t stream,
                               struct cto_argument *arguments, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!has_bit(spilled, i))
            continue;
        const struct cto_argument value = arguments[i];
        CTO_TRY(cto_copy(stream, room, value.data, value.size));
        arguments[i] = CTO_POINTER(room);
        room += round_up(value.size, SPILL_ALIGNMENT);
    }
    return ctoSuccess;
}

ctoError_t cto_arguments_launch(const struct cto_kernel_text *text, uint64_t strays,
                                struct cto_kernel *kernel, ctoStream_t stream,
                                const struct cto_grid *grid, struct cto_argument *arguments,
                                size_t count) {
    if (text->reaches_anywhere || strays)
        cto_kernel_reach_anywhere(kernel);
    uintptr_t addresses[SPILLABLE_COUNT];
    for (size_t i = 0; strays && i < count; i++) {
        if (!has_bit(strays, i))
            continue;
        addresses[i] = (uintptr_t)arguments[i].data;
        arguments[i] = CTO_VALUE(addresses[i]);
    }
    if (!text->spilled)
        return cto_kernel_launch(kernel, stream, grid, arguments, count);
    size_t size = 0;
    for (size_t i = 0; i < count; i++)
        size += has_bit(text->spilled, i) ? round_up(arguments[i].size, SPILL_ALIGNMENT) : 0;
    void *room;
    CTO_TRY(cto_scratch_acquire(stream, size, &room));
    ctoError_t status = send_spilled(text->spilled, room, stream, arguments, count);
    if (status == ctoSuccess)
        status = cto_kernel_launch(kernel, stream, grid, arguments, count);
    cto_scratch_release(stream, room);
    return status;
}
