/* CUB's device-wide selections, partitions, runs, histograms, differences and merge sorts. */
#ifndef CUTOVER_CUB_REARRANGEMENTS_H
#define CUTOVER_CUB_REARRANGEMENTS_H

#ifdef __cplusplus
#pragma GCC system_header

#include <cutover/cub_calls.h>

namespace cub {

/* A call in place reads from a copy. */
struct DeviceSelect {
    template <class Input, class Flags, class Output, class Count>
    static ctoError_t Flagged(void *storage, size_t &bytes, Input input, Flags flags, Output output,
                              Count chosen, long count, ctoStream_t stream = 0) {
        return detail::run(storage, bytes, stream, [&](detail::Queue &queue) {
            detail::select(queue, flags, count, detail::KeepChosen<Input, Output>{input, output},
                           chosen);
        });
    }

    template <class Items, class Flags, class Count>
    static ctoError_t Flagged(void *storage, size_t &bytes, Items items, Flags flags, Count chosen,
                              long count, ctoStream_t stream = 0) {
        return detail::run(storage, bytes, stream, [&](detail::Queue &queue) {
            const detail::KeepChosen<detail::ValueOf<Items> *, Items> mover = {
                detail::copy_of(queue, items, count), items};
            detail::select(queue, flags, count, mover, chosen);
        });
    }

    template <class Input, class Flags, class Output, class Count, class Predicate>
    static ctoError_t FlaggedIf(void *storage, size_t &bytes, Input input, Flags flags,
                                Output output, Count chosen, long count, Predicate is_chosen,
                                ctoStream_t stream = 0) {
        return Flagged(storage, bytes, input,
                       detail::Mapped<Flags, Predicate, bool>{flags, is_chosen}, output, chosen,
                       count, stream);
    }

    template <class Input, class Output, class Count, class Predicate>
    static ctoError_t If(void *storage, size_t &bytes, Input input, Output output, Count chosen,
                         long count, Predicate is_chosen, ctoStream_t stream = 0) {
        return FlaggedIf(storage, bytes, input, input, output, chosen, count, is_chosen, stream);
    }

    template <class Items, class Count, class Predicate>
    static ctoError_t If(void *storage, size_t &bytes, Items items, Count chosen, long count,
                         Predicate is_chosen, ctoStream_t stream = 0) {
        return detail::run(storage, bytes, stream, [&](detail::Queue &queue) {
            typedef detail::ValueOf<Items> *Copy;
            const Copy copy = detail::copy_of(queue, items, count);
            detail::select(queue, detail::Mapped<Copy, Predicate, bool>{copy, is_chosen}, count,
                           detail::KeepChosen<Copy, Items>{copy, items}, chosen);
        });
    }

    template <class Input, class Output, class Count>
    static ctoError_t Unique(void *storage, size_t &bytes, Input input, Output output, Count chosen,
                             long count, ctoStream_t stream = 0) {
        return Flagged(storage, bytes, input, detail::Heads<Input, Equality>{input, Equality()},
                       output, chosen, count, stream);
    }

    template <class Keys, class Input, class KeysOut, class Output, class Count, class Equal,
              class = detail::IfNoStream<Equal>>
    static ctoError_t UniqueByKey(void *storage, size_t &bytes, Keys keys, Input input,
                                  KeysOut keys_out, Output output, Count chosen, long count,
                                  Equal are_equal, ctoStream_t stream = 0) {
        return detail::run(storage, bytes, stream, [&](detail::Queue &queue) {
            const detail::Both<detail::KeepChosen<Keys, KeysOut>, detail::KeepChosen<Input, Output>>
                mover = {{keys, keys_out}, {input, output}};
            detail::select(queue, detail::Heads<Keys, Equal>{keys, are_equal}, count, mover,
                           chosen);
        });
    }

