/* Each offer is another build of the kernel, so textures are offered in a few counts only, and
 * constants only to a kernel that has run enough to repay that. */
#include "core/kernels/opencl/offer.h"

#include "core/kernels/waits.h"

#include <stdlib.h>

enum { PARAMETER_BYTES = 4096, HIDDEN_BYTES = 128, ALIGNMENT = 16, WORTH_A_BUILD = 1 << 22 };

/* Whether the text has `block->NAME`, for the variable's name. */
static bool reaches_through(const char *text, const char *block,
                            const struct cto_variable *variable) {
    while ((text = strstr(text, block))) {
        text += strlen(block);
        const struct cto_span minus = cto_token_at(text), greater = cto_token_at(minus.end);
        if (*minus.begin == '-' && cto_span_is(cto_token_at(greater.end), variable->name))
            return true;
    }
    return false;
}

static int find_constants_parameter(const struct cto_kernel_text *text) {
    struct cto_span list = text->definition->parameters;
    struct cto_parameter parameter;
    for (int number = 0; cto_outline_next_parameter(&list, &parameter); number++)
        if (cto_span_is(parameter.name, "cto_constants"))
            return number;
    return -1;
}

/* A variable that a kernel reaches through the writable block may change behind the host's back. */
static struct cto_variable **find_constants(struct cto_module *module, const char *text) {
    size_t count = 0;
    for (struct cto_variable *variable = module->variables; variable; variable = variable->next) {
        variable->is_unmirrored |= reaches_through(text, "cto_variables", variable);
        count++;
    }
    struct cto_variable **constants = (struct cto_variable **)calloc(count + 1, sizeof *constants);
    count = 0;
    for (struct cto_variable *variable = module->variables; variable; variable = variable->next)
        if (constants && reaches_through(text, "cto_constants", variable))
            constants[count++] = variable;
    return constants;
}

struct cto_wishes cto_offer_read_wishes(struct cto_function *function,
                                        const struct cto_kernel_text *text) {
    if (!cto_opencl()->facts->has_ptx)
        return (struct cto_wishes){0};
    size_t used = HIDDEN_BYTES + CTO_MAX_BOUND_TEXTURES * sizeof(struct cto_bound_texture);
    for (size_t i = 0; i < function->parameter_count; i++)
        used += function->parameter_sizes[i] + ALIGNMENT;
    struct cto_variable **constants = find_constants(function->module, text->outline.text);
    /* Another build may take other registers, and so change how many blocks run at once. */
    if (used > PARAMETER_BYTES || text->spilled || cto_function_waits(function)) {
        free((void *)constants);
        return (struct cto_wishes){0};
    }
    return (struct cto_wishes){.samples = cto_module_mentions(text, "cto_texture_float") ||
                                          cto_module_mentions(text, "cto_texture_bits"),
                               .constants = constants,
                               .constants_parameter = find_constants_parameter(text),
                               .room = PARAMETER_BYTES - used};
}

static void offer_textures(struct cto_offer *offer, const struct cto_function *function,
                           const void *const *values) {
    int count = cto_images_find(values, function->parameter_sizes, function->parameter_count,
                                offer->textures);
    while (count & (count - 1))
        offer->textures[count++] = offer->textures[0];
    offer->extras.images = count;
}

/* The copy is of one stretch of the block, which has all the constants that the kernel reads. */
static void offer_constants(struct cto_offer *offer, const struct cto_wishes *wishes,
                            const struct cto_module *module) {
    size_t first = SIZE_MAX, end = 0;
    for (struct cto_variable **read = wishes->constants; *read; read++) {
        const struct cto_variable *variable = *read;
        if (variable->is_unmirrored || variable->managed)
            return;
        if (variable->offset < first)
            first = variable->offset / ALIGNMENT * ALIGNMENT;
        if (variable->offset + variable->member_size > end)
            end = variable->offset + variable->member_size;
    }
    const size_t bytes = (end - first + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (end == 0 || bytes > sizeof offer->constants || bytes > wishes->room)
        return;
    memset(offer->constants, 0, bytes);
    memcpy(offer->constants, module->mirror + first,
           bytes < module->block_size - first ? bytes : module->block_size - first);
    offer->extras.constants_parameter = wishes->constants_parameter;
    offer->extras.first_constant = (int)first;
    offer->extras.constant_bytes = (int)bytes;
}

void cto_offer_make(struct cto_offer *offer, struct cto_wishes *wishes,
                    const struct cto_function *function, const struct cto_launch *launch,
                    const void *const *values) {
    offer->extras = (struct cto_extras){0};
    if (wishes->is_refused || launch->is_cooperative)
        return;
    if (wishes->samples)
        offer_textures(offer, function, values);
    if (!wishes->constants || wishes->constants_parameter < 0 || !function->module->mirror)
        return;
    wishes->threads +=
        (double)cto_launch_blocks(launch) * launch->block.x * launch->block.y * launch->block.z;
    if (wishes->threads >= WORTH_A_BUILD)
        offer_constants(offer, wishes, function->module);
}

size_t cto_offer_arguments(const struct cto_offer *offer, struct cto_argument *arguments) {
    size_t count = 0;
    for (int i = 0; i < offer->extras.images; i++) {
        const struct cto_bound_texture *texture = &offer->textures[i];
        arguments[count++] = CTO_VALUE(texture->key);
        arguments[count++] = (struct cto_argument){CTO_ARGUMENT_VALUE,
                                                   (const void *)&texture->image, sizeof(cl_mem)};
        arguments[count++] = (struct cto_argument){
            CTO_ARGUMENT_VALUE, (const void *)&texture->sampler, sizeof(cl_sampler)};
    }
    if (offer->extras.constant_bytes)
        arguments[count++] = (struct cto_argument){CTO_ARGUMENT_VALUE, offer->constants,
                                                   (size_t)offer->extras.constant_bytes};
    return count;
}
