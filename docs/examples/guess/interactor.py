def interact(hidden):
    secret = int(hidden)
    for _ in range(10):
        guess = int(input())
        if guess == secret:
            print("correct")
            return
        print("lower" if secret < guess else "higher")
    assert False, "10 guesses were not enough"
