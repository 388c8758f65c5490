#pragma once

namespace shapes {

struct Box {
    int width, height;
    __host__ __device__ int area() const { return width * height; }
    __device__ int lane_area() const { return area() + threadIdx.x; }
};

// Named by host code, as a template argument.
__device__ inline int negate(int value) { return -value; }

template <int (*Function)(int)> __global__ void store(int *out, Box box) { *out = Function(box.lane_area()); }

}  // namespace shapes
