// The sum of two values does not fit.
fun main() {
    val (n, k) = readln().split(" ").map { it.toInt() }
    val a = readln().split(" ").map { it.toInt() }
    println((0 until n).sumOf { i -> (0 until i).count { (a[i] + a[it]) % k == 0 } })
}
