// Records a Batchwork ledger from a running PixiJS 8 or Phaser 3 or 4 game. Paste it into the console, then:
//
//   const ledger = recordLedger(app);  // a PIXI.Application or a Phaser.Game
//   ledger.screen('shop');             // on each screen; a second argument says how often it shows
//   ledger.save();                     // downloads ledger.json, pictures and all
globalThis.recordLedger = (game, pixiAssets = globalThis.PIXI?.Assets) => {
  // An engine gives `loaded()`, its textures; `drawn()`, the last frame's [texture, blend] in order; and
  // `describe(texture)`: names to choose from, and where its pixels are.
  const pixi = () => {
    const aliases = new Map(); // The shortest of each texture: its URL is one too.
    const walk = (node) =>
      node.visible && node.renderable && !node.culled
        ? [...(node.texture ? [[node.texture, node.groupBlendMode]] : []), ...node.children.flatMap(walk)]
        : [];
    return {
      loaded() {
        for (const [alias, asset] of pixiAssets?.cache._cache ?? []) {
          if (asset?.isTexture && alias.length < (aliases.get(asset)?.length ?? Infinity)) aliases.set(asset, alias);
        }
        return [...aliases.keys()];
      },
      drawn: () => walk(game.stage),
      describe(texture) {
        const { source, frame, orig, trim, rotate, label, defaultAnchor: anchor, defaultBorders: sides } = texture;
        const inPixels = (...numbers) => numbers.map((number) => Math.round(number * source.resolution));
        return {
          names: [(aliases.get(texture) ?? label ?? source.label).replace(`${location.origin}/`, '')],
          picture: source.resource,
          rect: inPixels(frame.x, frame.y, frame.width, frame.height),
          offset: inPixels(trim?.x ?? 0, trim?.y ?? 0),
          size: inPixels(orig.width, orig.height),
          turned: rotate === 2,
          pivot: anchor && [anchor.x, anchor.y],
          borders: sides && inPixels(sides.left, sides.top, sides.right, sides.bottom),
        };
      },
    };
  };

  const phaser = () => {
    const blendOf = (object) =>
      object.parentContainer && object.parentContainer.blendMode !== -1
        ? blendOf(object.parentContainer)
        : ['normal', 'add', 'multiply', 'screen'][object.blendMode];
    const framesOf = (texture) =>
      (texture.frameTotal > 1 ? texture.getFrameNames() : ['__BASE']).map((name) => texture.get(name));
    return {
      loaded: () =>
        game.textures.getTextureKeys().flatMap((key) => (key.startsWith('__') ? [] : framesOf(game.textures.get(key)))),
      drawn: () =>
        game.scene
          .getScenes(false)
          .filter((scene) => scene.sys.settings.visible && (scene.sys.isActive() || scene.sys.isPaused()))
          .flatMap((scene) => scene.cameras.cameras.flatMap((camera) => camera.renderList))
          .filter((object) => object.frame)
          .map((object) => [object.frame, blendOf(object)]),
      describe(frame) {
        const { texture, name, cutWidth, cutHeight, realWidth, realHeight, rotated } = frame;
        const middle = frame.scale9 && frame.data.scale9Borders;
        return {
          names: name === '__BASE' ? [texture.key] : [...(/^\d+$/.test(name) ? [] : [name]), `${texture.key}/${name}`],
          picture: frame.source.image,
          rect: [frame.cutX, frame.cutY, ...(rotated ? [cutHeight, cutWidth] : [cutWidth, cutHeight])],
          offset: [frame.x, frame.y],
          size: [realWidth, realHeight],
          turned: rotated,
          pivot: frame.customPivot ? [frame.pivotX, frame.pivotY] : undefined,
          borders: middle
            ? [middle.x, middle.y, realWidth - middle.x - middle.w, realHeight - middle.y - middle.h]
            : undefined,
        };
      },
    };
  };

  const engine = game.stage ? pixi() : phaser();
  const icons = new Map();
  const ids = new Map();
  const frames = new Map();

  function uprightPng({ picture, rect, offset, size, turned }) {
    const canvas = Object.assign(document.createElement('canvas'), { width: size[0], height: size[1] });
    const context = canvas.getContext('2d', { willReadFrequently: true });
    context.setTransform(...(turned ? [0, -1, 1, 0, offset[0], offset[1] + rect[2]] : [1, 0, 0, 1, ...offset]));
    context.drawImage(picture, ...rect, 0, 0, rect[2], rect[3]);
    return canvas.toDataURL('image/png').split(',')[1];
  }

  // Text, video and render textures are made while the game runs, so they have no place on a page, and no id.
  function idOf(texture) {
    if (!ids.has(texture)) {
      const image = engine.describe(texture);
      let id;
      if (
        (image.picture instanceof ImageBitmap || image.picture instanceof HTMLImageElement) &&
        Math.min(...image.size) > 0
      ) {
        const png = uprightPng(image);
        const isFree = (name) => (icons.get(name)?.png ?? png) === png;
        id = image.names.find(isFree);
        for (let number = 2; !id || !isFree(id); ++number) id = `${image.names[0]}#${number}`;
        icons.set(id, { id, pivot: image.pivot, borders: image.borders, png });
      }
      ids.set(texture, id);
    }
    return ids.get(texture);
  }

  const toJSON = () => ({
    specVersion: 1,
    icons: [...icons.values()],
    frames: [...frames.values()],
  });

  return {
    toJSON,
    screen(name, weight = 1) {
      engine.loaded().forEach(idOf);
      const drawn = engine.drawn().map(([texture, blend]) => ({ id: idOf(texture), blend }));
      const sprites = drawn
        .filter(({ id }) => id)
        .map((sprite) => (['add', 'multiply', 'screen'].includes(sprite.blend) ? sprite : sprite.id));
      frames.set(name, { id: name, weight, sprites });
      return `${name}: ${sprites.length} sprites; ${drawn.length - sprites.length} left out, whose textures are not from files`;
    },
    save(file = 'ledger.json') {
      const href = URL.createObjectURL(new Blob([JSON.stringify(toJSON(), null, 1)], { type: 'application/json' }));
      Object.assign(document.createElement('a'), { href, download: file }).click();
    },
  };
};
