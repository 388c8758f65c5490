// Warp matrix multiplication: fragments, their loads and stores, and mma_sync.
//
// Every shape is made of one step, PTX's mma of 16 rows by 8 columns, so fragments have the layout
// which that instruction asks for on every device. Lanes form 8 quads of 4.
//
//   An operand is cut into strips of 8 rows of A, or 8 columns of B. Each quad holds one line of a
//   strip, and its lanes take that line's 32-bit words in turn.
//
//   An accumulator is cut into 8 x 8 tiles. Each quad holds one line of a tile, two elements a
//   lane.
//
// A step takes two strips of the "wide" operand and one of the other. A is the wide one, except in
// the shape with 8 rows, where the step computes the transpose.
//
// The tags, such as row_major, are in cutover/mma.h, which is read before this.
#pragma once

namespace cutover {
struct mma_operands {
    unsigned int wide[4], narrow[2];
};
} // namespace cutover

CTO_DEVICE float4 cto_mma_half(unsigned int mask, cutover::mma_operands operands, float4 sums);
CTO_DEVICE float4 cto_mma_bfloat16(unsigned int mask, cutover::mma_operands operands, float4 sums);
CTO_DEVICE float4 cto_mma_tf32(unsigned int mask, cutover::mma_operands operands, float4 sums);
CTO_DEVICE int4 cto_mma_char(unsigned int mask, cutover::mma_operands operands, int4 sums);
CTO_DEVICE int4 cto_mma_uchar(unsigned int mask, cutover::mma_operands operands, int4 sums);

