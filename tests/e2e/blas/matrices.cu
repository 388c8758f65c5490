// Level 3 of cuBLAS and its extensions in four precisions, with empty sizes and NaN in what must not
// be read. The factorisations are not exact, so some of their values are printed.
#include "trial.h"

#define EACH_PAIR for (int k : {0, 3}) for (auto opa : operations) for (auto opb : operations)
#define EACH_SIDE for (int m : {0, 1, 5}) for (int n : {1, 4}) for (auto side : sides) for (auto fill : fills)
#define EACH_TRIANGLE EACH_SIDE for (auto op : operations) for (auto diag : diagonals)
#define EACH_UPDATE(transposition) for (int n : {0, 1, 5}) for (int k : {0, 1, 3}) for (auto fill : fills) for (auto op : {CUBLAS_OP_N, transposition})

template <class T> void level3()
{
    Buffer<T> a, b, c;
    Batch<T> as(a), bs(b), cs(c);
    Scalar<T> alpha(2, -1), beta(-1, 3), zero(0);
    Scalar<Real<T>> real(-3), other(2);
    const auto adjoint = is_complex<T> ? CUBLAS_OP_C : CUBLAS_OP_T;
    TRIAL("gemm", EACH_PAIR c.note(ALL(gemm)(handle, opa, opb, 5, 4, k, alpha, a, 6, b, 7, beta, c, 8)));
    TRIAL("gemm_thin", EACH_PAIR c.note(ALL(gemm)(handle, opa, opb, opa ? 5 : 1, opb ? 1 : 4, 1, alpha, a, 1, b, 1, beta, c, 5 + k)));
    TRIAL("gemmBatched", EACH_PAIR c.note(ALL(gemmBatched)(handle, opa, opb, 5, 4, k, alpha, as, 6, bs, 7, beta, cs, 8, 3)));
    TRIAL("gemmStridedBatched", EACH_PAIR c.note(ALL(gemmStridedBatched)(handle, opa, opb, 5, 4, k, alpha, a, 6, 0, b, 7, 31, beta, c, 8, 40, 3)));
    TRIAL("symm", EACH_SIDE c.note(ALL(symm)(handle, side, fill, m, n, alpha, a, 6, b, 7, beta, c, 8)));
    TRIAL("hemm", EACH_SIDE c.note(EITHER(symm, hemm)(handle, side, fill, m, n, alpha, a, 6, b, 7, beta, c, 8)));
    TRIAL("trmm", EACH_TRIANGLE c.note(ALL(trmm)(handle, side, fill, op, diag, m, n, alpha, a, 6, b, 7, c, 8)));
    TRIAL("trmm_in_place", EACH_TRIANGLE c.note(ALL(trmm)(handle, side, fill, op, diag, m, n, alpha, a, 6, c, 8, c, 8)));
    TRIAL("trsm", EACH_TRIANGLE c.note(ALL(trsm)(handle, side, fill, op, diag, m, n, alpha, a, 6, c, 8)));
    TRIAL("trsmBatched", EACH_TRIANGLE c.note(ALL(trsmBatched)(handle, side, fill, op, diag, m, n, alpha, as, 6, cs, 8, 3)));
    TRIAL("syrk", EACH_UPDATE(CUBLAS_OP_T) c.note(ALL(syrk)(handle, fill, op, n, k, alpha, a, 6, beta, c, 8)));
    TRIAL("syrk_beta_zero", c.refill(true); c.note(ALL(syrk)(handle, fills[0], CUBLAS_OP_N, 5, 3, alpha, a, 6, zero, c, 8)));
    TRIAL("syrk_adjoint", c.note(ALL(syrk)(handle, fills[0], CUBLAS_OP_C, 5, 3, alpha, a, 6, beta, c, 8)));
    TRIAL("herk_transposed", c.note(EITHER(syrk, herk)(handle, fills[0], CUBLAS_OP_T, 5, 3, real, a, 6, other, c, 8)));
    TRIAL("syrkx", EACH_UPDATE(CUBLAS_OP_T) c.note(ALL(syrkx)(handle, fill, op, n, k, alpha, a, 6, b, 7, beta, c, 8)));
    TRIAL("syr2k", EACH_UPDATE(CUBLAS_OP_T) c.note(ALL(syr2k)(handle, fill, op, n, k, alpha, a, 6, b, 7, beta, c, 8)));
    TRIAL("herk", EACH_UPDATE(adjoint) c.note(EITHER(syrk, herk)(handle, fill, op, n, k, real, a, 6, other, c, 8)));
    TRIAL("herkx", EACH_UPDATE(adjoint) c.note(EITHER(syrkx, herkx)(handle, fill, op, n, k, alpha, a, 6, b, 7, other, c, 8)));
    TRIAL("her2k", EACH_UPDATE(adjoint) c.note(EITHER(syr2k, her2k)(handle, fill, op, n, k, alpha, a, 6, b, 7, other, c, 8)));
    TRIAL("geam", EACH_PAIR c.note(ALL(geam)(handle, opa, opb, 5, k, alpha, a, 6, beta, b, 7, c, 8)));
    TRIAL("geam_in_place", for (auto op : operations) c.note(ALL(geam)(handle, op, CUBLAS_OP_T, 5, 4, alpha, c, 8, beta, b, 7, c, 8)));
    TRIAL("geam_beta_zero", b.refill(true); c.note(ALL(geam)(handle, CUBLAS_OP_T, CUBLAS_OP_N, 5, 4, alpha, a, 6, zero, b, 7, c, 8)); b.refill());
    TRIAL("dgmm", for (auto side : sides) for (int incx : {2, 0, -1}) c.note(ALL(dgmm)(handle, side, 5, 4, a, 6, b, incx, c, 8)));
    TRIAL("tpttr", for (auto fill : fills) c.note(ALL(tpttr)(handle, fill, 5, a, c, 8)));
    TRIAL("trttp", for (auto fill : fills) c.note(ALL(trttp)(handle, fill, 5, a, 6, c)));
}

