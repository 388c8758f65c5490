// Build options for the kernels that include common/epilogue.h.
#include "blaslt/opencl/finish.h"

// Text that does not fit is cut off, and the build then fails for want of a macro.
void cto_options_append(struct cto_options *options, const char *text) {
    size_t length = options->length;
    while (*text && length < sizeof options->text - 1)
        options->text[length++] = *text++;
    options->text[length] = '\0';
    options->length = length;
}

static void append_number(struct cto_options *options, unsigned number) {
    char digits[12] = "", *first = digits + sizeof digits - 1;
    do
        *--first = (char)('0' + number % 10);
    while (number /= 10);
    cto_options_append(options, first);
}

void cto_options_define(struct cto_options *options, const char *name, unsigned value) {
    cto_options_append(options, " -D");
    cto_options_append(options, name);
    cto_options_append(options, "=");
    append_number(options, value);
}

// Defines `name` as the initialisers of a struct whose fields are all single bytes.
static void define_fields(struct cto_options *options, const char *name, const void *fields,
                          size_t count) {
    const uint8_t *bytes = fields;
    cto_options_define(options, name, bytes[0]);
    for (size_t i = 1; i < count; i++) {
        cto_options_append(options, ",");
        append_number(options, bytes[i]);
    }
}

void cto_options_define_format(struct cto_options *options, const char *name, cto_format format) {
    define_fields(options, name, &format, sizeof format);
}

void cto_options_for_arithmetic(struct cto_options *options, const struct cto_matmul *matmul) {
    options->length = 0;
    cto_options_define(options, "CTO_ARITHMETIC", matmul->arithmetic);
    if (matmul->epilogue.steps.post_op_count)
        cto_options_define(options, "CTO_POST_OPS", 1);
}

void cto_options_for_matmul(struct cto_options *options, const struct cto_device *device,
                            const struct cto_matmul *matmul) {
    cto_options_for_arithmetic(options, matmul);
    if (device->is_cpu)
        return;
    const cto_epilogue *epilogue = &matmul->epilogue;
    define_fields(options, "CTO_FIXED_STEPS", &epilogue->steps, sizeof(cto_steps));
    cto_options_define_format(options, "CTO_FIXED_A", matmul->a.format);
    cto_options_define_format(options, "CTO_FIXED_B", matmul->b.format);
    cto_options_define_format(options, "CTO_FIXED_C", epilogue->c.format);
    cto_options_define_format(options, "CTO_FIXED_D", epilogue->d.format);
    cto_options_define_format(options, "CTO_FIXED_AUX", epilogue->aux.format);
    cto_options_define_format(options, "CTO_FIXED_BIAS", epilogue->bias.format);
}
