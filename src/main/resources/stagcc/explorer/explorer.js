// The page. Page.java describes its data. A "place" is a line of the chosen function's file.
const data = JSON.parse(document.getElementById('data').textContent);
const byId = id => document.getElementById(id);
const press = (button, pressed) => button.setAttribute('aria-pressed', pressed);
let chosen, selectedPlace = 0;

function unpack(packed) {
  const lines = [];
  for (let i = 0; i < packed.length; i += 2) lines.push({text: data.texts[packed[i]], place: packed[i + 1]});
  return lines;
}

// A pane that shows lines. Those with the selected place are lit.
class Pane {
  constructor(id, title) {
    this.id = id;
    this.header = element('header', {}, element('h2', {textContent: title}));
    this.body = element('div', {className: 'lines', tabIndex: 0, role: 'group', ariaLabel: title});
    this.section = element('section', {className: id, id}, this.header, this.body);
    this.body.onclick = event => this.choose(event.target.closest('[data-place]'));
    this.body.onkeydown = event => {
      const plain = !event.ctrlKey && !event.metaKey && !event.altKey;
      if (plain && this.obey(event.key)) event.preventDefault();
    };
    const toggle = element('button', {className: id, textContent: title});
    press(toggle, true);
    toggle.onclick = () => {
      this.section.hidden = !this.section.hidden;
      press(toggle, !this.section.hidden);
      this.show();
    };
    byId('stages').append(toggle);
  }

  obey(key) {
    const step = {ArrowDown: 1, j: 1, ArrowUp: -1, k: -1}[key];
    if (!step) return false;
    const start = this.rows.indexOf(this.cursor ?? this.lit[0]);
    const first = Math.max(0, this.rows.findIndex(row => !row.classList.contains('outside')));
    this.choose(this.rows[start < 0 ? first : start + step]);
    this.cursor?.scrollIntoView({block: 'nearest'});
    return true;
  }

  choose(row) {
    if (!row) return;
    select(Number(row.dataset.place), this);
    (this.cursor = row).classList.add('cursor');
  }

  line({text, place}, margin = '', className = '') {
    const row = this.fill(element('div', {className: `line ${className}`}), text);
    if (place) row.dataset.place = place;
    row.dataset.margin = margin;
    return row;
  }

  fill(row, text) {
    return colour(row, text, this.id);
  }

  content() {
    return unpack(chosen[this.id]).map(line => this.line(line));
  }

  show() {
    const fragment = new DocumentFragment();
    if (!this.section.hidden) this.content().forEach(row => fragment.append(row));
    this.body.replaceChildren(fragment);
    this.rows = [...this.body.querySelectorAll('[data-place]')];
    this.byPlace = Map.groupBy(this.rows, row => Number(row.dataset.place));
    this.lit = [];
    this.settle();
    this.light(true);
  }

  settle() {
    this.body.scrollTo(0, 0);
  }

  light(scroll) {
    this.cursor?.classList.remove('cursor');
    this.cursor = undefined;
    this.lit.forEach(row => row.classList.remove('lit'));
    this.lit = this.byPlace.get(selectedPlace) ?? [];
    this.lit.forEach(row => row.classList.add('lit'));
    if (scroll) this.reveal(this.lit[0]);
  }

  reveal(row) {
    if (!row) return;
    const frame = this.body.getBoundingClientRect(), box = row.getBoundingClientRect();
    if (box.top < frame.top || box.bottom > frame.top + frame.height * 0.6) this.body.scrollTop += box.top - frame.top - frame.height / 5;
    if (row.closest('.block')) this.body.scrollLeft += box.left + box.width / 2 - frame.left - frame.width / 2;
  }
}

class SourcePane extends Pane {
  content() {
    return data.sources[chosen.source].map((text, i) =>
        this.line({text, place: i + 1}, i + 1, i + 1 < chosen.first || i + 1 > chosen.last ? 'outside' : ''));
  }

  settle() {
    this.reveal(this.rows[chosen.first - 1]);
  }
}

// A long chain of rules is shortened to its two ends.
class TreePane extends Pane {
  fill(row, text) {
    row.title = text.trim();
    return super.fill(row, text.replace(/^( *\w+)(?: > \w+){2,} > /, '$1 > … > '));
  }
}

class TokenPane extends Pane {
  fill(row, text) {
    for (const token of text.split('\n')) row.append(colour(element('span', {className: 'token'}), token));
    return row;
  }
}

class AssemblyPane extends Pane {
  fill(row, text) {
    row.append(colour(element('span'), text, this.id));
    return row;
  }

  content() {
    return unpack(chosen.assembly).map(({text, place}) => {
      const [bytes, instruction] = text.split('\n');
      return this.line({text: instruction, place}, bytes);
    });
  }
}

// A pane that steps through passes, showing each as a difference from the one before, or as a graph.
class PassPane extends Pane {
  constructor(id, title) {
    super(id, title);
    this.change = element('span', {className: 'change'});
    this.strip = element('div', {className: 'passes', role: 'toolbar', ariaLabel: `${title} passes`});
    this.about = element('p', {className: 'about'});
    this.graphButton = element('button', {textContent: 'Graph', onclick: () => this.obey('g')});
    this.header.append(this.change, this.graphButton);
    this.header.after(this.strip, this.about);
  }

  get steps() {
    return chosen[this.id];
  }

  // The step whose lines hold after step i: an idle one has none of its own.
  effective(i) {
    return this.steps.findLast((step, j) => j <= i && step.blocks);
  }

