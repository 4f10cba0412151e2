// The New Room dialog. It opens the room itself, so that a refusal lands beside what was typed.
import { isBanned, refreshPlayer } from "../../net/session.js";
import { orThrow, Socket } from "../../net/socket.js";
import { openForm } from "../../ui/dialog.js";
import { addStrings, t } from "../../ui/i18n.js";
import { navigate } from "../../ui/navigation.js";
import { gameFields } from "../game-fields.js";
import { keepField } from "../keeping.js";
import { nicknameField } from "../nickname.js";
import { roomFields } from "../room-fields.js";

addStrings({ "lobby.create": ["Create", "만들기"] });

/**
 * Uses a socket of its own: the lobby's may have been opened before the player had a cookie.
 * @param {Record<string, unknown>} fields
 * @returns {Promise<string>} The code of a room where the player's seat waits.
 */
async function createRoom(fields) {
  /** @type {Socket | undefined} */
  let opened;
  return new Promise((resolve, reject) => {
    const socket = new Socket({
      open: () =>
        orThrow(socket.request({ type: "hello" }))
          .then(() => orThrow(socket.request({ type: "create", ...fields })))
          .catch(reject),
      message: (message) => message.type === "room" && resolve(message.room.code),
      down: () => reject({ code: "offline" }),
      ended: (code) => reject({ code }),
    });
    opened = socket;
  }).finally(() => opened?.close());
}

/** @param {string} game @param {boolean} [keep] */
export async function openNewRoom(game, keep) {
  const [{ player }, setup] = await Promise.all([refreshPlayer(), gameFields({ game }, true)]);
  if (isBanned()) throw { code: "banned" };
  const name = player ? null : nicknameField();
  const room = roomFields({});
  const keeping = keepField({ keep }, Boolean(player && !player.guest));
  const create = async () => {
    await name?.submit();
    const fields = { ...(await setup.read()), ...room.read(), ...keeping.read() };
    navigate(`?room=${await createRoom(fields)}`);
  };
  const content = [name?.element, room.elements, keeping.element, setup.elements];
  openForm(t("lobby.new"), t("lobby.create"), create, ...content);
}
