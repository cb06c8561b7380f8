#ifndef SAMPLES_OPENACC_FIELD_H
#define SAMPLES_OPENACC_FIELD_H

#include <utility>

/// A square grid of values that is on the device for as long as it lives. The
/// host's copy changes only in fetch(), and counts only in send().
template <class Real> class Field {
public:
  explicit Field(int side)
      : side(side), size(long{side} * side), values(new Real[size]()) {
#pragma acc enter data copyin(this[ : 1]) copyin(values[ : size])
  }
  Field(const Field &) = delete;
  Field &operator=(const Field &) = delete;
  ~Field() {
#pragma acc exit data delete (values[ : size], this[ : 1])
    delete[] values;
  }

  Real &operator()(int row, int column) {
    return values[long{row} * side + column];
  }
  const Real &operator()(int row, int column) const {
    return values[long{row} * side + column];
  }

  void send() {
#pragma acc update device(values[ : size])
  }
  void fetch() {
#pragma acc update self(values[ : size])
  }

  /// Trades the memory of two fields of one size. No value moves.
  void swap(Field &other) noexcept {
#pragma acc exit data detach(values, other.values)
    std::swap(values, other.values);
#pragma acc enter data attach(values, other.values)
  }

  /// Becomes one explicit step of diffusion from old. The rim stays as it is.
  void diffuse(const Field &old, Real rate) {
#pragma acc parallel loop collapse(2) present(this[ : 1], old)
    for (int i = 1; i < side - 1; i++)
      for (int j = 1; j < side - 1; j++)
        (*this)(i, j) =
            old(i, j) + rate * (old(i - 1, j) + old(i + 1, j) + old(i, j - 1) +
                                old(i, j + 1) - 4 * old(i, j));
  }

  Real sumOfSquares() const {
    Real sum = 0;
#pragma acc parallel loop reduction(+ : sum) present(values[ : size])
    for (long at = 0; at < size; at++)
      sum += values[at] * values[at];
    return sum;
  }

private:
  int side;
  long size;
  Real *values;
};

#endif
