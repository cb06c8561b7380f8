#include "Frontend/Pragma/Markers.h"

#include "clang/AST/Expr.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;
using namespace clang::tok;

namespace acccc {
namespace {

/// The cast of an operand is told from the rest of a marker by this.
SourceLocation operandPlace(SourceLocation Glue) {
  return Glue.getLocWithOffset(1);
}

class MarkerWriter {
public:
  MarkerWriter(Preprocessor &PP, const Pragma &P, SourceLocation Glue)
      : PP(PP), P(P), Glue(Glue) {}

  std::vector<Token> marker() {
    if (P.Syntax.is(part::Construct)) {
      add(kw_if, P.where());
      add({l_paren, numeric_constant, ampamp});
      addOperands();
      add({r_paren, semi, kw_else});
    } else {
      add({kw__Static_assert, l_paren, kw_sizeof});
      addOperands();
      add({r_paren, semi});
    }
    return std::move(Out);
  }

  std::vector<Token> taskMarker() {
    add(kw_if, P.Introducer);
    add({l_paren});
    addName("__builtin_frame_address");
    add({l_paren, numeric_constant, r_paren, ampamp, numeric_constant, ampamp,
         kw___extension__, l_paren, l_brace});
    unsigned Next = 0;
    for (const Clause &C : P.Syntax.Clauses)
      for (const TaskItem &Item : C.TaskItems) {
        addStatements(Next, Item.EndOfOperands, &Item);
        Next = Item.EndOfOperands;
        for (size_t Open = Item.Iterators.size(); Open != 0; --Open)
          add({r_brace});
      }
    addStatements(Next, P.Syntax.Operands.size(), nullptr);
    add({numeric_constant, semi, r_brace, r_paren, r_paren, semi, kw_else});
    if (!P.Syntax.is(part::TaskConstruct))
      add(semi, P.Introducer);
    return std::move(Out);
  }

  /// Clang parses this attribute's argument with the parameters, and all
  /// members of a class, in scope. Nothing can be declared in it.
  std::vector<Token> attribute() {
    add({kw___attribute, l_paren, l_paren});
    Out.front().setIdentifierInfo(PP.getIdentifierInfo("__attribute__"));
    // Only generated code may call a version.
    if (P.Syntax.find(ClauseKind::Implements)) {
      addName("__unused__");
      add({comma});
    }
    addName("__lock_returned__");
    add({l_paren, kw_sizeof, l_paren});
    for (const auto &[Id, Each] : llvm::enumerate(P.Syntax.Operands)) {
      Current = itemOf(Id);
      addCast();
      if (Current && Each.Use == Operand::Prefix)
        addPrefix(*Current, Each.Tokens.End);
      else
        addEnclosed(Each.Tokens);
      add({comma});
    }
    add({numeric_constant, r_paren, r_paren, r_paren, r_paren});
    return std::move(Out);
  }

private:
  void add(std::initializer_list<TokenKind> Kinds) {
    for (const TokenKind Kind : Kinds)
      add(Kind, Glue);
  }

  void add(TokenKind Kind, SourceLocation Where) {
    Out.push_back(makeToken(PP, Kind, Where));
  }

  void addName(StringRef Name) {
    add({identifier});
    Out.back().setIdentifierInfo(PP.getIdentifierInfo(Name));
  }

  void addTokens(TokenRange Range) {
    for (unsigned At = Range.Begin; At != Range.End; ++At)
      if (isUndeclaredIterator(At))
        add({l_paren, l_paren, kw_long, r_paren, numeric_constant, r_paren});
      else
        Out.push_back(P.Tokens[At]);
  }

  const TaskItem *itemOf(unsigned Id) const {
    const unsigned At = P.Syntax.Operands[Id].Tokens.Begin;
    for (const Clause &C : P.Syntax.Clauses)
      for (const TaskItem &Item : C.TaskItems)
        if (Item.Tokens.Begin <= At && At < Item.Tokens.End)
          return &Item;
    return nullptr;
  }

  bool isUndeclaredIterator(unsigned At) const {
    const auto IsNamed = [&](const TaskItem::Iterator &Each) {
      const TokenRange Name = P.Syntax.Operands[Each.Name].Tokens;
      return P.Syntax.Tokens[Name.Begin].Text == P.Syntax.Tokens[At].Text;
    };
    return Current && llvm::any_of(Current->Iterators, IsNamed) &&
           !P.Tokens[At - 1].isOneOf(period, arrow, coloncolon);
  }

  void addEnclosed(TokenRange Range) {
    add(l_paren, P.Places[Range.Begin]);
    addTokens(Range);
    add(r_paren, P.Places[Range.End]);
  }

  void addCast() {
    add(l_paren, operandPlace(Glue));
    add({kw_void, r_paren});
  }

