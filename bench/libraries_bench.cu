// Times cuFFT and cuSOLVER on a small and a large problem each. `libraries_bench [SEED [PREFIX]]`: a seed
// other than 0 moves every size. Its lines are as wide_bench's, so `wide_ratio` compares two outputs.
#include <cufft.h>
#include <cusolverDn.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <random>
#include <vector>

static unsigned seed;
static const char *prefix = "";
static char *given, *result, *work;
constexpr size_t BYTES = size_t(256) << 20;

static int pick(std::vector<int> sizes) { return sizes[seed ? std::mt19937(seed + sizes[0])() % sizes.size() : 0]; }

// With `order`, it is a symmetric matrix whose diagonal dominates.
template <class T> static void fill(size_t count, size_t order = 0) {
  std::vector<T> values(count);
  for (size_t i = 0; i < count; i++) {
    const size_t at = order ? (i % order + 1) * (i / order + 1) : i;
    values[i] = T(at * 2654435761u % 1021) / 1021 - T(0.5) + (order && i % order == i / order ? order : 0);
  }
  cudaMemcpy(given, values.data(), count * sizeof(T), cudaMemcpyHostToDevice);
}

template <class T> static void row(const char *name, const void *output, size_t count, std::function<int()> call) {
  int status = 0;
  auto time = [&](int calls) {
    cudaDeviceSynchronize();
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < calls; i++) status |= call();
    status |= cudaDeviceSynchronize();
    return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count() / calls;
  };
  time(1);
  std::vector<T> values(count);
  cudaMemcpy(values.data(), output, count * sizeof(T), cudaMemcpyDeviceToHost);
  double digest = 0, times[3];
  for (size_t i = 0; i < count; i++) digest += std::fabs(values[i]) * (1 + i % 7) / count;
  const int calls = std::clamp(int(10000 / time(1)), 1, 50);
  for (double &each : times) each = time(calls);
  std::sort(times, times + 3);
  status ? printf("%s failed %d\n", name, status) : printf("%s %.1f %.6g\n", name, times[1], digest);
  fflush(stdout);
}

static bool wanted(const char *name) { return !strncmp(name, prefix, strlen(prefix)); }

template <class T> static void transform(const char *name, cufftType type, std::vector<int> n, int batch) {
  if (!wanted(name)) return;
  size_t count = batch;
  for (int length : n) count *= length;
  fill<T>(2 * count);
  cufftHandle plan;
  cufftPlanMany(&plan, n.size(), n.data(), nullptr, 1, 0, nullptr, 1, 0, type, batch);
  row<T>(name, result, count, [&] {
    return type == CUFFT_C2C   ? cufftExecC2C(plan, (float2 *)given, (float2 *)result, CUFFT_FORWARD)
           : type == CUFFT_R2C ? cufftExecR2C(plan, (float *)given, (float2 *)result)
                               : cufftExecZ2Z(plan, (double2 *)given, (double2 *)result, CUFFT_FORWARD);
  });
  cufftDestroy(plan);
}

static void solve(const char *name, char routine, int n) {
  if (!wanted(name)) return;
  cusolverDnHandle_t handle;
  cusolverDnCreate(&handle);
  fill<double>(size_t(n) * n, n);
  double *a = (double *)result, *values = a + size_t(n) * n, *scratch = (double *)work;
  int *info = (int *)(values + n), size = BYTES / sizeof(double);
  row<double>(name, routine == 'e' ? values : a, n, [&] {
    cudaMemcpyAsync(a, given, size_t(n) * n * sizeof *a, cudaMemcpyDeviceToDevice);
    return routine == 'c'   ? cusolverDnDpotrf(handle, CUBLAS_FILL_MODE_LOWER, n, a, n, scratch, size, info)
           : routine == 'q' ? cusolverDnDgeqrf(handle, n, n, a, n, values, scratch, size, info)
           : routine == 'l' ? cusolverDnDgetrf(handle, n, n, a, n, scratch, info + 1, info)
                            : cusolverDnDsyevd(handle, CUSOLVER_EIG_MODE_VECTOR, CUBLAS_FILL_MODE_LOWER, n, a, n, values, scratch, size, info);
  });
  cusolverDnDestroy(handle);
}

int main(int count, char **arguments) {
  seed = count > 1 ? atoi(arguments[1]) : 0;
  prefix = count > 2 ? arguments[2] : "";
  if (cudaMalloc(&given, BYTES) || cudaMalloc(&result, BYTES) || cudaMalloc(&work, BYTES)) return 1;
  transform<float>("fft_small", CUFFT_C2C, {pick({1024, 512, 768, 1000})}, 1);
  transform<float>("fft_batch", CUFFT_C2C, {pick({2048, 1024, 1536, 1200})}, 8192);
  transform<float>("fft_long", CUFFT_C2C, {pick({1 << 23, 1 << 22, 3 << 21})}, 1);
  transform<float>("fft_prime", CUFFT_C2C, {pick({1009, 769, 1531})}, 4096);
  transform<float>("fft_real_2d", CUFFT_R2C, {pick({4096, 3072, 2160}), pick({3840, 2048, 2560})}, 1);
  transform<double>("fft_double_3d", CUFFT_Z2Z, {pick({256, 192, 200}), pick({128, 160, 180}), 256}, 1);
  solve("solver_potrf_small", 'c', pick({128, 100, 160}));
  solve("solver_potrf", 'c', pick({4096, 3500, 3900}));
  solve("solver_getrf_small", 'l', pick({128, 100, 160}));
  solve("solver_getrf", 'l', pick({4096, 3500, 3900}));
  solve("solver_geqrf", 'q', pick({2048, 1800, 2300}));
  solve("solver_syevd_small", 'e', pick({128, 100, 160}));
  solve("solver_syevd", 'e', pick({1024, 900, 1200}));
}
