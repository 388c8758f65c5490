# Arrays, texture objects and surface objects.
- Version: 1

- Rule: texture-headers
  Kind: Header
  Out: cutover/textures.h
  Names: [channel_descriptor.h, texture_types.h, surface_types.h]

- Rule: texture-functions
  Kind: API
  In: cuda*
  Out: cto*
  Names: [CreateChannelDesc, CreateChannelDescHalf, CreateChannelDescHalf2, CreateChannelDescHalf4,
          MallocArray, Malloc3DArray, FreeArray, ArrayGetInfo, GetChannelDesc, MemcpyToArray,
          MemcpyToArrayAsync, MemcpyFromArray, Memcpy2DToArray, Memcpy2DToArrayAsync,
          Memcpy2DFromArray, Memcpy2DFromArrayAsync, Memcpy2DArrayToArray, CreateTextureObject,
          DestroyTextureObject, CreateSurfaceObject, DestroySurfaceObject]
  Notes:
    CreateTextureObject: Kernels sample it in software. sRGB, seamless cube maps and views are refused.

- Rule: texture-types
  Kind: Type
  In: cuda*
  Out: cto*
  Names: [ChannelFormatKind, ResourceType, TextureAddressMode, TextureFilterMode, TextureReadMode,
          SurfaceBoundaryMode, ChannelFormatDesc, ResourceDesc, TextureDesc, ResourceViewDesc,
          TextureObject_t, SurfaceObject_t]

- Rule: texture-enumerators
  Kind: Enum
  In: cuda*
  Out: cto*
  Names: [ChannelFormatKindSigned, ChannelFormatKindUnsigned, ChannelFormatKindFloat,
          ChannelFormatKindNone, ResourceTypeArray, ResourceTypeLinear, ResourceTypePitch2D,
          AddressModeWrap, AddressModeClamp, AddressModeMirror, AddressModeBorder, FilterModePoint,
          FilterModeLinear, ReadModeElementType, ReadModeNormalizedFloat, BoundaryModeZero,
          BoundaryModeClamp, BoundaryModeTrap]

- Rule: array-flags
  Kind: Macro
  In: cudaArray*
  Out: ctoArray*
  Names: [Default, Layered, SurfaceLoadStore, Cubemap, TextureGather]

- Rule: texture-reads
  Kind: Intrinsic
  In: cto_texture_*
  Names: [float, bits]
  Spelling: cto_texture_*($1, $2, $3, $4, $5, $6, $7)
  Includes: [device/textures.h]
  Effect: pure

- Rule: texture-fetches
  Kind: Intrinsic
  In: cto_texture_fetch_*
  Names: [float, bits]
  Spelling: cto_texture_fetch_*($1, $2, $3)
  Includes: [device/textures.h]
  Effect: pure

- Rule: surface-offset
  Kind: Intrinsic
  In: cto_surface_offset
  Spelling: cto_surface_offset($*)
  Includes: [device/textures.h]
  Effect: pure

- Rule: surface-load
  Kind: Intrinsic
  In: cto_surface_load
  Spelling: cto_surface_load($*)
  Includes: [device/textures.h]
  Effect: memory

- Rule: surface-store
  Kind: Intrinsic
  In: cto_surface_store
  Spelling: cto_surface_store($*)
  Includes: [device/textures.h]
  Effect: memory

- Rule: mipmaps
  Kind: Unsupported
  In: ["cuda*Mipmapped*", "tex[123]DLod", "tex[123]DGrad", "tex2Dgather"]
  Library: mipmaps and texture gathering

- Rule: texture-references
  Kind: Unsupported
  In: ["cudaBindTexture*", "cudaUnbindTexture", "cudaBindSurface*"]
  Library: texture references
  Note: use texture objects, as CUDA 12 requires
