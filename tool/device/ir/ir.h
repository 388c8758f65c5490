/* The device IR: a typed tree with the shape and the meaning of C.
 *
 * Lowering has removed C++. References are pointers, methods take `self`, templates are
 * instantiated, constructor and destructor calls are explicit, and there are no function pointers.
 * What a reader wants is kept: names, comments, order, loop forms, named constants and the spelling
 * of literals. Nothing here is spelled for a target, and names need not be unique or legal in one.
 *
 * The module owns every node. Types are immutable and may be shared. Expressions and statements
 * form a strict tree, so a pass may change them in place. Every conversion is an IR_CAST, so the
 * operands of an operator already have the types that it works in. */
#ifndef CUTOVER_DEVICE_IR_IR_H
#define CUTOVER_DEVICE_IR_IR_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#include "rules/intrinsic.h"

typedef struct IrType IrType;
typedef struct IrRecord IrRecord;
typedef struct IrExpr IrExpr;
typedef struct IrStmt IrStmt;
typedef struct IrFunction IrFunction;

/* Where a node was written. `file` is NULL for one that we made. */
typedef struct {
    const char *file;
    unsigned line, column;
} IrOrigin;

/* What all declarations have. */
typedef struct {
    const char *name;
    const char *comment;          /* whole comments that stood above it, one line a line; or NULL */
    const char *trailing_comment; /* the comment at the end of its line, or NULL */
    IrOrigin origin;
    uint64_t order;        /* sorts declarations as the author had them */
    bool is_library;       /* from our headers or the system's, not the user's */
    bool has_fixed_name;   /* the runtime knows it by this name, so it is never renamed */
    bool is_predefined;    /* a header defines it, so only its name is printed */
    const char *variant;   /* tells a copy made by a pass from its siblings, as in "shared" */
    const char *stem;      /* the name of it and its overloads, once they are named; or NULL */
    const char *tied_name; /* what host code calls it, if that need not be `name`; or NULL */
    const char *template_arguments; /* of it and its classes, as in "T=float,N=3,"; or NULL */
} IrDeclaration;

/* Types */

typedef enum {
    IR_SPACE_UNKNOWN, /* every pointer's, until address spaces are inferred */
    IR_SPACE_PRIVATE,
    IR_SPACE_SHARED,
    IR_SPACE_GLOBAL,
    IR_SPACE_CONSTANT,
    IR_SPACE_TAGGED, /* known only at run time */
} IrSpace;

typedef enum {
    IR_VOID,
    IR_BOOL,
    IR_INTEGER, /* enums too: they are an alias of their underlying type */
    IR_FLOAT,
    IR_POINTER,
    IR_ARRAY,
    IR_RECORD,
} IrTypeKind;

/* A typedef or an enum's name. It never stands for a type that holds a pointer or an array. */
typedef struct {
    IrDeclaration declaration; /* the only library alias is size_t */
    const IrType *type;
    GPtrArray *enumerators; /* an enum's uses of its own, as IrExpr; else NULL */
} IrAlias;

struct IrType {
    IrTypeKind kind;
    int64_t size, alignment; /* CUDA's, in bytes */
    bool is_signed;
    bool is_member_offset; /* a pointer to a data member, which is -1 when it is null */
    bool is_const, is_volatile, is_restrict; /* an array's are on its element */
    const IrAlias *alias;                    /* the name that the author used, or NULL */
    const IrType *target;                    /* what a pointer points to; an array's element */
    unsigned spaces;                         /* IR_SPACE_TAGGED: 1 << each space that it may hold */
    IrSpace space;                           /* of a pointer's target */
    int64_t count;                           /* an array's; -1 where it has no bound */
    const IrExpr *written_count;             /* a constant expression equal to count, or NULL */
    IrRecord *record;
};

typedef struct {
    IrDeclaration declaration;
    const IrType *type; /* never const at the top level */
    int64_t bit_offset; /* from the record's start */
    /* OpenCL C has no bit-fields, so lowering reads and writes them through integer fields. */
} IrField;

/* Fields are in order of offset and, outside unions, do not overlap. A base class is a field.
 * Empty bases are left out, so a record may have no fields and yet a size. A printer adds the
 * padding or packing that gives these offsets, this size and this alignment. */
