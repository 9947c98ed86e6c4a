#pragma once

#include <QObject>

namespace lloyd {

/// How a run is shown. None of it changes a result.
struct Display {
    bool cells = true;
    bool trails = true;
    bool trueComponents = false; ///< Colours blobs' points by the blob they were drawn from.
    bool labelMap = false;       ///< Gives an image's clusters false colours that are easy to tell apart.
};

/// The `Display` that all of a window's views share.
class DisplayModel : public QObject {
    Q_OBJECT
public:
    const Display& value() const { return m_value; }

    void set(bool Display::* option, bool on) {
        m_value.*option = on;
        Q_EMIT changed();
    }

Q_SIGNALS:
    void changed();

private:
    Display m_value;
};

} // namespace lloyd
