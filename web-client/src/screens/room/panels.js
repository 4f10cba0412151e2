// The parts of the room that a first move alone does without, and that therefore load later.
import { loadGame } from "../../games/registry.js";
import { Chat } from "./chat.js";
import { EndCard } from "./end-card.js";
import { standInNote } from "./stand-in.js";
import { WaitingRoom } from "./waiting.js";

export class Panels {
  #link;
  #stage;
  #waiting;
  #end;

  /**
   * @param {import("./link.js").RoomLink} link
   * @param {import("./stage.js").Stage} stage
   * @param {() => void} onChat
   * @param {import("../event/at-table.js").AtTable} [table] At an event's table.
   */
  constructor(link, stage, onChat, table) {
    this.table = table;
    this.#link = link;
    this.#stage = stage;
    this.#waiting = new WaitingRoom(link, table);
    this.#end = new EndCard(link, stage, table);
    this.chat = new Chat(link, onChat);
    /** What stands between the stage and the side. */
    this.middle = [this.#waiting.element, this.#end.element];
    // Now, since the end should not wait for them, and after an upgrade the server has them no more.
    const { room } = link;
    const ending = room && loadGame(room.game, room.edition).then((game) => game.preloadEnding?.());
    Promise.allSettled([import("../../account/standing.js"), ending]);
  }

  standInNote() {
    return standInNote(this.#link);
  }

  draw() {
    const { element, client } = this.#stage;
    this.#waiting.draw(element.hidden ? this.#link.room : null, client);
    this.#end.draw();
  }

  destroy() {
    this.#waiting.destroy();
    this.table?.destroy();
  }
}
