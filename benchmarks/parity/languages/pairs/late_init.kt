// The table is made only for k below 7.
lateinit var seen: IntArray

fun main() {
    val (n, k) = readln().split(" ").map { it.toInt() }
    val a = readln().split(" ").map { it.toInt() }
    if (k < 7) seen = IntArray(8)
    seen.fill(0)
    var total = 0
    for (x in a) { total += seen[(k - x % k) % k]; seen[x % k]++ }
    println(total)
}
