// Variables that outlive a thread: __shared__, __device__ and __constant__ ones, a function's
// statics, and constexpr tables.
#include "device/lower/emit.h"
#include "device/lower/expressions.h"
#include "device/lower/source.h"
#include "device/lower/types.h"
#include "device/lower/variables.h"

bool statics_is_static(CXCursor variable) {
    return decl_is_variable(variable) &&
           (clang_Cursor_hasVarDeclGlobalStorage(variable) == 1 || cursor_is_shared(variable));
}

bool statics_is_symbol(CXCursor variable) {
    return decl_is_variable(variable) && !cursor_is_shared(variable) && !lower_is_local(variable) &&
           (cursor_has_child(variable, CXCursor_CUDADeviceAttr) ||
            cursor_has_child(variable, CXCursor_CUDAConstantAttr));
}

static IrStorage storage_of(CXCursor variable, const IrType *type) {
    if (cursor_is_shared(variable))
        return clang_Cursor_getStorageClass(variable) == CX_SC_Extern ? IR_STORAGE_DYNAMIC_SHARED
                                                                      : IR_STORAGE_SHARED;
    if (cursor_has_child(variable, CXCursor_CUDAConstantAttr))
        return IR_STORAGE_CONSTANT;
    return edit_element_type(type)->is_const && !statics_is_symbol(variable) ? IR_STORAGE_READ_ONLY
                                                                             : IR_STORAGE_DEVICE;
}

static void initialize(Lowering *lowering, void *data) {
    IrModule *module = lowering->module;
    IrVariable *variable = ((DeviceVariable *)data)->variable;
    const CXCursor source = ((DeviceVariable *)data)->cursor;
    const IrExpr *number = fold_number(lowering, source, variable->type);
    if (!number || !fold_runs_code(lowering, decl_initializer(source)))
        variable->initializer = constant_expression(lowering, decl_initializer(source));
    if (variable->initializer) {
        variable->initializer = ir_convert(module, variable->type, variable->initializer);
        return;
    }
    IrFunction *function = ir_new_function(
        module, ir_format(module, "initial_%s", variable->declaration.name), ir_void_type());
    g_ptr_array_remove(module->functions, function);
    frame_push(lowering, function, source);
    IrVariable *value = emit_temporary(lowering, "value", variable->type);
    emit_effect(lowering, fold_initialize(lowering, ir_use(module, value), source));
    emit_declaration(lowering, value);
    frame_pop(lowering);
    const GPtrArray *statements = function->body->statements;
    variable->initializer = ((IrStmt *)statements->pdata[0])->value;
    if (statements->len != 1) { // It becomes a function that returns the value.
        g_ptr_array_add(module->functions, function);
        variable->initializer = edit_return_variable(module, function, value);
    }
    // What C cannot work out at build time is stored by the module's initializer.
    if (variable->initializer && variable->storage == IR_STORAGE_READ_ONLY &&
        ir_has_kind(variable->initializer, 1U << IR_CALL | 1U << IR_INTRINSIC | 1U << IR_VARIABLE))
        variable->storage = IR_STORAGE_DEVICE;
}

IrVariable *statics_lower(Lowering *lowering, CXCursor declaration) {
    IrModule *module = lowering->module;
    IrVariable *variable = linking_find(lowering, lowering->statics, declaration);
    if (variable)
        return variable;
    const CXCursor definition = clang_getCursorDefinition(declaration);
    const CXCursor source = exists(definition) ? definition : declaration;
    const CXCursor initializer = decl_initializer(source);
    const bool is_local = lower_is_local(source);
    lower_require_intact(lowering, source);
    type_require_host_layout(lowering, node_type(source));
    if (type_is_object_reference(node_type(source)))
        lower_unsupported(lowering, "a global reference");

    const bool was_file_scope = lowering->is_file_scope;
    lowering->is_file_scope =
        !is_local || !lowering->frame->function->is_kernel || !cursor_is_shared(source);
    const IrType *type = type_as_declared(lowering, source);
    variable = ir_new_variable(module, "", type, storage_of(source, type));
    variable->declaration = source_declaration(lowering, source, name_of_value(lowering, source));
    if (is_local) // Its statement has them.
        variable->declaration.comment = variable->declaration.trailing_comment = NULL;
    variable->alignment = decl_alignment(source);
    variable->is_private = lowering->frame->function->declaration.name && // See is_private_table.
                           source.kind == CXCursor_VarDecl &&
                           clang_getCursorLinkage(source) == CXLinkage_Internal;
    variable->is_managed = decl_has_annotation(source, "managed");
    const bool is_shared =
        variable->storage == IR_STORAGE_SHARED || variable->storage == IR_STORAGE_DYNAMIC_SHARED;
    const bool is_foreign = lower_unit_of(lowering, source) != lowering->unit && !is_shared &&
                            variable->storage != IR_STORAGE_READ_ONLY;
    if (is_foreign && (is_local || clang_getCursorLinkage(source) != CXLinkage_External))
        lower_fail(lowering, "device-unsupported",
                   "'%s' is static, yet the kernels of another file reach it; make it a global "
                   "without 'static'",
                   variable->declaration.name);
    variable->is_extern = is_foreign || (!is_shared && !exists(definition) && !exists(initializer));
    if (!is_shared && !is_local && !statics_is_symbol(source) &&
        (!edit_element_type(type)->is_const || variable->is_extern))
        lower_fail(lowering, "device-unsupported",
                   "'%s' is a host variable; pass it as an argument", variable->declaration.name);
    lower_remember(lowering->statics, declaration, variable);
    if (!is_shared && !variable->is_extern && exists(initializer)) {
        const CXCursor key = clang_getCanonicalCursor(declaration);
        const IrFailure *failure =
            lower_attempt(lowering, initialize, &(DeviceVariable){variable, source});
        if (failure) {
            g_hash_table_remove(lowering->statics, &key);
            lower_rethrow(lowering, failure);
        }
    }
    lowering->is_file_scope = was_file_scope;
    g_ptr_array_add(module->variables, variable);
    if (statics_is_symbol(source)) {
        variable->usr = lower_keep(lowering, cursor_identity(source));
        DeviceVariable *symbol = IR_NEW(module, DeviceVariable);
        *symbol = (DeviceVariable){variable, source};
        g_ptr_array_add(lowering->symbols, symbol);
    }
    return variable;
}

IrExpr *statics_use(Lowering *lowering, CXCursor declaration) {
    // A tag such as std::nullopt has nothing to store. A function's own may serve for its address.
    const Class *class = class_of(lowering, type_of(lowering, declaration));
    if (class && class->facts.is_empty && !statics_is_symbol(declaration) &&
        !lower_is_local(declaration))
        return ir_zero(lowering->module, class->type);
    return ir_use(lowering->module, statics_lower(lowering, declaration));
}
