// cuRAND's Philox generator gives cuRAND's numbers, in kernels and through the host API.
#include <curand.h>
#include <curand_kernel.h>

#include <cstdio>
#include <vector>

constexpr int THREADS = 4, DRAWS = 14, MANY = 270001;

// The offsets leave 0 to 3 numbers of the first group used, and the last wraps the counter's low words.
__global__ void draw(double *out) {
    const unsigned long long t = threadIdx.x;
    curandStatePhilox4_32_10_t state;
    curand_init(1234 + (t << 33), t * t * 3000000019, t < 3 ? t * 70001 : (1ull << 34) - 1, &state);
    out += threadIdx.x * DRAWS;
    *out++ = curand(&state);
    *out++ = curand4(&state).w;
    *out++ = curand_uniform(&state);
    *out++ = curand_uniform4(&state).y;
    *out++ = curand_uniform_double(&state) * 4294967296.0;
    *out++ = curand_uniform2_double(&state).y;
    *out++ = curand_normal(&state);
    *out++ = curand_normal4(&state).z;
    *out++ = curand_normal(&state);
    *out++ = curand_normal_double(&state);
    *out++ = curand_normal2(&state).y;
    *out++ = curand_log_normal(&state, 0.5f, 0.25f);
    *out++ = curand_normal2_double(&state).x;
    skipahead(7ull, &state);
    skipahead_sequence(5ull, &state);
    *out++ = curand(&state);
}

template <class T> void show(const char *label, const void *device, int count) {
    std::vector<T> values(count);
    cudaMemcpy(values.data(), device, count * sizeof(T), cudaMemcpyDefault);
    printf("%s", label);
    for (int i : {0, 1, 2, count / 2, count - 2, count - 1}) printf(T(0.5) ? " %.6f" : " %.0f", double(values[i]));
    printf("\n");
}

int main() {
    double *out, drawn[THREADS * DRAWS];
    cudaMalloc(&out, MANY * sizeof *out);
    draw<<<1, THREADS>>>(out);
    cudaMemcpy(drawn, out, sizeof drawn, cudaMemcpyDeviceToHost);
    printf("state %zu\n", sizeof(curandStatePhilox4_32_10_t));
    for (int i = 0; i < THREADS * DRAWS; i++)
        printf(drawn[i] > 1000 ? "%.0f%c" : "%.6f%c", drawn[i], i % DRAWS == DRAWS - 1 ? '\n' : ' ');

    curandGenerator_t generator;
    float *floats = (float *)out;
    curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_PHILOX4_32_10);
    curandSetPseudoRandomGeneratorSeed(generator, 77 + (1ull << 40));
    for (int count : {5, MANY}) {
        curandGenerate(generator, (unsigned *)out, count);
        show<unsigned>("bits", out, count);
        curandGenerateUniform(generator, floats, count);
        show<float>("uniform", out, count);
        curandGenerateNormal(generator, floats, count, 1, 2);
        show<float>("normal", out, count);
        curandGenerateUniformDouble(generator, out, count);
        show<double>("uniform_double", out, count);
        curandGenerateNormalDouble(generator, out, count, -1, 0.5);
        show<double>("normal_double", out, count);
        curandGenerateLogNormal(generator, floats, count, 0, 0.5f);
        show<float>("log_normal", out, count);
    }
    curandSetGeneratorOffset(generator, 5000000003);
    curandGenerateUniform(generator, floats, 10);
    show<float>("offset", out, 10);
    curandDestroyGenerator(generator);
}
