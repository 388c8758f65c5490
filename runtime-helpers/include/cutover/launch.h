/* The runtime's API for kernels and device variables. A kernel is named by its host stub, and a
 * device variable by the host variable of the same name. */
#ifndef CUTOVER_LAUNCH_H
#define CUTOVER_LAUNCH_H

#include <cutover/runtime_api.h>
#include <cutover/vector_types.h>

#define ctoOccupancyDefault 0x00
#define ctoOccupancyDisableCachingOverride 0x01

enum ctoFuncAttribute {
    ctoFuncAttributeMaxDynamicSharedMemorySize = 8,
    ctoFuncAttributePreferredSharedMemoryCarveout = 9
};

enum ctoSharedCarveout {
    ctoSharedmemCarveoutDefault = -1,
    ctoSharedmemCarveoutMaxL1 = 0,
    ctoSharedmemCarveoutMaxShared = 100
};

struct ctoFuncAttributes {
    size_t sharedSizeBytes, constSizeBytes, localSizeBytes;
    int maxThreadsPerBlock;
    int numRegs;
    int ptxVersion, binaryVersion;
    int cacheModeCA;
    int maxDynamicSharedSizeBytes;
    int preferredShmemCarveout;
};

enum ctoAccessProperty {
    ctoAccessPropertyNormal = 0,
    ctoAccessPropertyStreaming = 1,
    ctoAccessPropertyPersisting = 2
};

struct ctoAccessPolicyWindow {
    void *base_ptr;
    size_t num_bytes;
    float hitRatio;
    enum ctoAccessProperty hitProp, missProp;
};

enum ctoSynchronizationPolicy {
    ctoSyncPolicyAuto = 1,
    ctoSyncPolicySpin = 2,
    ctoSyncPolicyYield = 3,
    ctoSyncPolicyBlockingSync = 4
};

typedef enum ctoLaunchAttributeID {
    ctoLaunchAttributeIgnore = 0,
    ctoLaunchAttributeAccessPolicyWindow = 1,
    ctoLaunchAttributeCooperative = 2,
    ctoLaunchAttributeSynchronizationPolicy = 3,
    ctoLaunchAttributeClusterDimension = 4,
    ctoLaunchAttributeProgrammaticStreamSerialization = 6,
    ctoLaunchAttributePriority = 8,
    ctoLaunchAttributePreferredSharedMemoryCarveout = 14
} ctoLaunchAttributeID;

typedef union ctoLaunchAttributeValue {
    struct ctoAccessPolicyWindow accessPolicyWindow;
    int cooperative;
    enum ctoSynchronizationPolicy syncPolicy;
    struct {
        unsigned int x, y, z;
    } clusterDim;
    int programmaticStreamSerializationAllowed;
    int priority;
    unsigned int sharedMemCarveout;
} ctoLaunchAttributeValue;

typedef struct {
    ctoLaunchAttributeID id;
    ctoLaunchAttributeValue val;
} ctoLaunchAttribute;

typedef struct {
    dim3 gridDim, blockDim;
    size_t dynamicSmemBytes;
    ctoStream_t stream;
    ctoLaunchAttribute *attrs;
    unsigned int numAttrs;
} ctoLaunchConfig_t;

#ifdef __cplusplus
extern "C" {
#endif

/* Behind CTO_ARCHITECTURE of cutover/kernels.h. With no module it serves a file without kernels,
 * and sets the compute capability of a program that has none. */
struct ctoModule;
void ctoRegisterArchitecture(struct ctoModule *module, int architecture, int nextArchitecture);
#define CTO_HOST_ARCHITECTURE(architecture) CTO_TIE_ARCHITECTURE(0, architecture, 0)
#define CTO_TIE_ARCHITECTURE(module, architecture, next)                       \
    __attribute__((constructor(101))) static void cto_tie_architecture(void) { \
        ctoRegisterArchitecture(module, architecture, next);                   \
    }                                                                          \
    struct ctoModule

ctoError_t ctoLaunchKernel(const void *func, dim3 grid, dim3 block, void **args, size_t sharedMem,
                           ctoStream_t stream);
ctoError_t ctoLaunchCooperativeKernel(const void *func, dim3 grid, dim3 block, void **args,
                                      size_t sharedMem, ctoStream_t stream);

ctoError_t ctoLaunchKernelExC(const ctoLaunchConfig_t *config, const void *func, void **args);

/* Hints for a stream's launches. They are kept, and have no effect. */
ctoError_t ctoStreamSetAttribute(ctoStream_t stream, ctoLaunchAttributeID attribute,
                                 const ctoLaunchAttributeValue *value);
ctoError_t ctoStreamGetAttribute(ctoStream_t stream, ctoLaunchAttributeID attribute,
                                 ctoLaunchAttributeValue *value);
ctoError_t ctoStreamCopyAttributes(ctoStream_t target, ctoStream_t source);

ctoError_t ctoFuncGetAttributes(struct ctoFuncAttributes *attr, const void *func);
ctoError_t ctoFuncSetAttribute(const void *func, enum ctoFuncAttribute attr, int value);
ctoError_t ctoFuncSetCacheConfig(const void *func, enum ctoFuncCache cacheConfig);
ctoError_t ctoFuncSetSharedMemConfig(const void *func, enum ctoSharedMemConfig config);

ctoError_t ctoOccupancyMaxActiveBlocksPerMultiprocessor(int *numBlocks, const void *func,
                                                        int blockSize, size_t dynamicSMemSize);
ctoError_t ctoOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *numBlocks, const void *func,
                                                                 int blockSize,
                                                                 size_t dynamicSMemSize,
                                                                 unsigned int flags);
