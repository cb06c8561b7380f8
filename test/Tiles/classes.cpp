// Arrays behind classes, with sizes in memory, are rescheduled like plain ones.
// RUN: %compare -Kieee %s
// RUN: %expect -Kieee %s
#include "../Support/cases.h"
#include <algorithm>
#include <vector>

namespace {

struct Matrix {
  Matrix(int Height, int Width) : Height(Height), Width(Width), Cells(size_t(Height) * Width) {
    for (size_t At = 0; At < Cells.size(); ++At)
      Cells[At] = float((At * At) % 1009) / 7;
  }
  Matrix(const Matrix &) = delete;
  Matrix &operator=(const Matrix &) = delete;
  ~Matrix() { show_bytes(Cells.data(), Cells.size() * sizeof(float)); }
  float &operator()(int Row, int Column) { return Cells[(Row * Width) + Column]; }

  int Height;
  int Width;
  std::vector<float> Cells;
};

void multiply(int Side) {
  Matrix Left(Side, Side + 3), Right(Side + 3, Side - 1), Result(Side, Side - 1);
#pragma acc kernels
  for (int Row = 0; Row < Result.Height; ++Row) // says: rescheduled
    for (int Column = 0; Column < Result.Width; ++Column)
      for (int Step = 0; Step < Left.Width; ++Step) // says: Register tile
        Result(Row, Column) += Left(Row, Step) * Right(Step, Column);
}

void connect(int Side) {
  Matrix Way(Side, Side);
#pragma acc kernels
  for (int Via = 0; Via < Side; ++Via)
    for (int From = 0; From < Side; ++From) // says: split around
      for (int To = 0; To < Side; ++To)     // says: split around | vector simd | !diagonals
        Way(From, To) = std::min(Way(From, To), Way(From, Via) + Way(Via, To));
}

void blur(Matrix &In, Matrix &Across, Matrix &Out) {
#pragma acc kernels
  {
    for (int Y = 0; Y < In.Height; ++Y) // says: rescheduled
      for (int X = 1; X < In.Width; ++X)
        Across(Y, X) = In(Y, X - 1) + In(Y, X);
    for (int Y = 1; Y < In.Height; ++Y) // says: fused
      for (int X = 1; X < In.Width; ++X)
        Out(Y, X) = Across(Y - 1, X) * Across(Y, X);
  }
}

void blur(int Side) {
  Matrix In(Side, Side), Across(Side, Side), Out(Side, Side);
  blur(In, Across, Out);
  blur(Out, Across, Out);
}

} // namespace

int main() {
  SHARED(multiply(131));
  SHARED(connect(521));
  SHARED(blur(701));
  EITHER(multiply(2), connect(3), blur(1));
}
