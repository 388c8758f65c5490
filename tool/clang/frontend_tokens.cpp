// The preprocessor's settings: which macros system headers see, and the spellings that nvcc takes
// and clang's parser does not. These are read after macros are expanded, so no macro hides one.
#include "clang/frontend.hpp"

#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Sema/Sema.h>
#include <llvm/Support/Regex.h>

using namespace clang;

namespace {

// Swaps two sets of definitions wherever reading passes between system headers and other files.
class SystemMacros : public PPCallbacks {
  public:
    SystemMacros(Preprocessor &owner, const FrontendRequest &request) : preprocessor(owner) {
        for (const char *text : ArrayRef(request.system_macros, request.system_macro_count)) {
            IdentifierInfo *name = preprocessor.getIdentifierInfo(text);
            others[name] = preprocessor.getMacroInfo(name);
        }
    }

    void MacroDefined(const Token &name, const MacroDirective *directive) override {
        auto other = others.find(name.getIdentifierInfo());
        if (other != others.end() &&
            preprocessor.getSourceManager().isWrittenInBuiltinFile(name.getLocation()))
            other->second = const_cast<MacroInfo *>(directive->getMacroInfo());
    }

    void FileChanged(SourceLocation place, FileChangeReason reason, SrcMgr::CharacteristicKind kind,
                     FileID) override {
        const bool enters_system =
            SrcMgr::isSystem(kind) &&
            preprocessor.getSourceManager().getFileID(place) != preprocessor.getPredefinesFileID();
        if (reason == EnterFile && !enters_system)
            alias_toolkit_paths(preprocessor.getSourceManager().getCharacterData(place));
        if (std::exchange(is_in_system, enters_system) == enters_system)
            return;
        for (auto &[name, other] : others) {
            MacroInfo *next = std::exchange(other, preprocessor.getMacroInfo(name));
            if (next)
                preprocessor.appendDefMacroDirective(name, next, place);
            else if (other)
                preprocessor.appendMacroDirective(
                    name, new (preprocessor.getPreprocessorAllocator()) UndefMacroDirective(place));
        }
    }

  private:
    // An #include that spells out where CUDA is installed finds our header of that name.
    void alias_toolkit_paths(StringRef text) {
        const llvm::Regex path(
            "^[\"<]/([^\"\n]*/)?cuda[-0-9.]*/(targets/[^/]*/)?include/([^\">\n]+)[\">]");
        SmallVector<StringRef, 4> parts;
        for (size_t at = 0; (at = text.find("include ", at + 1)) != StringRef::npos;)
            if (path.match(text.substr(at + strlen("include ")).split('\n').first.ltrim(), &parts))
                preprocessor.getHeaderSearchInfo().AddIncludeAlias(parts[0], parts[3]);
    }

    Preprocessor &preprocessor;
    llvm::DenseMap<IdentifierInfo *, MacroInfo *> others; // The set that is not in force.
    bool is_in_system = false;
};

int nesting(const Token &token) {
    return token.isOneOf(tok::l_paren, tok::l_square, tok::l_brace) -
           token.isOneOf(tok::r_paren, tok::r_square, tok::r_brace);
}

// How many tokens at the start of `tokens` spell three of a bracket; 0 if none do.
size_t chevron_length(ArrayRef<Token> tokens, std::array<tok::TokenKind, 3> by_width) {
    size_t count = 0, width = 0;
    for (; width < 3 && llvm::is_contained(by_width, tokens[count].getKind()); count++)
        width += llvm::find(by_width, tokens[count].getKind()) - by_width.begin() + 1;
    return width == 3 ? count : 0;
}

// Ours is a constant. nvcc only declares it, so a program may define its own.
void yield_warp_size(Sema &sema, tok::TokenKind previous, const Token &token) {
    if (token.isNot(tok::identifier) || !token.getIdentifierInfo()->isStr("warpSize") ||
        !llvm::is_contained({tok::kw_int, tok::kw_const, tok::kw_auto, tok::identifier},
                            previous) ||
        sema.getCurScope() != sema.TUScope)
        return;
    TranslationUnitDecl *unit = sema.Context.getTranslationUnitDecl();
    VarDecl *ours = unit->lookup(token.getIdentifierInfo()).find_first<VarDecl>();
    if (!ours || !sema.getSourceManager().isInSystemHeader(ours->getLocation()))
        return;
    sema.IdResolver.RemoveDecl(ours);
    sema.TUScope->RemoveDecl(ours);
    unit->removeDecl(ours);
}

// Takes all of a unit's tokens at the first, and hands the parser a list in clang's spelling.
class Reader {
  public:
    Reader(CompilerInstance &owner, const FrontendRequest &request, const Names &narrow)
        : bit_fields(narrow), compiler(owner), language(compiler.getLangOpts()),
          preprocessor(compiler.getPreprocessor()),
          directions(request.directions, request.direction_count) {}

