#ifndef SCALE_H
#define SCALE_H

#ifndef FACTOR
#define FACTOR 2
#endif

#ifdef __cplusplus
extern "C" {
#endif
void scale(int Count, double *Values);
double total(int Count, const double *Values);
#ifdef __cplusplus
}
#endif

#endif
