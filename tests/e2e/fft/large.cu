// Lengths that take several passes, or Bluestein's algorithm, on a few impulses, whose spectrum is
// known; and the way back. It checks itself. nvcc flags: -lcufft
#include <cmath>
#include <complex>
#include <cstdio>
#include <cufft.h>
#include <vector>

static void check(int nx, int ny, int nz, bool is_real) {
    const size_t count = (size_t)nx * ny * nz, width = is_real ? nz / 2 + 1 : nz, parts = is_real ? 1 : 2;
    const size_t places[] = {1, count / 3, count - 2};
    std::vector<float> signal(count * parts), back(count * parts);
    for (size_t place : places)
        signal[place * parts] = 1;
    std::vector<std::complex<float>> spectrum(count / nz * width);
    float *input;
    cufftComplex *output;
    cudaMalloc(&input, signal.size() * sizeof(float));
    cudaMalloc(&output, spectrum.size() * sizeof *output);
    cudaMemcpy(input, signal.data(), signal.size() * sizeof(float), cudaMemcpyHostToDevice);
    int n[] = {nx, ny, nz};
    const int rank = 1 + (ny > 1) + (nx > 1);
    cufftHandle forward, inverse;
    int status = cufftPlanMany(&forward, rank, n + 3 - rank, NULL, 1, 0, NULL, 1, 0, is_real ? CUFFT_R2C : CUFFT_C2C, 1);
    status |= cufftPlanMany(&inverse, rank, n + 3 - rank, NULL, 1, 0, NULL, 1, 0, is_real ? CUFFT_C2R : CUFFT_C2C, 1);
    status |= is_real ? cufftExecR2C(forward, input, output) : cufftExecC2C(forward, (cufftComplex *)input, output, CUFFT_FORWARD);
    cudaMemcpy(spectrum.data(), output, spectrum.size() * sizeof *output, cudaMemcpyDeviceToHost);
    status |= is_real ? cufftExecC2R(inverse, output, input) : cufftExecC2C(inverse, output, (cufftComplex *)input, CUFFT_INVERSE);
    cudaMemcpy(back.data(), input, back.size() * sizeof(float), cudaMemcpyDeviceToHost);

    size_t wrong = 0;
    for (size_t i = 0; i < spectrum.size(); i++) {
        std::complex<double> sum = 0;
        for (size_t at : places)
            sum += std::polar(1.0, -2 * M_PI * (double(i % width * (at % nz) % nz) / nz + double(i / width % ny * (at / nz % ny) % ny) / ny + double(i / width / ny * (at / nz / ny) % nx) / nx));
        wrong += !(std::abs(sum - std::complex<double>(spectrum[i])) < 2e-5);
    }
    for (size_t i = 0; i < back.size(); i++)
        wrong += !(std::fabs(back[i] / count - signal[i]) < 2e-6);
    printf("%dx%dx%d %s: status %d, %zu wrong\n", nx, ny, nz, is_real ? "real" : "complex", status, wrong);
    cufftDestroy(forward), cufftDestroy(inverse), cudaFree(input), cudaFree(output);
}

int main() {
    for (bool is_real : {false, true}) {
        check(1, 1, 1 << 18, is_real);
        check(1, 1, 1 << 21, is_real);
        check(1, 1, 531441, is_real);
        check(1, 1, 200006, is_real);
        check(1, 20011, 6, is_real);
        check(34, 60, 101, is_real);
    }
}
