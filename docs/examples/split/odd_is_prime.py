n = int(input())
primes = [p for p in range(2, n) if all(p % d for d in range(2, 3) if d < p)]
real = [p for p in primes if all(p % d for d in range(2, p))]
has_way = any(n - p in real for p in real)
print(*next(((p, n - p) for p in primes if n - p in primes and has_way), [-1]))
