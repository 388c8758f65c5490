// Times cublasLtMatmul on the shapes of transformer training and inference. Run it natively and migrated,
// on one machine, and divide. `matmul_bench N` divides every size by N, for CPUs. `matmul_bench random SEED`
// times twenty random shapes in bf16 instead. With SHARE=N in the environment, it takes only every tenth row, from row N on.
// Each line: precision, shape, transposes, epilogue, microseconds (median), TFLOP/s, and digests of what was written.
#include <algorithm>
#include <chrono>
#include <cstdlib>

#include "../tests/e2e/cublaslt/problem.h"

struct Shape {
  int m, n, k, batch;
  bool trans_a, trans_b;
  Epilogue epilogue;
};

const Shape SHAPES[] = {
    {4096, 4096, 4096, 1, true, false, EPILOGUE(DEFAULT)},
    {4096, 4096, 4096, 1, false, false, EPILOGUE(GELU)},
    {3072, 4096, 768, 1, true, false, EPILOGUE(GELU_AUX_BIAS)},  // MLP forward
    {768, 4096, 3072, 1, true, false, EPILOGUE(BIAS)},
    {3072, 4096, 768, 1, false, false, EPILOGUE(DGELU)},  // MLP backward
    {768, 3072, 4096, 1, false, true, EPILOGUE(BGRADB)},
    {8192, 2048, 2048, 1, true, false, EPILOGUE(GELU_AUX)},
    {1024, 1024, 64, 48, true, false, EPILOGUE(DEFAULT)},  // attention scores
    {4096, 16, 4096, 1, true, false, EPILOGUE(BIAS)},      // decoding
    {256, 256, 256, 1, true, false, EPILOGUE(GELU_AUX_BIAS)},
};

static void measure(cublasLtHandle_t handle, void *workspace, const Precision &t, const Shape &s, int divisor) {
  static int row;
  if (getenv("SHARE") && row++ % 10 != atoi(getenv("SHARE"))) return;
  Problem p;
  p.m = std::max(8, s.m / divisor), p.n = std::max(8, s.n / divisor), p.k = std::max(8, s.k / divisor), p.batch = s.batch;
  Matrix a(p, t.a, s.trans_a ? p.k : p.m, s.trans_a ? p.m : p.k, false, 1);
  Matrix b(p, t.b, s.trans_b ? p.n : p.k, s.trans_b ? p.k : p.n, false, 2);
  Matrix d(p, t.d, p.m, p.n, false, 3);
  Buffer aux(t.d, s.epilogue.has_aux() ? size_t(p.m) * p.n : 1, 4), bias(t.d, std::max(p.m, p.n), 5);

  cublasLtMatmulDesc_t matmul;
  cublasLtMatmulDescCreate(&matmul, t.compute, t.scale);
  set(matmul, CUBLASLT_MATMUL_DESC_TRANSA, s.trans_a ? CUBLAS_OP_T : CUBLAS_OP_N);
  set(matmul, CUBLASLT_MATMUL_DESC_TRANSB, s.trans_b ? CUBLAS_OP_T : CUBLAS_OP_N);
  set(matmul, CUBLASLT_MATMUL_DESC_EPILOGUE, s.epilogue.value);
  if (s.epilogue.has_bias_pointer()) set(matmul, CUBLASLT_MATMUL_DESC_BIAS_POINTER, bias.device());
  if (s.epilogue.has_aux()) {
    set(matmul, CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER, aux.device());
    set(matmul, CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD, int64_t(p.m));
  }

  const float alpha = 0.125f, beta = 0;
  const int calls = divisor > 1 ? 2 : 20;
  int status = 0;
  std::vector<double> times;
  for (int round = 0; round < 7; round++) {  // the median discards the round that compiles kernels
    auto start = std::chrono::steady_clock::now();
    for (int call = 0; call < calls; call++)
      status |= cublasLtMatmul(handle, matmul, &alpha, a.buffer.device(), a.layout, b.buffer.device(), b.layout, &beta,
                               d.buffer.device(), d.layout, d.buffer.device(), d.layout, nullptr, workspace, 32 << 20, 0);
    status |= cudaDeviceSynchronize();
    times.push_back(std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count() / calls);
  }
  cublasLtMatmulDescDestroy(matmul);

  std::sort(times.begin(), times.end());
  printf("%s %dx%dx%dx%d %c%c %s", t.name, p.m, p.n, p.k, p.batch, "NT"[s.trans_a], "NT"[s.trans_b], s.epilogue.name);
  if (status) {
    printf(" failed %d\n", status);
    return;
  }
  printf(" us %.1f tflops %.4g", times[3], 2e-6 * p.m * p.n * p.k * p.batch / times[3]);
  d.buffer.print("D");
  if (s.epilogue.has_aux()) aux.print("aux");
  if (s.epilogue.has_gradient()) bias.print("gradient");
  printf("\n");
}

int main(int argc, char **argv) {
  cublasLtHandle_t handle;
  void *workspace;
  cublasLtCreate(&handle);
  cudaMalloc(&workspace, 32 << 20);
  if (argc > 2) {
    uint32_t state = atoi(argv[2]);
    auto draw = [&](int bound) { return int((state = mix(state + 1)) % bound); };
    auto size = [&] { return 512 + 8 * draw(961); };
    for (int i = 0; i < 20; i++)
      measure(handle, workspace, BF16, {size(), size(), size(), 1, draw(2) == 1, draw(2) == 1, SHAPES[draw(4)].epilogue}, 1);
  } else {
    for (const Precision &precision : {BF16, FP16, TF32, FP32})
      for (const Shape &shape : SHAPES) measure(handle, workspace, precision, shape, argc > 1 ? atoi(argv[1]) : 1);
  }
  cudaFree(workspace);
  cublasLtDestroy(handle);
}
