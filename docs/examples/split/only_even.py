n = int(input())
primes = [p for p in range(2, n) if all(p % d for d in range(2, p))]
pairs = [(p, n - p) for p in primes if n - p in primes and n % 2 == 0]
print(*(pairs[-1] if pairs else [-1]))
