// What the files of the lowering share. libclang's typed tree enters, and the IR leaves.
//
// Only known shapes are lowered. Anything else calls lower_fail, which abandons the function being
// lowered by a long jump. So nothing here holds memory of its own across a call that may fail: it
// all comes from the module.
//
// An "effect" is an expression that is evaluated only for what it does. NULL is the empty effect.
#ifndef CUTOVER_DEVICE_LOWER_CONTEXT_H
#define CUTOVER_DEVICE_LOWER_CONTEXT_H

#include "base/tokens.h"
#include "device/device.h"
#include "device/ir/build.h"
#include "device/ir/walk.h"
#include "parse/cursor.h"
#include "parse/unit.h"

#include <setjmp.h>

typedef struct Class Class;
typedef struct MacroUse MacroUse;

typedef struct {
    Class *class;
    int64_t offset;
    IrField *field; // NULL for an empty base, and for one whose tail padding holds other members.
} Base;

typedef struct {
    CXCursor cursor;
    const char *name;
    const IrType *type; // NULL where kernels cannot have its type. A pointer for a reference.
    IrField *field;     // For a bit-field, the bytes that hold it. NULL if it takes no room.
    int64_t bit_offset;
    int bit_width; // 0 unless it is a bit-field.
    bool is_reference;
    IrFunction *getter, *setter; // A bit-field's, made on demand.
} Member;

// What C++ knows of a record. Each trait counts the bases and members too.
struct Class {
    CXCursor cursor;
    CXType clang_type;
    const IrType *type;
    GPtrArray *bases;   // Of Base.
    GPtrArray *members; // Of Member.
    bool has_user_copy, has_user_assignment, has_destructor;
    bool is_closure, is_aggregate, is_empty, is_polymorphic;
    bool has_constructor_template;
    bool has_reusable_tail; // A derived class may put members in its padding.
    IrField *tag;           // Says which class the object is of, unless a base has one.
    IrFunction *destructor, *deleters[2]; // Made on demand; the last is for arrays.
    const IrFailure *failure;
};

// Cleanups are effects that run, last first, on every way out of the scope.
typedef struct Scope {
    struct Scope *outer;
    GPtrArray *cleanups;
    bool ends_at_break, ends_at_continue;
} Scope;

// The function being lowered.
typedef struct Frame {
    struct Frame *outer;
    IrFunction *function;
    CXCursor cursor;
    IrStmt *block; // Where statements go.
    Scope *scope;
    IrExpr *self;           // The object that `this` points to, or NULL.
    IrExpr *closure;        // In a lambda, its closure.
    IrExpr *result;         // Where a class that must be built in place is returned, or NULL.
    GPtrArray *undeclared;  // Of IrVariable: declared just before the first statement to use them.
    GPtrArray *temporaries; // The cleanups of the present full expression.
    GPtrArray *arguments;   // Of IrConstant: the template arguments used so far.
    MacroUse *macro_use;    // The innermost one being lowered, or NULL.
    unsigned conditional_depth;
    unsigned ordered_depth; // Enclosing commas, lists and calls that run something else first.
    bool uses_self;
    bool is_moving; // Members are being moved, not copied.
} Frame;

typedef struct {
    Unit *unit;
    const IntrinsicTable *intrinsics;
    const DeviceOptions *options;
    IrModule *module;
    Frame *frame;
    jmp_buf *escape;
    const IrFailure *failure; // Why the last long jump was made.
    CXCursor position;        // The innermost statement or expression.
    unsigned depth;
    bool is_file_scope; // What is being lowered can use nothing of the present function.

    GHashTable *classes, *aliases, *constants, *statics, *functions, *bindings; // By cursor.
    GHashTable *classes_by_record, *uses_by_unit;
    GHashTable *macros;          // Those that may be constants, by the first token of the body.
    GHashTable *operand_macros;  // Those that may be other expressions, likewise.
    GHashTable *bit_fields;      // From the call that reads one to its Member.
    GHashTable *copies;          // Lvalues that C++ had copied, so no reference may bind to them.
    GHashTable *commented;       // From a token to the function in which its comments were placed.
    GHashTable *sequences;       // Comma expressions that we made.
    GHashTable *quiet_functions; // Those that change nothing outside themselves.
    GPtrArray *linked;           // Of Unit: the other files that have been parsed.
    GPtrArray *symbols;          // Of DeviceVariable.
    GPtrArray *candidates, *dispatchers; // For indirect calls.
    GPtrArray *simplifications;          // Of GRegex, for names.
} Lowering;