    void operator()(const Token &token) {
        if (is_reading)
            return;
        if (!has_started)
            start(token);
        if (is_directed(token, DIRECTION_DELAY))
            language.DelayedTemplateParsing = true;
        if (is_directed(token, DIRECTION_STOP_DELAY))
            language.DelayedTemplateParsing = false;
        check_step(token);
        yield_warp_size(compiler.getSema(), std::exchange(previous, token.getKind()), token);
    }

  private:
    void start(Token token) {
        has_started = true;
        if (token.is(tok::eof))
            return;
        is_reading = true;
        std::vector<Token> written;
        do {
            preprocessor.Lex(token);
            written.push_back(token);
        } while (token.isNot(tok::eof));
        is_reading = false;
        for (ArrayRef<Token> rest = written; !rest.empty();)
            rest = rest.drop_front(read(rest));
        preprocessor.EnterTokenStream(tokens, true, false);
    }

    // nvcc promotes a narrow bit-field's `x++` to int, and clang does not. Lowering mends a value,
    // but a type that was deduced from one has left no trace by then.
    void check_step(const Token &token) {
        DiagnosticsEngine &engine = compiler.getDiagnostics();
        if (follows_bit_field && token.isOneOf(tok::plusplus, tok::minusminus) &&
            language.CUDAIsDevice && compiler.getSema().isUnevaluatedContext() &&
            !compiler.getSourceManager().isInSystemHeader(token.getLocation()))
            engine.Report(
                token.getLocation(),
                engine.getCustomDiagID(
                    DiagnosticsEngine::Error,
                    "a bit-field's 'x++' or 'x--' in sizeof or decltype is not migrated"));
        if (token.isNot(tok::r_paren))
            follows_bit_field =
                token.is(tok::identifier) && bit_fields.contains(token.getIdentifierInfo());
    }

    bool is_directed(const Token &token, DirectionKind kind) const {
        const SourceManager &sources = preprocessor.getSourceManager();
        return llvm::any_of(directions, [&](const Direction &direction) {
            if (direction.kind != kind)
                return false;
            auto [file, offset] = sources.getDecomposedSpellingLoc(token.getLocation());
            return offset == direction.offset &&
                   sources.getFileEntryRefForID(file) ==
                       preprocessor.getFileManager().getOptionalFileRef(direction.path);
        });
    }

    void add_word(const char *word, const Token &before) {
        Token &token = tokens.emplace_back();
        token.startToken();
        token.setIdentifierInfo(preprocessor.getIdentifierInfo(word));
        token.setKind(token.getIdentifierInfo()->getTokenID());
        token.setLocation(before.getLocation());
    }

    // These three add to `tokens`, and return how many they took from `rest`, which ends the file.
    size_t read(ArrayRef<Token> rest) {
        if (size_t length = read_configuration(rest))
            return length;
        if (rest[0].is(tok::kw_asm))
            return read_assembly(rest);
        const Token *next = llvm::find_if(
            rest, [](const Token &token) { return token.isNot(tok::annot_pragma_loop_hint); });
        if (next != rest.begin() &&
            !next->isOneOf(tok::kw_for, tok::kw_while, tok::kw_do, tok::l_square))
            return 1;
        if (is_directed(rest[0], DIRECTION_TEMPLATE))
            add_word("template", rest[0]);
        tokens.push_back(rest[0]);
        number_line(tokens.back());
        return 1;
    }

