// Strided loops visit each index once, whichever way they count. The program checks itself.
#include <cstdio>

constexpr int CELLS = 700, THREADS = 48, BLOCKS = 3;

__global__ void visit(int *cells, int begin, int end) {
    int visited = 0;
    const int first = blockIdx.x * blockDim.x + threadIdx.x, stride = gridDim.x * blockDim.x;
    for (size_t i = first; i < end; i += stride)
        cells[i] += 1;
    if (blockIdx.x > 0)
        return;
    __syncwarp(__activemask());
    for (int i = begin + threadIdx.x; i <= end; i += THREADS) {
        if (i >= 0)
            cells[CELLS + i] += 10;
        visited++;
    }
    for (int i = end + threadIdx.x - blockDim.x; i > begin; i -= blockDim.x)
        cells[2 * CELLS + 20 + i] += 100;
    for (int i = threadIdx.x; i < end; i += blockDim.x) {
        if (i % 5 == 4)
            break;
        cells[3 * CELLS + i] += 1000;
    }
    cells[4 * CELLS + threadIdx.x] = visited;
}

static void predict(int *cells, int begin, int end) {
    for (int i = 0; i < end; i++)
        cells[i] += 1;
    for (int t = 0; t < THREADS; t++) {
        for (int i = begin + t; i <= end; i += THREADS) {
            if (i >= 0)
                cells[CELLS + i] += 10;
            cells[4 * CELLS + t]++;
        }
        for (int i = end + t - THREADS; i > begin; i -= THREADS)
            cells[2 * CELLS + 20 + i] += 100;
        for (int i = t; i < end && i % 5 != 4; i += THREADS)
            cells[3 * CELLS + i] += 1000;
    }
}

int main() {
    const int ranges[][2] = {{0, 0}, {0, 1}, {-7, 47}, {5, 48}, {-1, 97}, {100, 601}, {9, 3}};
    for (const auto &range : ranges) {
        int got[5 * CELLS], wanted[5 * CELLS] = {}, *cells, wrong = 0;
        cudaMalloc(&cells, sizeof got);
        cudaMemset(cells, 0, sizeof got);
        visit<<<BLOCKS, THREADS>>>(cells, range[0], range[1]);
        cudaMemcpy(got, cells, sizeof got, cudaMemcpyDeviceToHost);
        cudaFree(cells);
        predict(wanted, range[0], range[1]);
        for (int i = 0; i < 5 * CELLS; i++)
            wrong += got[i] != wanted[i];
        std::printf("from %d to %d wrong %d\n", range[0], range[1], wrong);
    }
}
