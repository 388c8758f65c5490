/* NCCL's operations among three ranks of one process, called from one thread or from several. */
#include "core/support.h"

#include <cutover/collectives.h>
#include <pthread.h>

enum { RANKS = 3, COUNT = 7, WHOLE = RANKS * COUNT };

static struct rank {
    int device;
    ctocclComm_t comm;
    ctoStream_t stream;
    int *source, *target;
} ranks[RANKS];

#define EACH_RANK for (int r = 0; r < RANKS; r++)

static int given(int rank, int i) { return (rank == 1 ? -10 : 10) * (rank + 1) + i; }

static int sum_at(int i) { return given(0, i) + given(1, i) + given(2, i); }

static void fill(void) {
    EACH_RANK {
        int values[WHOLE];
        for (int i = 0; i < WHOLE; i++)
            values[i] = given(r, i);
        REQUIRE_SUCCESS(ctoMemcpyAsync(ranks[r].source, values, sizeof values, ctoMemcpyDefault,
                                       ranks[r].stream));
        REQUIRE_SUCCESS(ctoMemsetAsync(ranks[r].target, 0, sizeof values, ranks[r].stream));
    }
}

static int word(int rank, const int *on_device) {
    int value;
    REQUIRE_SUCCESS(ctoMemcpyAsync(&value, on_device, 4, ctoMemcpyDefault, ranks[rank].stream));
    return value;
}

/* Makes the call for each rank `r`, and then checks element `i` of each target. */
#define CHECK_CALL(call, expected)                                 \
    do {                                                           \
        fill();                                                    \
        REQUIRE_SUCCESS(ctocclGroupStart());                       \
        EACH_RANK REQUIRE_SUCCESS(call);                           \
        REQUIRE_SUCCESS(ctocclGroupEnd());                         \
        EACH_RANK                                                  \
        for (int i = 0; i < WHOLE; i++)                            \
            REQUIRE_EQUAL(word(r, ranks[r].target + i), expected); \
    } while (0)
#define BUFFERS ranks[r].source, ranks[r].target
#define PLACE ranks[r].comm, ranks[r].stream

static ctocclResult_t shift(int r) {
    REQUIRE_SUCCESS(ctocclRecv(ranks[r].target, COUNT, ctocclInt, (r + 1) % RANKS, PLACE));
    return ctocclSend(ranks[r].source, COUNT, ctocclInt, (r + RANKS - 1) % RANKS, PLACE);
}

static void test_operations(void) {
    CHECK_CALL(ctocclAllReduce(BUFFERS, COUNT, ctocclInt, ctocclSum, PLACE),
               i < COUNT ? sum_at(i) : 0);
    /* This runs into what would be padding under CUDA. */
    CHECK_CALL(ctocclAllReduce(BUFFERS, WHOLE + 3, ctocclInt, ctocclSum, PLACE), sum_at(i));
    CHECK_CALL(ctocclAllReduce(BUFFERS, 2, ctocclInt, ctocclAvg, PLACE), i < 2 ? sum_at(i) / 3 : 0);
    CHECK_CALL(ctocclAllReduce(BUFFERS, 1, ctocclInt, ctocclProd, PLACE), i < 1 ? -6000 : 0);
    CHECK_CALL(ctocclAllReduce(BUFFERS, 1, ctocclUint32, ctocclMax, PLACE), i < 1 ? -20 : 0);
    CHECK_CALL(ctocclAllReduce(BUFFERS, 0, ctocclInt, ctocclMax, PLACE), 0);
    CHECK_CALL(ctocclReduce(BUFFERS, WHOLE, ctocclInt, ctocclMin, 2, PLACE),
               r == 2 ? given(1, i) : 0);
    CHECK_CALL(ctocclReduceScatter(BUFFERS, COUNT, ctocclInt, ctocclSum, PLACE),
               i < COUNT ? sum_at(r * COUNT + i) : 0);
    CHECK_CALL(ctocclAllGather(BUFFERS, COUNT, ctocclInt, PLACE), given(i / COUNT, i % COUNT));
    CHECK_CALL(ctocclBroadcast(BUFFERS, COUNT, ctocclInt, 1, PLACE), i < COUNT ? given(1, i) : 0);
    CHECK_CALL(shift(r), i < COUNT ? given((r + 1) % RANKS, i) : 0);
}

/* The mean of 1, 2 and 6, in place. */
static void check_mean(ctocclDataType_t type, const int bits[RANKS], int three) {
    EACH_RANK {
        REQUIRE_SUCCESS(
            ctoMemcpyAsync(ranks[r].source, &bits[r], 4, ctoMemcpyDefault, ranks[r].stream));
        REQUIRE_SUCCESS(
            ctocclAllReduce(ranks[r].source, ranks[r].source, 1, type, ctocclAvg, PLACE));
    }
    EACH_RANK REQUIRE_EQUAL(word(r, ranks[r].source), three);
}

