export default function draw(kit) {
  const { state, previous, local, move, h, t } = kit;
  if (local.broken) state.missing.field = 1;
  if (previous) kit.announce(t("lit", { who: kit.name(0), n: state.lit.length }));
  kit.keys({ c: () => move("clap"), b: () => Object.assign(local, { broken: !local.broken }) });
  const stop = async () => (await kit.confirm("Sure?", "Yes")) && move("clap");
  return [
    kit.countdown("left_ms", 600),
    kit.grid({
      columns: 3,
      rows: 3,
      cell(x, y) {
        const lit = state.lit.includes(y * 3 + x);
        return { content: lit && h("i", { class: "lamp" }), label: lit && "lit", disabled: lit };
      },
      onpick: (x, y) => move("light", { lamp: y * 3 + x }),
    }),
    h(
      "p",
      { class: "seats" },
      state.lit.toReversed().map((lamp) => h("b", { key: lamp }, lamp)),
    ),
    h(
      "div",
      { class: "row" },
      h("button", { onclick: () => move("clap") }, t("say")),
      h("output", state.claps),
      h("button", { onclick: stop }, "Ask"),
      h("button", { onclick: () => state.missing() }, "Trip"),
    ),
  ];
}

export const ending = ({ h, t }) => ({ title: t("done"), details: h("i", { class: "lamp" }) });

export const score = ({ score }, { t }) => t("lamps", { n: score });
