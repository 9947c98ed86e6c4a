#include "app/cli/command_line.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace lloyd::cli {
namespace {

std::vector<Option> optionsOf(CommonOptions& common) {
    constexpr int mostThreads = 4096;
    return {
        {"--backend", "auto|cuda|cpu", "Where to compute (default auto: the GPU if there is one)",
         setChoice(common.backend, {"auto", "cuda", "cpu"})},
        {"--threads", "N", "The most CPU threads to use (default: one per core)",
         setWhole(common.threads, 0, mostThreads)},
        {"--seed", "N", "The seed of every random choice (default 0)", setWhole(common.seed, 0, UINT64_MAX)},
        {"--json", "", "Print one JSON object in place of the summary",
         [&](const std::string&) { common.json = true; }},
        {"--trace", "OUT.json", "Write where the time went, as a Chrome trace that Perfetto opens",
         setText(common.trace)},
    };
}

std::vector<Option> optionsOf(Chunking& chunking) {
    constexpr int mebibyteBits = 20;
    return {
        {"--streams", "N", "How many CUDA streams the chunks take turns on (default 4)",
         setWhole(chunking.streams, 1, Chunking::mostStreams)},
        {"--pageable", "", "Copy from ordinary memory in place of pinned, to see what that costs",
         [&](const std::string&) { chunking.pageable = true; }},
        {"--device-memory", "MIB",
         "The most GPU memory to use; more data than fits is streamed (default: most of what is free)",
         [&](const std::string& text) { chunking.deviceBytes = parseWhole(text, 1, 1 << 30) << mebibyteBits; }},
    };
}

void addOptions(CLI::App& app, const std::vector<Option>& options, const std::string& group) {
    for (const Option& option : options) {
        const auto set = [option](const std::string& text) {
            try {
                // Invalid UTF-8 would alter an output's name. Inputs are checked when opened, so a batch can go on.
                if (option.names.starts_with('-') && !QByteArrayView(text).isValidUtf8())
                    throw UsageError("must be valid UTF-8.");
                option.set(text);
            } catch (const UsageError& error) {
                throw UsageError(option.names.substr(0, option.names.find(',')) + " " + error.what());
            }
        };
        const auto setFlag = [set] { set({}); };
        const auto setEach = [set](const std::vector<std::string>& texts) { std::ranges::for_each(texts, set); };
        CLI::Option* added = nullptr;
        if (option.value.empty())
            added = app.add_flag_callback(option.names, setFlag, option.help);
        else if (option.repeats) // A named option takes one value each time, and leaves what follows to the positional.
            added = app.add_option_function<std::vector<std::string>>(option.names, setEach, option.help)
                        ->allow_extra_args(!option.names.starts_with('-'));
        else
            added = app.add_option_function<std::string>(option.names, set, option.help);
        added->type_name(option.value)->required(option.required)->group(group);
    }
}

} // namespace

Invocation parseCommandLine(int argc, const char* const* argv) {
    std::array commands{makeDevicesCommand(),  makeBlobsCommand(),   makeClusterCommand(), makeMapCommand(),
                        makeQuantizeCommand(), makePredictCommand(), makeSweepCommand(),   makeDistancesCommand(),
                        makeStreamsCommand(),  makeReplayCommand(),  makeBenchCommand()};
    Invocation invocation;
    CLI::App app("Cluster and map tables, and quantize images, on the GPU or the CPU.", "lloydscope-cli");
    app.get_formatter()->column_width(34);
    app.get_formatter()->label("SUBCOMMAND", "COMMAND");
    app.require_subcommand(0, 1);
    const auto addCommonOptions = [&](CLI::App& target) {
        const std::string group = "Options of every command";
        addOptions(target, optionsOf(invocation.common), group);
        target.set_help_flag("-h,--help", "Print this help")->group(group);
        target.set_version_flag("--version", "lloydscope-cli " LLOYD_VERSION, "Print the version")->group(group);
    };
    addCommonOptions(app);
    for (const auto& command : commands) {
        CLI::App* subcommand = app.add_subcommand(command->name(), command->summary())->group("Commands");
        addOptions(*subcommand, command->options(), "Options");
        if (command->movesData()) addOptions(*subcommand, optionsOf(invocation.common.chunking), "Data in chunks");
        addCommonOptions(*subcommand);
    }

    try {
        app.parse(argc, argv);
    } catch (const CLI::CallForVersion& version) {
        return {nullptr, {}, version.what() + std::string("\n")};
    } catch (const CLI::CallForHelp&) {
        return {nullptr, {}, app.help()};
    } catch (const CLI::ParseError& error) {
        throw UsageError(error.what() + std::string("."));
    }
    for (auto& command : commands)
        if (app.got_subcommand(command->name())) {
            invocation.command = std::move(command);
            return invocation;
        }
    throw UsageError("A command is needed, such as cluster or quantize.");
}

} // namespace lloyd::cli
