gridcheckFormat: 1
title: "Largest sum of consecutive numbers"
timeLimitMs: 2000
memoryLimitMb: 256
