#ifndef ACCCC_RUNTIME_DEVICES_REMOTE_SERVER_LASTWORDS_H
#define ACCCC_RUNTIME_DEVICES_REMOTE_SERVER_LASTWORDS_H

#include "devices/remote/wire/Post.h"

namespace acccc::runtime::remote {

/// From now on a client is told if the server fails, gets a fatal signal, or
/// calls exit, and that client ends the job.
void forwardLastWords(Post &Mail);

/// The client for which this thread works, or last did.
int &currentClient();

/// While the result lives, last words name this task, since a
/// kernel fails on a thread that knows no task.
std::shared_ptr<void> noteUnfinished(const Mention &Task);

/// For when a client has died. The launcher gets time to take its status.
[[noreturn]] void followClient();

} // namespace acccc::runtime::remote

#endif