struct IrRecord {
    IrDeclaration declaration;
    GPtrArray *fields; /* IrField */
    int64_t size, alignment;
    bool is_union;
    bool is_vector;       /* one of CUDA's, such as float4, with fields x, y, z, w */
    bool is_incomplete;   /* only pointed to */
    bool is_anonymous;    /* its fields are named as its parent's own */
    IrRecord *in_global;  /* the copy whose pointers are all global, once there is one */
    bool is_seen_by_host; /* in a kernel's parameters or a module's variables */
};

/* Values */

/* A macro, an enumerator, a constexpr scalar or a template argument. */
typedef struct {
    IrDeclaration declaration;
    IrExpr *value; /* literals, other constants and operators; its type is the constant's */
    bool is_macro;
    bool is_local; /* declared by an IR_DECLARE_CONSTANT; others are found by their uses */
    bool is_undefined_on_host; /* as `1 << 32` is, so no host compiler evaluates it */
    GPtrArray *synonyms;       /* IrConstant: see edit_through_alias; or NULL */
} IrConstant;

typedef enum {
    IR_STORAGE_LOCAL,
    IR_STORAGE_PARAMETER,
    IR_STORAGE_SHARED,         /* __shared__ */
    IR_STORAGE_DYNAMIC_SHARED, /* extern __shared__; all of them start at one address */
    IR_STORAGE_DEVICE,         /* __device__, __managed__, and a function's static */
    IR_STORAGE_CONSTANT,       /* __constant__: kernels read it and the host writes it */
    IR_STORAGE_READ_ONLY,      /* a constexpr table, which nobody writes */
} IrStorage;

/* A variable that the author declared in a function has an IR_DECLARE there, whatever its storage.
 * All but locals and parameters are also in the module's list. */
typedef struct {
    IrDeclaration declaration;
    const IrType *type;
    IrStorage storage;
    int64_t alignment;   /* what was asked for beyond the type's own, or 0 */
    IrExpr *initializer; /* DEVICE, CONSTANT, READ_ONLY: constant, or NULL for zero. It may hold
                            the address of another such variable. A local's is in its IR_DECLARE. */
    const char *usr;     /* clang's name for one that the host can name, else NULL */
    bool is_reference;   /* a pointer that was a reference parameter */
    bool is_private;     /* DEVICE: only this module's kernels name it */
    bool is_managed;
    bool is_extern; /* DEVICE, CONSTANT: another module defines it */
} IrVariable;

/* Expressions */

/* A macro of the author's whose body is an expression, but no constant. */
typedef struct {
    IrDeclaration declaration;
    GPtrArray *parameters; /* IrMacroParameter; empty for an object-like macro */
    bool is_name_free;     /* nothing else in the file being printed has its name */
} IrMacro;

typedef struct {
    const char *name;
    unsigned uses; /* in the macro's body */
} IrMacroParameter;

/* One use of a macro. The tree holds its expansion, and these marks only help to print it. */
typedef struct {
    const IrMacro *macro;
} IrExpansion;

typedef struct {
    const IrExpansion *whole_of;    /* the expansion that this node is all of, or NULL */
    const IrExpansion *argument_of; /* the one that it is an argument of, or NULL */
    unsigned argument;
} IrMacroMarks;

typedef enum {
    IR_NEGATE,
    IR_PLUS,
    IR_COMPLEMENT,
    IR_NOT,
    IR_PRE_INCREMENT,
    IR_PRE_DECREMENT,
    IR_POST_INCREMENT,
    IR_POST_DECREMENT,
    IR_MULTIPLY,
    IR_DIVIDE,
    IR_REMAINDER,
    IR_ADD,
    IR_SUBTRACT,
    IR_SHIFT_LEFT,
    IR_SHIFT_RIGHT,
    IR_LESS,
    IR_GREATER,
    IR_LESS_EQUAL,
    IR_GREATER_EQUAL,
    IR_EQUAL,
    IR_NOT_EQUAL,
    IR_BIT_AND,
    IR_BIT_XOR,
    IR_BIT_OR,
    IR_AND,
    IR_OR,
    IR_COMMA,
    IR_SET, /* plain assignment */
} IrOperator;

