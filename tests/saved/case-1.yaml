title: {2: Two early, 1: Deux en avance}
testIn: e2 A5
isTest: true
isValidator: false
