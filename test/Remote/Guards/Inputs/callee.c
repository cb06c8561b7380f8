// Another compiler builds this, with common symbols.
int inCallee;

#ifdef USES_LIBRARY
// The linker moves it into the executable.
extern int inLibrary;
int fromCallee(void) { return inLibrary; }
#else
int fromCallee(void) { return inCallee; }
#endif

int fromTable(int index) {
  static const int squares[] = {0, 1, 4, 9};
  return squares[index];
}
