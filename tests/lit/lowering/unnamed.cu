// A struct with no name is named after what has that type.
// RUN: %migrate %s %quietly
// RUN: %show %t/unnamed.cl | FileCheck %s

struct View { struct { int low, high; } bounds; };

// CHECK: bounds_type bounds;
// CHECK: bits_type bits;
__global__ void widen(View *view) {
    union { int whole; float real; } bits;
    bits.whole = view->bounds.low;
    view->bounds.high = bits.real > 0;
}
