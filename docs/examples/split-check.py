def is_prime(p):
    return p > 1 and all(p % d for d in range(2, p))


def check(input, output, answer):
    n = int(input)
    if output == "-1":
        assert not any(is_prime(p) and is_prime(n - p) for p in range(n)), "there is a way"
        return
    a, b = map(int, output.split())
    assert a + b == n, "the sum is not N"
    assert is_prime(a) and is_prime(b), "a part is not prime"
