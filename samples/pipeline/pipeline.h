#ifndef SAMPLES_PIPELINE_H
#define SAMPLES_PIPELINE_H

/// How many images findCorners keeps on its stack.
enum { Intermediates = 8 };

#define SENSITIVITY 0.04f

/// Gives Harris's measure of a corner, for all but the two outermost rings of
/// pixels.
void findCorners(int height, int width, const float picture[height][width],
                 float corners[height][width]);

#endif
