// Runs a parse with nvcc's rules for declarations, and keeps its errors.
//
// To nvcc an execution space is no part of a function's signature: it does not tell overloads
// apart, and it hides no function from a call or a trait. So a user's __device__ function gets an
// implicit __host__, and device code may call host code. What a kernel really reaches is checked
// when it is lowered.
#include "clang/frontend.hpp"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/DeclFriend.h>
#include <clang/Basic/DiagnosticLex.h>
#include <clang/Basic/DiagnosticParse.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Driver/CreateInvocationFromArgs.h>
#include <clang/Frontend/ASTUnit.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Sema/Sema.h>

using namespace clang;

namespace {

// Errors

// nvcc takes these, and they leave the tree whole.
bool is_accepted(unsigned id, const Sema *sema) {
    return id == diag::err_cuda_nonstatic_constdev || id == diag::err_switch_into_protected_scope ||
           id == diag::err_pragma_loop_compatibility ||
           id == diag::err_pragma_attribute_no_pop_eof ||
           (id == diag::err_requires_positive_value && sema->getCurFunctionDecl());
}

FaultKind kind_of(unsigned id) {
    switch (id) {
    case diag::err_undeclared_var_use:
    case diag::err_unknown_typename:
    case diag::err_no_member:
    case diag::err_no_template:
    case diag::err_no_member_template:
    case diag::err_typename_nested_not_found: return FAULT_UNDECLARED;
    case diag::ext_implicit_function_decl_c99:
    case diag::ext_implicit_lib_function_decl: return FAULT_UNDECLARED_C_CALL;
    case diag::err_pp_file_not_found: return FAULT_MISSING_HEADER;
    case diag::err_template_kw_missing:
    case diag::err_missing_dependent_template_keyword:
    case diag::err_ovl_unresolvable:
    case diag::err_bound_member_function: return FAULT_MISSING_TEMPLATE;
    case diag::err_cuda_device_kernel_launch_not_supported:
    case diag::err_cuda_device_kernel_launch_require_rdc: return FAULT_DEVICE_LAUNCH;
    default: return FAULT_OTHER;
    }
}

std::string missing_name(const Diagnostic &error, FaultKind kind) {
    if (kind == FAULT_MISSING_HEADER)
        return error.getArgStdStr(0);
    const bool is_undeclared = kind == FAULT_UNDECLARED || kind == FAULT_UNDECLARED_C_CALL;
    for (unsigned i = 0; i < error.getNumArgs(); i++) {
        const DiagnosticsEngine::ArgumentKind argument = error.getArgKind(i);
        if (is_undeclared && argument == DiagnosticsEngine::ak_identifierinfo)
            return error.getArgIdentifier(i)->getName().str();
        if (is_undeclared && argument == DiagnosticsEngine::ak_declarationname)
            return DeclarationName::getFromOpaqueInteger(error.getRawArg(i)).getAsString();
        if (argument != DiagnosticsEngine::ak_qualtype)
            continue;
        const QualType type =
            QualType::getFromOpaquePtr(llvm::bit_cast<void *>(error.getRawArg(i)));
        if (const TagDecl *tag = type->getAsTagDecl(); tag && !tag->getDefinition())
            return tag->getNameAsString();
    }
    return "";
}

struct Error {
    FaultKind kind;
    std::string message, name;
    std::vector<SourceLocation> trail;
    bool is_in_device_function, is_in_instantiation;
};

// It lives as long as the tree, whose engine of diagnostics owns it.
struct Record : DiagnosticConsumer {
    void HandleDiagnostic(DiagnosticsEngine::Level level, const Diagnostic &diagnostic) override {
        if (level == DiagnosticsEngine::Note) {
            if (takes_notes)
                errors.back().trail.push_back(diagnostic.getLocation());
            return;
        }
        const Sema *sema = compiler && compiler->hasSema() ? &compiler->getSema() : nullptr;
        takes_notes = level >= DiagnosticsEngine::Error && !is_accepted(diagnostic.getID(), sema);
        if (!takes_notes)
            return;
        SmallString<128> message;
        diagnostic.FormatDiagnostic(message);
        const FaultKind kind = kind_of(diagnostic.getID());
        const FunctionDecl *function = sema ? sema->getCurFunctionDecl(true) : nullptr;
        errors.push_back({kind,
                          message.str().str(),
                          missing_name(diagnostic, kind),
                          {diagnostic.getLocation()},
                          function && (function->hasAttr<CUDAGlobalAttr>() ||
                                       function->hasAttr<CUDADeviceAttr>()),
                          sema && sema->inTemplateInstantiation()});
    }

