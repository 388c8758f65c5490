# One rule of each kind. host.cpp uses them.
- Version: 1
- {Rule: reorder, Kind: API, Priority: Takeover, In: set_all, Out: "fill($3, $2 * 2, $1)", Includes: [fill.h]}
- {Rule: keep, Kind: DisableAPIMigration, Priority: Takeover, In: cudaFree, Out: ""}
- {Rule: warns, Kind: API, In: restart, Out: reset, Warning: it frees everything}
- {Rule: two, Kind: API, In: least, Out: "lowest($deref($1), $2)", APIRestrictCondition: {ArgCount: 2}}
- {Rule: macro, Kind: Macro, In: OLD_MACRO, Out: NEW_MACRO}
- {Rule: family, Kind: Type, In: Old*, Out: New*, Names: [Type, Other], Notes: {Other: is unused}}
- {Rule: enum, Kind: Enum, EnumName: Color, In: red, Out: "Color::crimson"}
- {Rule: header, Kind: Header, In: old.h, Out: new.h, Prefix: "#ifdef PORTED\n", Postfix: "#endif\n"}
- {Rule: absent, Kind: Unsupported, In: ["cuOld*", "old/*"], Library: an old library}
- Rule: class
  Kind: Class
  In: OldClass
  Out: NewClass
  Fields:
    - {In: size, OutGetter: get_size, OutSetter: set_size}
    - {In: breadth, Out: width}
  Methods:
    - {In: grow, Out: "$method_base grow_by($2, $1)"}
- Rule: intrinsic
  Kind: Intrinsic
  In: twice
  Parameters: [float]
  OpenCL: ($1 * 2)
  C: ($1 * 2)
  Effect: pure
