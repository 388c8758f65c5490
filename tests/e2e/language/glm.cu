// glm's vectors, matrices and quaternions in a kernel, against the host's.
#include "both_sides.h"

#include <cuda.h>
#define GLM_FORCE_CUDA
#include <glm/glm.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

template <class Vector> BOTH void put(Log &log, const Vector &vector) {
    for (int i = 0; i < vector.length(); i++)
        log << llround(vector[i] * 64);
}

BOTH void vectors(Log &log, int seed) {
    glm::vec3 a(1, 2, seed), b(glm::vec2(0.5f), -3);
    put(log, glm::cross(a, b) + 2.0f * a);
    put(log, glm::normalize(a) * glm::dot(a, b));
    put(log, glm::mix(a, b, 0.25f));
    put(log, glm::clamp(glm::reflect(a, glm::vec3(0, 1, 0)), -1.0f, 1.0f));
    put(log, glm::ivec3(glm::floor(b)) % 2 + glm::ivec3(glm::lessThan(a, b)));
    put(log, glm::max(glm::abs(b), glm::sqrt(a)));
    a += b, a.z *= a.r;
    put(log, glm::dvec4(a, glm::length(b)));
}

BOTH void matrices(Log &log, int seed) {
    glm::mat4 model = glm::translate(glm::mat4(1), glm::vec3(1, seed, 3));
    model = glm::scale(glm::rotate(model, glm::radians(30.0f), glm::vec3(0, 0, 1)), glm::vec3(2));
    put(log, model * glm::vec4(1, 2, 3, 1));
    put(log, (glm::inverse(model) * glm::transpose(model))[seed]);
    log << llround(glm::determinant(glm::mat3(model)));
    const glm::quat turn = glm::angleAxis(0.5f * seed, glm::vec3(0, 1, 0));
    put(log, turn * glm::vec3(1, 0, 2));
    put(log, glm::mat3_cast(glm::conjugate(turn) * glm::quat(0, 1, 0, 0))[2]);
}

int main() {
    CHECK(vectors);
    CHECK(matrices);
}