// Prints the status and a sum, weighted by position, of each part of the buffer.
template <class T> void show(const char *name, int status, const Buffer<T> &buffer)
{
    Real<T> parts[Buffer<T>::SIZE * sizeof(T) / sizeof(Real<T>)];
    cudaMemcpy(parts, buffer.memory, sizeof parts, cudaMemcpyDeviceToHost);
    double sum = 0;
    int position = 0;
    for (double part : parts) sum += (part + 2) * (1 + position++ % 7);
    std::printf("%c%s %d %.6e\n", "SDCZ"[precision<T>], name, status, sum);
}

static void show_integers(const char *name, const int *on_device, int count)
{
    std::vector<int> values(count);
    cublasGetVector(count, sizeof(int), on_device, 1, values.data(), 1);
    std::printf("%s", name);
    for (int value : values) std::printf(" %d", value);
    std::printf("\n");
}

// Matrices that need pivoting, have no ties between pivots, and are far from singular.
template <class T> void fill_regular(const Buffer<T> &buffer)
{
    T values[Buffer<T>::SIZE - Buffer<T>::MARGIN];
    int i = 0;
    for (T &value : values) {
        int row = i % 6, column = i % 60 / 6;
        value = number<T>(std::sin(i * i) + (row == (2 * column + i / 60) % 5 ? 7 : 0), std::cos(3 * i));
        i++;
    }
    cudaMemcpy(buffer, values, sizeof values, cudaMemcpyHostToDevice);
}

template <class T> void factorisations()
{
    Buffer<T> a, c;
    Batch<T> as(a), cs(c);
    int *pivots, *infos, info = 9;
    cudaMalloc(&pivots, 15 * sizeof(int));
    cudaMalloc(&infos, 3 * sizeof(int));
    fill_regular(a);
    show("matinv", ALL(matinvBatched)(handle, 5, as, 6, cs, 7, infos, 3), c);
    show("getrf", ALL(getrfBatched)(handle, 5, as, 6, pivots, infos, 3), a);
    show_integers("pivots", pivots, 15);
    for (auto op : operations) c.refill(), show("getrs", ALL(getrsBatched)(handle, op, 5, 2, as, 6, pivots, cs, 7, &info, 3), c);
    show("getri", ALL(getriBatched)(handle, 5, as, 6, pivots, cs, 7, infos, 3), c);
    int status = ALL(getrsBatched)(handle, CUBLAS_OP_N, 5, 2, as, 4, pivots, cs, 7, &info, 3);
    std::printf("getrs_refused %d %d\n", status, info);

    fill_regular(a), c.refill();
    show("geqrf_factors", ALL(geqrfBatched)(handle, 6, 4, as, 6, cs, &info, 3), c);
    show("geqrf", info, a);
    fill_regular(a), c.refill();
    show("gels", ALL(gelsBatched)(handle, CUBLAS_OP_N, 5, 5, 2, as, 6, cs, 7, &info, infos, 3), c);

    fill_regular(a);
    cudaMemset(a + 2 * 6, 0, 6 * sizeof(T));
    ALL(getrfBatched)(handle, 5, as, 6, pivots, infos, 3);
    show_integers("singular", infos, 3);
    cudaFree(pivots);
    cudaFree(infos);
}

template <class T> void both() { level3<T>(), factorisations<T>(); }

int main() { return IN_EACH_PRECISION(both); }
