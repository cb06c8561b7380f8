#ifndef SAMPLES_COVARIANCE_H
#define SAMPLES_COVARIANCE_H

/// Gives the means and covariances of m variables, from n observations of them.
/// It leaves the data centred on the means.
void covary(int n, int m, double data[n][m], double mean[m],
            double covariance[m][m]);

#endif
