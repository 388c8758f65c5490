/* The driver's copies and fills, as the runtime's. */
#include "core/copy.h"
#include "core/memory.h"
#include "driver/context.h"
#include "driver/status.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types. */
#define DEFINE_COPIES(Direction, Target, Source, kind)                                            \
    CTOresult ctodrvMemcpy##Direction(Target dst, Source src, size_t size) {                      \
        return CTO_AS_DRIVER(ctoMemcpy((void *)dst, (const void *)src, size, kind));              \
    }                                                                                             \
    CTOresult ctodrvMemcpy##Direction##Async(Target dst, Source src, size_t size,                 \
                                             CTOstream stream) {                                  \
        return CTO_AS_DRIVER(ctoMemcpyAsync((void *)dst, (const void *)src, size, kind, stream)); \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

DEFINE_COPIES(, CTOdeviceptr, CTOdeviceptr, ctoMemcpyDefault)
DEFINE_COPIES(HtoD, CTOdeviceptr, const void *, ctoMemcpyHostToDevice)
DEFINE_COPIES(DtoH, void *, CTOdeviceptr, ctoMemcpyDeviceToHost)
DEFINE_COPIES(DtoD, CTOdeviceptr, CTOdeviceptr, ctoMemcpyDeviceToDevice)

/* The addresses tell the devices. */
static CTOresult check_contexts(CTOcontext target, CTOcontext source) {
    unsigned number;
    return cto_context_number(target, &number) == ctoSuccess &&
                   cto_context_number(source, &number) == ctoSuccess
               ? CTODRV_SUCCESS
               : CTODRV_ERROR_INVALID_CONTEXT;
}

CTOresult ctodrvMemcpyPeer(CTOdeviceptr dst, CTOcontext dstContext, CTOdeviceptr src,
                           CTOcontext srcContext, size_t size) {
    const CTOresult status = check_contexts(dstContext, srcContext);
    return status == CTODRV_SUCCESS ? ctodrvMemcpyDtoD(dst, src, size) : status;
}

CTOresult ctodrvMemcpyPeerAsync(CTOdeviceptr dst, CTOcontext dstContext, CTOdeviceptr src,
                                CTOcontext srcContext, size_t size, CTOstream stream) {
    const CTOresult status = check_contexts(dstContext, srcContext);
    return status == CTODRV_SUCCESS ? ctodrvMemcpyDtoDAsync(dst, src, size, stream) : status;
}

static ctoError_t choose_side(CTOmemorytype type, const void *host, CTOdeviceptr device,
                              void **pointer) {
    if (type == CTODRV_MEMORYTYPE_ARRAY) {
        cto_report("the driver API cannot copy an array; the runtime API can");
        return ctoErrorNotSupported;
    }
    *pointer = type == CTODRV_MEMORYTYPE_HOST ? (void *)host : (void *)device;
    return cto_error_require(type >= CTODRV_MEMORYTYPE_HOST && type <= CTODRV_MEMORYTYPE_UNIFIED);
}

/* One row needs no pitch. */
static size_t pitch_of(size_t pitch, size_t x, size_t y, const CTODRV_MEMCPY2D *copy) {
    return pitch == 0 && y == 0 && copy->Height == 1 ? x + copy->WidthInBytes : pitch;
}

static ctoError_t copy_rows(const CTODRV_MEMCPY2D *copy, ctoStream_t stream, bool is_async) {
    CTO_TRY(cto_error_require(copy));
    struct ctoMemcpy3DParms volume = {
        .srcPos = {copy->srcXInBytes, copy->srcY, 0},
        .srcPtr.pitch = pitch_of(copy->srcPitch, copy->srcXInBytes, copy->srcY, copy),
        .dstPos = {copy->dstXInBytes, copy->dstY, 0},
        .dstPtr.pitch = pitch_of(copy->dstPitch, copy->dstXInBytes, copy->dstY, copy),
        .extent = {copy->WidthInBytes, copy->Height, 1},
        .kind = ctoMemcpyDefault};
    CTO_TRY(choose_side(copy->srcMemoryType, copy->srcHost, copy->srcDevice, &volume.srcPtr.ptr));
    CTO_TRY(choose_side(copy->dstMemoryType, copy->dstHost, copy->dstDevice, &volume.dstPtr.ptr));
    return is_async ? ctoMemcpy3DAsync(&volume, stream) : ctoMemcpy3D(&volume);
}

CTOresult ctodrvMemcpy2D(const CTODRV_MEMCPY2D *copy) {
    return CTO_AS_DRIVER(copy_rows(copy, NULL, false));
}

CTOresult ctodrvMemcpy2DUnaligned(const CTODRV_MEMCPY2D *copy) { return ctodrvMemcpy2D(copy); }

CTOresult ctodrvMemcpy2DAsync(const CTODRV_MEMCPY2D *copy, CTOstream stream) {
    return CTO_AS_DRIVER(copy_rows(copy, stream, true));
}

/* A fill with no stream is waited for only where the host could see it. */
static ctoError_t fill(struct ctoMemsetParams elements, ctoStream_t stream, bool is_async) {
    struct cto_allocation allocation;
    CTO_TRY(cto_error_require((uintptr_t)elements.dst % elements.elementSize == 0));
    CTO_TRY(cto_fill_elements(stream, &elements));
    if (is_async || !cto_memory_find(elements.dst, &allocation) ||
        allocation.kind == CTO_MEMORY_DEVICE)
        return ctoSuccess;
    return ctoStreamSynchronize(stream);
}

#define ELEMENTS(pitch, width, height) \
    (struct ctoMemsetParams) { (void *)dst, pitch, value, sizeof value, width, height }

#define DEFINE_FILLS(bits, Value)                                                              \
    CTOresult ctodrvMemsetD##bits(CTOdeviceptr dst, Value value, size_t count) {               \
        return ctodrvMemsetD2D##bits(dst, 0, value, count, 1);                                 \
    }                                                                                          \
    CTOresult ctodrvMemsetD##bits##Async(CTOdeviceptr dst, Value value, size_t count,          \
                                         CTOstream stream) {                                   \
        return ctodrvMemsetD2D##bits##Async(dst, 0, value, count, 1, stream);                  \
    }                                                                                          \
    CTOresult ctodrvMemsetD2D##bits(CTOdeviceptr dst, size_t pitch, Value value, size_t width, \
                                    size_t height) {                                           \
        return CTO_AS_DRIVER(fill(ELEMENTS(pitch, width, height), NULL, false));               \
    }                                                                                          \
    CTOresult ctodrvMemsetD2D##bits##Async(CTOdeviceptr dst, size_t pitch, Value value,        \
                                           size_t width, size_t height, CTOstream stream) {    \
        return CTO_AS_DRIVER(fill(ELEMENTS(pitch, width, height), stream, true));              \
    }

DEFINE_FILLS(8, unsigned char)
DEFINE_FILLS(16, unsigned short)
DEFINE_FILLS(32, unsigned int)
