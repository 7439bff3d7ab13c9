# At tick 75: nodes that remember, a timer, a node that waits with its chain's event, and a subgraph.
events: {Go: {}}
start: [Wires]
graphs:
  Wires:
    nodes:
      go: {on: Go}
      first: {once: {}}
      greet: {log: first}
      flip: {toggle: {}}
      count: {counter: 10}
      rest: {wait: 1.5s}
      tell: {log: "count ${count.value}"}
      clock: {timer: 2s}
      both: {join: [left, right]}
      chime: {graph: Chime}
      met: {log: met}
    wires:
      - go -> first
      - first -> greet
      - first -> clock.start
      - go -> flip
      - flip.odd -> count
      - count -> rest
      - rest -> tell
      - first -> both.left
      - clock -> both.right
      - both -> met
      - flip.odd -> chime.ring
  Chime:
    nodes:
      ring: {input: ring}
      rings: {counter: 0}
      echo: {wait: 1s}
      tell: {log: "dong ${rings.value}"}
    wires: [ring -> rings, rings -> echo, echo -> tell]
