// The tuning table: how long each tile of each path took on a few shapes. From those the planner
// predicts any shape. The table is the device's own if `cutover tune` has written one, and else the
// built-in one. It is read once, and never changes after that.
#ifndef CUTOVER_BLASLT_TILED_TUNING_H
#define CUTOVER_BLASLT_TILED_TUNING_H

#include "blaslt/opencl/tiled/tiled.h"

// Inputs of one kind multiply at one speed.
enum cto_input_kind {
    CTO_INPUTS_FP32,
    CTO_INPUTS_TF32,
    CTO_INPUTS_16_BIT,
    CTO_INPUTS_8_BIT,
    CTO_INPUTS_FP64,
    CTO_INPUTS_COMPLEX_FP64,
    CTO_INPUT_KINDS
};

extern const char *const cto_input_kind_names[CTO_INPUT_KINDS];

// The shapes that are timed: so many tiles for each compute unit, and so deep a k. Time bends
// upwards where the operands outgrow the cache, which two depths would miss.
enum { CTO_TIMED_DEPTHS = 3, CTO_TIMED_SHAPES = 2 * CTO_TIMED_DEPTHS };
static const int cto_timed_rounds[2] = {1, 8};
static const int cto_timed_depths[CTO_TIMED_DEPTHS] = {1024, 2048, 4096};

// What stands for the tile of a path that has none.
static const struct cto_tile cto_nominal_tile = {.name = "", .rows = 64, .columns = 64};

// The matmuls that are timed: with BIAS, with GELU_AUX_BIAS, and with BIAS on operands whose lines
// are aligned to only 16 bytes.
enum cto_trial { CTO_TRIAL_LIGHT, CTO_TRIAL_HEAVY, CTO_TRIAL_UNALIGNED, CTO_TRIALS };

struct cto_timing {
    const struct cto_matmul_path *path;
    int tile;
    enum cto_input_kind inputs;
    float microseconds[CTO_TRIALS][2][CTO_TIMED_DEPTHS]; // by rounds, then by depth
};

struct cto_tuning {
    struct cto_timing *timings; // in malloc'd memory
    size_t count;
    bool is_measured; // on this device
};

// Never fails: a table that cannot be used is reported, and the built-in one takes its place.
const struct cto_tuning *cto_tuning_get(void);

// The text of the built-in table, which was measured on an H100.
const char *cto_built_in_tuning(void);

// CUTOVER_TUNING, or else a file in the cache folder. False if there is neither, or no room.
bool cto_tuning_file(const struct cto_device *device, char *name, size_t size);

// Fills `tuning` and returns NULL, or returns what is wrong with the text. Timings of paths and
// tiles that this version lacks are left out.
const char *cto_tuning_parse(const char *text, const struct cto_device *device,
                             struct cto_tuning *tuning);

bool cto_tuning_has_path(const struct cto_tuning *tuning, const struct cto_matmul_path *path);

// Adds the built-in timings of each path that the table lacks, as that of an older version does.
void cto_tuning_complete(struct cto_tuning *tuning, const struct cto_device *device);

// The table as JSON, which the caller frees; NULL without memory.
char *cto_tuning_print(const struct cto_tuning *tuning, const struct cto_device *device);

const struct cto_tile *cto_timing_tile(const struct cto_timing *timing);

enum cto_input_kind cto_input_kind(const struct cto_matmul_path *path,
                                   const struct cto_matmul *matmul);

double cto_timing_predict(const struct cto_timing *timing, const struct cto_device *device,
                          int64_t tiles, int depth, enum cto_trial trial);

// The light trial's time if the tiles could be shared out evenly, which no split of k can beat.
double cto_timing_predict_even(const struct cto_timing *timing, const struct cto_device *device,
                               int64_t tiles, int depth);

#endif