    static Record &of(DiagnosticsEngine &engine) {
        return *static_cast<Record *>(engine.getClient());
    }

    CompilerInstance *compiler = nullptr; // While it parses.
    std::string declarations_folder;
    std::vector<Error> errors;
    bool takes_notes = false;
    llvm::DenseSet<const FunctionDecl *> instantiated; // Templates, by their first declaration.
    std::vector<const VarDecl *> shared_variables;
    Names bit_fields;
};

// The valid template of a function that is written around `place`, or null.
const FunctionDecl *template_around(const DeclContext &scope, SourceLocation place) {
    const SourceManager &sources = scope.getParentASTContext().getSourceManager();
    for (const Decl *member : scope.decls()) {
        if (member->getSourceRange().isInvalid() ||
            !sources.isPointWithin(place, member->getBeginLoc(), member->getEndLoc()))
            continue;
        if (const auto *befriended = dyn_cast<FriendDecl>(member))
            member = befriended->getFriendDecl();
        if (const auto *generic = dyn_cast_or_null<TemplateDecl>(member))
            member = generic->getTemplatedDecl();
        if (const auto *function = dyn_cast_or_null<FunctionDecl>(member))
            return function->isTemplated() && !function->isInvalidDecl() ? function : nullptr;
        if (const auto *inner = dyn_cast_or_null<DeclContext>(member))
            if (const FunctionDecl *found = template_around(*inner, place))
                return found;
    }
    return nullptr;
}

// Declarations

template <class Space> bool is_written(const Decl &declaration) {
    return llvm::any_of(declaration.specific_attrs<Space>(),
                        [](const Space *space) { return !space->isImplicit(); });
}

template <class Space> void add_space(FunctionDecl &function, bool is_implicit) {
    if (is_written<Space>(function))
        return;
    function.dropAttr<Space>();
    Space *space = Space::Create(function.getASTContext(), function.getLocation());
    space->setImplicit(is_implicit);
    function.addAttr(space);
}

bool is_in_system_header(const Decl &declaration) {
    return declaration.getLocation().isInvalid() ||
           declaration.getASTContext().getSourceManager().isInSystemHeader(
               declaration.getLocation());
}

// A function runs wherever any of its declarations says. Where the first says nothing, it says
// __host__, unless it only names a friend.
void unite_spaces(FunctionDecl &function, FunctionDecl &earlier) {
    if (!is_written<CUDADeviceAttr>(function) && !is_written<CUDADeviceAttr>(earlier))
        return;
    const bool was_host_only = !earlier.hasAttr<CUDADeviceAttr>() && !earlier.getFriendObjectKind();
    const bool is_host =
        was_host_only || is_written<CUDAHostAttr>(function) || is_written<CUDAHostAttr>(earlier);
    SmallVector<FunctionDecl *> declarations(earlier.redecls());
    declarations.push_back(&function);
    for (FunctionDecl *declaration : declarations) {
        add_space<CUDADeviceAttr>(*declaration, false);
        add_space<CUDAHostAttr>(*declaration, !is_host);
    }
}

// An explicit specialization that names no space has its template's. Which template that is, clang
// decides later, so all of that name must agree.
void inherit_spaces(FunctionDecl &function, DeclContext::lookup_result namesakes) {
    const unsigned lists = function.getNumTemplateParameterLists();
    if (lists == 0 || function.getTemplateParameterList(lists - 1)->size() > 0 ||
        function.hasAttr<CUDAHostAttr>() || function.hasAttr<CUDADeviceAttr>())
        return;
    const FunctionDecl *model = nullptr;
    for (const NamedDecl *named : namesakes) {
        const auto *generic = dyn_cast<FunctionTemplateDecl>(named);
        const FunctionDecl *pattern = generic ? generic->getTemplatedDecl() : nullptr;
        if (pattern && !is_written<CUDADeviceAttr>(*pattern))
            return;
        if (pattern)
            model = pattern;
    }
    if (model)
        add_space<CUDADeviceAttr>(function, false);
    if (model && is_written<CUDAHostAttr>(*model))
        add_space<CUDAHostAttr>(function, false);
}

void declare_function(Sema &sema, FunctionDecl &function) {
    if (function.hasAttr<CUDAGlobalAttr>() || isa<CXXDeductionGuideDecl>(function) ||
        (function.getDeclName().isAnyOperatorNewOrDelete() && !isa<CXXMethodDecl>(function)))
        return;
    const auto namesakes =
        function.getDeclContext()->getRedeclContext()->lookup(function.getDeclName());
    inherit_spaces(function, namesakes);
    bool has_system_twin = false;
    for (NamedDecl *named : namesakes) {
        FunctionDecl *earlier = named->getUnderlyingDecl()->getAsFunction();
        if (!earlier || earlier == &function || earlier->hasAttr<CUDAGlobalAttr>() ||
            sema.IsOverload(&function, earlier, false, false))
            continue;
        if (is_in_system_header(*earlier))
            has_system_twin = true;
        else
            unite_spaces(function, *earlier);
    }
    // The device's version of a C library function must stay an overload of the host's.
    if (has_system_twin || !is_written<CUDADeviceAttr>(function) ||
        is_written<CUDAHostAttr>(function))
        return;
    add_space<CUDAHostAttr>(function, true);
    // clang then checks the body as host code only if host code calls it.
    if (!sema.getLangOpts().CUDAIsDevice)
        function.setImplicitlyInline();
}

// clang's own attribute refuses types with constructors, and `extern` on anything but an array.
void declare_variable(Sema &sema, VarDecl &variable) {
    if (llvm::none_of(variable.specific_attrs<AnnotateAttr>(), [](const AnnotateAttr *note) {
            return note->getAnnotation() == "__shared__";
        }))
        return;
    if (variable.isLocalVarDecl() && variable.getStorageClass() == SC_None)
        variable.setStorageClass(SC_Static);
    Record::of(sema.getDiagnostics()).shared_variables.push_back(&variable);
}

// Our own declarations are written for clang, and the C library knows no execution spaces.
bool is_written_for_nvcc(Sema &sema, const Decl &function) {
    const SourceManager &sources = sema.getSourceManager();
    return !is_in_system_header(function) ||
           (function.hasAttr<CUDADeviceAttr>() &&
            !sources.getFilename(sources.getExpansionLoc(function.getLocation()))
                 .starts_with(Record::of(sema.getDiagnostics()).declarations_folder));
}

// The prelude puts this attribute on every function and variable. Its handler runs before clang
// compares a declaration with earlier ones.
struct DeclarationHook : ParsedAttrInfo {
    DeclarationHook() {
        static constexpr Spelling spellings[] = {{ParsedAttr::AS_GNU, "cutover_declaration"}};
        Spellings = spellings;
        IsSupportedByPragmaAttribute = true;
    }

