// Thrust as programs mostly use it: vectors, functors, lambdas, fancy iterators and a stream.
#include <cstdio>
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/gather.h>
#include <thrust/host_vector.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <thrust/transform.h>
#include <thrust/transform_reduce.h>

struct Scramble {
    int modulus;
    __device__ int operator()(int x) const { return x * 7 % modulus; }
};

struct Product {
    template <class Pair> __host__ __device__ float operator()(const Pair &pair) const {
        return thrust::get<0>(pair) * thrust::get<1>(pair);
    }
};

// It is trivial to copy, and not to build.
struct Point {
    float x = 1, y = 2;
};

template <class Vector> void show(const char *name, const Vector &vector, size_t count) {
    thrust::host_vector<typename Vector::value_type> host = vector;
    printf("%s", name);
    for (size_t i = 0; i < count; i++)
        printf(" %g", (double)host[i]);
    printf("\n");
}

int main() {
    const int n = 12;
    auto scrambled = thrust::make_transform_iterator(thrust::counting_iterator<int>(0), Scramble{5});
    thrust::device_vector<int> keys(scrambled, scrambled + n), other(n);
    thrust::device_vector<float> values(n), totals(n);
    const float step = 0.5f;
    thrust::transform(thrust::counting_iterator<int>(0), thrust::counting_iterator<int>(n), values.begin(),
                      [=] __device__(int i) { return step * i; });
    values[3] = 9;
    thrust::sort_by_key(keys.begin(), keys.end(), values.begin());
    show("keys", keys, n);
    show("values", values, n);
    printf("sum %g, last %g\n", thrust::reduce(values.begin(), values.end()), (float)values.back());

    auto pairs = thrust::make_zip_iterator(keys.begin(), values.begin());
    printf("dot %g\n", thrust::transform_reduce(pairs, pairs + n, Product(), 0.0f, thrust::plus<float>()));
    auto ends = thrust::reduce_by_key(keys.begin(), keys.end(), values.begin(), other.begin(), totals.begin());
    show("totals", totals, ends.second - totals.begin());

    cudaStream_t stream;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    int *raw = thrust::raw_pointer_cast(keys.data());
    thrust::exclusive_scan(thrust::cuda::par.on(stream), raw, raw + n, raw, 1);
    show("scan", keys, n);
    auto end = thrust::copy_if(thrust::device, raw, raw + n, other.begin(),
                               [] __host__ __device__(int x) { return x < 12 && x % 2 == 1; });
    show("odd", other, end - other.begin());
    thrust::gather(other.begin(), end, values.begin(), totals.begin());
    show("gathered", totals, end - other.begin());

    const thrust::device_vector<Point> points(3), copies = points;
    printf("point %g\n", Point(copies[2]).y);
}
