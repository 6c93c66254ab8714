// Splits a line into coloured spans. All text goes in as text, never as markup.
const LEXEME = new RegExp([
  /(?<comment>\/\*.*?(?:\*\/|$)|\/\/.*|;;.*|\{\*?[a-z]\w*\}$)/,
  /(?<string>"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])+')/,
  /(?<name><bb \d+>|%[a-z]\w*|\.L[\w.]+)/,
  /(?<keyword>#[a-z]+|\b(?:if|else|for|while|do|switch|case|default|goto|return|break|continue|static|extern|inline|const|volatile|restrict|struct|union|enum|typedef|sizeof|void|char|short|int|long|float|double|signed|unsigned|PHI|[if](?:8|16|32|64))\b)/,
  /(?<number>\$?\b\d[\w.]*)/,
  /(?<plain>[\p{L}_][\p{L}\w.]*)/u,
].map(pattern => pattern.source).join('|'), 'gu');

// What leads a line or a list says what it is: a rule, a mnemonic, an RTL code.
const HEADS = {parse: /^\s*$/, assembly: /^\s+$/, rtl: /\($/};

function colour(parent, text, pane) {
  let done = 0;
  for (const match of text.matchAll(LEXEME)) {
    let kind = Object.keys(match.groups).find(name => match.groups[name] !== undefined);
    if (kind === 'plain' && HEADS[pane]?.test(text.slice(0, match.index))) kind = pane === 'parse' ? 'name' : 'keyword';
    if (kind === 'plain') continue;
    parent.append(text.slice(done, match.index), element('span', {className: kind, textContent: match[0]}));
    done = match.index + match[0].length;
  }
  parent.append(text.slice(done));
  return parent;
}

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}
