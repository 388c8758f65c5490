// Recursion, and the heap, which together make trees. The host compiler is the reference.
#include "both_sides.h"

#include <new>

BOTH int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
BOTH bool is_odd(int n);
BOTH bool is_even(int n) { if (n == 0) goto done; return is_odd(n - 1); done: return true; }
BOTH bool is_odd(int n) { if (n == 0) goto done; return is_even(n - 1) && fibonacci(3); done: return false; }
BOTH int ackermann(int m, int n) { return !m ? n + 1 : ackermann(m - 1, n ? ackermann(m, n - 1) : 1); }
BOTH int find(int *parents, int x) { return parents[x] == x ? x : parents[x] = find(parents, parents[x]); }

// Locals of every kind outlive a call, and a callee writes to its caller's.
BOTH void subsets(Log &log, int first, int *outer_count) {
    const float half = 0.5f;
    int count = 0, marks[3] = {first, 7};
    for (int i = first, step = 1; i < 3; i += step) {
        switch (i) {
        case 1: subsets(log, i + 1, &marks[2]); // Falls through.
        default: subsets(log, i + 1, &count);
        }
        log << marks[0] + marks[1] + marks[2] + int(i * half);
    }
    *outer_count += count + 1;
}
BOTH int shrink(int n) { while (n > 3 && shrink(n - 2) > 1) n--; return n; }

BOTH void recursion(Log &log, int seed) {
    int parents[5] = {0, 0, 1, 2, 3}, count = 0;
    subsets(log, seed, &count);
    log << count << fibonacci(10 + seed) << is_even(20 + seed) << is_odd(seed) << ackermann(2, seed);
    log << find(parents, 4 - seed) << parents[2] << parents[4] << shrink(7 + seed);
}

struct Node {
    int key;
    Node *left = nullptr, *right = nullptr;
    Log &log;
    BOTH Node(Log &log, int key, int depth) : key(key), log(log) {
        if (depth) left = new Node(log, 2 * key, depth - 1), right = new Node{log, 2 * key + 1, depth - 1};
    }
    BOTH ~Node() { delete left; delete right; log << key; }
    BOTH int sum() const { return key + (left ? left->sum() + right->sum() : 0); }
};

struct Named { long name = 5; BOTH virtual int letter() { return 'a'; } };
struct Term { BOTH virtual int value(int x) const = 0; BOTH virtual ~Term() {} };
struct Variable : Term { BOTH int value(int x) const override { return x; } };
struct Product : Named, Term {
    const Term *left, *right;
    Log &log;
    BOTH Product(Log &log, const Term *left, const Term *right) : left(left), right(right), log(log) {}
    BOTH ~Product() { delete left; delete right; log << name; }
    BOTH int value(int x) const override { return left->value(x) * right->value(x + 1); }
};

BOTH void trees(Log &log, int seed) {
    Node *root = new Node(log, 1, seed + 1);
    log << root->sum();
    delete root;
    Term *term = new Product(log, new Variable, new Product(log, new Variable(), new Variable));
    log << term->value(seed + 2);
    delete term;
}

template <int N> struct Counted {
    Log *log = nullptr;
    int id = N;
    BOTH ~Counted() { *log << id; }
};
#define NEW_ARRAY(Type, count) new Type[count]

BOTH void arrays(Log &log, int seed) {
    int *dirty = (int *)malloc(64 * sizeof(int));
    memset(dirty, 1, 64 * sizeof(int));
    free(dirty);
    free(nullptr);
    int *zeros = new int[seed + 5](), *listed = new int[seed + 4]{7, seed}, *one = new int(seed), *zero = new int();
    log << zeros[seed + 4] << listed[0] << listed[1] << listed[seed + 3] << *one << *zero;
    float (*rows)[3] = new float[seed + 1][3]{};
    int **table = NEW_ARRAY(int *, 2);
    table[1] = one;
    int2 *pairs = new int2[2]{{1, 2}, {3, seed}};
    log << (long long)rows[seed][2] << *table[1] << pairs[1].y << (size_t)pairs % 16;
    Counted<(3 > 2)> *counted = new Counted<(3 > 2)>[seed + 2];
    for (int i = 0; i < seed + 2; i++) counted[i].log = &log, counted[i].id += i;
    delete[] counted;
    int place[4] = {1, 1, 1, 1};
    new (place) int[3]();
    log << place[2] << place[3];
    delete[] zeros, delete[] listed, delete one, delete zero, delete[] rows, delete[] table, delete[] pairs;
}

// Blocks outlive their kernel, and none overlaps another.
enum { HOLDERS = 2048 };
__global__ void fill(int **blocks, int round) {
    int id = blockIdx.x * blockDim.x + threadIdx.x, count = 1 + (id * 7 + round * 131) % 200;
    if (round > 0 && id % 3 == 0) return;
    if (round > 0) free(blocks[id]);
    blocks[id] = (int *)malloc((count + 1) * sizeof(int));
    blocks[id][0] = count;
    for (int i = 1; i <= count; i++) blocks[id][i] = id;
}
__global__ void drain(int **blocks, int *faults) {
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    for (int i = 1; i <= blocks[id][0]; i++) atomicAdd(faults, blocks[id][i] != id);
    free(blocks[id]);
}
__global__ void take(size_t size, int *is_given) {
    void *block = malloc(size);
    *is_given = block != nullptr;
    free(block);
}

// All threads meet at each level.
__device__ int halve(int *cells, int count) {
    if (count == 1) return cells[0];
    if (threadIdx.x < count / 2) cells[threadIdx.x] += cells[threadIdx.x + count / 2];
    __syncthreads();
    return halve(cells, count / 2) + 1;
}
__global__ void reduce(int *out) {
    __shared__ int cells[1024];
    cells[threadIdx.x] = fibonacci(threadIdx.x % 4);
    __syncthreads();
    int total = halve(cells, blockDim.x);
    if (threadIdx.x == 5) *out = total;
}

__device__ int descend(int n) { return n ? descend(n - 1) % 1000003 * 2 + 1 : 0; }
__global__ void deep(int n, int *out) { *out = descend(n); }

static int fetch(int *value) {
    int copy = -1;
    cudaMemcpy(&copy, value, sizeof copy, cudaMemcpyDeviceToHost);
    return copy;
}

int main() {
    cudaDeviceSetLimit(cudaLimitMallocHeapSize, 2 << 20);
    CHECK(recursion);
    CHECK(trees);
    CHECK(arrays);
    int **blocks, *value;
    cudaMalloc(&blocks, HOLDERS * sizeof(int *));
    cudaMalloc(&value, sizeof(int));
    cudaMemset(value, 0, sizeof(int));
    for (int round = 0; round < 12; round++) fill<<<HOLDERS / 128, 128>>>(blocks, round);
    drain<<<HOLDERS / 128, 128>>>(blocks, value);
    printf("overwritten %d\n", fetch(value));
    for (size_t size : {2 << 20, 4 << 20}) {
        take<<<1, 1>>>(size, value);
        printf("%zu bytes given %d\n", size, fetch(value));
    }
    reduce<<<1, 1024>>>(value);
    printf("reduced %d\n", fetch(value));
    deep<<<1, 1>>>(15, value);
    printf("descended %d\n", fetch(value));
    deep<<<1, 1>>>(100000, value);
    printf("too deep fails %d\n", cudaDeviceSynchronize() != cudaSuccess);
}
