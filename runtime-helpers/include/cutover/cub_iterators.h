/* The iterators that CUB had before version 3. Each is a place in a source that kernels and host
 * code can index. */
#ifndef CUTOVER_CUB_ITERATORS_H
#define CUTOVER_CUB_ITERATORS_H

#ifdef __cplusplus
#pragma GCC system_header

#include <cutover/cub_calls.h>

namespace cub {
namespace detail {

/* `Derived` has `at`, which gives the item at a place. */
template <class Derived, class T, class Offset, class Item = T> struct Position {
    typedef T value_type;
    typedef T *pointer;
    typedef Item reference;
    typedef Offset difference_type;
    typedef std::random_access_iterator_tag iterator_category;

    Index place;

    CTO_HOST_DEVICE Item operator[](Index n) const {
        return static_cast<const Derived *>(this)->at(place + n);
    }
    CTO_HOST_DEVICE Item operator*() const { return (*this)[0]; }
    CTO_HOST_DEVICE Derived &operator+=(Index n) {
        return place += n, *static_cast<Derived *>(this);
    }
    CTO_HOST_DEVICE Derived &operator-=(Index n) { return *this += -n; }
    CTO_HOST_DEVICE Derived &operator++() { return *this += 1; }
    CTO_HOST_DEVICE Derived operator++(int) { return ++*this - 1; }
    CTO_HOST_DEVICE Derived operator+(Index n) const {
        Derived moved = *static_cast<const Derived *>(this);
        return moved += n;
    }
    CTO_HOST_DEVICE Derived operator-(Index n) const { return *this + -n; }
    CTO_HOST_DEVICE Offset operator-(const Position &other) const { return place - other.place; }
    CTO_HOST_DEVICE bool operator==(const Position &other) const { return place == other.place; }
    CTO_HOST_DEVICE bool operator!=(const Position &other) const { return place != other.place; }
};

struct Sink {
    template <class T> CTO_HOST_DEVICE void operator=(const T &) const {}
};

} // namespace detail

template <class T, class Offset = ptrdiff_t>
struct CountingInputIterator : detail::Position<CountingInputIterator<T, Offset>, T, Offset> {
    static_assert(std::is_integral<T>::value, "this iterator counts only in integers");

    CTO_HOST_DEVICE CountingInputIterator(T first) { this->place = first; }
    CTO_HOST_DEVICE T at(long index) const { return (T)index; }
};

template <class T, class Offset = ptrdiff_t>
struct ConstantInputIterator : detail::Position<ConstantInputIterator<T, Offset>, T, Offset> {
    T value;

    CTO_HOST_DEVICE ConstantInputIterator(T given, Offset offset = 0) : value(given) {
        this->place = offset;
    }
    CTO_HOST_DEVICE T at(long) const { return value; }
};

template <class T, class Function, class Input, class Offset = ptrdiff_t>
struct TransformInputIterator
    : detail::Position<TransformInputIterator<T, Function, Input, Offset>, T, Offset> {
    Input input;
    Function function;

    CTO_HOST_DEVICE TransformInputIterator(Input items, Function given)
        : input(items), function(given) {
        this->place = 0;
    }
    CTO_HOST_DEVICE T at(long index) const { return function(input[index]); }
    /* Two may have been made from different places of one input. */
    CTO_HOST_DEVICE Offset operator-(const TransformInputIterator &other) const {
        return input - other.input + this->place - other.place;
    }
    CTO_HOST_DEVICE TransformInputIterator operator-(long n) const { return *this + -n; }
    CTO_HOST_DEVICE bool operator==(const TransformInputIterator &other) const {
        return *this - other == 0;
    }
    CTO_HOST_DEVICE bool operator!=(const TransformInputIterator &other) const {
        return *this - other != 0;
    }
};

template <class Offset = ptrdiff_t>
struct DiscardOutputIterator
    : detail::Position<DiscardOutputIterator<Offset>, void, Offset, detail::Sink> {
    CTO_HOST_DEVICE DiscardOutputIterator(Offset offset = 0) { this->place = offset; }
    CTO_HOST_DEVICE detail::Sink at(long) const { return {}; }
};

} // namespace cub
#endif

#endif
