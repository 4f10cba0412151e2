export default ({ state }) => String(state.steps);
