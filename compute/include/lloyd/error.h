#pragma once

#include <stdexcept>

namespace lloyd {

/// A failure whose message is a sentence for the user: what went wrong and, where known, what to try.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The GPU is missing, is out of memory, or has failed. The same work can be tried on the CPU backend.
class DeviceError : public Error {
public:
    using Error::Error;
};

/// The work was stopped on request. Not an `Error`, so that no handler reports it as a failure.
class Cancelled : public std::exception {
public:
    const char* what() const noexcept override { return "Cancelled."; }
};

} // namespace lloyd
