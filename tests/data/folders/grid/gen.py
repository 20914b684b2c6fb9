from random import randint, random

height, width = randint(1, 25), randint(1, 25)
print(height, width)
for _ in range(height):
    print("".join("#" if random() > 0.6 else "." for _ in range(width)))