    // In a macro's use that spans lines, __LINE__ is the first of them to gcc and the last to
    // clang.
    void number_line(Token &token) {
        const SourceManager &sources = preprocessor.getSourceManager();
        const SourceLocation place = token.getLocation();
        if (token.isNot(tok::numeric_constant) || !place.isMacroID() ||
            Lexer::getImmediateMacroName(place, sources, language) != "__LINE__")
            return;
        const std::string line =
            std::to_string(sources.getPresumedLineNumber(sources.getFileLoc(place)));
        token.setLiteralData(ArrayRef(line.c_str(), line.size() + 1)
                                 .copy(preprocessor.getPreprocessorAllocator())
                                 .data());
        token.setLength(line.size());
    }

    // The chevrons may be apart, as in `<< <`, and a size may be a list in braces.
    size_t read_configuration(ArrayRef<Token> rest) {
        const size_t opening = chevron_length(rest, {tok::less, tok::lessless, tok::lesslessless});
        if (!opening || tokens.empty() || tokens.back().is(tok::kw_operator))
            return 0;
        tokens.emplace_back(rest[0]).setKind(tok::lesslessless);
        size_t at = opening;
        for (int depth = 0; rest[at].isNot(tok::eof) && (depth || rest[at].isNot(tok::semi));) {
            const size_t closing =
                chevron_length(rest.drop_front(at),
                               {tok::greater, tok::greatergreater, tok::greatergreatergreater});
            if (depth == 0 && closing && rest[at + closing].is(tok::l_paren)) {
                tokens.emplace_back(rest[at]).setKind(tok::greatergreatergreater);
                return at + closing;
            }
            if (depth == 0 && rest[at].is(tok::l_brace) &&
                tokens.back().isOneOf(tok::lesslessless, tok::comma))
                add_word("dim3", rest[at]);
            depth += nesting(rest[at]);
            at += read(rest.drop_front(at));
        }
        return at;
    }

    size_t read_assembly(ArrayRef<Token> rest) {
        size_t at = 0;
        for (; !rest[at].isOneOf(tok::colon, tok::coloncolon, tok::r_paren, tok::eof); at++) {
            Token &token = tokens.emplace_back(rest[at]);
            if (token.isNot(tok::string_literal) || !language.CUDAIsDevice)
                continue;
            MutableArrayRef<char> text = ArrayRef(token.getLiteralData(), token.getLength())
                                             .copy(preprocessor.getPreprocessorAllocator());
            // One letter and a number is an operand with a modifier.
            for (size_t i = 0; i + 2 < text.size(); i++)
                if (text[i] == '%' && text[i + 1] == '%')
                    i++;
                else if (text[i] == '%' && llvm::isAlpha(text[i + 1]) && llvm::isAlpha(text[i + 2]))
                    text[i] = REGISTER_MARK;
            token.setLiteralData(text.data());
        }
        return at;
    }

    const Names &bit_fields;
    CompilerInstance &compiler;
    LangOptions &language;
    Preprocessor &preprocessor;
    ArrayRef<Direction> directions;
    std::vector<Token> tokens;
    tok::TokenKind previous = tok::unknown;
    bool has_started = false, is_reading = false, follows_bit_field = false;
};

} // namespace

void configure_preprocessor(CompilerInstance &compiler, const FrontendRequest &request,
                            const Names &bit_fields) {
    Preprocessor &preprocessor = compiler.getPreprocessor();
    preprocessor.addPPCallbacks(std::make_unique<SystemMacros>(preprocessor, request));
    if (compiler.getLangOpts().CUDA)
        preprocessor.setTokenWatcher(Reader(compiler, request, bit_fields));
}

bool frontend_is_expansion_of(CXSourceLocation location, const char *macro) {
    const SourceLocation place = SourceLocation::getFromRawEncoding(location.int_data);
    return place.isMacroID() &&
           Lexer::getImmediateMacroName(
               place, *static_cast<const SourceManager *>(location.ptr_data[0]),
               *static_cast<const LangOptions *>(location.ptr_data[1])) == macro;
}
