/* Types that the math libraries share: element types, version queries and emulation settings.
 * Enumerators have CUDA's values. */
#ifndef CUTOVER_LIBRARY_TYPES_H
#define CUTOVER_LIBRARY_TYPES_H

/* R is real and C is complex; then the width in bits, and F, I or U for the kind of number. */
typedef enum ctoDataType_t {
    CTO_R_32F = 0,
    CTO_R_64F = 1,
    CTO_R_16F = 2,
    CTO_R_8I = 3,
    CTO_C_32F = 4,
    CTO_C_64F = 5,
    CTO_C_16F = 6,
    CTO_C_8I = 7,
    CTO_R_8U = 8,
    CTO_C_8U = 9,
    CTO_R_32I = 10,
    CTO_C_32I = 11,
    CTO_R_32U = 12,
    CTO_C_32U = 13,
    CTO_R_16BF = 14,
    CTO_C_16BF = 15,
    CTO_R_4I = 16,
    CTO_C_4I = 17,
    CTO_R_4U = 18,
    CTO_C_4U = 19,
    CTO_R_16I = 20,
    CTO_C_16I = 21,
    CTO_R_16U = 22,
    CTO_C_16U = 23,
    CTO_R_64I = 24,
    CTO_C_64I = 25,
    CTO_R_64U = 26,
    CTO_C_64U = 27,
    CTO_R_8F_E4M3 = 28,
    CTO_R_8F_UE4M3 = CTO_R_8F_E4M3,
    CTO_R_8F_E5M2 = 29,
    CTO_R_8F_UE8M0 = 30,
    CTO_R_6F_E2M3 = 31,
    CTO_R_6F_E3M2 = 32,
    CTO_R_4F_E2M1 = 33
} ctoDataType;
typedef enum ctoDataType_t ctoDataType_t;

typedef enum libraryPropertyType_t {
    MAJOR_VERSION,
    MINOR_VERSION,
    PATCH_LEVEL
} libraryPropertyType;
typedef enum libraryPropertyType_t libraryPropertyType_t;

typedef enum ctoEmulationStrategy_t {
    CTO_EMULATION_STRATEGY_DEFAULT = 0,
    CTO_EMULATION_STRATEGY_PERFORMANT = 1,
    CTO_EMULATION_STRATEGY_EAGER = 2
} ctoEmulationStrategy;
typedef enum ctoEmulationStrategy_t ctoEmulationStrategy_t;

typedef enum ctoEmulationMantissaControl_t {
    CTO_EMULATION_MANTISSA_CONTROL_DYNAMIC = 0,
    CTO_EMULATION_MANTISSA_CONTROL_FIXED = 1
} ctoEmulationMantissaControl;
typedef enum ctoEmulationMantissaControl_t ctoEmulationMantissaControl_t;

typedef enum ctoEmulationSpecialValuesSupport_t {
    CTO_EMULATION_SPECIAL_VALUES_SUPPORT_DEFAULT = 0xFFFF,
    CTO_EMULATION_SPECIAL_VALUES_SUPPORT_NONE = 0,
    CTO_EMULATION_SPECIAL_VALUES_SUPPORT_INFINITY = 1,
    CTO_EMULATION_SPECIAL_VALUES_SUPPORT_NAN = 2
} ctoEmulationSpecialValuesSupport;
typedef enum ctoEmulationSpecialValuesSupport_t ctoEmulationSpecialValuesSupport_t;

#endif
