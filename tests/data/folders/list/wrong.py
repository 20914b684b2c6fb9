# Compares the numbers as text.
input()
print(max(input().split()))
