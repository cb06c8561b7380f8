// The end of a loop that starts in another file.
Whole[I] += 3;
