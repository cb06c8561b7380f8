#include "edges.h"

#include <math.h>

#define AT(image, y, x) (image)[(y) * width + (x)]

void findEdges(int width, int height, const unsigned char *picture,
               unsigned short *across, unsigned char *blur,
               unsigned char *edges) {
#pragma acc kernels
  {
    for (int y = 0; y < height; y++)
      for (int x = 2; x < width - 2; x++)
        AT(across, y, x) = AT(picture, y, x - 2) + 4 * AT(picture, y, x - 1) +
                           6 * AT(picture, y, x) + 4 * AT(picture, y, x + 1) +
                           AT(picture, y, x + 2);

    for (int y = 2; y < height - 2; y++)
      for (int x = 2; x < width - 2; x++) {
        unsigned short sum = AT(across, y - 2, x) + 4 * AT(across, y - 1, x) +
                             6 * AT(across, y, x) + 4 * AT(across, y + 1, x) +
                             AT(across, y + 2, x) + 128;
        AT(blur, y, x) = sum >> 8;
      }

    for (int y = 3; y < height - 3; y++)
      for (int x = 3; x < width - 3; x++) {
        int falling = AT(blur, y + 1, x + 1) - AT(blur, y - 1, x - 1);
        int rising = AT(blur, y - 1, x + 1) - AT(blur, y + 1, x - 1);
        int dx =
            falling + rising + 2 * (AT(blur, y, x + 1) - AT(blur, y, x - 1));
        int dy =
            falling - rising + 2 * (AT(blur, y + 1, x) - AT(blur, y - 1, x));
        int length = (int)sqrtf((float)(dx * dx + dy * dy));
        AT(edges, y, x) = length > 255 ? 255 : length;
      }
  }
}
