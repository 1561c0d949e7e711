#pragma once

#include "formats/scene_file/scene_materials.hpp"

namespace batchwork {

/// Reads the "nodes" of a scene file's screens.
struct NodeReader {
    const std::filesystem::path& folder;
    DocumentReader& reading;
    const MaterialLibrary& materials;

    void add(const Json& node, Scene& scene, Node parent, int depth = 1) const;

private:
    NodeOptions options_of(const Json& node) const;
    Node add_alone(const Json& node, Scene& scene, Node parent) const;
    Instances instances_of(const Json& node) const;
};

}  // namespace batchwork
