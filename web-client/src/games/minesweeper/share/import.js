// Reads an MBF file that the player picked, and says what is wrong with a bad one.
import { addStrings, t } from "../../../ui/i18n.js";
import { BoardFault } from "./layout.js";
import { LARGEST_FILE_BYTES, readMbf } from "./mbf.js";

addStrings({
  "mines.mbf.unreadable": ["The file could not be read.", "파일을 읽을 수 없어요."],
  "mines.mbf.huge": [
    "This file is far too large to be an MBF board.",
    "MBF 판이라기에는 파일이 너무 커요.",
  ],
  "mines.mbf.text": [
    "This file holds text, not an MBF board.",
    "MBF 판이 아니라 텍스트 파일이에요.",
  ],
  "mines.mbf.header": [
    "The file has {bytes} {bytes|byte|bytes}; an MBF header alone takes 4.",
    "파일이 {bytes}바이트뿐이에요. MBF는 머리말만 4바이트예요.",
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
});

/** @param {Blob} file @returns {Promise<import("./layout.js").Layout | string>} a board, or its fault */
export async function importBoard(file) {
  try {
    return readMbf(new Uint8Array(await file.slice(0, LARGEST_FILE_BYTES + 1).arrayBuffer()));
  } catch (error) {
    if (error instanceof BoardFault) return t(`mines.mbf.${error.code}`, error.details);
    return t("mines.mbf.unreadable");
  }
}
