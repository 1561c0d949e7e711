// A small game in each engine. `art` is {loose: {name: url}}, or {folder, format, manifest} for an export.
const view = { width: 800, height: 600 };

let drawCalls = 0;
for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
  for (const name of ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced']) {
    const draw = prototype[name];
    if (!draw) continue;
    prototype[name] = function (...parameters) {
      ++drawCalls;
      return draw.apply(this, parameters);
    };
  }
  // As many as most devices have. The software renderer may have more.
  const { getParameter } = prototype;
  prototype.getParameter = function (name) {
    return name === this.MAX_TEXTURE_IMAGE_UNITS ? 16 : getParameter.call(this, name);
  };
}

async function startPixi(art) {
  const app = new PIXI.Application();
  await app.init({ ...view, preference: 'webgl', background: '#345', autoStart: false, preserveDrawingBuffer: true });
  await PIXI.Assets.load(
    art.loose ? Object.entries(art.loose).map(([alias, src]) => ({ alias, src })) : `${art.folder}/atlas-0.json`,
  );
  return {
    game: app,
    draw(sprites) {
      app.stage.removeChildren();
      for (const { name, x, y, flip, add } of sprites) {
        const texture = PIXI.Assets.get(name);
        const scale = { x: flip[0] ? -1 : 1, y: flip[1] ? -1 : 1 };
        app.stage.addChild(new PIXI.Sprite({ texture, x, y, scale, blendMode: add ? 'add' : 'normal' }));
      }
      drawCalls = 0;
      app.render();
      return drawCalls;
    },
  };
}

async function startPhaser(art) {
  let textureOf;
  function preload() {
    if (art.loose) {
      Object.entries(art.loose).forEach(([key, url]) => this.load.image(key, url));
      textureOf = (name) => [name];
    } else if (art.format === 'phaser') {
      this.load.multiatlas('atlas', `${art.folder}/atlas.json`, art.folder);
      textureOf = (name) => ['atlas', name];
    } else {
      const { pages } = art.manifest;
      pages.forEach(({ image, descriptor }) =>
        this.load.atlas(image, `${art.folder}/${image}`, `${art.folder}/${descriptor}`),
      );
      const keys = new Map(pages.flatMap((page) => page.cells.map((cell) => [cell.image, page.image])));
      textureOf = (name) => [keys.get(name), name];
    }
  }
  const scene = await new Promise((resolve) => {
    function create() {
      resolve(this);
    }
    const options = { type: Phaser.WEBGL, backgroundColor: '#334455', preserveDrawingBuffer: true, banner: false };
    new Phaser.Game({ ...view, ...options, audio: { noAudio: true }, scene: { preload, create } });
  });
  const { game } = scene;
  game.loop.sleep();
  return {
    game,
    draw(sprites) {
      scene.children.removeAll();
      for (const { name, x, y, flip, add } of sprites) {
        const image = scene.add.image(x, y, ...textureOf(name)).setOrigin(0);
        image.setScale(flip[0] ? -1 : 1, flip[1] ? -1 : 1).setBlendMode(add ? 'ADD' : 'NORMAL');
      }
      drawCalls = 0;
      game.step(performance.now(), 16);
      return drawCalls;
    },
  };
}

// Shows each screen, and gives what the engine did and the ledger that the recorder made of it.
globalThis.play = async ({ art, screens }) => {
  const { game, draw } = await (globalThis.PIXI ? startPixi(art) : startPhaser(art));
  const ledger = globalThis.recordLedger(game);
  const shown = {};
  for (const [id, sprites] of Object.entries(screens)) {
    const draws = draw(sprites);
    const context = new OffscreenCanvas(view.width, view.height).getContext('2d');
    context.drawImage(game.canvas, 0, 0);
    shown[id] = { draws, pixels: new Uint8Array(context.getImageData(0, 0, view.width, view.height).data.buffer) };
    ledger.screen(id);
  }
  return { shown, ledger: JSON.stringify(ledger), version: globalThis.PIXI?.VERSION ?? Phaser.VERSION };
};
