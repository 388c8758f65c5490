/* NCCL's communicators and operations. Ranks may be devices or threads of one process, or, once the
 * program has initialised MPI, of several. */
#ifndef CUTOVER_COLLECTIVES_H
#define CUTOVER_COLLECTIVES_H

#include <cutover/runtime_api.h>
#include <limits.h>

#define CTOCCL_MAJOR 2
#define CTOCCL_MINOR 19
#define CTOCCL_PATCH 3
#define CTOCCL_VERSION(major, minor, patch) \
    ((major) * ((major) <= 2 && (minor) <= 8 ? 1000 : 10000) + (minor) * 100 + (patch))
#define CTOCCL_VERSION_CODE CTOCCL_VERSION(CTOCCL_MAJOR, CTOCCL_MINOR, CTOCCL_PATCH)

#define CTOCCL_UNIQUE_ID_BYTES 128
#define CTOCCL_COMM_NULL NULL
#define CTOCCL_SPLIT_NOCOLOR (-1)
#define CTOCCL_CONFIG_INITIALIZER {INT_MIN, INT_MIN, INT_MIN, INT_MIN, NULL, INT_MIN}

typedef struct ctocclComm *ctocclComm_t;

typedef struct {
    char internal[CTOCCL_UNIQUE_ID_BYTES];
} ctocclUniqueId;

/* None of these has any effect. A call that may return before it has ended always ends first. */
typedef struct {
    int blocking, cgaClusterSize, minCTAs, maxCTAs;
    const char *netName;
    int splitShare;
} ctocclConfig_t;

typedef enum {
    ctocclSuccess,
    ctocclUnhandledCudaError,
    ctocclSystemError,
    ctocclInternalError,
    ctocclInvalidArgument,
    ctocclInvalidUsage,
    ctocclRemoteError,
    ctocclInProgress,
    ctocclNumResults
} ctocclResult_t;

typedef enum { ctocclSum, ctocclProd, ctocclMax, ctocclMin, ctocclAvg, ctocclNumOps } ctocclRedOp_t;

typedef enum {
    ctocclInt8,
    ctocclUint8,
    ctocclInt32,
    ctocclUint32,
    ctocclInt64,
    ctocclUint64,
    ctocclFloat16,
    ctocclFloat32,
    ctocclFloat64,
    ctocclBfloat16,
    ctocclNumTypes,
    ctocclChar = ctocclInt8,
    ctocclInt = ctocclInt32,
    ctocclHalf = ctocclFloat16,
    ctocclFloat = ctocclFloat32,
    ctocclDouble = ctocclFloat64
} ctocclDataType_t;

#ifdef __cplusplus
extern "C" {
#endif

ctocclResult_t ctocclGetVersion(int *version);
const char *ctocclGetErrorString(ctocclResult_t result);
const char *ctocclGetLastError(ctocclComm_t comm);

ctocclResult_t ctocclGetUniqueId(ctocclUniqueId *id);
ctocclResult_t ctocclCommInitRank(ctocclComm_t *comm, int size, ctocclUniqueId id, int rank);
ctocclResult_t ctocclCommInitRankConfig(ctocclComm_t *comm, int size, ctocclUniqueId id, int rank,
                                        ctocclConfig_t *config);
ctocclResult_t ctocclCommInitAll(ctocclComm_t *comms, int count, const int *devices);
ctocclResult_t ctocclCommSplit(ctocclComm_t comm, int color, int key, ctocclComm_t *part,
                               ctocclConfig_t *config);
ctocclResult_t ctocclCommFinalize(ctocclComm_t comm);
ctocclResult_t ctocclCommDestroy(ctocclComm_t comm);
ctocclResult_t ctocclCommAbort(ctocclComm_t comm);
ctocclResult_t ctocclCommCount(ctocclComm_t comm, int *size);
ctocclResult_t ctocclCommCuDevice(ctocclComm_t comm, int *device);
ctocclResult_t ctocclCommUserRank(ctocclComm_t comm, int *rank);
ctocclResult_t ctocclCommGetAsyncError(ctocclComm_t comm, ctocclResult_t *error);

ctocclResult_t ctocclMemAlloc(void **pointer, size_t size);
ctocclResult_t ctocclMemFree(void *pointer);
ctocclResult_t ctocclCommRegister(ctocclComm_t comm, void *buffer, size_t size, void **handle);
ctocclResult_t ctocclCommDeregister(ctocclComm_t comm, void *handle);

ctocclResult_t ctocclGroupStart(void);
ctocclResult_t ctocclGroupEnd(void);

ctocclResult_t ctocclAllReduce(const void *source, void *target, size_t count,
                               ctocclDataType_t type, ctocclRedOp_t op, ctocclComm_t comm,
                               ctoStream_t stream);
ctocclResult_t ctocclReduce(const void *source, void *target, size_t count, ctocclDataType_t type,
                            ctocclRedOp_t op, int root, ctocclComm_t comm, ctoStream_t stream);
ctocclResult_t ctocclReduceScatter(const void *source, void *target, size_t targetCount,
                                   ctocclDataType_t type, ctocclRedOp_t op, ctocclComm_t comm,
                                   ctoStream_t stream);
ctocclResult_t ctocclAllGather(const void *source, void *target, size_t sourceCount,
                               ctocclDataType_t type, ctocclComm_t comm, ctoStream_t stream);
ctocclResult_t ctocclBroadcast(const void *source, void *target, size_t count,
                               ctocclDataType_t type, int root, ctocclComm_t comm,
                               ctoStream_t stream);
ctocclResult_t ctocclBcast(void *buffer, size_t count, ctocclDataType_t type, int root,
                           ctocclComm_t comm, ctoStream_t stream);
ctocclResult_t ctocclSend(const void *source, size_t count, ctocclDataType_t type, int peer,
                          ctocclComm_t comm, ctoStream_t stream);
ctocclResult_t ctocclRecv(void *target, size_t count, ctocclDataType_t type, int peer,
                          ctocclComm_t comm, ctoStream_t stream);

/* Operations call MPI from threads of their own, which MPI must be told of when it is initialised.
 * So a file that includes this header says before main that it may need that. */
void ctocclExpectUse(void);
__attribute__((constructor)) static void ctoccl_expect_use(void) { ctocclExpectUse(); }

#ifdef __cplusplus
}
#endif

#endif
