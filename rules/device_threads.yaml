# Thread indices, barriers, warp operations, fences, clocks and faults.
- Version: 1

- Rule: device-thread-index-x
  Kind: Intrinsic
  In: threadIdx.x
  Spelling: threadIdx.x
  OpenCLIncludes: [device/indices.h]
  Effect: thread

- Rule: device-thread-index-y
  Kind: Intrinsic
  In: threadIdx.y
  Spelling: threadIdx.y
  OpenCLIncludes: [device/indices.h]
  Effect: thread

- Rule: device-thread-index-z
  Kind: Intrinsic
  In: threadIdx.z
  Spelling: threadIdx.z
  OpenCLIncludes: [device/indices.h]
  Effect: thread

- Rule: device-block-index-x
  Kind: Intrinsic
  In: blockIdx.x
  Spelling: blockIdx.x
  OpenCLIncludes: [device/indices.h]
  Effect: uniform

- Rule: device-block-index-y
  Kind: Intrinsic
  In: blockIdx.y
  Spelling: blockIdx.y
  OpenCLIncludes: [device/indices.h]
  Effect: uniform

- Rule: device-block-index-z
  Kind: Intrinsic
  In: blockIdx.z
  Spelling: blockIdx.z
  OpenCLIncludes: [device/indices.h]
  Effect: uniform

- Rule: device-block-size-x
  Kind: Intrinsic
  In: blockDim.x
  Spelling: blockDim.x
  OpenCLIncludes: [device/indices.h]
  Effect: uniform

- Rule: device-block-size-y
  Kind: Intrinsic
  In: blockDim.y
  Spelling: blockDim.y
  OpenCLIncludes: [device/indices.h]
  Effect: uniform

- Rule: device-block-size-z
  Kind: Intrinsic
  In: blockDim.z
  Spelling: blockDim.z
  OpenCLIncludes: [device/indices.h]
  Effect: uniform

- Rule: device-grid-size-x
  Kind: Intrinsic
  In: gridDim.x
  Spelling: gridDim.x
  OpenCLIncludes: [device/indices.h]
  Effect: uniform

- Rule: device-grid-size-y
  Kind: Intrinsic
  In: gridDim.y
  Spelling: gridDim.y
  OpenCLIncludes: [device/indices.h]
  Effect: uniform

- Rule: device-grid-size-z
  Kind: Intrinsic
  In: gridDim.z
  Spelling: gridDim.z
  OpenCLIncludes: [device/indices.h]
  Effect: uniform

- Rule: device-barrier
  Kind: Intrinsic
  In: __syncthreads
  OpenCL: barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
  C: cto_syncthreads()
  Effect: barrier

- Rule: device-grid-barrier
  Kind: Intrinsic
  In: cto_await_grid
  Spelling: cto_await_grid(cto_grid, $1, cto_fault)
  Includes: [device/grid.h]
  Effect: memory

- Rule: device-grid-is-cooperative
  Kind: Intrinsic
  In: cto_is_cooperative
  Spelling: cto_is_cooperative(cto_grid)
  Includes: [device/grid.h]
  Effect: uniform

- Rule: device-warp-barrier
  Kind: Intrinsic
  In: __syncwarp
  Spelling: cto_syncwarp($1)
  OpenCLIncludes: [device/warp.h]
  Effect: warp

- Rule: device-active-mask
  Kind: Intrinsic
  In: __activemask
  Spelling: cto_activemask()
  Emulation: $active
  OpenCLIncludes: [device/warp.h]
  Effect: warp

- Rule: device-shuffles-by-lane
  Kind: Intrinsic
  In: __*_sync
  Names: [shfl, shfl_xor]
  Parameters: [[unsigned int, int, int, int], [unsigned int, unsigned int, int, int], [unsigned int,
               long, int, int], [unsigned int, unsigned long, int, int], [unsigned int, long long,
               int, int], [unsigned int, unsigned long long, int, int], [unsigned int, float, int,
               int], [unsigned int, double, int, int]]
  Spelling: cto_*_sync($1, $2, $3, $4)
  Emulation: $lanes[cto_*_lane($lane, $3, $4)]
  OpenCLIncludes: [device/warp.h]
  CIncludes: [device/warp_emulation.h]
  Effect: warp

