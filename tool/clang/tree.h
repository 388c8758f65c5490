// What clang knows of a statement, an expression or a declaration, and libclang does not show.
//
// A node is a statement or an expression of the semantic tree, where all that is implicit stands
// written out. Its cursor serves libclang's functions for places and extents, but only node_kind
// tells what it is. A part that is missing is a null cursor. Everything belongs to the unit.
#ifndef CUTOVER_CLANG_TREE_H
#define CUTOVER_CLANG_TREE_H

#include <clang-c/Index.h>
#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// clang's own lists, so its documentation of each name holds.
typedef enum {
    NODE_NONE,
#define ABSTRACT_STMT(node)
#define STMT(Class, Parent) NODE_##Class,
#include <clang/AST/StmtNodes.inc>
} NodeKind;

typedef enum {
#define CAST_OPERATION(Name) CAST_##Name,
#include <clang/AST/OperationKinds.def>
} CastOperation;

typedef enum {
#define UNARY_OPERATION(Name, spelling) UNARY_##Name,
#include <clang/AST/OperationKinds.def> // NOLINT(readability-duplicate-include)
} UnaryOperation;

typedef enum {
#define BINARY_OPERATION(Name, spelling) BINARY_##Name,
#include <clang/AST/OperationKinds.def> // NOLINT(readability-duplicate-include)
} BinaryOperation;

// Any node

typedef struct {
    const CXCursor *at;
    unsigned count;
} Cursors;
// Runs the next statement with each of them in turn as `*rest.at`.
#define CURSORS_FOR_EACH(rest, all) \
    for (Cursors rest = (all); (rest).count; (rest).count--, (rest).at++)

NodeKind node_kind(CXCursor node);
const char *node_kind_name(CXCursor node);
// A DeclStmt's are its declarations, and the child of a default argument, a default initializer or
// an opaque value is what it stands for.
Cursors node_children(CXCursor node);
CXCursor node_child(CXCursor node, unsigned index);
// What a name, a member access, a template argument, a label or a goto refers to; or the variable
// that a return could build in place.
CXCursor node_declaration(CXCursor node);
CXCursor node_qualifier(CXCursor name); // The T of T::name, if it is a typedef at file scope.

// Statements

// The parts of an `if`, a `switch` or a loop.
typedef struct {
    CXCursor start, variable, condition, step, body, otherwise;
    CXCursor range, begin, end; // A range-for's hidden variables.
    bool is_constexpr;
} Control;

Control node_control(CXCursor statement);
// An AttributedStmt's #pragma unroll: its count, -1 without one, or 0 if there is none.
int node_unroll(CXCursor statement);
char *node_assembly_text(CXCursor statement); // The caller frees it.

// Expressions

bool node_is_glvalue(CXCursor node);
bool node_is_cast(CXCursor node); // Written or not, but no dynamic_cast.
bool node_is_bit_field(CXCursor node);
bool node_promotes_to_int(CXCursor node);
// A CastOperation, a UnaryOperation or a BinaryOperation.
int node_operation(CXCursor node);
// The classes that a cast between a class and its base goes through, from the derived one's direct
// base on. Past the last, the type is invalid.
CXType node_cast_step(CXCursor cast, unsigned index);
int node_swizzled_lane(CXCursor swizzle, unsigned index); // -1 past the last.
CXType node_sizeof_subject(CXCursor node);                // Invalid for alignof and the like.
const char *node_string(CXCursor literal, unsigned *length);
// Whether a MaterializeTemporaryExpr lives as long as a reference.
bool node_is_extended(CXCursor temporary);

// A number for the use of a macro whose body gave exactly this node, or 0.
unsigned node_expansion(CXCursor node);
// Where that body has the parameter whose argument holds all of the node, or -1.
int node_argument_offset(CXCursor node, unsigned expansion);

// A call or a construction. Its arguments are its last children.
typedef struct {
    CXCursor function; // Where it is named.
    CXCursor callee;   // The expression that is called.
    CXCursor object;   // A method's, or a pointer to it. It is not among the arguments.
    unsigned argument_count;
    bool is_virtual;
    bool is_assignment; // An operator whose right side comes first.
    bool is_elidable;   // A copy of a temporary.
    bool zeroes;        // The object is zeroed before its constructor runs.
} CallFacts;

CallFacts node_call(CXCursor node);

// A list in braces or parentheses, whose children are its elements, or its bases and members.
// Other nodes have none of this.
typedef struct {
    CXCursor filler;     // Of an array's other elements.
    CXCursor field;      // A union's.
    bool is_transparent; // Its one child is the whole value.
} ListFacts;

ListFacts node_list(CXCursor node);

