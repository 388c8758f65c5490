# NVTX and the profiler's controls. The calls stay in the source, and do nothing.
- Version: 1

- Rule: profiler-header
  Kind: Header
  In: cuda_profiler_api.h
  Out: cutover/profiler.h

- Rule: profiler-functions
  Kind: API
  In: cudaProfiler*
  Out: ctoProfiler*
  Names: [Start, Stop]
  Note: Does nothing, since no profiler is attached.

- Rule: nvtx-headers
  Kind: Header
  Out: cutover/trace.h
  Names: [nvtx3/nvToolsExt.h, nvtx3/nvToolsExtCuda.h, nvtx3/nvToolsExtCudaRt.h, nvToolsExt.h,
          nvToolsExtCuda.h, nvToolsExtCudaRt.h]

- Rule: nvtx-functions
  Kind: API
  In: nvtx*
  Out: ctotx*
  Names: [Initialize, MarkA, MarkW, MarkEx, RangePop, RangePushA, RangePushW, RangePushEx,
          RangeStartA, RangeStartW, RangeStartEx, RangeEnd, DomainCreateA, DomainDestroy,
          DomainRegisterStringA, DomainMarkEx, DomainRangePushEx, DomainRangePop,
          DomainRangeStartEx, DomainRangeEnd, NameCategoryA, NameOsThreadA]
  Note: Does nothing, since no profiler is attached.

- Rule: nvtx-resource-names
  Kind: API
  In: nvtxNameCuda*
  Out: ctotxName*
  Names: [DeviceA, StreamA, EventA]
  Note: Does nothing, since no profiler is attached.

- Rule: nvtx-narrow-functions
  Kind: API
  In: nvtx*
  Out: ctotx*A
  Names: [Mark, RangePush, RangeStart, DomainCreate, DomainRegisterString, NameCategory,
          NameOsThread]
  Note: Does nothing, since no profiler is attached.

- Rule: nvtx-narrow-resource-names
  Kind: API
  In: nvtxNameCuda*
  Out: ctotxName*A
  Names: [Device, Stream, Event]
  Note: Does nothing, since no profiler is attached.

- Rule: nvtx-types
  Kind: Type
  In: nvtx*
  Out: ctotx*
  Names: [RangeId_t, DomainHandle_t, StringHandle_t, ColorType_t, MessageType_t, PayloadType_t,
          EventAttributes_t]

- Rule: nvtx-macros
  Kind: Macro
  In: NVTX_*
  Out: CTOTX_*
  Names: [VERSION, NO_PUSH_POP_TRACKING, EVENT_ATTRIB_STRUCT_SIZE]

- Rule: nvtx-enumerators
  Kind: Enum
  In: NVTX_*
  Out: CTOTX_*
  Names: [COLOR_UNKNOWN, COLOR_ARGB, MESSAGE_UNKNOWN, MESSAGE_TYPE_ASCII, MESSAGE_TYPE_UNICODE,
          MESSAGE_TYPE_REGISTERED, PAYLOAD_UNKNOWN, PAYLOAD_TYPE_UNSIGNED_INT64, PAYLOAD_TYPE_INT64,
          PAYLOAD_TYPE_DOUBLE, PAYLOAD_TYPE_UNSIGNED_INT32, PAYLOAD_TYPE_INT32, PAYLOAD_TYPE_FLOAT]
