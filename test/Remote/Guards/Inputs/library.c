int inLibrary = 1;

void setInLibrary(int value) { inLibrary = value; }

int fromLibrary(void) { return inLibrary; }
