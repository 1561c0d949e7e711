// Unpacks what engine/src/analysis/report_data.cpp embeds. Only pictures wait for anything, so all the text is in
// place when the page has loaded.
/* exported artPlaces, chosen, images, quadsOf */
const embedded = id => JSON.parse(document.getElementById(id).textContent);
const comparison = embedded('comparison');
const data = embedded('data');
const chosenIndex = comparison.strategies.findIndex(strategy => strategy.id === comparison.strategy);
const chosen = comparison.strategies[chosenIndex];

const bytesOf = base64 => Uint8Array.from(atob(base64), letter => letter.charCodeAt(0));

/** A table of whole numbers, as an object for each row. */
function rowsOf(bytes, columns) {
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

const images = rowsOf(bytesOf(data.images), ['x', 'y', 'width', 'height', 'nearest']);
const art = [];
const artReady = Promise.all(data.art.map(async (png, page) => {
  art[page] = png && await createImageBitmap(new Blob([bytesOf(png)]));
}));
const layouts = data.layouts.map(layout => {
  const pages = rowsOf(bytesOf(layout.pages), ['width', 'height']);
  const places = rowsOf(bytesOf(layout.places), ['page', 'x', 'y', 'turned']);
  pages.forEach(page => Object.assign(page, {name: layout.pageNames[page.index], places: []}));
  places.forEach(place => pages[place.page]?.places.push(place));
  return {pages, places};
});
const artPlaces = layouts[comparison.strategies.findIndex(strategy => strategy.id === data.artStrategy)].places;

/** A screen's quads in painting order, or null if they were too many to embed. */
async function quadsOf(screen) {
  if (screen.quads === undefined) return null;
  await artReady;
  const stream = new Blob([bytesOf(screen.quads)]).stream().pipeThrough(new DecompressionStream('deflate'));
  return rowsOf(new Uint8Array(await new Response(stream).arrayBuffer()), [
    'x', 'y', 'acrossX', 'acrossY', 'downX', 'downY',
    'partX', 'partY', 'partAcrossX', 'partAcrossY', 'partDownX', 'partDownY',
    'clipX', 'clipY', 'clipAcrossX', 'clipAcrossY', 'clipDownX', 'clipDownY',
    'left', 'top', 'right', 'bottom', 'red', 'green', 'blue', 'alpha', 'blend', 'triangle', 'disc', 'image', 'draw']);
}
