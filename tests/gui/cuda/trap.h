#pragma once

namespace lloyd::test {

/// Runs a kernel that aborts. From then on, every CUDA call of this process fails; no other process is affected.
void trapOnGpu();

} // namespace lloyd::test
