// Where Philox's host generator goes on after its seed is set again, to the same value or to another.
// The recording is from the cuRAND of CUDA 13.0, on a CPU.
#include <cstdio>
#include <curand.h>
#include <initializer_list>

int main() {
    curandGenerator_t generator;
    curandCreateGeneratorHost(&generator, CURAND_RNG_PSEUDO_PHILOX4_32_10);
    curandSetGeneratorOffset(generator, 6);
    for (unsigned long long seed : {1, 1, 2, 2, 3}) {
        double doubles[11];
        unsigned bits[3];
        curandSetPseudoRandomGeneratorSeed(generator, seed);
        curandGenerateUniformDouble(generator, doubles, 11);
        curandGenerate(generator, bits, 3);
        printf("%.6f %u\n", doubles[0], bits[2]);
    }
    curandDestroyGenerator(generator);
}
