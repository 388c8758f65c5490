// A kernel that cannot be migrated spoils no other, and launching it says why.
// RUN: %refused %s 2>&1 | FileCheck %s --check-prefix=TOOL
// RUN: c++ -I%build/include %t/missing_kernel.cpp -L%build/lib -Wl,-rpath,%build/lib -lcutover -o %t/program && %t/program 2>&1 | FileCheck %s
// TOOL: kernel 'refused' was not migrated
// CHECK: kernel refused cannot run: missing_kernel.cu:[[#@LINE+3]]:
// CHECK: refused 98, sound 0

__global__ void refused(int *out) { *out = not_declared_anywhere(); }
__global__ void sound(int *) {}

int main() {
    refused<<<1, 1>>>(nullptr);
    int first = cudaGetLastError();
    sound<<<1, 1>>>(nullptr);
    printf("refused %d, sound %d\n", first, (int)cudaGetLastError());
}
