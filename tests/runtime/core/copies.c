/* Seeded random copies and fills between device, pinned and ordinary memory. A model on the host
 * does the same, and every byte is compared, so a stray write shows. */
#include "support.h"

enum { SIZE = 1 << 14, HALF = SIZE / 2, ROUNDS = 300 };
enum { DEVICE, OTHER_DEVICE, PINNED, PAGEABLE, AREA_COUNT };

static struct area {
    unsigned char *memory;
    unsigned char model[SIZE];
} areas[AREA_COUNT];

static size_t random_below(size_t limit) {
    static unsigned long long state = 1;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (state >> 33) % limit;
}

/* A box in one half of an area, so that the two sides of a copy never overlap. */
struct box {
    struct area *area;
    size_t start;
    struct ctoPitchedPtr volume;
    struct ctoPos position;
};

static struct box random_box(struct area *area, size_t half, struct ctoExtent extent, size_t unit) {
    struct box box = {area,
                      half * HALF + unit * random_below(40),
                      {0},
                      {unit * random_below(2), random_below(2), random_below(2)}};
    size_t pitch = box.position.x + extent.width + unit * random_below(2);
    box.volume = make_ctoPitchedPtr(area->memory + box.start, pitch, pitch,
                                    box.position.y + extent.height + random_below(2));
    return box;
}

static unsigned char *model_row(const struct box *box, size_t y, size_t z) {
    size_t row = (box->position.z + z) * box->volume.ysize + box->position.y + y;
    return box->area->model + box->start + row * box->volume.pitch + box->position.x;
}

static void random_operation(ctoStream_t stream) {
    size_t unit = (size_t)1 << 2 * random_below(3), half = random_below(2);
    struct ctoExtent extent = {unit * (1 + random_below(128 / unit)), 1 + random_below(5),
                               1 + random_below(3)};
    struct box to = random_box(&areas[random_below(AREA_COUNT)], half, extent, unit);
    struct box from = random_box(&areas[random_below(AREA_COUNT)], 1 - half, extent, unit);
    bool is_fill = to.area != &areas[PAGEABLE] && random_below(3) == 0, is_async = random_below(2);
    int value = (int)random_below(1000);
    struct ctoMemcpy3DParms copy = {.srcPos = from.position,
                                    .srcPtr = from.volume,
                                    .dstPos = to.position,
                                    .dstPtr = to.volume,
                                    .extent = extent,
                                    .kind = ctoMemcpyDefault};
    if (is_fill) {
        to.position = make_ctoPos(0, 0, 0);
        REQUIRE_SUCCESS(is_async ? ctoMemset3DAsync(to.volume, value, extent, stream)
                                 : ctoMemset3D(to.volume, value, extent));
    } else {
        REQUIRE_SUCCESS(is_async ? ctoMemcpy3DAsync(&copy, stream) : ctoMemcpy3D(&copy));
    }
    for (size_t z = 0; z < extent.depth; z++)
        for (size_t y = 0; y < extent.height; y++)
            for (size_t x = 0; x < extent.width; x++)
                model_row(&to, y, z)[x] =
                    is_fill ? (unsigned char)value : model_row(&from, y, z)[x];
}

static void check_areas(void) {
    static unsigned char actual[SIZE];
    for (size_t i = 0; i < AREA_COUNT; i++) {
        REQUIRE_SUCCESS(ctoMemcpy(actual, areas[i].memory, SIZE, ctoMemcpyDefault));
        REQUIRE_EQUAL(memcmp(actual, areas[i].model, SIZE), 0);
    }
}

static void create_areas(void) {
    static unsigned char pageable[SIZE];
    REQUIRE_SUCCESS(ctoMalloc((void **)&areas[DEVICE].memory, SIZE));
    REQUIRE_SUCCESS(ctoMalloc((void **)&areas[OTHER_DEVICE].memory, SIZE));
    REQUIRE_SUCCESS(ctoMallocHost((void **)&areas[PINNED].memory, SIZE));
    areas[PAGEABLE].memory = pageable;
    for (size_t i = 0; i < AREA_COUNT; i++) {
        for (size_t j = 0; j < SIZE; j++)
            areas[i].model[j] = (unsigned char)random_below(256);
        REQUIRE_SUCCESS(ctoMemcpy(areas[i].memory, areas[i].model, SIZE, ctoMemcpyDefault));
    }
}

