#include "app/python/arrays.h"
#include "app/python/bindings.h"
#include "app/python/call.h"
#include "app/python/quantize_samples.h"
#include "compute/execution.h"

#include <pybind11/stl.h>

namespace lloyd::python {
namespace {

using namespace pybind11::literals;

QuantizeSettings settingsFrom(int k, std::uint64_t seed, ColorSpace space, Dither dither, double ditherStrength,
                              std::vector<Argb> locked, bool onlyLocked, bool ownColors, bool accents,
                              std::optional<Argb> matte, std::pair<int, int> fitWithin, int despeckle,
                              std::optional<double> targetPsnr, bool srgb) {
    const FinishSettings finishing{.dither = dither, .ditherStrength = ditherStrength, .despeckle = despeckle};
    return {.fitWithin = {fitWithin.first, fitWithin.second},
            .space = space,
            .palette = {.options = {.k = k, .seed = seed},
                        .locked = std::move(locked),
                        .onlyLocked = onlyLocked,
                        .keepsAccents = accents,
                        .ownColors = ownColors,
                        .ditherFit = ditherFitFor(finishing)},
            .finish = finishing,
            .targetPsnr = targetPsnr,
            .matte = matte,
            .srgb = srgb};
}

py::dict quantizeImage(const Call& call, const py::buffer& data, bool cmyk, const std::string& profile,
                       const QuantizeSettings& settings) {
    const py::buffer_info buffer = data.request();
    const py::ssize_t channels = buffer.shape.at(2);
    const ColorModel model = cmyk ? ColorModel::Cmyk : channels < 3 ? ColorModel::Grey : ColorModel::Rgb;
    const Samples samples{valuesOf<const std::uint8_t>(buffer),
                          static_cast<std::size_t>(buffer.shape[1]),
                          static_cast<std::size_t>(buffer.shape[0]),
                          {.model = model, .alpha = !cmyk && channels % 2 == 0},
                          QByteArray(profile)};
    const auto result = std::make_shared<QuantizedSamples>();
    call.run([&](const Execution& execution, const ProgressCallback& progress) {
        execute(execution, progress,
                [&](Backend& backend, Pacer& pacer) { *result = quantizeSamples(backend, samples, settings, pacer); });
    });
    const IndexedImage& image = result->image;
    const LabelsView labels = image.labels.view();
    return py::dict("labels"_a =
                        arrayOver({result, std::as_writable_bytes(std::span(labels.bytes, image.labels.byteCount()))},
                                  labels.wide ? "H" : "B", {image.size.height(), image.size.width()}),
                    "palette"_a = arrayOf<Argb>(image.palette), "profile"_a = py::bytes(image.gamut.profile()),
                    "psnr"_a = result->psnr, "notes"_a = result->notes);
}

} // namespace

void bindImages(py::module_& module) {
    py::enum_<ColorSpace>(module, "ColorSpace")
        .value("srgb", ColorSpace::Srgb)
        .value("lab", ColorSpace::Lab)
        .value("oklab", ColorSpace::Oklab);
    py::enum_<Dither>(module, "Dither")
        .value("none", Dither::None)
        .value("floyd_steinberg", Dither::FloydSteinberg)
        .value("ordered", Dither::Ordered)
        .value("auto", Dither::Auto);
    py::class_<QuantizeSettings>(module, "QuantizeSettings")
        .def(py::init(&settingsFrom), "k"_a, "seed"_a, "space"_a, "dither"_a, "dither_strength"_a, "locked"_a,
             "only_locked"_a, "own_colors"_a, "accents"_a, "matte"_a, "fit_within"_a, "despeckle"_a, "psnr"_a,
             "srgb"_a);
    module.def("quantize", quantizeImage);
}

} // namespace lloyd::python
