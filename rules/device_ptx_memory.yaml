# Inline PTX: memory, copies, fences and hints.
- Version: 1

# Memory. Loads, stores and atomics become what CUDA has for them.
- Rule: ptx-shared-address
  Kind: Intrinsic
  In: ptx:shared_address
  Spelling: cto_shared_address($1, $2)
  Includes: [device/shared_addresses.h]
  Effect: pure

- Rule: ptx-shared-pointer
  Kind: Intrinsic
  In: ptx:shared_pointer
  Spelling: cto_shared_pointer($1, $2)
  Includes: [device/shared_addresses.h]
  Effect: pure

- Rule: ptx-copy-all
  Kind: Intrinsic
  In: ptx:copy.all
  Spelling: "cto_cp_async(\"@1\", $1, $2, @2)"
  Includes: [device/ptx_memory.h]
  Effect: memory

- Rule: ptx-copy-part
  Kind: Intrinsic
  In: ptx:copy.part
  Spelling: "cto_cp_async_part(\"@1\", $1, $2, @2, $3)"
  Includes: [device/ptx_memory.h]
  Effect: memory

- Rule: ptx-commit-group
  Kind: Intrinsic
  In: ptx:cp.async.commit_group
  Operands: void
  Spelling: cto_pipeline_commit()
  Includes: [device/pipeline.h]
  Effect: memory

- Rule: ptx-wait-group
  Kind: Intrinsic
  In: ptx:cp.async.wait_group
  Operands: void u32
  Spelling: cto_pipeline_wait_prior($1)
  Includes: [device/pipeline.h]
  Effect: memory

- Rule: ptx-wait-all
  Kind: Intrinsic
  In: ptx:cp.async.wait_all
  Operands: void
  Spelling: cto_finish_copies()
  Includes: [device/pipeline.h]
  Effect: memory

- Rule: ptx-bulk-load
  Kind: Intrinsic
  In: ptx:copy.bulk_load
  Spelling: cto_bulk_load($*)
  Includes: [device/ptx_mbarrier.h]
  Effect: memory

- Rule: ptx-bulk-store
  Kind: Intrinsic
  In: ptx:copy.bulk_store
  Spelling: cto_bulk_store($*)
  Includes: [device/ptx_mbarrier.h]
  Effect: memory

- Rule: ptx-mbarrier-start
  Kind: Intrinsic
  In: ptx:mbarrier.start
  Spelling: cto_mbarrier_init($*)
  Includes: [device/ptx_mbarrier.h]
  Effect: memory

- Rule: ptx-mbarrier-change
  Kind: Intrinsic
  In: ptx:mbarrier.change
  Spelling: "cto_mbarrier_change(\"@1\", $1, $2, @2)"
  Includes: [device/ptx_mbarrier.h]
  Effect: memory

- Rule: ptx-mbarrier-test
  Kind: Intrinsic
  In: ptx:mbarrier.test
  Spelling: "cto_mbarrier_test(\"mbarrier.@1.shared.b64\", @2, $1, $2, $3)"
  Includes: [device/ptx_mbarrier.h]
  Effect: memory

- Rule: ptx-hints-with-constant
  Kind: Intrinsic
  In: ptx:*
  Names: [setmaxnreg.inc.sync.aligned.u32, setmaxnreg.dec.sync.aligned.u32,
          cp.async.bulk.wait_group, cp.async.bulk.wait_group.read]
  Operands: void u32
  Spelling: "cto_hint_with(\"*\", $1)"
  Includes: [device/ptx_memory.h]
  Effect: memory

- Rule: ptx-createpolicy
  Kind: Intrinsic
  In: ptx:createpolicy.fractional.*.b64
  Names: [L2::evict_first, L2::evict_last, L2::evict_normal, L2::evict_unchanged]
  Operands: b64 f32
  Spelling: "cto_cache_policy(\"*\", $1)"
  Includes: [device/ptx_memory.h]
  Effect: pure

- Rule: ptx-prefetch
  Kind: Intrinsic
  In: ptx:prefetch.*
  Names: [L1, L2, global.L1, global.L2, global.L2::evict_last, global.L2::evict_normal]
  Operands: void &u8
  Spelling: "cto_prefetch(\"*\", $1)"
  Includes: [device/ptx_memory.h]
  Effect: memory

- Rule: ptx-hints
  Kind: Intrinsic
  In: ptx:*
  Names: [griddepcontrol.wait, griddepcontrol.launch_dependents, fence.proxy.async,
          fence.proxy.async.global, fence.proxy.async.shared::cta,
          fence.mbarrier_init.release.cluster, cp.async.bulk.commit_group]
  Operands: void
  Spelling: "cto_hint(\"*;\")"
  Includes: [device/ptx_memory.h]
  Effect: memory

- Rule: ptx-empty
  Kind: Intrinsic
  In: ptx:empty
  OpenCL: cto_keep_order()
  C: __atomic_signal_fence(__ATOMIC_SEQ_CST)
  OpenCLIncludes: [device/ptx_memory.h]
  Effect: memory

- Rule: ptx-fence-acq-rel
  Kind: Intrinsic
  In: ptx:fence.acq_rel.*
  Names: [cta, gpu, sys]
  Aliases: ["ptx:fence.*", "ptx:fence.*.acq_rel"]
  Operands: void
  Spelling: cto_fence_acq_rel(*)
  Includes: [device/ptx_memory.h]
  Effect: memory

- Rule: ptx-membar-cta
  Kind: Intrinsic
  In: ptx:membar.cta
  Aliases: ["ptx:fence.sc.cta"]
  Operands: void
  OpenCL: mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
  C: __atomic_signal_fence(__ATOMIC_SEQ_CST)
  Effect: memory

- Rule: ptx-membar-gl
  Kind: Intrinsic
  In: ptx:membar.gl
  Aliases: ["ptx:fence.sc.gpu"]
  Operands: void
  Spelling: cto_fence_device()
  Includes: [device/threads.h]
  Effect: memory

- Rule: ptx-membar-sys
  Kind: Intrinsic
  In: ptx:membar.sys
  Aliases: ["ptx:fence.sc.sys"]
  Operands: void
  Spelling: cto_fence_system()
  Includes: [device/threads.h]
  Effect: memory

- Rule: ptx-trap
  Kind: Intrinsic
  In: ptx:trap
  Aliases: ["ptx:brkpt"]
  Operands: void
  Spelling: cto_trap(cto_fault)
  OpenCLIncludes: [device/fault.h]
  CIncludes: [device/block_fault.h]
  Effect: memory

- Rule: ptx-nanosleep
  Kind: Intrinsic
  In: ptx:nanosleep.u32
  Operands: void u32
  Spelling: cto_nanosleep($1)
  Includes: [device/threads.h]
  Effect: memory