    AttrHandling handleDeclAttribute(Sema &sema, Decl *declaration,
                                     const ParsedAttr &) const override {
        if (auto *variable = dyn_cast<VarDecl>(declaration))
            declare_variable(sema, *variable);
        else if (is_written_for_nvcc(sema, *declaration))
            declare_function(sema, *cast<FunctionDecl>(declaration));
        return AttributeApplied;
    }
};

const ParsedAttrInfoRegistry::Add<DeclarationHook> hook("cutover_declaration", "");

// Gives the enumerators of cto::lambda_spaces<Closure> their values.
void answer_lambda_trait(ClassTemplateSpecializationDecl &trait) {
    const CXXRecordDecl *closure = trait.getTemplateArgs()[0].getAsType()->getAsCXXRecordDecl();
    if (!closure || !closure->isLambda())
        return;
    for (const DeclContext *scope = closure->getParent(); scope; scope = scope->getParent())
        if (const auto *around = dyn_cast<FunctionDecl>(scope);
            around && !is_written<CUDAHostAttr>(*around) &&
            (is_written<CUDADeviceAttr>(*around) || around->hasAttr<CUDAGlobalAttr>()))
            return;
    const CXXMethodDecl &call = *closure->getLambdaCallOperator();
    for (const Decl *member : trait.decls())
        if (const auto *answers = dyn_cast<EnumDecl>(member))
            for (EnumConstantDecl *answer : answers->enumerators()) {
                llvm::APSInt value = answer->getInitVal();
                value = answer->getName() == "on_host" ? is_written<CUDAHostAttr>(call)
                        : answer->getName() == "on_device"
                            ? is_written<CUDADeviceAttr>(call)
                            : !call.getDeclaredReturnType()->getContainedAutoType();
                answer->setInitVal(trait.getASTContext(), value);
            }
}

struct Consumer : ASTConsumer {
    explicit Consumer(DiagnosticsEngine &used) : engine(used) {}