- Rule: device-shuffles-by-distance
  Kind: Intrinsic
  In: __*_sync
  Names: [shfl_up, shfl_down]
  Parameters: [[unsigned int, int, unsigned int, int], [unsigned int, unsigned int, unsigned int,
               int], [unsigned int, long, unsigned int, int], [unsigned int, unsigned long,
               unsigned int, int], [unsigned int, long long, unsigned int, int], [unsigned int,
               unsigned long long, unsigned int, int], [unsigned int, float, unsigned int, int],
               [unsigned int, double, unsigned int, int]]
  Spelling: cto_*_sync($1, $2, $3, $4)
  Emulation: $lanes[cto_*_lane($lane, $3, $4)]
  OpenCLIncludes: [device/warp.h]
  CIncludes: [device/warp_emulation.h]
  Effect: warp

- Rule: device-votes
  Kind: Intrinsic
  In: __*_sync
  Names: [ballot, any, all]
  Spelling: cto_*_sync($1, $2)
  Emulation: cto_*_lanes($lanes, $1 & $active)
  OpenCLIncludes: [device/warp.h]
  CIncludes: [device/warp_emulation.h]
  Effect: warp

- Rule: device-signed-reductions
  Kind: Intrinsic
  In: __reduce_*_sync
  Names: [add, min, max]
  Parameters: [unsigned int, int]
  Spelling: cto_reduce_*_sync($1, $2)
  Emulation: cto_*_int_lanes($lanes, $1 & $active)
  OpenCLIncludes: [device/warp.h]
  CIncludes: [device/warp_emulation.h]
  Effect: warp

- Rule: device-unsigned-reductions
  Kind: Intrinsic
  In: __reduce_*_sync
  Names: [add, min, max, and, or, xor]
  Parameters: [unsigned int, unsigned int]
  Spelling: cto_reduce_*_sync($1, $2)
  Emulation: cto_*_uint_lanes($lanes, $1 & $active)
  OpenCLIncludes: [device/warp.h]
  CIncludes: [device/warp_emulation.h]
  Effect: warp

- Rule: device-match
  Kind: Intrinsic
  In: __match_any_sync
  Parameters: [[unsigned int, int], [unsigned int, unsigned int]]
  Spelling: cto_match_any_sync($1, $2)
  Emulation: cto_match_lanes($lanes, 1, $lane, $1 & $active)
  OpenCLIncludes: [device/warp.h]
  CIncludes: [device/warp_emulation.h]
  Effect: warp

- Rule: device-wide-match
  Kind: Intrinsic
  In: __match_any_sync
  Parameters: [[unsigned int, long], [unsigned int, unsigned long],
               [unsigned int, long long], [unsigned int, unsigned long long]]
  Spelling: cto_match_any_sync($1, $2)
  Emulation: cto_match_lanes($lanes, 2, $lane, $1 & $active)
  OpenCLIncludes: [device/warp.h]
  CIncludes: [device/warp_emulation.h]
  Effect: warp

- Rule: device-block-fence
  Kind: Intrinsic
  In: __threadfence_block
  OpenCL: mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
  C: __atomic_signal_fence(__ATOMIC_SEQ_CST)
  Effect: memory

- Rule: device-device-fence
  Kind: Intrinsic
  In: __threadfence
  Spelling: cto_fence_device()
  Includes: [device/threads.h]
  Effect: memory

- Rule: device-system-fence
  Kind: Intrinsic
  In: __threadfence_system
  Spelling: cto_fence_system()
  Includes: [device/threads.h]
  Effect: memory

- Rule: device-clocks
  Kind: Intrinsic
  Names: [clock, clock64]
  Spelling: cto_clock()
  Includes: [device/threads.h]
  Effect: memory

- Rule: device-sleep
  Kind: Intrinsic
  In: __nanosleep
  Spelling: cto_nanosleep($1)
  Includes: [device/threads.h]
  Effect: memory

- Rule: device-printf
  Kind: Intrinsic
  In: printf
  Spelling: printf($*)
  Effect: memory

- Rule: device-assert
  Kind: Intrinsic
  In: __assert_fail
  OpenCL: cto_assert_failed(cto_fault, $1, $2, $3, $4)
  C: cto_assert_failed_in(cto_fault, blockIdx, threadIdx, $1, $2, $3, $4)
  OpenCLIncludes: [device/fault.h]
  CIncludes: [device/block_fault.h]
  Effect: memory

- Rule: device-trap
  Kind: Intrinsic
  Names: [__trap, __brkpt, __builtin_trap]
  Spelling: cto_trap(cto_fault)
  OpenCLIncludes: [device/fault.h]
  CIncludes: [device/block_fault.h]
  Effect: memory
