/* The 3-D copies, either side of which may be an array. Each becomes a copy between pointers. */
#include "core/copy.h"
#include "core/error.h"
#include "core/peers.h"
#include "textures/array.h"

static ctoError_t copy_3d(const struct ctoMemcpy3DParms *given, ctoStream_t stream, bool is_async) {
    if (!given)
        return ctoErrorInvalidValue;
    struct ctoMemcpy3DParms resolved = *given;
    CTO_TRY(cto_array_resolve_copy(&resolved));
    return cto_copy_volume(&resolved, stream, is_async);
}

ctoError_t ctoMemcpy3D(const struct ctoMemcpy3DParms *parameters) {
    return cto_error_record(copy_3d(parameters, NULL, false));
}

ctoError_t ctoMemcpy3DAsync(const struct ctoMemcpy3DParms *parameters, ctoStream_t stream) {
    return cto_error_record(copy_3d(parameters, stream, true));
}

static ctoError_t copy_3d_between_peers(const struct ctoMemcpy3DPeerParms *given,
                                        ctoStream_t stream, bool is_async) {
    CTO_TRY(cto_error_require(given));
    CTO_TRY(cto_peers_check(given->dstDevice, given->srcDevice));
    struct ctoMemcpy3DParms parameters = {given->srcArray, given->srcPos,          given->srcPtr,
                                          given->dstArray, given->dstPos,          given->dstPtr,
                                          given->extent,   ctoMemcpyDeviceToDevice};
    return cto_error_record(copy_3d(&parameters, stream, is_async));
}

ctoError_t ctoMemcpy3DPeer(const struct ctoMemcpy3DPeerParms *parameters) {
    return copy_3d_between_peers(parameters, NULL, false);
}

ctoError_t ctoMemcpy3DPeerAsync(const struct ctoMemcpy3DPeerParms *parameters, ctoStream_t stream) {
    return copy_3d_between_peers(parameters, stream, true);
}