typedef struct {
    CXCursor *at;
    unsigned count;
} Cursors;

// context.c: failure, and reading cursors.

_Noreturn void lower_fail(Lowering *lowering, const char *name, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
_Noreturn void lower_unsupported(Lowering *lowering, const char *what);
_Noreturn void lower_rethrow(Lowering *lowering, const IrFailure *failure);
// Runs `step`, and returns why it failed or NULL.
const IrFailure *lower_attempt(Lowering *lowering, void (*step)(Lowering *, void *), void *data);
// Makes `cursor` the position, and returns the one to give lower_leave.
CXCursor lower_enter(Lowering *lowering, CXCursor cursor);
void lower_leave(Lowering *lowering, CXCursor previous);
// Fails if clang met an error in the declaration, since it may have dropped part of it.
void lower_require_intact(Lowering *lowering, CXCursor declaration);

const char *lower_keep(Lowering *lowering, char *owned_text);
const char *lower_spelling(Lowering *lowering, CXCursor cursor);
// A declaration as clang prints it, without a function's body.
const char *lower_printed(Lowering *lowering, CXCursor declaration, bool with_initializer);
bool lower_has_written_initializer(Lowering *lowering, CXCursor declaration);
// Whether it is a namespace or a linkage block of the user's.
bool lower_is_user_scope(Lowering *lowering, CXCursor cursor);
bool lower_is_library(Lowering *lowering, CXCursor cursor);
Cursors lower_children(Lowering *lowering, CXCursor cursor);
Cursors lower_operands(Lowering *lowering, CXCursor cursor); // The children that are expressions.
CXCursor lower_last_operand(Lowering *lowering, CXCursor cursor); // A null cursor if there is none.
Cursors lower_methods(Lowering *lowering, const Class *class);
Cursors lower_parameters(Lowering *lowering, CXCursor function);
// What an implicit cast or temporary holds, or a null cursor for any other node.
CXCursor lower_wrapped(Lowering *lowering, CXCursor cursor);
// Goes through those and parentheses.
CXCursor lower_unwrap(Lowering *lowering, CXCursor cursor);
bool lower_is_reference(CXType type);
bool lower_is_variable(CXCursor cursor); // Instances of variable templates too.
bool lower_is_class_cursor(CXCursor cursor);
void *lower_find(GHashTable *table, CXCursor declaration);
void lower_remember(GHashTable *table, CXCursor declaration, void *value);

// linking.c

const Unit *lower_unit_of(const Lowering *lowering, CXCursor cursor);
// Whether two declarations, perhaps of different units, declare one thing.
bool linking_is_same(CXCursor left, CXCursor right);
// As lower_find, but it also finds what another unit declared the same.
void *linking_find(Lowering *lowering, GHashTable *table, CXCursor declaration);
// The function's definition, in whichever file has it; or a null cursor.
CXCursor linking_definition(Lowering *lowering, CXCursor function);

// resolved.c

// These give a null cursor where they cannot tell.
CXCursor resolved_construction(Lowering *lowering, const Class *class, Cursors arguments);
CXCursor resolved_function(Lowering *lowering, CXCursor name);

// source.c: what only the text says.

IrOrigin source_origin(Lowering *lowering, CXCursor cursor);
// The token that starts the cursor, where it is written; NULL if it is in no file.
const Token *source_first_token(Lowering *lowering, CXCursor cursor);
SourceRange source_extent(Lowering *lowering, CXCursor cursor); // Widened to whole macro uses.
const char *source_identifier_at(Lowering *lowering, CXCursor cursor); // At its location, or NULL.
const char *source_literal_text(Lowering *lowering, CXCursor literal);
const char *source_copyright_notice(Lowering *lowering); // Or NULL.
IrDeclaration source_declaration(Lowering *lowering, CXCursor cursor, const char *name);
// Whether the comments around a statement are its own. Ask before lowering what is inside it.
bool source_claim_comments(Lowering *lowering, CXCursor cursor);
// Gives the comments around `cursor` to the statements of the present block from `first` on.
void source_comment_statements(Lowering *lowering, CXCursor cursor, unsigned first);
// Emits the comments that stand before a compound statement's closing brace.
void source_comment_block_end(Lowering *lowering, CXCursor compound);

// attributes.c

void attributes_of_function(Lowering *lowering, CXCursor cursor, IrFunction *function);
int64_t attributes_alignment(Lowering *lowering, CXCursor variable);
int attributes_unroll(Lowering *lowering, CXCursor attributed_statement);

// names.c

GPtrArray *name_compile_simplifications(void); // The caller frees it.
const char *name_of_class(Lowering *lowering, CXType type);
const char *name_of_function(Lowering *lowering, CXCursor function);
const char *name_of_value(Lowering *lowering, CXCursor declaration);
const char *name_signature(Lowering *lowering, CXCursor function);

// types.c. A reference becomes a pointer.

const IrType *type_lower(Lowering *lowering, CXType type);
const IrType *type_of(Lowering *lowering, CXCursor cursor);
const IrType *type_of_parameter(Lowering *lowering, CXCursor parameter);
// A `long double` is a double in kernels, so it fails where its size would show.
void type_require_host_layout(Lowering *lowering, CXType type);
bool type_same_parameters(CXType left, CXType right);
// `type` with the array bounds that the declaration wrote.
const IrType *type_with_written_bounds(Lowering *lowering, const IrType *type,
                                       CXCursor declaration);

// classes.c

Class *class_lower(Lowering *lowering, CXType type);
Class *class_of(Lowering *lowering, const IrType *type); // NULL for what is no record.
// Names a struct that has no name after the member or variable that it is the type of.
void class_name_after(Lowering *lowering, const IrType *type, const char *name);
bool class_is_closure_cursor(CXCursor cursor);
// Whether its objects, or its elements, cannot be copied or dropped as C does it.
bool class_is_managed(Lowering *lowering, const IrType *type);

// members.c

// The member itself: a pointer for a reference. It is for initialization.
IrExpr *member_storage(Lowering *lowering, IrExpr *object, Member *member);
IrExpr *member_value(Lowering *lowering, IrExpr *object, Member *member);
bool member_is(const Member *member, CXCursor field);
// Reaches a field through bases and anonymous records. `object` becomes the one that holds it.
Member *member_find(Lowering *lowering, IrExpr **object, CXCursor field);
// Counts the bases, then the members, and leaves `object` as it is.
IrExpr *member_part(Lowering *lowering, const IrExpr *object, unsigned index);
// The base subobject of that class, or NULL.
IrExpr *member_upcast(Lowering *lowering, IrExpr *object, const Class *wanted);
// The offset of `base` in `derived`, or -1.
int64_t member_base_offset(const Class *derived, const Class *base);
IrExpr *member_at_offset(Lowering *lowering, IrExpr *object, int64_t offset, const IrType *type);

// bit_fields.c

IrExpr *bit_field_read(Lowering *lowering, IrExpr *object, Member *member);
IrExpr *bit_field_default(Lowering *lowering, const Member *member);
// `read` came from bit_field_read. The result has the value that was stored.
IrExpr *bit_field_write(Lowering *lowering, IrExpr *read, IrExpr *value);
// `read op= value`, for any operator, increments too.
IrExpr *bit_field_update(Lowering *lowering, IrExpr *read, IrOperator op, IrExpr *value);

// constants.c

void constants_find_macros(Lowering *lowering, const Unit *unit);
// The value as a literal, or NULL. Side effects are dropped.
IrExpr *constant_fold(Lowering *lowering, CXCursor cursor, const IrType *type);
// A constant expression, as written where C can say the same; NULL if it is not constant.
IrExpr *constant_expression(Lowering *lowering, CXCursor cursor);
IrExpr *constant_from_macro(Lowering *lowering, CXCursor cursor); // Or NULL.
IrExpr *constant_from_template_argument(Lowering *lowering, CXCursor cursor);
// An enumerator or a const scalar, as a named constant; NULL for other declarations.
IrExpr *constant_from_declaration(Lowering *lowering, CXCursor declaration, bool is_local);

// macros.c

void macros_note_definition(Lowering *lowering, CXCursor cursor);
// These two stand around the lowering of each expression. The first gives the use of a macro that
// the expression is all of, or NULL.
MacroUse *macros_enter(Lowering *lowering, CXCursor cursor);
void macros_leave(Lowering *lowering, CXCursor cursor, const MacroUse *entered, IrExpr *expr);

// variables.c

// From now on, in the present function, `declaration` means `expr`.
void variable_bind(Lowering *lowering, CXCursor declaration, IrExpr *expr);
IrExpr *variable_use(Lowering *lowering, CXCursor declaration);
// A temporary that a reference was just bound to lives as long as the present scope.
void variable_extend_temporary(Lowering *lowering, CXCursor initializer);
void variable_declare(Lowering *lowering, CXCursor declaration);

// statics.c: variables that outlive a thread.

bool statics_is_static(CXCursor variable);
bool statics_is_symbol(CXCursor variable); // Whether the host can name it.
IrExpr *statics_use(Lowering *lowering, CXCursor declaration);
void statics_declare(Lowering *lowering, CXCursor declaration);
IrVariable *statics_lower(Lowering *lowering, CXCursor declaration);

// emit.c: full expressions become statements, and temporaries get their declarations.

void frame_push(Lowering *lowering, Frame *frame, IrFunction *function, CXCursor cursor);
void frame_pop(Lowering *lowering);
IrVariable *frame_add_parameter(Lowering *lowering, const char *name, const IrType *type);
void scope_push(Lowering *lowering, Scope *scope);
void scope_pop(Lowering *lowering);
void scope_add_cleanup(Lowering *lowering, IrExpr *effect);
// Emits the cleanups of the scopes inside `kept`; NULL means all.
void scope_unwind(Lowering *lowering, const Scope *kept);
bool scope_has_cleanups(const Lowering *lowering);

IrVariable *emit_temporary(Lowering *lowering, const char *name, const IrType *type);
// `first`, then `second`; either may be the empty effect.
IrExpr *emit_sequence(Lowering *lowering, IrExpr *first, IrExpr *second);
IrStmt *emit_statement(Lowering *lowering, IrStmt *statement);
// These three end a full expression. emit_value emits what it can ahead of the value that it
// returns; emit_repeated keeps it all in the expression, for a loop's header.
void emit_effect(Lowering *lowering, IrExpr *effect);
IrExpr *emit_value(Lowering *lowering, IrExpr *value);
IrExpr *emit_repeated(Lowering *lowering, IrExpr *expr, bool needs_value);
// Declares the variable unless a statement already has.
void emit_declaration(Lowering *lowering, IrVariable *variable);

// values.c: lvalues, copies and conversions.

IrExpr *value_copy_tree(Lowering *lowering, const IrExpr *expr);
IrExpr *value_mark_copied(Lowering *lowering, IrExpr *expr);
// Whether it is an lvalue to C++, as an assignment or a choice between lvalues is.
bool value_is_glvalue(Lowering *lowering, const IrExpr *expr);
// What a reference to it holds. A value that is no lvalue goes into a temporary.
IrExpr *value_address(Lowering *lowering, IrExpr *expr);
IrExpr *value_as_lvalue(Lowering *lowering, IrExpr *expr);
// An lvalue that can be repeated, once `*setup` has run.
IrExpr *value_stabilize(Lowering *lowering, IrExpr *lvalue, IrExpr **setup);
// The temporary as a value, once `construction` has run. It is destroyed with the full expression.
IrExpr *value_of_temporary(Lowering *lowering, IrVariable *temporary, IrExpr *construction);
IrExpr *value_convert(Lowering *lowering, const IrType *type, IrExpr *value);
// The same bytes, as an lvalue of another type.
IrExpr *value_reinterpret(Lowering *lowering, const IrType *type, IrExpr *lvalue);
IrExpr *value_store(Lowering *lowering, IrExpr *target, IrExpr *value);
IrExpr *value_discard(Lowering *lowering, IrExpr *effect); // With void type, and never NULL.

// effects.c

bool effects_of_expr(Lowering *lowering, IrExpr *expr);
void effects_note_function(Lowering *lowering, IrFunction *function);

// expressions.c, operators.c and casts.c

IrExpr *expr_lower(Lowering *lowering, CXCursor cursor);
IrExpr *expr_self(Lowering *lowering);
IrExpr *expr_object_of_member(Lowering *lowering, CXCursor member); // NULL for an implicit `this`.
IrExpr *operator_or_else(Lowering *lowering, const IrType *type, CXCursor first, CXCursor second);
IrExpr *operator_unary(Lowering *lowering, CXCursor cursor);
IrExpr *operator_binary(Lowering *lowering, CXCursor cursor);
IrExpr *operator_conditional(Lowering *lowering, CXCursor cursor);
IrExpr *cast_explicit(Lowering *lowering, CXCursor cursor);
IrExpr *cast_implicit(Lowering *lowering, CXCursor cursor, CXCursor operand);
bool cast_is_explicit(CXCursor cursor);

// calls.c

// An argument as written, or one that we supply.
typedef struct {
    CXCursor cursor;
    IrExpr *value;
} Argument;

typedef struct {
    CXCursor callee;
    IrExpr *object; // For a method.
    IrExpr *target; // Where a constructed or managed result goes; NULL for a temporary.
    Argument *arguments;
    unsigned count; // Parameters past these take their defaults.
    bool is_virtual;
} Call;

bool call_is_construction(CXCursor cursor);
// Fills in the arguments of a call expression, from `first` on.
void call_take_arguments(Lowering *lowering, Call *call, CXCursor cursor, unsigned first);
// With a target, the result is the effect that initializes it.
IrExpr *call_lower(Lowering *lowering, CXCursor cursor, IrExpr *target);
IrExpr *call_build(Lowering *lowering, const Call *call);

// The steps of call_build. A returned value is passed as an argument is.
IrExpr *call_begin(Lowering *lowering, CXCursor callee, bool is_virtual);
IrExpr *call_self_argument(Lowering *lowering, IrExpr *object, CXCursor method);
IrExpr *call_argument(Lowering *lowering, const Argument *argument, CXType parameter);
IrExpr *call_finish(Lowering *lowering, IrExpr *expr, CXType result, IrExpr *target);

// dispatch.c

IrExpr *dispatch_function_value(Lowering *lowering, CXCursor function);
// The effect that marks an object with its class, if that has virtual functions.
IrExpr *dispatch_tag_object(Lowering *lowering, const IrExpr *object);
IrFunction *dispatch_virtual(Lowering *lowering, CXCursor method);
IrExpr *dispatch_indirect(Lowering *lowering, CXCursor callee, const Call *call);
bool dispatch_has_virtual_destructor(Lowering *lowering, const IrType *type);
// Destroys the whole object of which this may be a base, and gives that one's address.
IrExpr *dispatch_destroy(Lowering *lowering, IrExpr *object);
// Completes the dispatchers, once all kernels are lowered.
void dispatch_finish(Lowering *lowering);

// builtins.c

// What the compiler or a rule makes of the call; NULL for an ordinary function.
IrExpr *builtin_from_compiler(Lowering *lowering, CXCursor cursor, const Call *call);
const Intrinsic *builtin_rule_of_function(Lowering *lowering, CXCursor function);
// A call that the source does not show. The caller appends the arguments.
IrExpr *builtin_call(Lowering *lowering, const char *name, const IrType *result);
// Such as threadIdx, or its field where that is no null cursor; NULL for other variables.
IrExpr *builtin_variable(Lowering *lowering, CXCursor variable, CXCursor field);

// functions.c

typedef struct {
    IrFunction *function;
    bool is_being_lowered, is_recursive;
    bool returns_object; // A constructor that returns the object, and takes no `self`.
} Callable;

// Fails if the function does.
const Callable *function_lower(Lowering *lowering, CXCursor declaration);
// Never fails: the result holds its failure.
IrFunction *function_lower_kernel(Lowering *lowering, CXCursor declaration);
bool function_has_self(CXCursor function);
const IrType *function_self_type(Lowering *lowering, CXCursor method);

// objects.c: each returns the effect that gives `target` its first value, or ends its life.

IrExpr *object_initialize(Lowering *lowering, IrExpr *target, CXCursor initializer);
IrExpr *object_initialize_member(Lowering *lowering, IrExpr *object, Member *member,
                                 CXCursor initializer);
// From its default member initializer; `otherwise` serves a member that has none.
IrExpr *object_default_member(Lowering *lowering, IrExpr *object, Member *member,
                              IrExpr *(*otherwise)(Lowering *, IrExpr *));
IrExpr *object_default_initialize(Lowering *lowering, IrExpr *target);
IrExpr *object_value_initialize(Lowering *lowering, IrExpr *target);
IrExpr *object_copy(Lowering *lowering, IrExpr *target, IrExpr *source);
// A trivial operator=. The result is the target.
IrExpr *object_assign(Lowering *lowering, IrExpr *target, IrExpr *source);
IrExpr *object_destroy(Lowering *lowering, IrExpr *target);
// The value of an expression that builds an object.
IrExpr *object_materialize(Lowering *lowering, const IrType *type, CXCursor initializer);
// An expression that is wanted as `type`. Inside braces, libclang shows it unconverted.
IrExpr *object_operand(Lowering *lowering, const IrType *type, CXCursor cursor);
// Whether an expression of class type builds an object, and does not just name one.
bool object_is_fresh(Lowering *lowering, CXCursor cursor);
// An ElementStep.
IrExpr *object_default_element(Lowering *lowering, IrExpr *target, IrExpr *source, void *data);
IrExpr *object_destroy_element(Lowering *lowering, IrExpr *target, IrExpr *source, void *data);

// heap.c

IrExpr *heap_new(Lowering *lowering, CXCursor cursor);
IrExpr *heap_delete(Lowering *lowering, CXCursor cursor);

// constructors.c

// The base's constructor that this one stands for, or a null cursor.
CXCursor constructor_inherited(Lowering *lowering, CXCursor constructor);
// Calls the conversion function where a class is wanted as a scalar; else gives `value`.
IrExpr *constructor_convert(Lowering *lowering, const IrType *type, IrExpr *value);
// Emits a constructor's initializers.
void constructor_emit_initializers(Lowering *lowering, CXCursor constructor);
// Turns a finished constructor into one that returns its object, if nobody could tell.
bool constructor_return_object(Lowering *lowering, IrFunction *function);
// Chooses the constructor for arguments that libclang shows unconverted.
IrExpr *constructor_choose(Lowering *lowering, IrExpr *target, Cursors arguments);
IrFunction *destructor_lower(Lowering *lowering, Class *class);

// aggregates.c

IrExpr *aggregate_from_list(Lowering *lowering, IrExpr *target, CXCursor cursor);
IrExpr *aggregate_from_string(Lowering *lowering, IrExpr *target, const IrExpr *string);

// A record's or an array's initialization, gathered part by part. It becomes one aggregate value
// when each part is a plain store.
typedef struct {
    IrExpr *target;
    GPtrArray *effects;
    bool must_run_in_order;
} Parts;

Parts parts_begin(Lowering *lowering, IrExpr *target);
void parts_add(Parts *parts, IrExpr *effect);
IrExpr *parts_finish(Lowering *lowering, const Parts *parts);

// arrays.c

typedef IrExpr *(*ElementStep)(Lowering *lowering, IrExpr *target, IrExpr *source, void *data);

typedef struct {
    const char *verb; // Names the loop's function.
    IrExpr *target, *source;
    IrExpr *count; // Where `target` is a pointer, and not an array.
    int64_t first;
    bool is_reversed;
    ElementStep step;
    void *data;
} ElementLoop;

IrExpr *array_for_each(Lowering *lowering, const ElementLoop *loop);
// C cannot assign arrays: rewrites such a store as stores to the elements.
IrExpr *array_expand_store(Lowering *lowering, IrExpr *store);

// lambdas.c

const char *lambda_capture_name(Lowering *lowering, CXCursor field);
IrExpr *lambda_initialize(Lowering *lowering, IrExpr *target, CXCursor lambda);
// Whether it is what a lambda's conversion to a function pointer points to. clang shows no body.
bool lambda_is_invoker(CXCursor function);
void lambda_emit_invocation(Lowering *lowering, CXCursor invoker);
IrExpr *lambda_captured(Lowering *lowering, CXCursor declaration); // Or NULL.
IrExpr *lambda_captured_self(Lowering *lowering);                  // Or NULL.

// statements.c, loops.c and assembly.c. Each emits into the present block.

void stmt_lower(Lowering *lowering, CXCursor cursor);
// The statements of a compound statement, or the one statement, in the present scope.
void stmt_lower_contents(Lowering *lowering, CXCursor cursor);
// GNU's ({ ...; value; }).
IrExpr *stmt_lower_as_expression(Lowering *lowering, CXCursor cursor);
// As a block with its own scope.
IrStmt *stmt_lower_block(Lowering *lowering, CXCursor cursor);

// A block and a scope that are being filled.
typedef struct {
    IrStmt *block, *outer_block;
    Scope scope;
} Nest;

void nest_begin(Lowering *lowering, Nest *nest);
IrStmt *nest_end(Lowering *lowering, Nest *nest);
// Ends the nest and emits it, without braces if it declares nothing.
void nest_emit(Lowering *lowering, Nest *nest);

// Which of the parts that semicolons separate in a statement's parentheses were written: bit 0 for
// the first. Returns the number of parts, or 0 where macros hide them.
unsigned stmt_header_parts(Lowering *lowering, CXCursor statement, unsigned *written);

typedef struct {
    Scope loop;
    Nest nest;
} LoopBody;

void loop_begin_body(Lowering *lowering, LoopBody *body);
IrStmt *loop_end_body(Lowering *lowering, LoopBody *body, CXCursor written);
// Emits the loop, and ends the nest that holds what comes before it.
void loop_emit(Lowering *lowering, Nest *around, IrStmt *loop);
void loop_lower(Lowering *lowering, CXCursor cursor, int unroll);
void range_for_lower(Lowering *lowering, CXCursor cursor, int unroll);
void assembly_lower(Lowering *lowering, CXCursor cursor);

#endif
