function play(lines) {
  const size = Number(lines.shift());
  const apples = new Set(lines.splice(0, Number(lines.shift())));
  const turns = new Map(lines.slice(1).map((line) => line.split(" ")));
  const body = ["1 1"];
  let [row, col, down, right] = [1, 1, 0, 1];
  for (let second = 1; ; second++) {
    const head = `${(row += down)} ${(col += right)}`;
    if (row < 1 || col < 1 || row > size || col > size || body.includes(head)) return second;
    body.push(head);
    if (!apples.delete(head)) body.shift();
    const side = turns.get(String(second));
    if (side) [down, right] = side === "D" ? [right, -down] : [-right, down];
  }
}

console.log(play(require("fs").readFileSync("/dev/stdin", "utf8").trim().split("\n")));
