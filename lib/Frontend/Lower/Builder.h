#ifndef ACCCC_FRONTEND_LOWER_BUILDER_H
#define ACCCC_FRONTEND_LOWER_BUILDER_H

#include "Frontend/Lower/Region.h"
#include "Frontend/Lower/SourceFacts.h"
#include "Model/Simplify.h"
#include "Model/Task.h"

#include <deque>

namespace acccc {
struct TaskAccess;
struct TaskSite;
} // namespace acccc

namespace acccc::lowering {

struct TaskLowering;

/// What the model cannot express.
struct Obstacle {
  /// ContainsCall, EarlyExit or Unsupported, and that remark's argument.
  RemarkKind Kind;
  std::string Subject;
  /// The construct in the region, and then the cause within what it calls.
  Remarks Culprits;
};

/// Where a bit-field lies, counted from the lowest bit at its address.
struct BitRange {
  unsigned Start = 0;
  unsigned Width = 0;
};

/// An lvalue: a variable of the model, or memory.
struct Place {
  Var Scalar = nullptr;
  /// RealPart or ImagPart, for half of a complex Scalar.
  std::optional<Op> Part;
  Expr Address;
  std::shared_ptr<const Reference> Source;
  std::optional<BitRange> Bits;
};

/// Builds the model of one run of statements. Side effects become statements of
/// the current block, in the order in which Clang's own code has them, and what
/// is left of an expression is returned.
///
/// The first obstacle ends the attempt. From then on the functions return
/// placeholders of the right type, and the result is thrown away.
class Builder {
public:
  Builder(SourceFacts &Facts, const Options &Opts, const RegionSite &Site,
          const clang::Stmt *First);

  /// Around holds the directives that enclose the statements. Call it once.
  std::optional<LoweredFragment>
  build(llvm::ArrayRef<const clang::Stmt *> Statements,
        llvm::ArrayRef<const AttachedDirective *> Around);
  /// Like build(), but only finds out whether S can be expressed.
  std::optional<Obstacle> examine(const clang::Stmt *S);
  /// Like build(), for a task whose body is the first statement.
  void buildTask(TaskLowering &State);
  /// Like build(), for the whole of the site's function.
  LoweredFragment buildRoutine();

private:
  using Action = llvm::function_ref<void()>;
  using Arguments = llvm::ArrayRef<const clang::Expr *>;

  struct Destruction {
    Place Object;
    clang::QualType Ty;
    /// It is built in the function's result, and survives a return.
    bool IsResult = false;
  };
  /// A block or full expression, with the objects that end with it.
  struct Lifetime {
    bool IsExpression = false;
    unsigned BranchDepth = 0;
    std::vector<std::pair<Var, std::int64_t>> Objects;
    std::vector<Destruction> Destructions;
  };
  /// Where a jump goes, and how many lifetimes are open there.
  struct Exit {
    unsigned Label = 0;
    size_t Depth = 0;
  };
  /// The region's own function, or a call that is being inlined.
  struct Frame {
    const clang::FunctionDecl *Function = nullptr;
    const FunctionIndex *Index = nullptr;
    /// For a function of a system header, the user's expression that led to it.
    const clang::Stmt *UserCall = nullptr;
    /// What the user calls the object that UserCall works on.
    std::string Subject;
    /// The call that is being inlined.
    const clang::Stmt *Call = nullptr;
    /// For a reference, the place is what it refers to.
    std::map<const clang::ValueDecl *, Place> Locals;
    /// The caller's name for what a pointer, reference or parameter designates.
    std::map<const clang::ValueDecl *, std::string> Aliases;
    /// The function that each parameter was given a pointer to, or null.
    std::map<const clang::ValueDecl *, const clang::FunctionDecl *> Targets;
    std::map<const clang::Expr *, Expr> Extents;
    std::map<const clang::OpaqueValueExpr *, Place> Opaque;
    /// The object of a member function, or a lambda's closure.
    Place Self;
    /// The aggregate being initialised, and while one of its default
    /// initialisers runs, what `this` then means.
    Expr Aggregate, DefaultThis;
    Place Result;
    Exit Return, Break, Continue;
    /// For each label ahead, the jumps to it that have been seen.
    std::map<const clang::LabelDecl *, std::pair<Exit, unsigned>> Labels;
  };