static ctocclUniqueId shared_id;

/* Ranks 0 and 2 make a part, in which they change places. */
static void *work_in_a_part(void *own) {
    const int r = (int)((struct rank *)own - ranks);
    ctocclComm_t whole, part;
    int place;
    REQUIRE_SUCCESS(ctoSetDevice(ranks[r].device));
    REQUIRE_SUCCESS(ctocclCommInitRank(&whole, RANKS, shared_id, r));
    REQUIRE_SUCCESS(ctocclCommSplit(whole, r == 1 ? CTOCCL_SPLIT_NOCOLOR : 5, -r, &part, NULL));
    REQUIRE_EQUAL(part == NULL, r == 1);
    if (part) {
        REQUIRE_SUCCESS(ctocclCommUserRank(part, &place));
        REQUIRE_EQUAL(place, r == 0);
        REQUIRE_SUCCESS(ctocclAllGather(BUFFERS, 1, ctocclInt, part, ranks[r].stream));
        REQUIRE_EQUAL(word(r, ranks[r].target), given(2, 0));
    }
    REQUIRE_SUCCESS(ctocclCommDestroy(part) | ctocclCommDestroy(whole));
    return NULL;
}

static void test_threads(void) {
    pthread_t threads[RANKS];
    fill();
    REQUIRE_SUCCESS(ctocclGetUniqueId(&shared_id));
    EACH_RANK REQUIRE_SUCCESS(pthread_create(&threads[r], NULL, work_in_a_part, &ranks[r]));
    EACH_RANK REQUIRE_SUCCESS(pthread_join(threads[r], NULL));
}

static void test_mistakes(void) {
    ctocclResult_t failure;
    int r = 0;
    REQUIRE_EQUAL(ctocclAllGather(BUFFERS, WHOLE + COUNT, ctocclInt, PLACE), ctocclInvalidArgument);
    REQUIRE_EQUAL(ctocclSend(ranks[r].source, 1, ctocclInt, RANKS, PLACE), ctocclInvalidArgument);
    REQUIRE_EQUAL(ctocclGroupEnd(), ctocclInvalidUsage);
    REQUIRE_SUCCESS(ctocclSend(ranks[r].source, 2, ctocclInt, 1, PLACE));
    REQUIRE_SUCCESS(ctoStreamSynchronize(ranks[r].stream));

    /* Nobody sends this, and an abort ends the wait. */
    r = 2;
    REQUIRE_SUCCESS(ctocclRecv(ranks[r].target, 1, ctocclInt, 0, PLACE));
    REQUIRE_SUCCESS(ctocclCommAbort(ranks[r].comm));
    REQUIRE_SUCCESS(ctoStreamSynchronize(ranks[r].stream));

    r = 1;
    REQUIRE_SUCCESS(ctocclRecv(ranks[r].target, 1, ctocclInt, 0, PLACE));
    REQUIRE_EQUAL(ctoStreamSynchronize(ranks[r].stream), ctoErrorLaunchFailure);
    REQUIRE_SUCCESS(ctocclCommGetAsyncError(ranks[r].comm, &failure));
    REQUIRE_EQUAL(failure, ctocclInvalidUsage);
    REQUIRE_SUCCESS(ctocclCommDestroy(ranks[0].comm) | ctocclCommDestroy(ranks[1].comm));
}

int main(void) {
    ctocclComm_t comms[RANKS];
    int devices[RANKS], count;
    setenv("POCL_DEVICES", "pthread pthread", 1);
    REQUIRE_SUCCESS(ctoGetDeviceCount(&count));
    EACH_RANK devices[r] = ranks[r].device = r % count;
    REQUIRE_SUCCESS(ctocclCommInitAll(comms, RANKS, devices));
    EACH_RANK {
        ranks[r].comm = comms[r];
        REQUIRE_SUCCESS(ctoSetDevice(devices[r]));
        REQUIRE_SUCCESS(ctoStreamCreate(&ranks[r].stream));
        REQUIRE_SUCCESS(ctoMalloc((void **)&ranks[r].source, WHOLE * sizeof(int)));
        REQUIRE_SUCCESS(ctoMalloc((void **)&ranks[r].target, WHOLE * sizeof(int)));
    }
    test_operations();
    check_mean(ctocclHalf, (int[]){0x3c00, 0x4000, 0x4600}, 0x4200);
    check_mean(ctocclBfloat16, (int[]){0x3f80, 0x4000, 0x40c0}, 0x4040);
    check_mean(ctocclFloat, (int[]){0x3f800000, 0x40000000, 0x40c00000}, 0x40400000);
    test_threads();
    test_mistakes();
}
