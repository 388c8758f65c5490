// printf with strings from every memory, formats and widths that are known only at run time, and
// whole lines from many threads.
#include <cstdio>
__device__ char title[] = "global";
__constant__ char motto[] = "constant";
struct Names { const char *first, *second; };

__global__ void sources(const char *format, int width, int choice) {
    __shared__ char common[8];
    char own[4] = {'o', 'w', 'n', char('!' + choice)};
    for (int i = 0; i < 7; i++) common[i] = "shared"[i];
    printf("%s %s %s %.3s %s|\n", title, motto, common, own, choice ? common : "a literal");
    printf("[%*s] [%-*s] [%.2s] 100%%\n", width, title, width, title, motto);
    const int count = printf(format, -3, 1ULL << 40, 2.5f, 'c', 1e100);
    printf("%d arguments, %*d, %#x, %hd\n", count, width, 42, 255, (short)-2);
}

__global__ void remember(Names *names) { *names = Names{"even", "odd"}; }
__global__ void lines(const Names *names) { printf("a %s line, %s\n", names->first, names->second); }

int main() {
    const char text[] = "%+05d %llu %8.3f %c %g\n";
    char *format; Names *names;
    cudaMalloc(&format, sizeof text); cudaMalloc(&names, sizeof *names);
    cudaMemcpy(format, text, sizeof text, cudaMemcpyHostToDevice);
    sources<<<1, 1>>>(format, 9, 0);
    remember<<<1, 1>>>(names);
    lines<<<2, 4>>>(names);
    printf("status %d\n", cudaDeviceSynchronize());
}