  // Builder.cpp
  /// Adds what lasts for the whole of Body, and simplifies it.
  Block finish(Block Body);
  void describeRegion(llvm::ArrayRef<const AttachedDirective *> Around,
                      bool IsWhole);
  /// Whether S is a directive that must be carried out where it stands.
  bool staysInText(const clang::Stmt *S) const;
  bool failed() const { return Failure.has_value(); }
  void refuse(const clang::Stmt *At, const std::string &What);
  void refuse(RemarkKind Kind, std::string Subject, const clang::Stmt *At,
              const std::string &What);
  void refuseCall(const clang::Stmt *At, const clang::FunctionDecl *Callee);
  /// Counts S against the budget for inlining. False after an obstacle.
  bool admit(const clang::Stmt *S);
  Frame &frame() { return Frames.back(); }
  bool isInlining() const { return Frames.size() > 1; }
  SourceSpan spanAt(const clang::Stmt *S);
  Type typeOf(clang::QualType Ty);
  std::int64_t bytesOf(clang::QualType Ty) const;
  void emit(Stmt S);
  Block collect(Action Fill);
  Block collectBranch(Action Fill);
  Var newTemporary(std::string Name, Type Ty);
  /// An expression that keeps the value that V has now, or had when the current
  /// block had Mark statements.
  Expr freeze(const Expr &V, std::optional<size_t> Mark = std::nullopt);
  /// Keeps the operand V, made at Mark, from the side effects since then.
  Expr shield(const Expr &V, size_t Mark);
  Place frozen(Place P);
  void withLifetime(bool IsExpression, Action Fill);
  Lifetime &lifetimeFor(bool IsTemporary);
  Place allocate(const std::string &Name, clang::QualType Ty, Lifetime &Owner);
  void destroyLater(Destruction D, bool IsTemporary);
  void unwind(size_t Depth, bool IsReturn);

  // Statements.cpp
  void statement(const clang::Stmt *S, const AttachedDirective *Loop = nullptr);
  void subStatement(const clang::Stmt *S);
  void sequence(llvm::ArrayRef<const clang::Stmt *> Statements);
  bool canDrop(const clang::Stmt *S) const;
  void shortSection(const clang::IfStmt *Forms);
  void ifStatement(const clang::IfStmt *If);
  void switchStatement(const clang::SwitchStmt *Switch);
  Expr matches(const clang::CaseStmt *Case, const Expr &Selector);
  void returnStatement(const clang::ReturnStmt *Return);
  void jumpStatement(const clang::Stmt *S);
  void jump(const Exit &To, bool IsReturn = false);
  /// Runs Fill with Slot set to an exit at the end of what it emits.
  void withExit(Exit &Slot, Action Fill);
  void emitScope(unsigned Label, Block Body);
  void declaration(const clang::Decl *D);
  void declareVariable(const clang::VarDecl *V);
  Place newLocal(const clang::VarDecl *V);
  Place cellFor(Var Scalar, clang::QualType Ty, Lifetime &Owner);
  bool isBuiltInResult(const clang::VarDecl *V) const;
  void bindReference(const clang::VarDecl *V, Place Target);
  Expr fullCondition(const clang::Expr *E);

  // Loops.cpp
  void loopStatement(const clang::Stmt *S, const AttachedDirective *Directive);
  std::shared_ptr<LoopSource> sourceOf(const clang::Stmt *Loop,
                                       const AttachedDirective *Directive);
  void addPrivate(const ClauseItem &Item, LoopSource &To);
  Section sectionOf(const ClauseItem &Item);
  /// Emits a loop of the compiler's own.
  void repeat(const Expr &Count, llvm::function_ref<void(const Expr &)> Body);

  // Places.cpp
  Place place(const clang::Expr *E);
  Place locate(const clang::Expr *E);
  Place locateName(const clang::ValueDecl *D, const clang::Expr *Use);
  const clang::FieldDecl *captureOf(const clang::ValueDecl *D);
  bool isCaptureAtHand(const clang::ValueDecl *D,
                       const clang::FieldDecl *Capture);
  Place locateMember(const clang::MemberExpr *Member);
  Place locateElement(const clang::ArraySubscriptExpr *Element);
  Place locateUnary(const clang::UnaryOperator *Unary);
  Place locateCast(const clang::CastExpr *Cast);
  Place locateChoice(const clang::ConditionalOperator *Choice);
  Place temporary(const clang::Expr *E, bool IsExtended = false);
  Place memberOf(const Place &Record, const clang::FieldDecl *Field);
  Place referentOf(const Place &Record, const clang::FieldDecl *Field);
  std::int64_t offsetOfBase(const clang::CastExpr *Cast);
  Expr addressOf(const Place &P);
  Expr thisValue();
  Expr fetch(const Place &P, Type Ty);
  void put(const Place &P, const Expr &V);

