// Random transforms against a direct sum: COUNT SEED LARGEST_SIDE. It checks itself. nvcc flags: -lcufft
#include <cmath>
#include <complex>
#include <cstdio>
#include <cstdlib>
#include <cufft.h>
#include <random>
#include <vector>

using Number = std::complex<double>;
static std::mt19937 source;
static int draw(int count) { return (int)(source() % count); }

struct Layout {
    int embed[3], stride, distance;
    size_t at(int batch, int x, int y, int z) const { return (size_t)batch * distance + (((size_t)x * embed[1] + y) * embed[2] + z) * stride; }
};

// The three axes of a packed array, one after the other.
static void transform(std::vector<Number> &values, const int n[3], int sign) {
    for (int axis = 0, inner = n[0] * n[1] * n[2]; axis < 3; axis++) {
        const int length = n[axis];
        inner /= length;
        std::vector<Number> roots(length), line(length);
        for (int i = 0; i < length; i++)
            roots[i] = std::polar(1.0, sign * 2 * M_PI * i / length);
        for (size_t first = 0; first < values.size() / length; first++) {
            Number *start = &values[first / inner * inner * length + first % inner];
            for (int k = 0; k < length; k++) {
                line[k] = 0;
                for (int j = 0; j < length; j++)
                    line[k] += start[(size_t)j * inner] * roots[(size_t)j * k % length];
            }
            for (int k = 0; k < length; k++)
                start[(size_t)k * inner] = line[k];
        }
    }
}

enum Kind { COMPLEX, FROM_REAL, TO_REAL };

static Layout lay_out(const int n[3], int width, int rank, int batches, bool is_advanced) {
    Layout layout = {{n[0], n[1], width}, 1, 0};
    for (int axis = 4 - rank; is_advanced && axis < 3; axis++)
        layout.embed[axis] += draw(3);
    const int count = layout.embed[0] * layout.embed[1] * layout.embed[2];
    const bool interleaves = is_advanced && draw(3) == 0;
    layout.stride = interleaves ? batches : is_advanced ? 1 + draw(2) : 1;
    layout.distance = interleaves ? 1 : count * layout.stride + (is_advanced ? 2 * draw(3) : 0);
    return layout;
}

