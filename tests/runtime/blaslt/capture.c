// A captured transform and matmul do nothing until their graph is launched, and then run on the
// scalars that they were given, each time.
#include "matrix.h"

#include <cutover/runtime.h>

enum { SIZE = 4, LAUNCHES = 3 };

static struct matrix filled(double value) {
    struct matrix matrix =
        matrix_create((struct shape){CTO_R_32F, CTOBLASLT_ORDER_COL, SIZE, SIZE, .batch_count = 1});
    for (int i = 0; i < SIZE * SIZE; i++)
        array_set(&matrix.array, i, value);
    array_upload(&matrix.array);
    return matrix;
}

// a = 2 ones, then d += 3 a ones
static void queue_work(ctoblasLtHandle_t handle, struct matrix *ones, struct matrix *a,
                       struct matrix *d, ctoStream_t stream) {
    ctoblasLtMatrixTransformDescOpaque_t transform;
    ctoblasLtMatmulDescOpaque_t matmul;
    ctoblasLtMatrixLayout_t layout = &ones->layout;
    MUST(ctoblasLtMatrixTransformDescInit(&transform, CTO_R_32F));
    MUST(ctoblasLtMatmulDescInit(&matmul, CTOBLAS_COMPUTE_32F, CTO_R_32F));
    MUST(ctoblasLtMatrixTransform(handle, &transform, &(float){2}, matrix_pointer(ones), layout,
                                  &(float){0}, NULL, NULL, matrix_pointer(a), layout, stream));
    MUST(ctoblasLtMatmul(handle, &matmul, &(float){3}, matrix_pointer(a), layout,
                         matrix_pointer(ones), layout, &(float){1}, matrix_pointer(d), layout,
                         matrix_pointer(d), layout, NULL, NULL, 0, stream));
}

int main(void) {
    ctoblasLtHandle_t handle;
    ctoStream_t stream;
    ctoGraph_t graph;
    ctoGraphExec_t executable;
    MUST(ctoblasLtCreate(&handle));
    MUST(ctoStreamCreate(&stream));
    struct matrix ones = filled(1), a = filled(0), d = filled(0);

    MUST(ctoStreamBeginCapture(stream, ctoStreamCaptureModeGlobal));
    queue_work(handle, &ones, &a, &d, stream);
    MUST(ctoStreamEndCapture(stream, &graph));
    array_download(&a.array);
    array_download(&d.array);
    EXPECT(array_is_intact(&a.array) && array_is_intact(&d.array));

    MUST(ctoGraphInstantiateWithFlags(&executable, graph, 0));
    for (int i = 0; i < LAUNCHES; i++)
        MUST(ctoGraphLaunch(executable, stream));
    array_download(&d.array);
    for (int i = 0; i < SIZE * SIZE; i++)
        EXPECT(array_take(&d.array, "D", i, LAUNCHES * 3 * 2 * SIZE, 0));

    MUST(ctoGraphExecDestroy(executable));
    MUST(ctoGraphDestroy(graph));
    matrix_destroy(&ones), matrix_destroy(&a), matrix_destroy(&d);
    MUST(ctoStreamDestroy(stream));
    MUST(ctoblasLtDestroy(handle));
    return 0;
}
