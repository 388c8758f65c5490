// Measures the error of SGEMM against sums in fp64. Run it natively and migrated, and give the two outputs to
// `accuracy_ratio`. `fp32_accuracy [SIDE...]` multiplies SIDE x k by k x SIDE, for sides of 256 and more.
// Each line: the inputs, the side, k, and the mean and the largest error of 256 x 256 elements, each as a share of the
// sum of its products' magnitudes.
#include <cublas_v2.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>

enum Inputs { NORMAL, POSITIVE, SPREAD };
constexpr int SAMPLED = 256, DEEPEST = 65536;

__device__ unsigned mix(unsigned x) {
  x = (x ^ x >> 16) * 0x7feb352du, x = (x ^ x >> 15) * 0x846ca68bu;
  return x ^ x >> 16;
}

// In whole numbers, so that both builds get the same values. The sum of twelve uniform ones is close to normal.
__global__ void fill(float *p, size_t count, unsigned salt, Inputs inputs) {
  for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) {
    unsigned state = mix(unsigned(i)) + salt;
    long long sum = 0;
    for (int term = 0; term < 12; term++) sum += int(state = mix(state + 1));
    const float x = ldexpf(float(sum), inputs == SPREAD ? int(mix(state + 1) % 41) - 52 : -32);
    p[i] = inputs == POSITIVE ? fabsf(x) : x;
  }
}

__global__ void find_errors(const float *a, const float *b, const float *d, int side, int k, double *errors) {
  const int row = threadIdx.x, column = blockIdx.x * (side / SAMPLED);
  double sum = 0, magnitudes = 0;
  for (size_t i = 0; i < k; i++) {
    const double product = double(a[i * side + row]) * b[i * side + column];
    sum += product, magnitudes += fabs(product);
  }
  errors[blockIdx.x * SAMPLED + row] = fabs(d[size_t(column) * side + row] - sum) / magnitudes;
}

static bool measure(cublasHandle_t blas, int side) {
  const char *names[] = {"normal", "positive", "spread"};
  const size_t count = size_t(side) * DEEPEST;
  const float one = 1, zero = 0;
  std::vector<double> errors(SAMPLED * SAMPLED);
  float *a, *b, *d;
  double *found;
  if (side < SAMPLED || cudaMalloc(&a, count * sizeof *a) || cudaMalloc(&b, count * sizeof *b) ||
      cudaMalloc(&d, sizeof *d * side * side) || cudaMalloc(&found, errors.size() * sizeof *found))
    return false;
  for (Inputs inputs : {NORMAL, POSITIVE, SPREAD}) {
    fill<<<1024, 256>>>(a, count, 1, inputs), fill<<<1024, 256>>>(b, count, 1u << 31, inputs);
    for (int k : {64, 96, 128, 192, 256, 512, 1024, 4096, 16384, DEEPEST}) {
      if (cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_T, side, side, k, &one, a, side, b, side, &zero, d, side)) return false;
      find_errors<<<SAMPLED, SAMPLED>>>(a, b, d, side, k, found);
      if (cudaMemcpy(errors.data(), found, errors.size() * sizeof *found, cudaMemcpyDeviceToHost)) return false;
      double sum = 0;
      for (double error : errors) sum += error;
      printf("%s %d %d %.3e %.3e\n", names[inputs], side, k, sum / errors.size(), *std::max_element(errors.begin(), errors.end()));
    }
  }
  return !(cudaFree(a) || cudaFree(b) || cudaFree(d) || cudaFree(found));
}

int main(int argc, char **argv) {
  std::vector<int> sides = {512, 1024, 4096};
  if (argc > 1) sides.clear();
  for (int i = 1; i < argc; i++) sides.push_back(atoi(argv[i]));
  cublasHandle_t blas;
  if (cublasCreate(&blas)) return 1;
  for (int side : sides)
    if (!measure(blas, side)) return fprintf(stderr, "a side of %d failed\n", side), 1;
}
