// The same model on the CPU, in double precision and one token at a time.
#pragma once

#include <cmath>

#include "model.h"

struct Reference {
    double loss;
    double aux[TOKENS][HIDDEN];
    Weights<double> gradients;
};

inline double gelu(double x) { return 0.5 * x * (1 + std::tanh(std::sqrt(2 / M_PI) * (x + 0.044715 * x * x * x))); }

// A central difference, so that it shares no formula with the code that it checks.
inline double gelu_slope(double x) { return (gelu(x + 1e-6) - gelu(x - 1e-6)) / 2e-6; }

inline void add_token(Reference &out, const Weights<float> &w, int position, int token, int target) {
    double mean = 0, variance = 0, unit[CHANNELS], normed[CHANNELS], hidden[HIDDEN], logits[VOCABULARY];
    for (double x : w.embedding[token]) mean += x / CHANNELS;
    for (double x : w.embedding[token]) variance += (x - mean) * (x - mean) / CHANNELS;
    double deviation = std::sqrt(variance + NORM_EPSILON), total = 0;
    for (int c = 0; c < CHANNELS; c++) {
        unit[c] = (w.embedding[token][c] - mean) / deviation;
        normed[c] = unit[c] * w.gain[c] + w.shift[c];
    }
    double *aux = out.aux[position];
    for (int h = 0; h < HIDDEN; h++) {
        aux[h] = w.up_bias[h];
        for (int c = 0; c < CHANNELS; c++) aux[h] += w.up[h][c] * normed[c];
        hidden[h] = gelu(aux[h]);
    }
    for (int v = 0; v < VOCABULARY; v++) {
        logits[v] = w.down_bias[v];
        for (int h = 0; h < HIDDEN; h++) logits[v] += w.down[v][h] * hidden[h];
        total += std::exp(logits[v]);
    }
    out.loss += (std::log(total) - logits[target]) / TOKENS;

    Weights<double> &g = out.gradients;
    double d_hidden[HIDDEN] = {}, d_normed[CHANNELS] = {}, d_mean = 0, d_spread = 0;
    for (int v = 0; v < VOCABULARY; v++) {
        double d_logit = (std::exp(logits[v]) / total - (v == target)) / TOKENS;
        g.down_bias[v] += d_logit;
        for (int h = 0; h < HIDDEN; h++) {
            g.down[v][h] += d_logit * hidden[h];
            d_hidden[h] += d_logit * w.down[v][h];
        }
    }
    for (int h = 0; h < HIDDEN; h++) {
        double d_aux = d_hidden[h] * gelu_slope(aux[h]);
        g.up_bias[h] += d_aux;
        for (int c = 0; c < CHANNELS; c++) {
            g.up[h][c] += d_aux * normed[c];
            d_normed[c] += d_aux * w.up[h][c];
        }
    }
    for (int c = 0; c < CHANNELS; c++) {
        g.gain[c] += d_normed[c] * unit[c];
        g.shift[c] += d_normed[c];
        d_mean += d_normed[c] * w.gain[c] / CHANNELS;
        d_spread += d_normed[c] * w.gain[c] * unit[c] / CHANNELS;
    }
    for (int c = 0; c < CHANNELS; c++)
        g.embedding[token][c] += (d_normed[c] * w.gain[c] - d_mean - unit[c] * d_spread) / deviation;
}

inline Reference reference_step(const Weights<float> &weights, const Batch &batch) {
    Reference out = {};
    for (int t = 0; t < TOKENS; t++) add_token(out, weights, t, batch.tokens[t], batch.targets[t]);
    return out;
}

inline double reference_adam(const Adam &adam, double weight, double gradient, double &first, double &second) {
    first += (1 - (double)adam.beta1) * (gradient - first);
    second += (1 - (double)adam.beta2) * (gradient * gradient - second);
    double spread = std::sqrt(second / (1 - std::pow((double)adam.beta2, adam.step)));
    return weight - adam.rate * first / (1 - std::pow((double)adam.beta1, adam.step)) / (spread + adam.epsilon);
}
