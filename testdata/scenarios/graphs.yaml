variables: {zero: 0, gold: 0}
events: {Go: {n: int}, Stop: {}, Other: {}}
actions: {roll: {result: int, waits: true}}
prefabs:
  Print: {tags: [Print]}
  Ghost: {scripts: [Life]}
entities:
  hero: {at: [0, 0], shape: {circle: 4}, body: dynamic, variables: {foe: {type: entity, value: wall}}}
  wall: {at: [50, 0], shape: {box: [10, 100]}, body: static}
  pit: {at: [0, 200], volume: {circle: 20}}
levels:
  cave: {start: [Cave]}
graphs:
  Life:
    nodes:
      born: {on: Entity.Spawned}
      gone: {on: Entity.Unspawned}
      hello: {log: spawned}
      bye: {log: "unspawned ${gone.cause}"}
    wires: [born -> hello, gone -> bye]
  Cave:
    nodes:
      loaded: {on: Level.Loaded}
      update: {on: Level.Update}
      shutdown: {on: Level.Shutdown}
      ticks: {counter: 0}
      hello: {log: "${loaded.name} loaded"}
      bye: {log: "${shutdown.name} shut down after ${ticks.value}"}
    wires: [loaded -> hello, update -> ticks, shutdown -> bye]
  Senses:
    nodes:
      bump: {on: Collision.Begin}
      ouch: {log: "bumped ${name(bump.other)}"}
      foe: {on: Other, at: self.foe}
      spy: {log: "at ${name(event.target)}"}
      hole: {trigger: pit}
      fall: {log: "${name(hole.other)} falls"}
      climb: {log: "${name(hole.other)} climbs out"}
      down: {on: Input.Pressed, when: event.name == 'jump'}
      up: {on: Input.Released}
      jump: {log: jump}
      land: {log: "released ${up.name}"}
    wires: [bump -> ouch, foe -> spy, hole.enter -> fall, hole.exit -> climb, hole.exit -> hole.disable, down -> jump, up -> land]
  Prints:
    nodes:
      step: {on: Animation.Marker, when: event.name == 'left'}
      foot: {query: {at: "position(self) + vec(0, 4)", side: step.name}}
      print: {spawn: {prefab: Print, at: foot.at}}
      tell: {log: "${foot.side} ${position(print.entity)}"}
    wires: [step -> print, print -> tell]
  Echo:
    nodes:
      go: {on: Go}
      stop: {on: Stop}
      pause: {wait: 1s}
      own: {log: "own ${go.n}"}
      last: {log: "last ${go.n}"}
      other: {on: Other}
    wires: [go -> pause, pause -> own, other -> last, stop -> pause.cancel]
  Failing:
    nodes:
      go: {on: Go}
      try: {log: never, when: gold > 0}
      plan_b: {log: plan b}
      other: {on: Other}
      unclaimed: {log: never, when: gold > 0}
    wires: [go -> try, try.failed -> plan_b, other -> unclaimed]
  Dice:
    nodes:
      go: {on: Go}
      die: {roll: {}}
      show: {log: "${go.n} rolled ${die.value}"}
    wires: [go -> die, die -> show]
  Delay:
    inputs: {amount: int}
    nodes:
      start: {input: start}
      pause: {wait: 1s}
      pay: {set: {gold: gold + amount}}
      paid: {output: paid}
      stop: {on: Stop}
      quit: {output: quit}
    wires: [start -> pause, pause -> pay, pay -> paid, stop -> quit]
  Outer:
    nodes:
      go: {on: Go}
      first: {graph: Delay, with: {amount: go.n}}
      second: {graph: Delay, with: {amount: 100}}
      tell: {log: "${go.n} made ${gold}"}
      bye: {log: quit}
    wires: [go -> first.start, first.paid -> second.start, second.paid -> tell, second.quit -> bye]
  Forever:
    nodes:
      go: {on: Go}
      a: {set: {gold: gold + 1}}
      b: {toggle: {}}
    wires: [go -> a, a -> b, b.odd -> a, b.even -> a]
  Quits:
    nodes:
      go: {on: Go}
      quit: {stop: Quits}
      never: {log: never}
    wires: [go -> quit, quit -> never, go -> never]
scenarios:
  spawn and unspawn:
    - {spawn: Ghost, as: ghost}
    - tick: 1
    - despawn: ghost
    - tick: 1
    - expect_log: [spawned, unspawned removed]
  a level loads, updates and shuts down:
    - tick: 2
    - load: cave
    - tick: 5
    - unload: cave
    - tick: 5
    - expect_log: [cave loaded, cave shut down after 5]
  collisions, triggers, input and another entity's events:
    - launch: {script: Senses, on: hero}
    - push: {entity: hero, velocity: [120, 0]}
    - tick: 1s
    - emit: Other
    - emit: {event: Other, to: wall}
    - press: jump
    - press: duck
    - tick: 1
    - expect_log: [bumped wall, at wall, jump, released jump, released duck]
    - repeat: 2
      do:
        - teleport: {entity: hero, to: pit}
        - tick: 1
        - teleport: {entity: hero, to: [0, 0]}
        - tick: 1
    - expect_log: [hero falls, hero climbs out]
  a marker spawns at a pulled position:
    - launch: {script: Prints, on: hero}
    - emit: {event: Animation.Marker, to: hero, data: {name: right}}
    - emit: {event: Animation.Marker, to: hero, data: {name: left}}
    - tick: 1
    - expect_log: ["left [0, 4]"]
    - expect: count_tagged('Print') == 1
  a chain that waits keeps its data, and others see the last:
    - launch: Echo
    - emit: {event: Go, data: {n: 1}}
    - emit: {event: Go, data: {n: 2}}
    - tick: 61
    - emit: Other
    - tick: 1
    - expect_log: [own 1, own 2, last 2]
  cancel ends every run of a step:
    - launch: Echo
    - emit: {event: Go, data: {n: 1}}
    - emit: {event: Go, data: {n: 2}}
    - emit: Stop
    - tick: 2s
    - expect_log: []
  a failure has an output, or is a warning:
    - launch: Failing
    - emit: Go
    - emit: Other
    - tick: 1
    - expect_log: [plan b]
    - expect_diagnostic: run-failed
  an action waits, and has a result:
    - launch: Dice
    - emit: {event: Go, data: {n: 5}}
    - tick: 2
    - expect_log: []
    - complete: roll
    - tick: 1
    - expect_log: [5 rolled 0]
  a chain passes through subgraphs:
    - launch: Outer
    - emit: {event: Go, data: {n: 5}}
    - tick: 90
    - emit: {event: Go, data: {n: 7}}
    - tick: 31
    - expect_log: [5 made 105]
    - tick: 2s
    - emit: Stop
    - tick: 1
    - expect_log: [7 made 212, quit]
    - stop: Outer
    - expect: not running('Delay')
  a cycle of wires is cut:
    - launch: Forever
    - emit: Go
    - tick: 1
    - expect_diagnostic: event-limit
    - expect: gold == 500 and running('Forever')
  a graph that stops itself fires no more:
    - launch: Quits
    - emit: Go
    - tick: 1
    - expect_log: []
    - expect: not running('Quits')