    bool HandleTopLevelDecl(DeclGroupRef group) override {
        for (const Decl *declaration : group)
            if (const auto *function = dyn_cast<FunctionDecl>(declaration))
                if (const FunctionDecl *pattern = function->getTemplateInstantiationPattern())
                    Record::of(engine).instantiated.insert(pattern->getFirstDecl());
        return true;
    }

    void HandleTagDeclDefinition(TagDecl *tag) override {
        auto *trait = dyn_cast<ClassTemplateSpecializationDecl>(tag);
        if (trait && trait->getName() == "lambda_spaces" && is_in_system_header(*trait))
            answer_lambda_trait(*trait);
        for (const Decl *member : tag->decls())
            if (const auto *field = dyn_cast<FieldDecl>(member);
                field && field->hasConstantIntegerBitWidth() && field->getBitWidthValue() < 32)
                Record::of(engine).bit_fields.insert(field->getIdentifier());
    }

    void HandleTranslationUnit(ASTContext &) override {
        for (const VarDecl *variable : Record::of(engine).shared_variables)
            if (variable->hasInit() && variable->getEndLoc() != variable->getLocation() &&
                variable->getInit()->getEndLoc() == variable->getEndLoc())
                engine.Report(variable->getLocation(), diag::err_shared_var_init);
    }

    DiagnosticsEngine &engine;
};

// nvcc computes a long double as a double, and lays it out as the host does.
struct Layout : TargetInfo {
    static void follow_host(TargetInfo &device, const TargetInfo &host) {
        device.LongDoubleAlign = device.LongDoubleWidth = host.LongDoubleWidth;
        device.*&Layout::HasFloat128 = true; // Or clang refuses a real of that size.
    }
};

struct Action : ASTFrontendAction {
    explicit Action(const FrontendRequest &given) : request(given) {}

