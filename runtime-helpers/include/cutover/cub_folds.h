/* CUB's device-wide reductions and scans. */
#ifndef CUTOVER_CUB_FOLDS_H
#define CUTOVER_CUB_FOLDS_H

#ifdef __cplusplus
#pragma GCC system_header

#include <cutover/cub_calls.h>

namespace cub {

struct DeviceReduce {
    template <class Input, class Output, class Operator, class T>
    static ctoError_t Reduce(void *storage, size_t &bytes, Input input, Output output, long count,
                             Operator combine, T first, ctoStream_t stream = 0) {
        return detail::run(storage, bytes, stream, [&](detail::Queue &queue) {
            detail::reduce<detail::Total<Operator, T, Input>>(queue, input, count, output, combine,
                                                              first);
        });
    }

    template <class Input, class Output, class Operator, class Function, class T>
    static ctoError_t TransformReduce(void *storage, size_t &bytes, Input input, Output output,
                                      long count, Operator combine, Function transform, T first,
                                      ctoStream_t stream = 0) {
        return detail::run(storage, bytes, stream, [&](detail::Queue &queue) {
            typedef typename detail::Image<Function, detail::ValueOf<Input>, T>::type Item;
            typedef typename detail::Accumulator<Operator, T, Item>::type Value;
            detail::reduce<Value>(queue, detail::Mapped<Input, Function, Item>{input, transform},
                                  count, output, combine, first);
        });
    }

    template <class Input, class Output>
    static ctoError_t Sum(void *storage, size_t &bytes, Input input, Output output, long count,
                          ctoStream_t stream = 0) {
        if constexpr (detail::IsPlain<Input, Output>::value)
            return detail::fold(storage, bytes, input, output, count, ctoFoldSum, ctoFoldTotal,
                                stream);
        else
            return Reduce(storage, bytes, input, output, count, cub::Sum(),
                          detail::Result<Input, Output>(), stream);
    }

    template <class Input, class Output>
    static ctoError_t Min(void *storage, size_t &bytes, Input input, Output output, long count,
                          ctoStream_t stream = 0) {
        if constexpr (detail::IsPlain<Input, Output>::value)
            return detail::fold(storage, bytes, input, output, count, ctoFoldMin, ctoFoldTotal,
                                stream);
        else
            return Reduce(storage, bytes, input, output, count, cub::Min(),
                          detail::bound<detail::ValueOf<Input>>(true), stream);
    }

    template <class Input, class Output>
    static ctoError_t Max(void *storage, size_t &bytes, Input input, Output output, long count,
                          ctoStream_t stream = 0) {
        if constexpr (detail::IsPlain<Input, Output>::value)
            return detail::fold(storage, bytes, input, output, count, ctoFoldMax, ctoFoldTotal,
                                stream);
        else
            return Reduce(storage, bytes, input, output, count, cub::Max(),
                          detail::bound<detail::ValueOf<Input>>(false), stream);
    }

    template <class Input, class Output>
    static ctoError_t ArgMin(void *storage, size_t &bytes, Input input, Output output, long count,
                             ctoStream_t stream = 0) {
        return detail::run(storage, bytes, stream, [&](detail::Queue &queue) {
            detail::find_extreme(queue, input, count, detail::PutPair<Output>{output}, false);
        });
    }

    template <class Input, class Value, class Place>
    static ctoError_t ArgMin(void *storage, size_t &bytes, Input input, Value value, Place place,
                             long count, ctoStream_t stream = 0) {
        return detail::run(storage, bytes, stream, [&](detail::Queue &queue) {
            detail::find_extreme(queue, input, count, detail::PutApart<Value, Place>{value, place},
                                 false);
        });
    }

    template <class Input, class Output>
    static ctoError_t ArgMax(void *storage, size_t &bytes, Input input, Output output, long count,
                             ctoStream_t stream = 0) {
        return detail::run(storage, bytes, stream, [&](detail::Queue &queue) {
            detail::find_extreme(queue, input, count, detail::PutPair<Output>{output}, true);
        });
    }

    template <class Input, class Value, class Place>
    static ctoError_t ArgMax(void *storage, size_t &bytes, Input input, Value value, Place place,
                             long count, ctoStream_t stream = 0) {
        return detail::run(storage, bytes, stream, [&](detail::Queue &queue) {
            detail::find_extreme(queue, input, count, detail::PutApart<Value, Place>{value, place},
                                 true);
        });
    }

