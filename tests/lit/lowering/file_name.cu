// The output does not depend on where it was migrated.
// RUN: %migrate %s %quietly
// RUN: %show %t/generated/file_name.twin.cl | FileCheck %s
#include <cassert>
// CHECK: "file_name.cu"
__global__ void check(int *p) { assert(__any_sync(~0u, *p > 0)); }
