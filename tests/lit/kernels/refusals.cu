// RUN: %refused %s 2>&1 | FileCheck %s

// CHECK-DAG: refusals.cu:[[#@LINE+2]]:{{.*}} error: this kernel's braces {{.*}} [kernel-stub]
#define OPEN_KERNEL(name) __global__ void name(int *out) {
OPEN_KERNEL(split) *out = 1; }

// CHECK-DAG: refusals.cu:[[#@LINE+1]]:{{.*}} error: this launch is split {{.*}} [launch-syntax]
#define WITH_ARGUMENTS <<<1, 1>>>(nullptr)
void run() { split WITH_ARGUMENTS; }
