#include "app/cli/table_input.h"

#include "app/tables/table_reader.h"

namespace lloyd::cli {

std::vector<Option> TableInput::before(const std::vector<Option>& own) {
    std::vector<Option> all{{"TABLE", "FILE", "Delimited text or a .npy array", setText(m_path), true},
                            {"--columns", "A,B,..",
                             "The columns to use, by name or number from 1 (default: all numeric)",
                             [this](const std::string& text) { m_options.columns = splitList(text); }}};
    all.insert(all.end(), own.begin(), own.end());
    return all;
}

TableInput::Loaded TableInput::load(Session& session) const {
    session.begin("Reading");
    Stopwatch watch(session.pacer());
    const Table table = readTable(QString::fromStdString(m_path), m_options, session.pacer());
    Loaded input{nullptr, table.source.columnNames, watch.lap()};
    session.note(table.notes);
    session.begin();
    input.dataset = std::make_shared<const Dataset>(table.source, session.pacer());
    session.note(input.dataset->notes());
    return input;
}

} // namespace lloyd::cli
