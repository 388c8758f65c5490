/* BLAS at sizes that take several teams and blocks, against plain loops on the host. Values fill
 * the mantissa, operands start at an offset, and each buffer is compared whole, padding included.
 */
#include "core/support.h"

#include <complex.h>
#include <cutover/blas.h>
#include <math.h>

typedef double complex value;

enum { OFFSET = 3, CAPACITY = 1 << 14, LD = 103 };

/* `host` is what the device's copy is expected to hold. Both point OFFSET elements in. */
struct buffer {
    value *host;
    ctoDoubleComplex *device;
};

static ctoblasHandle_t handle;
static struct buffer a, b, c;
static const value alpha = 0.7 - 1.3 * I, beta = -0.4 + 0.9 * I;

#define SCALAR(x) (&(ctoDoubleComplex){creal(x), cimag(x)})

static double random_real(void) {
    static unsigned long long state = 7;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (double)(state >> 11) * 0x1p-52 - 1;
}

static struct buffer create_buffer(void) {
    struct buffer buffer = {calloc(CAPACITY, sizeof(value)), NULL};
    REQUIRE_SUCCESS(ctoMalloc((void **)&buffer.device, CAPACITY * sizeof(value)));
    return (struct buffer){buffer.host + OFFSET, buffer.device + OFFSET};
}

static void upload(struct buffer buffer) {
    REQUIRE_SUCCESS(ctoblasSetVector(CAPACITY, sizeof(value), buffer.host - OFFSET, 1,
                                     buffer.device - OFFSET, 1));
}

static void randomize(struct buffer buffer, double scale) {
    for (int i = -OFFSET; i < CAPACITY - OFFSET; i++) {
        double real = random_real();
        buffer.host[i] = scale * (real + random_real() * I);
    }
    upload(buffer);
}

static bool is_near(value actual, value expected) {
    return cabs(actual - expected) <= 1e-11 * (1 + cabs(expected));
}

static bool matches(struct buffer buffer) {
    static value actual[CAPACITY];
    REQUIRE_SUCCESS(
        ctoblasGetVector(CAPACITY, sizeof(value), buffer.device - OFFSET, 1, actual, 1));
    for (int i = 0; i < CAPACITY; i++)
        if (!is_near(actual[i], buffer.host[i - OFFSET]))
            return false;
    return true;
}

static value *element(struct buffer vector, int length, int step, int i) {
    return &vector.host[(ptrdiff_t)(step > 0 ? i : i + 1 - length) * step];
}

static value applied(ctoblasOperation_t operation, int row, int column) {
    value x = operation == CTOBLAS_OP_N ? a.host[row + column * LD] : a.host[column + row * LD];
    return operation == CTOBLAS_OP_C ? conj(x) : x;
}

static void test_vectors(int step) {
    enum { LENGTH = 5001 };
    randomize(b, 1);
    randomize(c, 1);
    value sum = 0;
    double squares = 0;
    ctoDoubleComplex dot;
    for (int i = 0; i < LENGTH; i++) {
        value x = *element(b, LENGTH, 2, i), y = beta * *element(c, LENGTH, step, i) + alpha * x;
        *element(b, LENGTH, 2, i) = y;
        *element(c, LENGTH, step, i) = x;
        sum += x * y;
        squares += creal(y * conj(y));
    }
    REQUIRE_SUCCESS(ctoblasZscal(handle, LENGTH, SCALAR(beta), c.device, abs(step)));
    REQUIRE_SUCCESS(ctoblasZaxpy(handle, LENGTH, SCALAR(alpha), b.device, 2, c.device, step));
    REQUIRE_SUCCESS(ctoblasZswap(handle, LENGTH, b.device, 2, c.device, step));
    REQUIRE(matches(b) && matches(c));
    REQUIRE_SUCCESS(ctoblasZdotu(handle, LENGTH, b.device, 2, c.device, step, &dot));
    REQUIRE(is_near(dot.x + dot.y * I, sum));
    double norm;
    REQUIRE_SUCCESS(ctoblasDznrm2(handle, LENGTH, b.device, 2, &norm));
    REQUIRE(is_near(norm, sqrt(squares)));

    for (int i = 0; i < LENGTH; i++)
        *element(c, LENGTH, step, i) = b.host[i];
    REQUIRE_SUCCESS(ctoblasZcopy(handle, LENGTH, b.device, 1, c.device, step));
    REQUIRE(matches(c));
}

static void test_extremes(void) {
    int64_t index;
    double norm;
    randomize(b, 1);
    b.host[9000] = b.host[3000] = -3 * I;
    b.host[12000] = 0;
    upload(b);
    REQUIRE_SUCCESS(ctoblasIzamax_64(handle, 5000, b.device, 3, &index));
    REQUIRE_EQUAL(index, 1001);
    REQUIRE_SUCCESS(ctoblasIzamin_64(handle, 5000, b.device, 3, &index));
    REQUIRE_EQUAL(index, 4001);
    for (int exponent = -1000; exponent <= 1000; exponent += 500) {
        b.host[0] = ldexp(3, exponent);
        b.host[1] = ldexp(4, exponent) * I;
        upload(b);
        REQUIRE_SUCCESS(ctoblasDznrm2(handle, 2, b.device, 1, &norm));
        REQUIRE(is_near(ldexp(norm, -exponent), 5));
    }
}

