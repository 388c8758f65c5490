// Types and classes, and the way from an object to its parts.
#ifndef CUTOVER_DEVICE_LOWER_TYPES_H
#define CUTOVER_DEVICE_LOWER_TYPES_H

#include "device/lower/context.h"

typedef struct Class Class;

typedef struct {
    Class *class;
    int64_t offset;
    IrField *field; // NULL for an empty base, and for one whose tail padding holds other members.
} Base;

typedef struct {
    CXCursor cursor;
    const char *name;
    const IrType *type; // NULL where kernels cannot have its type. A pointer for a reference.
    IrField *field;     // For a bit-field, the bytes that hold it. NULL if it has none to itself.
    int64_t bit_offset;
    int bit_width; // 0 unless it is a bit-field.
    bool is_reference;
    IrFunction *getter, *setter; // A bit-field's, made on demand.
} Member;

struct Class {
    CXCursor cursor;
    CXType clang_type;
    ClassFacts facts;
    const IrType *type;
    GPtrArray *bases;   // Of Base.
    GPtrArray *members; // Of Member.
    IrField *tag;       // Says which class the object is of, unless a base has one.
    IrFunction *destructor, *deleters[2]; // Made on demand; the last is for arrays.
    bool has_idle_destructor;
    const IrFailure *failure;
};

// types.c. A reference becomes a pointer.

const IrType *type_lower(Lowering *lowering, CXType type);
const IrType *type_of(Lowering *lowering, CXCursor cursor);
const IrType *type_support(Lowering *lowering, const char *name);     // Of device/support.h.
const IrType *type_pointer(Lowering *lowering, const IrType *target); // In no known space.
// With the array bounds that the declaration wrote.
const IrType *type_as_declared(Lowering *lowering, CXCursor declaration);
// A `long double` is a double in kernels, so it fails where its size would show.
void type_require_host_layout(Lowering *lowering, CXType type);
const char *type_spell_parameters(Lowering *lowering, CXType function); // As "int, float *".
// Whether the name of a declaration of this type means what a pointer points to.
bool type_is_object_reference(CXType type);

// classes.c

Class *class_lower(Lowering *lowering, CXType type);
Class *class_of(Lowering *lowering, const IrType *type);          // NULL for what is no class.
Class *class_of_elements(Lowering *lowering, const IrType *type); // Through any arrays.
// Names a struct that has no name after the member or variable that it is the type of.
void class_name_after(Lowering *lowering, const IrType *type, const char *name);
// Whether its objects, or its elements, cannot be copied or dropped as C does it.
bool class_is_managed(Lowering *lowering, const IrType *type);

// members.c

Member *member_of(const Class *class, CXCursor field);
// The member itself: a pointer for a reference. It is for initialization.
IrExpr *member_storage(Lowering *lowering, IrExpr *object, Member *member);
IrExpr *member_value(Lowering *lowering, IrExpr *object, Member *member);
// Counts the bases, then the members, and leaves `object` as it is.
IrExpr *member_part(Lowering *lowering, const IrExpr *object, unsigned index);
IrExpr *member_at_offset(Lowering *lowering, IrExpr *object, int64_t offset, const IrType *type);

// The way from a class to one of its bases.
typedef struct {
    const Class *derived;
    GPtrArray *steps; // Of Base.
    int64_t offset;
} Path;

// It has no `steps` where `base` is neither that class nor a base. Fails if there are two ways.
Path member_path(Lowering *lowering, const Class *derived, const Class *base);
Path member_path_of_cast(Lowering *lowering, const Class *derived, CXCursor cast);
// These go from either end of the path to the other. A null pointer stays null.
IrExpr *member_follow(Lowering *lowering, IrExpr *object, Path path);
IrExpr *member_follow_pointer(Lowering *lowering, IrExpr *pointer, Path path);

// complex.c

const IrType *complex_type(Lowering *lowering, const IrType *element);
IrExpr *complex_part(Lowering *lowering, IrExpr *number, bool is_imaginary);
IrExpr *complex_join(Lowering *lowering, const IrType *type, IrExpr *real, IrExpr *imaginary);
// In these two, an operand may be real.
IrExpr *complex_convert(Lowering *lowering, const IrType *type, IrExpr *number);
IrExpr *complex_arithmetic(Lowering *lowering, const IrType *type, IrOperator op, IrExpr *left,
                           IrExpr *right);

// bit_fields.c

IrExpr *bit_field_read(Lowering *lowering, IrExpr *object, Member *member);
// `read` came from bit_field_read. The result has the value that was stored.
IrExpr *bit_field_write(Lowering *lowering, IrExpr *read, IrExpr *value);
// `read op= value`, for any operator, increments too.
IrExpr *bit_field_update(Lowering *lowering, IrExpr *read, IrOperator op, IrExpr *value);

#endif
