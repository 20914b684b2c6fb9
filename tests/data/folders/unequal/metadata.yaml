title: "Any two unequal numbers of a list, by position"
timeLimitMs: 500
memoryLimitMb: 128
isSpecialJudge: true
authors:
  sample_1.in: "these tests"
