// Copies that run beside the thread which asked for them: the __pipeline functions, and
// cuda::pipeline for one thread.
//
// On NVIDIA, aligned copies from global to shared memory are asynchronous. All others are done by
// the time that the call returns, which is one of the orders that CUDA allows.
#pragma once

// `size` is 4, 8 or 16, and both addresses are aligned to it.
CTO_DEVICE void cto_copy_async(void *destination, const void *source, unsigned int size);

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

template <thread_scope Scope> struct pipeline {
    static_assert(
        Scope == thread_scope_thread,
        "only a pipeline of one thread is provided; wait for the block with __syncthreads");

    unsigned int committed; // Batches that have not been released.

    CTO_DEVICE void producer_acquire() {}
    CTO_DEVICE void producer_commit() {
        __pipeline_commit();
        committed++;
    }
    CTO_DEVICE void consumer_wait() { __pipeline_wait_prior(committed ? committed - 1 : 0); }
    CTO_DEVICE void consumer_release() { committed -= committed != 0; }
};

CTO_DEVICE_INLINE pipeline<thread_scope_thread> make_pipeline() {
    return pipeline<thread_scope_thread>{0};
}

template <unsigned char BatchesLeft>
CTO_DEVICE void pipeline_consumer_wait_prior(pipeline<thread_scope_thread> &) {
    __pipeline_wait_prior(BatchesLeft);
}

template <size_t Alignment>
CTO_DEVICE void memcpy_async(void *destination, const void *source, aligned_size_t<Alignment> size,
                             pipeline<thread_scope_thread> &) {
    constexpr unsigned int piece = Alignment < 16 ? Alignment : 16;
    if constexpr (piece < 4)
        memcpy(destination, source, size.value);
    else
        for (size_t done = 0; done < size.value; done += piece)
            cto_copy_async((char *)destination + done, (const char *)source + done, piece);
}

CTO_DEVICE_INLINE void memcpy_async(void *destination, const void *source, size_t size,
                                    pipeline<thread_scope_thread> &) {
    memcpy(destination, source, size);
}

} // namespace cuda
