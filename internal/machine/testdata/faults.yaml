variables: {zero: 0, forever: true}
events: {Go: {}}
machines:
  Clumsy:
    states:
      A: {enter: {when: zero > 0, log: never}, run: {log: run}, on: {Go: B}}
      B: {}
  NoTime:
    states:
      A: {after: {time: 1 / zero, to: B}, on: {Go: B}}
      B: {}
  NoInput:
    states:
      A: {machine: Part, with: {share: 1 / zero}, done: B}
      B: {}
  Part:
    inputs: {share: float}
    states: {P: {}}
  Spins:
    states:
      A: {enter: {while: forever, do: {succeed: {}}}, run: {log: run}, exit: {log: exit}}
scenarios:
  a failed enter still enters:
    - launch: Clumsy
    - expect_diagnostic: run-failed
    - expect_log: [run]
    - expect: in_state('Clumsy', 'A')
  a time that cannot be worked out sets no timer:
    - launch: NoTime
    - tick: 5
    - expect_diagnostic: bad-value
    - expect: in_state('NoTime', 'A')
    - emit: Go
    - tick: 1
    - expect: in_state('NoTime', 'B')
  an input that cannot be worked out starts no submachine:
    - launch: NoInput
    - tick: 1
    - expect_diagnostic: bad-value
    - expect: in_state('NoInput', 'A') and not running('Part')
  the loop limit ends the machine, which exits:
    - launch: Spins
    - expect_diagnostic: loop-limit
    - expect_log: [exit]
    - expect: not running('Spins')
