// Corners of cuBLASLt that its manual leaves open: loose layouts that it takes, mismatches that it
// refuses, which matrices may have scales, and the default type of aux.
#include <functional>

#include "buffer.h"

const cudaDataType F32 = CUDA_R_32F, F16 = CUDA_R_16F, BF16 = CUDA_R_16BF, E4M3 = CUDA_R_8F_E4M3;
const int SIZE = 32;

struct Call {
  cublasLtMatmulDescOpaque_t matmul;
  cublasLtMatrixLayoutOpaque_t a, b, c, d;
  cublasLtMatrixLayout_t c_layout = &c;
  void *c_data, *scale, *aux;
  float beta = 1;

  template <class T> void set(cublasLtMatmulDescAttributes_t attribute, T value) {
    cublasLtMatmulDescSetAttribute(&matmul, attribute, &value, sizeof value);
  }
};

template <class T> void set(cublasLtMatrixLayoutOpaque_t &layout, cublasLtMatrixLayoutAttribute_t attribute, T value) {
  cublasLtMatrixLayoutSetAttribute(&layout, attribute, &value, sizeof value);
}

static cublasLtHandle_t handle;

static void attempt(const char *name, cudaDataType input, cudaDataType c_type, cudaDataType d_type,
                    const std::function<void(Call &)> &change) {
  const int count = SIZE * SIZE;
  Buffer a(input, count, 1), b(input, count, 2), c(c_type, count, 3), d(d_type, count, 4), aux(c_type, count, 5);
  Buffer scale(F32, 1, 6);
  scale.fill(2);
  Call call;
  call.c_data = c.device(), call.scale = scale.device(), call.aux = aux.device();
  cublasLtMatmulDescInit(&call.matmul, CUBLAS_COMPUTE_32F, F32);
  call.set(CUBLASLT_MATMUL_DESC_TRANSA, CUBLAS_OP_T);
  cublasLtMatrixLayoutInit(&call.a, input, SIZE, SIZE, SIZE);
  cublasLtMatrixLayoutInit(&call.b, input, SIZE, SIZE, SIZE);
  cublasLtMatrixLayoutInit(&call.c, c_type, SIZE, SIZE, SIZE);
  cublasLtMatrixLayoutInit(&call.d, d_type, SIZE, SIZE, SIZE);
  change(call);

  const float alpha = 1;
  int status = cublasLtMatmul(handle, &call.matmul, &alpha, a.device(), &call.a, b.device(), &call.b, &call.beta,
                              call.c_data, call.c_layout, d.device(), &call.d, nullptr, nullptr, 0, 0);
  printf("%s/%d/%d/%d status %d", name, int(input), int(c_type), int(d_type), status);
  d.print("D");
  aux.print("aux");
  scale.download();
  printf(" scale %.6f\n", scale.get(0));
}

static void attempt(const char *name, const std::function<void(Call &)> &change) { attempt(name, F32, F32, F32, change); }

int main() {
  cublasLtCreate(&handle);
  printf("tolerance 2e-6\n");
  attempt("c_repeats_a_column", [](Call &call) { set(call.c, CUBLASLT_MATRIX_LAYOUT_LD, int64_t(0)); });
  attempt("c_ld_too_small", [](Call &call) { set(call.c, CUBLASLT_MATRIX_LAYOUT_LD, int64_t(4)); });
  attempt("a_ld_zero", [](Call &call) { set(call.a, CUBLASLT_MATRIX_LAYOUT_LD, int64_t(0)); });
  attempt("no_c_layout", [](Call &call) { call.c_layout = nullptr, call.c_data = nullptr, call.beta = 0; });
  attempt("c_order_differs", [](Call &call) { set(call.c, CUBLASLT_MATRIX_LAYOUT_ORDER, CUBLASLT_ORDER_ROW); });
  attempt("c_type_differs", F32, F16, F32, [](Call &) {});
  attempt("c_transposed", [](Call &call) { call.set(CUBLASLT_MATMUL_DESC_TRANSC, CUBLAS_OP_T); });
  attempt("lower_triangle", [](Call &call) { call.set(CUBLASLT_MATMUL_DESC_FILL_MODE, CUBLAS_FILL_MODE_LOWER); });
  attempt("wrong_scale_type", [](Call &call) { call.set(CUBLASLT_MATMUL_DESC_SCALE_TYPE, CUDA_R_64F); });
  attempt("wrong_compute_type", [](Call &call) { call.set(CUBLASLT_MATMUL_DESC_COMPUTE_TYPE, CUBLAS_COMPUTE_64F); });

  const cudaDataType types[][3] = {{E4M3, BF16, BF16}, {E4M3, F32, F32}, {E4M3, BF16, E4M3}, {E4M3, F16, E4M3}, {BF16, BF16, BF16}};
  for (const auto &t : types) {
    printf("tolerance 2e-6\n");
    attempt("a_scale", t[0], t[1], t[2], [](Call &call) { call.set(CUBLASLT_MATMUL_DESC_A_SCALE_POINTER, call.scale); });
    attempt("c_scale", t[0], t[1], t[2], [](Call &call) { call.set(CUBLASLT_MATMUL_DESC_C_SCALE_POINTER, call.scale); });
    attempt("d_scale", t[0], t[1], t[2], [](Call &call) { call.set(CUBLASLT_MATMUL_DESC_D_SCALE_POINTER, call.scale); });
    attempt("amax", t[0], t[1], t[2], [](Call &call) { call.set(CUBLASLT_MATMUL_DESC_AMAX_D_POINTER, call.scale); });
    printf("tolerance 4e-2\n");
    attempt("gelu_aux", t[0], t[1], t[2], [](Call &call) {
      call.set(CUBLASLT_MATMUL_DESC_EPILOGUE, CUBLASLT_EPILOGUE_GELU_AUX);
      call.set(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER, call.aux);
      call.set(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD, int64_t(SIZE));
    });
  }
  cublasLtDestroy(handle);
}
