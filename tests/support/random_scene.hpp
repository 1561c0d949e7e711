#pragma once

#include <batchwork/batchwork.hpp>
#include <vector>

#include "support/pictures.hpp"

namespace test {

/// A seeded scene that uses every property of a node, over images of two tags and both filters.
class RandomScene {
public:
    struct Options {
        int nodes = 150;
        bool whole_pixels = false;  ///< Nothing is turned or scaled, except by flips.
        glm::ivec2 size{160, 120};
        bool groups = false;   ///< Nodes may be clipped, sorted by y, static or cached, and may be rectangles.
        bool figures = false;  ///< And every other figure, instances and materials, not all of which the painter knows.
    };

    RandomScene(unsigned seed, const Options& options);

    /// Makes one change of any kind to the scene.
    void edit();

    Random random;
    Images images;
    std::vector<Image> palette;
    Scene scene{images};
    View view;

private:
    NodeOptions random_options(bool under_root);
    Node random_node();
    void add_node();
    Node add_figure(Node parent, const NodeOptions& options);
    void edit_group(Node node);

    Options options_;
    std::vector<Node> nodes_;
    std::vector<Material> materials_;
    std::vector<Instances> bulks_;
};

}  // namespace test
