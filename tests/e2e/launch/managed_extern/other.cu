extern __managed__ int totals[2];

__global__ void scale() { totals[0] *= 10; }

void scale_elsewhere() { scale<<<1, 1>>>(); }
