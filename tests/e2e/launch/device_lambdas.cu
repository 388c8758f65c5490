// __device__ lambdas made in host code and passed to kernels, with each kind of capture.
#include <cstdio>

template <class Body> __global__ void run(int count, Body body) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) body(i);
}

template <class Body> void for_each(int count, Body body) { run<<<(count + 3) / 4, 4>>>(count, body); }

struct Mixed { char tag; double weight; };

static void show(const char *label, const float *values) {
    float host[6];
    cudaMemcpy(host, values, sizeof host, cudaMemcpyDeviceToHost);
    printf("%s", label);
    for (float value : host) printf(" %.3f", value);
    printf("\n");
}

template <class T> void add(float *values, T amount) {
    for_each(6, [=] __device__(int i) { values[i] += amount; });
}

template <int Factor> void multiply(float *values) {
    for_each(6, [=] __device__(int i) { values[i] *= Factor; });
}

struct Shifter {
    float *values, by;
    void apply() { for_each(6, [*this] __device__(int i) { values[i] -= by; }); }
};

int main() {
    float *values;
    cudaMalloc(&values, 6 * sizeof(float));
    char first = 3;
    short table[3] = {10, 20, 30};
    Mixed mixed = {2, 0.25};
    for_each(6, [=] __device__(int i) { values[i] = first + table[i % 3] + mixed.tag * mixed.weight; });
    show("implicit", values);

    auto scale = [first, half = mixed.weight * 2, values] __device__(int i) { values[i] = values[i] * half + first; };
    run<<<1, 6>>>(5, scale);
    show("explicit", values);

    add(values, 1);
    add(values, 0.5);
    multiply<2>(values);
    multiply<3>(values);
    show("templates", values);

    Shifter{values, 7}.apply();
    show("object", values);

    auto square = [] __host__ __device__(int i) { return i * i; };
    for_each(6, [=] __device__(int i) { values[i] = square(i); });
    show("nested", values);
    printf("on_host %d\n", square(9));
}