static void test_gemv_and_ger(ctoblasOperation_t operation, int step) {
    enum { M = 101, N = 77 };
    int rows = operation == CTOBLAS_OP_N ? M : N, columns = M + N - rows;
    randomize(a, 1);
    for (int i = 0; i < rows; i++) {
        value *y = element(c, rows, step, i);
        *y *= beta;
        for (int j = 0; j < columns; j++)
            *y += alpha * applied(operation, i, j) * *element(b, columns, 2, j);
    }
    REQUIRE_SUCCESS(ctoblasZgemv(handle, operation, M, N, SCALAR(alpha), a.device, LD, b.device, 2,
                                 SCALAR(beta), c.device, step));
    REQUIRE(matches(c));
    for (int i = 0; i < M * N; i++)
        a.host[i % M + i / M * LD] +=
            alpha * *element(b, M, 2, i % M) * *element(c, N, step, i / M);
    REQUIRE_SUCCESS(
        ctoblasZgeru(handle, M, N, SCALAR(alpha), b.device, 2, c.device, step, a.device, LD));
    REQUIRE(matches(a));
}

static void test_beta_of_zero_hides_nan(int step) {
    randomize(a, 1);
    randomize(c, 1);
    c.host[0] = NAN;
    upload(c);
    c.host[0] = alpha * a.host[0] * b.host[0];
    REQUIRE_SUCCESS(ctoblasZgemv(handle, CTOBLAS_OP_N, 1, 1, SCALAR(alpha), a.device, LD, b.device,
                                 1, SCALAR(0), c.device, step));
    REQUIRE(matches(c));
}

/* Small elements and a diagonal near 1 keep every triangle of A well conditioned. */
static void make_regular(void) {
    randomize(a, 0.05);
    for (int i = 0; i < LD; i++)
        a.host[i + i * LD] += 0.8 + 0.6 * I;
    upload(a);
}

/* Makes the right-hand side from a known solution, which c then expects. */
static void test_trsm(ctoblasSideMode_t side, ctoblasFillMode_t fill, ctoblasOperation_t operation,
                      ctoblasDiagType_t diagonal, int m, int n) {
    bool is_left = side == CTOBLAS_SIDE_LEFT,
         is_lower = (fill == CTOBLAS_FILL_MODE_LOWER) == (operation == CTOBLAS_OP_N);
    randomize(c, 1);
    memcpy(b.host - OFFSET, c.host - OFFSET, CAPACITY * sizeof(value));
    for (int i = 0; i < m * n; i++) {
        value sum = 0;
        for (int k = 0; k < (is_left ? m : n); k++) {
            int row = is_left ? i % m : k, column = is_left ? k : i / m;
            value factor = row == column && diagonal == CTOBLAS_DIAG_UNIT
                               ? 1
                               : applied(operation, row, column);
            if (is_lower ? row >= column : row <= column)
                sum += factor * c.host[is_left ? k + i / m * LD : i % m + k * LD];
        }
        b.host[i % m + i / m * LD] = sum / alpha;
    }
    upload((struct buffer){b.host, c.device});
    REQUIRE_SUCCESS(ctoblasZtrsm(handle, side, fill, operation, diagonal, m, n, SCALAR(alpha),
                                 a.device, LD, c.device, LD));
    REQUIRE(matches(c));
}

/* A solve undoes the product with the same triangle. */
static void test_banded_and_packed(ctoblasFillMode_t fill, ctoblasOperation_t operation) {
    const ctoblasDiagType_t unit = CTOBLAS_DIAG_UNIT;
    randomize(a, 0.05);
    randomize(c, 1);
    for (int width = 3; width < LD; width *= 15) {
        REQUIRE_SUCCESS(
            ctoblasZtbmv(handle, fill, operation, unit, 150, width, a.device, LD, c.device, -2));
        REQUIRE(!matches(c));
        REQUIRE_SUCCESS(
            ctoblasZtbsv(handle, fill, operation, unit, 150, width, a.device, LD, c.device, -2));
    }
    REQUIRE_SUCCESS(ctoblasZtpmv(handle, fill, operation, unit, 150, a.device, c.device, 3));
    REQUIRE_SUCCESS(ctoblasZtpsv(handle, fill, operation, unit, 150, a.device, c.device, 3));
    REQUIRE(matches(c));
}

/* Puts A times c's first column on the device, so that a solve gives that column back. */
static void pose_system(int order) {
    randomize(a, 1);
    randomize(c, 1);
    memcpy(b.host - OFFSET, c.host - OFFSET, CAPACITY * sizeof(value));
    memset(b.host, 0, order * sizeof(value));
    for (int i = 0; i < order * order; i++)
        b.host[i % order] += applied(CTOBLAS_OP_N, i % order, i / order) * c.host[i / order];
    upload((struct buffer){b.host, c.device});
}