    template <class Keys, class KeysOut, class Input, class Output, class Count, class Operator>
    static ctoError_t ReduceByKey(void *storage, size_t &bytes, Keys keys, KeysOut keys_out,
                                  Input input, Output output, Count runs, Operator combine,
                                  long count, ctoStream_t stream = 0) {
        return detail::run(storage, bytes, stream, [&](detail::Queue &queue) {
            detail::reduce_runs<detail::Total<Operator, detail::ValueOf<Input>, Input>>(
                queue, keys, input, count, keys_out, output, runs, Equality(), combine);
        });
    }
};

struct DeviceSegmentedReduce {
    template <class Input, class Output, class Begins, class Ends, class Operator, class T>
    static ctoError_t Reduce(void *storage, size_t &bytes, Input input, Output output,
                             long segments, Begins begins, Ends ends, Operator combine, T first,
                             ctoStream_t stream = 0) {
        return detail::run(storage, bytes, stream, [&](detail::Queue &queue) {
            detail::reduce_segments<detail::Total<Operator, T, Input>>(
                queue, input, output, segments, begins, ends, combine, first);
        });
    }

    template <class Input, class Output, class Begins, class Ends>
    static ctoError_t Sum(void *storage, size_t &bytes, Input input, Output output, long segments,
                          Begins begins, Ends ends, ctoStream_t stream = 0) {
        return Reduce(storage, bytes, input, output, segments, begins, ends, cub::Sum(),
                      detail::Result<Input, Output>(), stream);
    }

    template <class Input, class Output, class Begins, class Ends>
    static ctoError_t Min(void *storage, size_t &bytes, Input input, Output output, long segments,
                          Begins begins, Ends ends, ctoStream_t stream = 0) {
        return Reduce(storage, bytes, input, output, segments, begins, ends, cub::Min(),
                      detail::bound<detail::ValueOf<Input>>(true), stream);
    }

    template <class Input, class Output, class Begins, class Ends>
    static ctoError_t Max(void *storage, size_t &bytes, Input input, Output output, long segments,
                          Begins begins, Ends ends, ctoStream_t stream = 0) {
        return Reduce(storage, bytes, input, output, segments, begins, ends, cub::Max(),
                      detail::bound<detail::ValueOf<Input>>(false), stream);
    }

    template <class Input, class Output, class Begins, class Ends>
    static ctoError_t ArgMin(void *storage, size_t &bytes, Input input, Output output,
                             long segments, Begins begins, Ends ends, ctoStream_t stream = 0) {
        return detail::run(storage, bytes, stream, [&](detail::Queue &queue) {
            detail::find_extremes(queue, input, output, segments, begins, ends, false);
        });
    }

    template <class Input, class Output, class Begins, class Ends>
    static ctoError_t ArgMax(void *storage, size_t &bytes, Input input, Output output,
                             long segments, Begins begins, Ends ends, ctoStream_t stream = 0) {
        return detail::run(storage, bytes, stream, [&](detail::Queue &queue) {
            detail::find_extremes(queue, input, output, segments, begins, ends, true);
        });
    }
};

struct DeviceScan {
    template <class Input, class Output, class Operator, class T>
    static ctoError_t ExclusiveScan(void *storage, size_t &bytes, Input input, Output output,
                                    Operator combine, T first, long count, ctoStream_t stream = 0) {
        return detail::run(storage, bytes, stream, [&](detail::Queue &queue) {
            detail::scan_prefixes<detail::Total<Operator, T, Input>, true>(queue, input, count,
                                                                           output, combine, first);
        });
    }

    template <class Input, class Output, class Operator, class T>
    static ctoError_t InclusiveScanInit(void *storage, size_t &bytes, Input input, Output output,
                                        Operator combine, T first, long count,
                                        ctoStream_t stream = 0) {
        return detail::run(storage, bytes, stream, [&](detail::Queue &queue) {
            detail::scan_prefixes<detail::Total<Operator, T, Input>, false>(queue, input, count,
                                                                            output, combine, first);
        });
    }

