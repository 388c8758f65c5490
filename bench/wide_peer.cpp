// The rows of wide_bench.cu as a CPU program would have them: OpenBLAS, the standard library, or a
// plain OpenMP loop. It takes the same arguments and prints the same lines. Rows with no such peer
// are left out.
#include <cblas.h>

#include <cmath>
#include <complex>
#include <numeric>

#define ON_CPU
#include "wide_rows.h"

using std::vector;
constexpr unsigned A = 1, B = 1u << 30, C = 1u << 31;

static int wait_for_work() { return 0; }

template <class T> vector<T> filled(unsigned salt, size_t count, float scale = 1) {
    vector<T> values(count);
    for (size_t i = 0; i < count; i++)
        values[i] = T(input(unsigned(i) + salt, scale));
    return values;
}

template <class T>
void measure(const char *name, const vector<T> &result, size_t count, std::function<void()> work) {
    auto digest = [&] {
        double sum = 0;
        for (size_t i = 0; i < count; i++)
            sum += fabs(double(float(result[i]))) * (1 + i % 7);
        return sum / count;
    };
    if (wanted(name))
        row(name, [&] { return work(), 0; }, digest);
}

template <class Body> void loop(int count, Body body) {
#pragma omp parallel for
    for (int i = 0; i < count; i++)
        body(i);
}

// `parts` is 2 for complex numbers. Narrower floats get SGEMM on values that are wide already.
template <class T> void gemm(const char *name, int m, int n, int k, int batch = 1, int parts = 1) {
    if (!wanted(name))
        return;
    auto as = filled<T>(A, size_t(m) * k * batch * parts),
         bs = filled<T>(B, size_t(k) * n * batch * parts);
    vector<T> cs(size_t(m) * n * batch * parts);
    const T one[2] = {1, 0}, zero[2] = {0, 0};
    measure(name, cs, cs.size(), [&] {
        for (size_t i = 0; i < size_t(batch); i++) {
            T *a = &as[i * m * k], *b = &bs[i * k * n], *c = &cs[i * m * n];
            if (parts == 2)
                (sizeof(T) == 4 ? cblas_cgemm : cblas_zgemm)(
                    CblasColMajor, CblasTrans, CblasNoTrans, m, n, k, one, a, k, b, k, zero, c, m);
            else if constexpr (sizeof(T) == 4)
                cblas_sgemm(CblasColMajor, CblasTrans, CblasNoTrans, m, n, k, 1, a, k, b, k, 0, c,
                            m);
            else
                cblas_dgemm(CblasColMajor, CblasTrans, CblasNoTrans, m, n, k, 1, a, k, b, k, 0, c,
                            m);
        }
    });
}

static void products() {
    gemm<double>("gemm_f64", near(4096), near(4096), near(4096));
    gemm<double>("gemm_f64_small", near(400), near(300), near(500));
    gemm<double>("gemm_f64_batched", 24, 24, 24, near(32768));
    gemm<float>("gemm_c32", near(2048), near(2048), near(2048), 1, 2);
    gemm<double>("gemm_c64", near(2048), near(2048), near(2048), 1, 2);
    gemm<float>("gemm_f32_odd", near(1023), near(1537), near(999));
    gemm<float>("gemm_f32_batched", 8, 8, 8, near(65520));
    gemm<float>("gemm_f32_deep", 32, 48, near(1 << 20));
    gemm<float>("gemm_bf16_odd", near(2047), near(3001), near(1531));
    gemm<float>("gemm_bf16_one_token", near(14336), 1, near(4096));
    gemm<float>("gemm_bf16_vocabulary", near(50304), near(512), 768);
    gemm<float>("gemm_f16_to_f32", near(4096), near(512), near(4096));
    gemm<float>("gemm_f16_heads", near(2048), 1, 128, 256);
    const int n = near(4096);
    auto a = filled<signed char>(A, n * n, 100), b = filled<signed char>(B, n * n, 100);
    vector<int> c(n * n);
    measure("gemm_i8", c, c.size(), [&] {
        loop(n * n, [&](int i) {
            c[i] = std::inner_product(&a[i % n * n], &a[i % n * n] + n, &b[i / n * n], 0);
        });
    });
}

static void factor(double *a, int order) {
    for (int j = 0; j < order; j++) {
        double *column = a + j * order;
        const int pivot = std::max_element(column + j, column + order,
                                           [](double x, double y) { return fabs(x) < fabs(y); }) -
                          column;
        for (int k = 0; k < order; k++)
            std::swap(a[j + k * order], a[pivot + k * order]);
        for (int i = j + 1; i < order; i++)
            column[i] /= column[j];
        for (int k = j + 1; k < order; k++)
            for (int i = j + 1; i < order; i++)
                a[i + k * order] -= column[i] * a[j + k * order];
    }
}

