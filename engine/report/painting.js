// Draws screens and pages from the embedded art. A canvas has no tint and leaves seams between tiles, so screens are
// filled pixel by pixel, with the renderer's own blends.
/* global art, artPlaces, data, images */
/* exported paintPage, paintScreen */
const [blendAdd, blendMultiply, blendScreen] = [1, 2, 3];
/** A picture is made smaller until it takes no more than this to fill. */
const mostFilledPixels = 2 ** 24;
const longestPicture = 1920;
const longestPage = 1024;

/** Red, green and blue, from 0 to 255. Hues a golden angle apart keep neighbours distinct. */
const drawColor = draw => [0, 2, 1].map(third => Math.round(150 + 100 * Math.cos(draw * 2.4 + third * 2 * Math.PI / 3)));

/** Kept in main memory, where thousands of small canvases are cheap. */
function contextOf(width, height, canvas = document.createElement('canvas')) {
  canvas.width = Math.max(1, Math.round(width));
  canvas.height = Math.max(1, Math.round(height));
  return canvas.getContext('2d', {willReadFrequently: true});
}

/** An image's trimmed pixels, upright. */
function cutoutOf(index) {
  const image = images[index];
  if (!image.cutout) {
    const {page, x, y, turned} = artPlaces[index];
    const [width, height] = [image.width / data.artDivisor, image.height / data.artDivisor];
    const context = contextOf(width, height);
    const {width: across, height: down} = image.cutout = context.canvas;
    context.setTransform(...turned ? [0, -down, across, 0, 0, down] : [across, 0, 0, down, 0, 0]);
    context.drawImage(art[page], x / data.artDivisor, y / data.artDivisor, turned ? height : width, turned ? width : height,
                      0, 0, 1, 1);
  }
  return image.cutout;
}

const whiteTexel = new ImageData(new Uint8ClampedArray(4).fill(255), 1);

function texelsOf(index) {
  const cutout = cutoutOf(index);
  return images[index].texels ??= cutout.getContext('2d').getImageData(0, 0, cutout.width, cutout.height);
}

/** Where 0 <= start + slope * x < 1. */
function spanOf(start, slope) {
  if (slope === 0) return start >= 0 && start < 1 ? [-Infinity, Infinity] : [0, 0];
  return slope > 0 ? [-start / slope, (1 - start) / slope] : [(1 - start) / slope, -start / slope];
}

/** Gives for a row how far across and down the parallelogram its first pixel lies, the steps to the next, and the
 *  columns that lie within. It samples just off the centres, so that no edge between two tiles runs through one. */
function scannerOf([x, y, acrossX, acrossY, downX, downY]) {
  const area = acrossX * downY - acrossY * downX;
  const [stepU, stepV] = [downY / area, -acrossY / area];
  return area === 0 ? null : row => {
    const [fromX, fromY] = [0.501 - x, row + 0.501 - y];
    const [startU, startV] = [(fromX * downY - fromY * downX) / area, (acrossX * fromY - acrossY * fromX) / area];
    const [spanU, spanV] = [spanOf(startU, stepU), spanOf(startV, stepV)];
    return {startU, startV, stepU, stepV, first: Math.ceil(Math.max(spanU[0], spanV[0])), end: Math.min(spanU[1], spanV[1])};
  };
}

