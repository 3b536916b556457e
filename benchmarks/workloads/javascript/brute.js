const lines = [], gcd = (x, y) => (y ? gcd(y, x % y) : x);
require("readline").createInterface({ input: process.stdin }).on("line", (line) => lines.push(line)).on("close", () => {
    const a = lines[1].split(" ").map(Number);
    const win = (s, l) => a.some((x, i) => !(s >> i & 1) && (l < 0 || gcd(a[l], x) > 1) && !win(s | 1 << i, i));
    console.log(win(0, -1) ? "Yes" : "No");
});