ctoError_t ctoOccupancyAvailableDynamicSMemPerBlock(size_t *dynamicSmemSize, const void *func,
                                                    int numBlocks, int blockSize);
ctoError_t ctoOccupancyMaxPotentialBlockSize(int *minGridSize, int *blockSize, const void *func,
                                             size_t dynamicSMemSize CTO_DEFAULT(0),
                                             int blockSizeLimit CTO_DEFAULT(0));

/* The search behind ctoOccupancyMaxPotentialBlockSize and its C++ forms. */
ctoError_t ctoFindBlockSize(int *minGridSize, int *blockSize, const void *func,
                            size_t (*sharedMemFor)(int blockSize, void *userData), void *userData,
                            int blockSizeLimit);

ctoError_t ctoGetSymbolAddress(void **devPtr, const void *symbol);
ctoError_t ctoGetSymbolSize(size_t *size, const void *symbol);
ctoError_t ctoMemcpyToSymbol(const void *symbol, const void *src, size_t count,
                             size_t offset CTO_DEFAULT(0),
                             enum ctoMemcpyKind kind CTO_DEFAULT(ctoMemcpyHostToDevice));
ctoError_t ctoMemcpyFromSymbol(void *dst, const void *symbol, size_t count,
                               size_t offset CTO_DEFAULT(0),
                               enum ctoMemcpyKind kind CTO_DEFAULT(ctoMemcpyDeviceToHost));
ctoError_t ctoMemcpyToSymbolAsync(const void *symbol, const void *src, size_t count, size_t offset,
                                  enum ctoMemcpyKind kind, ctoStream_t stream CTO_DEFAULT(0));
ctoError_t ctoMemcpyFromSymbolAsync(void *dst, const void *symbol, size_t count, size_t offset,
                                    enum ctoMemcpyKind kind, ctoStream_t stream CTO_DEFAULT(0));

#ifdef __cplusplus
}

/* Programs include this header inside extern "C". What uses a stream is static, since files may
 * differ in their default stream. */
extern "C++" {
template <class T>
static inline ctoError_t ctoLaunchKernel(T *func, dim3 grid, dim3 block, void **args,
                                         size_t sharedMem = 0, ctoStream_t stream = 0) {
    return ::ctoLaunchKernel((const void *)func, grid, block, args, sharedMem, stream);
}

template <class T>
static inline ctoError_t ctoLaunchCooperativeKernel(T *func, dim3 grid, dim3 block, void **args,
                                                    size_t sharedMem = 0, ctoStream_t stream = 0) {
    return ::ctoLaunchCooperativeKernel((const void *)func, grid, block, args, sharedMem, stream);
}

template <class... Parameters, class... Arguments>
static inline ctoError_t ctoLaunchKernelEx(const ctoLaunchConfig_t *config,
                                           void (*kernel)(Parameters...), Arguments &&...args) {
    struct Converter {
        static ctoError_t launch(const ctoLaunchConfig_t *how, const void *func,
                                 Parameters... values) {
            void *addresses[] = {(void *)&values..., nullptr};
            return ::ctoLaunchKernelExC(how, func, addresses);
        }
    };
    return Converter::launch(config, (const void *)kernel, static_cast<Arguments &&>(args)...);
}

template <class T> inline ctoError_t ctoFuncGetAttributes(struct ctoFuncAttributes *attr, T *func) {
    return ::ctoFuncGetAttributes(attr, (const void *)func);
}

template <class T>
inline ctoError_t ctoFuncSetAttribute(T *func, enum ctoFuncAttribute attr, int value) {
    return ::ctoFuncSetAttribute((const void *)func, attr, value);
}

template <class T> inline ctoError_t ctoFuncSetCacheConfig(T *func, enum ctoFuncCache cacheConfig) {
    return ::ctoFuncSetCacheConfig((const void *)func, cacheConfig);
}

template <class T>
inline ctoError_t ctoFuncSetSharedMemConfig(T *func, enum ctoSharedMemConfig config) {
    return ::ctoFuncSetSharedMemConfig((const void *)func, config);
}

template <class T>
inline ctoError_t ctoOccupancyMaxActiveBlocksPerMultiprocessor(int *numBlocks, T func,
                                                               int blockSize,
                                                               size_t dynamicSMemSize) {
    return ::ctoOccupancyMaxActiveBlocksPerMultiprocessor(numBlocks, (const void *)func, blockSize,
                                                          dynamicSMemSize);
}

template <class T>
inline ctoError_t
ctoOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *numBlocks, T func, int blockSize,
                                                      size_t dynamicSMemSize, unsigned int flags) {
    return ::ctoOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
        numBlocks, (const void *)func, blockSize, dynamicSMemSize, flags);
}

