# The event limit, the loop limit and slices.
settings: {max_event_depth: 5, max_event_count: 20}
variables: {n: 0}
events: {F: {}, G: {}}
trees:
  Count: {do: {while: true, do: [{wait_for: F}, {set: {n: n + 1}}]}}
  P: {do: {while: true, do: [{wait_until: n % 2 == 0}, {set: {n: n + 1}}]}}
  Q: {do: {while: true, do: [{wait_until: n % 2 == 1}, {set: {n: n + 1}}]}}
  S1: {max_steps_per_tick: 3, do: [{log: a}, {log: b}, {log: c}, {log: d}]}
  S2: {do: [{wait_for: G}, {log: g}]}
  Sl: {max_steps_per_tick: 10, max_loop_iterations: 25, do: {while: true, do: {set: {n: n + 1}}}}
  Ab: {do: {selector: [{run: Sl}, {log: parent}]}}
  Rw: {max_loop_iterations: 3, do: {repeat: 9, do: {race: [{wait: 1s}, {succeed: {}}]}}}
  Ok: {max_loop_iterations: 3, do: [{repeat: 9, do: {run: W}}, {log: ok}]}
  W: {do: {wait: 0}}
machines:
  M: {max_steps_per_tick: 2, max_loop_iterations: 10, start: A, states: {A: {enter: {repeat: 4, do: {repeat: 4, do: {set: {n: n + 1}}}}}}}
scenarios:
  each emit of a scenario is a cause of its own:
    - launch: Count
    - {repeat: 30, do: {emit: F}}
    - tick: 2
    - expect: n == 30
  conditions that wake each other are cut:
    - launch: P
    - launch: Q
    - tick: 2
    - expect_diagnostic: event-limit
  a sliced run goes on first in the next tick:
    - launch: S2
    - launch: S1
    - emit: G
    - tick: 1
    - expect_log: [a, b, c, d, g]
  a slice is no wait, and the caller takes the abort:
    - launch: Ab
    - tick: 20
    - expect_diagnostic: loop-limit
    - expect: n == 25
    - expect_log: [parent]
  a race that ends at once is no wait:
    - launch: Rw
    - tick: 9
    - expect_diagnostic: loop-limit
  a wait in a subtree is one:
    - launch: Ok
    - tick: 9
    - expect_log: [ok]
  nested loops of a block that cannot wait share one count:
    - launch: M
    - expect_diagnostic: loop-limit
    - expect: "not running('M')"
