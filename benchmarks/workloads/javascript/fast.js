const [n, ...a] = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
const gcd = (x, y) => (y ? gcd(y, x % y) : x), memo = new Map();
function win(s, l) {
    const key = s * 16 + l + 1;
    if (!memo.has(key)) memo.set(key, a.some((x, i) => !(s >> i & 1) && (l < 0 || gcd(a[l], x) > 1) && !win(s | 1 << i, i)));
    return memo.get(key);
}
console.log(win(0, -1) ? "Yes" : "No");
