#include "old_manual/named_files.hpp"

#include "support/made_fonts.hpp"

namespace test {

NamedFiles::NamedFiles() {
    write("art/hero.png", Bitmap{{32, 16}, {255, 0, 0}});
    write("art/coin.png", Bitmap{{48, 16}, {255, 255, 0}});
    write("art/grass.png", Bitmap{{16, 16}, {0, 255, 0}});
    write("art/props/lamp.png", Bitmap{{8, 8}, {255, 255, 255}});
    write("art/hero.json", R"({"frames": [
        {"filename": "idle.png", "frame": {"x": 0, "y": 0, "w": 16, "h": 16}, "duration": 100},
        {"filename": "step.png", "frame": {"x": 16, "y": 0, "w": 16, "h": 16}, "duration": 100}],
        "meta": {"image": "hero.png", "frameTags": [{"name": "walk", "from": 0, "to": 1}]}})");
    write("art/pond.json", R"({"frames": [
        {"filename": "wave", "frame": {"x": 0, "y": 0, "w": 16, "h": 16}, "duration": 100}],
        "meta": {"image": "coin.png", "frameTags": [{"name": "water", "from": 0, "to": 0}]}})");
    write("NotoSans.ttf", square_truetype());
    write("fonts/body.ttf", square_truetype());
    write("shaders/dissolve.frag", R"(uniform float amount = 0.5;
        uniform vec4 edge = vec4(1.0, 0.6, 0.1, 1.0);
        uniform sampler2D noise;
        vec4 shade(vec2 uv) {
            vec4 color = texture(image, uv);
            float left = texture(noise, uv).r - amount;
            return left < 0.0 ? vec4(0.0) : left < 0.05 ? edge * color.a : color;
        })");
    write("shaders/sepia.frag", "vec4 shade(vec2 uv) { return texture(image, uv).rrga; }");
    write("maps/tiles.png", Bitmap{{128, 64}, {0, 0, 255}});
    write("maps/town.tmx", R"(<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="town" tilewidth="16" tileheight="16" tilecount="32" columns="8">
          <image source="tiles.png" width="128" height="64"/>
          <tile id="1"><properties><property name="solid" type="bool" value="true"/></properties></tile>
        </tileset>
        <layer name="ground" width="2" height="1"><data encoding="csv">1,1</data></layer>
        <group name="town"><layer name="walls" width="2" height="1"><data encoding="csv">2,0</data></layer></group>
        <objectgroup name="places"><object id="1" name="start" x="100" y="40"/></objectgroup></map>)");
    std::filesystem::create_directory_symlink(source_dir / "assets", *this / "assets");
    std::filesystem::current_path(*this / ".");
}

NamedFiles::~NamedFiles() {
    std::error_code ignored;
    std::filesystem::current_path(previous_, ignored);
}

}  // namespace test
