// Reads a board file or a replay that the player picked, and says what is wrong with a bad one.
import { addStrings, t } from "../../../ui/i18n.js";
import { readBoardFile } from "./board-file.js";
import { MOST_BYTES } from "./replays/cursor.js";

addStrings({
  "mines.file.unreadable": ["The file could not be read.", "파일을 읽을 수 없어요."],
  "mines.file.kinds": [
    "You can import AVF, RMV and EVF replays, and MBF boards.",
    "AVF, RMV, EVF 리플레이와 MBF 판을 가져올 수 있어요.",
  ],
  "mines.file.unknown": ["This kind of file is not read.", "읽을 수 없는 종류의 파일이에요."],
  "mines.file.huge": [
    "This is no known replay, and far too large to be an MBF board.",
    "알려진 리플레이가 아니고, MBF 판이라기에는 파일이 너무 커요.",
  ],
  "mines.file.text": [
    "This file holds text, not an MBF board.",
    "MBF 판이 아니라 텍스트 파일이에요.",
  ],
  "mines.file.empty": ["This file is empty.", "빈 파일이에요."],
  "mines.file.header": [
    "The file has {bytes} {bytes|byte|bytes}, too few to hold a board.",
    "파일이 {bytes}바이트뿐이라 판이 들어 있을 수 없어요.",
  ],
  "mines.mbf.size": [
    "The board is {width}×{height}; each side must be from 1 to {limit}.",
    "판 크기가 {width}×{height}예요. 각 변은 1부터 {limit}까지여야 해요.",
  ],
  "mines.mbf.full": [
    "With a mine count of {mines}, a {width}×{height} board has no safe cell.",
    "{width}×{height} 판에 지뢰가 {mines}개면 안전한 칸이 없어요.",
  ],
  "mines.mbf.short": [
    "The file is cut short: a mine count of {mines} takes {expected} bytes, and it has {bytes}.",
    "파일이 잘렸어요. 지뢰 {mines}개에는 {expected}바이트가 필요한데 {bytes}바이트뿐이에요.",
  ],
  "mines.mbf.long": [
    "The file is too long: a mine count of {mines} takes {expected} bytes, and it has {bytes}.",
    "파일이 너무 길어요. 지뢰 {mines}개에는 {expected}바이트면 되는데 {bytes}바이트예요.",
  ],
  "mines.mbf.outside": [
    "Mine {mine} is at ({x}, {y}), outside the {width}×{height} board.",
    "{mine}번째 지뢰 ({x}, {y})가 {width}×{height} 판 밖에 있어요.",
  ],
  "mines.mbf.twice": [
    "Mine {mine} is at ({x}, {y}), where there already is one.",
    "{mine}번째 지뢰 ({x}, {y}) 자리에 이미 지뢰가 있어요.",
  ],
  "mines.replay.version": [
    "This {kind} replay is of version {version}; versions up to {newest} are read.",
    "버전이 {version}인 {kind} 리플레이예요. 버전 {newest}까지만 읽을 수 있어요.",
  ],
  "mines.replay.short": [
    "This {kind} replay is cut short: it ends after {bytes} bytes, before its board is whole.",
    "{kind} 리플레이가 잘렸어요. 판을 다 읽기 전에 {bytes}바이트에서 끝나요.",
  ],
  "mines.replay.far": [
    "This {kind} replay has no board in its first {limit} KiB, and no more is read.",
    "{kind} 리플레이의 처음 {limit}KiB 안에 판이 없어요. 그 뒤는 읽지 않아요.",
  ],
  "mines.replay.damaged": [
    "This {kind} replay is damaged: its board is not where its header says.",
    "{kind} 리플레이가 손상됐어요. 머리말이 가리키는 곳에 판이 없어요.",
  ],
  "mines.replay.size": [
    "This {kind} replay's board is {width}×{height}; each side must be from 1 to {limit}.",
    "{kind} 리플레이의 판 크기가 {width}×{height}예요. 각 변은 1부터 {limit}까지여야 해요.",
  ],
  "mines.replay.full": [
    "This {kind} replay has no safe cell: its mine count is {mines}, on a {width}×{height} board.",
    "{kind} 리플레이의 {width}×{height} 판에 지뢰가 {mines}개라서 안전한 칸이 없어요.",
  ],
  "mines.replay.outside": [
    "This {kind} replay is damaged: mine {mine} is outside the {width}×{height} board.",
    "{kind} 리플레이가 손상됐어요. {mine}번째 지뢰가 {width}×{height} 판 밖에 있어요.",
  ],
  "mines.replay.twice": [
    "This {kind} replay is damaged, or of a mode with several mines to a cell: it has two at ({x}, {y}).",
    "{kind} 리플레이가 손상됐거나 한 칸에 지뢰가 여럿인 모드예요. ({x}, {y})에 지뢰가 둘 있어요.",
  ],
  "mines.replay.count": [
    "This {kind} replay is damaged, or of a mode with no plain board: its mine count is {mines}, and its board has {found}.",
    "{kind} 리플레이가 손상됐거나 일반 판이 아닌 모드예요. 지뢰가 {mines}개라는데 판에는 {found}개 있어요.",
  ],
});

/**
 * @param {Blob} file
 * @returns {Promise<import("./replays/board.js").ReplayBoard | string>} a board, or its fault
 */
export async function importBoard(file) {
  const buffer = await file
    .slice(0, MOST_BYTES)
    .arrayBuffer()
    .catch(() => null);
  if (!buffer) return t("mines.file.unreadable");
  if (buffer.byteLength === 0) return `${t("mines.file.empty")} ${t("mines.file.kinds")}`;
  const read = readBoardFile(new Uint8Array(buffer));
  if ("board" in read) return read.board;
  const { kind, fault } = read;
  if (!kind) return `${t(`mines.file.${fault.code}`, fault.details)} ${t("mines.file.kinds")}`;
  return t(`mines.${kind === "MBF" ? "mbf" : "replay"}.${fault.code}`, { kind, ...fault.details });
}
