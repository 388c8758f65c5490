// What a matmul does with wrong and degenerate calls, and the interfaces around it: packed
// operands, algorithms, the heuristic's cache and the logger. A refused call must write nothing and
// say why.
#include "core/device.h"
#include "reference.h"

static ctoblasLtHandle_t handle;
static char messages[4096];

static void collect(int level, const char *function, const char *message) {
    size_t used = strlen(messages);
    snprintf(messages + used, sizeof messages - used, "%d %s: %s\n", level, function, message);
}

// Checks what was logged since the last look.
static bool logged(const char *text) {
    bool found = strstr(messages, text);
    messages[0] = '\0';
    return found;
}

static const struct precision fp32 = {"fp32",    CTO_R_32F, CTO_R_32F, CTO_R_32F,
                                      CTO_R_32F, CTO_R_32F, CTO_R_32F, CTOBLAS_COMPUTE_32F};

static const struct precision integers = {"int8-int32", CTO_R_8I,  CTO_R_8I,  CTO_R_32I,
                                          CTO_R_32I,    CTO_R_32I, CTO_R_32I, CTOBLAS_COMPUTE_32I};

enum { M = 24, N = 20, K = 12 };

struct call {
    struct trial trial;
    ctoblasLtMatmulDesc_t descriptor;
    ctoblasLtMatrixLayout_t a_layout, b_layout, c_layout, d_layout;
    const float *alpha, *beta;
    char *a, *b, *c, *d;
    const ctoblasLtMatmulAlgo_t *algo;
};

static struct shape shape_of(int rows, int columns) {
    return (struct shape){CTO_R_32F, CTOBLASLT_ORDER_COL, rows, columns, .batch_count = 1};
}

// A valid call, with op(A) = T and op(B) = N.
static void prepare_in(struct call *call, const struct precision *precision,
                       ctoblasLtEpilogue_t epilogue) {
    struct problem problem = {precision,
                              epilogue,
                              .operation_a = CTOBLAS_OP_T,
                              .m = M,
                              .n = N,
                              .k = K,
                              .batch_count = 1,
                              .a = shape_of(K, M),
                              .b = shape_of(K, N),
                              .c = shape_of(M, N),
                              .d = shape_of(M, N)};
    problem.a.type = precision->a, problem.b.type = precision->b;
    problem.c.type = precision->c, problem.d.type = precision->d;
    struct trial *trial = &call->trial;
    trial_create(trial, &problem);
    const struct array *arrays[] = TRIAL_ARRAYS(trial);
    for (size_t i = 0; i < COUNT(arrays); i++)
        array_upload(arrays[i]);
    call->descriptor = &trial->descriptor;
    call->a_layout = &trial->a.layout, call->b_layout = &trial->b.layout;
    call->c_layout = &trial->c.layout, call->d_layout = &trial->d.layout;
    call->a = matrix_pointer(&trial->a), call->b = matrix_pointer(&trial->b);
    call->c = matrix_pointer(&trial->c), call->d = matrix_pointer(&trial->d);
    call->alpha = (const float *)(trial->alpha.sent + trial->alpha.start);
    call->beta = (const float *)(trial->beta.sent + trial->beta.start);
    call->algo = NULL;
    messages[0] = '\0';
}

static void prepare(struct call *call, ctoblasLtEpilogue_t epilogue) {
    prepare_in(call, &fp32, epilogue);
}

static ctoblasStatus_t multiply(struct call *call) {
    ctoblasStatus_t status = ctoblasLtMatmul(
        handle, call->descriptor, call->alpha, call->a, call->a_layout, call->b, call->b_layout,
        call->beta, call->c, call->c_layout, call->d, call->d_layout, call->algo, NULL, 0, NULL);
    const struct array *arrays[] = TRIAL_ARRAYS(&call->trial);
    for (size_t i = 0; i < COUNT(arrays); i++)
        array_download(arrays[i]);
    return status;
}

