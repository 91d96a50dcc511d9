/** An SGF tree of 40,040 moves: 40 first moves, 50 answers to each, and a line of 19 more after each answer. */
export function library() {
  /** @type {(colour: number, index: number) => string} */
  const move = (colour, index) =>
    `;${"BW"[colour % 2]}[${String.fromCharCode(97 + (index % 15), 97 + Math.floor(index / 15))}]`;
  /** @type {(count: number, text: (index: number) => string) => string} */
  const joined = (count, text) => Array.from({ length: count }, (_, index) => text(index)).join("");
  const line = joined(19, (index) => move(index, 105 + 3 * index));
  const answers = joined(50, (index) => `(${move(1, 45 + index)}${line})`);
  return `(;GM[4]SZ[15]RU[renju]${joined(40, (index) => `(${move(0, index)}${answers})`)})`;
}
