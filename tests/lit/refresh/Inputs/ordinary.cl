#include "device/warp.h"

typedef struct {
    float2 at;
    int weight;
} Point;

__constant int primes[] = {2, 3, 5, 7};

float4 twice(float4 v) { return v + v; }

int fold(int4 v) { return v.x + 31 * v.y + 961 * v.z + 29791 * v.w; }

int fold_reals(float4 v) { return fold(convert_int4(v * 16)); }

kernel void ordinary(global int *all_results, global float *in) {
    local float tile[32];
    local int counter;
    const size_t id = get_global_id(0);
    const int lane = get_local_id(0);
    global int *out = all_results + 64 * id;
    if (lane == 0)
        counter = 0;
    tile[lane] = in[id];
    barrier(CLK_LOCAL_MEM_FENCE);
    // Nothing of warps.
    atomic_add(&counter, lane);
    atomic_max(all_results + 63, (int)id);
    atomic_inc(all_results + 62);
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    *out++ = counter + (int)(4 * tile[31 - lane]);
    *out++ = get_group_id(0) + 10 * get_num_groups(0) + 100 * get_global_size(0) + get_local_size(1);

    float4 a = vload4(id, in), b = (float4)(1.5f, in[id + 1], (float2)(-2.0f, 3.0f));
    *out++ = fold_reals(a * b - 2.0f);
    *out++ = fold_reals(twice(a).wzyx);
    a.xy = b.zw;
    a.odd += 1.0f;
    a.hi = a.lo.yx;
    *out++ = fold_reals(a);
    *out++ = fold(a < b);
    *out++ = fold_reals(a > b ? a : -b);
    *out++ = fold_reals(select(a, b, (int4)(-1, 0, 1, -5)));
    *out++ = any(a > 3.0f) + 2 * all(a > -9.0f);
    *out++ = 16 * dot(a, b);
    *out++ = fold_reals(cross(a, b));
    *out++ = fold_reals(clamp(a, -1.0f, 2.0f) + fmax(a, b) + fabs(b));
    *out++ = fold_reals(mix(a, b, 0.5f) + step(0.0f, b) + sign(a));
    *out++ = fold_reals(floor(a) + mad(a, b, a));
    *out++ = fold(as_int4(b) >> 20);
    *out++ = fold(convert_int4_rte(a));
    *out++ = fold(convert_int4(convert_uchar4_sat(b * 40.0f)));

    float3 c = vload3(id, in);
    float8 wide = (float8)(a, c, 1.0f);
    *out++ = fold_reals(wide.s7531) + sizeof c + vec_step(float8);
    float stored[4];
    vstore4(wide.even, 0, stored);
    *out++ = 4 * stored[lane % 4];

    const uint bits = (uint)id * 0x9e3779b9u;
    int4 n = (int4)(lane, -lane, (int)(bits >> 12), 7);
    n++;
    n <<= 33;
    *out++ = fold(n % 5 + (n & 12) + ~n / 3);
    *out++ = fold(!n + (n && (int4)(0, 1, 0, 1)));
    *out++ = fold(min(n, 9) + convert_int4(abs(n)) % 100);
    *out++ = bits << (lane + 20);
    *out++ = rotate(bits, (uint)lane) + popcount(bits) + clz(bits);
    *out++ = mul_hi(bits, bits) + mul24(lane, 77) + hadd(bits, ~0u);
    *out++ = add_sat((char)bits, (char)100) + sub_sat((uchar)lane, (uchar)9);
    *out++ = bitselect(bits, ~bits, 0xff0u) + abs_diff(lane, 12);
    const uchar4 bytes = as_uchar4(bits);
    *out++ = as_int(bytes.wzyx + (uchar4)(200));
    *out++ = upsample((short)lane, (ushort)bits);

    Point point = {(float2)(in[id], 2.0f), primes[lane % 4]};
    point.at *= (float)point.weight;
    *out++ = 4 * (point.at.x + point.at.y);
    ushort packed[2];
    vstore_half(in[id], 0, (half *)packed);
    *out++ = packed[0] + (int)(4 * vload_half(0, (half *)packed));
    *out++ = isless(in[id], 0.0f) + 2 * isnan(in[id]) + 4 * signbit(in[id]) + (lane > 3) * 8;
    float whole;
    *out++ = 4 * fract(in[id], &whole);
    *out++ = whole + sqrt(16.0f * lane * lane);
}
