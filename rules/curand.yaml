# cuRAND's XORWOW, Philox and MRG32k3a, on the host and in kernels; and Sobol on the host.
- Version: 1

- Rule: rand-headers
  Kind: Header
  In: curand*.h
  Out: cutover/rand*.h
  Names: ["", _kernel]

- Rule: rand-guard
  Kind: Macro
  In: CURAND_H_
  Out: CUTOVER_RAND_H

- Rule: rand-functions
  Kind: API
  In: curand*
  Out: ctorand*
  Names: [CreateGenerator, CreateGeneratorHost, DestroyGenerator, SetStream,
          SetPseudoRandomGeneratorSeed, SetGeneratorOffset, SetGeneratorOrdering, GenerateSeeds,
          Generate, GenerateUniform, GenerateUniformDouble, GenerateNormal, GenerateNormalDouble,
          GenerateLogNormal, GenerateLogNormalDouble, GeneratePoisson, GenerateLongLong,
          SetQuasiRandomGeneratorDimensions]
  Notes:
    SetQuasiRandomGeneratorDimensions: At most 3,667.
    GeneratePoisson: The numbers have Poisson's distribution, but are not cuRAND's.

- Rule: rand-kernel-functions
  Kind: API
  In: curand*
  Out: ctorand*
  Names: ["", _init, _uniform, _uniform_double, _normal, _normal_double, _normal2, _normal2_double,
          _log_normal, _log_normal_double, "4", _uniform4, _uniform2_double, _normal4,
          _log_normal2, _log_normal2_double, _poisson]
  Notes:
    _poisson: For a mean from 64 to 4,000 it takes one draw, and its number is not cuRAND's.

- Rule: rand-types
  Kind: Type
  In: curand*
  Out: ctorand*
  Names: [Status, Status_t, RngType, RngType_t, Ordering, Ordering_t, Generator_st, Generator_t,
          State, State_t, StateXORWOW, StateXORWOW_t, StatePhilox4_32_10,
          StatePhilox4_32_10_t, StateMRG32k3a, StateMRG32k3a_t]

- Rule: rand-enumerators
  Kind: Enum
  In: CURAND_*
  Out: CTORAND_*
  Names: [STATUS_SUCCESS, STATUS_VERSION_MISMATCH, STATUS_NOT_INITIALIZED, STATUS_ALLOCATION_FAILED,
          STATUS_TYPE_ERROR, STATUS_OUT_OF_RANGE, STATUS_LENGTH_NOT_MULTIPLE,
          STATUS_DOUBLE_PRECISION_REQUIRED, STATUS_LAUNCH_FAILURE, STATUS_PREEXISTING_FAILURE,
          STATUS_INITIALIZATION_FAILED, STATUS_ARCH_MISMATCH, STATUS_INTERNAL_ERROR,
          RNG_PSEUDO_DEFAULT, RNG_PSEUDO_XORWOW, ORDERING_PSEUDO_BEST, ORDERING_PSEUDO_DEFAULT,
          ORDERING_PSEUDO_LEGACY, RNG_PSEUDO_PHILOX4_32_10, RNG_PSEUDO_MRG32K3A,
          RNG_QUASI_DEFAULT, RNG_QUASI_SOBOL32, RNG_QUASI_SOBOL64, ORDERING_QUASI_DEFAULT]

- Rule: other-generators
  Kind: Unsupported
  In: ["curandState[MS]*", "CURAND_RNG_*", "curand*Direction*", "curand_mtgp32*"]
  Library: cuRAND's Mersenne Twisters, scrambled Sobol, and Sobol in kernels
  Note: use the default generator
