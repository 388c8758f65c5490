/* cuRAND's host API for XORWOW, Philox, MRG32k3a and Sobol, with the same sequences. It is a
 * library of its own, libcutover-rand. A generator serves one thread at a time. */
#ifndef CUTOVER_RAND_H
#define CUTOVER_RAND_H

#include <cutover/api.h>

typedef enum ctorandStatus {
    CTORAND_STATUS_SUCCESS = 0,
    CTORAND_STATUS_VERSION_MISMATCH = 100,
    CTORAND_STATUS_NOT_INITIALIZED = 101,
    CTORAND_STATUS_ALLOCATION_FAILED = 102,
    CTORAND_STATUS_TYPE_ERROR = 103,
    CTORAND_STATUS_OUT_OF_RANGE = 104,
    CTORAND_STATUS_LENGTH_NOT_MULTIPLE = 105,
    CTORAND_STATUS_DOUBLE_PRECISION_REQUIRED = 106,
    CTORAND_STATUS_LAUNCH_FAILURE = 201,
    CTORAND_STATUS_PREEXISTING_FAILURE = 202,
    CTORAND_STATUS_INITIALIZATION_FAILED = 203,
    CTORAND_STATUS_ARCH_MISMATCH = 204,
    CTORAND_STATUS_INTERNAL_ERROR = 999
} ctorandStatus_t;

typedef enum ctorandRngType {
    CTORAND_RNG_PSEUDO_DEFAULT = 100,
    CTORAND_RNG_PSEUDO_XORWOW = 101,
    CTORAND_RNG_PSEUDO_MRG32K3A = 121,
    CTORAND_RNG_PSEUDO_PHILOX4_32_10 = 161,
    CTORAND_RNG_QUASI_DEFAULT = 200,
    CTORAND_RNG_QUASI_SOBOL32 = 201,
    CTORAND_RNG_QUASI_SOBOL64 = 203
} ctorandRngType_t;

/* The first three differ only for MRG32k3a. */
typedef enum ctorandOrdering {
    CTORAND_ORDERING_PSEUDO_BEST = 100,
    CTORAND_ORDERING_PSEUDO_DEFAULT = 101,
    CTORAND_ORDERING_PSEUDO_LEGACY = 103,
    CTORAND_ORDERING_QUASI_DEFAULT = 201
} ctorandOrdering_t;

typedef struct ctorandGenerator_st *ctorandGenerator_t;

#ifdef __cplusplus
extern "C" {
#endif

ctorandStatus_t ctorandCreateGenerator(ctorandGenerator_t *generator, ctorandRngType_t type);
ctorandStatus_t ctorandCreateGeneratorHost(ctorandGenerator_t *generator, ctorandRngType_t type);
ctorandStatus_t ctorandDestroyGenerator(ctorandGenerator_t generator);
ctorandStatus_t ctorandSetStream(ctorandGenerator_t generator, ctoStream_t stream);
ctorandStatus_t ctorandSetPseudoRandomGeneratorSeed(ctorandGenerator_t generator,
                                                    unsigned long long seed);
ctorandStatus_t ctorandSetGeneratorOffset(ctorandGenerator_t generator, unsigned long long offset);
ctorandStatus_t ctorandSetGeneratorOrdering(ctorandGenerator_t generator, ctorandOrdering_t order);
ctorandStatus_t ctorandSetQuasiRandomGeneratorDimensions(ctorandGenerator_t generator,
                                                         unsigned int dimensions);
ctorandStatus_t ctorandGenerateSeeds(ctorandGenerator_t generator);

ctorandStatus_t ctorandGenerate(ctorandGenerator_t generator, unsigned int *output, size_t count);
ctorandStatus_t ctorandGenerateLongLong(ctorandGenerator_t generator, unsigned long long *output,
                                        size_t count);
ctorandStatus_t ctorandGenerateUniform(ctorandGenerator_t generator, float *output, size_t count);
ctorandStatus_t ctorandGenerateUniformDouble(ctorandGenerator_t generator, double *output,
                                             size_t count);
/* With XORWOW and MRG32k3a these take an even count. */
ctorandStatus_t ctorandGenerateNormal(ctorandGenerator_t generator, float *output, size_t count,
                                      float mean, float stddev);
ctorandStatus_t ctorandGenerateNormalDouble(ctorandGenerator_t generator, double *output,
                                            size_t count, double mean, double stddev);
ctorandStatus_t ctorandGenerateLogNormal(ctorandGenerator_t generator, float *output, size_t count,
                                         float mean, float stddev);
ctorandStatus_t ctorandGenerateLogNormalDouble(ctorandGenerator_t generator, double *output,
                                               size_t count, double mean, double stddev);
/* These numbers have the distribution, but are not cuRAND's. */
ctorandStatus_t ctorandGeneratePoisson(ctorandGenerator_t generator, unsigned int *output,
                                       size_t count, double mean);

#ifdef __cplusplus
}
#endif

#endif
