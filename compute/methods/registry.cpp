#include "compute/methods/registry.h"

#include "compute/methods/agglomerative/agglomerative.h"
#include "compute/methods/dbscan/dbscan.h"
#include "compute/methods/gmm/gmm.h"
#include "compute/methods/hdbscan/hdbscan.h"
#include "compute/methods/kmeans/kmeans.h"

namespace lloyd {
namespace {

std::vector<const Method*>& list() {
    static std::vector<const Method*> all{
        &kMeans(), &gaussianMixture(), &dbscanMethod(), &hdbscanMethod(), &agglomerativeClustering(),
    };
    return all;
}

} // namespace

const std::vector<const Method*>& methods() {
    return list();
}

ExtraMethod::ExtraMethod(const Method& method) {
    list().push_back(&method);
}

ExtraMethod::~ExtraMethod() {
    list().pop_back();
}

} // namespace lloyd