namespace nvcuda {
namespace wmma {

CTO_DEVICE float __float_to_tf32(float value);

namespace detail {

template <class T, class... Choices> struct is_one_of : std::false_type {};
template <class T, class First, class... Rest>
struct is_one_of<T, First, Rest...>
    : std::integral_constant<bool, std::is_same<T, First>::value || is_one_of<T, Rest...>::value> {
};

template <class T>
using stored = typename std::conditional<std::is_same<T, precision::tf32>::value, float, T>::type;

constexpr bool is_shape_of_16(int m, int n, int k) {
    return k == 16 && m * n == 256 && m >= 8 && n >= 8;
}

template <class T> constexpr bool has_operand(int m, int n, int k) {
    return std::is_same<T, precision::tf32>::value ? m == 16 && n == 16 && k == 8
           : std::is_same<T, double>::value
               ? m == 8 && n == 8 && k == 4
               : is_one_of<T, __half, __nv_bfloat16, signed char, unsigned char>::value &&
                     is_shape_of_16(m, n, k);
}

template <class T> constexpr bool has_accumulator(int m, int n, int k) {
    return std::is_same<T, double>::value ? has_operand<double>(m, n, k)
           : k == 8 ? std::is_same<T, float>::value && has_operand<precision::tf32>(m, n, k)
                    : is_one_of<T, float, __half, int>::value && is_shape_of_16(m, n, k);
}

// Where the lane's element i of an accumulator lies in memory.
template <int M, int N>
CTO_DEVICE unsigned int accumulator_offset(int i, unsigned int leading, layout_t layout) {
    constexpr int wide_strips = (M < N ? N : M) / 8;
    unsigned int lane = cutover::lane_in_warp();
    unsigned int wide = i / 2 % wide_strips * 8 + lane / 4;
    unsigned int narrow = i / 2 / wide_strips * 8 + lane % 4 * 2 + i % 2;
    return (layout == mem_row_major) == (M >= N) ? wide * leading + narrow
                                                 : narrow * leading + wide;
}

template <class T, class Sums> CTO_DEVICE Sums step(cutover::mma_operands operands, Sums sums) {
    if constexpr (std::is_same<T, __half>::value)
        return cto_mma_half(0xffffffffu, operands, sums);
    else if constexpr (std::is_same<T, __nv_bfloat16>::value)
        return cto_mma_bfloat16(0xffffffffu, operands, sums);
    else if constexpr (std::is_same<T, precision::tf32>::value)
        return cto_mma_tf32(0xffffffffu, operands, sums);
    else if constexpr (std::is_same<T, signed char>::value)
        return cto_mma_char(0xffffffffu, operands, sums);
    else
        return cto_mma_uchar(0xffffffffu, operands, sums);
}

// The words for step `index`, the one that gives elements 4 * index to 4 * index + 3.
template <int WideStrips, int StripWords>
CTO_DEVICE cutover::mma_operands gather(const unsigned int *wide, const unsigned int *narrow,
                                        int index) {
    cutover::mma_operands operands = {};
#pragma unroll
    for (int word = 0; word < StripWords; word++) {
        operands.wide[2 * word] = wide[2 * index % WideStrips * StripWords + word];
        operands.wide[2 * word + 1] = wide[(2 * index % WideStrips + 1) * StripWords + word];
        operands.narrow[word] = narrow[2 * index / WideStrips * StripWords + word];
    }
    return operands;
}

template <class T> CTO_DEVICE T from_sum(float sum) {
    if constexpr (std::is_same<T, __half>::value)
        return __float2half(sum);
    else
        return sum;
}

CTO_DEVICE_INLINE float to_sum(float value) { return value; }
CTO_DEVICE_INLINE float to_sum(__half value) { return __half2float(value); }

CTO_DEVICE_INLINE int add(int a, int b, bool saturate) {
    long long sum = (long long)a + b;
    return (int)(saturate ? min(max(sum, (long long)INT_MIN), (long long)INT_MAX) : sum);
}

} // namespace detail

template <class Use, int M, int N, int K, class T, class Layout = void> struct fragment {
    static_assert(detail::has_operand<T>(M, N, K), "wmma has no operand of this type and shape");
    static_assert(detail::is_one_of<Layout, row_major, col_major>::value,
                  "an operand needs row_major or col_major");

    typedef detail::stored<T> element_type;
    typedef detail::stored<T> storage_element_type;
    enum {
        num_distinct = (std::is_same<Use, matrix_a>::value ? M : N) * K / 32,
        // As in CUDA, a fragment of halves has 16 elements, however many are repeats.
        num_elements = std::is_same<T, __half>::value ? 16 : num_distinct,
        num_storage_elements = num_elements
    };
    alignas(8) element_type x[num_elements];
};

template <int M, int N, int K, class T> struct fragment<accumulator, M, N, K, T, void> {
    static_assert(!std::is_same<T, precision::tf32>::value,
                  "precision::tf32 is for matrix_a and matrix_b; the accumulator is float");
    static_assert(std::is_same<T, precision::tf32>::value || detail::has_accumulator<T>(M, N, K),
                  "wmma has no accumulator of this type and shape");

    typedef detail::stored<T> element_type;
    typedef detail::stored<T> storage_element_type;
    enum { num_elements = M * N / 32, num_storage_elements = num_elements };
    element_type x[num_elements];
};

template <class Fragment>
CTO_DEVICE void fill_fragment(Fragment &part, typename Fragment::element_type value) {
#pragma unroll
    for (int i = 0; i < Fragment::num_elements; i++)
        part.x[i] = value;
}

template <class Use, int M, int N, int K, class T, class Layout>
CTO_DEVICE void load_matrix_sync(fragment<Use, M, N, K, T, Layout> &part,
                                 const detail::stored<T> *matrix, unsigned int leading) {
    constexpr int distinct = fragment<Use, M, N, K, T, Layout>::num_distinct;
    constexpr int count = fragment<Use, M, N, K, T, Layout>::num_elements;
    constexpr int per_word = sizeof(*matrix) < 4 ? 4 / sizeof(*matrix) : 1;
    constexpr bool along_k =
        std::is_same<Use, matrix_a>::value == std::is_same<Layout, row_major>::value;
    unsigned int lane = cutover::lane_in_warp();
    __syncwarp();
#pragma unroll
    for (int i = 0; i < distinct; i += per_word) {
        unsigned int line = i / (K / 4) * 8 + lane / 4;
        unsigned int k = i % (K / 4) * 4 + lane % 4 * per_word;
        if constexpr (along_k && per_word > 1) {
            *(unsigned int *)&part.x[i] = *(const unsigned int *)&matrix[line * leading + k];
        } else {
#pragma unroll
            for (int j = 0; j < per_word; j++)
                part.x[i + j] = matrix[along_k ? line * leading + k : (k + j) * leading + line];
        }
    }
#pragma unroll
    for (int i = distinct; i < count; i++)
        part.x[i] = part.x[i - distinct];
}

template <int M, int N, int K, class T>
CTO_DEVICE void load_matrix_sync(fragment<accumulator, M, N, K, T> &part, const T *matrix,
                                 unsigned int leading, layout_t layout) {
    __syncwarp();
#pragma unroll
    for (int i = 0; i < M * N / 32; i++)
        part.x[i] = matrix[detail::accumulator_offset<M, N>(i, leading, layout)];
}

template <int M, int N, int K, class T>
CTO_DEVICE void store_matrix_sync(T *matrix, const fragment<accumulator, M, N, K, T> &part,
                                  unsigned int leading, layout_t layout) {
    __syncwarp();
#pragma unroll
    for (int i = 0; i < M * N / 32; i++)
        matrix[detail::accumulator_offset<M, N>(i, leading, layout)] = part.x[i];
    __syncwarp();
}

// D = A * B + C. Sums of reals are floats within one call, whatever the accumulator's type.
template <int M, int N, int K, class T, class LayoutA, class LayoutB, class C, class D>
CTO_DEVICE void mma_sync(fragment<accumulator, M, N, K, D> &d,
                         const fragment<matrix_a, M, N, K, T, LayoutA> &a,
                         const fragment<matrix_b, M, N, K, T, LayoutB> &b,
                         const fragment<accumulator, M, N, K, C> &c, bool saturate = false) {
    static_assert(std::is_integral<T>::value == std::is_integral<C>::value &&
                      std::is_integral<C>::value == std::is_integral<D>::value,
                  "integer operands go with an int accumulator");
    constexpr int wide_strips = (M < N ? N : M) / 8, strip_words = K * sizeof(a.x[0]) / 16;
    const unsigned int *a_words = (const unsigned int *)a.x, *b_words = (const unsigned int *)b.x;
#pragma unroll
    for (int i = 0; i < 8; i += 4) {
        cutover::mma_operands operands = detail::gather<wide_strips, strip_words>(
            M < N ? b_words : a_words, M < N ? a_words : b_words, i / 4);
        if constexpr (std::is_integral<T>::value) {
            int4 sums = detail::step<T>(operands, make_int4(0, 0, 0, 0));
            d.x[i] = detail::add(c.x[i], sums.x, saturate);
            d.x[i + 1] = detail::add(c.x[i + 1], sums.y, saturate);
            d.x[i + 2] = detail::add(c.x[i + 2], sums.z, saturate);
            d.x[i + 3] = detail::add(c.x[i + 3], sums.w, saturate);
        } else {
            float4 sums = detail::step<T>(
                operands, make_float4(detail::to_sum(c.x[i]), detail::to_sum(c.x[i + 1]),
                                      detail::to_sum(c.x[i + 2]), detail::to_sum(c.x[i + 3])));
            d.x[i] = detail::from_sum<D>(sums.x);
            d.x[i + 1] = detail::from_sum<D>(sums.y);
            d.x[i + 2] = detail::from_sum<D>(sums.z);
            d.x[i + 3] = detail::from_sum<D>(sums.w);
        }
    }
}

// Doubles need no tensor core to give its result, which is a chain of fused multiply-adds.
template <class LayoutA, class LayoutB>
CTO_DEVICE void mma_sync(fragment<accumulator, 8, 8, 4, double> &d,
                         const fragment<matrix_a, 8, 8, 4, double, LayoutA> &a,
                         const fragment<matrix_b, 8, 8, 4, double, LayoutB> &b,
                         const fragment<accumulator, 8, 8, 4, double> &c) {
    int first_column = cutover::lane_in_warp() % 4 * 2;
    d = c;
#pragma unroll
    for (int k = 0; k < 4; k++) {
        double factor = __shfl_sync(0xffffffffu, a.x[0], k, 4);
        d.x[0] = fma(factor, __shfl_sync(0xffffffffu, b.x[0], 4 * first_column + k), d.x[0]);
        d.x[1] = fma(factor, __shfl_sync(0xffffffffu, b.x[0], 4 * first_column + 4 + k), d.x[1]);
    }
}

} // namespace wmma
} // namespace nvcuda
