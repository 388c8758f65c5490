// Levels 1 and 2 of cuBLAS in four precisions: every storage scheme, negative and zero increments,
// empty sizes, NaN in what must not be read, and refused arguments.
#include "trial.h"

#define EACH_STEP for (int n : {0, 1, 7}) for (int incx : {1, -2, 3}) for (int incy : {2, -1})
#define EACH_FILL EACH_STEP for (auto fill : fills)
#define EACH_TRIANGLE for (int n : {0, 1, 7}) for (int incx : {1, -2}) for (auto fill : fills) for (auto op : operations) for (auto diag : diagonals)

template <class T> void absorb_value(T value)
{
    if constexpr (is_complex<T>) absorb(value.x), absorb(value.y);
    else absorb(value);
}

template <class T> void level1()
{
    Buffer<T> x, y;
    Scalar<T> alpha(2, -1), zero(0), result(9);
    Scalar<Real<T>> real(-3), size(9);
    TRIAL("axpy", EACH_STEP y.note(ALL(axpy)(handle, n, alpha, x, incx, y, incy)); y.note(ALL(axpy)(handle, 5, alpha, x, 0, y, 1)); y.note(ALL(axpy)(handle, -1, alpha, x, 1, y, 1)));
    TRIAL("scal", EACH_STEP y.note(ALL(scal)(handle, n, alpha, y, incx * incy)));
    TRIAL("scal_nan_by_zero", y.refill(true); y.note(ALL(scal)(handle, 5, zero, y, 1)));
    TRIAL("real_scal", y.note(ONE_OF(cublasSscal, cublasDscal, cublasCsscal, cublasZdscal)(handle, 5, real, y, 2)));
    TRIAL("copy", EACH_STEP y.note(ALL(copy)(handle, n, x, incx, y, incy)); y.note(ALL(copy_64)(handle, 5, x, 0, y, 1)));
    TRIAL("swap", EACH_STEP y.note(ALL(swap)(handle, n, x, incx, y, incy)), x.note({}));
    TRIAL("rot", EACH_STEP y.note(ALL(rot)(handle, n, x, incx, y, incy, real, alpha)), x.note({}));
    TRIAL("dotu", EACH_STEP absorb(EITHER(dot, dotu)(handle, n, x, incx, y, incy, result)), absorb_value(result.get()));
    TRIAL("dotc", EACH_STEP absorb(EITHER(dot, dotc)(handle, n, x, incx, y, incy, result)), absorb_value(result.get()));
    TRIAL("asum", EACH_STEP absorb(ONE_OF(cublasSasum, cublasDasum, cublasScasum, cublasDzasum)(handle, n, x, incx * incy, size)), absorb(size.get()));
    TRIAL("nrm2", EACH_STEP absorb(ONE_OF(cublasSnrm2, cublasDnrm2, cublasScnrm2, cublasDznrm2)(handle, n, x, incx * incy, size)), absorb(size.get()));

    int index = -1;
    ALL(axpy)(handle, 150, alpha, x, 1, y, 1);
    for (int incx : {1, 3, -1})
        for (auto search : {ONE_OF(cublasIsamax, cublasIdamax, cublasIcamax, cublasIzamax), ONE_OF(cublasIsamin, cublasIdamin, cublasIcamin, cublasIzamin)}) {
            int status = search(handle, 40, y + 5, incx, &index);
            std::printf("search %d %d\n", status, index);
        }
}

