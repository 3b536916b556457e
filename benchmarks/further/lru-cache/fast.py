from collections import OrderedDict

capacity, q = map(int, input().split())
cache = OrderedDict()
for _ in range(q):
    op, key, *value = input().split()
    if op == "put":
        cache[key] = value[0]
        if len(cache) > capacity:
            cache.popitem(last=False)
    else:
        if key in cache:
            cache.move_to_end(key, last=True)
        print(cache.get(key, -1))
print(len(cache))
