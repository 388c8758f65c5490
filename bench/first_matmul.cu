// Prints what the first matmul of a process costs, beyond opening the device and allocating. Run it
// twice: the first run fills the kernel cache.
#include <chrono>

#include "../tests/e2e/cublaslt/problem.h"

int main() {
  Problem p;
  const int side = 1024;
  Matrix a(p, BF16.a, side, side, false, 1), b(p, BF16.b, side, side, false, 2), d(p, BF16.d, side, side, false, 3);
  const float alpha = 0.125f, beta = 0;
  int status = cudaDeviceSynchronize();

  auto start = std::chrono::steady_clock::now();
  cublasLtHandle_t handle;
  cublasLtMatmulDesc_t matmul;
  status |= cublasLtCreate(&handle);
  status |= cublasLtMatmulDescCreate(&matmul, BF16.compute, BF16.scale);
  status |= cublasLtMatmul(handle, matmul, &alpha, a.buffer.device(), a.layout, b.buffer.device(), b.layout, &beta,
                           d.buffer.device(), d.layout, d.buffer.device(), d.layout, nullptr, nullptr, 0, 0);
  status |= cudaDeviceSynchronize();
  printf("first matmul ms %.1f", std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
  d.buffer.print("D");
  printf("\n");
  cublasLtMatmulDescDestroy(matmul);
  cublasLtDestroy(handle);
  return status != 0;
}
