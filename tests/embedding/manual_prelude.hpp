// What the manual's examples take for granted. An example may declare any of these names again.
#pragma once

#include <GLFW/glfw3.h>
#include <SDL.h>
#include <imgui.h>
#include <imgui_impl_opengl3.h>

#include <batchwork/batchwork.hpp>
#include <batchwork/overlay.hpp>
#include <cstdio>
#include <future>

using namespace batchwork;

extern GlLoader loader;
extern Renderer renderer;
extern Images images;
extern Image image, other_image, hero;
extern Font font;
extern Scene scene, other_scene;
extern Node node;
extern View view;
extern Document document;
extern Sheet sheet;
extern TileSet tiles;
extern Tile grass, water;
extern glm::vec2 mouse, feet;

double height_at(auto... /*where*/) {
    return 0;
}

void draw_water(const auto& /*to_clip*/, const auto& /*color*/) {}
