// What each build of the products provides. Matrices are square, in rows.
#ifndef BENCHMARKS_PRODUCTS_H
#define BENCHMARKS_PRODUCTS_H

/// Updates Count results, of order N, from as many pairs of operands.
typedef void Kernel(int N, int Count, const void *A, const void *B, void *C);

/// C += A B, where a letter T transposes that operand.
Kernel dgemmNN, dgemmNT, dgemmTN, dgemmTT, sgemmNN, sgemmNT, sgemmTN, sgemmTT;
Kernel dgemmBatch, sgemmBatch;
/// dgemmNN as the sample has it in array notation.
Kernel dgemmByHand;
/// C += A A', in the lower triangle.
Kernel dsyrk, ssyrk;
/// The first row of C gains A, or its transpose, times the first row of B.
Kernel dgemvN, dgemvT;
/// Of floats: the shortest paths through A and B; and the squared distances
/// from the rows of A to those of B.
Kernel minPlus, distances;

#endif
