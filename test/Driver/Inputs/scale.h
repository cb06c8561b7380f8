#define FIRST 0

#ifdef __cplusplus
extern "C"
#endif
    void scale(double *Values, int Count);