  // BitFields.cpp
  Expr fetchBits(const Place &P, Type Ty);
  void putBits(const Place &P, const Expr &V);

  // References.cpp
  std::shared_ptr<const Reference> describe(const clang::Expr *E,
                                            bool IsUntyped = false);
  std::string nameOf(const clang::Expr *E);
  std::string nameOfCall(const clang::CallExpr *Call);
  std::string nameOfMember(const clang::MemberExpr *Member);
  std::shared_ptr<const Reference> accessOf(const Place &P, Type Ty) const;
  Place placeAt(Expr Address, const std::string &Name);

  // Outer.cpp
  Place outerPlace(const clang::ValueDecl *D, const clang::Expr *Use);
  Place outerScalar(const clang::VarDecl *V);
  Place outerMemory(const clang::ValueDecl *D, const std::string &Spelling,
                    const clang::Expr *Use);
  bool staysInRegister(const clang::VarDecl *V);
  bool isCapturedByValue(const clang::VarDecl *V) const;
  Var bind(Variable V, Binding How);
  Expr outerThis();

  // Constants.cpp
  static bool isConstant(const clang::VarDecl *V);
  /// Whether V is a static local number that lacks only the word `const`.
  static bool keepsFirstValue(const clang::VarDecl *V);
  bool canCopy(const clang::VarDecl *V);
  Place constantCopy(const clang::VarDecl *V);
  Place outerText(const clang::StringLiteral *Text);

  // Spelling.cpp
  std::string spellingOf(const clang::NamedDecl *D, const clang::Expr *Use);
  std::string spellAddress(const std::string &Lvalue) const;
  Expr functionAddress(const clang::FunctionDecl *F);
  bool namesAreVisible(const clang::Expr *E);

  // Extents.cpp
  Expr extentOf(const clang::VariableArrayType *Array);
  Expr outerExtent(const clang::Expr *Size);
  void captureExtents(clang::QualType Ty);
  /// Whether E has one value wherever in the region's function it is in scope.
  bool isUnchanging(const clang::Expr *E);

  // Values.cpp
  Expr value(const clang::Expr *E);
  Expr condition(const clang::Expr *E);
  void discard(const clang::Expr *E);
  Expr compute(const clang::Expr *E, Type Ty);
  Expr contentOf(const clang::Expr *E, Type Ty);
  Expr castValue(const clang::CastExpr *Cast, Type Ty);
  Expr choose(const Expr &Test, llvm::function_ref<Expr()> Then,
              llvm::function_ref<Expr()> Else);
  Expr choiceValue(const clang::AbstractConditionalOperator *Choice);
  void statementExpression(const clang::StmtExpr *E, const Place &Into);
  void refuseExpression(const clang::Expr *E);
  Expr rounded(const Expr &V);
  std::vector<Expr> valuesOf(Arguments Values);
  Expr constantOf(const clang::Expr *E, Type Ty);
  /// The size of Ty, as a count of units and the bytes in each.
  std::pair<Expr, std::int64_t> sizeOf(clang::QualType Ty);
  Expr offsetBy(Expr Address, const Expr &Count, clang::QualType Element);

  // Operators.cpp
  Expr unaryValue(const clang::UnaryOperator *Unary, Type Ty);
  Expr binaryValue(const clang::BinaryOperator *Binary);
  Expr operate(const clang::BinaryOperator *Binary, Expr X, Expr Y);
  void initializeOrdering(const Place &To,
                          const clang::BinaryOperator *Comparison);
  Expr pointerArithmetic(const clang::BinaryOperator *Binary, Expr X, Expr Y);
  Expr arithmetic(Op Kind, const Expr &X, const Expr &Y);
  /// Carries out an assignment or increment, and gives its target. Old, if not
  /// null, receives the value from before an increment.
  Place modify(const clang::Expr *E, bool IsResultUsed, Expr *Old = nullptr);
  Expr stepped(const clang::UnaryOperator *Step, const Expr &Old);

  // Atomic.cpp
  void atomicStatement(const AtomicStatement &Parts);

