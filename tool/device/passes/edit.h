/* What the passes share: the functions that are still wanted, and small questions and edits. */
#ifndef CUTOVER_DEVICE_PASSES_EDIT_H
#define CUTOVER_DEVICE_PASSES_EDIT_H

#include "device/ir/build.h"
#include "device/ir/walk.h"

/* The kernels that reach no failure and all that they call, callees first. The module owns it. */
GPtrArray *edit_live_functions(IrModule *module);
/* The kernels among those: the author's, or else the twins of the author's. */
GPtrArray *edit_live_kernels(IrModule *module, bool are_twins);

void edit_walk_functions(const GPtrArray *functions, const IrVisitor *visitor);

/* Calls `visit` for each declaration in a block of `body`, and removes those for which it returns
 * true. A comment that one still has stays behind. */
void edit_remove_declarations(IrStmt *body, bool (*visit)(IrStmt *declaration, void *data),
                              void *data);

/* These ask of a block's own statements. The jump is a return, a break or a continue. */
bool edit_declares(const IrStmt *block);
bool edit_ends_with_jump(const IrStmt *block);

/* Puts statements that we made after the template's arguments and before the author's code. */
void edit_prepend(IrStmt *body, const GPtrArray *statements);

/* The innermost element of an array, or `type` itself. */
const IrType *edit_element_type(const IrType *type);
bool edit_holds_pointer(const IrType *type);
/* Whether it is a vector of 2 or 4 elements that is aligned to its size. */
bool edit_is_whole_vector(const IrType *type);
static inline bool edit_is_anonymous(const IrField *field) {
    return field->type->record && field->type->record->is_anonymous;
}
unsigned edit_field_index(const IrRecord *record, const IrField *field);
/* Makes a number the sizeof of `subject`, where the target's type is sure to have that size. */
void edit_name_size(IrExpr *size, const IrType *subject);
/* An array's bound as an int, by its name if it has one. */
IrExpr *edit_count_of(IrModule *module, const IrType *array);
/* The type that a target's sizeof can name for an IR_SIZEOF, or NULL. */
const IrType *edit_sizeof_subject(IrModule *module, const IrExpr *size, Target target);
/* A word for the type, to be part of a name: "uint", "float_pointer". */
const char *edit_type_word(IrModule *module, const IrType *type);
const char *edit_space_word(IrSpace space);

/* A long C++ name without the arguments of its arguments: A<B<C>, D> is A<B, D>. */
const char *edit_without_deep_arguments(IrModule *module, const char *name);
/* Gives a library's record, and the functions named after it, the shortest name that it has. */
void edit_name_after_alias(IrModule *module, IrRecord *record, const char *name);
/* `use`, or where it is of a constant and `alias` is not empty, a synonym: x128::size is x128_size.
 */
IrExpr *edit_through_alias(IrModule *module, IrExpr *use, const char *alias, const char *member);

IrRecord *edit_new_record(IrModule *module, const char *name);
/* Appends a field at the next multiple of `alignment` and of its type's, and grows the record. */
IrField *edit_add_field(IrModule *module, IrRecord *record, const char *name, const IrType *type,
                        int64_t alignment);

/* A pointer to `target` that the runtime passes by this name. Any function may use it, and hoisting
 * makes it a parameter there. */
IrVariable *edit_hidden_parameter(IrModule *module, const char *name, const IrType *target);

/* The object of `type` that starts at `pointer`, to stand in for a variable. */
IrExpr *edit_object_at(IrModule *module, IrExpr *pointer, const IrType *type);
/* Where `slot` holds the address or the decay of such an object, puts the pointer back. */
void edit_fold_address(IrModule *module, IrExpr **slot);

/* Whether it is made of literals, constants and operators alone. */
bool edit_is_constant(const IrExpr *expr);
const IrExpr *edit_without_casts(const IrExpr *expr);
bool edit_is_null(const IrExpr *expr);
bool edit_is_printf(const IrExpr *expr);
/* Whether it is an assignment, an increment or a decrement of its first operand. */
bool edit_is_store(const IrExpr *expr);
/* Whether only the value of an operand is wanted, given the same of `parent`. */
bool edit_reads_operand(const IrExpr *parent, guint index, bool is_parent_read);
/* Whether its operands after the first may be skipped, or wait for the first. */
bool edit_is_lazy(const IrExpr *expr);
/* Whether it is a local that we made, and no array. It may be NULL. */
bool edit_is_temporary(const IrVariable *variable);
/* What `part` is a field or an array element of, at any depth; or `part` itself. */
const IrExpr *edit_whole_object(const IrExpr *part);
/* The pointer through which an lvalue is reached, or NULL for a variable or a part of a value. */
IrExpr *edit_base_pointer(const IrExpr *lvalue);
/* These two need inferred address spaces. */
IrSpace edit_location(const IrExpr *lvalue);
IrExpr *edit_address(IrModule *module, IrExpr *lvalue);

/* Whether `name` stands in `text` as a whole identifier. */
bool edit_mentions(const char *text, const char *name);

/* Appends `target = source`, with a loop for each dimension of an array. */
void edit_assign_elements(IrModule *module, IrStmt *block, IrExpr *target, IrExpr *source);

/* Ends a function without parameters by returning its local, and gives that value as a call. An
 * array is returned as the member of a struct. */
IrExpr *edit_return_variable(IrModule *module, IrFunction *function, IrVariable *value);

/* The result shares its operands with `condition`, which does not change. */
IrExpr *edit_negated(IrModule *module, IrExpr *condition);

#endif
