#include "Analysis/Affine/Polyhedra.h"

#include "llvm/ADT/STLExtras.h"

#include <isl/id.h>
#include <isl/ilp.h>
#include <isl/mat.h>
#include <isl/set.h>
#include <isl/space.h>
#include <isl/val.h>

namespace acccc {
namespace {

isl_id *idOf(isl_ctx *Context, Symbol S) {
  return isl_id_alloc(Context, Polyhedra::nameOf(S).c_str(), nullptr);
}

int placeOf(isl_set *Set, Symbol S) {
  return isl_set_find_dim_by_name(Set, isl_dim_param,
                                  Polyhedra::nameOf(S).c_str());
}

isl_set *setOf(isl_ctx *Context, const Facts &All) {
  std::vector<Monomial> Columns;
  for (const Polynomial &P : All)
    for (const auto &[Product, Factor] : P.terms()) {
      assert(Product.size() <= 1 && "constraints are linear");
      if (!Product.empty() && !llvm::is_contained(Columns, Product))
        Columns.push_back(Product);
    }
  isl_space *Space = isl_space_set_alloc(Context, Columns.size(), 0);
  for (const auto &[At, Product] : llvm::enumerate(Columns))
    Space = isl_space_set_dim_id(Space, isl_dim_param, At,
                                 idOf(Context, Product[0]));
  Columns.emplace_back();
  isl_mat *Rows = isl_mat_alloc(Context, All.size(), Columns.size());
  for (const auto &[R, P] : llvm::enumerate(All))
    for (const auto &[C, Product] : llvm::enumerate(Columns))
      Rows = setEntry(Rows, int(R), int(C), P.factorOf(Product));
  return isl_set_from_basic_set(isl_basic_set_from_constraint_matrices(
      Space, isl_mat_alloc(Context, 0, Columns.size()), Rows, isl_dim_param,
      isl_dim_set, isl_dim_div, isl_dim_cst));
}

} // namespace

Polyhedra::Polyhedra(Budget &Limit, const Facts &All)
    : Set(setOf(Limit.context(), All)) {}

Symbol Polyhedra::symbolNamed(const char *Name) {
  return Name ? Symbol(std::stoul(Name + 1)) : 0;
}

Polyhedra Polyhedra::where(const Facts &All) const {
  if (Set.isNull() || All.empty())
    return *this;
  return *this & Polyhedra(setOf(isl_set_get_ctx(Set.Set), All));
}

Polyhedra Polyhedra::operator&(const Polyhedra &Other) const {
  return Polyhedra(isl_set_intersect(Set.copy(), Other.Set.copy()));
}

Polyhedra Polyhedra::operator|(const Polyhedra &Other) const {
  return Polyhedra(isl_set_union(Set.copy(), Other.Set.copy()));
}

Polyhedra Polyhedra::operator-(const Polyhedra &Other) const {
  return Polyhedra(isl_set_subtract(Set.copy(), Other.Set.copy()));
}

Polyhedra Polyhedra::without(llvm::ArrayRef<Symbol> Symbols) const {
  isl_set *Result = Set.copy();
  for (const Symbol S : Symbols)
    if (const int At = Result ? placeOf(Result, S) : -1; At >= 0)
      Result = isl_set_project_out(Result, isl_dim_param, At, 1);
  return Polyhedra(Result);
}

Polyhedra Polyhedra::renamed(llvm::ArrayRef<Symbol> Symbols,
                             llvm::function_ref<Symbol(Symbol)> NewName) const {
  isl_set *Result = Set.copy();
  for (const Symbol S : Symbols)
    if (const int At = Result ? placeOf(Result, S) : -1; At >= 0)
      Result = isl_set_set_dim_id(Result, isl_dim_param, At,
                                  idOf(isl_set_get_ctx(Result), NewName(S)));
  return Polyhedra(Result);
}

Polyhedra Polyhedra::merged() const {
  return Polyhedra(isl_set_coalesce(Set.copy()));
}

Polyhedra Polyhedra::given(const Polyhedra &Context) const {
  return Polyhedra(isl_set_gist(Set.copy(), Context.Set.copy()));
}

isl_set *Polyhedra::asTuples(llvm::ArrayRef<Symbol> Symbols) const {
  isl_set *Result = Set.copy();
  for (const auto &[Dimension, S] : llvm::enumerate(Symbols)) {
    const int At = Result ? placeOf(Result, S) : -1;
    Result = At < 0 ? isl_set_add_dims(Result, isl_dim_set, 1)
                    : isl_set_move_dims(Result, isl_dim_set, Dimension,
                                        isl_dim_param, At, 1);
  }
  return Result;
}

std::optional<Wide> Polyhedra::least(const Polynomial &P) const {
  constexpr Symbol Objective = std::numeric_limits<Symbol>::max();
  isl_val *Least = isl_set_dim_min_val(
      where(equal(P, Polynomial::of(Objective))).asTuples(Objective), 0);
  std::optional<Wide> Result;
  if (isl_val_is_int(Least) == isl_bool_true)
    Result = isl_val_get_num_si(Least);
  isl_val_free(Least);
  return Result;
}

Condition Polyhedra::pieces() const {
  if (Set.isNull() || isEmpty())
    return {};
  const IntegerSet Plain(isl_set_remove_redundancies(
      isl_set_detect_equalities(isl_set_remove_divs(Set.copy()))));
  // Finding equalities may bring strides back.
  const IntegerSet Relaxed = Plain.relaxed();
  std::vector<Monomial> Columns;
  const int Count = std::max(isl_set_dim(Relaxed.Set, isl_dim_param), 0);
  Columns.resize(Count + 1);
  for (int At = 0; At < Count; ++At)
    Columns[At] = {
        symbolNamed(isl_set_get_dim_name(Relaxed.Set, isl_dim_param, At))};
  Condition Pieces;
  const bool IsRead = Relaxed.forEachPiece(
      Columns, [&](const Facts &Equal, const Facts &AtLeast) {
        Facts &All = Pieces.emplace_back(AtLeast);
        for (const Polynomial &P : Equal)
          All = std::move(All) + equal(P, 0);
      });
  if (!IsRead)
    isl_ctx_set_error(isl_set_get_ctx(Set.Set), isl_error_quota);
  return Pieces;
}

bool Polyhedra::isBox(llvm::ArrayRef<Symbol> Symbols) const {
  const Condition Pieces = pieces();
  return Pieces.size() == 1 && isConvex() &&
         llvm::all_of(Pieces[0], [&](const Polynomial &Bound) {
           return llvm::count_if(Symbols, [&](Symbol S) {
                    return Bound.mentions(S);
                  }) <= 1;
         });
}

bool Polyhedra::isConvex() const {
  const isl_size Pieces = isl_set_n_basic_set(Set.Set);
  return (Pieces == 0 || Pieces == 1) && Set.relaxed().isWithin(Set);
}

} // namespace acccc
