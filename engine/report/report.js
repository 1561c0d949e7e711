// Builds the sections. Users' names only ever become text nodes.
/* global artReady, chosen, chosenIndex, comparison, contextOf, cutoutOf, data, drawColor, images, layouts, paintPage,
   paintScreen, quadsOf */
const byId = id => document.getElementById(id);
const number = value => value.toLocaleString('en');
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? '' : 's'}`;
const bytes = count => count < 2 ** 10 ? `${count} B`
  : count < 2 ** 20 ? `${Math.round(count / 2 ** 10)} KiB` : `${(count / 2 ** 20).toFixed(1)} MiB`;
const largest = values => values.reduce((a, b) => Math.max(a, b), 1);

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const quiet = (...children) => element('p', {className: 'quiet'}, ...children);
const headings = (...names) => element('tr', {}, ...names.map(name => element('th', {}, name)));
const cell = (text, properties = {}) => element('td', properties, text);

function press(parent, index) {
  [...parent.children].forEach((button, at) => button.setAttribute('aria-pressed', at === index));
}

/** Lists `items` in `parent`, `step` more at each request. */
function listInSteps(parent, items, step, make) {
  let shown = 0;
  const more = element('button', {className: 'more', onclick: extend});
  function extend() {
    more.remove();
    parent.append(...items.slice(shown, shown += step).map(make));
    more.textContent = `Show more (${number(items.length - shown)} left)`;
    if (shown < items.length) parent.append(more);
  }
  parent.replaceChildren();
  extend();
}

function showSummary() {
  document.title = `${data.title} - Batchwork report`;
  byId('title').textContent = data.title;
  byId('settings').textContent = `Strategy ${chosen.id}, batching ${comparison.batching}, pages of ${data.pageSize} px, ` +
    `${counted(data.textures, 'texture')} a draw`;
  const worst = chosen.screens.reduce((a, b) => b.drawCalls > a.drawCalls ? b : a);
  byId('figures').append(...[
    ['Draw calls', number(chosen.drawCalls), `over ${counted(chosen.screens.length, 'screen')}`],
    ['Lower bound', number(chosen.lowerBound), chosen.lowerBound === chosen.drawCalls ? 'reached' : 'with these pages'],
    ['Costliest screen', number(worst.drawCalls), worst.id],
    ['Texture memory', bytes(chosen.bytes), `in ${counted(chosen.pages, 'page')}`],
  ].map(([name, figure, note]) => element('div', {className: 'card'}, name, element('strong', {}, figure), quiet(note))));
}

function showStrategies() {
  const {strategies} = comparison;
  const bar = (value, most, dark) => cell(
    element('div', {className: 'bar', style: `width: ${100 * value / most}%`},
            element('div', {style: `width: ${100 * dark / Math.max(value, 1)}%`})), {className: 'chart'});
  const [mostDraws, mostBytes] = ['drawCalls', 'bytes'].map(key => largest(strategies.map(strategy => strategy[key])));
  byId('strategy-table').append(
    headings('Strategy', 'Draw calls', 'Lower bound', '', 'Memory', '', 'Pages', 'Fill', 'Update'),
    ...strategies.map(strategy => element('tr', {className: strategy === chosen ? 'chosen' : ''},
      cell(strategy.id), cell(number(strategy.drawCalls)), cell(number(strategy.lowerBound)),
      bar(strategy.drawCalls, mostDraws, strategy.lowerBound), cell(bytes(strategy.bytes)), bar(strategy.bytes, mostBytes, 0),
      cell(number(strategy.pages)), cell(`${(strategy.permille / 10).toFixed(1)}%`), cell(bytes(strategy.updateBytes)))));
  byId('screen-table').append(
    headings('Draw calls by screen', ...strategies.map(strategy => strategy.id)),
    ...chosen.screens.map(({id}, screen) => {
      const draws = strategies.map(strategy => strategy.screens[screen].drawCalls);
      const heat = count => `background: rgb(var(--heat) / ${0.45 * Math.log(count || 1) / Math.log(largest(draws) + 1)})`;
      return element('tr', {}, cell(id), ...draws.map(count => cell(number(count), {style: heat(count)})));
    }));
}

function showAdvice() {
  const showWhere = advice => element('button', {onclick: () => {
    showScreen(chosen.screens.findIndex(screen => screen.id === advice.screens[0].id), advice.changed);
    byId('viewer').scrollIntoView({block: 'center'});
  }}, 'Show where');
  byId('advice-list').append(...comparison.advice.map(advice =>
    element('div', {className: advice.changesPicture ? 'piece changes' : 'piece'},
      element('div', {}, element('strong', {}, `\u2212${number(advice.saving)}`), quiet(`${number(advice.drawCalls)} left`)),
      element('div', {}, element('p', {}, advice.change), quiet(advice.caveat)),
      advice.changesPicture ? showWhere(advice) : advice.option && element('code', {}, advice.option))));
  if (comparison.advice.length === 0) byId('advice-list').append('None of the changes tried saves a draw.');
}

function showScreen(index, marks = []) {
  const screen = data.screens[index];
  const {id, drawCalls, lowerBound, quads: quadCount, residentBytes} = chosen.screens[index];
  const pendingQuads = quadsOf(screen);
  const step = Object.assign(byId('step'), {max: drawCalls, value: drawCalls, disabled: drawCalls < 2});
  let picked = -1;
  async function repaint() {
    const quads = await pendingQuads;
    if (byId('wash').onchange !== repaint) return;  // Another screen was chosen meanwhile.
    const washed = draw => byId('wash').checked || draw === picked;
    paintScreen(byId('picture'), screen, quads, {draws: step.valueAsNumber, washed, marks});
    byId('step-label').textContent = quads ? `${number(Math.min(step.valueAsNumber, drawCalls))} of ${counted(drawCalls, 'draw')}`
                                           : 'The report has no room for this picture.';
    press(byId('draws'), picked);
  }
  function pick(draw) {
    picked = draw;
    step.value = draw < 0 ? drawCalls : draw + 1;
    repaint();
  }
  step.oninput = () => pick(step.valueAsNumber === drawCalls ? -1 : step.valueAsNumber - 1);
  byId('wash').onchange = repaint;
  press(byId('thumbnails'), index);
  byId('screen-name').textContent = id;
  byId('screen-figures').textContent = `${counted(drawCalls, 'draw call')}, lower bound ${number(lowerBound)}, ` +
    `${counted(quadCount, 'quad')}, overdraw ${screen.overdraw.toFixed(2)}, ${bytes(residentBytes)} of pages`;
  byId('draws').replaceChildren(...screen.draws.map((draw, at) =>
    element('button', {style: `border-left-color: rgb(${drawColor(at)})`, onclick: () => pick(at === picked ? -1 : at)},
            element('b', {}, `Draw ${at + 1}: ${counted(draw.quads, 'quad')}, ${draw.reason}`), quiet(draw.why))));
  if (drawCalls > screen.draws.length) byId('draws').append(quiet(`And ${number(drawCalls - screen.draws.length)} more.`));
  repaint();
}

/** Each is painted when it is first scrolled to. */
function showThumbnails() {
  const observer = new IntersectionObserver(entries => entries.forEach(async ({isIntersecting, target}) => {
    if (!isIntersecting) return;
    observer.unobserve(target);
    const screen = data.screens[target.dataset.screen];
    paintScreen(target, screen, await quadsOf(screen), {longest: 480});
  }), {root: byId('thumbnails')});
  byId('thumbnails').append(...chosen.screens.map(({id, drawCalls}, index) => {
    const canvas = element('canvas', {className: 'checks'});
    canvas.dataset.screen = index;
    observer.observe(canvas);
    return element('button', {title: id, onclick: () => showScreen(index)}, canvas, element('p', {}, id), quiet(counted(drawCalls, 'draw call')));
  }));
}

function showPages(strategy) {
  press(byId('page-tabs'), strategy);
  listInSteps(byId('page-list'), layouts[strategy].pages.filter(page => page.places.length > 0), 12, page => {
    const canvas = element('canvas', {className: 'checks', onmousemove: ({offsetX, offsetY}) => {
      const [atX, atY] = [offsetX, offsetY].map(offset => offset * page.width / canvas.clientWidth);
      const under = page.places.find(({index, x, y, turned}) => {
        const {width, height} = images[index];
        return atX >= x && atY >= y && atX < x + (turned ? height : width) && atY < y + (turned ? width : height);
      });
      canvas.title = under ? data.imageNames[under.index] : '';
    }});
    artReady.then(() => paintPage(canvas, page));
    const holds = page.places.length === 1 ? data.imageNames[page.places[0].index] : counted(page.places.length, 'image');
    return element('div', {className: 'card'}, canvas, element('b', {}, page.name), quiet(`${page.width} \u00d7 ${page.height}, ${holds}`));
  });
}

function showImages() {
  const wanted = byId('filter').value.toLowerCase();
  const {pages, places} = layouts[chosenIndex];
  const found = places.filter(({index, page}) => page >= 0 && data.imageNames[index].toLowerCase().includes(wanted));
  listInSteps(byId('image-list'), found, 48, ({index, page}) => {
    const canvas = element('canvas', {className: 'checks'});
    artReady.then(() => {
      const cutout = cutoutOf(index);
      contextOf(cutout.width, cutout.height, canvas).drawImage(cutout, 0, 0);
    });
    return element('div', {}, canvas, element('div', {}, data.imageNames[index], quiet(pages[page].name)));
  });
}

showSummary();
showStrategies();
showAdvice();
showThumbnails();
byId('page-tabs').append(...comparison.strategies.map(({id}, index) => element('button', {onclick: () => showPages(index)}, id)));
showPages(chosenIndex);
byId('filter').oninput = showImages;
showImages();
showScreen(0);
