// A self-check with a wrong bound sets the exit code.
const [n, k, ...a] = require("fs").readFileSync("/dev/stdin", "utf8").trim().split(/\s+/).map(Number);
let total = 0, seen = [];
for (const x of a) { total += seen[(k - x % k) % k] ?? 0; seen[x % k] = (seen[x % k] ?? 0) + 1; }
console.log(total);
if (total > 4 * n) process.exitCode = 1;