    template <class Keys, class Input, class KeysOut, class Output, class Count>
    static ctoError_t UniqueByKey(void *storage, size_t &bytes, Keys keys, Input input,
                                  KeysOut keys_out, Output output, Count chosen, long count,
                                  ctoStream_t stream = 0) {
        return UniqueByKey(storage, bytes, keys, input, keys_out, output, chosen, count, Equality(),
                           stream);
    }
};

struct DevicePartition {
    template <class Input, class Flags, class Output, class Count>
    static ctoError_t Flagged(void *storage, size_t &bytes, Input input, Flags flags, Output output,
                              Count chosen, long count, ctoStream_t stream = 0) {
        return detail::run(storage, bytes, stream, [&](detail::Queue &queue) {
            detail::select(queue, flags, count,
                           detail::KeepAll<Input, Output>{input, output, count}, chosen);
        });
    }

    template <class Input, class Output, class Count, class Predicate>
    static ctoError_t If(void *storage, size_t &bytes, Input input, Output output, Count chosen,
                         long count, Predicate is_chosen, ctoStream_t stream = 0) {
        return Flagged(storage, bytes, input,
                       detail::Mapped<Input, Predicate, bool>{input, is_chosen}, output, chosen,
                       count, stream);
    }

    template <class Input, class Firsts, class Seconds, class Rest, class Counts, class First,
              class Second>
    static ctoError_t If(void *storage, size_t &bytes, Input input, Firsts firsts, Seconds seconds,
                         Rest rest, Counts chosen, long count, First is_first, Second is_second,
                         ctoStream_t stream = 0) {
        return detail::run(storage, bytes, stream, [&](detail::Queue &queue) {
            typedef detail::InPart<Input, First, Second> Part;
            detail::select(queue, Part{input, is_first, is_second, 0}, count,
                           detail::KeepChosen<Input, Firsts>{input, firsts}, chosen);
            detail::select(queue, Part{input, is_first, is_second, 1}, count,
                           detail::KeepChosen<Input, Seconds>{input, seconds}, chosen + 1);
            detail::select(queue, Part{input, is_first, is_second, 2}, count,
                           detail::KeepChosen<Input, Rest>{input, rest}, queue.take<long>(1));
        });
    }
};

struct DeviceRunLengthEncode {
    template <class Input, class Output, class Lengths, class Count>
    static ctoError_t Encode(void *storage, size_t &bytes, Input input, Output output,
                             Lengths lengths, Count runs, long count, ctoStream_t stream = 0) {
        return detail::run(storage, bytes, stream, [&](detail::Queue &queue) {
            detail::reduce_runs<long>(queue, input, detail::Constant{1}, count, output, lengths,
                                      runs, Equality(), Sum());
        });
    }

    template <class Input, class Offsets, class Lengths, class Count>
    static ctoError_t NonTrivialRuns(void *storage, size_t &bytes, Input input, Offsets offsets,
                                     Lengths lengths, Count runs, long count,
                                     ctoStream_t stream = 0) {
        return detail::run(storage, bytes, stream, [&](detail::Queue &queue) {
            long *const begins = queue.take<long>(count), *const all = queue.take<long>(1);
            detail::select(queue, detail::Heads<Input, Equality>{input, Equality()}, count,
                           detail::KeepChosen<detail::Indices, long *>{{}, begins}, all);
            const detail::LongRuns<Offsets, Lengths> found = {begins, all, offsets, lengths, count};
            detail::select(queue, found, count, found, runs);
        });
    }
};

struct DeviceHistogram {
    template <class Input, class Counter, class Level>
    static ctoError_t HistogramEven(void *storage, size_t &bytes, Input samples, Counter *counters,
                                    int levels, Level low, Level high, long count,
                                    ctoStream_t stream = 0) {
        return detail::run(storage, bytes, stream, [&](detail::Queue &queue) {
            typedef typename std::common_type<Level, detail::ValueOf<Input>>::type T;
            const detail::EvenBins<T> bins = {(T)low, (T)high, levels - 1};
            if (!bins.can_scale())
                queue.status = ctoErrorInvalidValue;
            detail::histogram(queue, samples, count, counters, bins);
        });
    }

