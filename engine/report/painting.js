// Draws screens and pages on canvases, from the embedded art.
const blendModes = ['source-over', 'lighter', 'multiply', 'screen'];
const mostTints = 2000;
const longestPicture = 1920;
const longestPage = 1024;

const drawColor = draw => `hsl(${draw * 137.5 % 360} 72% 56%)`;

/** Kept in main memory, where thousands of small canvases are cheap. */
function contextOf(width, height, canvas = document.createElement('canvas')) {
  canvas.width = Math.max(1, Math.round(width));
  canvas.height = Math.max(1, Math.round(height));
  return canvas.getContext('2d', {willReadFrequently: true});
}

function cached(cache, key, make) {
  if (!cache.has(key)) cache.set(key, make());
  return cache.get(key);
}

const cutouts = new Map();

/** An image's trimmed pixels, upright. */
const cutoutOf = index => cached(cutouts, index, () => {
  const {width, height} = images[index];
  const {page, x, y, turned} = artPlaces[index];
  const divisor = data.artDivisor;
  const context = contextOf(width / divisor, height / divisor);
  const {width: across, height: down} = context.canvas;
  context.setTransform(...turned ? [0, -down, across, 0, 0, down] : [across, 0, 0, down, 0, 0]);
  context.drawImage(art[page], x / divisor, y / divisor, (turned ? height : width) / divisor,
                    (turned ? width : height) / divisor, 0, 0, 1, 1);
  return context.canvas;
});

const tints = new Map();

/** A canvas has no tint of its own, so each colour of an image is a copy. */
function tintedOf({image, red, green, blue}) {
  const cutout = cutoutOf(image);
  if ((red & green & blue) === 255) return cutout;
  if (tints.size > mostTints) tints.clear();
  return cached(tints, `${image} ${red} ${green} ${blue}`, () => {
    const texels = cutout.getContext('2d').getImageData(0, 0, cutout.width, cutout.height);
    for (let at = 0; at < texels.data.length; at += 4) {
      texels.data[at] *= red / 255;
      texels.data[at + 1] *= green / 255;
      texels.data[at + 2] *= blue / 255;
    }
    const context = contextOf(cutout.width, cutout.height);
    context.putImageData(texels, 0, 0);
    return context.canvas;
  });
}

/** Fills the unit square. */
function paintQuad(context, quad) {
  context.globalAlpha = quad.alpha / 255;
  context.globalCompositeOperation = blendModes[quad.blend];
  if (quad.image < 0) {
    context.fillStyle = `rgb(${quad.red} ${quad.green} ${quad.blue})`;
    context.fillRect(0, 0, 1, 1);
    return;
  }
  const image = images[quad.image];
  const source = tintedOf(quad);
  const [across, down] = [source.width / image.width, source.height / image.height];
  context.imageSmoothingEnabled = !image.nearest;
  context.drawImage(source, (quad.partX / data.subpixels - image.x) * across, (quad.partY / data.subpixels - image.y) * down,
                    quad.partWidth / data.subpixels * across, quad.partHeight / data.subpixels * down, 0, 0, 1, 1);
}

/** Paints the first `draws` of a screen. `washed(draw)` picks those to colour, and `marks` are areas to outline. */
function paintScreen(canvas, screen, quads, {draws = Infinity, washed = () => false, marks = []} = {}) {
  const [width, height] = screen.size;
  const scale = Math.min(1, longestPicture / Math.max(width, height));
  const context = contextOf(width * scale, height * scale, canvas);
  const [red, green, blue, alpha] = screen.background;
  context.fillStyle = `rgb(${red} ${green} ${blue} / ${alpha / 255})`;
  context.fillRect(0, 0, canvas.width, canvas.height);
  const unit = scale / data.subpixels;
  for (const quad of quads ?? []) {
    if (quad.draw >= draws) continue;
    context.setTransform(quad.acrossX * unit, quad.acrossY * unit, quad.downX * unit, quad.downY * unit,
                         quad.x * unit, quad.y * unit);
    paintQuad(context, quad);
    if (washed(quad.draw)) {
      Object.assign(context, {globalAlpha: 0.5, globalCompositeOperation: 'source-over', fillStyle: drawColor(quad.draw)});
      context.fillRect(0, 0, 1, 1);
    }
  }
  context.setTransform(scale, 0, 0, scale, 0, 0);
  Object.assign(context, {globalAlpha: 1, globalCompositeOperation: 'source-over', strokeStyle: '#ff2d78', lineWidth: 3 / scale});
  marks.forEach(({at, size}) => context.strokeRect(...at, ...size));
}

function paintPage(canvas, page) {
  const scale = Math.min(1, longestPage / Math.max(page.width, page.height));
  const context = contextOf(page.width * scale, page.height * scale, canvas);
  for (const {index, x, y, turned} of page.places) {
    const {width, height} = images[index];
    context.setTransform(...(turned ? [0, width, -height, 0, x + height, y] : [width, 0, 0, height, x, y]).map(part => part * scale));
    context.drawImage(cutoutOf(index), 0, 0, 1, 1);
  }
}
