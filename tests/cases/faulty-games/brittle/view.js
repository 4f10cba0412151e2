export default ({ h, move }) => h("button", { onclick: () => move("crash") }, "Crash");
