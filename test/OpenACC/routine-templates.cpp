// A routine may be a member, a template or a lambda.
// RUN: %compare -acc -Werror %s
// RUN: %acccc -acc -ta=sim -Minfo -fsyntax-only %s 2>&1 | FileCheck %s

extern "C" int printf(const char *, ...);

template <class T>
struct Field {
  T *values;
  const int *place;
  int count;

#pragma acc routine gang
  void spread() const {
#pragma acc loop
    // CHECK-DAG: [[#@LINE+1]], #pragma acc loop gang
    for (int i = 0; i < count; i++)
      values[place[i]] = T(i);
  }
  template <class Step>
  void apply(Step step) const;
#pragma acc routine(apply) gang
};

template <class T>
template <class Step>
void Field<T>::apply(Step step) const {
#pragma acc loop
  // CHECK-DAG: [[#@LINE+1]], #pragma acc loop gang
  for (int i = 0; i < count; i++)
    values[place[i]] = step(values[place[i]]);
}

template <class T>
static void run(const int *place) {
  T values[50];
  const Field<T> field{values, place, 50};
#pragma acc routine vector
  const auto triangle = [](auto x) {
    int sum = 0;
#pragma acc loop vector reduction(+ : sum)
    for (int j = 0; j < int(x); j++)
      sum += j;
    return sum;
  };
#pragma acc data copyout(values) copyin(place[0 : 50])
  {
#pragma acc parallel
    field.spread();
#pragma acc parallel
    field.apply(triangle);
  }
  for (const T value : values)
    printf("%g ", double(value));
}

int main() {
  int place[50];
  for (int i = 0; i < 50; i++)
    place[i] = i * 3 % 50;
  run<int>(place);
  run<float>(place);
}