/* Only IR_VARIABLE, IR_DEREFERENCE, IR_INDEX, and an IR_MEMBER of an lvalue are lvalues. */
typedef enum {
    IR_INTEGER_LITERAL, /* `integer`; of bool type too, and of pointer type for null */
    IR_FLOAT_LITERAL,   /* `real`, which may be infinite or NaN */
    IR_STRING,          /* `text`, `integer` bytes long; its type is a pointer to const char */
    IR_CONSTANT,        /* `constant` */
    IR_SIZEOF,          /* of `subject`; `integer` is the value */
    IR_VARIABLE,        /* `variable` */
    IR_MEMBER,          /* [record].`field`; `p->x` is a member of a dereference */
    IR_INDEX,           /* [pointer][[index]]; an array operand stands under an IR_DECAY */
    IR_DEREFERENCE,     /* *[pointer] */
    IR_ADDRESS,         /* &[lvalue] */
    IR_DECAY,           /* [array] as a pointer to its first element */
    IR_CAST,            /* [value] as `type`, which is a scalar or void */
    IR_UNARY,           /* `op` [operand] */
    IR_BINARY,          /* [left] `op` [right]; comparisons and logic have bool type */
    IR_ASSIGN,          /* [lvalue] `op`= [value]; as in C, the work is done in the common type */
    IR_CONDITIONAL,     /* [condition] ? [then] : [else] */
    IR_CALL,            /* `function`([arguments]...) */
    IR_INTRINSIC,       /* `intrinsic`([arguments]...) */
    IR_AGGREGATE,       /* a record's fields or an array's elements in order, the rest zero. A
                           union has at most one, for `field`. An array stands only in an
                           initializer or another aggregate. */
} IrExprKind;

struct IrExpr {
    IrExprKind kind;
    const IrType *type;
    IrOrigin origin;
    GPtrArray *operands; /* IrExpr; never NULL */
    IrOperator op;
    uint64_t integer; /* sign-extended where the type is signed */
    double real;
    const char *text;           /* for a number: as written, less its suffix (0xff, 'a'); or NULL */
    const IrType *subject;      /* also of a number that was the sizeof of an array */
    const IrVariable *measured; /* what a sizeof's operand starts from; this is no use of it */
    IrConstant *constant;
    IrVariable *variable;
    IrField *field;
    IrFunction *function;
    const Intrinsic *intrinsic;
    IrMacroMarks marks;
    bool is_implicit;      /* a cast that the author did not write */
    bool is_parenthesized; /* by the author; printers add those that precedence needs */
};

/* Statements */

typedef enum {
    IR_BLOCK,            /* `statements` */
    IR_EMPTY,            /* carries comments only */
    IR_DECLARE,          /* `variable`, with the initializer `value` or none */
    IR_DECLARE_CONSTANT, /* `constant` */
    IR_EVALUATE,         /* `value` */
    IR_IF,               /* `value`, `body`, and `otherwise` or none */
    IR_WHILE,            /* `value`, `body` */
    IR_DO,               /* `body`, `value` */
    IR_FOR,    /* `start`, `value`, `step`, each optional, and `body`. `start` is an IR_EVALUATE, an
                  IR_DECLARE, or an IR_BLOCK of IR_DECLAREs of one type, which opens no scope. */
    IR_SWITCH, /* `value`, `body` */
    IR_CASE,   /* a label, standing in a block before what it labels: `value`; none for default */
    IR_LABEL,  /* likewise: `label` */
    IR_GOTO,   /* `label` */
    IR_BREAK,
    IR_CONTINUE,
    IR_RETURN,  /* `value` or none */
    IR_ASM,     /* `assembly` */
    IR_THREADS, /* `body`, for each thread of the block whose threadIdx.x is below any `value` */
} IrStmtKind;

typedef struct {
    const char *constraint; /* such as "=r" */
    IrExpr *value;
} IrAsmOperand;

/* Inline PTX. */
typedef struct {
    const char *text;    /* with %0, %1 and %% as the author wrote them */
    GPtrArray *operands; /* IrAsmOperand, outputs first */
    unsigned output_count;
    GPtrArray *clobbers; /* strings */
    bool is_volatile;
} IrAssembly;

enum { IR_UNROLL_FULL = -1 };

