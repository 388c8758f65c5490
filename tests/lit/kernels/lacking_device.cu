// A device that lacks something says so by name, even if the program checks no status.
// RUN: cutover run %s --output %t && oclgrind --local-mem-size 32768 --max-wgsize 256 %t 2>&1 | FileCheck %s

struct View { int *data; };

__global__ void through_struct(View view) { *view.data = 1; }

__global__ void large_tile(int *out) {
    extern __shared__ int tile[];
    tile[threadIdx.x] = 1;
    *out = tile[0];
}

int main() {
    int *out;
    cudaMalloc(&out, sizeof *out);
    // CHECK: kernel through_struct cannot run: it follows pointers {{.*}} Oclgrind Simulator has none
    through_struct<<<1, 1>>>(View{out});
    // CHECK: kernel large_tile needs 40000 bytes of local memory, and Oclgrind Simulator has 32768
    large_tile<<<1, 1, 40000>>>(out);
    // CHECK: a block of kernel large_tile has at most 256 threads on Oclgrind Simulator
    large_tile<<<1, 512, 2048>>>(out);
}
