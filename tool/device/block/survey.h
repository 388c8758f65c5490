/* What evaluating a piece of IR may do, its calls included. Every answer errs towards yes. */
#ifndef CUTOVER_DEVICE_BLOCK_SURVEY_H
#define CUTOVER_DEVICE_BLOCK_SURVEY_H

#include "device/passes/locals.h"

enum {
    TRAIT_BARRIER = 1 << 0,
    TRAIT_WARP = 1 << 1,
    TRAIT_THREAD = 1 << 2,    /* reads the thread's identity */
    TRAIT_LOADS = 1 << 3,     /* reads memory that is not a named local */
    TRAIT_EFFECTS = 1 << 4,   /* writes such memory, or does something else that can be observed */
    TRAIT_ADDRESS = 1 << 5,   /* takes the address of a local */
    TRAIT_DIVIDES = 1 << 6,   /* divides integers by something that may be zero */
    TRAIT_CONVERGES = 1 << 7, /* a meeting of just those lanes that run together */
    TRAIT_POLLS = 1 << 8,     /* reads memory in a way that serves to wait for another thread */
    TRAIT_YIELDS = 1 << 9,    /* holds a loop that waits so */
    TRAIT_RECURSES = 1 << 10, /* calls a function that was noted as recursive */
    TRAIT_MEETS = TRAIT_BARRIER | TRAIT_WARP | TRAIT_CONVERGES,

    /* Kinds of effect. One of none of these kinds changes nothing when it is repeated. */
    TRAIT_FENCES = 1 << 11,  /* a fence or a sleep */
    TRAIT_ADDS = 1 << 12,    /* counts up with an atomic */
    TRAIT_TAKES = 1 << 13,   /* counts down */
    TRAIT_RETRIES = 1 << 14, /* a compare-and-swap against a computed value */
    TRAIT_STORES = 1 << 15,  /* a plain store, perhaps to a caller's local */
    TRAIT_CHANGES = 1 << 16, /* any other, the clock included */
};

/* Remembers each function's traits, so a function must not change once a caller was surveyed. */
typedef struct Survey Survey;

Survey *survey_create(void);
void survey_destroy(Survey *survey);

/* A call of it may then do anything, and has TRAIT_RECURSES. */
void survey_note_recursive(Survey *survey, IrFunction *function);

/* Both take NULL. */
unsigned survey_expr(Survey *survey, const IrExpr *expr);
unsigned survey_stmt(Survey *survey, const IrStmt *statement);
/* Of a call, without its operands. */
unsigned survey_function(Survey *survey, IrFunction *function);
unsigned survey_intrinsic(const IrExpr *call);
/* Whether the call is of a load, or of an atomic that changes nothing. */
bool survey_only_loads(const IrExpr *call);

/* Whether it is atomicAdd or one of its kin, for a type that our headers give it a body for. */
bool survey_is_atomic(const IrFunction *function);
bool survey_is_loop(const IrStmt *statement);
bool survey_runs_once(const IrStmt *loop); /* do ... while (0) */
/* Whether the expression itself is a barrier or a warp operation. It takes NULL. */
bool survey_is_meeting(const IrExpr *expr);

#endif
