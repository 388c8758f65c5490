# Headers that declare only what kernels use. Host code loses the #include, and the parser reads our
# own declarations in its place.
- Version: 1

- Rule: built-in-device-headers
  Kind: Header
  In: "*.h"
  Out: ""
  Names: [device_launch_parameters, device_functions, device_atomic_functions, device_types,
          sm_20_atomic_functions, sm_20_intrinsics, sm_30_intrinsics, sm_32_atomic_functions,
          sm_32_intrinsics, sm_60_atomic_functions, sm_61_intrinsics]

- Rule: cooperative-groups-header
  Kind: Header
  In: cooperative_groups.h
  Out: ""
  Declarations: [device/cooperative_groups.h]

- Rule: group-algorithm-headers
  Kind: Header
  In: cooperative_groups/*.h
  Out: ""
  Names: [reduce, scan, memcpy_async]
  Declarations: [device/group_algorithms.h]

- Rule: wmma-header
  Kind: Header
  In: mma.h
  Out: cutover/mma.h
  Declarations: [device/wmma.h]

- Rule: wmma-steps
  Kind: Intrinsic
  In: cto_mma_*
  Names: [half, bfloat16, tf32, char, uchar]
  Spelling: cto_mma(*, $2, $3)
  Emulation: cto_mma_lanes(*, $type, $lanes, $lane, $3)
  OpenCLIncludes: [device/mma.h]
  CIncludes: [device/mma_emulation.h]
  Effect: warp

- Rule: wmma-round-to-tf32
  Kind: Intrinsic
  In: nvcuda::wmma::__float_to_tf32
  Spelling: cto_round_to_tf32($1)
  Includes: [device/math.h]
  Effect: pure

- Rule: cub-host-headers
  Kind: Header
  In: cub/*.cuh
  Out: cutover/algorithms.h
  Names: [version, util_type, thread/thread_operators, device/device_reduce, device/device_scan,
          device/device_radix_sort, device/device_segmented_radix_sort,
          device/device_segmented_sort, device/device_segmented_reduce, device/device_select,
          device/device_partition, device/device_run_length_encode, device/device_histogram,
          device/device_adjacent_difference, device/device_merge_sort,
          iterator/constant_input_iterator, iterator/counting_input_iterator,
          iterator/discard_output_iterator, iterator/transform_input_iterator]

- Rule: cub-headers
  Kind: Header
  In: cub/*.cuh
  Out: cutover/algorithms.h
  Names: [cub, warp/warp_reduce, warp/warp_scan, block/block_reduce, block/block_scan,
          block/block_load, block/block_store, block/block_exchange, block/block_radix_sort,
          thread/thread_load, thread/thread_store]
  Declarations: [device/cub_sort.h]

- Rule: cub-version
  Kind: Macro
  In: CUB_*
  Out: CTO_CUB_*
  Names: [VERSION, MAJOR_VERSION, MINOR_VERSION, SUBMINOR_VERSION]

- Rule: cccl-version
  Kind: Macro
  In: CCCL_*
  Out: CTO_CCCL_*
  Names: [VERSION, MAJOR_VERSION, MINOR_VERSION, PATCH_VERSION]

- Rule: whole-array-algorithms
  Kind: Extension
  In: ["ctoFold*", "ctoSort*"]

- Rule: standard-library-headers
  Kind: Header
  In: cuda/*
  Out: cutover/std.h
  Names: [functional, std/array, std/cmath, std/cstddef, std/cstdint, std/functional, std/limits,
          std/optional, std/tuple, std/type_traits, std/utility]

- Rule: larger-standard-library-headers
  Kind: Header
  In: cuda/std/*
  Out: cutover/std_more.h
  Names: [algorithm, complex, iterator, numeric, ratio, variant]

- Rule: atomic-headers
  Kind: Header
  In: cuda/*
  Out: cutover/atomic.h
  Names: [atomic, semaphore, std/atomic, std/semaphore]
  Declarations: [device/atomic_objects.h]

- Rule: pipeline-headers
  Kind: Header
  In: cuda/*
  Out: cutover/atomic.h
  Names: [barrier, pipeline]
  Declarations: [device/atomic_objects.h, device/pipeline.h]

- Rule: pipeline-function-headers
  Kind: Header
  In: cuda_*.h
  Out: cutover/std.h
  Names: [pipeline, pipeline_primitives]
  Declarations: [device/pipeline.h]

- Rule: asynchronous-copy
  Kind: Intrinsic
  In: cto_copy_async
  Spelling: cto_copy_async($1, $2, $3)
  Includes: [device/pipeline.h]
  Effect: memory

- Rule: pipeline-commit
  Kind: Intrinsic
  In: __pipeline_commit
  Spelling: cto_pipeline_commit()
  Includes: [device/pipeline.h]
  Effect: memory

- Rule: pipeline-wait
  Kind: Intrinsic
  In: __pipeline_wait_prior
  Spelling: cto_pipeline_wait_prior($1)
  Includes: [device/pipeline.h]
  Effect: memory

- Rule: finish-copies
  Kind: Intrinsic
  In: cto_finish_copies
  Spelling: cto_finish_copies()
  Includes: [device/pipeline.h]
  Effect: memory

- Rule: barrier-is-native
  Kind: Intrinsic
  In: cto_barrier_is_native
  OpenCL: cto_barrier_is_native($1)
  OpenCLIncludes: [device/barrier.h]
  Effect: pure

- Rule: native-barrier-steps
  Kind: Intrinsic
  In: cto_barrier_*
  Names: [drop, await_copies]
  OpenCL: cto_barrier_*((ulong)$1)
  OpenCLIncludes: [device/barrier.h]
  Effect: memory

- Rule: native-barrier-steps-with-operand
  Kind: Intrinsic
  In: cto_barrier_*
  Names: [init, arrive, has_passed, has_left]
  OpenCL: cto_barrier_*((ulong)$1, $2)
  OpenCLIncludes: [device/barrier.h]
  Effect: memory
