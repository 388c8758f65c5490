// tf32 is a type of operands only.
// RUN: %refused %s 2>&1 | FileCheck %s --check-prefix=DIAG
#include <mma.h>
using namespace nvcuda;

__global__ void kernel() {
  // DIAG: :[[#@LINE+1]]:{{.*}} error: {{.*}}precision::tf32 is for matrix_a and matrix_b
  wmma::fragment<wmma::accumulator, 16, 16, 8, wmma::precision::tf32> sums;
}
