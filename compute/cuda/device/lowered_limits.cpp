#include "compute/cuda/device/lowered_limits.h"

#include <lloyd/error.h>

#include <algorithm>
#include <array>

namespace lloyd::cuda {
namespace {

struct Card {
    std::string_view name;
    int capability, threads, blocks;
    std::size_t sharedKilobytes, reservedKilobytes;
    int doubleCost, multiprocessors;
    std::size_t gigabytes;
};

/// The limits of a multiprocessor are NVIDIA's for the capability. The last two columns are those of a GeForce
/// GTX 1650, an RTX 3050, an RTX 4060 and an RTX 5050.
constexpr std::array<Card, 4> cards{{{"7.5", 75, 1024, 16, 64, 0, 32, 14, 4},
                                     {"8.6", 86, 1536, 16, 100, 1, 64, 20, 8},
                                     {"8.9", 89, 1536, 24, 100, 1, 64, 24, 8},
                                     {"12.0", 120, 1536, 24, 100, 1, 64, 20, 8}}};

template <typename T>
void lower(T& figure, T limit) {
    figure = std::min(figure, limit);
}

} // namespace

void lowerLimits(DeviceInfo& device, std::string_view capability) {
    const auto* card = std::ranges::find(cards, capability, &Card::name);
    if (card == cards.end()) throw Error("LLOYD_GPU_LIMITS must be 7.5, 8.6, 8.9 or 12.0.");
    lower(device.capability, card->capability);
    lower(device.codeCapability, card->capability);
    lower(device.multiprocessors, card->multiprocessors);
    lower(device.memory, card->gigabytes << 30);
    lower(device.threadsPerMultiprocessor, card->threads);
    lower(device.blocksPerMultiprocessor, card->blocks);
    lower(device.sharedPerMultiprocessor, card->sharedKilobytes << 10);
    lower(device.sharedPerBlock, (card->sharedKilobytes - card->reservedKilobytes) << 10);
    lower(device.sharedReserved, card->reservedKilobytes << 10);
    device.doubleCost = std::max(device.doubleCost, card->doubleCost);
    device.lowered = true;
}

} // namespace lloyd::cuda
