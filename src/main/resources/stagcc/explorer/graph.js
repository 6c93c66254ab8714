// Draws a control-flow graph in layers, after Sugiyama: edges that close a loop are turned round,
// each block goes below all that lead to it, and a long edge gets a waypoint in each layer it crosses.
// `boxes` are elements that are already inside `canvas`; `successors[i]` lists indices of boxes.
function drawGraph(canvas, boxes, successors) {
  const GAP_X = 22, GAP_Y = 34, MARGIN = 10, SWEEPS = 4;
  const vertex = (width, height, layer) => ({width, height, layer, x: 0, above: [], below: []});
  const blocks = boxes.map(box => vertex(box.offsetWidth, box.offsetHeight, 0));
  const {order, edges} = search();
  for (const from of order) {
    for (const edge of edges[from]) {
      if (!edge.back) blocks[edge.to].layer = Math.max(blocks[edge.to].layer, blocks[from].layer + 1);
    }
  }
  const layers = [];
  const place = v => ((layers[v.layer] ??= []).push(v), v);
  order.forEach(index => place(blocks[index]));
  const routes = order.flatMap(from => edges[from].map(edge => route(blocks[from], blocks[edge.to], edge.back)));
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    layers.forEach(layer => spread(layer, sweep > 0 ? v => v.above.concat(v.below) : v => v.above));
  }
  paint();

  // Depth first, without recursion: the reverse postorder, and which edges go back.
  function search() {
    const state = [], order = [];
    const edges = successors.map(list => list.map(to => ({to, back: false})));
    for (let root = 0; root < blocks.length; root++) {
      for (const stack = state[root] ? [] : [[root, edges[root].length]]; stack.length > 0;) {
        const top = stack.at(-1), edge = edges[top[0]][--top[1]];
        state[top[0]] = edge ? 'open' : 'done';
        if (!edge) order.push(stack.pop()[0]);
        else if (state[edge.to]) edge.back = state[edge.to] === 'open';
        else stack.push([edge.to, edges[edge.to].length]);
      }
    }
    return {order: order.reverse(), edges};
  }

  function route(from, to, back) {
    const [upper, lower] = back ? [to, from] : [from, to];
    const path = [upper];
    for (let layer = upper.layer + 1; layer < lower.layer; layer++) path.push(place(vertex(0, 0, layer)));
    path.push(lower);
    for (let i = 1; i < path.length && upper !== lower; i++) {
      path[i - 1].below.push(path[i]);
      path[i].above.push(path[i - 1]);
    }
    return {path, back};
  }

  // Puts each vertex as near to the middle of its neighbours as the others in its layer allow.
  function spread(layer, neighbours) {
    const mean = (list, value) => list.reduce((sum, each) => sum + value(each), 0) / list.length;
    for (const v of layer) v.wanted = neighbours(v).length > 0 ? mean(neighbours(v), n => n.x) : v.x;
    layer.sort((a, b) => a.wanted - b.wanted);
    let edge = -Infinity;
    for (const v of layer) {
      v.x = Math.max(v.wanted, edge + v.width / 2);
      edge = v.x + v.width / 2 + GAP_X;
    }
    const drift = mean(layer, v => v.x - v.wanted);
    for (const v of layer) v.x -= drift;
  }

  // Where an edge meets a box: edges share its side in the order of their other ends.
  function port(v, side, other) {
    const sorted = side.toSorted((a, b) => a.x - b.x);
    const used = (v.used ??= new Map()), key = side === v.above ? other : sorted.indexOf(other);
    const slot = sorted.indexOf(other) + (used.get(key) ?? 0);
    used.set(key, (used.get(key) ?? 0) + 1);
    return v.x + v.width * 0.7 * ((slot + 1) / (side.length + 1) - 0.5);
  }

  function paint() {
    const all = layers.flat();
    const left = all.reduce((least, v) => Math.min(least, v.x - v.width / 2), Infinity) - MARGIN;
    let y = MARGIN;
    for (const layer of layers) {
      const height = layer.reduce((most, v) => Math.max(most, v.height), 0);
      for (const v of layer) Object.assign(v, {x: v.x - left, top: y, floor: y + height});
      y += height + GAP_Y;
    }
    blocks.forEach((v, i) => Object.assign(boxes[i].style, {left: `${v.x - v.width / 2}px`, top: `${v.top}px`}));
    const right = all.reduce((most, v) => Math.max(most, v.x + v.width / 2), 0) + GAP_X + MARGIN;
    Object.assign(canvas.style, {width: `${right}px`, height: `${y}px`});
    const arrow = '<marker id="arrow" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="6" markerHeight="6" ' +
        'orient="auto-start-reverse"><path d="M0 0L8 4L0 8z"/></marker>';
    const curves = routes.map(({path, back}) =>
        `<path class="${back ? 'back' : ''}" marker-${back ? 'start' : 'end'}="url(#arrow)" d="${curve(path)}"/>`);
    canvas.insertAdjacentHTML('afterbegin', `<svg aria-hidden="true">${arrow}${curves.join('')}</svg>`);
  }

  function curve(path) {
    const first = path[0];
    if (first === path[1]) {
      return `M${first.x + first.width / 2} ${first.top + 12}c${GAP_X} 0 ${GAP_X} ${first.height - 24} 0 ${first.height - 24}`;
    }
    let text = `M${port(first, first.below, path[1])} ${first.top + first.height}`;
    let x = parseFloat(text.slice(1));
    for (let i = 1; i < path.length; i++) {
      const v = path[i], from = path[i - 1].floor, middle = (from + v.top) / 2, to = port(v, v.above, path[i - 1]);
      text += `V${from}C${x} ${middle} ${to} ${middle} ${to} ${v.top}`;
      x = to;
    }
    return text;
  }
}
