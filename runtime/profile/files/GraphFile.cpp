#include "profile/files/Formats.h"

namespace acccc::runtime {
namespace {

/// The inside of a label. Graphviz gives a meaning to `\` and to entities, and
/// refuses very long strings.
std::string asLabel(std::string_view Bytes) {
  constexpr std::size_t MostBytes = 200;
  std::string Text;
  for (const char Each : asUtf8(Bytes.substr(0, MostBytes)))
    if (Each == '"' || Each == '\\')
      Text += {'\\', Each};
    else if (Each == '&')
      Text += "&amp;";
    else
      Text += static_cast<unsigned char>(Each) < ' ' ? ' ' : Each;
  return Bytes.size() > MostBytes ? Text + "..." : Text;
}

} // namespace

void printGraph(const Recording &Run, const NumberedGraph &Graph,
                TextWriter &Out) {
  Out << "// acccc-graph 1\ndigraph tasks {\n"
      << "  node [shape=box, style=filled, colorscheme=set312];\n";
  if (Graph.IsPartial)
    Out << "  label=\"partial: the run had too many tasks or edges\";\n";
  // Colours go by first appearance, which is the same in every run.
  constexpr std::size_t Colours = 12;
  std::map<std::uint32_t, std::string> Looks;
  std::size_t Number = 0;
  for (const NumberedGraph::Task &Each : Graph.Tasks) {
    const auto [Look, IsNew] = Looks.try_emplace(Each.Site);
    if (IsNew)
      Look->second = asLabel(titleOf(Run.Sites[Each.Site])) + "\", fillcolor=" +
                     std::to_string(((Looks.size() - 1) % Colours) + 1);
    ++Number;
    Out << "  t" << Number << " [label=\"" << Number << ": " << Look->second
        << "];\n";
    if (Each.Parent != 0)
      Out << "  t" << Each.Parent << " -> t" << Number
          << " [style=dotted, color=gray50];\n";
  }
  for (const auto &[Later, Earlier, IsWeak] : Graph.Dependences)
    Out << "  t" << Earlier << " -> t" << Later
        << (IsWeak ? " [style=dashed];\n" : ";\n");
  Out << "}\n";
}

} // namespace acccc::runtime
