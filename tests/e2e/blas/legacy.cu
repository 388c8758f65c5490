// The interface of cublas.h: a routine of each kind of signature.
#include <cublas.h>
#include <stdio.h>

enum { SIZE = 12 };

static float *upload(int seed)
{
    float values[SIZE], *on_device;
    for (int i = 0; i < SIZE; i++) values[i] = (float)((i * seed + 3) % 7 - 3);
    cublasAlloc(SIZE, sizeof(float), (void **)&on_device);
    cublasSetVector(SIZE, sizeof(float), values, 1, on_device, 1);
    return on_device;
}

static void show(const char *name, const float *on_device)
{
    float values[SIZE];
    cublasStatus status = cublasGetError();
    cublasGetVector(SIZE, sizeof(float), on_device, 1, values, 1);
    printf("%s %d", name, (int)status);
    for (int i = 0; i < SIZE; i++) printf(" %.1f", values[i] + 0.0f);
    printf("\n");
}

int main(void)
{
    printf("init %d\n", (int)cublasInit());
    float *a = upload(2), *b = upload(3), *c = upload(5);
    printf("%.1f %.4f %d\n", cublasSdot(SIZE, a, 1, b, 1), cublasSnrm2(SIZE, a, 1), cublasIsamin(6, b, 2));
    cuComplex dot = cublasCdotc(3, (cuComplex *)a, 2, (cuComplex *)b, 1);
    printf("%.1f %.1f\n", dot.x, dot.y);
    cublasSaxpy(6, 2, a, 2, c, 1);
    show("axpy", c);
    cublasSgemv('t', 3, 4, 2, a, 3, b, 1, -1, c, 2);
    show("gemv", c);
    cublasSsyr('U', 3, 2, a, 1, c, 4);
    show("syr", c);
    cublasSgemm('N', 'T', 3, 2, 4, 1, a, 3, b, 3, 2, c, 4);
    show("gemm", c);
    cublasStrmm('R', 'l', 'N', 'N', 4, 3, 1, a, 4, c, 4);
    show("trmm", c);
    cublasStrsm('L', 'u', 'T', 'U', 3, 4, 1, a, 3, c, 3);
    show("trsm", c);
    cublasFree(a), cublasFree(b), cublasFree(c);
    return cublasShutdown();
}
