/* The draws of cuRAND's host API, which the kernels and the host's generators share.
 *
 * A generator has a fixed number of lanes, each a subsequence with a few words of state. It deals
 * its draws out to them in turn. A draw makes one number, or two normal ones, or four of Philox's.
 *
 * The includer has cuRAND's header for kernels, under CUDA's name or ours. */
#ifndef CUTOVER_LIBRARIES_RAND_CUDA_DRAWS_H
#define CUTOVER_LIBRARIES_RAND_CUDA_DRAWS_H

/* The kernels, in the order of the kinds and forms. */
// clang-format off
#define RAND_KIND(seeding, drawing, kind)                                      \
    seeding(kind) drawing(kind, UNIFORM) drawing(kind, NORMAL)                 \
    drawing(kind, UNIFORM_DOUBLE) drawing(kind, NORMAL_DOUBLE) drawing(kind, POISSON)
#define RAND_KERNELS(...) \
    RAND_KIND(__VA_ARGS__, XORWOW) RAND_KIND(__VA_ARGS__, PHILOX) RAND_KIND(__VA_ARGS__, MRG)
// clang-format on

enum { KIND_XORWOW, KIND_PHILOX, KIND_MRG, KIND_COUNT };
enum {
    FORM_UNIFORM,
    FORM_NORMAL,
    FORM_UNIFORM_DOUBLE,
    FORM_NORMAL_DOUBLE,
    FORM_POISSON,
    FORM_COUNT
};
enum {
    LANE_WORDS = 6,
    MOST_DRAW_WORDS = 8,
    LANE_RUN = 32,    /* the lanes that a thread seeds, or on a CPU draws from */
    XORWOW_SHARES = 8 /* the threads of a lane on a GPU */
};

typedef struct draw_work {
    unsigned long long seed, draws, count; /* of numbers */
    unsigned long long mean, spread;       /* the bits of two floats, or of two doubles */
    unsigned lanes, first_lane;
    unsigned skipped; /* the numbers of the first draw that an earlier call took */
    int is_raw, is_log;
    int form, bits; /* for Sobol, whose one kernel takes every form, in 32 or 64 bits */
} draw_work;

/* `offset` counts draws. XORWOW's words are its five, and then its counter. */
CTO_INLINE void seed_lanes(int kind, unsigned *states, unsigned first, unsigned lanes,
                           unsigned long long seed, unsigned long long offset) {
    unsigned state[LANE_WORDS] = {0};
    if (kind == KIND_XORWOW) {
        cto_xorwow_seed(state, state + CTO_XORWOW_WORDS, seed);
        cto_xorwow_skip_sequences(state, first);
        cto_xorwow_skip(state, state + CTO_XORWOW_WORDS, offset / lanes);
    } else if (kind == KIND_MRG) {
        cto_mrg_seed(state, state + 3, seed);
        cto_mrg_skip(state, state + 3, first, CTO_MRG_SUBSEQUENCES);
        cto_mrg_skip(state, state + 3, offset / lanes, CTO_MRG_NUMBERS);
    }
    for (unsigned lane = first; lane < first + LANE_RUN; lane++) {
        unsigned *own = states + (size_t)lane * LANE_WORDS;
        const int is_ahead = lane < offset % lanes;
        for (int i = 0; i < LANE_WORDS; i++)
            own[i] = state[i];
        if (kind == KIND_XORWOW) {
            cto_xorwow_skip(own, own + CTO_XORWOW_WORDS, is_ahead);
            cto_xorwow_skip_sequences(state, 1);
        } else if (kind == KIND_MRG) {
            cto_mrg_skip(own, own + 3, is_ahead, CTO_MRG_NUMBERS);
            cto_mrg_skip(state, state + 3, 1, CTO_MRG_SUBSEQUENCES);
        } else {
            const uint2 counter = cto_halves_of(offset / lanes + is_ahead);
            own[0] = counter.x;
            own[1] = counter.y;
        }
    }
}

CTO_INLINE int is_normal(int form) { return form == FORM_NORMAL || form == FORM_NORMAL_DOUBLE; }

CTO_INLINE int is_double(int form) {
    return form == FORM_UNIFORM_DOUBLE || form == FORM_NORMAL_DOUBLE;
}

CTO_INLINE int numbers_of_draw(int kind, int form) {
    return kind == KIND_PHILOX ? 4 : is_normal(form) ? 2 : 1;
}

CTO_INLINE int words_of_number(int kind, int form) {
    return kind != KIND_MRG && is_double(form) ? 2 : 1;
}

