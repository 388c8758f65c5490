/* Counts samples in bins. */
#ifndef CUTOVER_PRIMITIVES_HISTOGRAM_H
#define CUTOVER_PRIMITIVES_HISTOGRAM_H

#ifdef __cplusplus
#pragma GCC system_header

#include <cutover/primitives.h>

namespace cto {
namespace primitives {

/* Bins of one width, from `low` to before `high`. A sample outside all bins is in bin -1. */
template <class T> struct EvenBins {
    T low, high;
    int count;

    /* Integers are scaled in 64 bits. */
    bool can_scale() const {
        if constexpr (std::is_floating_point<T>::value)
            return count > 0;
        else
            return count > 0 && (unsigned long)high - low <= ~0ul / count;
    }

    __device__ int operator()(T sample) const {
        if (!(sample >= low && sample < high))
            return -1;
        if constexpr (std::is_floating_point<T>::value)
            return (int)((sample - low) * (count / (high - low)));
        else
            return (int)(((unsigned long)sample - low) * count / ((unsigned long)high - low));
    }
};

/* Bin i is from levels[i] to before levels[i + 1]. */
template <class Level> struct ListedBins {
    const Level *levels;
    int count;

    __device__ int operator()(Level sample) const {
        int low = 0, high = count + 1;
        while (low < high) {
            const int middle = (low + high) / 2;
            if (sample < levels[middle])
                high = middle;
            else
                low = middle + 1;
        }
        return low - 1;
    }
};

/* A block counts the first bins in shared memory, and adds them up at its end. */
template <class Input, class Counter, class Bins> struct Histogram {
    enum { THREADS = 256, SHARED_BINS = 4096, SAMPLES = 32 * THREADS };
    Input samples;
    Counter *counters;
    Bins bins;
    Index count;

    __device__ void run() {
        __shared__ unsigned counts[SHARED_BINS];
        const int shared = (int)least(bins.count, SHARED_BINS);
        for (int bin = threadIdx.x; bin < shared; bin += THREADS)
            counts[bin] = 0;
        __syncthreads();
        const Index begin = (Index)blockIdx.x * SAMPLES, end = least(begin + SAMPLES, count);
        for (Index index = begin + threadIdx.x; index < end; index += THREADS) {
            const ValueOf<Input> sample = samples[index];
            const int bin = bins(sample);
            if (bin >= 0 && bin < shared)
                add(counts + bin, 1);
            else if (bin >= 0 && bin < bins.count)
                add(counters + bin, 1);
        }
        __syncthreads();
        for (int bin = threadIdx.x; bin < shared; bin += THREADS)
            if (counts[bin])
                add(counters + bin, counts[bin]);
    }

    template <class T> __device__ static void add(T *counter, unsigned amount) {
        atomicAdd(counter, (T)amount);
    }
};

template <class Input, class Counter, class Bins>
void histogram(Queue &queue, Input samples, Index count, Counter *counters, Bins bins) {
    typedef Histogram<Input, Counter, Bins> Step;
    queue.clear_bytes(counters, bins.count * sizeof(Counter));
    queue.launch(divide_up(count, Step::SAMPLES), Step{samples, counters, bins, count});
}

} // namespace primitives
} // namespace cto
#endif

#endif
