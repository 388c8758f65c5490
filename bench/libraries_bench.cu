// Times cuFFT, cuSOLVER, cuSPARSE and cuRAND on small and large problems. `libraries_bench [SEED [PREFIX]]`: a seed
// other than 0 moves every size. Its lines are as wide_bench's, so `wide_ratio` compares two outputs.
#include <cufft.h>
#include <curand.h>
#include <cusolverDn.h>
#include <cusparse.h>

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

// A square matrix with about `length` entries in a row, near the diagonal; if `length` is negative, a few rows are far longer.
// The routine is SpMV in CSR, COO or transposed; SpMM by rows or by columns; SpSV; or the conversion to CSC.
static void sparse(const char *name, char routine, int n, int length, int width = 1) {
  if (!wanted(name)) return;
  std::vector<int> offsets{0}, rows, columns;
  std::mt19937 random(1);
  for (int i = 0; i < n; i++) {
    const int count = length > 0 ? length / 2 + random() % length : std::min<int>(n / 2, -length * 5000.0 / (1 + random() % 50000));
    const int gap = std::max(1, std::min(n, 20000) / (count + 1)), first = std::clamp(i - count / 2 * gap, 0, n - 1 - count * gap);
    for (int j = 0; j < count; j++) rows.push_back(i), columns.push_back(first + j * gap + random() % gap);
    offsets.push_back(columns.size());
  }
  const size_t count = columns.size(), room = (count + n + 64) / 64 * 64;
  fill<float>(std::max(count, size_t(n) * width));
  int *first = (int *)work, *second = first + room, unit = CUSPARSE_DIAG_TYPE_UNIT;
  const std::vector<int> &lines = routine == 'o' ? rows : offsets;
  cudaMemcpy(first, lines.data(), lines.size() * sizeof(int), cudaMemcpyHostToDevice);
  cudaMemcpy(second, columns.data(), count * sizeof(int), cudaMemcpyHostToDevice);
  cusparseHandle_t handle;
  cusparseSpMatDescr_t a;
  cusparseDnVecDescr_t x, y;
  cusparseDnMatDescr_t b, c;
  cusparseSpSVDescr_t plan;
  const cusparseIndexType_t index = CUSPARSE_INDEX_32I;
  const cusparseIndexBase_t base = CUSPARSE_INDEX_BASE_ZERO;
  const cusparseOperation_t op = routine == 't' ? CUSPARSE_OPERATION_TRANSPOSE : CUSPARSE_OPERATION_NON_TRANSPOSE;
  const cusparseOrder_t order = routine == 'r' ? CUSPARSE_ORDER_ROW : CUSPARSE_ORDER_COL;
  const cudaDataType type = CUDA_R_32F;
  const float one = 1, zero = 0;
  cusparseCreate(&handle), cusparseSpSV_createDescr(&plan);
  routine == 'o' ? cusparseCreateCoo(&a, n, n, count, first, second, given, index, base, type)
                 : cusparseCreateCsr(&a, n, n, count, first, second, given, index, index, base, type);
  if (routine == 's') cusparseSpMatSetAttribute(a, CUSPARSE_SPMAT_DIAG_TYPE, &unit, sizeof unit);
  cusparseCreateDnVec(&x, n, given, type), cusparseCreateDnVec(&y, n, result, type);
  cusparseCreateDnMat(&b, n, width, routine == 'r' ? width : n, given, type, order);
  cusparseCreateDnMat(&c, n, width, routine == 'r' ? width : n, result, type, order);
  int *moved = (int *)result + room;
#define SPMV handle, op, &one, a, x, &zero, y, type, CUSPARSE_SPMV_ALG_DEFAULT
#define SPMM handle, op, op, &one, a, b, &zero, c, type, CUSPARSE_SPMM_ALG_DEFAULT
#define SPSV handle, op, &one, a, x, y, type, CUSPARSE_SPSV_ALG_DEFAULT, plan
#define TO_CSC handle, n, n, count, given, first, second, result, moved + room, moved, type, CUSPARSE_ACTION_NUMERIC, base, CUSPARSE_CSR2CSC_ALG1
  size_t size;
  void *buffer;
  width > 1        ? cusparseSpMM_bufferSize(SPMM, &size)
  : routine == 's' ? cusparseSpSV_bufferSize(SPSV, &size)
  : routine == 'x' ? cusparseCsr2cscEx2_bufferSize(TO_CSC, &size)
                   : cusparseSpMV_bufferSize(SPMV, &size);
  cudaMalloc(&buffer, size);
  if (routine == 's') cusparseSpSV_analysis(SPSV, buffer);
  row<float>(name, result, size_t(n) * width, [&] {
    return width > 1        ? cusparseSpMM(SPMM, buffer)
           : routine == 's' ? cusparseSpSV_solve(SPSV)
           : routine == 'x' ? cusparseCsr2cscEx2(TO_CSC, buffer)
                            : cusparseSpMV(SPMV, buffer);
  });
  cudaFree(buffer), cusparseSpSV_destroyDescr(plan), cusparseDestroySpMat(a), cusparseDestroy(handle);
  cusparseDestroyDnVec(x), cusparseDestroyDnVec(y), cusparseDestroyDnMat(b), cusparseDestroyDnMat(c);
}

static void draw(const char *name, curandRngType_t type, bool is_normal, int count) {
  if (!wanted(name)) return;
  curandGenerator_t generator;
  curandCreateGenerator(&generator, type);
  row<float>(name, result, count, [&] {
    return is_normal ? curandGenerateNormal(generator, (float *)result, count, 0, 1) : curandGenerateUniform(generator, (float *)result, count);
  });
  curandDestroyGenerator(generator);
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
  const int many = pick({1 << 25, 20000000, 50000000});
  draw("rand_small", CURAND_RNG_PSEUDO_XORWOW, false, pick({10000, 4096, 30000}));
  draw("rand_xorwow_uniform", CURAND_RNG_PSEUDO_XORWOW, false, many);
  draw("rand_xorwow_normal", CURAND_RNG_PSEUDO_XORWOW, true, many);
  draw("rand_philox_uniform", CURAND_RNG_PSEUDO_PHILOX4_32_10, false, many);
  draw("rand_philox_normal", CURAND_RNG_PSEUDO_PHILOX4_32_10, true, many);
  draw("rand_mrg_uniform", CURAND_RNG_PSEUDO_MRG32K3A, false, many);
  draw("rand_mrg_normal", CURAND_RNG_PSEUDO_MRG32K3A, true, many);
  sparse("sparse_mv_small", 'v', pick({4000, 2500, 6000}), 12);
  sparse("sparse_mv_short", 'v', pick({2000000, 1500000, 2500000}), 7);
  sparse("sparse_mv_long", 'v', pick({200000, 150000, 250000}), 80);
  sparse("sparse_mv_skewed", 'v', pick({1000000, 800000, 1200000}), -10);
  sparse("sparse_mv_coo", 'o', pick({600000, 500000, 800000}), 20);
  sparse("sparse_mv_transposed", 't', pick({600000, 500000, 800000}), 20);
  sparse("sparse_mm_rows", 'r', pick({200000, 150000, 250000}), 20, pick({64, 48, 128}));
  sparse("sparse_mm_columns", 'c', pick({200000, 150000, 250000}), 20, pick({32, 16, 24}));
  sparse("sparse_sv", 's', pick({500000, 400000, 600000}), 6);
  sparse("sparse_to_csc", 'x', pick({500000, 400000, 600000}), 16);
}