static void routines() {
    const int n = near(2048), count = near(8192);
    auto a = filled<double>(A, n * n * 4), b = filled<double>(B, n * 4);
    vector<double> c(n * 2);
    measure("blas_dgemv", c, 2 * n, [&] {
        cblas_dgemv(CblasColMajor, CblasNoTrans, 2 * n, 2 * n, 1, &a[0], 2 * n, &b[0], 1, 0, &c[0],
                    1);
    });
    if (wanted("blas_ddot_small"))
        row(
            "blas_ddot_small", [&] { return c[0] = cblas_ddot(n * 4, &a[0], 1, &b[0], 1), 0; },
            [&] { return c[0]; });
    c = filled<double>(C, n * n);
    measure("blas_dsyrk", c, c.size(), [&] {
        cblas_dsyrk(CblasColMajor, CblasLower, CblasNoTrans, n, n, 1, &a[0], n, 0, &c[0], n);
    });
    a = filled<double>(A, n * n, 1e-3f), c = filled<double>(C, n * n);
    for (int i = 0; i < n; i++)
        a[i * (n + 1)] += 1;
    measure("blas_dtrsm", c, c.size(), [&] {
        cblas_dtrsm(CblasColMajor, CblasLeft, CblasLower, CblasNoTrans, CblasNonUnit, n, n, 1,
                    &a[0], n, &c[0], n);
    });
    c = filled<double>(C, count * 32 * 32);
    for (int i = 0; i < count * 32; i++)
        c[i * 32 + i % 32] += 40;
    measure("blas_dgetrf_batched", c, c.size(),
            [&] { loop(count, [&](int i) { factor(&c[i * 32 * 32], 32); }); });
}

static void algorithms() {
    const int count = near(1 << 24);
    auto in = filled<float>(A, count), out = in;
    auto sort = [&](int size) {
        std::sort(out.begin(), std::copy_n(in.begin(), size, out.begin()));
    };
    measure("cub_reduce", out, 1, [&] {
        float most = -INFINITY;
#pragma omp parallel for simd reduction(max : most)
        for (int i = 0; i < count; i++)
            most = in[i] > most ? in[i] : most;
        out[0] = most;
    });
    measure("cub_sort", out, count / 3, [&] { sort(count); });
    auto numbers = filled<int>(A, count, 50), sums = numbers;
    measure("cub_scan", sums, count,
            [&] { std::exclusive_scan(numbers.begin(), numbers.end(), sums.begin(), 0); });
}

template <class T> void scatter(const char *name, const vector<float> &in, int count) {
    vector<T> out(65536);
    measure(name, out, out.size(), [&] {
        loop(count, [&](int i) {
#pragma omp atomic
            out[mix(i) % 65536] += in[i];
        });
    });
}

static float sample(const float *image, int side, float x, float y) {
    const float left = floorf(x - 0.5f), top = floorf(y - 0.5f), across = x - 0.5f - left,
                down = y - 0.5f - top;
    auto at = [&](int i, int j) {
        return image[std::clamp(int(top) + j, 0, side - 1) * side +
                     std::clamp(int(left) + i, 0, side - 1)];
    };
    return (1 - down) * ((1 - across) * at(0, 0) + across * at(1, 0)) +
           down * ((1 - across) * at(0, 1) + across * at(1, 1));
}

static int paths(int x, int y) { return x == 0 || y == 0 ? 1 : paths(x - 1, y) + paths(x, y - 1); }

static void kernels() {
    const int count = near(1 << 24, 256), side = near(4096), bodies = near(16384, 128),
              threads = near(1 << 18, 256);
    auto words = filled<int>(A, count, 1e6f), inputs = filled<int>(B, 4096, 1e6f);
    vector<int> counts(count);
    measure("kernel_histogram", counts, 256, [&] {
        int *bins = counts.data();
#pragma omp parallel for reduction(+ : bins[ : 256])
        for (int i = 0; i < count; i++)
            bins[words[i] & 255]++;
    });
    measure("kernel_dp4a", counts, count / 512 - 4, [&] {
        loop(count / 512, [&](int line) {
            auto *weights = (const unsigned char *)&words[line * 512];
            auto *x = (const signed char *)inputs.data();
            int sum = 0;
            for (int i = 0; i < 2048; i++)
                sum += ((weights[i] & 15) - 8) * x[i] + (weights[i] >> 4) * x[2048 + i];
            counts[line] = sum;
        });
    });
    auto in = filled<float>(A, (side + 6) * (side + 6) + count), out = in;
    scatter<float>("kernel_scatter_f32", in, count),
        scatter<double>("kernel_scatter_f64", in, count);
    auto image = [&](const char *name, auto pixel) {
        measure(name, out, side * side, [&] {
            loop(side, [&](int y) {
                for (int x = 0; x < side; x++)
                    out[y * side + x] = pixel(x, y);
            });
        });
    };
    image("kernel_constant", [&](int x, int y) {
        float sum = 0;
        for (int j = 0; j < 7; j++)
            for (int i = 0; i < 7; i++)
                sum += in[j * 7 + i] * in[(y + j) * (side + 6) + x + i];
        return sum;
    });
    image("kernel_texture", [&](int x, int y) {
        float sum = 0;
        for (int i = -4; i <= 4; i++)
            sum += sample(in.data(), side, x + i * 0.75f, y + i * 0.25f);
        return sum;
    });
    auto halves = filled<_Float16>(A, count * 2, 0.5f), sums = halves;
    measure("kernel_half2", sums, sums.size(), [&] {
        loop(count * 2, [&](int i) {
            _Float16 sum = halves[i];
            for (int step = 0; step < 64; step++)
                sum = fmaf(sum, halves[i], halves[i]);
            sums[i] = sum;
        });
    });
    auto at = filled<double>(A, bodies), forces = at;
    measure("kernel_f64_math", forces, bodies, [&] {
        loop(bodies, [&](int i) {
            forces[i] = 0;
            for (double other : at) {
                const double d = other - at[i], r = 1 / sqrt(d * d + 0.01);
                forces[i] += d * r * r * r * exp(-d * d);
            }
        });
    });
    measure("kernel_recursion", counts, threads, [&] {
        loop(threads, [&](int i) { counts[i] = paths(3 + i / 256 % 3, 4 + i / 256 % 2); });
    });
}

int main(int argc, char **argv) {
    read_arguments(argc, argv);
    products(), routines(), algorithms(), kernels();
}
