/* What the tests of the core share: a small program to launch, and child processes, since a process
 * reads its settings and opens its device only once. */
#ifndef CUTOVER_TESTS_CORE_SUPPORT_H
#define CUTOVER_TESTS_CORE_SUPPORT_H

#include "core/device.h"
#include "core/opencl/program.h"
#include "require.h"

#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* The call gives `status`, and leaves it as the last error. */
#define REQUIRE_REFUSED(call, status)             \
    do {                                          \
        REQUIRE_EQUAL(call, status);              \
        REQUIRE_EQUAL(ctoGetLastError(), status); \
    } while (0)

static inline const struct cto_device *the_device(void) {
    const struct cto_device *device;
    REQUIRE_SUCCESS(cto_device_get(&device));
    return device;
}

/* values[i] = 3 * values[i] + addend: steps that give another result in another order. */
static inline void queue_step(ctoStream_t stream, unsigned *values, size_t count, unsigned addend) {
    static const struct cto_source source = {
        .name = "step",
        .text = "__kernel void advance(__global uint *values, uint addend) {\n"
                "    values[get_global_id(0)] = 3 * values[get_global_id(0)] + addend;\n"
                "}\n",
    };
    struct cto_program *program;
    struct cto_kernel *kernel;
    REQUIRE_SUCCESS(cto_program_get(&source, &program));
    REQUIRE_SUCCESS(cto_program_kernel(program, "advance", &kernel));
    struct cto_argument arguments[] = {CTO_POINTER(values), CTO_VALUE(addend)};
    REQUIRE_SUCCESS(
        cto_kernel_launch(kernel, stream, &(struct cto_grid){{count}, {1}}, arguments, 2));
}

static inline unsigned read_word(const unsigned *on_device) {
    unsigned word;
    REQUIRE_SUCCESS(ctoMemcpy(&word, on_device, sizeof word, ctoMemcpyDeviceToHost));
    return word;
}

/* Runs `test` in a child with one variable set. This process must not have opened the device. */
static inline void run_with(const char *variable, const char *value, void (*test)(void)) {
    fflush(NULL);
    pid_t child = fork();
    REQUIRE(child >= 0);
    if (child == 0) {
        setenv(variable, value, 1);
        test();
        exit(0);
    }
    int status;
    REQUIRE_EQUAL(waitpid(child, &status, 0), child);
    if (status != 0)
        fprintf(stderr, "with %s=%s\n", variable, value);
    REQUIRE_EQUAL(status, 0);
}

/* Runs `test` in the mode that CUTOVER_MEMORY names, or else in the device's own and in the two
 * that both PoCL and NVIDIA's driver can be forced to. */
static inline void run_in_each_memory_mode(void (*test)(void)) {
    if (!getenv("CUTOVER_MEMORY")) {
        run_with("CUTOVER_MEMORY", "address", test);
        run_with("CUTOVER_MEMORY", "buffer", test);
    }
    test();
}

#endif
