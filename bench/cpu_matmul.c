// Times an fp32 matmul with GELU_AUX_BIAS on a CPU device beside OpenBLAS's plain SGEMM, and checks
// the one against the other. The two take turns, and each reports its least CPU time.
#include <cblas.h>
#include <cutover/blasLt.h>
#include <cutover/runtime.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { SIDE = 1024, COUNT = SIDE * SIDE, ROUNDS = 10, CALLS = 3 };

static struct matrices {
    float a[COUNT], b[COUNT], bias[SIDE], d[COUNT], aux[COUNT];
} host, *device;
static float product[COUNT];

static ctoblasLtHandle_t handle;
static ctoblasLtMatmulDesc_t matmul;
static ctoblasLtMatrixLayout_t layout;

static void require(int status, const char *what) {
    if (status) {
        fprintf(stderr, "%s failed with status %d\n", what, status);
        exit(1);
    }
}

static void set(ctoblasLtMatmulDescAttributes_t attribute, const void *value, size_t size) {
    require(ctoblasLtMatmulDescSetAttribute(matmul, attribute, value, size), "an attribute");
}

static void prepare(void) {
    for (int i = 0; i < COUNT; i++) {
        host.a[i] = sinf((float)i) / 8;
        host.b[i] = cosf((float)i * 0.37f);
        host.bias[i % SIDE] = host.b[i];
    }
    require(ctoMalloc((void **)&device, sizeof host), "ctoMalloc");
    require(ctoMemcpy(device, &host, sizeof host, ctoMemcpyHostToDevice), "ctoMemcpy");
    require(ctoblasLtCreate(&handle), "the handle");
    require(ctoblasLtMatrixLayoutCreate(&layout, CTO_R_32F, SIDE, SIDE, SIDE), "the layout");
    require(ctoblasLtMatmulDescCreate(&matmul, CTOBLAS_COMPUTE_32F, CTO_R_32F), "the descriptor");
    ctoblasLtEpilogue_t epilogue = CTOBLASLT_EPILOGUE_GELU_AUX_BIAS;
    void *bias = device->bias, *aux = device->aux;
    int64_t ld = SIDE;
    set(CTOBLASLT_MATMUL_DESC_EPILOGUE, &epilogue, sizeof epilogue);
    set(CTOBLASLT_MATMUL_DESC_BIAS_POINTER, &bias, sizeof bias);
    set(CTOBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER, &aux, sizeof aux);
    set(CTOBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD, &ld, sizeof ld);
}

static void run_cutover(void) {
    const float alpha = 1, beta = 0;
    require(ctoblasLtMatmul(handle, matmul, &alpha, device->a, layout, device->b, layout, &beta,
                            device->d, layout, device->d, layout, NULL, NULL, 0, NULL),
            "the matmul");
    require(ctoDeviceSynchronize(), "the wait");
}

static void run_openblas(void) {
    cblas_sgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, SIDE, SIDE, SIDE, 1, host.a, SIDE,
                host.b, SIDE, 0, product, SIDE);
}

static double seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

// OpenBLAS's threads spin for a while after a call, and would take the other's cores.
static double best_gflops(void (*run)(void), double best) {
    nanosleep(&(struct timespec){.tv_nsec = 200000000}, NULL);
    for (int call = 0; call < CALLS; call++) {
        double start = seconds();
        run();
        best = fmax(best, 2e-9 * COUNT * SIDE / (seconds() - start));
    }
    return best;
}

static int count_wrong(void) {
    require(ctoMemcpy(&host, device, sizeof host, ctoMemcpyDeviceToHost), "ctoMemcpy");
    int wrong = 0;
    for (int i = 0; i < COUNT; i++) {
        double x = product[i] + host.bias[i % SIDE];
        double gelu = x / 2 * (1 + tanh(0.7978845608 * (x + 0.044715 * x * x * x)));
        double bound = 1e-4 * (1 + fabs(x));
        wrong += !(fabs(host.aux[i] - x) <= bound && fabs(host.d[i] - gelu) <= bound);
    }
    return wrong;
}

int main(void) {
    struct ctoDeviceProp properties;
    require(ctoGetDeviceProperties(&properties, 0), "the device");
    prepare();
    double ours = 0, theirs = 0;
    for (int round = 0; round < ROUNDS; round++) {
        ours = best_gflops(run_cutover, ours);
        theirs = best_gflops(run_openblas, theirs);
    }
    int wrong = count_wrong();
    printf("%s, %d cores\n", properties.name, properties.multiProcessorCount);
    printf("Cutover %.1f GFLOP/s, OpenBLAS (%s, %d threads) %.1f, ratio %.2f, %d wrong\n", ours,
           openblas_get_corename(), openblas_get_num_threads(), theirs, ours / theirs, wrong);
    return wrong != 0;
}
