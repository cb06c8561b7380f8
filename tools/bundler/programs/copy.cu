// Times a device-to-device copy, as the triad's yardstick.
#include "../../../samples/common/device.cuh"
#include "bandwidth.h"

#include <stdlib.h>

int main(int argc, char **argv) {
  Traffic traffic = parseTraffic(argc, argv);
  // Each byte is read once and written once.
  size_t count = 3 * sizeof(double) / (2 * sizeof(unsigned)) * traffic.size;
  unsigned *host = (unsigned *)allocate(count, sizeof *host);
  DeviceArray<unsigned> to(count, host);
  for (size_t i = 0; i < count; i++)
    host[i] = (unsigned)i;
  DeviceArray<unsigned> from(count, host);

  auto copy = [&](int rounds) {
    for (int round = 0; round < rounds; round++)
      CHECK(cudaMemcpy(to.data, from.data, to.bytes, cudaMemcpyDeviceToDevice));
    CHECK(cudaDeviceSynchronize());
  };
  copy(1);
  double start = secondsNow();
  copy(traffic.rounds);
  double seconds = secondsNow() - start;

  to.download(host);
  int wrong = 0;
  for (size_t i = 0; i < count; i++)
    wrong += host[i] != (unsigned)i;
  free(host);
  return reportTraffic(traffic, seconds, wrong);
}
