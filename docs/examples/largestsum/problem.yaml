name: Largest Sum
uuid: 5d1c6f0e-8a57-4b0e-9c39-2f6a1e7d4b10
limits:
  memory: 256
