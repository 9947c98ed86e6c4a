#include "app/cli/command.h"

#include "compute/open_backend.h"

namespace lloyd::cli {
namespace {

class DevicesCommand : public Command {
public:
    std::string name() const override { return "devices"; }
    std::string summary() const override { return "List the GPU and the CPU, or say why there is no GPU"; }
    std::vector<Option> options() override { return {}; }
    bool movesData() const override { return false; }

    Report run(Context& context) override {
        context.openTrace({});
        context.begin("Looking for devices");
        const OpenedBackend best = openBackend(BackendChoice::Auto);
        const OpenedBackend cpu = openBackend(BackendChoice::Cpu);
        const std::string selected = context.backend().name();

        QJsonArray devices;
        TextRows rows;
        const auto add = [&](const Backend& backend) {
            devices.append(QJsonObject{{"backend", QString::fromStdString(backend.name())},
                                       {"available", true},
                                       {"device", QString::fromStdString(backend.deviceName())},
                                       {"details", QString::fromStdString(backend.details())}});
            rows.push_back({backend.name(), backend.deviceName() + " (" + backend.details() + ")" +
                                                (backend.name() == selected ? ", selected" : "")});
        };
        if (best.whyNoGpu.empty()) {
            add(*best.backend);
        } else {
            devices.append(QJsonObject{
                {"backend", "cuda"}, {"available", false}, {"reason", QString::fromStdString(best.whyNoGpu)}});
            rows.push_back({"cuda", "Not available. " + best.whyNoGpu});
        }
        add(*cpu.backend);
        return {{{"backend", QString::fromStdString(selected)}, {"devices", devices}}, aligned(rows, 2)};
    }
};

} // namespace

std::unique_ptr<Command> makeDevicesCommand() {
    return std::make_unique<DevicesCommand>();
}

} // namespace lloyd::cli
