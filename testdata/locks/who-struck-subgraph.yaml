# goal: won => incomplete
# A subgraph reads the other party of the game's event that came in by its pin.
variables: {won: false}
events: {Struck: {}}
entities:
  hero: {at: [0, 0], shape: {circle: 8}, body: dynamic, tags: [Player]}
start: [A]
graphs:
  A: {nodes: {s: {on: Struck}, b: {graph: B}}, wires: [s -> b.go]}
  B: {nodes: {i: {input: go}, w: {set: {won: event.other == hero}}}, wires: [i -> w]}
