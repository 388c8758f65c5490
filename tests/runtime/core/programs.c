/* Building programs and passing each kind of argument, in each memory mode. */
#include "support.h"

struct pair {
    int scale, shift;
};

static const char text[] =
    "#include \"core/opencl/memory.cl\"\n"
    "#if 0\n"
    "#include \"not/embedded.h\"\n"
    "#include \"core/opencl/memory.cl\"\n"
    "#endif\n"
    "__constant int line = __LINE__;\n"
    "struct pair { int scale, shift; };\n"
    "__kernel void add(__global int *out, __global const int *absent, struct pair pair,\n"
    "                  __local int *given) {\n"
    "    __local int own[4];\n"
    "    int i = get_local_id(0);\n"
    "    own[i] = i * pair.scale;\n"
    "    given[i] = pair.shift + OPTION + line + (absent != 0);\n"
    "    barrier(CLK_LOCAL_MEM_FENCE);\n"
    "    out[4 * get_group_id(1) + i] = own[3 - i] + given[3 - i];\n"
    "}\n";

static void test_arguments(void) {
    struct cto_source source = {
        .name = "a \"quoted\" name", .text = text, .options = "-DOPTION=100"};
    struct cto_program *program, *again;
    struct cto_kernel *kernel;
    REQUIRE_SUCCESS(cto_program_get(&source, &program));
    REQUIRE_SUCCESS(cto_program_get(&source, &again));
    REQUIRE(again == program);
    REQUIRE_EQUAL(cto_program_kernel(program, "missing", &kernel), ctoErrorInvalidDeviceFunction);
    REQUIRE_SUCCESS(cto_program_kernel(program, "fill_rows", &kernel));
    REQUIRE_SUCCESS(cto_program_kernel(program, "add", &kernel));

    int *out, result[8];
    struct pair pair = {10, 1000};
    REQUIRE_SUCCESS(ctoMalloc((void **)&out, 9 * sizeof *out));
    struct cto_argument arguments[] = {CTO_POINTER(out + 1), CTO_POINTER(NULL), CTO_VALUE(pair),
                                       CTO_LOCAL(16)};
    REQUIRE_SUCCESS(cto_kernel_launch(kernel, NULL, &(struct cto_grid){{1, 2}, {4}}, arguments,
                                      COUNT_OF(arguments)));
    REQUIRE_SUCCESS(ctoMemcpy(result, out + 1, sizeof result, ctoMemcpyDeviceToHost));
    for (int i = 0; i < 8; i++)
        REQUIRE_EQUAL(result[i], 1106 + 10 * (3 - i % 4));
    REQUIRE_SUCCESS(ctoFree(out));
}

/* A kernel may be given any pointer, as long as it reads through none that is bad. */
static void test_odd_pointers(void) {
    struct cto_source source = {.name = "distance",
                                .text = "#define MAKE(name) kernel void name(__global long *const "
                                        "out, __global char *a, __global char *b) { *out = a ? a - "
                                        "b : -1; }\nMAKE(measure) /* not a kernel(void) { */\n"};
    struct cto_program *program;
    struct cto_kernel *kernel;
    char *memory;
    REQUIRE_SUCCESS(cto_program_get(&source, &program));
    REQUIRE_SUCCESS(cto_program_kernel(program, "measure", &kernel));
    REQUIRE_SUCCESS(ctoMalloc((void **)&memory, 512));
    const char *pointers[] = {memory + 3, NULL, memory + 512};
    for (size_t i = 0; i < COUNT_OF(pointers); i++) {
        struct cto_argument arguments[] = {CTO_POINTER(memory + 8), CTO_POINTER(pointers[i]),
                                           CTO_POINTER(memory)};
        REQUIRE_SUCCESS(
            cto_kernel_launch(kernel, NULL, &(struct cto_grid){{1}, {1}}, arguments, 3));
        REQUIRE_EQUAL((int)read_word((unsigned *)(memory + 8)),
                      pointers[i] ? pointers[i] - memory : -1);
    }
    REQUIRE_SUCCESS(ctoFree(memory));
}

/* The driver is then still compiling the kernel, on a thread of its own. */
static void test_exit_right_after_a_launch(void) {
    unsigned *values;
    REQUIRE_SUCCESS(ctoMalloc((void **)&values, sizeof *values));
    queue_step(NULL, values, 1, 0);
}

static void test_failed_build_spoils_only_itself(void) {
    struct cto_source source = {.name = "broken", .text = "not OpenCL", .is_optional = true};
    struct cto_program *program;
    REQUIRE_EQUAL(cto_program_get(&source, &program), ctoErrorInvalidKernelImage);
    REQUIRE_EQUAL(cto_program_get(&source, &program), ctoErrorInvalidKernelImage);
    REQUIRE_SUCCESS(ctoDeviceSynchronize());
}

static char *raise_constant(const char *binary, const char *options) {
    (void)options;
    char *copy = strdup(binary), *constant = strstr(copy, "123456");
    REQUIRE(constant);
    constant[5] = '7';
    return copy;
}

static void test_rewritten_binary(void) {
    if (!the_device()->has_ptx) {
        puts("skipped: rewriting a binary, which needs a driver whose binaries are text");
        return;
    }
    struct cto_source source = {.name = "constant",
                                .text = "__kernel void put(__global int *out) { *out = 123456; }",
                                .rewrite_binary = raise_constant};
    struct cto_program *program;
    struct cto_kernel *kernel;
    unsigned *out;
    REQUIRE_SUCCESS(cto_program_get(&source, &program));
    REQUIRE_SUCCESS(cto_program_kernel(program, "put", &kernel));
    REQUIRE_SUCCESS(ctoMalloc((void **)&out, sizeof *out));
    REQUIRE_SUCCESS(
        cto_kernel_launch(kernel, NULL, &(struct cto_grid){{1}, {1}}, &CTO_POINTER(out), 1));
    REQUIRE_EQUAL(read_word(out), 123457);
    REQUIRE_SUCCESS(ctoFree(out));
}

static void test_all(void) {
    test_failed_build_spoils_only_itself();
    test_arguments();
    test_odd_pointers();
    test_rewritten_binary();
}

int main(void) {
    run_with("POCL_KERNEL_CACHE", "0", test_exit_right_after_a_launch);
    run_in_each_memory_mode(test_all);
}
