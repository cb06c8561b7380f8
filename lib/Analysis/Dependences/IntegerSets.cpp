#include "Analysis/Dependences/IntegerSets.h"

#include "llvm/ADT/STLExtras.h"

#include <isl/ctx.h>
#include <isl/id.h>
#include <isl/mat.h>
#include <isl/options.h>
#include <isl/set.h>
#include <isl/space.h>
#include <isl/val.h>

#include <array>

namespace acccc {
namespace {

/// Where a row keeps its constant.
Problem::Column constantColumn() { return {-1, {}}; }

isl_val *toIsl(isl_ctx *Context, Wide Number) {
  const Wide Size = magnitude(Number);
  const std::array Chunks{std::uint64_t(Size), std::uint64_t(Size >> 64)};
  isl_val *Value = isl_val_int_from_chunks(Context, Chunks.size(),
                                           sizeof Chunks[0], Chunks.data());
  return Number < 0 ? isl_val_neg(Value) : Value;
}

/// Takes Matrix. Its last column is the constant.
bool readRows(isl_mat *Matrix, const std::vector<Monomial> &Products,
              Facts &Out) {
  bool IsRead = Matrix != nullptr;
  for (int R = 0; IsRead && R < isl_mat_rows(Matrix); ++R) {
    Polynomial &Sum = Out.emplace_back();
    for (const auto &[C, Product] : llvm::enumerate(Products)) {
      isl_val *Entry = isl_mat_get_element_val(Matrix, R, int(C));
      constexpr long Most = 1L << 60;
      IsRead &= Entry && isl_val_cmp_si(Entry, Most) < 0 &&
                isl_val_cmp_si(Entry, -Most) > 0;
      if (IsRead)
        Sum.add(Product, isl_val_get_num_si(Entry));
      isl_val_free(Entry);
    }
  }
  isl_mat_free(Matrix);
  return IsRead;
}

} // namespace

isl_mat *setEntry(isl_mat *Matrix, int Row, int Column, Wide Number) {
  return !Matrix || Number == int(Number)
             ? isl_mat_set_element_si(Matrix, Row, Column, int(Number))
             : isl_mat_set_element_val(Matrix, Row, Column,
                                       toIsl(isl_mat_get_ctx(Matrix), Number));
}

IntegerSet::IntegerSet(const IntegerSet &Other) : Set(Other.copy()) {}
IntegerSet &IntegerSet::operator=(IntegerSet Other) {
  std::swap(Set, Other.Set);
  return *this;
}
IntegerSet::~IntegerSet() { isl_set_free(Set); }
isl_set *IntegerSet::copy() const { return isl_set_copy(Set); }

bool IntegerSet::isEmpty() const {
  return isl_set_is_empty(Set) == isl_bool_true;
}
bool IntegerSet::isWithin(const IntegerSet &Other) const {
  return isl_set_is_subset(Set, Other.Set) == isl_bool_true;
}
IntegerSet IntegerSet::operator&(const IntegerSet &Other) const {
  return IntegerSet(isl_set_intersect(copy(), Other.copy()));
}
IntegerSet IntegerSet::operator-(const IntegerSet &Other) const {
  return IntegerSet(isl_set_subtract(copy(), Other.copy()));
}
IntegerSet IntegerSet::parameters() const {
  return IntegerSet(isl_set_params(copy()));
}
IntegerSet IntegerSet::relaxed() const {
  return IntegerSet(isl_set_remove_divs(copy()));
}

bool IntegerSet::forEachPiece(
    const std::vector<Monomial> &Columns,
    llvm::function_ref<void(const Facts &, const Facts &)> Visit) const {
  isl_basic_set_list *List = isl_set_get_basic_set_list(Set);
  bool IsRead = List != nullptr;
  for (int At = 0; At < isl_basic_set_list_size(List); ++At) {
    isl_basic_set *Part = isl_basic_set_list_get_at(List, At);
    Facts Equal;
    Facts AtLeast;
    IsRead &= readRows(isl_basic_set_equalities_matrix(Part, isl_dim_param,
                                                       isl_dim_cst, isl_dim_set,
                                                       isl_dim_div),
                       Columns, Equal);
    IsRead &= readRows(
        isl_basic_set_inequalities_matrix(Part, isl_dim_param, isl_dim_cst,
                                          isl_dim_set, isl_dim_div),
        Columns, AtLeast);
    isl_basic_set_free(Part);
    Visit(Equal, AtLeast);
  }
  isl_basic_set_list_free(List);
  return IsRead;
}

Budget::~Budget() {
  if (Context)
    isl_ctx_free(Context);
}

isl_ctx *Budget::context() {
  if (!Context) {
    Context = isl_ctx_alloc();
    isl_options_set_on_error(Context, ISL_ON_ERROR_CONTINUE);
    // To isl, 0 means no limit.
    isl_ctx_set_max_operations(Context, std::max<std::uint64_t>(Operations, 1));
  }
  return Context;
}

bool Budget::isSpent() const {
  return Context && isl_ctx_last_error(Context) != isl_error_none;
}

void Problem::Formula::add(const Formula &More) {
  llvm::append_range(Clauses, More.Clauses);
  IsExact &= More.IsExact;
}

Problem::Column Problem::columnOf(const Monomial &Product, int Instance) const {
  const LoopMask Varies = N.Symbols.varies({Product, 1});
  if (Varies == 0)
    return {-1, Product};
  return {InOneIteration && Varies == loopBit(0) ? 0 : Instance, Product};
}

Problem::Row Problem::row(const Polynomial &A, int OfA, const Polynomial &B,
                          int OfB) {
  Row Sum;
  for (const auto &[P, Instance] : {std::pair(&A, OfA), std::pair(&B, OfB)})
    for (const auto &[Product, Factor] : P->terms())
      Sum[columnOf(Product, Instance)] += Factor;
  std::erase_if(Sum, [](const auto &Term) { return Term.second == 0; });
  for (const auto &[C, Factor] : Sum)
    if (C != constantColumn())
      Columns.insert(C);
  return Sum;
}

std::vector<Problem::Row> Problem::rows(const Facts &All, int Instance,
                                        std::set<Symbol> &Seen, Formula &Out) {
  std::vector<Row> Rows;
  for (const Polynomial &P : All) {
    Rows.push_back(row(P, Instance));
    for (const auto &[Product, Factor] : P.terms()) {
      // A product is a column of its own, unrelated to its factors.
      Out.IsExact &=
          Product.size() <= 1 || columnOf(Product, Instance).first != Instance;
      if (Product.size() == 1 && Seen.insert(Product[0]).second)
        define(Product[0], Instance, Seen, Out);
    }
  }
  return Rows;
}

void Problem::define(Symbol S, int Instance, std::set<Symbol> &Seen,
                     Formula &Out) {
  const SymbolInfo &Info = N.Symbols[S];
  const Polynomial Self = Polynomial::of(S);
  Out.IsExact &= Info.IsExact || columnOf({S}, Instance).first != Instance;
  Facts Holds = Info.Holds;
  // The limits of the wide types would only slow the solver down.
  constexpr Wide Near = 1 << 16;
  if (Info.Kind != SymbolInfo::Counter && magnitude(Info.Static.Low) <= Near)
    Holds.push_back(Self - Info.Static.Low);
  if (Info.Kind != SymbolInfo::Counter && magnitude(Info.Static.High) <= Near)
    Holds.push_back(Info.Static.High - Self);
  for (Row &R : rows(Holds, Instance, Seen, Out))
    Out.add(std::move(R));
  std::vector<SymbolInfo::Case> Cases = Info.Cases;
  if (Info.Kind == SymbolInfo::Least || Info.Kind == SymbolInfo::Greatest) {
    const Polynomial Lead = (Info.Operands[0] - Info.Operands[1]) *
                            (Info.Kind == SymbolInfo::Least ? -1 : 1);
    Cases = {{Info.Operands[0], {Lead}}, {Info.Operands[1], {-Lead - 1}}};
  }
  std::vector<std::vector<Row>> Clause;
  Clause.reserve(Cases.size());
  for (const auto &[Is, When] : Cases)
    Clause.push_back(
        rows(When + Facts{Self - Is, Is - Self}, Instance, Seen, Out));
  if (!Clause.empty())
    Out.Clauses.push_back(std::move(Clause));
}

Problem::Formula Problem::domain(const Point &At, int Instance,
                                 const Facts &Also) {
  Formula Out;
  std::set<Symbol> Seen;
  rows(Also, Instance, Seen, Out);
  // Of what holds around the nest, most has no bearing on this place.
  const auto Bears = [&](const Polynomial &P) {
    return N.Symbols.varies(P) != 0 || !llvm::is_contained(N.Context, P) ||
           P.anySymbol([&](Symbol S) { return Seen.contains(S); });
  };
  Facts Pending = At.given();
  for (size_t Before = 0; Before != Pending.size();) {
    Before = Pending.size();
    std::erase_if(Pending, [&](const Polynomial &P) {
      if (!Bears(P))
        return false;
      Row R = rows({P}, Instance, Seen, Out)[0];
      Out.add(std::move(R));
      return true;
    });
  }
  for (const Polynomial &P : At.When.NonZero) {
    const std::vector<Row> Sides = rows({P - 1, -P - 1}, Instance, Seen, Out);
    Out.Clauses.push_back({{Sides[0]}, {Sides[1]}});
  }
  return Out;
}

IntegerSet Problem::polyhedron(const std::vector<Row> &Rows) {
  isl_ctx *Context = Limit.context();
  const auto Parameters = unsigned(
      llvm::count_if(Columns, [](const Column &C) { return C.first < 0; }));
  isl_space *Space =
      isl_space_set_alloc(Context, Parameters, Columns.size() - Parameters);
  for (unsigned At = 0; At < Parameters; ++At)
    Space = isl_space_set_dim_name(Space, isl_dim_param, At,
                                   ("p" + std::to_string(At)).c_str());
  isl_mat *Matrix = isl_mat_alloc(Context, Rows.size(), Columns.size() + 1);
  for (const auto &[R, Sum] : llvm::enumerate(Rows)) {
    int At = 0;
    const auto Put = [&](const Column &C) {
      const auto Found = Sum.find(C);
      const Wide Factor = Found == Sum.end() ? 0 : Found->second;
      Matrix = setEntry(Matrix, int(R), At++, Factor);
    };
    llvm::for_each(Columns, Put);
    Put(constantColumn());
  }
  return IntegerSet(
      isl_set_from_basic_set(isl_basic_set_from_constraint_matrices(
          Space, isl_mat_alloc(Context, 0, Columns.size() + 1), Matrix,
          isl_dim_param, isl_dim_set, isl_dim_div, isl_dim_cst)));
}

IntegerSet Problem::solve(const Formula &F) {
  if (Limit.isSpent())
    return IntegerSet();
  std::vector<Row> Plain;
  for (const auto &Clause : F.Clauses)
    if (Clause.size() == 1)
      llvm::append_range(Plain, Clause[0]);
  IntegerSet Result = polyhedron(Plain);
  std::set<std::vector<std::vector<Row>>> Seen;
  for (const auto &Clause : F.Clauses) {
    if (Clause.size() == 1 || !Seen.insert(Clause).second)
      continue;
    if (Result.isNull() || Result.isEmpty())
      break;
    isl_set *Any = isl_set_empty(isl_set_get_space(Result.Set));
    for (const std::vector<Row> &Alternative : Clause)
      if (const IntegerSet Part = Result & polyhedron(Alternative);
          !Part.isEmpty())
        Any = isl_set_union(Any, Part.copy());
    Result = IntegerSet(Any);
  }
  return Result;
}

IntegerSet Problem::forSome(const IntegerSet &S, int Instance) const {
  const auto Count = [&](int From, int To) {
    return unsigned(llvm::count_if(Columns, [&](const Column &C) {
      return From <= C.first && C.first < To;
    }));
  };
  const unsigned First = Count(0, Instance);
  const unsigned Many = Count(Instance, Instance + 1);
  return IntegerSet(isl_set_insert_dims(
      isl_set_project_out(S.copy(), isl_dim_set, First, Many), isl_dim_set,
      First, Many));
}

std::optional<std::vector<Condition>>
Problem::avoid(const IntegerSet &Bad, const IntegerSet &Context) const {
  const IntegerSet Simple(isl_set_remove_divs(isl_set_coalesce(
      isl_set_gist(isl_set_coalesce(Bad.copy()), Context.copy()))));
  constexpr int MostParts = 12;
  const int Parts = isl_set_n_basic_set(Simple.Set);
  if (Parts < 0 || Parts > MostParts)
    return std::nullopt;
  std::vector<Monomial> Products;
  for (const auto &[Instance, Product] : Columns)
    if (Instance < 0)
      Products.push_back(Product);
  Products.emplace_back();
  std::vector<Condition> All;
  const bool IsRead = Simple.forEachPiece(
      Products, [&](const Facts &Equal, const Facts &AtLeast) {
        Condition &Outside = All.emplace_back();
        for (const Polynomial &P : Equal)
          Outside.push_back({P - 1});
        for (const Polynomial &P : Equal + AtLeast)
          Outside.push_back({-P - 1});
      });
  return IsRead ? std::optional(All) : std::nullopt;
}

} // namespace acccc
