// Eigen's types of fixed size in a kernel, against the host's.
#include "both_sides.h"

#include <Eigen/Dense>

template <class Matrix> BOTH void put(Log &log, const Matrix &matrix) {
    const auto values = matrix.eval();
    for (int i = 0; i < values.size(); i++)
        log << llround(values(i) * 64);
}

BOTH void vectors(Log &log, int seed) {
    Eigen::Vector3f a(1, 2, seed), b = Eigen::Vector3f::Constant(0.5f);
    put(log, a.cross(b) + 2 * a);
    put(log, a.normalized() * a.dot(b));
    put(log, (a.array() * b.array()).abs().max(0.75f).matrix());
    a.head<2>() += b.tail<2>();
    log << llround(a.sum() * 64) << llround(a.maxCoeff() * 64);
}

BOTH void matrices(Log &log, int seed) {
    Eigen::Matrix3d m;
    m << 2, seed, 0, 1, 3, 1, 0, 1, 4;
    put(log, m * m.transpose() + Eigen::Matrix3d::Identity());
    put(log, m.inverse() * Eigen::Vector3d(1, 2, 3));
    float raw[4] = {1, 2, 3, 4};
    Eigen::Map<Eigen::Matrix2f> mapped(raw);
    mapped.col(1) -= m.block<2, 1>(0, 1).cast<float>();
    put(log, mapped);
    log << llround(m.determinant()) << llround(m.trace());
}

int main() {
    CHECK(vectors);
    CHECK(matrices);
}
