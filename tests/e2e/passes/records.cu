// Records whose pointers lie in different spaces from one use to the next.
#include "report.h"

struct Span {
    int *data = nullptr;
    int count = 0;
    __device__ int sum() const {
        int total = 0;
        for (int i = 0; data && i < count; i++) total += data[i];
        return total;
    }
    __device__ Span tail(int skipped) const { return {data + skipped, count - skipped}; }
};
struct Pair { Span left, right; };
struct Node { int value; Node *next; };
struct Owner;
struct Part { Owner *owner; int weight; };
struct Owner { Part part; int base; };
union Word { int *pointer; unsigned long long bits; };

template <class Self> struct Summing {
    __device__ int twice() { return 2 * static_cast<Self *>(this)->cells[1]; }
};
struct Cells : Summing<Cells> { int *cells; };

__device__ int length(const Node *node) {
    int total = 0;
    for (; node; node = node->next) total = total * 3 + node->value;
    return total;
}
__device__ void point(Span *span, int *data) { span->data = data; span->count = 3; }

__global__ void spans(int *in, int *out) {
    __shared__ int tile[THREADS + 8];
    __shared__ struct { int *data; } published;
    int t = threadIdx.x, mine[4] = {t, 2, 3, 4};
    for (int i = t; i < THREADS + 8; i += THREADS) tile[i] = i * i;
    if (t == 0) published.data = tile + 5;
    __syncthreads();
    Pair pair = {{in + t, 4}, {tile + t, 4}};
    Pair turned = {pair.right, {mine, 4}};
    ROW(0) = pair.left.sum() + 3 * pair.right.tail(1).sum();
    ROW(1) = turned.left.sum() - turned.right.tail(2).sum() + *published.data;
    Span optional, several[3] = {};
    if (t & 1) point(&optional, tile);
    several[t % 3] = optional;
    ROW(2) = optional.sum() + (optional.data == nullptr) + 10 * several[1].sum();
    int *mixed = t & 2 ? optional.data : in;
    ROW(3) = mixed ? *mixed + 1 : -1;
}

__global__ void links(int *in, int *out) {
    __shared__ Node ring[THREADS];
    int t = threadIdx.x;
    ring[t] = {in[t], t % 4 ? &ring[t - 1] : nullptr};
    __syncthreads();
    Node head = {7, &ring[t]}, before = {t, &head};
    ROW(0) = length(&before);
    Owner owner = {{nullptr, t}, 5};
    owner.part.owner = &owner;
    ROW(1) = owner.part.owner->part.owner->base * owner.part.weight;
}

__device__ int through_context(void *context) { return ((Span *)context)->sum(); }

__global__ void hidden(int *in, int *out) {
    __shared__ int tile[THREADS + 4];
    int t = threadIdx.x;
    for (int i = t; i < THREADS + 4; i += THREADS) tile[i] = 3 * i + 1;
    __syncthreads();
    Span shared = {tile + t, 2}, global = {in + t, 2}, copy;
    ROW(0) = through_context(&shared) + 100 * through_context(&global);
    memcpy(&copy, t & 1 ? &shared : &global, sizeof copy);
    ROW(1) = copy.sum();
    Word word;
    word.pointer = tile + t;
    word.bits += sizeof(int);
    ROW(2) = *word.pointer;
    Cells cells;
    cells.cells = tile + t;
    ROW(3) = cells.twice();
}

__global__ void closures(int *in, int *out) {
    __shared__ int tile[THREADS];
    int t = threadIdx.x, total = 0;
    int *own = tile + t;
    auto add = [&](const int &value) { total += value; *own = total; };
    auto both = [&](const int *from) { add(from[0]); add(in[t]); add(t + 1); };
    both(in + 1);
    both(&total);
    __syncthreads();
    ROW(0) = total + tile[THREADS - 1 - t];
}

int main() {
    REPORT(spans, 4);
    REPORT(links, 2);
    REPORT(hidden, 4);
    REPORT(closures, 1);
}
