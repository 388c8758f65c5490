// CUTOVER_GEMM decides the path, above any algorithm. A call that the path cannot serve still gets
// the right answer from another, and the log says so.
#include "reference.h"

static bool fell_back;

static void notice(int level, const char *function, const char *message) {
    (void)level, (void)function;
    fell_back |= strstr(message, "falling back from CUTOVER_GEMM=clblast: ") != NULL;
}

static const char *path_for(ctoblasLtHandle_t handle, ctoDataType type) {
    struct precision precision = {"", type, type, type, type, CTO_R_32F, type, CTOBLAS_COMPUTE_32F};
    struct shape shape = {type, CTOBLASLT_ORDER_COL, 16, 16, .batch_count = 1};
    struct trial trial;
    trial_create(&trial, &(struct problem){&precision, CTOBLASLT_EPILOGUE_GELU_AUX, .m = 16,
                                           .n = 16, .k = 16, .batch_count = 1, .a = shape,
                                           .b = shape, .c = shape, .d = shape});
    ctoblasLtMatmulAlgo_t portable;
    MUST(ctoblasLtMatmulAlgoInit(handle, CTOBLAS_COMPUTE_32F, CTO_R_32F, type, type, type, type, 0,
                                 &portable));
    trial_run(&trial, handle, &portable);
    EXPECT(trial_is_right(&trial));
    trial_destroy(&trial);
    return ctoblasLtGetLastMatmulPath();
}

int main(void) {
    ctoblasLtHandle_t handle;
    MUST(setenv("CUTOVER_GEMM", "clblast", 1));
    MUST(ctoblasLtCreate(&handle));
    MUST(ctoblasLtLoggerSetCallback(notice));
    MUST(ctoblasLtLoggerSetLevel(3));
    EXPECT(strcmp(path_for(handle, CTO_R_32F), "clblast") == 0 && !fell_back);
    EXPECT(strcmp(path_for(handle, CTO_R_16BF), "portable") == 0 && fell_back);
    MUST(ctoblasLtDestroy(handle));
    return 0;
}