template <class T>
inline ctoError_t ctoOccupancyAvailableDynamicSMemPerBlock(size_t *dynamicSmemSize, T *func,
                                                           int numBlocks, int blockSize) {
    return ::ctoOccupancyAvailableDynamicSMemPerBlock(dynamicSmemSize, (const void *)func,
                                                      numBlocks, blockSize);
}

template <class T>
inline ctoError_t ctoOccupancyMaxPotentialBlockSize(int *minGridSize, int *blockSize, T func,
                                                    size_t dynamicSMemSize = 0,
                                                    int blockSizeLimit = 0) {
    return ::ctoOccupancyMaxPotentialBlockSize(minGridSize, blockSize, (const void *)func,
                                               dynamicSMemSize, blockSizeLimit);
}

template <class Function, class T>
inline ctoError_t ctoOccupancyMaxPotentialBlockSizeVariableSMem(int *minGridSize, int *blockSize,
                                                                T func, Function sharedMemFor,
                                                                int blockSizeLimit = 0) {
    struct Adapter {
        static size_t call(int size, void *function) {
            return (*static_cast<Function *>(function))(size);
        }
    };
    return ::ctoFindBlockSize(minGridSize, blockSize, (const void *)func, Adapter::call,
                              &sharedMemFor, blockSizeLimit);
}

template <class T> inline ctoError_t ctoGetSymbolAddress(void **devPtr, const T &symbol) {
    return ::ctoGetSymbolAddress(devPtr, (const void *)&symbol);
}

template <class T> inline ctoError_t ctoGetSymbolSize(size_t *size, const T &symbol) {
    return ::ctoGetSymbolSize(size, (const void *)&symbol);
}

template <class T>
static inline ctoError_t ctoMemcpyToSymbol(const T &symbol, const void *src, size_t count,
                                           size_t offset = 0,
                                           enum ctoMemcpyKind kind = ctoMemcpyHostToDevice) {
    return ::ctoMemcpyToSymbol((const void *)&symbol, src, count, offset, kind);
}

template <class T>
static inline ctoError_t ctoMemcpyFromSymbol(void *dst, const T &symbol, size_t count,
                                             size_t offset = 0,
                                             enum ctoMemcpyKind kind = ctoMemcpyDeviceToHost) {
    return ::ctoMemcpyFromSymbol(dst, (const void *)&symbol, count, offset, kind);
}

template <class T>
static inline ctoError_t
ctoMemcpyToSymbolAsync(const T &symbol, const void *src, size_t count, size_t offset = 0,
                       enum ctoMemcpyKind kind = ctoMemcpyHostToDevice, ctoStream_t stream = 0) {
    return ::ctoMemcpyToSymbolAsync((const void *)&symbol, src, count, offset, kind, stream);
}

template <class T>
static inline ctoError_t
ctoMemcpyFromSymbolAsync(void *dst, const T &symbol, size_t count, size_t offset = 0,
                         enum ctoMemcpyKind kind = ctoMemcpyDeviceToHost, ctoStream_t stream = 0) {
    return ::ctoMemcpyFromSymbolAsync(dst, (const void *)&symbol, count, offset, kind, stream);
}
}
#endif

#endif