// A `new` or a `delete`. The last children of a `new` are its placement arguments.
typedef struct {
    CXCursor function, count, initializer;
    unsigned placement_count;
    bool is_array, is_global;
    bool is_in_place;      // `new (address) T`.
    bool passes_alignment; // To `operator new`.
    bool needs_count;      // The array's `operator delete[]` takes its size.
} HeapFacts;

HeapFacts node_heap(CXCursor node);

// Constants

typedef enum {
    FOLDED_NONE, // Not constant, or of no kind below.
    FOLDED_UNSET,
    FOLDED_INTEGER,
    FOLDED_REAL,
    FOLDED_COMPLEX,
    FOLDED_ADDRESS, // `integer` bytes into `base`: a declaration, a string, or null.
    FOLDED_MEMBER,  // A pointer to the member `base`, or null. A field is `integer` bytes in.
    FOLDED_ARRAY,   // `count` elements, and then the value of all the others.
    FOLDED_STRUCT,  // `count` bases, and then the fields.
    FOLDED_UNION,   // The value of the field `base`, if it has one.
} FoldedKind;

typedef struct {
    FoldedKind kind;
    uint64_t integer;
    double real, imaginary;
    unsigned count;
    CXCursor base, source;
    const void *value;
} Folded;

// The value of an expression that has no side effects, or a variable's constant first value.
Folded folded_value(CXCursor cursor);
// __builtin_LINE() and its kin. `use` is the outermost default argument or initializer around it.
Folded folded_source_location(CXCursor node, CXCursor use);
Folded folded_part(const Folded *whole, unsigned index);

// Types. These keep typedefs, yet their `kind` is the canonical type's. Unlike libclang's, a
// parameter that was written as an array or a function is a pointer.

CXType node_type(CXCursor cursor); // An expression's or a declaration's.
CXType type_inner(CXType pointer_reference_or_array);
CXCursor type_typedef(CXType type); // The typedef that it is written or deduced as.
CXType type_desugared(CXType type); // What that typedef stands for.
bool type_is_char8(CXType type);
bool type_has_mutable_part(CXType type);
bool type_is_local(CXType type); // OpenCL's __local.
CXType function_result_type(CXCursor function);

// Declarations

CXCursor decl_named(CXCursor scope, const char *name); // The first of that name.
bool decl_is_implicit(CXCursor declaration);
bool decl_is_variable(CXCursor declaration); // Parameters and instances of templates too.
bool decl_is_deduced(CXCursor declaration);  // A variable or a result that is `auto`.
bool decl_is_constexpr(CXCursor variable);
bool decl_needs_address(CXCursor variable);   // Some use of it does more than read a constant.
bool decl_is_named_result(CXCursor variable); // Each return in its scope returns it.
// A variable's initializer, or the expression that a structured binding stands for.
CXCursor decl_initializer(CXCursor declaration);
// The hidden variable that holds what get<index> gave for a structured binding of the variable.
CXCursor decl_holder(CXCursor variable, unsigned index);
CXCursor decl_array_bound(CXCursor declaration, unsigned depth); // As written.
int64_t decl_alignment(CXCursor declaration);                    // What it asks for, or 0.
bool decl_has_annotation(CXCursor declaration, const char *text);
// Its own, or that of the class or function around it, or "". The caller frees it.
char *decl_mangled_name(CXCursor declaration);

unsigned field_index(CXCursor field);
bool field_takes_no_room(CXCursor field);
CXCursor field_captured(CXCursor field); // The variable of a closure's field; null for `this`.

typedef struct {
    CXCursor destructor;
    int64_t data_size; // Without the padding in which a derived class may put members.
    bool is_closure, is_aggregate, is_empty, is_polymorphic;
    bool has_destructor; // One that is not trivial.
    bool is_pinned;      // Passing or returning it cannot just copy its bytes.
} ClassFacts;

ClassFacts class_facts(CXCursor definition);

typedef struct {
    CXCursor body;
    CXCursor invoked;     // The operator() behind a lambda's function pointer.
    CXCursor deallocator; // The `operator delete` that a virtual destructor calls.
    int max_threads, min_blocks;
    bool is_trivial, is_force_inline, is_no_inline, never_returns;
} FunctionFacts;

FunctionFacts function_facts(CXCursor function);
char *decl_template_arguments(CXCursor declaration); // "<float, 3>" or "". The caller frees it.
char *decl_template_bindings(CXCursor declaration);  // "T\nfloat\n", its classes' too. Likewise.

// A constructor's initializers, written or not, in the order in which they run. One without a
// field is for the class `type`: a base, or the class itself. Past the last, `value` is null.
typedef struct {
    CXCursor value, field;
    CXType type;
} Initializer;

Initializer constructor_initializer(CXCursor constructor, unsigned index);

#ifdef __cplusplus
}
#endif

#endif
