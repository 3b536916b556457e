"""Taking a photo rather than leaving it to the other player swings the result by a + b. Stacks with the
larger swing on top form one pool, drafted in order of swing. Any other stack is opened only by a player
who profits even though the reply takes its bottom photo. O(n log n).
"""

from _shared.photos import draft, opened_if_profitable, read_stacks, split

pool, others = split(read_stacks())
print(draft(pool) + sum(map(opened_if_profitable, others)))
