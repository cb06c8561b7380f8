// The graphs in oneTBB: a task_group for the tree, a flow graph for the others.
// That has a node for each task, or in the form "queues" for each chain.
#include "runtime.h"

#include <deque>
#include <initializer_list>
#include <memory>
#include <string_view>
#include <tbb/flow_graph.h>
#include <tbb/global_control.h>
#include <tbb/task_group.h>
#include <vector>

using Signal = tbb::flow::continue_msg;
using TaskNode = tbb::flow::continue_node<Signal>;
using ChainNode = tbb::flow::function_node<int>;

/// The nodes stay until the end, so their destruction is not timed.
struct Runtime {
  Runtime(int Threads, bool HasQueues, const Graph &G)
      : Limit(tbb::global_control::max_allowed_parallelism, Threads),
        Cells(G.Cells), Queues(HasQueues ? G.CellCount : 0),
        Writers(G.CellCount) {}

  /// In these graphs, the last writers of the inputs imply all other orderings.
  template <typename Body>
  void add(Cell *To, std::initializer_list<const Cell *> Inputs, Body Run) {
    TaskNode &Node = Nodes.emplace_back(Flow, [Run](Signal) { Run(); });
    bool IsRoot = true;
    for (const Cell *Input : Inputs)
      if (TaskNode *Writer = Writers[Input - Cells]) {
        tbb::flow::make_edge(*Writer, Node);
        IsRoot = false;
      }
    if (IsRoot)
      Roots.push_back(&Node);
    Writers[To - Cells] = &Node;
  }

  tbb::global_control Limit;
  tbb::flow::graph Flow;
  const Cell *Cells;
  std::deque<TaskNode> Nodes;
  std::vector<std::unique_ptr<ChainNode>> Queues;
  std::vector<TaskNode *> Writers, Roots;
};

Runtime *startRuntime(int Threads, const char *Form, const Graph *G) {
  return new Runtime(Threads, std::string_view(Form) == "queues", *G);
}

void stopRuntime(Runtime *R) { delete R; }

void runGraph(Runtime *R, const Graph *G) {
  G->Create(R, G);
  // A node forgets that it has run, so none may start before all edges exist.
  for (TaskNode *Root : R->Roots)
    Root->try_put({});
  R->Flow.wait_for_all();
  R->Roots.clear();
  R->Writers.assign(R->Writers.size(), nullptr);
}

void spawnAdvance(Runtime *R, Cell *Own, int Step) {
  if (R->Queues.empty()) {
    R->add(Own, {Own}, [=] { advance(Own, Step); });
    return;
  }
  std::unique_ptr<ChainNode> &Queue = R->Queues[Own - R->Cells];
  if (!Queue)
    Queue = std::make_unique<ChainNode>(R->Flow, tbb::flow::serial,
                                        [=](int Next) { advance(Own, Next); });
  Queue->try_put(Step);
}

void spawnJoin(Runtime *R, Cell *To, const Cell *First, const Cell *Second) {
  R->add(To, {First, Second}, [=] { join(To, First, Second); });
}

void spawnBlend(Runtime *R, Cell *To, const Cell *Left, const Cell *Middle,
                const Cell *Right) {
  R->add(To, {Left, Middle, Right}, [=] { blend(To, Left, Middle, Right); });
}

void growTree(Cell *Node, int Depth) {
  Cell Left = childOf(Node, 0), Right = childOf(Node, 1);
  if (Depth > 0) {
    tbb::task_group Children;
    Children.run([&] { growTree(&Left, Depth - 1); });
    Children.run_and_wait([&] { growTree(&Right, Depth - 1); });
  }
  join(Node, &Left, &Right);
}