  obey(key) {
    const direction = {ArrowRight: 1, ']': 1, ArrowLeft: -1, '[': -1}[key];
    if (key === 'g') {
      this.asGraph = !this.asGraph;
    } else if (direction) {
      let next = this.current + direction;
      while (this.steps[next] && !this.steps[next].blocks) next += direction;
      if (this.steps[next]) this.current = next;
    } else {
      return super.obey(key);
    }
    this.show();
    return true;
  }

  content() {
    if (this.shownFor !== chosen) [this.shownFor, this.current, this.unfolded] = [chosen, 0, new Set()];
    this.showStrip();
    press(this.graphButton, Boolean(this.asGraph));
    const step = this.effective(this.current);
    if (!step) return [];
    const linesOf = each => each.blocks.flatMap(block => unpack(block.lines));
    const lines = linesOf(step), before = linesOf(this.effective(this.current - 1) ?? step);
    const unnumbered = line => line.text.replace(/insn \d+/, 'insn');
    const rows = diff(before.map(unnumbered), lines.map(unnumbered));
    const count = sign => rows.filter(row => row[0] === sign).length;
    this.change.textContent = this.current === 0 ? '' : this.steps[this.current].blocks ? `+${count('+')} −${count('−')}` : 'no change';
    this.about.textContent = data.passes[this.steps[this.current].pass].about;
    if (this.asGraph) return [this.graph(step)];
    return rows.map(([sign, i]) =>
        sign === '−' ? this.line(before[i], sign, 'removed') : this.line(lines[i], sign, sign === '+' ? 'added' : ''));
  }

  graph(step) {
    this.boxes = step.blocks.map(block => element('div', {className: 'block'}, ...unpack(block.lines).map(line => this.line(line))));
    return element('div', {className: 'graph'}, ...this.boxes);
  }

  settle() {
    const canvas = this.body.querySelector('.graph');
    if (canvas) drawGraph(canvas, this.boxes, this.effective(this.current).blocks.map(block => block.successors));
    super.settle();
    this.reveal(this.body.querySelector('.block .line, .added, .removed'));
    const button = this.strip.querySelector('[aria-pressed="true"]');
    if (button) this.strip.scrollLeft = button.offsetLeft + (button.offsetWidth - this.strip.clientWidth) / 2;
  }

  // Each run of idle passes is folded into one button.
  showStrip() {
    const hadFocus = this.strip.contains(document.activeElement), buttons = [];
    const name = step => data.passes[step.pass].name;
    for (let i = 0; i < this.steps.length; i++) {
      const start = i, step = this.steps[i];
      const button = element('button', {textContent: name(step), className: step.blocks ? '' : 'idle'});
      if (step.blocks || this.unfolded.has(i)) {
        press(button, i === this.current);
        button.onclick = () => ((this.current = start), this.show());
      } else {
        while (this.steps[i + 1] && !this.steps[i + 1].blocks) i++;
        const folded = this.steps.slice(start, i + 1);
        Object.assign(button, {textContent: `⋯${folded.length}`, title: `Changed nothing: ${folded.map(name).join(', ')}`});
        button.onclick = () => (folded.forEach((_, j) => this.unfolded.add(start + j)), (this.current = start), this.show());
      }
      buttons.push(button);
    }
    this.strip.replaceChildren(...buttons);
    if (hadFocus) this.strip.querySelector('[aria-pressed="true"]').focus();
  }
}

const panes = [
  new SourcePane('source', 'Source'), new TokenPane('tokens', 'Tokens'), new TreePane('parse', 'Parse tree'),
  new Pane('generic', 'GENERIC'), new PassPane('gimple', 'GIMPLE'), new PassPane('rtl', 'RTL'),
  new AssemblyPane('assembly', 'Assembly'),
];

function select(place, origin) {
  selectedPlace = place;
  panes.forEach(pane => pane.light(pane !== origin));
  const [, , , , gimple, rtl, assembly] = panes.map(pane => pane.lit.filter(row => !row.classList.contains('removed')).length);
  byId('status').textContent = `Line ${place}: ${gimple} of GIMPLE, ${rtl} of RTL, ${assembly} of assembly.`;
}

function showFunction(index) {
  if (!data.functions[index]) return;
  chosen = data.functions[byId('function').selectedIndex = index];
  selectedPlace = 0;
  panes.forEach(pane => pane.show());
}

const row = (start, end) => element('div', {className: 'row'}, ...panes.slice(start, end).map(pane => pane.section));
byId('panes').append(panes[0].section, element('div', {className: 'rows'}, row(1, 4), row(4, 7)));
document.title = `${data.file} · stagcc`;
byId('file').textContent = data.file;
byId('level').textContent = data.options;
for (const each of data.functions) byId('function').append(new Option(each.name));
byId('function').onchange = event => showFunction(event.target.selectedIndex);
byId('theme').onclick = () => {
  const style = document.documentElement.style;
  const dark = style.colorScheme ? style.colorScheme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  style.colorScheme = dark ? 'light' : 'dark';
};
document.onkeydown = event => {
  const step = {n: 1, p: -1}[event.key];
  if (step && event.target.tagName !== 'SELECT' && !event.ctrlKey && !event.metaKey) showFunction(byId('function').selectedIndex + step);
};
if (data.functions.length === 0) byId('status').textContent = 'There is no function to show.';
showFunction(0);
