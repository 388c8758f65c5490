// nvcc takes a launch whose chevrons an editor has spaced out.
// RUN: %migrate %s %quietly
// RUN: c++ -fsyntax-only -I %build/include %t/spaced_chevrons.cpp
__global__ void nothing(int) {}
void launch() { nothing << <1, (64 >> 1) >> > (3); }
