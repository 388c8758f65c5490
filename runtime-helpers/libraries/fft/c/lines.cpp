// It is C++ because only KISS FFT's C++ header has double precision in a packaged build.
#include "libraries/fft/c/lines.h"

#include <algorithm>
#include <kissfft/kissfft.hh>
#include <map>
#include <new>

namespace {

using Number = std::complex<double>;

// KISS FFT takes time in proportion to each prime factor.
bool has_large_factor(size_t length) {
    for (size_t factor = 2; factor < 48; factor++)
        while (length % factor == 0)
            length /= factor;
    return length > 1;
}

size_t padded_length(size_t length) {
    size_t padded = 1;
    while (padded < 2 * length - 1)
        padded *= 2;
    return padded;
}

// A forward transform of one length. With a large prime factor it is Bluestein's: a convolution
// with a chirp, done at a power of two.
class Line {
  public:
    explicit Line(size_t count)
        : length(count), size(has_large_factor(count) ? padded_length(count) : count),
          engine(size, false), spare(size) {
        if (size == length)
            return;
        for (size_t i = 0, square = 0; i < length; square = (square + 2 * i++ + 1) % (2 * length)) {
            chirp.push_back(std::polar(1.0, -M_PI * double(square) / double(length)));
            spare[i] = spare[(size - i) % size] = std::conj(chirp[i]) / double(size);
        }
        filter.resize(size);
        spectrum.resize(size);
        engine.transform(spare.data(), filter.data());
    }

    void transform(Number *values) {
        if (size == length) {
            std::copy_n(values, length, spare.data());
            engine.transform(spare.data(), values);
            return;
        }
        for (size_t i = 0; i < size; i++)
            spare[i] = i < length ? values[i] * chirp[i] : 0;
        engine.transform(spare.data(), spectrum.data());
        for (size_t i = 0; i < size; i++)
            spare[i] = std::conj(spectrum[i] * filter[i]);
        engine.transform(spare.data(), spectrum.data());
        for (size_t i = 0; i < length; i++)
            values[i] = std::conj(spectrum[i]) * chirp[i];
    }

  private:
    size_t length, size;
    kissfft<double> engine;
    std::vector<Number> spare, spectrum, chirp, filter;
};

// A thread keeps the last few, since the roots cost more than a transform.
Line &line_of(size_t length) {
    thread_local std::map<size_t, Line> lines;
    if (lines.size() >= 8 && !lines.count(length))
        lines.clear();
    return lines.try_emplace(length, length).first->second;
}

// Neighbouring lines are taken together, so that each cache line is read once. The inverse is the
// forward transform, read backwards.
void transform_group(Number *first, size_t count, size_t length, size_t inner, bool is_inverse) {
    thread_local std::vector<Number> group;
    group.resize(count * length);
    for (size_t i = 0; i < length; i++)
        for (size_t line = 0; line < count; line++)
            group[line * length + i] = first[i * inner + line];
    for (size_t line = 0; line < count; line++)
        line_of(length).transform(&group[line * length]);
    for (size_t i = 0; i < length; i++)
        for (size_t line = 0; line < count; line++)
            first[i * inner + line] = group[line * length + (is_inverse && i ? length - i : i)];
}

} // namespace

bool cto_fft_lines(double *pairs, size_t outer, size_t length, size_t inner, bool is_inverse) {
    constexpr size_t together = 8;
    const size_t groups = (inner + together - 1) / together;
    bool has_memory = true;
#pragma omp parallel for reduction(&& : has_memory) if (outer * length * inner > 8192)
    for (size_t i = 0; i < outer * groups; i++) {
        const size_t start = i % groups * together;
        try {
            transform_group(reinterpret_cast<Number *>(pairs) + i / groups * length * inner + start,
                            std::min(together, inner - start), length, inner, is_inverse);
        } catch (const std::bad_alloc &) {
            has_memory = false;
        }
    }
    return has_memory;
}
