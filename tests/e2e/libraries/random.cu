// cuRAND's default generator gives cuRAND's numbers, in kernels and through the host API.
#include <curand.h>
#include <curand_kernel.h>

#include <cstdio>
#include <vector>

constexpr int THREADS = 3, DRAWS = 9, MANY = 9000;

__global__ void seed(curandState *states) {
    const unsigned long long t = threadIdx.x;
    curand_init(1234 + (t << 33), t * t * 1000003, t * 70001, &states[t]);
}

__global__ void draw(curandState *states, double *out) {
    curandState state = states[threadIdx.x];
    out += threadIdx.x * DRAWS;
    *out++ = curand(&state);
    *out++ = curand_uniform(&state);
    *out++ = curand_normal(&state);
    *out++ = curand_uniform_double(&state);
    *out++ = curand_normal(&state);
    *out++ = curand_normal_double(&state);
    *out++ = curand_normal2(&state).y;
    *out++ = curand_log_normal(&state, 0.5f, 0.25f);
    skipahead(5ull, &state);
    *out++ = curand(&state);
}

template <class T> void show(const char *label, const void *device, int count) {
    std::vector<T> values(count);
    cudaMemcpy(values.data(), device, count * sizeof(T), cudaMemcpyDefault);
    printf("%s", label);
    for (int i : {0, 1, 2, count / 2, count - 2, count - 1}) printf(" %.6f", double(values[i]));
    printf("\n");
}

int main() {
    curandState *states;
    double *out, drawn[THREADS * DRAWS];
    cudaMalloc(&states, THREADS * sizeof *states);
    cudaMalloc(&out, MANY * sizeof *out);
    seed<<<1, THREADS>>>(states);
    draw<<<1, THREADS>>>(states, out);
    cudaMemcpy(drawn, out, sizeof drawn, cudaMemcpyDeviceToHost);
    printf("state %zu\n", sizeof *states);
    for (int i = 0; i < THREADS * DRAWS; i++)
        printf(i % DRAWS % 8 ? "%.6f%c" : "%.0f%c", drawn[i], i % DRAWS == DRAWS - 1 ? '\n' : ' ');

    curandGenerator_t generator;
    float *floats = (float *)out;
    curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT);
    curandGenerate(generator, (unsigned *)out, MANY);
    show<unsigned>("unseeded", out, MANY);
    curandSetPseudoRandomGeneratorSeed(generator, 77);
    for (int count : {101, MANY, 10}) {
        curandGenerateUniform(generator, floats, count);
        show<float>("uniform", out, count);
    }
    for (int count : {100, MANY}) {
        curandGenerateNormal(generator, floats, count, 1, 2);
        show<float>("normal", out, count);
        curandGenerateUniformDouble(generator, out, count);
        show<double>("uniform_double", out, count);
        curandGenerateNormalDouble(generator, out, count, -1, 0.5);
        show<double>("normal_double", out, count);
        curandGenerateLogNormal(generator, floats, count, 0, 0.5f);
        show<float>("log_normal", out, count);
    }
    curandSetGeneratorOffset(generator, 5000);
    curandGenerateUniform(generator, floats, MANY);
    show<float>("offset_uniform", out, MANY);
    curandSetGeneratorOffset(generator, 5000);
    curandGenerateNormal(generator, floats, MANY, 0, 1);
    show<float>("offset_normal", out, MANY);
    curandSetGeneratorOffset(generator, 5000);
    curandGenerateUniformDouble(generator, out, MANY);
    show<double>("offset_double", out, MANY);
    curandSetPseudoRandomGeneratorSeed(generator, 78);
    curandGenerateUniform(generator, floats, 10);
    show<float>("reseeded", out, 10);
    printf("odd_count %d\n", curandGenerateNormal(generator, floats, 3, 0, 1));
    curandDestroyGenerator(generator);

    std::vector<float> on_host(MANY);
    curandCreateGeneratorHost(&generator, CURAND_RNG_PSEUDO_XORWOW);
    curandGenerateNormal(generator, on_host.data(), MANY, 0, 1);
    show<float>("host", on_host.data(), MANY);
    curandDestroyGenerator(generator);
}
