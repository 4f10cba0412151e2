import { SnakeModel } from "../../web-client/src/games/snake/model.js";

/** Options for a test client that follows Snake with the page's own model. */
export const FOLLOWS_SNAKE = {
  fold(state, diff) {
    const model = new SnakeModel(state);
    model.apply(diff);
    return model.state;
  },
};
