// The model: embedding, layer norm, a two-layer MLP with GELU, and softmax over the next token.
#pragma once

constexpr int VOCABULARY = 48, CHANNELS = 32, HIDDEN = 64, TOKENS = 40;
constexpr float NORM_EPSILON = 1e-5f;

// The parameters, and also their gradients and Adam's moments.
template <typename Real> struct Weights {
    Real embedding[VOCABULARY][CHANNELS];
    Real gain[CHANNELS], shift[CHANNELS];
    Real up[HIDDEN][CHANNELS], up_bias[HIDDEN];
    Real down[VOCABULARY][HIDDEN], down_bias[VOCABULARY];
};

constexpr int WEIGHT_COUNT = sizeof(Weights<float>) / sizeof(float);

struct Batch {
    int tokens[TOKENS], targets[TOKENS];
};

struct Adam {
    float rate, beta1, beta2, epsilon;
    int step;
};
