fun gcd(x: Int, y: Int): Int = if (y == 0) x else gcd(y, x % y)

fun main() {
    readln()
    val a = readln().split(" ").map { it.toInt() }
    val memo = HashMap<Int, Boolean>()
    fun win(s: Int, l: Int): Boolean = memo.getOrPut(s * 16 + l + 1) {
        a.indices.any { s shr it and 1 == 0 && (l < 0 || gcd(a[l], a[it]) > 1) && !win(s or (1 shl it), it) }
    }
    println(if (win(0, -1)) "Yes" else "No")
}
