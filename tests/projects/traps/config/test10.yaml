title: {2: In YAML}
testIn: |
  score
  -2.5
isTest: true
isValidator: false
