// MRG32k3a gives cuRAND's numbers, in kernels and through the host API, also from a graph. So do Poisson's draws in kernels.
// nvcc flags: -lcurand
#include <curand.h>
#include <curand_kernel.h>

#include <cstdio>
#include <vector>

constexpr int THREADS = 3, DRAWS = 19, MANY = 170002;

__global__ void draw(double *out) {
    const unsigned long long t = threadIdx.x;
    curandStateMRG32k3a state;
    curand_init(t * 1234 + (t << 33), t * t * 1000003, t * 70001, &state);
    out += t * DRAWS;
    *out++ = curand(&state);
    skipahead(5ull, &state), skipahead_subsequence(3ull, &state), skipahead_sequence(1ull << 40 | t, &state);
    *out++ = curand(&state);
    for (double mean : {0.3, 20.0, 63.0, 5000.0}) *out++ = curand_poisson(&state, mean);
    curandState other;
    curandStatePhilox4_32_10_t third;
    curand_init(9, t, 0, &other), curand_init(9, t, 0, &third);
    for (double mean : {20.0, 63.0, 5000.0}) *out++ = curand_poisson(&other, mean), *out++ = curand_poisson(&third, mean);
    *out++ = curand_uniform(&state);
    *out++ = curand_normal(&state);
    *out++ = curand_uniform_double(&state);
    *out++ = curand_normal(&state);
    *out++ = curand_normal_double(&state);
    *out++ = curand_log_normal2(&state, 0.5f, 0.25f).y;
    *out++ = curand_log_normal2_double(&state, 0.5, 0.25).x;
}

template <class T> void show(const char *label, const void *device, int count) {
    std::vector<T> values(count);
    cudaMemcpy(values.data(), device, count * sizeof(T), cudaMemcpyDeviceToHost);
    printf("%s", label);
    for (int i : {0, 1, count / 2, count - 1}) printf(T(0.5) ? " %.6f" : " %.0f", double(values[i]));
    printf("\n");
}

int main() {
    double *out, drawn[THREADS * DRAWS];
    cudaMalloc(&out, MANY * sizeof *out);
    draw<<<1, THREADS>>>(out);
    cudaMemcpy(drawn, out, sizeof drawn, cudaMemcpyDeviceToHost);
    printf("tolerance 2e-5\nstate %zu\n", sizeof(curandStateMRG32k3a));
    for (int i = 0; i < THREADS * DRAWS; i++)
        printf(i % DRAWS < 12 ? "%.0f%c" : "%.6f%c", drawn[i], i % DRAWS == DRAWS - 1 ? '\n' : ' ');

    curandGenerator_t generator;
    float *floats = (float *)out;
    curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_MRG32K3A);
    curandGenerate(generator, (unsigned *)out, MANY), show<unsigned>("unseeded", out, MANY);
    curandSetPseudoRandomGeneratorSeed(generator, 77);
    for (int count : {102, MANY}) {
        curandGenerateUniform(generator, floats, count - 1), show<float>("uniform", out, count - 1);
        curandGenerateNormal(generator, floats, count, 1, 2), show<float>("normal", out, count);
        curandGenerateUniformDouble(generator, out, count), show<double>("uniform_double", out, count);
        curandGenerateLogNormalDouble(generator, out, count, -1, 0.5), show<double>("log_normal_double", out, count);
    }
    curandSetGeneratorOffset(generator, 100000);
    curandGenerateNormal(generator, floats, MANY, 0, 1), show<float>("offset", out, MANY);
    curandSetGeneratorOrdering(generator, CURAND_ORDERING_PSEUDO_LEGACY);
    curandGenerateUniform(generator, floats, MANY), show<float>("legacy", out, MANY);
    printf("odd_count %d\n", curandGenerateNormal(generator, floats, 3, 0, 1));
    printf("means %d %d\n", curandGeneratePoisson(generator, (unsigned *)out, 1, 0), curandGeneratePoisson(generator, (unsigned *)out, 1, 400001));

    cudaStream_t stream;
    cudaGraph_t graph;
    cudaGraphExec_t launchable;
    cudaStreamCreate(&stream), curandSetStream(generator, stream);
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    printf("captured %d\n", curandGenerateUniform(generator, floats, MANY));
    cudaStreamEndCapture(stream, &graph), cudaGraphInstantiateWithFlags(&launchable, graph, 0);
    for (int i = 0; i < 2; i++) cudaGraphLaunch(launchable, stream), show<float>("graph", out, MANY);
    curandDestroyGenerator(generator);
}
