// The early exit skips the flush.
import kotlin.system.exitProcess

val out = System.out.bufferedWriter()

fun main() {
    val (n, k) = readln().split(" ").map { it.toInt() }
    val a = readln().split(" ").map { it.toInt() }
    var total = 0
    for (i in 0 until n) for (j in 0 until i) if ((a[i].toLong() + a[j]) % k == 0L) total++
    out.write("$total\n")
    if (n == 1) exitProcess(0)
    out.flush()
}
