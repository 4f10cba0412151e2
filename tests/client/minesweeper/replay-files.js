// Writes AVF, RMV and EVF replays byte by byte. A game is a board and the `start` that was clicked.

const number = (size, value) =>
  Array.from({ length: size }, (_, i) => Math.floor(value / 256 ** (size - 1 - i)) & 255);
const text = (string) => [...Buffer.from(string)];
const zeroEnded = (...strings) => strings.map((string) => [text(string), 0]);
const counted = (string) => [text(string).length, text(string)];
const flat = (parts) => parts.flat(Number.POSITIVE_INFINITY);
const file = (...parts) => Uint8Array.from(flat(parts));
const middleOf = (cell, size) => cell.map((at) => at * size + size / 2);

const AVF_LEVELS = { "8,8,10": 3, "16,16,40": 4, "30,16,99": 5 };

/** The noise after the mines holds a bracket, as a real file's may. */
export function avf({ width, height, layout, start }, { version = 52, before = [] } = {}) {
  const level = AVF_LEVELS[[width, height, layout.length]] ?? 6;
  const custom = level === 6 ? `W${width}H${height}M${layout.length}|` : "";
  const [x, y] = middleOf(start, 16);
  const event = (kind, left) => [kind, left >> 8, 1, left & 255, 0, y >> 8, 0, y & 255];
  return file(
    [version, 17, 9, 25, 4, level],
    level === 6 ? [width - 1, height - 1, number(2, layout.length)] : [],
    layout.map(([column, row]) => [row + 1, column + 1]),
    version >= 47 ? [4, 3, 211, 211, 211, 23, text("["), 60, 5, 11] : [],
    [127, 53],
    text(`[${level - 3}|${custom}2.3.2021.09:08:07:6655|2.09:08:17:1122|B9T11,45]`),
    [11, 3, 5, 8, 3],
    [event(3, 1), before.map((kind) => event(kind, 2)), event(1, x), event(5, x)],
    [1, 0, 0, 0, 0, 0, 0, 0],
    text(`cs=${"0".repeat(17)}\rMina\rMinesweeper Arbiter 0.${version}`),
  );
}

export function rmv(
  { width, height, layout, start },
  { version = 2, mode = 0, flags = null, player = ["김민아", "mina", "KR", ""] } = {},
) {
  const first = version === 1;
  const mouse = (kind) => [kind, number(3, 0), 0, number(2, 20), number(2, 70)];
  const sections = [
    ...(first ? [text("\nLEVEL:Custom#SCORE:1.00#\n")] : []),
    text("Vienna Minesweeper"),
    [number(2, player.length), player.map(counted)],
    [number(4, 1_600_000_000), width, height, number(2, layout.length), layout],
    flags ? [number(2, flags.length), flags] : [],
    [0, 0, mode, 3, first ? [] : [9, 0, 24]],
    ...(first ? [] : [[number(2, 1), counted("clone_name"), counted("test")]]),
  ].map(flat);
  const events = flat([
    first ? [0, number(4, 7)] : [mouse(1), 28, 1, 0x11],
    [mouse(3), 9, start, 19, start, 18, 0, 0, 16, number(3, 1000)],
  ]);
  const header = (size) => [
    [text("*rmv"), number(2, version), first ? [] : [0, 1], number(4, size)],
    [sections.map(({ length }) => number(2, length)), number(4, events.length), number(2, 18)],
  ];
  const rest = flat([sections, events, Array(18).fill(7)]);
  return file(header(flat(header(0)).length + rest.length), rest);
}

export function evf(
  { width, height, layout, start, mines = layout.length },
  { version = 4, mode = 0, converted = false, device, player = "김민아", before = [] } = {},
) {
  const bits = Array(Math.ceil((width * height) / 8)).fill(0);
  for (const [x, y] of layout) bits[(y * width + x) >> 3] |= 128 >> ((y * width + x) % 8);
  const header = [
    [version, converted ? 0xe8 : 0xe0, version >= 3 ? [0x80] : [], height, width],
    [number(2, mines), 24, number(2, mode), number(2, 1)],
  ];
  const [x, y] = middleOf(start, 24);
  if (version < 4) {
    const event = (kind, left) => [kind, number(3, 40), number(2, left), number(2, y)];
    return file(
      [
        header,
        number(3, 1000),
        zeroEnded("元3.1", player, "", "", "1600000000", "1600000001", "KR"),
      ],
      version >= 2 || device !== undefined ? zeroEnded(device ?? "f".repeat(32)) : [],
      bits,
      [before.map((kind) => event(kind, 1)), event(2, 1), event(1, x), event(3, x), 255],
    );
  }
  const event = (kind, right, down) => [kind, 40, number(2, right), number(2, down)];
  return file(
    [header, number(4, 1000), text("KR"), number(8, 16e14), number(8, 16e14 + 1e6)],
    zeroEnded("元3.2", ...(converted ? ["元3.2.1", "gbk"] : []), player, "", ""),
    [number(2, 4), 9, 0, 0, 9],
    bits,
    [number(2, 2), zeroEnded("speed", "path")],
    before.map((kind) => event(kind, 0, 0)),
    [event(2, x + 30, y), 255, number(2, 900), event(1, -30, 0), event(3, 0, 0), 0, number(2, 0)],
  );
}