static void test_refused_calls_write_nothing(void) {
    unsigned char *device = areas[DEVICE].memory, *host = areas[PAGEABLE].memory;
    REQUIRE_REFUSED(ctoMemcpy(device + 1, host, SIZE, ctoMemcpyHostToDevice), ctoErrorInvalidValue);
    REQUIRE_REFUSED(ctoMemcpy(host, device + 1, SIZE, ctoMemcpyDeviceToHost), ctoErrorInvalidValue);
    REQUIRE_REFUSED(ctoMemcpy(host, device, 4, ctoMemcpyHostToDevice), ctoErrorInvalidValue);
    REQUIRE_REFUSED(ctoMemcpy(device, NULL, 4, ctoMemcpyHostToDevice), ctoErrorInvalidValue);
    REQUIRE_REFUSED(ctoMemcpy(device, host, 4, (enum ctoMemcpyKind)7),
                    ctoErrorInvalidMemcpyDirection);
    REQUIRE_REFUSED(ctoMemcpy2D(device, 8, host, 16, 9, 2, ctoMemcpyDefault),
                    ctoErrorInvalidPitchValue);
    REQUIRE_REFUSED(ctoMemcpy2D(device, 16, host, 16, 8, (size_t)1 << 62, ctoMemcpyDefault),
                    ctoErrorInvalidValue);
    REQUIRE_REFUSED(ctoMemset(device + 1, 0, SIZE), ctoErrorInvalidValue);
    REQUIRE_REFUSED(ctoMemset(host, 0, 4), ctoErrorInvalidValue);
    REQUIRE_SUCCESS(ctoMemcpy(NULL, NULL, 0, ctoMemcpyHostToDevice));
    check_areas();
}

/* The last row of a pitched copy may end at the allocation's last byte, short of a whole pitch. */
static void test_rows_up_to_the_end(void) {
    unsigned char *last_rows = areas[DEVICE].memory + SIZE - 110, rows[20] = {1, 2, 3, [19] = 4},
                  back[20];
    REQUIRE_SUCCESS(ctoMemcpy2D(last_rows, 100, rows, 10, 10, 2, ctoMemcpyHostToDevice));
    REQUIRE_SUCCESS(ctoMemcpy2D(back, 10, last_rows, 100, 10, 2, ctoMemcpyDeviceToHost));
    REQUIRE_EQUAL(memcmp(rows, back, sizeof rows), 0);
}

/* More than the staging memory holds, from a buffer that changes as soon as each call returns. */
static void test_pageable_source_is_free_at_once(ctoStream_t stream, size_t size) {
    enum { CHUNKS = 50 };
    unsigned char *chunk = malloc(size), *device;
    REQUIRE_SUCCESS(ctoMalloc((void **)&device, size * CHUNKS));
    for (size_t i = 0; i < CHUNKS; i++) {
        memset(chunk, (int)i, size);
        REQUIRE_SUCCESS(
            ctoMemcpyAsync(device + i * size, chunk, size, ctoMemcpyHostToDevice, stream));
    }
    for (size_t i = 0; i < CHUNKS; i++) {
        REQUIRE_SUCCESS(
            ctoMemcpyAsync(chunk, device + i * size, size, ctoMemcpyDeviceToHost, stream));
        REQUIRE(chunk[0] == i && chunk[size - 1] == i);
    }
    REQUIRE_SUCCESS(ctoFree(device));
    free(chunk);
}

static void test_all(void) {
    ctoStream_t stream;
    REQUIRE_SUCCESS(ctoStreamCreate(&stream));
    create_areas();
    for (int round = 1; round <= ROUNDS; round++) {
        random_operation(stream);
        if (round % 10 == 0)
            check_areas();
    }
    test_refused_calls_write_nothing();
    test_rows_up_to_the_end();
    test_pageable_source_is_free_at_once(stream, 60000);
    test_pageable_source_is_free_at_once(stream, 300000);
    REQUIRE_SUCCESS(ctoStreamDestroy(stream));
}

int main(void) { run_in_each_memory_mode(test_all); }
