print(1000)
print(*[4] * 1000)
