// Runs a routine over many arguments, and prints one digest of all its statuses and outputs.
// Inputs are units (1, -1, i and -i), so every result is a small integer, exact in any order of
// summation. A digest covers the whole of a buffer, so a write outside an operand changes it.
#pragma once
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cublas_v2.h>
#include <cuda_runtime.h>
#include <initializer_list>
#include <tuple>
#include <type_traits>
#include <vector>

static cublasHandle_t handle;
static unsigned digest, seed;

static const cublasOperation_t operations[] = {CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C};
static const cublasFillMode_t fills[] = {CUBLAS_FILL_MODE_LOWER, CUBLAS_FILL_MODE_UPPER};
static const cublasDiagType_t diagonals[] = {CUBLAS_DIAG_NON_UNIT, CUBLAS_DIAG_UNIT};
static const cublasSideMode_t sides[] = {CUBLAS_SIDE_LEFT, CUBLAS_SIDE_RIGHT};

template <class T> constexpr bool is_complex = !std::is_floating_point<T>::value;
template <class T> constexpr int precision = 2 * is_complex<T> + (sizeof(T) == (is_complex<T> ? 16 : 8));
template <class T> using Real = std::conditional_t<precision<T> % 2, double, float>;

// The function for T.
#define ONE_OF(s, d, c, z) std::get<precision<T>>(std::make_tuple(s, d, c, z))
#define ALL(name) ONE_OF(cublasS##name, cublasD##name, cublasC##name, cublasZ##name)
#define EITHER(real, complex) ONE_OF(cublasS##real, cublasD##real, cublasC##complex, cublasZ##complex)

template <class T> T number(double real, double imaginary = 0)
{
    if constexpr (is_complex<T>) return T{Real<T>(real), Real<T>(imaginary)};
    else return T(real);
}

static inline void absorb(double x) { digest = digest * 1000003u + (std::isnan(x) ? 77u : unsigned(std::lround(x * 16))); }

template <class T> struct Buffer {
    enum { MARGIN = 3, SIZE = 200 };
    T *memory;
    Buffer() { cudaMalloc(&memory, SIZE * sizeof(T)); refill(); }
    ~Buffer() { cudaFree(memory); }
    operator T *() const { return memory + MARGIN; }

    void refill(bool with_nan = false) const
    {
        T values[SIZE];
        for (T &value : values) {
            seed = seed * 1664525u + 1013904223u;
            double sign = with_nan ? NAN : seed >> 31 ? 1 : -1;
            value = is_complex<T> && seed >> 30 & 1 ? number<T>(0, sign) : number<T>(sign);
        }
        cudaMemcpy(memory, values, sizeof values, cudaMemcpyHostToDevice);
    }

    // Adds a call's status and this buffer to the digest, and makes the buffer ready for the next.
    void note(cublasStatus_t status) const
    {
        Real<T> parts[SIZE * sizeof(T) / sizeof(Real<T>)];
        cudaMemcpy(parts, memory, sizeof parts, cudaMemcpyDeviceToHost);
        absorb(status);
        for (double part : parts) absorb(part);
        if (std::getenv("EACH_CALL")) std::printf("  status %d digest %u\n", int(status), digest);
        refill();
    }
};

// A scalar in the memory that the handle's pointer mode asks for.
template <class T> struct Scalar {
    T value, *on_device;
    Scalar(double real, double imaginary = 0) : value(number<T>(real, imaginary))
    {
        cudaMalloc(&on_device, sizeof value);
        cudaMemcpy(on_device, &value, sizeof value, cudaMemcpyHostToDevice);
    }
    ~Scalar() { cudaFree(on_device); }
    operator T *()
    {
        cublasPointerMode_t mode;
        cublasGetPointerMode(handle, &mode);
        return mode == CUBLAS_POINTER_MODE_HOST ? &value : on_device;
    }
    T get()
    {
        T result;
        cudaMemcpy(&result, *this, sizeof result, cudaMemcpyDefault);
        return result;
    }
};

// The pointers of a batch that lies in one buffer, last matrix first.
template <class T> struct Batch {
    enum { COUNT = 3, STRIDE = 60 };
    T **pointers;
    explicit Batch(T *first)
    {
        T *host[COUNT] = {first + 2 * STRIDE, first + STRIDE, first};
        cudaMalloc(&pointers, sizeof host);
        cudaMemcpy(pointers, host, sizeof host, cudaMemcpyHostToDevice);
    }
    ~Batch() { cudaFree(pointers); }
    operator T **() const { return pointers; }
};

// Runs `calls` in both pointer modes, and prints the digest.
template <class T, class Calls> void trial(const char *name, Calls calls)
{
    digest = 0;
    for (auto mode : {CUBLAS_POINTER_MODE_HOST, CUBLAS_POINTER_MODE_DEVICE}) {
        cublasSetPointerMode(handle, mode);
        calls();
    }
    cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_HOST);
    std::printf("%c%s %u\n", "SDCZ"[precision<T>], name, digest);
}

#define TRIAL(name, ...) trial<T>(name, [&] { __VA_ARGS__; })
#define IN_EACH_PRECISION(test) \
    (cublasCreate(&handle), test<float>(), test<double>(), test<cuComplex>(), test<cuDoubleComplex>(), cublasDestroy(handle))
