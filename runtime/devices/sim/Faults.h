#ifndef ACCCC_RUNTIME_DEVICES_SIM_FAULTS_H
#define ACCCC_RUNTIME_DEVICES_SIM_FAULTS_H

#include <csignal>

namespace acccc::runtime::sim {

/// Explains the signals that the simulator knows more about: those of kernels,
/// and of host code that touches device memory. All others go on to the
/// handlers that were there before.
class FaultReporter {
public:
  void install();

private:
  static void handle(int Signal, siginfo_t *Info, void *Registers);

  struct sigaction EarlierForAccess{};
  struct sigaction EarlierForArithmetic{};
};

/// Gives this thread a stack for signals, unless it has one.
void catchStackOverflow();

} // namespace acccc::runtime::sim

#endif
