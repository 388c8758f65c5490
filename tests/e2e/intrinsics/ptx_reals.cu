// PTX on reals: roundings, .ftz and .sat, comparisons and conversions.
#include "ptx_operands.cuh"

// All that an approximate function promises exactly.
__device__ int kind(float value) { return isnan(value) ? 0 : isinf(value) ? 1 : value == 0 ? 2 : 3; }

#define EXPRESSIONS(X) \
    X(F("abs.ftz.f32 %0, %1;", FLOATS)) \
    X(F("neg.ftz.f32 %0, %1;", FLOATS)) \
    X(F("rcp.rn.f32 %0, %1;", FLOATS)) \
    X(F("rcp.rz.ftz.f32 %0, %1;", FLOATS)) \
    X(F("sqrt.rn.ftz.f32 %0, %1;", FLOATS)) \
    X(F("sqrt.rp.f32 %0, %1;", FLOATS)) \
    X(F("add.ftz.f32 %0, %1, %2;", FLOATS)) \
    X(F("sub.rn.ftz.f32 %0, %1, %2;", FLOATS)) \
    X(F("mul.ftz.f32 %0, %1, %2;", FLOATS)) \
    X(F("mul.rz.ftz.f32 %0, %1, %2;", FLOATS)) \
    X(F("add.rm.f32 %0, %1, %2;", FLOATS)) \
    X(F("add.sat.f32 %0, %1, %2;", FLOATS)) \
    X(F("mul.rp.sat.f32 %0, %1, %2;", FLOATS)) \
    X(F("div.rn.ftz.f32 %0, %1, %2;", FLOATS)) \
    X(F("div.rm.f32 %0, %1, %2;", FLOATS)) \
    X(F("min.f32 %0, %1, %2;", FLOATS)) \
    X(F("max.f32 %0, %1, %2;", FLOATS)) \
    X(F("min.ftz.f32 %0, %1, %2;", FLOATS)) \
    X(F("max.NaN.f32 %0, %1, %2;", FLOATS)) \
    X(F("copysign.f32 %0, %1, %2;", FLOATS)) \
    X(F("fma.rn.ftz.f32 %0, %1, %2, %3;", FLOATS)) \
    X(F("fma.rz.f32 %0, %1, %2, %3;", FLOATS)) \
    X(F("fma.rn.sat.f32 %0, %1, %2, %3;", FLOATS)) \
    X(F("mad.rp.f32 %0, %1, %2, %3;", FLOATS)) \
    X(F("slct.f32.f32 %0, %1, %2, %3;", FLOATS)) \
    X(D("rcp.rn.f64 %0, %1;", DOUBLES)) \
    X(D("sqrt.rm.f64 %0, %1;", DOUBLES)) \
    X(D("add.rz.f64 %0, %1, %2;", DOUBLES)) \
    X(D("mul.rp.f64 %0, %1, %2;", DOUBLES)) \
    X(D("min.f64 %0, %1, %2;", DOUBLES)) \
    X(D("max.f64 %0, %1, %2;", DOUBLES)) \
    X(D("fma.rm.f64 %0, %1, %2, %3;", DOUBLES)) \
    X(W("{ .reg .pred p; setp.ne.f32 p, %1, %2; selp.u32 %0, 1, 0, p; }", FLOATS)) \
    X(W("{ .reg .pred p; setp.equ.f32 p, %1, %2; selp.u32 %0, 1, 0, p; }", FLOATS)) \
    X(W("{ .reg .pred p; setp.neu.f32 p, %1, %2; selp.u32 %0, 1, 0, p; }", FLOATS)) \
    X(W("{ .reg .pred p; setp.ltu.f32 p, %1, %2; selp.u32 %0, 1, 0, p; }", FLOATS)) \
    X(W("{ .reg .pred p; setp.geu.f32 p, %1, %2; selp.u32 %0, 1, 0, p; }", FLOATS)) \
    X(W("{ .reg .pred p; setp.num.f32 p, %1, %2; selp.u32 %0, 1, 0, p; }", FLOATS)) \
    X(W("{ .reg .pred p; setp.nan.f32 p, %1, %2; selp.u32 %0, 1, 0, p; }", FLOATS)) \
    X(W("{ .reg .pred p; setp.eq.ftz.f32 p, %1, %2; selp.u32 %0, 1, 0, p; }", FLOATS)) \
    X(W("{ .reg .pred p; testp.finite.f32 p, %1; selp.u32 %0, 1, 0, p; }", FLOATS)) \
    X(W("{ .reg .pred p; testp.infinite.f32 p, %1; selp.u32 %0, 1, 0, p; }", FLOATS)) \
    X(W("{ .reg .pred p; testp.number.f32 p, %1; selp.u32 %0, 1, 0, p; }", FLOATS)) \
    X(W("{ .reg .pred p; testp.notanumber.f32 p, %1; selp.u32 %0, 1, 0, p; }", FLOATS)) \
    X(W("{ .reg .pred p; testp.normal.f32 p, %1; selp.u32 %0, 1, 0, p; }", FLOATS)) \
    X(W("{ .reg .pred p; testp.subnormal.f32 p, %1; selp.u32 %0, 1, 0, p; }", FLOATS)) \
    X(F("set.gt.f32.f32 %0, %1, %2;", FLOATS)) \
    X(kind(F("ex2.approx.ftz.f32 %0, %1;", FLOATS))) \
    X(kind(F("lg2.approx.ftz.f32 %0, %1;", FLOATS))) \
    X(kind(F("rcp.approx.ftz.f32 %0, %1;", FLOATS))) \
    X(kind(F("rsqrt.approx.ftz.f32 %0, %1;", FLOATS))) \
    X(kind(F("sqrt.approx.ftz.f32 %0, %1;", FLOATS))) \
    X(W("cvt.rni.s32.f32 %0, %1;", FLOATS)) \
    X(W("cvt.rzi.u32.f32 %0, %1;", FLOATS)) \
    X(W("cvt.rmi.ftz.s32.f32 %0, %1;", FLOATS)) \
    X(W("cvt.rpi.s32.f32 %0, %1;", FLOATS)) \
    X(W("cvt.rni.sat.s8.f32 %0, %1;", FLOATS)) \
    X(W("cvt.rzi.u8.f32 %0, %1;", FLOATS)) \
    X(W("cvt.rni.s16.f32 %0, %1;", FLOATS)) \
    X(W("cvt.rna.tf32.f32 %0, %1;", FLOATS)) \
    X(L("cvt.rni.s64.f32 %0, %1;", FLOATS)) \
    X(L("cvt.rpi.u64.f32 %0, %1;", FLOATS)) \
    X(W("cvt.rmi.s32.f64 %0, %1;", DOUBLES)) \
    X(W("cvt.rni.u32.f64 %0, %1;", DOUBLES)) \
    X(L("cvt.rzi.s64.f64 %0, %1;", DOUBLES)) \
    X(F("cvt.rni.f32.f32 %0, %1;", FLOATS)) \
    X(F("cvt.rzi.f32.f32 %0, %1;", FLOATS)) \
    X(F("cvt.rmi.f32.f32 %0, %1;", FLOATS)) \
    X(F("cvt.rpi.ftz.f32.f32 %0, %1;", FLOATS)) \
    X(F("cvt.sat.f32.f32 %0, %1;", FLOATS)) \
    X(F("cvt.ftz.f32.f32 %0, %1;", FLOATS)) \
    X(D("cvt.rni.f64.f64 %0, %1;", DOUBLES)) \
    X(D("cvt.f64.f32 %0, %1;", FLOATS)) \
    X(D("cvt.ftz.f64.f32 %0, %1;", FLOATS)) \
    X(F("cvt.rn.f32.f64 %0, %1;", DOUBLES)) \
    X(F("cvt.rz.f32.f64 %0, %1;", DOUBLES)) \
    X(F("cvt.rp.ftz.f32.f64 %0, %1;", DOUBLES)) \
    X(F("cvt.rn.f32.s32 %0, %1;", WORDS)) \
    X(F("cvt.rz.f32.u32 %0, %1;", WORDS)) \
    X(F("cvt.rn.f32.s8 %0, %1;", WORDS)) \
    X(F("cvt.rm.f32.s64 %0, %1;", LONGS)) \
    X(D("cvt.rp.f64.u64 %0, %1;", LONGS)) \
    X(D("cvt.rz.f64.s32 %0, %1;", WORDS)) \
    X(H("cvt.rz.f16.f32 %0, %1;", FLOATS)) \
    X(H("cvt.rm.f16.f32 %0, %1;", FLOATS)) \
    X(H("cvt.rn.sat.f16.f32 %0, %1;", FLOATS)) \
    X(H("cvt.rn.relu.f16.f32 %0, %1;", FLOATS)) \
    X(H("cvt.rn.satfinite.f16.f32 %0, %1;", FLOATS)) \
    X(H("cvt.rz.bf16.f32 %0, %1;", FLOATS)) \
    X(H("cvt.rn.relu.bf16.f32 %0, %1;", FLOATS)) \
    X(H("cvt.rn.f16.f64 %0, %1;", DOUBLES)) \
    X(H("cvt.rn.f16.s32 %0, %1;", WORDS)) \
    X(H("cvt.rz.f16.u32 %0, %1;", WORDS)) \
    X(W("cvt.rni.s32.f16 %0, %1;", SHORTS)) \
    X(W("cvt.rn.f16x2.e4m3x2 %0, %1;", SHORTS)) \
    X(W("cvt.rn.f16x2.e5m2x2 %0, %1;", SHORTS)) \
    X(H("cvt.rmi.f16.f16 %0, %1;", SHORTS)) \
    X(W("cvt.rz.f16x2.f32 %0, %1, %2;", FLOATS)) \
    X(W("cvt.rn.relu.f16x2.f32 %0, %1, %2;", FLOATS)) \
    X(W("cvt.rz.bf16x2.f32 %0, %1, %2;", FLOATS)) \
    X(H("cvt.rn.satfinite.e4m3x2.f32 %0, %1, %2;", FLOATS)) \
    X(H("cvt.rn.satfinite.e5m2x2.f32 %0, %1, %2;", FLOATS)) \
    X(H("add.f16 %0, %1, %2;", SHORTS)) \
    X(H("mul.rn.f16 %0, %1, %2;", SHORTS)) \
    X(H("sub.bf16 %0, %1, %2;", SHORTS)) \
    X(H("min.f16 %0, %1, %2;", SHORTS)) \
    X(H("max.bf16 %0, %1, %2;", SHORTS)) \
    X(H("fma.rn.f16 %0, %1, %2, %3;", SHORTS)) \
    X(H("fma.rn.bf16 %0, %1, %2, %3;", SHORTS)) \
    X(W("min.f16x2 %0, %1, %2;", WORDS)) \
    X(W("max.f16x2 %0, %1, %2;", WORDS)) \
    X(W("max.bf16x2 %0, %1, %2;", WORDS)) \
    X(W("set.lt.u32.f16x2 %0, %1, %2;", WORDS)) \
    X(W("neg.f16x2 %0, %1;", WORDS)) \
    X(W("abs.bf16x2 %0, %1;", WORDS)) \
    X(W("{ .reg .pred p; setp.gt.f16 p, %1, %2; selp.u32 %0, 1, 0, p; }", SHORTS))

#include "sweep.cuh"
