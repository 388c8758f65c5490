// The host API's Poisson numbers are not cuRAND's, so their counts are tested against the distribution. nvcc flags: -lcurand
#include <curand.h>

#include <cmath>
#include <cstdio>
#include <vector>

int main() {
    std::vector<unsigned> numbers(1 << 20);
    unsigned *device;
    cudaMalloc(&device, numbers.size() * sizeof *device);
    for (curandRngType_t type : {CURAND_RNG_PSEUDO_XORWOW, CURAND_RNG_PSEUDO_PHILOX4_32_10, CURAND_RNG_PSEUDO_MRG32K3A}) {
        curandGenerator_t generator;
        curandCreateGenerator(&generator, type), curandSetPseudoRandomGeneratorSeed(generator, 5);
        for (double mean : {0.01, 3.5, 63.9, 64.0, 400000.0}) {
            curandGeneratePoisson(generator, device, numbers.size(), mean);
            cudaMemcpy(numbers.data(), device, numbers.size() * sizeof *device, cudaMemcpyDeviceToHost);
            std::vector<int> counts(500000);
            for (unsigned number : numbers) counts.at(number)++;
            double squares = 0, bins = 0;
            for (size_t k = 0; k < counts.size(); k++) {
                const double expected = numbers.size() * exp(k * log(mean) - mean - lgamma(k + 1.0));
                if (expected > 10) squares += pow(counts[k] - expected, 2) / expected, bins++;
            }
            printf("%d %g %s\n", type, mean, bins > 2 && squares < bins + 5 * sqrt(2 * bins) ? "fits" : "differs");
        }
        curandDestroyGenerator(generator);
    }
}
