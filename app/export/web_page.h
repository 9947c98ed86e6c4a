#pragma once

#include "app/export/vector_picture.h"
#include "app/scenes/scene.h"

#include <QHash>
#include <QJsonArray>

#include <array>
#include <map>

namespace lloyd {

/// Collects pictures of a run's frames, in any order, and makes the page that plays them: see docs/sharing.md. Marks
/// that pictures have in common are stored once. The player is in resources/page/.
class WebPage {
public:
    static constexpr qsizetype mostBytes = 5'000'000;

    /// Each frame is recorded twice, so that its type is legible on any screen.
    enum Layout { Wide, Narrow };

    struct Step {
        int index = 0;
        QString position, caption;
        bool gliding =
            false; ///< Whether the picture is the next one on the way into the frame, and not the frame's own.
    };

    /// `contents` says what the page holds.
    WebPage(Lesson lesson, QString contents, int framesInRun);

    /// Adds a picture, unless it would take the page past `mostBytes`, which makes the page `full`. The first frame
    /// that is added is kept whatever its size.
    void add(const Step& step, Layout layout, const VectorPicture& picture, Pacer& pacer);
    bool full() const { return m_full; }

    /// Returns a sentence on the frames that are left out, or an empty string if there are none.
    QString omissions() const;
    QByteArray html() const;

private:
    struct Recorded {
        int position = 0, caption = 0;
        std::array<std::optional<int>, 2> pictures = {};
        std::array<QJsonArray, 2> glides = {};
    };

    // Each of these stores a part, unless it is stored already, and returns its number.
    int partFor(const QJsonValue& value);
    int styleOf(const Mark& mark, bool withFill);
    int discsOf(std::span<const Mark> circles);
    int shapeOf(const Mark& mark, Pacer& pacer);
    int bitmapOf(const QImage& image, Pacer& pacer);
    int pictureOf(const VectorPicture& picture, Pacer& pacer);

    QJsonArray completeFrames() const;

    Lesson m_lesson;
    QString m_contents;
    int m_framesInRun;
    QByteArrayList m_parts; ///< Each is JSON, and refers to earlier parts by their numbers.
    QHash<QByteArray, int> m_numbers;
    QHash<std::size_t, int> m_bitmaps; ///< By the hash of their pixels.
    std::map<int, Recorded> m_frames;
    qsizetype m_bytes = 0; ///< No less than the size of the file.
    bool m_full = false;
};

} // namespace lloyd
