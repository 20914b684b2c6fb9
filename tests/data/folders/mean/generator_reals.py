import random

print(*[random.randint(1, 100) for _ in range(3)])
