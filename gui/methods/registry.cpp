#include "gui/methods/registry.h"

#include "gui/methods/agglomerative/agglomerative_view.h"
#include "gui/methods/dbscan/dbscan_view.h"
#include "gui/methods/gmm/mixture_view.h"
#include "gui/methods/hdbscan/hdbscan_view.h"
#include "gui/methods/kmeans/kmeans_view.h"

#include <map>

namespace lloyd {

const MethodView& methodViewOf(const Run& run) {
    static const std::map<std::string, std::shared_ptr<const MethodView>> views{
        {"kmeans", std::make_shared<KMeansView>()},
        {"gmm", std::make_shared<MixtureView>()},
        {"dbscan", std::make_shared<DbscanView>()},
        {"hdbscan", std::make_shared<HdbscanView>()},
        {"agglomerative", std::make_shared<AgglomerativeView>()},
    };
    static const MethodView plain;
    const auto found = views.find(run.settings.method().id);
    return found == views.end() ? plain : *found->second;
}

} // namespace lloyd
