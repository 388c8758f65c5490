struct Span {
    int ends[2];
    float weight;
};

__device__ int index(int random, int unused) { return random & 3 | random << 2 + 1; }

__global__ void careless(int *out, int count, int ignored) {
    constexpr float never_read = 2;
    int only_set, div = count;
    Span span = {}, other = {{1, 2}};
    only_set = 1;
    for (int i = 0; i < blockDim.x; i++)
        span.ends[i & 1] += i || count && div;
    switch (count) {
    case 0: span.weight++;
    case 1: other.weight--; break;
    }
    assert(out);
    out[threadIdx.x] = index(span.ends[0], 0) + other.weight + __shfl_sync(~0u, span.weight, 1);
}

__global__ void broadcast(int *out) {
    __shared__ bool is_set;
    __shared__ int first;
    if (threadIdx.x == 0) {
        first = out[0];
        is_set = out[1];
    }
    __syncthreads();
    if (is_set)
        out[threadIdx.x] = first;
}
