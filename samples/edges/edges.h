#ifndef SAMPLES_EDGES_H
#define SAMPLES_EDGES_H

/// Blurs a picture with a 5 by 5 binomial filter, first along the rows and then
/// down the columns, and takes the length of the blur's Sobel gradient. The
/// three pixels along each side of edges are left alone.
void findEdges(int width, int height, const unsigned char *picture,
               unsigned short *across, unsigned char *blur,
               unsigned char *edges);

#endif
