# Inline PTX: warp operations, barriers and matrices.
- Version: 1

# Warp operations. The mask, which is PTX's last operand, is $1.
- Rule: ptx-active-mask
  Kind: Intrinsic
  In: ptx:activemask.b32
  Operands: b32
  Spelling: cto_activemask()
  Emulation: $active
  OpenCLIncludes: [device/warp.h]
  CIncludes: [device/warp_emulation.h]
  Effect: warp

- Rule: ptx-warp-barrier
  Kind: Intrinsic
  In: ptx:bar.warp.sync
  Operands: void b32
  Spelling: cto_syncwarp($1)
  OpenCLIncludes: [device/warp.h]
  Effect: warp

- Rule: ptx-elect
  Kind: Intrinsic
  In: ptx:elect
  Spelling: cto_elect_sync($1)
  Emulation: cto_lowest_lane($1 & $active)
  OpenCLIncludes: [device/warp.h]
  CIncludes: [device/warp_emulation.h]
  Effect: warp

- Rule: ptx-shuffles
  Kind: Intrinsic
  In: ptx:shuffle.*
  Names: [idx, up, down, bfly]
  Spelling: cto_raw_shfl_*($1, $2, $3, $4)
  Emulation: $lanes[cto_raw_shfl_*_lane($lane, $3, $4)]
  OpenCLIncludes: [device/warp.h]
  CIncludes: [device/warp_emulation.h]
  Effect: warp

- Rule: ptx-shuffle-reaches
  Kind: Intrinsic
  In: ptx:shuffle_reaches.*
  Names: [idx, up, down, bfly]
  Spelling: "(cto_raw_shfl_*_source($1 % 32, $2, $3) >= 0)"
  Includes: [device/warp_emulation.h]
  Effect: pure

# As a meeting it is inlined into the kernel, whose block form then returns there.
- Rule: ptx-exit
  Kind: Intrinsic
  In: ptx:exit
  Operands: void
  Spelling: cto_end_thread()
  OpenCLIncludes: [device/fault.h]
  Effect: warp

- Rule: ptx-named-barrier
  Kind: Intrinsic
  In: ptx:named_barrier.*
  Names: [sync, arrive]
  Spelling: cto_named_barrier(*, $2, $3)
  Emulation: cto_arrive_by_name($4, $2, $3, $lane, $active)
  OpenCLIncludes: [device/named_barriers.h]
  CIncludes: [device/named_barrier_emulation.h]
  Effect: warp

- Rule: ptx-named-barrier-holds
  Kind: Intrinsic
  In: ptx:named_barrier.holds
  Spelling: cto_round_goes_on($1, $2)
  Includes: [device/named_barrier_emulation.h]
  Effect: pure

- Rule: ptx-named-barrier-clear
  Kind: Intrinsic
  In: ptx:named_barrier.clear
  Spelling: cto_clear_named_barriers($1)
  Includes: [device/named_barrier_emulation.h]
  Effect: memory

# Matrices. $2 is the shared address of a row, and $3 the origin of such addresses.
- Rule: ptx-ldmatrix
  Kind: Intrinsic
  In: ptx:ldmatrix.*
  Names: [x1, x2, x4]
  Spelling: cto_ldmatrix_*($2)
  Emulation: cto_load_*($type, $lanes, $lane, $3, false)
  OpenCLIncludes: [device/matrix_moves.h]
  CIncludes: [device/matrix_move_emulation.h]
  Effect: warp

- Rule: ptx-stmatrix
  Kind: Intrinsic
  In: ptx:stmatrix.*
  Names: [x1, x2, x4]
  Spelling: cto_stmatrix_*($2, $4)
  Emulation: cto_store_*($lanes, $lane, $3, false, $4)
  OpenCLIncludes: [device/matrix_moves.h]
  CIncludes: [device/matrix_move_emulation.h]
  Effect: warp

- Rule: ptx-ldmatrix-trans
  Kind: Intrinsic
  In: ptx:ldmatrix.*_trans
  Names: [x1, x2, x4]
  Spelling: cto_ldmatrix_*_trans($2)
  Emulation: cto_load_*($type, $lanes, $lane, $3, true)
  OpenCLIncludes: [device/matrix_moves.h]
  CIncludes: [device/matrix_move_emulation.h]
  Effect: warp

- Rule: ptx-stmatrix-trans
  Kind: Intrinsic
  In: ptx:stmatrix.*_trans
  Names: [x1, x2, x4]
  Spelling: cto_stmatrix_*_trans($2, $4)
  Emulation: cto_store_*($lanes, $lane, $3, true, $4)
  OpenCLIncludes: [device/matrix_moves.h]
  CIncludes: [device/matrix_move_emulation.h]
  Effect: warp

- Rule: ptx-movmatrix
  Kind: Intrinsic
  In: ptx:movmatrix
  Spelling: cto_movmatrix($2)
  Emulation: cto_transpose_lanes($lanes, $lane)
  OpenCLIncludes: [device/matrix_moves.h]
  CIncludes: [device/matrix_move_emulation.h]
  Effect: warp

- Rule: ptx-mma
  Kind: Intrinsic
  In: ptx:mma
  Spelling: "cto_mma_sync(\"@1\", @2, @3, $2, $3)"
  Emulation: cto_mma_registers(@4, @5, $type, CTO_MMA_VIEW($lanes, $lane, @6), $3)
  OpenCLIncludes: [device/mma.h]
  CIncludes: [device/mma_emulation.h]
  Effect: warp