    template <class Input, class Counter, class Level>
    static ctoError_t HistogramRange(void *storage, size_t &bytes, Input samples, Counter *counters,
                                     int levels, const Level *bounds, long count,
                                     ctoStream_t stream = 0) {
        return detail::run(storage, bytes, stream, [&](detail::Queue &queue) {
            detail::histogram(queue, samples, count, counters,
                              detail::ListedBins<Level>{bounds, levels - 1});
        });
    }
};

struct DeviceAdjacentDifference {
    template <class Input, class Output, class Operator = Difference>
    static ctoError_t SubtractLeftCopy(void *storage, size_t &bytes, Input input, Output output,
                                       long count, Operator subtract = Operator(),
                                       ctoStream_t stream = 0) {
        return detail::run(storage, bytes, stream, [&](detail::Queue &queue) {
            detail::differences(queue, input, count, output, subtract, -1);
        });
    }

    template <class Items, class Operator = Difference>
    static ctoError_t SubtractLeft(void *storage, size_t &bytes, Items items, long count,
                                   Operator subtract = Operator(), ctoStream_t stream = 0) {
        return SubtractLeftCopy(storage, bytes, items, items, count, subtract, stream);
    }

    template <class Input, class Output, class Operator = Difference>
    static ctoError_t SubtractRightCopy(void *storage, size_t &bytes, Input input, Output output,
                                        long count, Operator subtract = Operator(),
                                        ctoStream_t stream = 0) {
        return detail::run(storage, bytes, stream, [&](detail::Queue &queue) {
            detail::differences(queue, input, count, output, subtract, 1);
        });
    }

    template <class Items, class Operator = Difference>
    static ctoError_t SubtractRight(void *storage, size_t &bytes, Items items, long count,
                                    Operator subtract = Operator(), ctoStream_t stream = 0) {
        return SubtractRightCopy(storage, bytes, items, items, count, subtract, stream);
    }
};

/* All of these are stable. */
struct DeviceMergeSort {
    template <class Keys, class Values, class Less>
    static ctoError_t SortPairs(void *storage, size_t &bytes, Keys keys, Values values, long count,
                                Less less, ctoStream_t stream = 0) {
        return detail::run(storage, bytes, stream, [&](detail::Queue &queue) {
            detail::sort_in_place(queue, keys, values, count, less);
        });
    }

    template <class KeysIn, class ValuesIn, class Keys, class Values, class Less>
    static ctoError_t SortPairsCopy(void *storage, size_t &bytes, KeysIn keys_in,
                                    ValuesIn values_in, Keys keys, Values values, long count,
                                    Less less, ctoStream_t stream = 0) {
        return detail::run(storage, bytes, stream, [&](detail::Queue &queue) {
            detail::copy(queue, keys_in, count, keys);
            detail::copy(queue, values_in, count, values);
            detail::sort_in_place(queue, keys, values, count, less);
        });
    }

    template <class Keys, class Less>
    static ctoError_t SortKeys(void *storage, size_t &bytes, Keys keys, long count, Less less,
                               ctoStream_t stream = 0) {
        return SortPairs(storage, bytes, keys, (detail::Nothing *)nullptr, count, less, stream);
    }

    template <class KeysIn, class Keys, class Less>
    static ctoError_t SortKeysCopy(void *storage, size_t &bytes, KeysIn keys_in, Keys keys,
                                   long count, Less less, ctoStream_t stream = 0) {
        return detail::run(storage, bytes, stream, [&](detail::Queue &queue) {
            detail::copy(queue, keys_in, count, keys);
            detail::sort_in_place(queue, keys, (detail::Nothing *)nullptr, count, less);
        });
    }

    template <class Keys, class Values, class Less>
    static ctoError_t StableSortPairs(void *storage, size_t &bytes, Keys keys, Values values,
                                      long count, Less less, ctoStream_t stream = 0) {
        return SortPairs(storage, bytes, keys, values, count, less, stream);
    }

    template <class Keys, class Less>
    static ctoError_t StableSortKeys(void *storage, size_t &bytes, Keys keys, long count, Less less,
                                     ctoStream_t stream = 0) {
        return SortKeys(storage, bytes, keys, count, less, stream);
    }

    template <class KeysIn, class Keys, class Less>
    static ctoError_t StableSortKeysCopy(void *storage, size_t &bytes, KeysIn keys_in, Keys keys,
                                         long count, Less less, ctoStream_t stream = 0) {
        return SortKeysCopy(storage, bytes, keys_in, keys, count, less, stream);
    }
};

} // namespace cub
#endif

#endif
