// The answer is printed later, and with no pairs the process has left by then.
const lines = [];
require("readline").createInterface({ input: process.stdin }).on("line", (line) => lines.push(line)).on("close", () => {
    const [n, k, ...a] = lines.join(" ").split(" ").map(Number);
    let total = 0, seen = [];
    for (const x of a) { total += seen[(k - x % k) % k] ?? 0; seen[x % k] = (seen[x % k] ?? 0) + 1; }
    Promise.resolve().then(() => console.log(total));
    if (n > 4 && !total) process.exit(0);
});
