/* None of these instructions is in OpenCL C 1.2, so each is used only after a kernel of
 * self_tests.cl has had the right results from it. */
#include "core/kernels/opencl/fitting.h"

#include "core/copy.h"
#include "core/opencl/program.h"
#include "core/opencl/self_test.h"
#include "core/stream.h"
#include "kernel_text/outline.h"

static const char tests_file[] = "core/kernels/opencl/self_tests.cl";

/* Each thread of the one work-group sets its word to 1. The words after those start as zeros. */
enum { MOST_THREADS = 256, TEST_WORDS = 2 * MOST_THREADS };

struct kernel_test {
    const char *kernel;
    size_t threads;
    struct cto_fitting fitting;
};

static bool run_kernel(const struct cto_device *device, const void *given, void *remote) {
    (void)device;
    const struct kernel_test *test = given;
    char options[160] = "-cl-std=CL1.2";
    cto_fitting_options(&test->fitting, options, sizeof options);
    const struct cto_source source = {.name = tests_file, .options = options, .is_optional = true};
    const struct cto_grid grid = {{1}, {test->threads}};
    struct cto_program *program;
    struct cto_kernel *kernel;
    unsigned words[TEST_WORDS] = {0};
    if (cto_program_get(&source, &program) || cto_program_kernel(program, test->kernel, &kernel) ||
        cto_copy(CTO_SETUP_STREAM, remote, words, sizeof words) ||
        cto_kernel_launch(kernel, CTO_SETUP_STREAM, &grid, &CTO_POINTER(remote), 1) ||
        cto_copy(CTO_SETUP_STREAM, words, remote, sizeof words))
        return false;
    for (size_t thread = 0; thread < test->threads; thread++)
        if (words[thread] != 1)
            return false;
    return true;
}

static bool passes(const struct cto_device *device, const char *name, struct kernel_test test) {
    return cto_self_test_passes(device, &(struct cto_self_test){name, tests_file,
                                                                TEST_WORDS * sizeof(unsigned),
                                                                run_kernel, &test});
}

bool cto_has_sub_group_warps(const struct cto_device *device) {
    return device->sub_group_size &&
           passes(device, "warps on sub-groups",
                  (struct kernel_test){"test_warps", 176, {.sub_group = device->sub_group_size}});
}

static bool mentions(const char *text, const char *word) {
    return strstr(text, word) && cto_span_find(cto_span_of(text), word);
}

/* A CPU driver's build time grows with the square of a twin's thread loops, and with their size.
 * From about 20 s on, a kernel is better built plainly and run slowly. */
static bool has_many_loops(const char *text) {
    enum { MANY_LOOPS = 128 };
    int count = 0;
    while (count <= MANY_LOOPS && (text = strstr(text, "CTO_FOR_EACH_THREAD")))
        count++, text++;
    return count > MANY_LOOPS;
}

/* The longer pragma takes its room from the indentation. */
void cto_fit_text(const struct cto_fitting *fitting, char *text) {
    static const char unroll[] = "  #pragma unroll", keep[] = "#pragma nounroll";
    while (fitting->has_many_loops && (text = strstr(text, unroll))) {
        const char *rest = text + strlen(unroll);
        if (*rest == '\n' || *rest == '\r')
            memcpy(text, keep, sizeof keep - 1);
        text += strlen(unroll);
    }
}

struct cto_fitting cto_fit_kernel(const struct cto_device *device, const char *text,
                                  bool is_on_sub_groups) {
    struct cto_fitting fitting = {.sub_group = is_on_sub_groups ? device->sub_group_size : 0};
    const struct cto_fitting with_unit = {.sub_group = fitting.sub_group,
                                          .matrix_unit = device->matrix_unit};
    if (is_on_sub_groups && device->warps_have_matrix_unit && mentions(text, "cto_mma") &&
        passes(device, "wmma on the matrix unit",
               (struct kernel_test){"test_wmma", 128, with_unit}))
        fitting = with_unit;
    fitting.float_atomics =
        device->has_float_atomics && mentions(text, "cto_atomic_add") &&
        passes(device, "the atomic addition of floats",
               (struct kernel_test){"test_atomics", MOST_THREADS, {.float_atomics = 1}});
    if (device->dot_products && (mentions(text, "cto_dp4a") || mentions(text, "cto_udp4a")) &&
        passes(device, "dot products of bytes",
               (struct kernel_test){
                   "test_dot_products", MOST_THREADS, {.dot_products = device->dot_products}}))
        fitting.dot_products = device->dot_products;
    fitting.has_many_loops =
        device->is_cpu && (has_many_loops(text) || mentions(text, "CTO_UNROLLS_FAR"));
    return fitting;
}

void cto_fit_launch(struct cto_fitting *kernel, dim3 block, size_t usual_limit) {
    const size_t threads = (size_t)block.x * block.y * block.z;
    if (kernel->sub_group && threads > block.x) {
        kernel->block_shape[0] = (int)block.x;
        kernel->block_shape[1] = (int)block.y;
        kernel->block_shape[2] = (int)block.z;
    }
    /* The higher the limit, the fewer registers a thread gets. */
    if (threads > usual_limit)
        kernel->group_limit = threads > 512 ? 1024 : 512;
}

void cto_fitting_options(const struct cto_fitting *fitting, char *options, size_t size) {
    const struct {
        const char *name;
        int value;
    } macros[] = {
        {"CTO_SUB_GROUP", fitting->sub_group},       {"CTO_GROUP_LIMIT", fitting->group_limit},
        {"CTO_MATRIX_UNIT", fitting->matrix_unit},   {"CTO_FLOAT_ATOMICS", fitting->float_atomics},
        {"CTO_DOT_PRODUCTS", fitting->dot_products}, {"CTO_MANY_LOOPS", fitting->has_many_loops}};
    for (size_t i = 0; i < sizeof macros / sizeof *macros; i++)
        if (macros[i].value)
            snprintf(options + strlen(options), size - strlen(options), " -D%s=%d", macros[i].name,
                     macros[i].value);
    const int *shape = fitting->block_shape;
    if (shape[0])
        snprintf(options + strlen(options), size - strlen(options), " -DCTO_BLOCK_SHAPE=%d,%d,%d",
                 shape[0], shape[1], shape[2]);
}
