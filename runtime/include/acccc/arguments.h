/* How a function task keeps C++ objects. A task's captures are copied, so these
   types move their objects when they are copied. It is valid C++11, and
   includes no system header. */
#ifndef ACCCC_ARGUMENTS_H
#define ACCCC_ARGUMENTS_H

namespace acccc_arguments {

/* How a kept argument is handed on: moved, if its type allows that. */
template <class T, bool Moves = __is_constructible(T, T &&)> struct Handing {
  using Type = T &&;
};
template <class T> struct Handing<T, false> {
  using Type = const T &;
};
template <class T> using Handed = typename Handing<__remove_cv(T)>::Type;

template <class T> using Referent = __remove_reference_t(T);
template <class T> using Value = __remove_cvref(T);
template <class T> using Given = __add_lvalue_reference(const T);

/* The first one refers to the parameter, and a copy has an object of its own.
 */
template <class T, bool IsReference = __is_reference(T)> class Kept {
public:
  explicit Kept(const T &Parameter)
      : Object(const_cast<Value<T> *>(__builtin_addressof(Parameter))) {}
  Kept(const Kept &Other)
      : Object(__builtin_addressof(Own)), Own(Other.handOn()) {}
  Kept &operator=(const Kept &) = delete;
  ~Kept() {
    using Type = Value<T>;
    if (Object == __builtin_addressof(Own))
      Own.~Type();
  }

  Handed<T> handOn() const { return static_cast<Handed<T>>(*Object); }

private:
  Value<T> *Object;
  union {
    Value<T> Own;
  };
};

template <class T> class Kept<T, true> {
public:
  explicit Kept(Referent<T> &Parameter)
      : Object(__builtin_addressof(Parameter)) {}

  T handOn() const { return static_cast<T>(*Object); }

private:
  Referent<T> *Object;
};

/* pass() calls a function with all the arguments, in their order. */
template <class... Types> struct List {
  template <class Function, class... Earlier>
  void pass(Function Call, Earlier &&...Arguments) const {
    Call(static_cast<Earlier &&>(Arguments)...);
  }
};

template <class Type, class... Others> struct List<Type, Others...> {
  explicit List(Given<Type> Parameter, Given<Others>... Later)
      : First(Parameter), Rest(Later...) {}

  template <class Function, class... Earlier>
  void pass(Function Call, Earlier &&...Arguments) const {
    Rest.pass(Call, static_cast<Earlier &&>(Arguments)..., First.handOn());
  }

  Kept<Type> First;
  List<Others...> Rest;
};

} // namespace acccc_arguments

#endif