    std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &compiler, StringRef) override {
        Record::of(compiler.getDiagnostics()).compiler = &compiler;
        // The one setting under which device code may name host code.
        if (compiler.getLangOpts().CUDA)
            compiler.getLangOpts().HIPStdPar = true;
        if (compiler.getLangOpts().CUDAIsDevice)
            Layout::follow_host(compiler.getTarget(), *compiler.getAuxTarget());
        configure_preprocessor(compiler, request, Record::of(compiler.getDiagnostics()).bit_fields);
        return std::make_unique<Consumer>(compiler.getDiagnostics());
    }

    void EndSourceFileAction() override {
        Record::of(getCompilerInstance().getDiagnostics()).compiler = nullptr;
    }

    const FrontendRequest &request;
};

// libclang has no call that wraps a parse of ours. Its unit holds the index, then the parse.
ASTUnit *&parse_of(CXTranslationUnit tree) { return reinterpret_cast<ASTUnit **>(tree)[1]; }
static_assert(CINDEX_VERSION_MINOR == 64, "check the layout of CXTranslationUnitImpl");

} // namespace

CXTranslationUnit frontend_parse(CXIndex index, const FrontendRequest *request) {
    auto options = std::make_shared<DiagnosticOptions>();
    auto engine =
        llvm::makeIntrusiveRefCnt<DiagnosticsEngine>(DiagnosticIDs::create(), *options, new Record);
    engine->setFatalsAsError(true);
    Record::of(*engine).declarations_folder = request->declarations_folder;
    std::vector<const char *> arguments = {"clang", "-Xclang", "-detailed-preprocessing-record"};
    llvm::append_range(arguments, ArrayRef(request->arguments, request->argument_count));
    arguments.push_back(request->path);
    CreateInvocationOptions driver;
    driver.Diags = engine;
    driver.RecoverOnError = true;
    std::shared_ptr<CompilerInvocation> invocation = createInvocation(arguments, driver);
    if (!invocation)
        return nullptr;

    Action action(*request);
    std::unique_ptr<ASTUnit> parse(ASTUnit::LoadFromCompilerInvocationAction(
        invocation, std::make_shared<PCHContainerOperations>(), options, engine, &action, nullptr,
        true, "", request->lists_instantiations, CaptureDiagsKind::None, 0, false, true));
    CXUnsavedFile empty = {"empty.c", "", 0};
    CXTranslationUnit tree =
        parse ? clang_parseTranslationUnit(index, empty.Filename, nullptr, 0, &empty, 1, 0)
              : nullptr;
    if (tree)
        delete std::exchange(parse_of(tree), parse.release());
    return tree;
}

void frontend_visit_faults(CXTranslationUnit tree, void (*visit)(const Fault *, void *),
                           void *data) {
    // Past this many, errors are the echo of earlier ones or the file is not source code.
    constexpr size_t limit = 2000;
    ASTUnit &parse = *parse_of(tree);
    const Record &record = Record::of(parse.getDiagnostics());
    auto wrap = [&](SourceLocation place) {
        return place.isValid() ? CXSourceLocation{{&parse.getSourceManager(), &parse.getLangOpts()},
                                                  place.getRawEncoding()}
                               : clang_getNullLocation();
    };
    for (const Error &error : ArrayRef(record.errors).take_front(limit)) {
        const auto trail = llvm::to_vector(llvm::map_range(error.trail, wrap));
        const FunctionDecl *pattern =
            error.is_in_instantiation || error.trail[0].isInvalid()
                ? nullptr
                : template_around(*parse.getASTContext().getTranslationUnitDecl(), error.trail[0]);
        const Fault fault = {error.kind,
                             error.message.c_str(),
                             error.name.empty() ? nullptr : error.name.c_str(),
                             trail.data(),
                             static_cast<unsigned>(trail.size()),
                             error.is_in_device_function,
                             pattern != nullptr,
                             pattern && record.instantiated.contains(pattern->getFirstDecl()),
                             wrap(pattern ? pattern->getLocation() : SourceLocation()),
                             wrap(pattern ? pattern->getEndLoc() : SourceLocation())};
        visit(&fault, data);
    }
}