/** `target.pixels` are premultiplied, from 0 to 1. `wash` is a colour to mix in, or null. */
function fillQuad({pixels, width, height, unit}, quad, wash) {
  const inPixels = (...numbers) => numbers.map(number => number * unit);
  const shape = inPixels(quad.x, quad.y, quad.acrossX, quad.acrossY, quad.downX, quad.downY);
  const [, y, , acrossY, , downY] = shape;
  const scan = scannerOf(shape);
  const scanClip = scannerOf(inPixels(quad.clipX, quad.clipY, quad.clipAcrossX, quad.clipAcrossY, quad.clipDownX, quad.clipDownY));
  if (!scan) return;
  const image = images[quad.image] ?? {x: 0, y: 0, width: 1, height: 1, nearest: 1};
  const {data: texels, width: columns, height: rows} = quad.image < 0 ? whiteTexel : texelsOf(quad.image);
  const [perX, perY] = [columns / image.width, rows / image.height];
  const [partS, partT] = [(quad.partX / data.subpixels - image.x) * perX - 0.5, (quad.partY / data.subpixels - image.y) * perY - 0.5];
  const [acrossS, downS] = [quad.partAcrossX, quad.partDownX].map(part => part / data.subpixels * perX);
  const [acrossT, downT] = [quad.partAcrossY, quad.partDownY].map(part => part / data.subpixels * perY);
  const [left, top, right, bottom] = [quad.left, quad.top, quad.right, quad.bottom].map(edge => Math.round(edge * unit));
  const {triangle, disc} = quad;
  const [tintR, tintG, tintB] = [quad.red, quad.green, quad.blue].map(part => part / 255 / 255 * (wash ? 0.35 : 1));
  const [washR, washG, washB] = (wash ?? [0, 0, 0]).map(part => part / 255 * 0.65);
  const [opacity, blend, nearest] = [quad.alpha / 255 / 255, wash ? 0 : quad.blend, image.nearest];

  const firstRow = Math.max(0, top, Math.floor(y + Math.min(acrossY, 0) + Math.min(downY, 0)));
  const endRow = Math.min(height, bottom, Math.ceil(y + Math.max(acrossY, 0) + Math.max(downY, 0)));
  for (let row = firstRow; row < endRow; ++row) {
    const span = scan(row);
    const clip = scanClip?.(row) ?? span;
    const {startU, startV, stepU, stepV} = span;
    const end = Math.min(width, right, span.end, clip.end);
    for (let column = Math.max(0, left, span.first, clip.first); column < end; ++column) {
      const u = startU + stepU * column, v = startV + stepV * column;
      if (triangle ? u + v >= 1 : disc && (u - 0.5) ** 2 + (v - 0.5) ** 2 > 0.25) continue;
      const wantedS = partS + acrossS * u + downS * v, wantedT = partT + acrossT * u + downT * v;
      const s = Math.min(Math.max(wantedS, 0), columns - 1), t = Math.min(Math.max(wantedT, 0), rows - 1);
      if (Math.abs(s - wantedS) > 0.75 || Math.abs(t - wantedT) > 0.75) continue;  // It was trimmed away.
      const s0 = nearest ? s + 0.5 | 0 : s | 0, beside = nearest ? 0 : s - s0;
      const t0 = nearest ? t + 0.5 | 0 : t | 0, below = nearest ? 0 : t - t0;
      let r = 0, g = 0, b = 0, a = 0;
      for (let tap = 0; tap < 4; ++tap) {
        const share = (tap & 1 ? beside : 1 - beside) * (tap & 2 ? below : 1 - below);
        if (share > 0.002) {
          const at = 4 * ((t0 + (tap >> 1)) * columns + s0 + (tap & 1));
          const weight = share * texels[at + 3] * opacity;
          r += texels[at] * weight;
          g += texels[at + 1] * weight;
          b += texels[at + 2] * weight;
          a += weight;
        }
      }
      const at = 4 * (row * width + column);
      pixels[at] = blended(blend, r * tintR + a * washR, a, pixels[at]);
      pixels[at + 1] = blended(blend, g * tintG + a * washG, a, pixels[at + 1]);
      pixels[at + 2] = blended(blend, b * tintB + a * washB, a, pixels[at + 2]);
      if (blend !== blendAdd && blend !== blendMultiply) pixels[at + 3] += a * (1 - pixels[at + 3]);
    }
  }
}

function blended(blend, source, alpha, under) {
  if (blend === blendAdd) return Math.min(1, source + under);
  if (blend === blendMultiply) return under * (source + 1 - alpha);
  return source + under * (1 - (blend === blendScreen ? source : alpha));
}

/** Paints the first `draws` of a screen. `washed(draw)` picks those to colour, and `marks` are areas to outline. */
function paintScreen(canvas, screen, quads, {longest = longestPicture, draws = Infinity, washed = () => false, marks = []}) {
  const filled = screen.overdraw * screen.size[0] * screen.size[1];
  const scale = Math.min(1, longest / Math.max(...screen.size), Math.sqrt(mostFilledPixels / filled));
  const context = contextOf(screen.size[0] * scale, screen.size[1] * scale, canvas);
  const {width, height} = canvas;
  const background = screen.background.map((part, channel) => part / 255 * (channel < 3 ? screen.background[3] / 255 : 1));
  const pixels = new Float32Array(4 * width * height);
  for (let at = 0; at < pixels.length; ++at) pixels[at] = background[at & 3];
  const target = {pixels, width, height, unit: scale / data.subpixels};
  for (const quad of quads ?? []) {
    if (quad.draw < draws) fillQuad(target, quad, washed(quad.draw) ? drawColor(quad.draw) : null);
  }
  const picture = new ImageData(width, height);
  const straight = picture.data;
  for (let at = 0; at < pixels.length; at += 4) {
    const alpha = Math.max(pixels[at], pixels[at + 1], pixels[at + 2], pixels[at + 3]);
    for (let channel = 0; channel < 3; ++channel) straight[at + channel] = 255 * pixels[at + channel] / alpha;
    straight[at + 3] = 255 * alpha;
  }
  context.putImageData(picture, 0, 0);
  Object.assign(context, {strokeStyle: '#ff2d78', lineWidth: 2});
  marks.forEach(({at, size}) => context.strokeRect(...[...at, ...size].map(part => part * scale)));
}

function paintPage(canvas, page) {
  const scale = Math.min(1, longestPage / Math.max(page.width, page.height));
  const context = contextOf(page.width * scale, page.height * scale, canvas);
  for (const {index, x, y, turned} of page.places) {
    const {width, height} = images[index];
    const transform = turned ? [0, width, -height, 0, x + height, y] : [width, 0, 0, height, x, y];
    context.setTransform(...transform.map(part => part * scale));
    context.drawImage(cutoutOf(index), 0, 0, 1, 1);
  }
}
