/* NVTX's markers, ranges and names. They do what NVTX does with no tool attached: nothing. */
#ifndef CUTOVER_TRACE_H
#define CUTOVER_TRACE_H

#include <cutover/runtime_types.h>
#include <stdint.h>

#define CTOTX_VERSION 3
#define CTOTX_NO_PUSH_POP_TRACKING (-2)

typedef uint64_t ctotxRangeId_t;
typedef struct ctotxDomain_st *ctotxDomainHandle_t;
typedef struct ctotxString_st *ctotxStringHandle_t;

typedef enum ctotxColorType_t { CTOTX_COLOR_UNKNOWN, CTOTX_COLOR_ARGB } ctotxColorType_t;

typedef enum ctotxMessageType_t {
    CTOTX_MESSAGE_UNKNOWN,
    CTOTX_MESSAGE_TYPE_ASCII,
    CTOTX_MESSAGE_TYPE_UNICODE,
    CTOTX_MESSAGE_TYPE_REGISTERED
} ctotxMessageType_t;

typedef enum ctotxPayloadType_t {
    CTOTX_PAYLOAD_UNKNOWN,
    CTOTX_PAYLOAD_TYPE_UNSIGNED_INT64,
    CTOTX_PAYLOAD_TYPE_INT64,
    CTOTX_PAYLOAD_TYPE_DOUBLE,
    CTOTX_PAYLOAD_TYPE_UNSIGNED_INT32,
    CTOTX_PAYLOAD_TYPE_INT32,
    CTOTX_PAYLOAD_TYPE_FLOAT
} ctotxPayloadType_t;

typedef struct ctotxEventAttributes_t {
    uint16_t version, size;
    uint32_t category;
    int32_t colorType;
    uint32_t color;
    int32_t payloadType, reserved0;
    union {
        uint64_t ullValue;
        int64_t llValue;
        double dValue;
        uint32_t uiValue;
        int32_t iValue;
        float fValue;
    } payload;
    int32_t messageType;
    union {
        const char *ascii;
        const wchar_t *unicode;
        ctotxStringHandle_t registered;
    } message;
} ctotxEventAttributes_t;

#define CTOTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(ctotxEventAttributes_t))

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"

static inline void ctotxInitialize(const void *reserved) {}

static inline void ctotxMarkA(const char *message) {}
static inline void ctotxMarkW(const wchar_t *message) {}
static inline void ctotxMarkEx(const ctotxEventAttributes_t *event) {}

static inline int ctotxRangePop(void) { return CTOTX_NO_PUSH_POP_TRACKING; }
static inline int ctotxRangePushA(const char *message) { return CTOTX_NO_PUSH_POP_TRACKING; }
static inline int ctotxRangePushW(const wchar_t *message) { return CTOTX_NO_PUSH_POP_TRACKING; }
static inline int ctotxRangePushEx(const ctotxEventAttributes_t *event) {
    return CTOTX_NO_PUSH_POP_TRACKING;
}

static inline ctotxRangeId_t ctotxRangeStartA(const char *message) { return 0; }
static inline ctotxRangeId_t ctotxRangeStartW(const wchar_t *message) { return 0; }
static inline ctotxRangeId_t ctotxRangeStartEx(const ctotxEventAttributes_t *event) { return 0; }
static inline void ctotxRangeEnd(ctotxRangeId_t range) {}

static inline ctotxDomainHandle_t ctotxDomainCreateA(const char *name) { return NULL; }
static inline void ctotxDomainDestroy(ctotxDomainHandle_t domain) {}
static inline ctotxStringHandle_t ctotxDomainRegisterStringA(ctotxDomainHandle_t domain,
                                                             const char *text) {
    return NULL;
}
static inline void ctotxDomainMarkEx(ctotxDomainHandle_t domain,
                                     const ctotxEventAttributes_t *event) {}
static inline int ctotxDomainRangePushEx(ctotxDomainHandle_t domain,
                                         const ctotxEventAttributes_t *event) {
    return CTOTX_NO_PUSH_POP_TRACKING;
}
static inline int ctotxDomainRangePop(ctotxDomainHandle_t domain) {
    return CTOTX_NO_PUSH_POP_TRACKING;
}
static inline ctotxRangeId_t ctotxDomainRangeStartEx(ctotxDomainHandle_t domain,
                                                     const ctotxEventAttributes_t *event) {
    return 0;
}
static inline void ctotxDomainRangeEnd(ctotxDomainHandle_t domain, ctotxRangeId_t range) {}

static inline void ctotxNameCategoryA(uint32_t category, const char *name) {}
static inline void ctotxNameOsThreadA(uint32_t thread, const char *name) {}
static inline void ctotxNameDeviceA(int device, const char *name) {}
static inline void ctotxNameStreamA(ctoStream_t stream, const char *name) {}
static inline void ctotxNameEventA(ctoEvent_t event, const char *name) {}

#pragma GCC diagnostic pop

#endif
