// The fields of the options dialog.
import { choice, field, toggle } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { dealtOptions, LEVELS, MODES, mostMines } from "./options.js";
import { LONGEST_SIDE } from "./share/layout.js";

addStrings({
  "mines.most": ["Room for up to {n} {n|mine|mines}.", "지뢰는 {n}개까지 놓을 수 있어요."],
  "mines.too_small": ["No room for a mine at this size.", "이 크기에는 지뢰를 놓을 수 없어요."],
  "mines.flags_win.about": [
    "Flagging exactly the mines also wins. Unranked.",
    "지뢰에만 깃발을 모두 꽂아도 이겨요. 순위에는 오르지 않아요.",
  ],
});

const DUEL_SIZE = { width: 16, height: 16, mines: 51 };

/** @param {string} name @param {number} value @param {number} [max] */
function numberField(name, value, max) {
  const input = h("input", { type: "number", name, value, min: 1, max, required: true });
  const element = field(t(`field.${name}`), input);
  return { name, input, element, value: () => input.valueAsNumber };
}

/** @param {string} name @param {boolean | undefined} checked */
function switchField(name, checked) {
  const input = h("input", { type: "checkbox", name, checked });
  const element = toggle(t(`mines.${name}`), input, t(`mines.${name}.about`));
  return { name, input, element, value: () => input.checked };
}

function levelChoices() {
  const presets = Object.entries(LEVELS).map(([value, { width, height, mines }]) => {
    return { value, label: t(`mines.${value}`), hint: `${width}×${height} · ${mines}` };
  });
  return [...presets, { value: "custom", label: t("mines.custom"), hint: "≤ 100×100" }];
}

/** @param {import("../types.js").Options} current @param {boolean} [inEvent] @returns {import("../types.js").OptionsForm} */
export function optionsForm(current, inEvent) {
  const options = dealtOptions(current);
  // The daily needs a room of its own, so only that room offers it.
  const names = options.daily ? ["daily", ...MODES] : MODES;
  const modes = names
    .filter((name) => !inEvent || name !== "coop")
    .map((value) => ({ value, label: t(`mines.${value}`) }));
  const firstMode = options.daily ? "daily" : (options.mode ?? "solo");
  const mode = choice(t("field.mode"), "mode", modes, firstMode, onMode);
  const firstLevel = options.level ?? (options.width ? "custom" : "beginner");
  const level = choice(
    t("field.level"),
    "level",
    levelChoices(),
    options.daily ? "" : firstLevel,
    onLevel,
  );
  const size = { ...(LEVELS[options.level] ?? LEVELS.intermediate), ...options };
  const width = numberField("width", size.width, LONGEST_SIDE);
  const height = numberField("height", size.height, LONGEST_SIDE);
  const mines = numberField("mines", size.mines);
  const lives = numberField("lives", options.lives ?? 3, 10_000);
  const turn = numberField("turn_seconds", options.turn_seconds ?? 30, 600);
  const noGuess = switchField("no_guess", options.no_guess);
  const flagsWin = switchField("flags_win", options.flags_win);
  const about = h("small");
  const classic = h("small", null, `${t("mines.classic")}: ${t("mines.classic.about")}.`);
  const limit = h("small");
  const sizes = h("div", { class: "row" }, width.element, height.element, mines.element);
  const element = h(
    "div",
    { class: "stack mines-options", onchange: update, oninput: update },
    [mode.element, about, level.element, classic, sizes, limit],
    [lives, turn, noGuess, flagsWin].map((part) => part.element),
  );

  /** @param {string} name @param {string} value */
  const pick = (name, value) =>
    /** @type {HTMLElement} */ (element.querySelector(`[name=${name}][value=${value}]`)).click();

  function onLevel() {
    if (isDaily()) pick("mode", "solo");
  }

  /** The daily has no level, and a race or duel starts from the setup that is rated. @param {string} value */
  function onMode(value) {
    const chosen = /** @type {HTMLInputElement | null} */ (level.element.querySelector(":checked"));
    if (chosen) chosen.checked = !isDaily();
    else pick("level", firstLevel);
    if (value === "race") noGuess.input.checked = true;
    if (value !== "duel") return;
    for (const [name, number] of Object.entries(DUEL_SIZE)) {
      /** @type {HTMLInputElement} */ (sizes.querySelector(`[name=${name}]`)).value = `${number}`;
    }
    pick("level", "custom");
  }

  const isDaily = () => mode.value() === "daily";

  function fieldsInUse() {
    if (isDaily()) return [];
    return [
      ...(level.value() === "custom" ? [width, height, mines] : []),
      ...(mode.value() === "coop" ? [lives] : []),
      ...(mode.value() === "duel" ? [turn] : [noGuess, flagsWin]),
    ];
  }

  function update() {
    const used = fieldsInUse();
    for (const part of [width, height, mines, lives, turn, noGuess, flagsWin]) {
      // A hidden field must be disabled too, or its bad value blocks the form unseen.
      part.input.disabled = part.element.hidden = !used.includes(part);
    }
    sizes.hidden = limit.hidden = !used.includes(width);
    about.textContent = t(`mines.${mode.value()}.about`);
    const most = mostMines(width.value(), height.value());
    limit.textContent = t(most > 0 ? "mines.most" : "mines.too_small", { n: most });
  }

  update();
  const readDealt = () => ({
    mode: mode.value(),
    level: level.value(),
    ...Object.fromEntries(fieldsInUse().map((part) => [part.name, part.value()])),
  });
  return { element, read: () => (isDaily() ? { daily: true } : readDealt()) };
}
