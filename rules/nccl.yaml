# NCCL's communicators and operations. unsupported.yaml refuses the rest.
- Version: 1

- Rule: nccl-header
  Kind: Header
  In: nccl.h
  Out: cutover/collectives.h

- Rule: nccl-functions
  Kind: API
  In: nccl*
  Out: ctoccl*
  Names: [GetVersion, GetErrorString, GetLastError, GetUniqueId, CommInitRank, CommInitRankConfig,
          CommInitAll, CommSplit, CommFinalize, CommDestroy, CommAbort, CommCount, CommCuDevice,
          CommUserRank, CommGetAsyncError, MemAlloc, MemFree, CommRegister, CommDeregister,
          GroupStart, GroupEnd, AllReduce, Reduce, ReduceScatter, AllGather, Broadcast, Bcast, Send,
          Recv]
  Notes:
    CommInitRank: Ranks in several processes need MPI, initialised before the id is made.
    CommInitRankConfig: The configuration has no effect, so the call always blocks.

- Rule: nccl-types
  Kind: Type
  In: nccl*
  Out: ctoccl*
  Names: [Comm, Comm_t, UniqueId, Config_t, Result_t, RedOp_t, DataType_t]

- Rule: nccl-enumerators
  Kind: Enum
  In: nccl*
  Out: ctoccl*
  Names: [Success, UnhandledCudaError, SystemError, InternalError, InvalidArgument, InvalidUsage,
          RemoteError, InProgress, NumResults, Sum, Prod, Max, Min, Avg, NumOps, Int8, Uint8, Int32,
          Uint32, Int64, Uint64, Float16, Float32, Float64, Bfloat16, NumTypes, Char, Int, Half,
          Float, Double]

- Rule: nccl-macros
  Kind: Macro
  In: NCCL_*
  Out: CTOCCL_*
  Names: [MAJOR, MINOR, PATCH, VERSION, VERSION_CODE, UNIQUE_ID_BYTES, COMM_NULL, SPLIT_NOCOLOR,
          CONFIG_INITIALIZER]

- Rule: nccl-announcement
  Kind: Extension
  In: ctocclExpectUse