  /// `((void)(a), (void)(b), 0)`. What need not be a constant goes inside
  /// `sizeof`, so that a lambda captures no more than it does without it.
  void addOperands() {
    add({l_paren});
    for (const auto &[Use, Range] : P.Syntax.Operands) {
      const bool IsHidden = Use != Operand::Width && Use != Operand::Count;
      if (IsHidden)
        add({l_paren, kw_void, r_paren, kw_sizeof, l_paren});
      addCast();
      addEnclosed(Range);
      if (IsHidden)
        add({comma, numeric_constant, r_paren});
      add({comma});
    }
    add({numeric_constant, r_paren});
  }

  /// `(void)(a);` for each operand. An iterator opens a block.
  void addStatements(unsigned First, unsigned End, const TaskItem *Item) {
    for (unsigned Id = First; Id != End; ++Id) {
      const auto &[Use, Range] = P.Syntax.Operands[Id];
      if (Use == Operand::Iterator) {
        add({l_brace, kw_long});
        addName(P.Syntax.Tokens[Range.Begin].Text);
        add({equal, numeric_constant, semi});
      }
      addCast();
      if (Item && Use == Operand::Prefix)
        addPrefix(*Item, Range.End);
      else
        addEnclosed(Range);
      add({semi});
    }
  }

  void addPrefix(const TaskItem &Item, unsigned End) {
    addEnclosed(P.Syntax.Operands[Item.Base].Tokens);
    for (const TaskItem::Step &Step : Item.Steps) {
      if (!Step.Result || Step.Tokens.End > End)
        continue;
      if (Step.IsMember) {
        addTokens(Step.Tokens);
        continue;
      }
      add(l_square, P.Places[Step.Tokens.Begin]);
      add({numeric_constant});
      add(r_square, P.Places[Step.Tokens.End - 1]);
    }
  }

  Preprocessor &PP;
  const Pragma &P;
  SourceLocation Glue;
  std::vector<Token> Out;
  /// The item that an attribute is at.
  const TaskItem *Current = nullptr;
};

void findOperands(const clang::Stmt *S, SourceLocation Place,
                  std::vector<const clang::Expr *> &Out) {
  if (!S)
    return;
  if (const auto *Cast = dyn_cast<CStyleCastExpr>(S);
      Cast && Cast->getLParenLoc() == Place) {
    Out.push_back(Cast->getSubExprAsWritten()->IgnoreParens());
    return;
  }
  for (const clang::Stmt *Child : S->children())
    findOperands(Child, Place, Out);
}

} // namespace

SourceLocation makeGlue(SourceManager &SM, SourceLocation Near) {
  constexpr StringRef Text = "acc";
  const SourceLocation Start = SM.getLocForStartOfFile(
      SM.createFileID(llvm::MemoryBuffer::getMemBuffer(Text, "<directive>"),
                      SrcMgr::C_System, 0, 0, SM.getExpansionLoc(Near)));
  return SM.createExpansionLoc(Start, Start, Start, Text.size());
}

std::vector<Token> writeMarker(Preprocessor &PP, const Pragma &P,
                               SourceLocation Glue) {
  return MarkerWriter(PP, P, Glue).marker();
}

std::vector<Token> writeTaskMarker(Preprocessor &PP, const Pragma &P,
                                   SourceLocation Glue) {
  return MarkerWriter(PP, P, Glue).taskMarker();
}

std::vector<Token> writeAttribute(Preprocessor &PP, const Pragma &P,
                                  SourceLocation Glue) {
  return MarkerWriter(PP, P, Glue).attribute();
}

unsigned depthOf(const Directive &D) {
  const Clause *Collapse = D.find(ClauseKind::Collapse);
  unsigned Depth = 0;
  if (Collapse)
    StringRef(D.argumentOf(*Collapse)).trim("() uUlL").getAsInteger(10, Depth);
  return std::max(Depth, 1U);
}

void enterMarker(Preprocessor &PP, ArrayRef<Token> Tokens) {
  PP.EnterTokenStream(Tokens.copy(PP.getPreprocessorAllocator()),
                      /*DisableMacroExpansion=*/true, /*IsReinject=*/true);
}

std::vector<const clang::Expr *> operandsIn(const clang::Stmt *Root,
                                            SourceLocation Glue) {
  std::vector<const clang::Expr *> Operands;
  findOperands(Root, operandPlace(Glue), Operands);
  return Operands;
}

Token makeToken(Preprocessor &PP, TokenKind Kind, SourceLocation Where) {
  Token T;
  T.startToken();
  T.setKind(Kind);
  T.setLocation(Where);
  T.setLength(1);
  if (Kind == numeric_constant)
    T.setLiteralData("0");
  else if (const char *Keyword = getKeywordSpelling(Kind))
    T.setIdentifierInfo(PP.getIdentifierInfo(Keyword));
  return T;
}

void substituteToken(Preprocessor &PP, Token &T, std::vector<Token> Others) {
  Others.front().setFlag(Token::IsReinjected);
  // A tentative parse has stored the token, to read it again.
  if (PP.isBacktrackEnabled() && PP.IsPreviousCachedToken(T))
    PP.ReplacePreviousCachedToken(Others.front());
  T = Others.front();
  if (Others.size() > 1)
    enterMarker(PP, ArrayRef(Others).drop_front());
}

} // namespace acccc