/* Philox moves on only when the last number of a draw is taken. */
CTO_INLINE void take_words(int kind, int form, const draw_work *work, unsigned long long draw,
                           unsigned lane, unsigned *state, unsigned *words) {
    const int count = numbers_of_draw(kind, form) * words_of_number(kind, form);
    if (kind != KIND_PHILOX) {
        for (int i = 0; i < count; i++)
            words[i] = kind == KIND_MRG ? cto_mrg_step(state, state + 3)
                                        : cto_xorwow_next(state, state + CTO_XORWOW_WORDS);
        return;
    }
    uint2 counter = make_uint2(state[0], state[1]);
    for (int i = 0; i < count; i += 4) {
        const uint4 four =
            cto_philox(make_uint4(counter.x, counter.y, lane, 0), cto_halves_of(work->seed));
        words[i] = four.x;
        words[i + 1] = four.y;
        words[i + 2] = four.z;
        words[i + 3] = four.w;
        counter.y += ++counter.x == 0;
    }
    if (4 * (draw + 1) <= work->skipped + work->count) {
        state[0] = counter.x;
        state[1] = counter.y;
    }
}

/* A place before the output wraps around, and so is past its end too. */
CTO_INLINE unsigned long long place_of(int kind, int form, const draw_work *work,
                                       unsigned long long draw, int i) {
    return draw * numbers_of_draw(kind, form) + i - work->skipped;
}

CTO_INLINE double double_of(unsigned long long bits) {
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* These take a number of the standard normal distribution. */
CTO_INLINE float shaped_float(const draw_work *work, float standard) {
    float mean, spread;
    memcpy(&mean, &work->mean, sizeof mean);
    memcpy(&spread, &work->spread, sizeof spread);
    const float number = fmaf(spread, standard, mean);
    return work->is_log ? expf(number) : number;
}

CTO_INLINE double shaped_double(const draw_work *work, double standard) {
    const double number = double_of(work->mean) + double_of(work->spread) * standard;
    return work->is_log ? exp(number) : number;
}

CTO_INLINE void store_normals(const draw_work *work, float2 pair, float *output,
                              unsigned long long place) {
    for (int i = 0; i < 2; i++)
        if (place + i < work->count)
            output[place + i] = shaped_float(work, i ? pair.y : pair.x);
}

#define IS_SINGLE(kind, form) ((kind) != KIND_MRG && (form) <= FORM_NORMAL)

/* These make a draw's numbers from its words. The first serves if IS_SINGLE, and has no double in
 * it. */
CTO_INLINE void store_single(int kind, int form, const draw_work *work, unsigned long long draw,
                             const unsigned *words, void *output) {
    for (int i = 0; i < numbers_of_draw(kind, form); i += 1 + is_normal(form)) {
        const unsigned long long place = place_of(kind, form, work, draw, i);
        if (form == FORM_NORMAL)
            store_normals(work, cto_normal_pair_from(words[i], words[i + 1]), (float *)output,
                          place);
        else if (place < work->count && work->is_raw)
            ((unsigned *)output)[place] = words[i];
        else if (place < work->count)
            ((float *)output)[place] = cto_uniform_from(words[i]);
    }
}

CTO_INLINE double uniform_at(int kind, int form, const unsigned *words, int i) {
    return kind == KIND_MRG       ? cto_mrg_uniform_from(words[i])
           : form == FORM_POISSON ? cto_centre_of(words[i])
                                  : cto_uniform_double_from(words[i + i], words[i + i + 1]);
}

CTO_INLINE void store_double(int kind, int form, const draw_work *work, unsigned long long draw,
                             const unsigned *words, void *output) {
    for (int i = 0; i < numbers_of_draw(kind, form); i += 1 + is_normal(form)) {
        const unsigned long long place = place_of(kind, form, work, draw, i);
        const double uniform = uniform_at(kind, form, words, i);
        if (form == FORM_NORMAL) {
            store_normals(
                work, cto_box_muller((float)uniform, (float)uniform_at(kind, form, words, i + 1)),
                (float *)output, place);
        } else if (form == FORM_NORMAL_DOUBLE) {
            const double2 pair =
                cto_box_muller_double(uniform, uniform_at(kind, form, words, i + 1));
            for (int j = 0; j < 2; j++)
                if (place + j < work->count)
                    ((double *)output)[place + j] = shaped_double(work, j ? pair.y : pair.x);
        } else if (place >= work->count) {
            continue;
        } else if (form == FORM_UNIFORM_DOUBLE) {
            ((double *)output)[place] = uniform;
        } else if (form == FORM_POISSON) {
            ((unsigned *)output)[place] = cto_poisson_from(uniform, double_of(work->mean));
        } else if (work->is_raw) {
            ((unsigned *)output)[place] = cto_mrg_bits_from(words[i]);
        } else {
            ((float *)output)[place] = (float)uniform;
        }
    }
}

#endif