/* `body` and `otherwise` are always blocks. */
struct IrStmt {
    IrStmtKind kind;
    IrOrigin origin;
    const char *comment, *trailing_comment; /* as in IrDeclaration */
    bool follows_blank_line;
    bool is_braceless; /* a block that the author wrote as one statement, as in `else if` */
    bool is_assertion; /* an `if` that an assert became */
    bool is_flat;      /* a thread loop that needs no threadIdx */
    GPtrArray *statements;
    IrExpr *value, *step;
    IrStmt *start, *body, *otherwise;
    IrVariable *variable;
    IrConstant *constant;
    const char *label;
    IrAssembly *assembly;
    int unroll; /* a loop's #pragma unroll: a count, IR_UNROLL_FULL, or 0 for none */
};

/* Functions and modules */

/* Why a function cannot be migrated. It spoils the kernels that reach it, and no others. */
typedef struct {
    IrOrigin origin;
    const char *name; /* the diagnostic's stable name */
    const char *message;
} IrFailure;

struct IrFunction {
    IrDeclaration declaration;
    const IrType *result;
    GPtrArray *parameters; /* IrVariable; a kernel's are the author's, packs expanded */
    IrStmt *body;          /* a block; empty after a failure */
    const IrFailure *failure;
    const char *usr;       /* a kernel's name in clang, the same on the host side */
    const char *signature; /* a kernel's name as C++ writes it: collapse<float, 3> */
    IrFunction *twin_of;   /* the kernel that this one replaces on devices without warps */
    int64_t thread_bytes;  /* in a twin: the size of what it keeps in arrays, for each thread */
    uint32_t polled_only, polled_and_written; /* as in CTO_WAITS */
    uint32_t system_atomics;                  /* as in CTO_SYSTEM_ATOMICS */
    bool follows_stored_pointers; /* a kernel that uses addresses which are not its arguments */
    bool suits_sub_groups;        /* in a twin: as in CTO_SUITS_SUB_GROUPS */
    bool unrolls_far;             /* in a twin: as in CTO_UNROLLS_FAR */
    bool is_kernel;
    bool has_frames; /* it was recursive, and keeps CTO_STACK_BYTES of them */
    bool is_force_inline, is_no_inline;
    int max_threads, min_blocks; /* __launch_bounds__, or 0 */
};

/* Records, aliases and constants are not listed: a printer collects those that it meets. */
typedef struct {
    GPtrArray *functions; /* IrFunction; after recursion_remove, no kernel reaches a cycle */
    GPtrArray *variables; /* IrVariable */
    GPtrArray *macros;    /* IrMacro */
    const char *notice;   /* the source's opening comment, if it speaks of copyright; or NULL */
    GHashTable *callees;  /* see ir_settle_calls */
    bool is_read_back;    /* from a kernel file, whose arithmetic and tables are OpenCL's already */
    bool prints_by_buffer;            /* that file calls cto_printf */
    const IrRecord *variables_layout; /* that file's struct cto_variables, or NULL */
    GPtrArray *blocks;                /* the memory behind the nodes */
    char *spare;                      /* the rest of the newest block */
    size_t spare_size;
    GPtrArray *lists;
    GStringChunk *strings;
} IrModule;

IrModule *ir_module_create(void);
void ir_module_destroy(IrModule *module);

/* Zeroed memory, lists and strings that last as long as the module. */
void *ir_allocate(IrModule *module, size_t size);
#define IR_NEW(module, Type) ((Type *)ir_allocate((module), sizeof(Type)))
GPtrArray *ir_list(IrModule *module);
const char *ir_string(IrModule *module, const char *text); /* NULL gives NULL */
const char *ir_format(IrModule *module, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Records the function's first failure. */
void ir_fail(IrModule *module, IrFunction *function, IrOrigin origin, const char *name,
             const char *message);

/* Declares `item`, and runs the next statement for each element. The list holds no NULL, and does
 * not grow meanwhile. */
// NOLINTBEGIN(bugprone-macro-parentheses): types and declared names cannot stand in parentheses.
#define IR_FOR_EACH(Type, item, list)                                            \
    for (Type * item, *const *item##_slot = (Type *const *)(list)->pdata;        \
         item##_slot && (gpointer *)item##_slot < (list)->pdata + (list)->len && \
         (item = *item##_slot);                                                  \
         item##_slot++)
// NOLINTEND(bugprone-macro-parentheses)

static inline IrExpr *ir_operand(const IrExpr *expr, unsigned index) {
    return g_ptr_array_index(expr->operands, index);
}

#endif
