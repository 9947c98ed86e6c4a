#include "app/cli/table_input.h"

#include "app/tables/table_reader.h"
#include "compute/core/limits.h"

namespace lloyd::cli {
namespace {

template <typename T>
Setter setNamed(std::optional<T>& target, std::optional<T> (*named)(std::string_view), const std::string& choices) {
    return [&target, named, choices](const std::string& text) {
        target = named(text);
        if (!target) throw UsageError("must be " + choices + ", not \"" + text + "\".");
    };
}

} // namespace

std::vector<Option> TableInput::before(const std::vector<Option>& own, Columns columns) {
    std::vector<Option> all{{"TABLE", "FILE", "Delimited text or a .npy array", setText(m_path), true}};
    if (columns == Columns::Chosen)
        all.insert(all.end(),
                   {{"--columns", "A,B,..", "The columns to use, by name or number from 1 (default: all numeric)",
                     [this](const std::string& text) { m_options.columns = splitList(text); }},
                    {"--standardize", "", "Give every column a mean of 0 and a standard deviation of 1",
                     [this](const std::string&) { m_options.standardize = true; }}});
    all.insert(all.end(), own.begin(), own.end());
    all.insert(
        all.end(),
        {{"--delimiter", "MARK", "comma, semicolon, tab, pipe, space, or the mark itself (default: guessed)",
          setNamed(m_options.delimiter, delimiterNamed, "comma, semicolon, tab, pipe, space or one punctuation mark")},
         {"--decimal", "point|comma", "The decimal mark (default: guessed)",
          setNamed(m_options.decimal, decimalNamed, "point or comma")},
         {"--encoding", "NAME", "utf-8, windows-1252, utf-16le or utf-16be (default: guessed)",
          setNamed(m_options.encoding, encodingNamed, "utf-8, windows-1252, utf-16le, utf-16be, utf-32le or utf-32be")},
         {"--header", "", "The first row names the columns (default: guessed)", setHeader(true)},
         {"--no-header", "", "The first row is data", setHeader(false)},
         {"--skip-rows", "N", "The lines to pass over at the top of the file (default: guessed)",
          [this](const std::string& text) { m_options.skipRows = parseWhole(text, 0, maxRows); }}});
    return all;
}

Table TableInput::read(Session& session, Cells cells) const {
    session.begin("Reading");
    Table table = readTable(QString::fromStdString(m_path), m_options, session.pacer());
    session.note(table.notes);
    if (cells == Cells::Free) table.cells = nullptr;
    return table;
}

TableInput::Loaded TableInput::load(Session& session, Cells cells) const {
    Stopwatch watch(session.pacer());
    Loaded input{nullptr, read(session, cells), watch.lap()};
    session.begin();
    input.dataset = std::make_shared<const Dataset>(input.table.source, session.pacer());
    input.table.source.read = nullptr;
    session.note(input.dataset->notes());
    return input;
}

Setter TableInput::setHeader(bool header) {
    return [this, header](const std::string&) {
        if (m_options.header == !header)
            throw UsageError(std::string("cannot go with ") + (header ? "--no-header." : "--header."));
        m_options.header = header;
    };
}

} // namespace lloyd::cli
