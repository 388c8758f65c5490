/* A thread's state that PTX keeps between statements: the carry flag, and lasting registers. Each
 * enters as a variable that functions use and none declares. */
#ifndef CUTOVER_DEVICE_PTX_STATE_H
#define CUTOVER_DEVICE_PTX_STATE_H

#include "device/ir/ir.h"

/* The functions that use `variable`, themselves or through their calls. The caller frees the set.
 */
GHashTable *ptx_state_users(IrModule *module, IrVariable *variable);

/* Whether some function may read a carry that another has set. */
bool ptx_state_carry_crosses(IrModule *module, IrVariable *carry);

/* Gives each function its own copy; or, if the value crosses calls, gives each kernel one, which is
 * passed down by address. */
void ptx_state_place(IrModule *module, IrVariable *variable, bool crosses_calls);

#endif
