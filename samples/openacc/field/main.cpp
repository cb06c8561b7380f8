// A bump of heat fades on a plate with a cold rim. Two fields own their device
// memory, so the time loop has no data directive and moves no grid.
#include "field.h"

extern "C" {
#include "../../common/support.h"
}

#include <cmath>

namespace {

constexpr double rate = 0.2;

/// A step only scales this shape, so the answer is known at any time.
double bump(int side, int row, int column) {
  const double angle = std::acos(-1.0) / (side - 1);
  return std::sin(angle * row) * std::sin(angle * column);
}

double decay(int side, int steps) {
  const double angle = std::acos(-1.0) / (side - 1);
  return std::pow(1 - 4 * rate * (1 - std::cos(angle)), steps);
}

} // namespace

int main(int argc, char **argv) {
  int inside = 1022, steps = 500;
  const Option options[] = {{"--size", &inside, 32766, nullptr},
                            {"--steps", &steps, 1000000, nullptr},
                            {}};
  parseOptions(argc, argv, options);
  const int side = inside + 2;

  Field<double> now(side), next(side);
  for (int i = 1; i <= inside; i++)
    for (int j = 1; j <= inside; j++)
      now(i, j) = bump(side, i, j);
  now.send();

  const double start = secondsNow();
  const double before = now.sumOfSquares();
  for (int step = 0; step < steps; step++) {
    next.diffuse(now, rate);
    now.swap(next);
  }
  const double after = now.sumOfSquares();
  now.fetch();
  const double seconds = secondsNow() - start;

  const double scale = decay(side, steps);
  double error = std::fabs(std::sqrt(after / before) - scale);
  for (int i = 0; i < side; i++)
    for (int j = 0; j < side; j++)
      error = worse(error, std::fabs(now(i, j) - scale * bump(side, i, j)));
  return report(seconds, within("error against the closed form", error, 1e-10));
}
