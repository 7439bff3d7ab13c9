variables: {n: 1}
events: {FromTheGame: {}}
sequences:
  Intro: {length: 1s, tracks: [{events: [{at: 0s, do: {emit: FromAKey}}]}]}
trees:
  Sender:
    do:
      - emit: Opened
      - emit: "Wave.${n}.Done"
      - {emit: SwitchedOff, enabled: false}
  Listener:
    do:
      - wait_for: FromTheGame
      - wait_for: FromAKey
      - wait_for: FromAScenario # warn never-sent
      - wait_for: Level.Loaded
      - wait_for: Wave.2.Done
      - wait_for: Wave.2.Begun # warn never-sent
      - wait_for: Opend # warn never-sent: did you mean "Opened"?
      - wait_for:
          event: SwitchedOff # warn never-sent: declare it under events
      - {wait_for: Unheard, enabled: false}
machines:
  Guard:
    start: Idle
    states:
      Idle:
        on:
          Opened: Idle
          Hit: Idle # warn never-sent
        internal:
          Ping: {log: pong} # warn never-sent
        defer:
          - Opened
          - Talk # warn never-sent
graphs:
  Level:
    nodes:
      coin: {on: Coin} # warn never-sent
triggers:
  - id: Bell
    kind: gameplay_event
    event: Bell # warn never-sent
    sequence: Intro
scenarios:
  a test proves nothing of the game:
    - emit: FromAScenario
start: [Sender, Listener, Guard, Level]
