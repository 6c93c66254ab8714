// The difference between two lists of texts, as rows of [sign, index in before or in after].
// Lines that occur once on each side anchor the match (patience diff), so time is near-linear.
function diff(before, after) {
  const rows = [];
  compare(0, before.length, 0, after.length);
  return rows;

  function compare(a, aEnd, b, bEnd) {
    while (a < aEnd && b < bEnd && before[a] === after[b]) rows.push([' ', b++]), a++;
    let common = 0;
    while (a < aEnd && b < bEnd && before[aEnd - 1] === after[bEnd - 1]) aEnd--, bEnd--, common++;
    const matches = anchors(a, aEnd, b, bEnd);
    for (const [i, j] of matches) {
      compare(a, i, b, j);
      rows.push([' ', j]);
      [a, b] = [i + 1, j + 1];
    }
    if (matches.length > 0) {
      compare(a, aEnd, b, bEnd);
    } else {
      while (a < aEnd) rows.push(['−', a++]);
      while (b < bEnd) rows.push(['+', b++]);
    }
    for (let i = 0; i < common; i++) rows.push([' ', bEnd + i]);
  }

  function uniquePositions(texts, start, end) {
    const positions = new Map();
    for (let i = start; i < end; i++) positions.set(texts[i], positions.has(texts[i]) ? -1 : i);
    return positions;
  }

  // The longest run of unique lines that are in the same order on both sides.
  function anchors(a, aEnd, b, bEnd) {
    const inAfter = uniquePositions(after, b, bEnd);
    const piles = [];
    for (const [text, i] of uniquePositions(before, a, aEnd)) {
      const j = inAfter.get(text) ?? -1;
      if (i < 0 || j < 0) continue;
      let pile = piles.length;
      while (pile > 0 && piles[pile - 1].j > j) pile--;
      piles[pile] = {i, j, previous: piles[pile - 1]};
    }
    const run = [];
    for (let card = piles.at(-1); card; card = card.previous) run.push([card.i, card.j]);
    return run.reverse();
  }
}