static void test_factorisations(void) {
    enum { ORDER = 70 };
    ctoDoubleComplex **pointers, *given[] = {a.device, c.device};
    int *pivots, info;
    REQUIRE_SUCCESS(ctoMalloc((void **)&pointers, sizeof given));
    REQUIRE_SUCCESS(ctoMalloc((void **)&pivots, (ORDER + 1) * sizeof(int)));
    REQUIRE_SUCCESS(ctoMemcpy(pointers, given, sizeof given, ctoMemcpyHostToDevice));
    pose_system(ORDER);
    ctoblasStatus_t status =
        ctoblasZgetrfBatched(handle, ORDER, pointers, LD, pivots, pivots + ORDER, 1);
    if (the_device()->memory_mode == CTO_MEMORY_BUFFER) {
        REQUIRE_EQUAL(status, CTOBLAS_STATUS_NOT_SUPPORTED);
        return;
    }
    REQUIRE_SUCCESS(status);
    REQUIRE_EQUAL(read_word((unsigned *)pivots + ORDER), 0);
    REQUIRE_SUCCESS(ctoblasZgetrsBatched(handle, CTOBLAS_OP_N, ORDER, 1,
                                         (const ctoDoubleComplex **)pointers, LD, pivots,
                                         pointers + 1, LD, &info, 1));
    REQUIRE(matches(c));
    pose_system(ORDER);
    REQUIRE_SUCCESS(ctoblasZgelsBatched(handle, CTOBLAS_OP_N, ORDER, ORDER, 1, pointers, LD,
                                        pointers + 1, LD, &info, NULL, 1));
    REQUIRE(matches(c));
}

/* Calls that would crash in CUDA are refused, and write nothing. */
static void test_refusals(void) {
    const ctoblasStatus_t invalid = CTOBLAS_STATUS_INVALID_VALUE;
    const ctoblasOperation_t plain = CTOBLAS_OP_N;
    randomize(c, 1);
    REQUIRE_EQUAL(ctoblasZscal(NULL, 1, SCALAR(alpha), c.device, 1),
                  CTOBLAS_STATUS_NOT_INITIALIZED);
    REQUIRE_EQUAL(ctoblasZscal(handle, 1, NULL, c.device, 1), invalid);
    REQUIRE_EQUAL(ctoblasZscal(handle, 1, b.device, c.device, 1), invalid);
    REQUIRE_EQUAL(ctoblasZscal(handle, CAPACITY - OFFSET + 1, SCALAR(alpha), c.device, 1), invalid);
    REQUIRE_EQUAL(ctoblasZcopy_64(handle, INT64_MAX, b.device, INT64_MIN, c.device, 1), invalid);
    REQUIRE_EQUAL(ctoblasZtrsm(handle, CTOBLAS_SIDE_LEFT, CTOBLAS_FILL_MODE_LOWER, plain,
                               CTOBLAS_DIAG_UNIT, 4, 4, SCALAR(alpha), NULL, 4, c.device, 4),
                  invalid);
    REQUIRE_EQUAL(ctoblasZgemm(handle, plain, plain, 4, 4, 4, SCALAR(alpha), a.device, CAPACITY,
                               b.device, 4, SCALAR(beta), c.device, 4),
                  invalid);
    REQUIRE_SUCCESS(
        ctoblasZgemv(handle, plain, 0, 4, SCALAR(alpha), NULL, 1, NULL, 1, SCALAR(beta), NULL, 1));
    REQUIRE_SUCCESS(ctoblasZgeam(handle, plain, plain, 4, 4, SCALAR(0), NULL, 4, SCALAR(1),
                                 c.device, 4, c.device, 4));
    REQUIRE(matches(c));
}

static void test_levels_1_and_2(void) {
    REQUIRE_SUCCESS(ctoblasCreate(&handle));
    a = create_buffer();
    b = create_buffer();
    c = create_buffer();
    for (int step = -1; step <= 3; step += 2) {
        test_vectors(step);
        test_beta_of_zero_hides_nan(step);
        for (ctoblasOperation_t operation = CTOBLAS_OP_N; operation <= CTOBLAS_OP_C; operation++)
            test_gemv_and_ger(operation, step);
    }
}

static void test_all(void) {
    test_levels_1_and_2();
    test_extremes();
    make_regular();
    for (int i = 0; i < 24; i++)
        test_trsm(i % 2, i / 2 % 2, i / 4 % 3, i / 12, i % 5 ? 70 : 1, i % 7 ? 101 : 1);
    for (int i = 0; i < 6; i++)
        test_banded_and_packed(i % 2, i / 2);
    test_factorisations();
    test_refusals();
}

int main(void) {
    if (getenv("CUTOVER_TEST_ALL")) {
        run_with("CUTOVER_GEMM", "clblast", test_levels_1_and_2);
        /* On a CPU this mode has teams of several lanes, as a GPU has. */
        run_with("CUTOVER_MEMORY", "buffer", test_all);
    }
    test_all();
}
