// Unpacks what engine/src/analysis/report_data.cpp embeds.
const embedded = id => JSON.parse(document.getElementById(id).textContent);
const comparison = embedded('comparison');
const data = embedded('data');
const chosenIndex = comparison.strategies.findIndex(strategy => strategy.id === comparison.strategy);
const chosen = comparison.strategies[chosenIndex];

const blobOf = base64 => new Blob([Uint8Array.from(atob(base64), letter => letter.charCodeAt(0))]);

/** A table of whole numbers, as an object for each row. */
async function rowsOf(base64, columns) {
  const stream = blobOf(base64).stream().pipeThrough(new DecompressionStream('deflate'));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const count = bytes.length / 4 / columns.length;
  return Array.from({length: count}, (_, index) => {
    const row = {index};
    columns.forEach((name, column) => {
      const at = 4 * count * column + index;
      row[name] = bytes[at] | bytes[at + count] << 8 | bytes[at + 2 * count] << 16 | bytes[at + 3 * count] << 24;
    });
    return row;
  });
}

const images = await rowsOf(data.images, ['x', 'y', 'width', 'height', 'nearest']);
const art = await Promise.all(data.art.map(png => png && createImageBitmap(blobOf(png))));
const layouts = await Promise.all(data.layouts.map(async layout => {
  const pages = await rowsOf(layout.pages, ['width', 'height']);
  const places = await rowsOf(layout.places, ['page', 'x', 'y', 'turned']);
  pages.forEach(page => Object.assign(page, {name: layout.pageNames[page.index], places: []}));
  places.forEach(place => pages[place.page]?.places.push(place));
  return {pages, places};
}));
const artPlaces = layouts[comparison.strategies.findIndex(strategy => strategy.id === data.artStrategy)].places;

/** A screen's quads in painting order, or null if they were too many to embed. */
async function quadsOf(screen) {
  return screen.quads === undefined ? null : rowsOf(screen.quads, [
    'x', 'y', 'acrossX', 'acrossY', 'downX', 'downY', 'partX', 'partY', 'partWidth', 'partHeight',
    'red', 'green', 'blue', 'alpha', 'blend', 'image', 'draw']);
}
