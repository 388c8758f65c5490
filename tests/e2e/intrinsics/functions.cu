// Each mathematical function is the one that its name says, under its C and its C++ names.
#include <cmath>
#include <cstdio>
#include <cuComplex.h>
#include <limits>
#include <math_constants.h>

#define ONE(X, name) X(name##f(a)) X(name(x))
#define TWO(X, name) X(name##f(a, -3 * a - 1)) X(name(x + 1, x))
#define EXPRESSIONS(X)                                                                               \
    ONE(X, acos) ONE(X, asin) ONE(X, atan) ONE(X, asinh) ONE(X, atanh) ONE(X, cosh) ONE(X, sinh)     \
    ONE(X, cbrt) ONE(X, erfc) ONE(X, exp2) ONE(X, exp10) ONE(X, log10) ONE(X, logb) ONE(X, tgamma)   \
    ONE(X, sinpi) ONE(X, cospi) ONE(X, erfinv) ONE(X, erfcinv) ONE(X, erfcx) ONE(X, normcdfinv)      \
    TWO(X, atan2) TWO(X, fdim) TWO(X, rhypot) TWO(X, remainder) TWO(X, copysign) X(acoshf(1 + a))    \
    X(erfcinv(x * 1e-200)) X(erfcx(x * 900)) X(erfcx(-3 * x)) X(norm4d(x, 1, 2, 3)) X(rnorm3df(a, 1, 2)) \
    X(scalbnf(a, 3)) X(scalbln(x, -2)) X((remquof(9, a, &n), n & 7)) X((std::frexp(a, &n), n))       \
    X((std::modf(9 * a, &part), part)) X(std::sqrt(i + 2)) X(std::pow(a, 3)) X(pow(2, a))             \
    X(std::fmax(a, 0.5)) X(std::abs(-a)) X(abs(-x)) X(sizeof(std::exp(a))) X(sizeof(rsqrt(a)))       \
    X(std::isfinite(a / 0.0f) + 2 * std::signbit(-x)) X(min(a, std::numeric_limits<float>::infinity())) \
    X(fmaxf(nanf(""), a)) X(times_pi(a)) X(__tanf(a)) X(__exp10f(a)) X(__log10f(a)) \
    X(quotient(a)) X(product(x))

__device__ float times_pi(float a) { return fminf(CUDART_INF_F, CUDART_PI_F * a); }
__device__ float quotient(float a) { return cuCimagf(cuCdivf(make_cuComplex(a, 1), make_cuComplex(2, a))); }
__device__ double product(double x) { return cuCabs(cuCmul(make_cuDoubleComplex(x, 1), make_cuDoubleComplex(2, x))); }

constexpr int kPoints = 3;

__global__ void evaluate(double *results)
{
    const int i = threadIdx.x;
    const double x = 0.07 + 0.44 * i;
    const float a = x;
    float part;
    int n, row = 0;
#define EVALUATE(...) results[row++ * kPoints + i] = __VA_ARGS__;
    EXPRESSIONS(EVALUATE)
}

int main()
{
#define NAME(...) #__VA_ARGS__,
    const char *names[] = {EXPRESSIONS(NAME)};
    constexpr int rows = sizeof names / sizeof *names;
    double results[rows][kPoints], *device_results;
    cudaMalloc(&device_results, sizeof results);
    evaluate<<<1, kPoints>>>(device_results);
    cudaMemcpy(results, device_results, sizeof results, cudaMemcpyDeviceToHost);
    for (int row = 0; row < rows; row++)
        printf("%s %.6e %.6e %.6e\n", names[row], results[row][0], results[row][1], results[row][2]);
    cudaFree(device_results);
    return cudaGetLastError();
}
