/* Writes down what the passes found out about each kernel, before the derived text. */
#include "device/derivative.h"

#include "base/paths.h"

const char *derivative_suffix(Target target) {
    return target == TARGET_C ? ".kernels.c" : ".twin.cl";
}

/* It must be fit for a string, a comment and the index. */
static void append_refusal(GString *notes, const DeviceKernel *kernel) {
    const IrFailure *failure = kernel->failure;
    const IrOrigin origin =
        failure->origin.file ? failure->origin : kernel->function->declaration.origin;
    g_autofree char *reason =
        g_strdup_printf("%s:%u: %s [%s]", path_name(origin.file ? origin.file : ""), origin.line,
                        failure->message, failure->name);
    g_string_append(notes, " refused: ");
    for (const char *at = reason; *at; at++) {
        const bool is_unfit = g_ascii_iscntrl(*at) || strchr("\"\\@", *at) ||
                              (*at == '?' && at[1] == '?') ||
                              (*at == '/' && (at[1] == '*' || (at > reason && at[-1] == '*')));
        g_string_append_c(notes, is_unfit ? '_' : *at);
    }
}

static void append_markers(GString *notes, const IrFunction *kernel) {
    if (kernel->polled_only || kernel->polled_and_written)
        g_string_append_printf(notes, " CTO_WAITS(0x%x, 0x%x)", kernel->polled_only,
                               kernel->polled_and_written);
    if (kernel->system_atomics)
        g_string_append_printf(notes, " CTO_SYSTEM_ATOMICS(0x%x)", kernel->system_atomics);
    if (kernel->follows_stored_pointers)
        g_string_append(notes, " CTO_STORED_POINTERS");
}

/* It stores pointers and follows none, though its text cannot show that. */
static bool is_initializer(const IrDeclaration *kernel) {
    return g_str_equal(kernel->name, "cto_initialize_variables");
}

char *derivative_write(const DeviceResult *result, Target target) {
    GString *derivative = g_string_new(NULL);
    IR_FOR_EACH (const DeviceKernel, kernel, result->kernels) {
        const IrDeclaration *declaration = &kernel->function->declaration;
        g_autoptr(GString) notes = g_string_new(NULL);
        /* One that failed under CUDA is in no kernel file, though another of its name may be. */
        if (kernel->failure && declaration->tied_name)
            append_refusal(notes, kernel);
        else if (!kernel->failure && target == TARGET_OPENCL && !is_initializer(declaration))
            append_markers(notes, kernel->function);
        if (notes->len)
            g_string_append_printf(
                derivative, "%s%s\n",
                declaration->tied_name ? declaration->tied_name : declaration->name, notes->str);
    }
    g_string_append_c(derivative, '\n');
    IR_FOR_EACH (const DeviceFile, file, result->files) {
        if (!g_str_equal(file->suffix, derivative_suffix(target)))
            continue;
        const char *symbol = file->symbol ? g_strrstr(file->text, file->symbol) : NULL;
        g_string_append_len(derivative, file->text, symbol ? symbol - file->text : -1);
        if (symbol)
            g_string_append_printf(derivative, DERIVATIVE_TABLE "%s",
                                   symbol + strlen(file->symbol));
    }
    return g_string_free(derivative, false);
}

void derivative_attach(DeviceResult *source, const DeviceResult *derived, Target target) {
    g_autofree char *text = derivative_write(derived, target);
    DeviceFile *file = IR_NEW(source->module, DeviceFile);
    *file =
        (DeviceFile){.suffix = derivative_suffix(target), .text = ir_string(source->module, text)};
    g_ptr_array_set_size(source->files, 1);
    g_ptr_array_add(source->files, file);
}
