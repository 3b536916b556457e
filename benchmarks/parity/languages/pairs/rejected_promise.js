// It prints the right answer, and then a promise that nobody awaits fails.
const [n, k, ...a] = require("fs").readFileSync("/dev/stdin", "utf8").trim().split(/\s+/).map(Number);
let total = 0, seen = [];
for (const x of a) { total += seen[(k - x % k) % k] ?? 0; seen[x % k] = (seen[x % k] ?? 0) + 1; }
console.log(total);
(async () => { if (total > 50) seen[k].toString(); })();
