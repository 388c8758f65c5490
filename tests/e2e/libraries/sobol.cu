// Sobol's generators of the host API. Those for the device must give what those for the host do.
// The recording is from the cuRAND of CUDA 13.0 on a CPU, with -DHOST_ONLY. nvcc flags: -lcurand
#include <curand.h>

#include <cmath>
#include <cstdio>
#include <vector>

static curandGenerator_t host, device;

template <class Change> static int both(Change change) {
    return change(device), change(host);
}

template <class T, class... Shape>
static void show(const char *label, curandStatus_t generate(curandGenerator_t, T *, size_t, Shape...), size_t count, Shape... shape) {
    std::vector<T> values(count), others(count);
    const int status = generate(host, values.data(), count, shape...);
#ifndef HOST_ONLY
    T *output;
    cudaMalloc((void **)&output, count * sizeof(T));
    bool differs = generate(device, output, count, shape...) != status;
    cudaMemcpy(others.data(), output, count * sizeof(T), cudaMemcpyDeviceToHost), cudaFree(output);
    for (size_t i = 0; i < count && !status; i++)
        differs |= T(0.5) ? !(fabs(values[i] - others[i]) <= 1e-5 * (1 + fabs(values[i]))) : values[i] != others[i];
    printf("%s", differs ? "the device differs: " : "");
#endif
    printf("%s %d", label, status);
    unsigned long long digest = 0;
    for (size_t i = 0; i < count && !T(0.5); i++) digest = digest * 1000003 + values[i];
    for (size_t i : {size_t(0), count / 3, count / 2 + 1, count - 1})
        if (T(0.5) && !status) printf(" %.9f", double(values[i]));
    T(0.5) || status ? printf("\n") : printf(" %llu\n", digest);
}

int main() {
    for (curandRngType_t type : {CURAND_RNG_QUASI_DEFAULT, CURAND_RNG_QUASI_SOBOL64}) {
        curandCreateGeneratorHost(&host, type), curandCreateGenerator(&device, type);
        printf("seed %d\n", curandSetPseudoRandomGeneratorSeed(host, 1));
        printf("orders %d %d\n", curandSetGeneratorOrdering(host, CURAND_ORDERING_PSEUDO_BEST), curandSetGeneratorOrdering(host, CURAND_ORDERING_QUASI_DEFAULT));
        printf("dimensions %d %d\n", curandSetQuasiRandomGeneratorDimensions(host, 0), curandSetQuasiRandomGeneratorDimensions(host, 20001));
        show("first", curandGenerateNormalDouble, 5, 0.0, 1.0);
        for (unsigned dimensions : {3, 3667}) {
            printf("set %d\n", both([&](curandGenerator_t each) { return curandSetQuasiRandomGeneratorDimensions(each, dimensions); }));
            show("uneven", curandGenerateUniform, 7);
            for (unsigned long long offset : {0ull, 4000000001ull, 0x9e3779b97f4a7c15ull}) {
                if (offset >> 32 && type != CURAND_RNG_QUASI_SOBOL64) continue;
                if (offset) both([&](curandGenerator_t each) { return curandSetGeneratorOffset(each, offset); });
                const size_t count = 5 * dimensions;
                show("bits", curandGenerate, count), show("long", curandGenerateLongLong, count);
                show("uniform", curandGenerateUniform, count), show("uniform_double", curandGenerateUniformDouble, count);
                show("normal", curandGenerateNormal, count, 1.0f, 2.0f), show("normal_double", curandGenerateNormalDouble, count, 1.0, 2.0);
                show("log_normal", curandGenerateLogNormal, count, 0.0f, 0.5f);
            }
        }
        both(curandDestroyGenerator);
    }
}