template <class T> void level2()
{
    Buffer<T> a, x, y;
    Scalar<T> alpha(2, -1), beta(-1, 3), zero(0);
    Scalar<Real<T>> real(-3);
    TRIAL("gemv", EACH_STEP for (auto op : operations) y.note(ALL(gemv)(handle, op, 5, n, alpha, a, 8, x, incx, beta, y, incy)));
    TRIAL("gemv_beta_zero", y.refill(true); y.note(ALL(gemv)(handle, CUBLAS_OP_N, 5, 4, alpha, a, 8, x, 1, zero, y, 1)));
    TRIAL("gemv_refused", y.note(ALL(gemv)(handle, CUBLAS_OP_N, 5, 4, alpha, a, 4, x, 1, beta, y, 1)); y.note(ALL(gemv)(handle, CUBLAS_OP_N, 5, 4, alpha, a, 5, x, 0, beta, y, 1)); y.note(ALL(gemv)(handle, CUBLAS_OP_N, -1, 4, alpha, a, 5, x, 1, beta, y, 1)));
    TRIAL("gbmv", EACH_STEP for (auto op : operations) y.note(ALL(gbmv)(handle, op, 4, n, 2, 1, alpha, a, 5, x, incx, beta, y, incy)));
    TRIAL("symv", EACH_FILL y.note(ALL(symv)(handle, fill, n, alpha, a, 8, x, incx, beta, y, incy)));
    TRIAL("hemv", EACH_FILL y.note(EITHER(symv, hemv)(handle, fill, n, alpha, a, 8, x, incx, beta, y, incy)));
    TRIAL("hbmv", EACH_FILL y.note(EITHER(sbmv, hbmv)(handle, fill, n, 2, alpha, a, 4, x, incx, beta, y, incy)));
    TRIAL("hpmv", EACH_FILL y.note(EITHER(spmv, hpmv)(handle, fill, n, alpha, a, x, incx, beta, y, incy)));
    TRIAL("trmv", EACH_TRIANGLE x.note(ALL(trmv)(handle, fill, op, diag, n, a, 8, x, incx)));
    TRIAL("tbmv", EACH_TRIANGLE x.note(ALL(tbmv)(handle, fill, op, diag, n, 2, a, 4, x, incx)));
    TRIAL("tpmv", EACH_TRIANGLE x.note(ALL(tpmv)(handle, fill, op, diag, n, a, x, incx)));
    TRIAL("trsv", EACH_TRIANGLE x.note(ALL(trsv)(handle, fill, op, diag, n, a, 8, x, incx)));
    TRIAL("tbsv", EACH_TRIANGLE x.note(ALL(tbsv)(handle, fill, op, diag, n, 2, a, 4, x, incx)));
    TRIAL("tpsv", EACH_TRIANGLE x.note(ALL(tpsv)(handle, fill, op, diag, n, a, x, incx)));
    TRIAL("geru", EACH_STEP a.note(EITHER(ger, geru)(handle, 5, n, alpha, x, incx, y, incy, a, 6)));
    TRIAL("gerc", EACH_STEP a.note(EITHER(ger, gerc)(handle, 5, n, alpha, x, incx, y, incy, a, 6)));
    TRIAL("syr", EACH_FILL a.note(ALL(syr)(handle, fill, n, alpha, x, incx * incy, a, 8)));
    TRIAL("her", EACH_FILL a.note(EITHER(syr, her)(handle, fill, n, real, x, incx * incy, a, 8)));
    TRIAL("hpr", EACH_FILL a.note(EITHER(spr, hpr)(handle, fill, n, real, x, incx * incy, a)));
    TRIAL("syr2", EACH_FILL a.note(ALL(syr2)(handle, fill, n, alpha, x, incx, y, incy, a, 8)));
    TRIAL("her2", EACH_FILL a.note(EITHER(syr2, her2)(handle, fill, n, alpha, x, incx, y, incy, a, 8)));
    TRIAL("hpr2", EACH_FILL a.note(EITHER(spr2, hpr2)(handle, fill, n, alpha, x, incx, y, incy, a)));

    Batch<T> as(a), xs(x), ys(y);
    TRIAL("gemvBatched", for (auto op : operations) y.note(ALL(gemvBatched)(handle, op, 5, 4, alpha, as, 6, xs, 2, beta, ys, 3, 3)));
    TRIAL("gemvStridedBatched", for (auto op : operations) y.note(ALL(gemvStridedBatched)(handle, op, 5, 4, alpha, a, 6, 30, x, 2, 0, beta, y, 3, 20, 3)));
}

// The scalar routines, in double precision, printed in full.
static void rotations()
{
    for (auto pair : {std::pair<double, double>{3, -4}, {-4, 3}, {0, 2}, {2, 0}, {0, 0}, {-1, 1}}) {
        double a = pair.first, b = pair.second, c, s;
        cuDoubleComplex za = {a, a / 2}, zb = {b, -b}, zs;
        cublasDrotg(handle, &a, &b, &c, &s);
        std::printf("rotg %.6f %.6f %.6f %.6f\n", a, b, c, s + 0);
        cublasZrotg(handle, &za, &zb, &c, &zs);
        std::printf("complex_rotg %.6f %.6f %.6f %.6f %.6f\n", za.x, za.y, c, zs.x, zs.y);
    }
    const double inputs[][4] = {{4, 1, 3, 1}, {1, 4, 1, 3}, {1, 2, 3, 0}, {-1, 2, 3, 1}, {1, -4, 1, 3}, {4e-9, 1e-9, 3, 1}, {1e9, 4e9, 1, 3}};
    Buffer<double> x, y;
    for (auto &input : inputs) {
        double d1 = input[0], d2 = input[1], x1 = input[2], h[5] = {9, 9, 9, 9, 9}, head[2];
        cublasDrotmg(handle, &d1, &d2, &x1, &input[3], h);
        cublasDrotm(handle, 3, x, 1, y, -2, h);
        cublasGetVector(1, sizeof(double), x, 1, head, 1);
        cublasGetVector(1, sizeof(double), y, 1, head + 1, 1);
        std::printf("rotmg %.6e %.6e %.6e %.6f then %.6e %.6e\n", d1, d2, x1, h[0], head[0], head[1]);
        x.refill(), y.refill();
    }
}

template <class T> void both() { level1<T>(), level2<T>(); }

int main()
{
    IN_EACH_PRECISION(both);
    cublasCreate(&handle);
    rotations();
    return cublasDestroy(handle);
}
