// A __shared__ object's own constructor is skipped, but a written initializer is never dropped.
// RUN: rm -rf %t && not cutover migrate %s --out-root %t 2>&1 | FileCheck %s

struct Tally {
    int sum = 1;
};

__global__ void written(int *out) {
    // CHECK: .cu:[[@LINE+1]]:{{.*}} initialization is not supported for __shared__ variables [parse-error]
    __shared__ Tally tally = {3};
    *out = tally.sum;
}
