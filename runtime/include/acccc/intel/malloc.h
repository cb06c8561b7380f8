/* Intel's programs expect _mm_malloc and _mm_free from here, and others define
   them themselves. So the front end gives a use of either, where it is not
   declared, a function of the second header. */
#include_next <malloc.h>

#include <acccc/aligned.h>