    template <class Input, class Output, class Operator>
    static ctoError_t InclusiveScan(void *storage, size_t &bytes, Input input, Output output,
                                    Operator combine, long count, ctoStream_t stream = 0) {
        return detail::run(storage, bytes, stream, [&](detail::Queue &queue) {
            detail::scan_prefixes<detail::Total<Operator, detail::ValueOf<Input>, Input>, false>(
                queue, input, count, output, combine, detail::Nothing());
        });
    }

    template <class Input, class Output>
    static ctoError_t ExclusiveSum(void *storage, size_t &bytes, Input input, Output output,
                                   long count, ctoStream_t stream = 0) {
        if constexpr (detail::IsPlain<Input, Output>::value)
            return detail::fold(storage, bytes, input, output, count, ctoFoldSum,
                                ctoFoldExclusiveScan, stream);
        else
            return ExclusiveScan(storage, bytes, input, output, cub::Sum(),
                                 detail::ValueOf<Input>(), count, stream);
    }

    template <class Input, class Output>
    static ctoError_t InclusiveSum(void *storage, size_t &bytes, Input input, Output output,
                                   long count, ctoStream_t stream = 0) {
        if constexpr (detail::IsPlain<Input, Output>::value)
            return detail::fold(storage, bytes, input, output, count, ctoFoldSum,
                                ctoFoldInclusiveScan, stream);
        else
            return InclusiveScan(storage, bytes, input, output, cub::Sum(), count, stream);
    }

    template <class Items, class Operator, class T>
    static ctoError_t ExclusiveScan(void *storage, size_t &bytes, Items items, Operator combine,
                                    T first, long count, ctoStream_t stream = 0) {
        return ExclusiveScan(storage, bytes, items, items, combine, first, count, stream);
    }

    template <class Items, class Operator>
    static ctoError_t InclusiveScan(void *storage, size_t &bytes, Items items, Operator combine,
                                    long count, ctoStream_t stream = 0) {
        return InclusiveScan(storage, bytes, items, items, combine, count, stream);
    }

    template <class Items>
    static ctoError_t ExclusiveSum(void *storage, size_t &bytes, Items items, long count,
                                   ctoStream_t stream = 0) {
        return ExclusiveSum(storage, bytes, items, items, count, stream);
    }

    template <class Items>
    static ctoError_t InclusiveSum(void *storage, size_t &bytes, Items items, long count,
                                   ctoStream_t stream = 0) {
        return InclusiveSum(storage, bytes, items, items, count, stream);
    }

    template <class Keys, class Input, class Output, class Operator, class T,
              class Equal = Equality>
    static ctoError_t ExclusiveScanByKey(void *storage, size_t &bytes, Keys keys, Input input,
                                         Output output, Operator combine, T first, long count,
                                         Equal are_equal = Equal(), ctoStream_t stream = 0) {
        return detail::run(storage, bytes, stream, [&](detail::Queue &queue) {
            detail::scan_runs<detail::Total<Operator, T, Input>, true>(
                queue, keys, input, count, output, are_equal, combine, first);
        });
    }

    template <class Keys, class Input, class Output, class Operator, class Equal = Equality>
    static ctoError_t InclusiveScanByKey(void *storage, size_t &bytes, Keys keys, Input input,
                                         Output output, Operator combine, long count,
                                         Equal are_equal = Equal(), ctoStream_t stream = 0) {
        return detail::run(storage, bytes, stream, [&](detail::Queue &queue) {
            detail::scan_runs<detail::Total<Operator, detail::ValueOf<Input>, Input>, false>(
                queue, keys, input, count, output, are_equal, combine, detail::Nothing());
        });
    }

    template <class Keys, class Input, class Output, class Equal = Equality>
    static ctoError_t ExclusiveSumByKey(void *storage, size_t &bytes, Keys keys, Input input,
                                        Output output, long count, Equal are_equal = Equal(),
                                        ctoStream_t stream = 0) {
        return ExclusiveScanByKey(storage, bytes, keys, input, output, cub::Sum(),
                                  detail::ValueOf<Input>(), count, are_equal, stream);
    }

    template <class Keys, class Input, class Output, class Equal = Equality>
    static ctoError_t InclusiveSumByKey(void *storage, size_t &bytes, Keys keys, Input input,
                                        Output output, long count, Equal are_equal = Equal(),
                                        ctoStream_t stream = 0) {
        return InclusiveScanByKey(storage, bytes, keys, input, output, cub::Sum(), count, are_equal,
                                  stream);
    }
};

} // namespace cub
#endif

#endif
