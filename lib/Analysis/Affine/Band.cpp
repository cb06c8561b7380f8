#include "Analysis/Affine/Band.h"

#include "llvm/ADT/STLExtras.h"

#include <chrono>
#include <future>
#include <isl/aff.h>
#include <isl/map.h>
#include <isl/schedule.h>
#include <isl/schedule_node.h>
#include <isl/set.h>
#include <isl/union_map.h>
#include <isl/union_set.h>
#include <isl/val.h>
#include <pthread.h>
#include <thread>

namespace acccc {
namespace {

isl_schedule_constraints *constraintsOf(const DependenceGraph &G,
                                        isl_ctx *Context) {
  isl_union_set *Domain = isl_union_set_empty_ctx(Context);
  for (const auto &[Number, Each] : llvm::enumerate(G.Parts))
    Domain = isl_union_set_add_set(
        Domain,
        isl_set_set_tuple_name(Each.Instances.asTuples(Each.Of->counters()),
                               Polyhedra::nameOf(Number).c_str()));
  isl_union_map *Order = isl_union_map_empty_ctx(Context);
  for (const DependenceGraph::Edge &E : G.Edges) {
    std::vector<Symbol> Both = G.Parts[E.From].Of->counters();
    const size_t Earlier = Both.size();
    for (const Symbol Counter : G.Parts[E.To].Of->counters())
      Both.push_back(later(Counter));
    isl_map *Pairs =
        isl_map_move_dims(isl_map_from_range(E.Pairs.asTuples(Both)),
                          isl_dim_in, 0, isl_dim_out, 0, Earlier);
    Pairs = isl_map_set_tuple_name(Pairs, isl_dim_in,
                                   Polyhedra::nameOf(E.From).c_str());
    Order = isl_union_map_add_map(
        Order, isl_map_set_tuple_name(Pairs, isl_dim_out,
                                      Polyhedra::nameOf(E.To).c_str()));
  }
  return isl_schedule_constraints_set_validity(
      isl_schedule_constraints_set_coincidence(
          isl_schedule_constraints_on_domain(Domain),
          isl_union_map_copy(Order)),
      Order);
}

Wide takeInteger(isl_val *Value) {
  const Wide Number =
      isl_val_is_int(Value) == isl_bool_true ? isl_val_get_num_si(Value) : 0;
  isl_val_free(Value);
  return Number;
}

/// What is misread here is caught when the result is checked against G.
Hyperplane takeHyperplane(isl_union_pw_aff *Member, const DependenceGraph &G) {
  struct Reading {
    const DependenceGraph &G;
    Hyperplane H;
  } State{G, Hyperplane(G.Parts.size())};
  isl_union_pw_aff_foreach_pw_aff(
      Member,
      [](isl_pw_aff *Pieces, void *User) {
        const isl_stat Status = isl_pw_aff_foreach_piece(
            Pieces,
            [](isl_set *Where, isl_aff *Form, void *Inner) {
              Reading &R = *static_cast<Reading *>(Inner);
              const size_t Number =
                  Polyhedra::symbolNamed(isl_set_get_tuple_name(Where));
              Polynomial P = takeInteger(isl_aff_get_constant_val(Form));
              for (const auto &[At, Counter] :
                   llvm::enumerate(R.G.Parts[Number].Of->counters()))
                P.add({Counter}, takeInteger(isl_aff_get_coefficient_val(
                                     Form, isl_dim_in, int(At))));
              for (int At = 0; At < isl_aff_dim(Form, isl_dim_param); ++At)
                P.add({Polyhedra::symbolNamed(
                          isl_aff_get_dim_name(Form, isl_dim_param, At))},
                      takeInteger(isl_aff_get_coefficient_val(
                          Form, isl_dim_param, At)));
              R.H[Number] = std::move(P);
              isl_set_free(Where);
              isl_aff_free(Form);
              return isl_stat_ok;
            },
            User);
        isl_pw_aff_free(Pieces);
        return Status;
      },
      &State);
  isl_union_pw_aff_free(Member);
  return State.H;
}

std::chrono::nanoseconds timeOn(clockid_t Clock) {
  timespec Now{};
  clock_gettime(Clock, &Now);
  return std::chrono::seconds(Now.tv_sec) +
         std::chrono::nanoseconds(Now.tv_nsec);
}

/// Where there is no band, as across a periodic boundary, isl's cutting planes
/// may grow their numbers without end. Its count of operations misses that.
/// A search that succeeds takes tenths of a second at most. Only this thread's
/// time on a core counts, so that a busy machine makes the same plan.
isl_schedule *solveInTime(isl_schedule_constraints *Constraints,
                          isl_ctx *Context) {
  constexpr std::chrono::seconds Patience(2);
  constexpr std::chrono::milliseconds Interval(50);
  clockid_t Clock;
  pthread_getcpuclockid(pthread_self(), &Clock);
  const std::chrono::nanoseconds End = timeOn(Clock) + Patience;
  std::promise<void> Done;
  const std::jthread Watch([&, IsDone = Done.get_future()] {
    while (IsDone.wait_for(Interval) == std::future_status::timeout)
      if (timeOn(Clock) > End)
        return isl_ctx_abort(Context);
  });
  isl_schedule *Schedule =
      isl_schedule_constraints_compute_schedule(Constraints);
  Done.set_value();
  return Schedule;
}

std::vector<Hyperplane> schedule(const DependenceGraph &G, Budget &Limit) {
  isl_ctx *Context = Limit.context();
  if (Limit.isSpent())
    return {};
  constexpr int MostFactor = 20;
  isl_options_set_schedule_max_coefficient(Context, MostFactor);
  isl_options_set_schedule_whole_component(Context, 1);
  isl_options_set_schedule_treat_coalescing(Context, 1);
  isl_schedule *Schedule = solveInTime(constraintsOf(G, Context), Context);
  isl_schedule_node *Node =
      isl_schedule_node_child(isl_schedule_get_root(Schedule), 0);
  std::vector<Hyperplane> Band;
  if (isl_schedule_node_get_type(Node) == isl_schedule_node_band) {
    isl_multi_union_pw_aff *Members =
        isl_schedule_node_band_get_partial_schedule(Node);
    for (int At = 0; At < isl_multi_union_pw_aff_size(Members); ++At)
      Band.push_back(
          takeHyperplane(isl_multi_union_pw_aff_get_at(Members, At), G));
    isl_multi_union_pw_aff_free(Members);
  }
  isl_schedule_node_free(Node);
  isl_schedule_free(Schedule);
  std::erase_if(Band, [&](const Hyperplane &H) { return !G.follows(H); });
  return Band;
}

} // namespace

std::vector<Hyperplane> findBand(const DependenceGraph &G, Budget &Limit) {
  const size_t Depth = G.Parts[G.heaviest()].Of->depth();
  std::vector<Hyperplane> Band;
  if (llvm::all_of(G.Parts, [&](const DependenceGraph::Part &Each) {
        return Each.Of->depth() == Depth;
      }))
    for (size_t At = 0; At < Depth; ++At)
      if (Hyperplane H = G.counters(At); G.follows(H))
        Band.push_back(std::move(H));
  if (Band.size() == Depth)
    return Band;
  std::vector<Hyperplane> Found = schedule(G, Limit);
  return Found.size() > Band.size() ? Found : Band;
}

std::optional<Hyperplane> shiftToFollow(const DependenceGraph &G,
                                        Hyperplane H) {
  std::vector<Wide> Slack;
  for (const DependenceGraph::Edge &E : G.Edges) {
    const std::optional<Wide> Least = E.Pairs.least(G.distance(E, H));
    if (!Least)
      return std::nullopt;
    Slack.push_back(*Least);
  }
  // Longest paths, by Bellman and Ford.
  std::vector<Wide> Shifts(G.Parts.size());
  for (size_t Round = 0; Round <= G.Parts.size(); ++Round) {
    const std::vector<Wide> Before = Shifts;
    for (const auto &[E, Least] : llvm::zip_equal(G.Edges, Slack))
      Shifts[E.To] = std::max(Shifts[E.To], Shifts[E.From] - Least);
    if (Shifts != Before)
      continue;
    for (const auto &[Form, Shift] : llvm::zip_equal(H, Shifts))
      Form += Shift;
    return H;
  }
  return std::nullopt;
}

} // namespace acccc
