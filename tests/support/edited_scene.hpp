#pragma once

#include <batchwork/batchwork.hpp>
#include <vector>

#include "support/pictures.hpp"

namespace test {

/// A seeded scene that takes random edits of every kind, and can be built anew as it stands.
class EditedScene {
public:
    enum class Motion : std::uint8_t {
        whole_pixels,  ///< Nothing is rotated, and scales are whole.
        eighths,       ///< Likewise, but places are in eighths of a pixel. Single precision still holds them exactly.
        free,
    };

    /// The world is `screens` views wide and as many high.
    EditedScene(unsigned seed, Motion motion, int screens = 1);

    /// Adds a group of `children` nodes all over the world. It is edited like any other, but never removed.
    Node add_crowd(Node parent, int children, const NodeOptions& options = {});
    /// Adds nodes all over the world. Most are sprites, and some have a few nodes below them.
    void populate(Node parent, int children);
    void add_inset();
    /// Adds an endless tile layer, whose cells are edited from then on.
    void add_endless_layer(Node parent);

    /// Makes one change of any kind, most often to a node that is in view.
    void edit();
    /// Moves a node by a few pixels.
    void nudge(Node node);
    void move_camera();
    /// Moves animations on, and soon shows again a crowd or a layer that was hidden.
    void advance();

    /// A node in view, if a search among `candidates` finds one, and else any of them.
    Node pick_in_view(const std::vector<Node>& candidates);
    /// Waits for the tiles in view, and draws a canvas that has lived as long as the scene into the render target.
    void prepare(Renderer& renderer);
    /// A new scene that has had no edits, and shows what this one should. It prepares it for `renderer` likewise, with
    /// a new canvas.
    Scene rebuilt(Renderer& renderer) const;

    Random random;
    Images images;
    Scene scene{images};
    View view{.size = {128, 96}};

private:
    /// Reading `Instances` would mark them as changed, so their values are kept here too.
    struct Bulk {
        struct Row {
            Image image;
            glm::vec2 position{0, 0};
            float rotation = 0;
            glm::vec2 scale{1, 1};
            Color color{};
        };

        Node node;
        Instances instances;
        Image first_image;
        std::vector<Row> rows;
    };

    struct CanvasCall {
        Image image;  ///< With none, it is a rectangle.
        glm::vec2 position;
        DrawOptions options;
    };

    struct EndlessLayer {
        Node node;
        TileLayer layer;
        std::vector<std::pair<glm::ivec2, Tile>> edits;
    };

    /// Whether the arithmetic is exact, so that a tie falls the same way however the scene has been stored.
    bool exact() const { return motion_ != Motion::free; }
    bool is_crowd(Node node) const;
    bool is_within(Node node, Node ancestor) const;
    glm::vec2 point(glm::vec2 low, glm::vec2 high);
    glm::vec2 place_under(Node parent);
    Bitmap any_bitmap();
    Image add_image();
    std::string any_words();
    Figure any_figure();
    NodeOptions any_options(Node parent);
    NodeOptions crowd_options();
    Node any_node();
    Node any_parent();

    Node add_node(Node parent, const NodeOptions& options);
    void set_option(Node node, const NodeOptions& options);
    void edit_content(Node node);
    void edit_tree(Node node);
    void edit_crowd(Node crowd);
    void edit_instances(Bulk& bulk);
    void edit_images();
    void edit_view();
    void edit_canvas();
    void edit_tiles();
    void draw_canvas(Renderer& renderer, Canvas& canvas) const;
    TileLayer new_layer() const;
    void forget_instances(Node node);

    Node add_copy(Scene& copy, Node parent, Node node, std::vector<TileLayer>& layers) const;
    void copy_children(Scene& copy, Node parent, Node node, std::vector<TileLayer>& layers) const;

    Motion motion_;
    glm::vec2 world_;
    Font font_;
    std::vector<Image> palette_;
    std::vector<Material> materials_;
    std::vector<Node> crowds_{scene.root()};
    std::vector<Node> nodes_;
    std::vector<Bulk> bulks_;
    Image target_ = images.add_target({12, 12});
    bool target_is_outdated_ = true;
    Canvas canvas_{images};
    std::vector<CanvasCall> canvas_calls_;
    TileSet tiles_{images};
    std::vector<EndlessLayer> endless_layers_;
};

}  // namespace test