  // Objects.cpp
  void initialize(const Place &To, const clang::Expr *E);
  void initializeAggregate(const Place &To, const clang::Expr *E);
  void initializeMember(const Place &To, clang::QualType Ty,
                        const clang::Expr *E);
  void initializeRareAggregate(const Place &To, const clang::Expr *E);
  void initializeText(const Place &To, const clang::StringLiteral *Text);
  void initializeParts(const Place &To, clang::QualType Ty, Arguments Parts,
                       const clang::Expr *Filler,
                       const clang::FieldDecl *UnionMember);
  void initializeElements(const Place &To, clang::QualType Ty,
                          Arguments Elements, const clang::Expr *Filler);
  void withAggregateAsThis(Action Fill);
  Place objectValue(const clang::Expr *E);
  void initializeConstant(const Place &To, clang::QualType Ty,
                          const clang::APValue &Value);
  Place baseOf(const Place &Object, const clang::RecordDecl *Derived,
               clang::QualType Base);
  Place elementOf(const Place &Array, clang::QualType Element,
                  const Expr &Index);
  /// Copies an object part by part; with no From, fills it with zeros.
  void copy(const Place &To, const Place *From, clang::QualType Ty);
  void copyBytes(const Place &To, const Place *From, std::int64_t Bytes,
                 std::int64_t Alignment);

  // Calls.cpp
  /// The function that Call is certain to run, or null.
  const clang::FunctionDecl *calleeOf(const clang::CallExpr *Call);
  const clang::FunctionDecl *functionBehind(const clang::Expr *Pointer,
                                            unsigned Steps = 8);
  Expr callValue(const clang::CallExpr *Call, Type Ty);
  /// Gives the place of the result. One that is an object is built in Into.
  Place callResult(const clang::CallExpr *Call, const Place &Into = {});
  Place assignTrivially(const clang::CallExpr *Call);
  Place objectArgument(const clang::Expr *Object);
  Place argument(const clang::ParmVarDecl *Parameter, const clang::Expr *E);
  /// HasEntered tells whether the arguments, at least, could be expressed.
  Place inlineCall(const clang::CallExpr *Call, const clang::FunctionDecl *F,
                   const Place &Into, bool &HasEntered);
  bool mayHoldRegion(const clang::Stmt *Body);
  bool canInline(const clang::FunctionDecl *F, size_t ArgumentCount);
  void enter(Frame Callee, const clang::Stmt *At, Arguments Values,
             std::vector<Place> Passed);
  void functionBody();
  void construct(const Place &To, const clang::CXXConstructExpr *E,
                 clang::QualType Ty);
  void initializeMembers(const clang::CXXConstructorDecl *Constructor);
  void destroy(const Place &Object, clang::QualType Ty);
  void destroyMembers(const clang::CXXRecordDecl *Class);
  Place holding(const Expr &V);

  // Routines.cpp
  /// Nothing for a call that is to be lowered as usual.
  std::optional<Place> routineCall(const clang::CallExpr *Call,
                                   const clang::FunctionDecl *F,
                                   const Place &Into);
  Place openCall(const clang::CallExpr *Call, const clang::FunctionDecl *F,
                 std::string Symbol, const Place &Into);
  /// False, with nothing changed, if the model is complete.
  bool leaveOpen();
  /// These two give false unless a routine's own heap memory is meant.
  bool allocateScratch(const clang::VarDecl *V);
  bool releaseScratch(const clang::Stmt *S);

  // Builtins.cpp
  std::optional<Place> builtinCall(const clang::CallExpr *Call,
                                   const clang::FunctionDecl *F);
  Expr builtinValue(const clang::CallExpr *Call, const clang::FunctionDecl *F);
  Expr memoryCall(const clang::CallExpr *Call, llvm::StringRef Name);
  /// Like copy(), for Count elements in a row.
  void copyElements(const Place &To, const Place *From, clang::QualType Element,
                    const Expr &Count, bool MayOverlap);
  Expr mathsWithOutputs(const clang::CallExpr *Call, llvm::StringRef Name);
  Expr extremeOfList(const clang::CallExpr *Call, const clang::FunctionDecl *F);

