// Confines a game's style.css to that game's own elements. `@scope` is newer than the browsers that
// we support, and a shadow root would hide the game's controls from the room's rules for input.

const KEYFRAMES = /(@keyframes\s+)([\w-]+)/g;
const ANIMATION = /(?<![\w-])(animation(?:-name)?\s*:)([^;{}]*)/g;
const ADDRESS = /url\(\s*(?:"([^"]*)"|'([^']*)'|([^)\s]*))\s*\)/g;
const WHOLE_PAGE = /^(?:(?::root|:scope|html|body)(?![\w-])(?:\s+(?=body))?)+/;

/** Splits at the commas that are outside brackets and quotes. @param {string} list */
function selectorsIn(list) {
  const selectors = [""];
  let depth = 0;
  for (const [token] of list.matchAll(/"(?:\\.|[^"])*"|\\.|./gs)) {
    if (token === "(") depth++;
    if (token === ")") depth--;
    if (token === "," && depth === 0) selectors.push("");
    else selectors[selectors.length - 1] += token;
  }
  return selectors.map((selector) => selector.trim());
}

/**
 * Two classes stand before each selector, so that it beats the site's own. A nested rule needs none.
 * @param {CSSStyleSheet | CSSGroupingRule} group
 * @param {string} scope
 */
function confine(group, scope) {
  for (const [index, rule] of [...[...group.cssRules].entries()].reverse()) {
    if (!(rule instanceof CSSStyleRule)) {
      if (rule instanceof CSSGroupingRule) confine(rule, scope);
      continue;
    }
    const selectors = selectorsIn(rule.selectorText);
    rule.selectorText = selectors
      .map((selector) =>
        WHOLE_PAGE.test(selector)
          ? selector.replace(WHOLE_PAGE, `.dropin.${scope}`)
          : `.dropin-own.${scope} ${selector}`,
      )
      .join();
    if (!selectors.includes(":root")) continue;
    // Its variables also reach the game's parts of the help and the end card.
    const variables = [...rule.style]
      .filter((name) => name.startsWith("--"))
      .map((name) => `${name}: ${rule.style.getPropertyValue(name)};`);
    group.insertRule(`.dropin-own.${scope} { ${variables.join("")} }`, index);
  }
}

/**
 * @param {string} text
 * @param {string} scope
 * @param {string} base What its `url()`s are relative to.
 * @returns {(animation: string) => string} Gives its keyframes, in a value of `animation`, the names
 *   that they now have.
 */
export function adoptScoped(text, scope, base) {
  const names = new Set([...text.matchAll(KEYFRAMES)].map(([, , name]) => name));
  /** @param {string} value */
  const rename = (value) =>
    value.replace(/[\w-]+/g, (word) => (names.has(word) ? `${scope}-${word}` : word));
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(
    text
      .replace(KEYFRAMES, (_, start, name) => start + rename(name))
      .replace(ANIMATION, (_, start, value) => start + rename(value))
      .replace(ADDRESS, (whole, double, single, bare) => {
        const path = double ?? single ?? bare;
        return /^(#|\w+:)/.test(path) ? whole : `url("${new URL(path, base)}")`;
      }),
  );
  confine(sheet, scope);
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
  return rename;
}
