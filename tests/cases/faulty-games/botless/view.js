export default ({ h, move }) => h("button", { onclick: () => move("take") }, "Take");