  // Task.cpp
  bool taskOwns(const clang::ValueDecl *D) const;
  const clang::ValueDecl *inTask(const clang::ValueDecl *D) const;
  void describeOuterVariables();
  std::vector<Expr> stepsOf(clang::QualType Ty);
  /// If Fill meets an obstacle, takes back what it emitted and goes on.
  std::optional<Obstacle> attempt(Action Fill);
  /// Adds to Out the references of what Fill emits.
  void noting(References &Out, Action Fill);
  Place unknownPlace();
  /// Keeps V, and what it points to, from being simplified away.
  void keep(const Expr &V);
  bool mayLeaveGap();
  void leaveGap(const Obstacle &Why);
  void forgetAssigned(const clang::Stmt *S);
  void forgetLocal(const clang::VarDecl *V);
  /// These two give false, or nothing, for what is to be lowered as usual.
  bool taskStatement(const clang::Stmt *S, const AttachedDirective *Loop);
  std::optional<Place> taskCall(const clang::CallExpr *Call, const Place &Into);
  void nestedDirective(const clang::Stmt *Marker, const Directive &Syntax);
  Place opaqueCall(const clang::CallExpr *Call, const Obstacle &Why,
                   const Place &Into);

  // TaskItems.cpp
  struct ItemCursor;
  using ByteVisitor = llvm::function_ref<void(const Expr &Address)>;
  void addClaim(const TaskAccess &Item);
  void addChildClauses(const TaskSite &Child);
  void addClausesOfCall(const clang::CallExpr *Call, const TaskSite &Child);
  void forEachByte(const TaskSite &Site, const TaskAccess &Item,
                   ByteVisitor Visit);
  /// Like repeat(), for a loop that is never unrolled.
  void sweep(const Expr &Count, ByteVisitor Body);
  void followItem(ItemCursor At, ByteVisitor Visit);
  void followMember(ItemCursor At, ByteVisitor Visit);
  void followSubscript(ItemCursor At, ByteVisitor Visit);

  SourceFacts &Facts;
  clang::ASTContext &Context;
  const Options &Opts;
  const RegionSite &Site;
  /// The statement before which the outer names are looked up.
  const clang::Stmt *First;
  const clang::Stmt *Last = nullptr;
  /// Null for a fragment.
  TaskLowering *Task = nullptr;

  LoweredFragment Result;
  Scaffolding Added;
  std::optional<Obstacle> Failure;
  std::deque<Frame> Frames;
  std::deque<Lifetime> Lifetimes;
  Block *Current = nullptr;
  /// The statement being lowered, for what has no place of its own.
  const clang::Stmt *Statement;
  SourceSpan Here;
  unsigned BranchDepth = 0;
  /// Nodes lowered for the outermost call that is being inlined.
  unsigned InlinedNodes = 0;
  /// Variables that are assigned once, before their only uses.
  llvm::DenseSet<Var> Frozen;
  llvm::DenseSet<unsigned> UsedLabels;
  /// The counter of an array that is being copied element by element.
  Expr ArrayIndex;
  std::vector<ClauseItem> RegionReductions;
  bool InAssertedLoop = false;
  /// Pointers to heap memory that the model keeps as Storage.
  llvm::DenseSet<const clang::VarDecl *> Scratch;

  llvm::DenseMap<const clang::Decl *, Place> OuterPlaces;
  std::map<const clang::Decl *, Place> ConstantCopies;
  std::map<std::string, Place> Texts;
  /// For an inlined call, the name of what it returned.
  std::map<const clang::Stmt *, std::string> ReturnedNames;
  /// Outer variables that hold a closure made by the region's own function.
  llvm::DenseSet<Var> OwnClosures;
  /// The lambdas whose closures the fragment itself makes.
  llvm::DenseSet<const clang::CXXRecordDecl *> LocalClosures;
  /// Objects that last for the whole fragment, and what fills and empties them.
  Lifetime Whole;
  Block Prologue;
  Block Epilogue;
};

/// A test against zero.
Expr truthOf(const Expr &V);
/// convert(), with complex numbers taken apart and put together in the open.
Expr convertNumber(Type Ty, const Expr &V);
/// Null unless Value is a number or a null pointer.
Expr modelOf(const clang::APValue &Value, Type Ty);
/// Whether the model holds a value of this type in a variable.
bool isScalar(clang::QualType Ty);
bool isPolymorphic(const clang::RecordDecl *Record);
/// Whether Field may lie at an address that is not aligned for its type.
bool isPacked(const clang::FieldDecl *Field);
Expr conjugate(const Expr &Z);
/// The same place, for accesses that may alias any type.
Place untyped(Place P);

} // namespace acccc::lowering

#endif
