#include "compute/dither/cuda/device_diffusion.h"

#include "compute/cuda/context.h"
#include "compute/dither/cuda/front_kernel.h"

namespace lloyd::cuda {
namespace {

/// A launch takes a few tenths of a millisecond.
constexpr std::size_t launchesPerPoll = 16;

/// The GPU takes about as long for a step, however many pixels it has, as a core takes for this many.
constexpr std::size_t leastPixelsPerStep = 32;

} // namespace

bool tryToDiffuse(Context& context, const DiffusionRule& host, std::size_t entries, Pacer& pacer) {
    const Wavefront wave{.width = host.width, .height = host.height, .tileRows = 64, .tileSteps = 64};
    const std::size_t count = host.width * host.height, labelBytes = count * (host.labels.wide ? 2 : 1);
    if (count < leastPixelsPerStep * wave.fronts() * wave.tileSteps) return false;
    if (!context.memory().canSpare(count * sizeof(Argb) + labelBytes)) return false;

    DeviceBuffer<Argb> pixels;
    DeviceBuffer<std::uint8_t> labels;
    DeviceBuffer<DiffusionEntry> palette;
    DeviceBuffer<DiffusionPartner> partners;
    DeviceBuffer<ColorVector> errors;
    try {
        pixels = context.allocate<Argb>(count);
        labels = context.allocate<std::uint8_t>(labelBytes);
        palette = context.toDevice(std::span(host.entries, entries));
        partners = context.toDevice(std::span(host.partners, entries * DiffusionPartner::perEntry));
        errors = context.zeros<ColorVector>(host.errorCount());
    } catch (const OutOfDeviceMemory&) {
        return false;
    }
    context.upload(host.pixels, pixels.data(), count * sizeof(Argb), pacer);
    context.upload(host.labels.bytes, labels.data(), labelBytes, pacer);

    DiffusionRule rule = host;
    rule.pixels = pixels.data();
    rule.labels.bytes = labels.data();
    rule.entries = palette.data();
    rule.partners = partners.data();
    rule.errors = errors.data();
    for (std::size_t front = 0; front < wave.fronts(); ++front) {
        settleFront(context.queue(), rule, wave, front);
        if ((front + 1) % launchesPerPoll != 0) continue;
        context.synchronize();
        pacer.poll();
    }
    context.download(labels.data(), host.labels.bytes, labelBytes, pacer);
    return true;
}

} // namespace lloyd::cuda
