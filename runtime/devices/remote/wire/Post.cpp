#include "devices/remote/wire/Post.h"

namespace acccc::runtime::remote {

void Post::start(Listener Given) {
  Calls = std::move(Given);
  Line.start({std::bind_front(&Post::read, this), Calls.OnDeath});
}

void Post::send(int Rank, Content Body, Heading Head) {
  Line.append(Rank, [&](std::string &Batch) {
    encode({Head, std::move(Body)}, Batch);
  });
}

Ticket Post::expect(std::function<void(Answer)> Then) {
  const std::scoped_lock Guard(Lock);
  Expected[++Issued] = std::move(Then);
  return Issued;
}

void Post::read(int Rank, std::string_view Batch) {
  while (!Batch.empty()) {
    Message Next;
    if (!decode(Batch, Next))
      return Calls.OnMalformed(Rank, "it cannot be read");
    Answer *Reply = std::get_if<Answer>(&Next.Body);
    const Status Result =
        Reply ? redeem(std::move(*Reply)) : Calls.OnMessage(Rank, Next);
    if (Result.failed())
      Calls.OnMalformed(Rank, Result.Message);
  }
}

Status Post::redeem(Answer Given) {
  std::unique_lock Guard(Lock);
  const auto Found = Expected.extract(Given.To);
  Guard.unlock();
  if (!Found)
    return {"it answers no question"};
  Found.mapped()(std::move(Given));
  return {};
}

} // namespace acccc::runtime::remote
