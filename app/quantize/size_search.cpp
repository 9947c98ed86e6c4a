#include "app/quantize/size_search.h"

#include "app/images/traced_file.h"
#include "app/quantize/export.h"
#include "compute/core/text.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace lloyd {
namespace {

class SizeSearch {
public:
    SizeSearch(ImageQuantizer quantizer, Backend& backend, const LoadedImage& original, Pacer& pacer)
        : m_quantizer(std::move(quantizer)),
          m_limit(std::exchange(m_quantizer.settings.maxBytes, {}).value_or(0)),
          m_backend(backend),
          m_original(original),
          m_pacer(pacer) {}

    IndexedImage run(QuantizeFacts& facts) {
        const PaletteSettings& palette = m_quantizer.settings.palette;
        int most = palette.options.k;
        if (palette.onlyLocked || m_quantizer.settings.targetPsnr) {
            // These settings choose their own colours. A PSNR target gives way if its result is too large.
            if (fits(most) || palette.onlyLocked) return best(facts);
            m_quantizer.settings.targetPsnr.reset();
            m_fits.clear();
            most = m_latestColors;
        }
        search(most);
        return best(facts);
    }

private:
    struct Result {
        IndexedImage image;
        QuantizeFacts facts;
        double psnr;
    };

    /// Returns the k that holds the locked colours, clear, and at least two visible colours.
    int leastColors() const {
        const std::vector<Argb>& locked = m_quantizer.settings.palette.locked;
        return static_cast<int>(fixedEntries(locked, m_colors).size()) + (locked.empty() ? 2 : 1);
    }

    /// Large palettes are slow to find and to encode, so they are tried only once a small one has fitted.
    void search(int most) {
        int fitting = 0, tooLarge = most + 1;
        const auto locks = static_cast<int>(m_quantizer.settings.palette.locked.size());
        for (int k = std::min(locks + 16, most);;) {
            (fits(k) ? fitting : tooLarge) = k;
            if (fitting == k && m_latestColors < k) return; // The image has no more colours.
            const int low = std::max(fitting + 1, std::min(leastColors(), most));
            if (low >= tooLarge) break;
            const auto middle = static_cast<int>(std::sqrt(1.0 * low * tooLarge));
            k = tooLarge > most ? std::min(4 * k, most) : middle;
        }
        // One more colour sometimes makes a smaller file, so the search looks a little beyond the first that is too
        // large.
        constexpr int lookAhead = 2;
        for (int k = tooLarge + 1; k <= std::min(tooLarge + lookAhead, most); ++k)
            if (fits(k)) tooLarge = k + 1;
    }

    bool fits(int k) {
        if (const auto known = m_fits.find(k); known != m_fits.end()) return known->second;
        m_quantizer.settings.palette.options.k = k;
        QuantizeFacts facts;
        IndexedImage image = m_quantizer.quantize(m_backend, m_original, facts, m_pacer);
        m_colors = facts.colors;
        m_latestColors = facts.clustering.centroids->count();
        EncodedImage file;
        try {
            file = encode(image, m_quantizer.format, m_original, 0, m_pacer);
        } catch (const TooDetailed&) {
            m_refusal = std::current_exception();
            return m_fits[k] = false;
        }
        m_smallest = std::min(m_smallest, {file.bytes.size(), image.palette.size()});
        if (file.bytes.size() <= m_limit && (!m_best || file.psnr > m_best->psnr))
            m_best = {std::move(image), std::move(facts), file.psnr};
        return m_fits[k] = file.bytes.size() <= m_limit;
    }

    IndexedImage best(QuantizeFacts& facts) {
        if (m_smallest.second == 0) std::rethrow_exception(m_refusal); // No file could be made at all.
        if (!m_best)
            throw NothingFits("Nothing fits in " + counted(m_limit, "byte") + ": the smallest result, with " +
                              counted(m_smallest.second, "colour") + ", has " + counted(m_smallest.first, "byte") +
                              ". Allow more, or shrink the image" +
                              (m_quantizer.settings.finish.dither == Dither::None ? "." : ", or turn dithering off."));
        m_best->facts.notes = facts.notes + m_best->facts.notes;
        facts = std::move(m_best->facts);
        return std::move(m_best->image);
    }

    ImageQuantizer m_quantizer;
    qint64 m_limit;
    Backend& m_backend;
    const LoadedImage& m_original;
    Pacer& m_pacer;
    std::map<int, bool> m_fits; ///< By k.
    std::optional<Result> m_best;
    std::exception_ptr m_refusal; ///< Why the latest result that could not be traced was refused.
    PointsInfo m_colors;          ///< Known after the first attempt.
    int m_latestColors = 0;
    std::pair<qint64, std::size_t> m_smallest{std::numeric_limits<qint64>::max(), 0}; ///< Its bytes and its colours.
};

} // namespace

IndexedImage bestWithinSize(ImageQuantizer quantizer, Backend& backend, const LoadedImage& original,
                            QuantizeFacts& facts, Pacer& pacer) {
    return SizeSearch(std::move(quantizer), backend, original, pacer).run(facts);
}

} // namespace lloyd
