// Host code has no device library's types, so a trait there would miss a method that names one.
// RUN: %refused %s 2>&1 | FileCheck %s --implicit-check-not=error:
#include <cooperative_groups.h>

struct Mean {
    // CHECK: hidden_method.cu:[[#@LINE+1]]:{{.*}} error: a trait in host code may look for 'finish'{{.*}} [hidden-method]
    __device__ int finish(cooperative_groups::thread_block block) const { return block.size(); }
    __device__ int begin(cooperative_groups::thread_block block) const { return block.thread_rank(); }
};

struct Sum {
    // CHECK: hidden_method.cu:[[#@LINE+1]]:{{.*}} error: a trait in host code may look for 'Sum'{{.*}} [hidden-method]
    __device__ Sum(int, cooperative_groups::thread_block = cooperative_groups::this_thread_block()) {}
    // CHECK: hidden_method.cu:[[#@LINE+1]]:{{.*}} error: a trait in host code may look for 'operator*'{{.*}} [hidden-method]
    __device__ cooperative_groups::thread_block operator*() const { return cooperative_groups::this_thread_block(); }
    __device__ int operator+(cooperative_groups::thread_block block) const { return block.size(); }
};
// CHECK: hidden_method.cu:[[#@LINE+1]]:{{.*}} error: a trait in host code may look for 'group_of'{{.*}} [hidden-method]
__device__ cooperative_groups::thread_block group_of(Sum) { return cooperative_groups::this_thread_block(); }
template <class Op> auto has_group(Op *op) -> decltype(group_of(*op), 'y');
int has_group(...);
int sought = sizeof has_group((Sum *)0);

template <class Op> auto has_finish(int) -> decltype(&Op::finish, 'y');
template <class Op> int has_finish(long);
int main() { return sizeof has_finish<Mean>(0); }