template <class Real> static bool check(int largest) {
    const Kind kind = (Kind)draw(3);
    const int rank = 1 + draw(3), batches = draw(2) ? 1 : 2 + draw(4), sign = kind == COMPLEX ? 2 * draw(2) - 1 : kind == FROM_REAL ? -1 : 1;
    int n[3] = {1, 1, 1};
    for (int axis = 3 - rank; axis < 3; axis++) {
        const int most = rank == 1 ? largest : (int)std::pow(largest * 16.0, 1.0 / rank);
        n[axis] = draw(3) ? 1 + draw(most) : 1 << draw(1 + (int)std::log2(most));
    }
    const bool is_advanced = draw(3) == 0, is_in_place = !is_advanced && draw(2);
    const int half = n[2] / 2 + 1, real_width = is_in_place ? 2 * half : n[2];
    const int in_count = kind == TO_REAL ? half : n[2], out_count = kind == FROM_REAL ? half : n[2];
    const int in_parts = kind == FROM_REAL ? 1 : 2, out_parts = kind == TO_REAL ? 1 : 2;
    Layout in = lay_out(n, in_parts == 1 ? real_width : in_count, rank, batches, is_advanced);
    Layout out = lay_out(n, out_parts == 1 ? real_width : out_count, rank, batches, is_advanced);

    // Batches differ in size, which shows a transform that mixes two of them.
    const size_t count = (size_t)n[0] * n[1] * n[2], start = 4 * draw(3);
    const size_t total = start + 2 * std::max(in.at(batches, n[0], 0, 0), out.at(batches, n[0], 0, 0));
    std::vector<Real> given(total, 77), result(total, 77);
    std::vector<std::vector<Number>> expected;
    std::normal_distribution<double> normal;
    for (int batch = 0; batch < batches; batch++) {
        std::vector<Number> values(count);
        for (Number &value : values)
            value = Number((Real)normal(source), kind == COMPLEX ? (Real)normal(source) : 0) * (batch % 2 ? 4.0 : 1.0);
        if (kind == TO_REAL)
            transform(values, n, -1);
        for (size_t i = 0; i < count; i++)
            for (int part = 0; (int)(i % n[2]) < in_count && part < in_parts; part++)
                given[start + in.at(batch, i / n[2] / n[1], i / n[2] % n[1], i % n[2]) * in_parts + part] = part ? values[i].imag() : values[i].real();
        transform(values, n, sign);
        expected.push_back(values);
    }

    Real *input, *output;
    cudaMalloc(&input, total * sizeof(Real));
    cudaMalloc(&output, total * sizeof(Real));
    cudaStream_t stream;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    cudaMemcpyAsync(input, given.data(), total * sizeof(Real), cudaMemcpyHostToDevice, stream);
    cudaMemcpyAsync(output, result.data(), total * sizeof(Real), cudaMemcpyHostToDevice, stream);
    const bool is_double = sizeof(Real) == 8;
    const cufftType types[2][3] = {{CUFFT_C2C, CUFFT_R2C, CUFFT_C2R}, {CUFFT_Z2Z, CUFFT_D2Z, CUFFT_Z2D}};
    cufftHandle plan;
    int status = cufftPlanMany(&plan, rank, n + 3 - rank, is_advanced ? in.embed + 3 - rank : NULL, in.stride, in.distance,
                               is_advanced ? out.embed + 3 - rank : NULL, out.stride, out.distance, types[is_double][kind], batches);
    status |= cufftSetStream(plan, stream);
    Real *whole = is_in_place ? input : output;
    void *from = input + start, *to = whole + start;
    const bool is_captured = draw(4) == 0;
    if (is_captured)
        cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    if (is_double)
        status |= kind == COMPLEX ? cufftExecZ2Z(plan, (double2 *)from, (double2 *)to, sign) : kind == FROM_REAL ? cufftExecD2Z(plan, (double *)from, (double2 *)to) : cufftExecZ2D(plan, (double2 *)from, (double *)to);
    else
        status |= kind == COMPLEX ? cufftExecC2C(plan, (float2 *)from, (float2 *)to, sign) : kind == FROM_REAL ? cufftExecR2C(plan, (float *)from, (float2 *)to) : cufftExecC2R(plan, (float2 *)from, (float *)to);
    if (is_captured) {
        cudaGraph_t graph;
        cudaGraphExec_t runnable;
        status |= cudaStreamEndCapture(stream, &graph);
        status |= cudaGraphInstantiate(&runnable, graph, 0);
        status |= cudaGraphLaunch(runnable, stream);
    }
    std::vector<Real> after(total);
    cudaMemcpyAsync(result.data(), whole, total * sizeof(Real), cudaMemcpyDeviceToHost, stream);
    cudaMemcpyAsync(after.data(), input, total * sizeof(Real), cudaMemcpyDeviceToHost, stream);
    status |= cudaStreamSynchronize(stream);
    status |= cufftDestroy(plan) | cudaFree(input) | cudaFree(output) | cudaStreamDestroy(stream);

    double worst = 0;
    for (int batch = 0; batch < batches; batch++) {
        double error = 0, norm = 0;
        for (size_t i = 0; i < count; i++)
            for (int part = 0; (int)(i % n[2]) < out_count && part < out_parts; part++) {
                Real &got = result[start + out.at(batch, i / n[2] / n[1], i / n[2] % n[1], i % n[2]) * out_parts + part];
                const double wanted = part ? expected[batch][i].imag() : expected[batch][i].real();
                error += (got - wanted) * (got - wanted), norm += wanted * wanted;
                got = 77;
            }
        worst = error <= worst * worst * norm ? worst : std::sqrt(error / norm);
    }
    // A transform to real numbers may spoil its input, and one in place its padding.
    const bool spares_rest = is_in_place || (result == std::vector<Real>(total, 77) && (kind == TO_REAL || after == given));
    const bool is_right = status == 0 && spares_rest && worst < (is_double ? 2e-14 : 2e-6);
    if (!is_right)
        printf("wrong: kind %d double %d %dx%dx%d rank %d batches %d advanced %d in_place %d captured %d start %zu: status %d spares %d error %g\n", kind, is_double, n[0], n[1], n[2], rank, batches, is_advanced, is_in_place, is_captured, start, status, spares_rest, worst);
    return is_right;
}

int main(int count, char **arguments) {
    const int rounds = count > 1 ? atoi(arguments[1]) : 40, largest = count > 3 ? atoi(arguments[3]) : 600;
    source.seed(count > 2 ? atoi(arguments[2]) : 1);
    int wrong = 0;
    for (int i = 0; i < rounds; i++)
        wrong += !(draw(2) ? check<double>(largest) : check<float>(largest));
    printf("%d wrong\n", wrong);
}
