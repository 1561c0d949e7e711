// The renderer inside someone else's program.
#include "support/gl_test.hpp"
#include "support/random_scene.hpp"

namespace test {
namespace {

class Guest : public GlTest {
protected:
    std::vector<GLint> state() const {
        std::vector<GLint> values;
        for (const GLenum name : {GL_CULL_FACE,
                                  GL_DEPTH_TEST,
                                  GL_SCISSOR_TEST,
                                  GL_BLEND,
                                  GL_STENCIL_TEST,
                                  GL_RASTERIZER_DISCARD,
                                  GL_BLEND_SRC_RGB,
                                  GL_BLEND_DST_ALPHA,
                                  GL_BLEND_EQUATION_RGB,
                                  GL_VIEWPORT,
                                  GL_SCISSOR_BOX,
                                  GL_COLOR_WRITEMASK,
                                  GL_COLOR_CLEAR_VALUE,
                                  GL_POLYGON_MODE,
                                  GL_UNPACK_ALIGNMENT,
                                  GL_UNPACK_ROW_LENGTH,
                                  GL_PACK_ROW_LENGTH,
                                  GL_PIXEL_UNPACK_BUFFER_BINDING,
                                  GL_PIXEL_PACK_BUFFER_BINDING,
                                  GL_ARRAY_BUFFER_BINDING,
                                  GL_COPY_WRITE_BUFFER,
                                  GL_VERTEX_ARRAY_BINDING,
                                  GL_CURRENT_PROGRAM,
                                  GL_ACTIVE_TEXTURE,
                                  GL_SAMPLER_BINDING,
                                  GL_TEXTURE_BINDING_2D,
                                  GL_TEXTURE_BINDING_2D_ARRAY,
                                  GL_DRAW_FRAMEBUFFER_BINDING,
                                  GL_READ_FRAMEBUFFER_BINDING,
                                  GL_RENDERBUFFER_BINDING}) {
            values.resize(values.size() + 4);
            gl.GetIntegerv(name, &values[values.size() - 4]);
        }
        return values;
    }

    RandomScene made{3, {}};
};

TEST_F(Guest, DrawsRightlyWhateverTheHostLeftAndPutsItBack) {
    const Bitmap expected = Renderer{counting_loader}.snapshot(made.scene, made.view);
    for (const GLenum capability :
         {GL_CULL_FACE, GL_DEPTH_TEST, GL_SCISSOR_TEST, GL_STENCIL_TEST, GL_RASTERIZER_DISCARD, GL_CLIP_DISTANCE0}) {
        gl.Enable(capability);
    }
    gl.Scissor(1, 2, 3, 4);
    gl.Viewport(5, 6, 7, 8);
    gl.BlendEquation(GL_MIN);
    gl.BlendFunc(GL_SRC_ALPHA, GL_DST_ALPHA);
    gl.ColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_TRUE);
    gl.ClearColor(1, 0, 1, 0);
    gl.PolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    gl.PixelStorei(GL_UNPACK_ALIGNMENT, 8);
    gl.PixelStorei(GL_UNPACK_ROW_LENGTH, 77);
    gl.PixelStorei(GL_PACK_ROW_LENGTH, 33);
    const GlBuffer buffer{gl};
    for (const GLenum target : {GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_PACK_BUFFER, GL_ARRAY_BUFFER, GL_COPY_WRITE_BUFFER}) {
        gl.BindBuffer(target, buffer);
    }
    const GlObject<&Gl::GenSamplers, &Gl::DeleteSamplers> sampler{gl};
    const GlTexture texture{gl};
    const GlVertexArray vertex_array{gl};
    gl.BindVertexArray(vertex_array);
    gl.ActiveTexture(GL_TEXTURE0 + unit::first_page);
    gl.BindTexture(GL_TEXTURE_2D_ARRAY, texture);
    gl.BindSampler(unit::first_page, sampler);

    const std::vector<GLint> before = state();
    EXPECT_TRUE(same_picture(renderer.snapshot(made.scene, made.view), expected));
    EXPECT_EQ(state(), before);
    renderer.render(made.scene, made.view);
    // A window may settle a pixel centre that lies on an edge the other way.
    EXPECT_TRUE(same_picture(renderer.read_pixels(made.view.size), expected, 0, 0.999));
    EXPECT_EQ(state(), before);
}

TEST_F(Guest, DrawsOverWhatIsThereWhenTheViewHasNoBackground) {
    Scene scene{images};
    renderer.render(scene, {.size = {8, 8}, .background = blue});
    scene.add_sprite(scene.root(), images.add({{4, 8}, red}));
    renderer.render(scene, {.size = {8, 8}, .background = std::nullopt});
    const Bitmap picture = renderer.read_pixels({8, 8});
    EXPECT_EQ(count_of(picture, red), 32);
    EXPECT_EQ(count_of(picture, blue), 32);
}

TEST_F(Guest, TheSameSceneDrawsAlikeInContextsMadeAnew) {
    const Bitmap expected = draw(made.scene, made.view);
    for (int i = 0; i < 2; ++i) {
        const support::HeadlessContext another;
        EXPECT_TRUE(same_picture(Renderer{counting_loader}.snapshot(made.scene, made.view), expected));
    }
    context.make_current();
}

TEST_F(Guest, TwoRenderersShareAChangingScene) {
    Renderer second{plain_loader};
    for (int frame = 0; frame < 20; ++frame) {
        made.edit();
        made.images.replace(made.random.pick(made.palette), random_bitmap(made.random, {9, 9 + frame}));
        ASSERT_TRUE(same_picture(draw(made.scene, made.view), second.snapshot(made.scene, made.view)));
    }
}

TEST_F(Guest, ADoublePixelRatioShowsTheSameLogicalArea) {
    Scene scene{images};
    scene.add_sprite(scene.root(), images.add({{10, 10}, red}), {.position = {5, 5}});
    const Bitmap picture = draw(scene, {.size = {80, 80}, .pixel_ratio = 2});
    EXPECT_EQ(count_of(picture, red), 400);
    EXPECT_EQ(picture.at(10, 10), red);
    EXPECT_EQ(picture.at(29, 29), red);
}

TEST(NoContext, IsAnErrorThatSaysSo) {
    EXPECT_THROW(Renderer{support::HeadlessContext::loader()}, DeviceError);
}

}  // namespace
}  // namespace test
