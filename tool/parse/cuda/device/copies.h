// Copies that run beside the thread which asked for them: the __pipeline functions, and the copy
// that barriers, pipelines and cooperative groups all start.
//
// On NVIDIA, aligned copies from global to shared memory are asynchronous. All others are done by
// the time that the call returns, which is one of the orders that CUDA allows.
#pragma once

// `size` is 4, 8 or 16, and both addresses are aligned to it.
CTO_DEVICE void cto_copy_async(void *destination, const void *source, unsigned int size);
// Waits for all of this thread's copies, in a batch or not.
CTO_DEVICE void cto_finish_copies();

CTO_DEVICE void __pipeline_commit();
CTO_DEVICE void __pipeline_wait_prior(size_t batches_left);

CTO_DEVICE_INLINE void __pipeline_memcpy_async(void *destination, const void *source, size_t size,
                                               size_t zeros = 0) {
    if (zeros == 0) {
        cto_copy_async(destination, source, size);
    } else {
        memcpy(destination, source, size - zeros);
        memset((char *)destination + size - zeros, 0, zeros);
    }
}

namespace cuda {

// A size in bytes, with a promise that it and both addresses are multiples of Alignment.
template <size_t Alignment> struct aligned_size_t {
    static constexpr size_t align = Alignment;
    size_t value;

    CTO_DEVICE explicit constexpr aligned_size_t(size_t bytes) : value(bytes) {}
    CTO_DEVICE constexpr operator size_t() const { return value; }
};

enum class async_contract_fulfillment { none, async };

} // namespace cuda

namespace cutover {

template <class T> constexpr size_t alignment_of = alignof(T);
template <> constexpr size_t alignment_of<void> = 1;

// Thread `rank` of `threads` copies its share of the bytes, in the widest pieces that they allow.
template <size_t Alignment>
CTO_DEVICE void copy_pieces(size_t rank, size_t threads, char *destination, const char *source,
                            size_t bytes) {
    constexpr unsigned int piece = Alignment < 4 ? 1 : Alignment < 16 ? Alignment : 16;
    for (size_t done = rank * piece; done < bytes; done += threads * piece) {
        if constexpr (piece == 1)
            destination[done] = source[done];
        else
            cto_copy_async(destination + done, source + done, piece);
    }
}

template <class To, class From, size_t Alignment>
CTO_DEVICE void start_copy(size_t rank, size_t threads, To *destination, const From *source,
                           cuda::aligned_size_t<Alignment> size) {
    copy_pieces<Alignment>(rank, threads, (char *)destination, (const char *)source, size.value);
}

template <class To, class From>
CTO_DEVICE void start_copy(size_t rank, size_t threads, To *destination, const From *source,
                           size_t bytes) {
    constexpr size_t alignment =
        alignment_of<To> < alignment_of<From> ? alignment_of<To> : alignment_of<From>;
    if (bytes % alignment == 0)
        copy_pieces<alignment>(rank, threads, (char *)destination, (const char *)source, bytes);
    else
        copy_pieces<1>(rank, threads, (char *)destination, (const char *)source, bytes);
}

} // namespace cutover
