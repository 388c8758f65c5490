// Another file's kernel reaches a __managed__ variable. The recording is worked out from the source.
#include <cstdio>

__managed__ int totals[2] = {5, 1};

void scale_elsewhere();

__global__ void add() { totals[0] += totals[1]; }

int main() {
    scale_elsewhere();
    cudaDeviceSynchronize();
    printf("scaled %d\n", totals[0]);
    totals[1] = 2;
    add<<<1, 1>>>();
    scale_elsewhere();
    cudaDeviceSynchronize();
    printf("added and scaled %d\n", totals[0]);
}
