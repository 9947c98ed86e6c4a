#include "gui/tables/dialect_bar.h"

#include "gui/widgets/controls.h"

#include <QCheckBox>
#include <QComboBox>

namespace lloyd {
namespace {

/// The usual encodings. `showDialect` adds any other that is detected or that a scene names.
QStringList encodingNames() {
    return {"utf-8",        "utf-16le",     "utf-16be",     "windows-1250", "windows-1251", "windows-1252",
            "windows-1253", "windows-1254", "windows-1255", "windows-1256", "windows-1257", "macintosh",
            "iso-8859-2",   "koi8-r",       "ibm850",       "utf-32le",     "euc-jp",       "shift_jis",
            "gb18030",      "big5",         "euc-kr"};
}

} // namespace

DialectBar::DialectBar(TableOptions& options)
    : m_punctuation(new QWidget),
      m_delimiter(new QComboBox),
      m_decimal(new QComboBox),
      m_encoding(new QComboBox),
      m_quoting(new QComboBox),
      m_skipRows(makeSpinBox(0, 1'000'000)),
      m_headerLines(makeSpinBox(1, 100)),
      m_header(new QCheckBox("Header row")),
      m_keepTotals(new QCheckBox("Keep totals")) {
    const auto offer = [this]<typename Value>(QComboBox* box, const auto& choices, std::optional<Value>& option) {
        for (const auto& choice : choices)
            box->addItem(QString::fromUtf8(QByteArrayView(choice.label)), static_cast<int>(choice.value));
        // `activated` fires for the guessed value too, so choosing that makes it the user's own.
        connect(box, &QComboBox::activated, this, [this, box, &option] {
            option = static_cast<Value>(box->currentData().toInt());
            Q_EMIT changed();
        });
    };
    offer(m_delimiter, delimiterNames, options.delimiter);
    offer(m_decimal, decimalNames, options.decimal);
    offer(m_quoting, quotingNames, options.quoting);
    m_encoding->addItems(encodingNames());
    connect(m_encoding, &QComboBox::activated, this, [this, &options] {
        options.encoding = m_encoding->currentText().toStdString();
        Q_EMIT changed();
    });
    connect(m_headerLines, &QSpinBox::valueChanged, this, [this, &options](int lines) {
        options.subheaders = lines - 1;
        Q_EMIT changed();
    });
    m_keepTotals->setChecked(options.keepsTotals);
    connect(m_keepTotals, &QCheckBox::clicked, this, [this, &options](bool on) {
        options.keepsTotals = on;
        Q_EMIT changed();
    });
    connect(m_skipRows, &QSpinBox::valueChanged, this, [this, &options](int lines) {
        options.skipRows = lines;
        Q_EMIT changed();
    });
    connect(m_header, &QCheckBox::clicked, this, [this, &options](bool on) {
        options.header = on;
        Q_EMIT changed();
    });

    auto* row = new QHBoxLayout(m_punctuation);
    row->setContentsMargins({});
    addField(row, "Delimiter", m_delimiter, "What stands between the cells of a row.");
    addField(row, "Decimal mark", m_decimal, "What stands before a number's fraction. The other may mark thousands.");
    addField(row, "Quotes", m_quoting, "How a cell that holds the delimiter is enclosed.");
    addField(row, "Encoding", m_encoding, "Try another if letters look wrong.");
    row->addStretch(1);

    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins({});
    rows->addWidget(m_punctuation);
    row = new QHBoxLayout;
    rows->addLayout(row);
    addField(row, "Skip lines", m_skipRows, "How many lines, such as a title, stand above the table.");
    m_header->setToolTip("The first row holds the names of the columns.");
    m_header->setAccessibleName(m_header->text());
    row->addWidget(m_header);
    addField(row, "Header lines", m_headerLines, "How many lines the header has, with those of units and the like.");
    m_keepTotals->setToolTip("Cluster totals, subtotals and averages like any other row.");
    m_keepTotals->setAccessibleName(m_keepTotals->text());
    row->addWidget(m_keepTotals);
    row->addStretch(1);
}

void DialectBar::showPunctuation(bool shown) {
    m_punctuation->setVisible(shown);
}

void DialectBar::showDialect(const Dialect& dialect) {
    if (m_delimiter->findData(int{dialect.delimiter}) < 0) // A scene may name any punctuation.
        m_delimiter->addItem(QChar(dialect.delimiter), int{dialect.delimiter});
    m_delimiter->setCurrentIndex(m_delimiter->findData(int{dialect.delimiter}));
    m_decimal->setCurrentIndex(m_decimal->findData(int{dialect.decimal}));
    m_quoting->setCurrentIndex(m_quoting->findData(static_cast<int>(dialect.quoting)));
    const QString encoding = QString::fromStdString(dialect.encoding);
    if (m_encoding->findText(encoding) < 0) m_encoding->addItem(encoding);
    m_encoding->setCurrentText(encoding);
    const QSignalBlocker quiet(m_skipRows), quietLines(m_headerLines);
    showValue(m_headerLines, static_cast<int>(dialect.subheaders + 1));
    m_headerLines->setEnabled(dialect.header);
    showValue(m_skipRows, static_cast<int>(dialect.skipRows));
    m_header->setChecked(dialect.header);
}

} // namespace lloyd
