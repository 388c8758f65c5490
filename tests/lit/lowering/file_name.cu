// The output does not depend on where it was migrated.
// RUN: %migrate %s %quietly
// RUN: %show %t/file_name.cl | FileCheck %s
#include <cassert>
// CHECK: "file_name.cu"
__global__ void check(int *p) { assert(*p > 0); }
