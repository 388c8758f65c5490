// What the wgmma path needs around its kernel: a build for the target sm_90a, and tensor maps.
#ifndef CUTOVER_BLASLT_TILED_SM_90A_H
#define CUTOVER_BLASLT_TILED_SM_90A_H

#include "blaslt/opencl/tiled/tensor_map_fields.h"
#include "core/opencl/program.h"

// Returns, in malloc'd memory, the driver's PTX for sm_90 with the target sm_90a and the
// instructions behind hopper.h's marker uncovered; NULL if the PTX has another target.
char *cto_retarget_to_sm_90a(const char *ptx, const char *options);

// Like cto_kernel_get. The failure of an optional build is only logged.
ctoError_t cto_sm_90a_kernel(const char *file, const char *options, const char *name,
                             bool is_optional, struct cto_kernel **kernel);

// Makes the maps of both operands ready for later work on `stream`, and gives their address. After
// queueing that work, the caller releases `*scratch` with cto_scratch_release.
ctoError_t cto_tensor_maps_get(const cto_tensor_map_fields fields[2], ctoStream_t stream,
                               cto_address *maps, void **scratch);

#endif
