// cuSOLVER's status and `info` for bad arguments, empty and singular matrices, and ranges. nvcc flags: -lcusolver
#include <cstdio>
#include <cusolverDn.h>

static double *a, *b, *w, *work;
static int *info, *pivots;
enum { WORK = 1 << 20 };

static void show(int status) {
    static int count;
    int result;
    cudaMemcpy(&result, info, sizeof result, cudaMemcpyDeviceToHost);
    printf("call%d %d %d\n", ++count, status, result);
}

static void show_values(const double *values, int count) {
    double host[4];
    cudaMemcpy(host, values, count * sizeof *host, cudaMemcpyDeviceToHost);
    for (int i = 0; i < count; i++) printf("%.5f%s", host[i], i + 1 < count ? " " : "\n");
}

static const double definite[] = {4, 1, 0, 1, 3, 1, 0, 1, 2}, singular[] = {1, 2, 0, 2, 4, 0, 0, 0, 1};
#define SHOW(matrix, call) (cudaMemcpy(a, matrix, 72, cudaMemcpyHostToDevice), cudaMemcpy(b, singular, 72, cudaMemcpyHostToDevice), cudaMemset(info, 1, 4), show(call))

int main() {
    setvbuf(stdout, nullptr, _IONBF, 0);
    cusolverDnHandle_t h;
    cusolverDnCreate(&h);
    cudaMalloc(&a, 1024), cudaMalloc(&b, 1024), cudaMalloc(&w, 1024), cudaMalloc(&work, 8 * WORK), cudaMalloc(&info, 64), cudaMalloc(&pivots, 64);
    const cublasFillMode_t lower = CUBLAS_FILL_MODE_LOWER;
    const cusolverEigMode_t vectors = CUSOLVER_EIG_MODE_VECTOR;
    int size, found = -1;
    SHOW(definite, cusolverDnDpotrf(h, (cublasFillMode_t)3, 3, a, 3, work, WORK, info));
    SHOW(definite, cusolverDnDpotrf(h, lower, -1, a, 3, work, WORK, info));
    SHOW(definite, cusolverDnDpotrf(h, lower, 3, a, 2, work, WORK, info));
    SHOW(definite, cusolverDnDpotrf(h, lower, 0, a, 1, work, WORK, info));
    SHOW(singular, cusolverDnDpotrf(h, lower, 3, a, 3, work, WORK, info));
    SHOW(definite, cusolverDnDpotrf_bufferSize(h, lower, -1, a, 3, &size));
    SHOW(definite, cusolverDnDpotrs(h, lower, 3, -1, a, 3, b, 3, info));
    SHOW(definite, cusolverDnDpotrs(h, lower, 3, 1, a, 3, b, 2, info));
    SHOW(definite, cusolverDnDgetrf(h, 3, 3, a, 2, work, pivots, info));
    SHOW(definite, cusolverDnDgetrf(h, 0, 3, a, 1, work, pivots, info));
    SHOW(singular, cusolverDnDgetrf(h, 3, 3, a, 3, work, pivots, info));
    SHOW(singular, cusolverDnDgetrf(h, 3, 3, a, 3, work, nullptr, info));
    SHOW(definite, cusolverDnDgetrs(h, CUBLAS_OP_N, 3, 1, a, 3, pivots, b, 2, info));
    SHOW(definite, cusolverDnDgeqrf(h, 3, -1, a, 3, w, work, WORK, info));
    SHOW(definite, cusolverDnDgeqrf(h, 3, 3, a, 3, w, work, WORK, info));
    show_values(a, 3), show_values(w, 2);
    SHOW(definite, cusolverDnDorgqr(h, 2, 3, 2, a, 3, w, work, WORK, info));
    SHOW(definite, cusolverDnDsyevd(h, vectors, lower, 3, a, 2, w, work, WORK, info));
    SHOW(definite, cusolverDnDsyevd(h, vectors, lower, 0, a, 1, w, work, WORK, info));
    SHOW(definite, cusolverDnDsyevd(h, CUSOLVER_EIG_MODE_NOVECTOR, lower, 3, a, 3, w, work, WORK, info));
    show_values(w, 3);
    SHOW(definite, cusolverDnDsyevdx(h, vectors, CUSOLVER_EIG_RANGE_V, lower, 3, a, 3, 2.0, 9.0, 0, 0, &found, w, work, WORK, info));
    printf("found %d\n", found), show_values(w, 2);
    SHOW(definite, cusolverDnDsyevdx(h, vectors, CUSOLVER_EIG_RANGE_I, lower, 3, a, 3, 0, 0, 3, 2, &found, w, work, WORK, info));
    SHOW(definite, cusolverDnDsygvd(h, CUSOLVER_EIG_TYPE_1, vectors, lower, 3, a, 3, b, 3, w, work, WORK, info));
    SHOW(definite, cusolverDnDgesvd(h, 'N', 'N', 2, 3, a, 3, w, b, 3, b, 3, work, WORK, nullptr, info));
    SHOW(definite, cusolverDnDgesvd(h, 'X', 'N', 3, 3, a, 3, w, b, 3, b, 3, work, WORK, nullptr, info));
    SHOW(definite, cusolverDnDgesvd(h, 'N', 'N', 3, 2, a, 3, w, nullptr, 3, nullptr, 2, work, WORK, nullptr, info));
    show_values(w, 2);
    double residual = -1;
    SHOW(definite, cusolverDnDgesvdaStridedBatched(h, vectors, 2, 3, 3, a, 3, 9, w, 3, b, 3, 9, b + 16, 3, 9, work, WORK, info, &residual, 1));
    show_values(w, 2), printf("%.5f\n", residual);
}
