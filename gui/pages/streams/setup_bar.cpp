#include "gui/pages/streams/setup_bar.h"

#include "compute/backend/backend.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLabel>

#include <algorithm>
#include <array>

namespace lloyd {
namespace {

struct Field {
    QString name, toolTip;
    QStringList choices;
};

QStringList numbersUpTo(int most) {
    QStringList numbers;
    for (int number = 1; number <= most; ++number) numbers << QString::number(number);
    return numbers;
}

/// For each field, the index of its choice.
using Choices = std::array<int, 6>;

std::array<Field, 6> fields() {
    return {
        {{"Job", "What is computed.", {"k-means pass", "Distance matrix", "Matrix product"}},
         {"Streams", "Chunks are dealt to the streams in turn.", numbersUpTo(Chunking::mostStreams)},
         {"Chunks", "How many pieces the job is cut into.", numbersUpTo(StreamsSetup::mostChunks)},
         {"Memory", "Where the host keeps the input and the result.", {"Pinned", "Pageable"}},
         {"Issue",
          "One chunk's upload, kernel and download after another's; or all uploads, all kernels, all downloads.",
          {"Chunk by chunk", "Stage by stage"}},
         {"Default stream",
          "The classic mistake: the streams are blocking ones, and a call on the default stream follows each kernel.",
          {"Not used", "Called between"}}}};
}

Choices choicesOf(const StreamsSetup& setup) {
    return {static_cast<int>(setup.job),
            setup.issuing.streams - 1,
            setup.chunks - 1,
            setup.pinned ? 0 : 1,
            static_cast<int>(setup.issuing.order),
            setup.issuing.defaultStreamCall ? 1 : 0};
}

StreamsSetup setupOf(const Choices& choices) {
    const auto [job, streams, chunks, memory, order, mistake] = choices;
    return {static_cast<StreamsJob>(job),
            chunks + 1,
            memory == 0,
            {streams + 1, static_cast<IssueOrder>(order), mistake == 1}};
}

/// Returns how many choices differ, and their total distance to break ties.
std::pair<int, int> differenceOf(const Choices& first, const Choices& second) {
    std::pair<int, int> difference;
    for (std::size_t field = 0; field < first.size(); ++field) {
        difference.first += first[field] != second[field] ? 1 : 0;
        difference.second += std::abs(first[field] - second[field]);
    }
    return difference;
}

} // namespace

SetupBar::SetupBar() {
    constexpr int perRow = 3;
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(5);
    for (const Field& field : fields()) {
        const int index = static_cast<int>(m_boxes.size());
        QComboBox* box = m_boxes.emplace_back(new QComboBox);
        for (const QString& choice : field.choices) box->addItem(choice, box->count());
        box->setAccessibleName(field.name);
        auto* caption = new QLabel(field.name);
        caption->setContentsMargins(index % perRow == 0 ? 0 : 8, 0, 0, 0);
        for (QWidget* widget : QList<QWidget*>{caption, box}) widget->setToolTip(field.toolTip);
        grid->addWidget(caption, index / perRow, 2 * (index % perRow));
        grid->addWidget(box, index / perRow, 2 * (index % perRow) + 1);
        connect(box, &QComboBox::activated, this, [this, index, box] { choose(index, box->currentData().toInt()); });
    }
    grid->setColumnStretch(2 * perRow, 1);
    showSetup({});
}

void SetupBar::showSetup(const StreamsSetup& setup) {
    m_setup = setup;
    const Choices choices = choicesOf(setup);
    for (std::size_t field = 0; field < choices.size(); ++field)
        m_boxes[field]->setCurrentIndex(m_boxes[field]->findData(choices[field]));
}

void SetupBar::limitTo(std::vector<StreamsSetup> setups) {
    m_available = std::move(setups);
    for (std::size_t field = 0; field < m_boxes.size(); ++field) {
        QComboBox* box = m_boxes[field];
        for (int item = box->count() - 1; item >= 0; --item) {
            const auto has = [&](const StreamsSetup& setup) { return choicesOf(setup)[field] == box->itemData(item); };
            if (std::ranges::none_of(m_available, has)) box->removeItem(item);
        }
    }
    choose(0, choicesOf(m_setup)[0]);
}

void SetupBar::choose(std::size_t field, int value) {
    Choices wanted = choicesOf(m_setup);
    wanted[field] = value;
    const auto remoteness = [&](const StreamsSetup& setup) {
        const Choices choices = choicesOf(setup);
        return std::pair(choices[field] != value, differenceOf(choices, wanted));
    };
    showSetup(m_available.empty() ? setupOf(wanted) : std::ranges::min(m_available, {}, remoteness));
    Q_EMIT chosen();
}

} // namespace lloyd
