#pragma once

#include "compute/backend/backend.h"

namespace lloyd {

/// Makes a backend's card the calling thread's current one while it lives. CUDA keeps that choice for each thread, and
/// the backend may have been opened on another, or a library such as PyTorch may have chosen another card since.
class CurrentGpu {
public:
    explicit CurrentGpu(Backend& backend);
    ~CurrentGpu();
    CurrentGpu(const CurrentGpu&) = delete;
    CurrentGpu& operator=(const CurrentGpu&) = delete;

private:
    std::optional<int> m_replaced;
};

} // namespace lloyd
