#ifndef ACCCC_RUNTIME_PROFILE_LINKS_H
#define ACCCC_RUNTIME_PROFILE_LINKS_H

#include <cstddef>
#include <map>
#include <mutex>

namespace acccc::runtime {

/// The part of ACC_TIME's table that is by device and by link. A device is
/// given by its number. Any thread may call it.
class Links {
public:
  static constexpr int Host = -1;

  /// Server is a rank, or negative for a device of this process.
  void addDevice(int Number, int Server);
  void addTask(int Device, double Seconds);
  void addCopy(int From, int To, std::size_t Bytes);
  /// For bytes that went from one device to another by way of the host.
  void addRelayed(std::size_t Bytes);

  void print();

private:
  struct Work {
    int Server = -1;
    long Tasks = 0;
    double Seconds = 0;
  };
  struct Carried {
    long Copies = 0;
    std::size_t Bytes = 0;
  };

  std::mutex Lock;
  std::map<int, Work> Devices;
  std::map<std::pair<int, int>, Carried> ByEnds;
  std::size_t Relayed = 0;
};

} // namespace acccc::runtime

#endif
