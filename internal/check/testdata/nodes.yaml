events: {Coin: {}}
graphs:
  Level:
    nodes:
      coin: {on: Coin}
      base: {query: 1}
      plus: {query: base.value + 1}
      show: {log: "${plus.value}"}
      unused: {query: spare.value} # warn unreachable-node: no node uses
      spare: {query: 2} # warn unreachable-node
      unwired: {log: never} # warn unreachable-node: no chain of wires
      cancelled: {wait: 1s} # warn unreachable-node
      off: {log: never, enabled: false}
      asleep: {on: Coin, armed: false} # warn unreachable-node: enable
      woken: {on: Coin, armed: false}
      clock: {timer: 1s}
      stopped: {timer: 1s} # warn unreachable-node: start
      shut: {gate: closed} # warn unreachable-node: open
      both: {join: [a, b]}
      half: {join: [a, b]} # warn unreachable-node: pin b
      after: {log: never} # warn unreachable-node
    wires:
      - coin -> show -> woken.enable
      - coin -> cancelled.cancel
      - woken -> clock.start
      - coin -> stopped.stop
      - coin -> shut
      - coin -> both.a
      - clock -> both.b
      - both -> half.a
      - asleep -> half.b
      - half -> after
  Part:
    nodes:
      go: {input: go}
      gone: {output: gone}
    wires: [go -> gone]
start: [Level, Part]
