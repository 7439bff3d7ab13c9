variables: {n: 0, pass: {type: bool}, which: Greet}
events: {Go: {}}
entities:
  torch: {scripts: [Burn], variables: {fuel: 3}}
trees:
  Burn:
    do:
      do: [{wait_for: Entity.Unspawned}, {log: "${name(self)} ${event.cause} ${self.fuel} ${alive(self)}"}, {wait: 1s}]
      finally: {log: out}
  Greet: {inputs: {rank: int}, do: {log: "rank ${rank}"}}
  Nested:
    do:
      do: {do: {run: Inner}, finally: {log: middle}}
      finally: [{stop: Nested}, {log: outer}]
  Inner: {do: {do: {wait: 9s}, finally: {log: inner}}}
  Caller: {do: {selector: [{run: Inner}, {log: stopped}]}}
  Suicide: {do: {do: [{log: before}, {stop: Suicide}, {log: never}], finally: {log: cleaned}}}
  Victim: {do: [{launch: Killer}, {log: never}]}
  Killer: {do: [{stop: Victim}, {log: "killed: ${not running('Killer')}"}]}
  Again: {do: [{stop: Again}, {launch: Again}]}
  Spiral: {do: {run: "${'Spi' + lower('RAL')}${word}"}, variables: {word: ""}}
  Handover: {do: [{launch: {script: Inner, on: level}}, {despawn: self}]}
  Sliced: {max_steps_per_tick: 2, do: [{log: a}, {log: b}, {log: c}, {log: d}, {log: e}]}
  Hears: {do: [{wait_for: Go}, {log: heard}]}
  SlicedLoop: {max_steps_per_tick: 10, max_loop_iterations: 30, do: {while: true, do: {set: {n: n + 1}}}}
  Grid: {max_loop_iterations: 30, do: {repeat: 30, do: {repeat: 30, do: {set: {n: n + 1}}}}}
  Patient: {max_loop_iterations: 3, do: {repeat: 10, do: {parallel: [{wait: 0s}, {set: {n: n + 1}}]}}}
  Cleanup: {max_loop_iterations: 30, do: [{do: [], finally: {repeat: 30, do: {repeat: 30, do: {set: {n: n + 1}}}}}, {log: never}]}
  Ignores: {missing_variable: ignore, do: {if: not pass, then: {log: never}, else: {log: no}}}
  Fails: {missing_variable: fail, do: {selector: [{if: pass, then: {log: never}, else: {log: never}}, {log: failed}]}}
  Meant: {do: {fail: on purpose}}
  Dice: {do: {repeat: 300, do: {random: [{set: {n: n + 1}}, {set: {n: n + 1000}}, {set: {n: n + 1000000}}]}}}
scenarios:
  removal is an event first, and then cancels:
    - tick: 1
    - despawn: torch
    - expect: not alive(torch) and torch.fuel == 3
    - expect_log: []
    - tick: 1
    - expect_log: [torch removed 3 false, out]
  finally runs innermost first, and cannot be cancelled:
    - launch: Nested
    - stop: Nested
    - expect_log: [inner, middle, outer]
    - expect: not running('Inner')
  a caller sees a stopped script fail:
    - launch: Caller
    - stop: Inner
    - tick: 1
    - expect_log: [inner, stopped]
  a run that executes stops when its step returns:
    - launch: Suicide
    - launch: Victim
    - expect_log: [before, cleaned, "killed: false"]
    - expect: not running('Victim')
  what runs there cannot be launched again:
    - launch: Inner
    - invert: {launch: Inner}
    - launch: {script: Inner, on: torch}
    - stop: {script: Inner, on: torch}
    - expect: "running('Inner') and not running(torch, 'Inner')"
  a script can be handed to the level:
    - launch: {script: Handover, on: torch}
    - tick: 2
    - expect: running('Inner')
  a script's name can be worked out:
    - launch: {script: "${which}", with: {rank: n + 4}}
    - expect_log: [rank 4]
    - invert: {launch: "${which}"}
    - expect_diagnostic: missing-input
  a script that runs itself by a worked-out name is cut:
    - launch: Spiral
    - expect_diagnostic: event-limit
    - expect: not running('Spiral')
  a sliced run goes on first in the next tick:
    - launch: Hears
    - emit: Go
    - launch: Sliced
    - expect_log: [a, b]
    - tick: 1
    - expect_log: [c, d, heard]
    - tick: 1
    - expect_log: [e]
  a slice is no wait:
    - launch: SlicedLoop
    - tick: 1
    - expect: running('SlicedLoop')
    - tick: 10
    - expect_diagnostic: loop-limit
    - expect: n == 30 and not running('SlicedLoop')
  nested loops count apart:
    - launch: Grid
    - expect: n == 900
  a wait in a branch is a wait:
    - launch: Patient
    - tick: 10
    - expect: n == 10
  loops that cannot wait share one count:
    - launch: Cleanup
    - expect_diagnostic: loop-limit
    - expect: n == 29
    - expect_log: []
  a missing variable can be ignored:
    - launch: Ignores
    - expect_log: ["no"]
  a missing variable can fail the step:
    - launch: Fails
    - expect_diagnostic: missing-variable
    - expect_log: [failed]
  failing on purpose is no warning:
    - launch: Meant
    - expect: not running('Meant')
  random picks each about as often:
    - launch: Dice
    - expect: n % 1000 in 70..130 and floor(n / 1000) % 1000 in 70..130 and floor(n / 1000000) in 70..130