// Makes `change` to a valid call, which must then give the status, log the words and write nothing.
#define WRITES_NOTHING(status, words, epilogue, change)                                   \
    do {                                                                                  \
        struct call call;                                                                 \
        prepare(&call, CTOBLASLT_EPILOGUE_##epilogue);                                    \
        (change);                                                                         \
        EXPECT_STATUS(CTOBLAS_STATUS_##status, multiply(&call));                          \
        EXPECT(logged(words) && !*ctoblasLtGetLastMatmulPath());                          \
        EXPECT(array_is_intact(&call.trial.d.array) && array_is_intact(&call.trial.aux)); \
        trial_destroy(&call.trial);                                                       \
    } while (0)

#define SET(name, type, value) SET_MATMUL(call.descriptor, name, type, value)

static void test_crashing_calls(void) {
    float on_host[M * N];
    WRITES_NOTHING(INVALID_VALUE, "alpha is null", DEFAULT, call.alpha = NULL);
    WRITES_NOTHING(INVALID_VALUE, "beta is null", DEFAULT, call.beta = NULL);
    WRITES_NOTHING(INVALID_VALUE, "A is null", DEFAULT, call.a = NULL);
    WRITES_NOTHING(INVALID_VALUE, "the addend is null", DEFAULT, call.c = NULL);
    WRITES_NOTHING(INVALID_VALUE, "the bias is null", GELU_BIAS, SET(BIAS_POINTER, void *, NULL));
    WRITES_NOTHING(INVALID_VALUE, "the bias is null", BGRADB, SET(BIAS_POINTER, void *, NULL));
    WRITES_NOTHING(INVALID_VALUE, "aux is null", GELU_AUX, SET(EPILOGUE_AUX_POINTER, void *, NULL));
    WRITES_NOTHING(INVALID_VALUE, "B needs", DEFAULT, SET_LAYOUT(call.b_layout, LD, int64_t, 100));
    WRITES_NOTHING(INVALID_VALUE, "the output needs", DEFAULT, call.d += 512);
    WRITES_NOTHING(INVALID_VALUE, "aux needs", GELU_AUX, SET(EPILOGUE_AUX_LD, int64_t, 100));
    WRITES_NOTHING(INVALID_VALUE, "aux needs", RELU_AUX, SET(EPILOGUE_AUX_LD, int64_t, 1280));
    WRITES_NOTHING(INVALID_VALUE, "overflow", DEFAULT,
                   SET_LAYOUT(call.a_layout, LD, int64_t, INT64_MAX));
    WRITES_NOTHING(INVALID_VALUE, "not aligned", DEFAULT, call.a += 2);
    WRITES_NOTHING(INVALID_VALUE, "another layout", DEFAULT,
                   (call.c = call.d, SET_LAYOUT(call.c_layout, LD, int64_t, M + 1)));
    const float zero = 0;
    WRITES_NOTHING(
        INVALID_VALUE, "another layout", DEFAULT,
        (call.beta = &zero, call.c = call.d, SET_LAYOUT(call.c_layout, LD, int64_t, M + 1)));

    const struct cto_device *device;
    MUST(cto_device_get(&device));
    if (!device->shares_host_memory)
        WRITES_NOTHING(INVALID_VALUE, "the output needs", DEFAULT, call.d = (char *)on_host);
}

static void test_wrong_descriptors(void) {
    WRITES_NOTHING(INVALID_VALUE, "descriptor is null", DEFAULT, call.descriptor = NULL);
    WRITES_NOTHING(INVALID_VALUE, "epilogue 3 is unknown", DEFAULT, SET(EPILOGUE, int32_t, 3));
    WRITES_NOTHING(INVALID_VALUE, "unknown operation", DEFAULT, SET(TRANSB, int32_t, 7));
    WRITES_NOTHING(INVALID_VALUE, "pointer mode", DEFAULT, SET(POINTER_MODE, int32_t, 5));
    WRITES_NOTHING(INVALID_VALUE, "unknown order", DEFAULT,
                   SET_LAYOUT(call.a_layout, ORDER, int32_t, 5));
    WRITES_NOTHING(INVALID_VALUE, "type of the bias", BIAS,
                   SET(BIAS_DATA_TYPE, int32_t, CTO_C_32F));
    WRITES_NOTHING(INVALID_VALUE, "scale type", DEFAULT, SET(SCALE_TYPE, int32_t, CTO_R_16F));
    WRITES_NOTHING(NOT_SUPPORTED, "do not go with", DEFAULT,
                   SET(COMPUTE_TYPE, int32_t, CTOBLAS_COMPUTE_64F));
    WRITES_NOTHING(NOT_SUPPORTED, "emulated", DEFAULT,
                   SET(COMPUTE_TYPE, int32_t, CTOBLAS_COMPUTE_32F_EMULATED_16BFX9));
    WRITES_NOTHING(NOT_SUPPORTED, "block scaling", DEFAULT,
                   SET(A_SCALE_MODE, int32_t, CTOBLASLT_MATMUL_MATRIX_SCALE_VEC32_UE8M0));
    WRITES_NOTHING(NOT_SUPPORTED, "no kernel reads", DEFAULT,
                   SET_LAYOUT(call.a_layout, TYPE, int32_t, CTO_R_4F_E2M1));
}

static void scale_in_fp8(struct call *call, ctoblasLtMatmulDescAttributes_t attribute) {
    SET_LAYOUT(call->a_layout, TYPE, int32_t, CTO_R_8F_E4M3);
    SET_LAYOUT(call->b_layout, TYPE, int32_t, CTO_R_8F_E4M3);
    const void *scale = array_pointer(&call->trial.alpha, 0);
    MUST(ctoblasLtMatmulDescSetAttribute(call->descriptor, attribute, (const void *)&scale,
                                         sizeof scale));
}

static void test_scaled_gradients(void) {
    WRITES_NOTHING(NOT_SUPPORTED, "bias gradient", BGRADA,
                   scale_in_fp8(&call, CTOBLASLT_MATMUL_DESC_A_SCALE_POINTER));
    WRITES_NOTHING(NOT_SUPPORTED, "bias gradient", BGRADB,
                   scale_in_fp8(&call, CTOBLASLT_MATMUL_DESC_B_SCALE_POINTER));
    WRITES_NOTHING(NOT_SUPPORTED, "bias gradient", DGELU_BGRAD,
                   (scale_in_fp8(&call, CTOBLASLT_MATMUL_DESC_D_SCALE_POINTER),
                    SET_LAYOUT(call.d_layout, TYPE, int32_t, CTO_R_8F_E4M3)));
}

static void empty(struct call *call) {
    ctoblasLtMatrixLayout_t layouts[] = {call->b_layout, call->c_layout, call->d_layout};
    for (size_t i = 0; i < COUNT(layouts); i++)
        SET_LAYOUT(layouts[i], COLS, uint64_t, 0);
    call->b = call->c = NULL;
}

static void test_degenerate_calls(void) {
    WRITES_NOTHING(SUCCESS, "", GELU_AUX, empty(&call));

    struct call call;
    prepare(&call, CTOBLASLT_EPILOGUE_GELU_AUX_BIAS);
    array_set(&call.trial.alpha, 0, 0);
    array_upload(&call.trial.alpha);
    call.a = call.b = NULL;
    MUST(multiply(&call));
    EXPECT(trial_is_right(&call.trial));
    trial_destroy(&call.trial);
}

static void drop_addend(struct call *call, int beta_on_device) {
    array_set(&call->trial.beta, 0, beta_on_device);
    array_upload(&call->trial.beta);
    SET_MATMUL(call->descriptor, POINTER_MODE, int32_t, CTOBLASLT_POINTER_MODE_DEVICE);
    call->alpha = array_pointer(&call->trial.alpha, 0);
    call->beta = array_pointer(&call->trial.beta, 0);
    call->c = NULL;
    call->c_layout = NULL;
}

// Integers have no NaN to show the fault with.
static void test_null_integer_addend(void) {
    for (int beta = 0; beta < 2; beta++) {
        struct call call;
        prepare_in(&call, &integers, CTOBLASLT_EPILOGUE_DEFAULT);
        drop_addend(&call, beta);
        EXPECT_STATUS(beta ? CTOBLAS_STATUS_INVALID_VALUE : CTOBLAS_STATUS_SUCCESS,
                      multiply(&call));
        EXPECT(beta ? logged("the addend is null") && array_is_intact(&call.trial.d.array)
                    : trial_is_right(&call.trial));
        trial_destroy(&call.trial);
    }
}

static void test_null_addend(void) {
    for (int beta = 0; beta < 2; beta++) {
        struct call call;
        prepare(&call, CTOBLASLT_EPILOGUE_DEFAULT);
        drop_addend(&call, beta);
        MUST(ctoMemset(call.d, 0, sizeof(float)));
        MUST(multiply(&call));
        const struct array *d = &call.trial.d.array;
        EXPECT(beta ? isnan(creal(array_read(d, d->received, 0))) : trial_is_right(&call.trial));
        trial_destroy(&call.trial);
    }
}

static void pack(ctoblasLtMatrixLayout_t layout) {
    SET_LAYOUT(layout, ORDER, int32_t, CTOBLASLT_ORDER_PACKED);
}

// Each operand is packed alone, so a check of the wrong operand's flag would show.
static void test_packing(void) {
    WRITES_NOTHING(NOT_SUPPORTED, "packed A needs", DEFAULT,
                   (pack(call.a_layout), SET(TRANSA, int32_t, CTOBLAS_OP_N)));
    WRITES_NOTHING(NOT_SUPPORTED, "packed B needs", DEFAULT,
                   (pack(call.b_layout), SET(TRANSB, int32_t, CTOBLAS_OP_T)));
    WRITES_NOTHING(NOT_SUPPORTED, "only A and B", DEFAULT, pack(call.d_layout));
    WRITES_NOTHING(NOT_SUPPORTED, "only A and B", DEFAULT, pack(call.c_layout));
    WRITES_NOTHING(NOT_SUPPORTED, "packed order takes no", DEFAULT,
                   (pack(call.b_layout), SET_LAYOUT(call.b_layout, TYPE, int32_t, CTO_C_32F)));
    WRITES_NOTHING(NOT_SUPPORTED, "packed order takes no", DEFAULT,
                   (pack(call.b_layout), SET_LAYOUT(call.b_layout, TYPE, int32_t, CTO_R_32I)));
    WRITES_NOTHING(NOT_SUPPORTED, "packed order takes no", DEFAULT,
                   (pack(call.a_layout), SET_LAYOUT(call.a_layout, TYPE, int32_t, CTO_R_64F)));

    for (int packs_a = 0; packs_a < 2; packs_a++) {
        // The operand that is not packed has the operation that a packed one may not.
        ctoblasOperation_t operation = packs_a ? CTOBLAS_OP_T : CTOBLAS_OP_N;
        struct trial trial;
        trial_create(&trial, &(struct problem){&fp32, CTOBLASLT_EPILOGUE_BIAS,
                                               .operation_a = operation, .operation_b = operation,
                                               .m = M, .n = N, .k = K, .batch_count = 1,
                                               .a = packs_a ? shape_of(K, M) : shape_of(M, K),
                                               .b = packs_a ? shape_of(N, K) : shape_of(K, N),
                                               .c = shape_of(M, N), .d = shape_of(M, N),
                                               .pack_a = packs_a, .pack_b = !packs_a});
        trial_run(&trial, handle, NULL);
        EXPECT(trial_is_right(&trial) && !logged("is ignored"));
        trial_destroy(&trial);
    }

    struct call call;
    prepare(&call, CTOBLASLT_EPILOGUE_DEFAULT);
    ctoblasLtMatrixLayoutOpaque_t packed;
    call.a = matrix_pack(handle, &call.trial.a, call.a_layout = &packed);
    SET_LAYOUT(&packed, LD, int64_t, 3);
    MUST(multiply(&call));
    EXPECT(trial_is_right(&call.trial) && logged("3, is ignored and taken as k, 12"));
    MUST(ctoFree(call.a));
    trial_destroy(&call.trial);
}

static int ask_heuristic(struct call *call, ctoblasLtMatmulPreference_t preference,
                         ctoblasLtMatmulHeuristicResult_t results[16]) {
    int count;
    MUST(ctoblasLtMatmulAlgoGetHeuristic(handle, call->descriptor, call->a_layout, call->b_layout,
                                         call->c_layout, call->d_layout, preference, 16, results,
                                         &count));
    return count;
}

static int id_of(const ctoblasLtMatmulAlgo_t *algo) {
    int32_t id;
    MUST(ctoblasLtMatmulAlgoConfigGetAttribute(algo, CTOBLASLT_ALGO_CONFIG_ID, &id, sizeof id,
                                               NULL));
    return id;
}

static void test_heuristic(void) {
    struct call call;
    prepare(&call, CTOBLASLT_EPILOGUE_DEFAULT);
    ctoblasLtMatmulPreferenceOpaque_t preference;
    ctoblasLtMatmulHeuristicResult_t results[16], again[16];
    MUST(ctoblasLtMatmulPreferenceInit(&preference));
    int count = ask_heuristic(&call, &preference, results);
    EXPECT(count >= 1 && results[count].state != CTOBLAS_STATUS_SUCCESS && !logged("cache"));
    EXPECT(ask_heuristic(&call, &preference, again) == count && logged("cache"));
    EXPECT(id_of(&again[count - 1].algo) == id_of(&results[count - 1].algo));

    size_t capacity;
    MUST(ctoblasLtHeuristicsCacheSetCapacity(0));
    MUST(ctoblasLtHeuristicsCacheGetCapacity(&capacity));
    EXPECT(capacity == 0 && ask_heuristic(&call, &preference, again) == count && !logged("cache"));

    MUST(multiply(&call));
    const char *unasked = ctoblasLtGetLastMatmulPath();
    call.algo = &results[0].algo;
    MUST(multiply(&call));
    EXPECT(strcmp(ctoblasLtGetLastMatmulPath(), unasked) == 0 && logged(unasked));

    const uint32_t limited = CTOBLASLT_SEARCH_LIMITED_BY_ALGO_ID;
    MUST(ctoblasLtMatmulPreferenceSetAttribute(&preference, CTOBLASLT_MATMUL_PREF_SEARCH_MODE,
                                               &limited, sizeof limited));
    const ctoDataType f = CTO_R_32F;
    MUST(ctoblasLtMatmulAlgoInit(handle, CTOBLAS_COMPUTE_32F, f, f, f, f, f, 1, &again[0].algo));
    EXPECT(ask_heuristic(&call, &preference, again) == 1 && id_of(&again[0].algo) == 1);
    trial_destroy(&call.trial);
}

// Programs hold ids and configurations that were tuned on NVIDIA's library.
static void test_foreign_algorithm(void) {
    struct call call;
    prepare(&call, CTOBLASLT_EPILOGUE_RELU);
    ctoblasLtMatmulAlgo_t algo;
    const ctoDataType f = CTO_R_32F;
    int32_t splits = 256, read;
    MUST(ctoblasLtMatmulAlgoInit(handle, CTOBLAS_COMPUTE_32F, f, f, f, f, f, 66, &algo));
    EXPECT(logged("none of ours") && id_of(&algo) == 66);
    MUST(ctoblasLtMatmulAlgoConfigSetAttribute(&algo, CTOBLASLT_ALGO_CONFIG_SPLITK_NUM, &splits,
                                               sizeof splits));
    MUST(ctoblasLtMatmulAlgoConfigGetAttribute(&algo, CTOBLASLT_ALGO_CONFIG_SPLITK_NUM, &read,
                                               sizeof read, NULL));
    EXPECT(read == splits);
    EXPECT_STATUS(CTOBLAS_STATUS_INVALID_VALUE,
                  ctoblasLtMatmulAlgoConfigSetAttribute(&algo, CTOBLASLT_ALGO_CONFIG_ID, &splits,
                                                        sizeof splits));
    call.algo = &algo;
    MUST(multiply(&call));
    EXPECT(trial_is_right(&call.trial));

    uint64_t flags;
    size_t size;
    MUST(ctoblasLtMatmulAlgoCapGetAttribute(&algo, CTOBLASLT_ALGO_CAP_NUMERICAL_IMPL_FLAGS, &flags,
                                            sizeof flags, NULL));
    EXPECT(flags ==
           (CTOBLASLT_NUMERICAL_IMPL_FLAGS_FMA | CTOBLASLT_NUMERICAL_IMPL_FLAGS_ACCUMULATOR_32F |
            CTOBLASLT_NUMERICAL_IMPL_FLAGS_INPUT_32F));
    MUST(ctoblasLtMatmulAlgoCapGetAttribute(&algo, CTOBLASLT_ALGO_CAP_TILE_IDS, NULL, 0, &size));
    EXPECT(size == sizeof(uint32_t));
    EXPECT_STATUS(CTOBLAS_STATUS_NOT_SUPPORTED,
                  ctoblasLtMatmulAlgoInit(handle, CTOBLAS_COMPUTE_32I, f, f, f, f, f, 0, &algo));
    trial_destroy(&call.trial);
}

static void test_logger(void) {
    messages[0] = '\0';
    MUST(ctoblasLtLoggerSetMask(1 << 4));
    EXPECT_STATUS(CTOBLAS_STATUS_NOT_INITIALIZED, ctoblasLtDestroy(NULL));
    EXPECT(strcmp(messages, "5 ctoblasLtDestroy: called\n") == 0);
    EXPECT_STATUS(CTOBLAS_STATUS_INVALID_VALUE, ctoblasLtLoggerOpenFile(""));

    FILE *file = tmpfile();
    EXPECT(file);
    MUST(ctoblasLtLoggerSetCallback(NULL));
    MUST(ctoblasLtLoggerSetFile(file));
    MUST(ctoblasLtLoggerSetLevel(1));
    ctoblasLtDestroy(NULL);
    MUST(ctoblasLtLoggerForceDisable());
    ctoblasLtDestroy(NULL);
    MUST(fseek(file, 0, SEEK_SET));
    char text[200] = "";
    EXPECT(fread(text, 1, sizeof text - 1, file) > 0);
    EXPECT(strcmp(text,
                  "[ctoblasLt][Error][ctoblasLtDestroy] ctoblasLtDestroy: the handle is null\n") ==
           0);
    MUST(fclose(file));
}

int main(void) {
    MUST(unsetenv("CUTOVER_GEMM"));
    MUST(ctoblasLtCreate(&handle));
    MUST(ctoblasLtLoggerSetCallback(collect));
    MUST(ctoblasLtLoggerSetLevel(4));
    test_crashing_calls();
    test_wrong_descriptors();
    test_scaled_gradients();
    test_degenerate_calls();
    test_null_addend();
    test_null_integer_addend();
    test_packing();
    test_heuristic();
    test_foreign_algorithm();
    test_logger();
    MUST(ctoblasLtDestroy(handle));
    return 0;
}
