// A constructor that keeps its head does not name one that has gone.
// RUN: %migrate %s %quietly
// RUN: c++ -fsyntax-only -I %build/include %t/kept_constructors.cpp
struct Part {
    int value;
    __device__ explicit Part(int first) : value(first + threadIdx.x) {}
};
template <class T> struct Whole {
    T part;
    __device__ Whole() : Whole(9) {}
    __device__ explicit Whole(int first) : part(first) {}
};
struct Owner {
    Whole<Part> whole{};
    Part spare = Part(2);
};
__global__ void build(int *out) { *out = Owner().whole.part.value; }
