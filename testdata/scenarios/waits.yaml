variables: {n: 0, a: false, b: false, which: Go}
events: {Go: {}, Hit: {damage: int}, Heal: {amount: float}}
prefabs:
  Rat: {tags: [Rat], variables: {hp: 2}, scripts: [Nibble]}
  Boss: {}
entities:
  ann: {variables: {hp: 1}}
  bob: {at: [0, 0]}
trees:
  Nibble: {inputs: {appetite: int}, do: [{wait_for: Go}, {log: "nibbles ${appetite}"}]}
  Own: {do: [{wait_for: Hit}, {log: "${name(self)} is hit"}]}
  AtAnn: {do: [{wait_for: {event: Hit, at: ann, when: event.damage > 1}}, {log: "ann took ${event.damage}"}]}
  AtBoss: {do: {while: true, do: [{wait_for: {event: Go, at: "entity('boss')"}}, {log: boss}]}}
  Named: {do: [{wait_for: Hit, as: first}, {wait_for: Hit}, {log: "${first.damage} then ${event.damage}"}]}
  Either: {do: [{race: [{wait_for: Hit}, {wait_for: Heal}]}, {log: "${event.damage ?? -1} ${event.amount ?? -1}"}]}
  Late: {do: [{wait_for: "${which}.Now"}, {log: now}]}
  Twice: {do: [{wait_for: Go}, {log: one}, {wait_for: Go}, {log: two}]}
  Until: {do: [{wait_until: "ann.hp <= 0 or tagged('Won') or not running('Own')"}, {log: until}]}
  Near: {do: [{wait_until: "distance(bob, [100, 0]) < 5"}, {log: near}]}
  Ping: {do: {while: true, do: [{wait_until: a}, {set: {a: false, b: true}}]}}
  Pong: {do: {while: true, do: [{wait_until: b}, {set: {a: true, b: false}}]}}
  Short: {do: [{wait: 0s}, {log: one}, {wait: 1ms}, {log: two}, {wait: 0.1}, {log: eight}]}
  Slow: {do: {selector: [{timeout: 1s, do: {wait: 2s}}, {log: late}]}}
  Done: {do: [{wait_for: {event: Script.Finished, when: event.name == 'Slow'}}, {log: "ok=${event.ok}"}]}
  Visit: {do: {each: {tagged: Rat}, as: rat, do: [{log: "${name(rat)}"}, {wait: 1s}]}}
  Walk: {do: [{walk: {entity: bob, to: [60, 0], speed: 60}}, {log: there}]}
scenarios:
  a script hears broadcasts and its own entity, in the order they started:
    - launch: {script: Own, on: bob}
    - launch: {script: Own, on: ann}
    - emit: Hit
    - tick: 1
    - expect_log: [bob is hit, ann is hit]
    - launch: {script: Own, on: bob}
    - launch: {script: Own, on: ann}
    - emit: {event: Hit, to: ann}
    - tick: 1
    - expect_log: [ann is hit]
  at hears only that entity:
    - launch: AtAnn
    - emit: {event: Hit, data: {damage: 5}}
    - emit: {event: Hit, to: bob, data: {damage: 6}}
    - emit: {event: Hit, to: ann, data: {damage: 1}}
    - emit: {event: Hit, to: ann, data: {damage: 7}}
    - tick: 1
    - expect_log: [ann took 7]
  a name in at follows its bearer:
    - launch: AtBoss
    - repeat: 2
      do:
        - {spawn: {prefab: Boss, name: boss}, as: boss}
        - emit: {event: Go, to: boss}
        - tick: 1
        - despawn: boss
        - tick: 1
        - expect_log: [boss]
  as names an event:
    - launch: Named
    - emit: {event: Hit, data: {damage: 1}}
    - emit: {event: Hit, data: {damage: 2}}
    - tick: 1
    - expect_log: [1 then 2]
  after a race, event is the winner's:
    - launch: Either
    - emit: {event: Heal, data: {amount: 2}}
    - tick: 1
    - expect_log: [-1 2]
  a name can be worked out:
    - launch: Late
    - emit: "${which}.Now"
    - tick: 1
    - expect_log: [now]
  a wait does not hear the event that began it:
    - launch: Twice
    - emit: Go
    - tick: 2
    - expect_log: [one]
  an event waits for a new entity's scripts:
    - tick: 1
    - {spawn: {prefab: Rat, with: {appetite: 3}}, as: rat}
    - emit: {event: Go, to: rat}
    - tick: 1
    - expect_log: [nibbles 3]
  wait_until wakes on a variable, a tag and a script:
    - launch: Own
    - launch: Until
    - tick: 2
    - expect_log: []
    - set: {ann.hp: 0}
    - tick: 1
    - set: {ann.hp: 1}
    - launch: Until
    - tag: Won.Big
    - tick: 1
    - untag: Won.Big
    - launch: Until
    - tick: 1
    - expect_log: [until, until]
    - stop: Own
    - tick: 1
    - expect_log: [until]
  wait_until polls a position:
    - launch: Near
    - tick: 3
    - teleport: {entity: bob, to: [98, 0]}
    - expect_log: []
    - tick: 1
    - expect_log: [near]
  conditions that wake each other are cut, and go on:
    - launch: Ping
    - launch: Pong
    - set: {a: true}
    - tick: 2
    - expect_diagnostic: event-limit
    - expect: running('Ping') and running('Pong')
  every wait lasts at least a tick:
    - launch: Short
    - tick: 1
    - expect_log: [one]
    - tick: 6
    - expect_log: [two]
    - tick: 1
    - expect_log: [eight]
  a timeout fails, and the end of a script is an event:
    - launch: Done
    - launch: Slow
    - tick: 59
    - expect_log: []
    - tick: 1
    - expect_log: [late, ok=true]
  a pause counts no tick, and events queue:
    - launch: Twice
    - launch: Slow
    - pause: true
    - emit: Go
    - tick: 5s
    - expect_log: []
    - pause: false
    - tick: 59
    - expect_log: [one]
  each visits those that were there, and passes over the removed:
    - {repeat: 3, as: i, do: {spawn: {prefab: Rat, name: "r${i}", with: {appetite: 0}}}}
    - launch: Visit
    - spawn: {prefab: Rat, name: late, with: {appetite: 0}}
    - despawn: entity('r1')
    - tick: 5s
    - expect_log: [r0, r2]
  a walk takes its time:
    - launch: Walk
    - tick: 30
    - expect: abs(position(bob).x - 30) < 0.001
    - expect_log: []
    - tick: 30
    - expect: position(bob).x == 60
    - expect_log: [there]
