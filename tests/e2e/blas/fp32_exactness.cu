// What fp32 arithmetic gets exactly, SGEMM and CGEMM must too, however they compute. The program checks itself.
#include <cublas_v2.h>

#include <cfloat>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <functional>
#include <random>
#include <vector>

constexpr int SIDE = 200;
using Element = std::function<float(int row, int column)>;

static cublasHandle_t blas;
static std::mt19937 draw;

// Any sign and mantissa, and an exponent field from `low` to `high`.
static float any_float(unsigned low, unsigned high) {
  const unsigned sign_and_mantissa = draw() & 0x807fffff, bits = sign_and_mantissa | (low + draw() % (high - low + 1)) << 23;
  float x;
  memcpy(&x, &bits, sizeof x);
  return x;
}

static std::vector<float> make(const Element &element, int parts = 1) {
  std::vector<float> matrix(SIDE * SIDE * parts);
  for (size_t i = 0; i < matrix.size(); i++) matrix[i] = element(i / parts % SIDE, i / parts / SIDE);
  return matrix;
}

static std::vector<float> multiply(const std::vector<float> &a, const std::vector<float> &b) {
  const size_t count = a.size(), size = count * sizeof(float);
  const cuComplex one = {1, 0}, zero = {0, 0};
  std::vector<float> d(count);
  float *memory;
  cudaMalloc(&memory, 3 * size);
  cudaMemcpy(memory, a.data(), size, cudaMemcpyHostToDevice);
  cudaMemcpy(memory + count, b.data(), size, cudaMemcpyHostToDevice);
  const cudaDataType type = count == SIDE * SIDE ? CUDA_R_32F : CUDA_C_32F;
  if (cublasGemmEx(blas, CUBLAS_OP_N, CUBLAS_OP_N, SIDE, SIDE, SIDE, &one, memory, type, SIDE, memory + count, type, SIDE,
                   &zero, memory + 2 * count, type, SIDE, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT))
    puts("the call failed");
  cudaMemcpy(d.data(), memory + 2 * count, size, cudaMemcpyDeviceToHost);
  cudaFree(memory);
  return d;
}

static bool is_same(float x, float y) { return x == y || (std::isnan(x) && std::isnan(y)); }

// The inputs are such that the order of the sums does not matter.
static void check(const char *name, const Element &a_element, const Element &b_element) {
  const std::vector<float> a = make(a_element), b = make(b_element), d = multiply(a, b);
  int wrong = 0;
  for (int column = 0; column < SIDE; column++)
    for (int row = 0; row < SIDE; row++) {
      double sum = 0;
      for (int k = 0; k < SIDE; k++) sum += double(a[k * SIDE + row]) * b[column * SIDE + k];
      wrong += !is_same(d[column * SIDE + row], float(sum));
    }
  printf("%s: %d wrong\n", name, wrong);
}

// A product with i times the identity.
static void check_complex(const char *name, unsigned highest) {
  const std::vector<float> a = make([&](int, int) { return any_float(0, highest); }, 2);
  std::vector<float> b(a.size());
  for (int i = 0; i < SIDE; i++) b[2 * i * (SIDE + 1) + 1] = 1;
  const std::vector<float> left = multiply(a, b), right = multiply(b, a);
  int wrong = 0;
  for (size_t i = 0; i < a.size(); i++) {
    const float wanted = i % 2 ? a[i - 1] : -a[i + 1];
    wrong += left[i] != wanted || right[i] != wanted;
  }
  printf("%s: %d wrong\n", name, wrong);
}

int main() {
  cublasCreate(&blas);
  auto diagonal = [](float x) { return [=](int row, int column) { return row == column ? x : 0; }; };
  auto floats = [](unsigned low, unsigned high) { return [=](int, int) { return any_float(low, high); }; };
  auto integers = [](int low, int high, float unit = 1) {
    return [=](int, int) { return (low + int(draw() % (high - low + 1))) * unit; };
  };
  check("times the identity", floats(0, 190), diagonal(1));
  check("the identity times", diagonal(1), floats(0, 190));
  check("all exponents", floats(0, 254), diagonal(1));
  check("the largest float", diagonal(1), [](int row, int) { return row % 2 ? FLT_MAX : -FLT_MAX; });
  check("subnormal inputs", floats(0, 0), diagonal(0x1p60f));
  check("subnormal results", integers(-200, 200, 0x1p-70f), integers(-200, 200, 0x1p-79f));
  check("integers of 8 bits", integers(0, 289), integers(0, 289));
  check("integers of 16 bits", integers(0, 83886), integers(0, 1));
  check("integers of 12 bits", integers(-4095, 4095), [](int row, int column) { return row == column ? 4095 - row : 0; });
  for (int exponent : {28, 32, 33, 34, 35, 36, 40, 54}) {
    char name[32];
    snprintf(name, sizeof name, "integers times 2^%d", exponent);
    check(name, integers(0, 63, ldexpf(1, exponent)), integers(0, 63, ldexpf(1, exponent)));
  }
  check("overflow", integers(1, 300, 0x1p60f), integers(-300, -1, 0x1p60f));
  auto sprinkled = [](int, int) {
    const float special[] = {INFINITY, -INFINITY, INFINITY, NAN};
    const unsigned choice = draw() % 2000;
    return choice < 4 ? special[choice] : float(int(choice % 9) - 4);
  };
  check("infinities and NaNs", sprinkled, sprinkled);
  check("one infinity", [](int row, int column) { return row == 199 && column == 77 ? INFINITY : row - column; }, integers(-3, 3));
  check_complex("complex", 190);
  check_complex("complex, all exponents", 254);
  cublasDestroy(blas);
}
