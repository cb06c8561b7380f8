#ifndef ACCCC_RUNTIME_DEVICES_REMOTE_WIRE_POST_H
#define ACCCC_RUNTIME_DEVICES_REMOTE_WIRE_POST_H

#include "devices/remote/wire/Protocol.h"
#include "devices/remote/wire/Wire.h"

#include <future>

namespace acccc::runtime::remote {

/// A value that one thread gives, once, and another waits for. Copies share it.
template <class T> class Later {
public:
  void operator()(T Value) const { Given->set_value(std::move(Value)); }
  const T &wait() const { return Awaited.get(); }

private:
  std::shared_ptr<std::promise<T>> Given = std::make_shared<std::promise<T>>();
  std::shared_future<T> Awaited = Given->get_future();
};

/// Messages and their answers. Any thread may send.
class Post {
public:
  struct Listener {
    /// Takes all but answers, and says what is wrong with the message.
    std::function<Status(int Rank, Message &)> OnMessage;
    std::function<void(int Rank, const std::string &Why)> OnMalformed;
    std::function<void(int Rank)> OnDeath;
  };

  explicit Post(const Ranks &Place) : Line(Place) {}

  void start(Listener Given);
  void send(int Rank, Content Body, Heading Head = {});
  /// The wire's thread will call Then with the answer.
  Ticket expect(std::function<void(Answer)> Then);

  Wire Line;

private:
  void read(int Rank, std::string_view Batch);
  Status redeem(Answer Given);

  Listener Calls;
  std::mutex Lock;
  Ticket Issued = 0;
  std::map<Ticket, std::function<void(Answer)>> Expected;
};

} // namespace acccc::runtime::remote

#endif
