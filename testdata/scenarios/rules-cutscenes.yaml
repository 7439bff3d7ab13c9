# Where cutscenes meet the queue, triggers, sensing, holds and other scripts.
variables: {gold: 0, x: 0.0, n: 0, ok: true}
events: {Go: {}, Bell: {}, Horn: {}, Drum: {}, Key: {}, Gong: {}}
actions: {gate: {waits: true}}
prefabs:
  Elder: {tags: [Old], shape: {circle: 4}, scripts: [Born]}
entities:
  hero: {external: true, at: [0, 0], shape: {circle: 4}, body: dynamic, tags: [Player]}
  box: {at: [0, 100]}
  hall: {at: [100, 0], volume: {box: [20, 20]}, scripts: [Hall]}
  far: {at: [200, 0], volume: {box: [20, 20]}, scripts: [Hall]}
  lever: {at: [0, 10], interactable: {range: 32}, scripts: [Use]}
  guard: {scripts: [Guard]}
graphs:
  Hall:
    nodes:
      i: {on: Volume.Enter}
      a: {log: "in ${name(self)} ${i.teleported}"}
      o: {on: Volume.Exit}
      b: {log: "out ${name(self)}"}
    wires: [i -> a, o -> b]
machines:
  Guard:
    start: A
    states:
      A: {on: {Go: B}}
      B: {enter: {log: B}, after: {time: 0.5s, to: C}}
      C: {enter: {log: C}}
trees:
  Born: {do: {do: {wait: 100s}, finally: {log: elder gone}}}
  Use: {do: {while: true, do: [{wait_for: Interact}, {log: used}]}}
  Clock: {do: [{wait: 0.5s}, {log: clock}]}
  Ear: {do: {while: true, do: [{wait_for: Key}, {log: "ear ${x}"}]}}
  PlayA: {do: {selector: [[{play: A}, {log: a done}], {log: a failed}]}}
  PlayB: {do: {selector: [[{play: B}, {log: b done}], {log: b failed}]}}
  PlayMove: {do: {selector: [[{play: Two}, {log: done}], {log: failed}]}}
  Cold: {do: [{play: Freeze}, {log: thawed}]}
sequences:
  A: {length: 1s, tracks: [{events: [{at: 0s, do: {log: a0}}, {at: 1s, do: {log: a1}}]}]}
  B: {length: 1s, tracks: [{events: [{at: 0s, do: {log: b0}}, {at: 1s, do: {log: b1}}]}]}
  C: {length: 1s, skippable: false, tracks: [{events: [{at: 0s, do: {log: c0}}, {at: 1s, do: {log: c1}}]}]}
  Freeze: {length: 1s, freeze: true, tracks: [{events: [{at: 0.5s, do: {emit: Key}}, {at: 1s, do: {log: f1}}]}]}
  Move:
    length: 1s
    roles: {lead: hero}
    tracks: [{property: lead.position, keys: [{at: 1s, value: [200, 0]}]}]
  Two:
    length: 1s
    roles: {lead: hero, crate: box}
    tracks:
      - {property: lead.position, keys: [{at: 1s, value: [0, -60]}]}
      - {property: crate.position, keys: [{at: 1s, value: [60, 100]}]}
      - events: [{at: 1s, do: {log: two}}]
  Keys:
    length: 1s
    tracks:
      - {property: x, keys: [{at: 0s, value: 0}, {at: 1s, value: 60}]}
      - events: [{at: 0.5s, do: {emit: Key}}, {at: 0.5s, do: {log: next}}, {at: 0.75s, do: {emit: Key}}]
  Hold:
    length: 2s
    tracks:
      - events:
          - {at: 0.5s, hold: true, do: [{say: {who: A, text: hi}}, {log: said}]}
          - {at: 1s, hold: true, do: [{wait: 1s}, {log: waited}]}
          - {at: 1.5s, hold: true, do: {ask: {text: Q, options: [{text: y, do: {set: {gold: 1}}}, {text: n, do: {set: {gold: 2}}}]}}}
          - {at: 2s, do: {log: end}}
  Spawned:
    length: 1s
    roles: {elder: {spawn: Elder, at: [0, 50]}}
    tracks: [{events: [{at: 0s, do: {log: "${position(elder).y}"}}]}]
  Who: {length: 1s, roles: {lead: instigator}, tracks: [{events: [{at: 0s, do: {log: "${name(lead)}"}}]}]}
  Again: {length: 0s, tracks: [{events: [{at: 0s, do: {emit: Gong}}]}]}
triggers:
  - {id: Bell, kind: gameplay_event, event: Bell, sequence: B, busy: interrupt, priority: 5}
  - {id: Horn, kind: gameplay_event, event: Horn, sequence: B, when: ok, consume: true}
  - {id: Drum, kind: gameplay_event, event: Drum, sequence: Who, busy: drop, cooldown: 3s}
  - {id: Gong, kind: gameplay_event, event: Gong, sequence: Again}
scenarios:
  a queued cutscene starts in the tick in which the first ends:
    - launch: PlayA
    - launch: PlayB
    - tick: 1
    - expect_log: [a0]
    - tick: 59
    - expect_log: []
    - tick: 1
    - expect_log: [a1, a done, b0]
    - expect: input_locked()
    - tick: 60
    - expect_log: [b1, b done]
    - expect: not input_locked()
  cancelling a play withdraws it:
    - launch: PlayA
    - launch: PlayB
    - tick: 1
    - stop: PlayB
    - tick: 3s
    - expect_log: [a0, a1, a done]
  an interrupt skips the cutscene that plays:
    - launch: PlayA
    - tick: 1
    - emit: Bell
    - tick: 1
    - expect_log: [a0, a1, a done, b0]
  an interrupt queues behind one that cannot be skipped:
    - launch: C
    - tick: 1
    - emit: Bell
    - tick: 1
    - skip: true
    - tick: 1
    - expect_log: [c0]
    - tick: 1s
    - expect_log: [c1, b0]
  a queued request is checked again, and spends nothing:
    - launch: A
    - tick: 1
    - emit: Horn
    - tick: 1
    - set: {ok: false}
    - tick: 2s
    - expect_log: [a0, a1]
    - set: {ok: true}
    - emit: Horn
    - emit: Horn
    - tick: 3s
    - expect_log: [b0, b1]
  a dropped request starts no cooldown:
    - launch: A
    - tick: 1
    - emit: {event: Drum, to: box}
    - tick: 2s
    - expect_log: [a0, a1]
    - emit: {event: Drum, to: box}
    - tick: 2s
    - expect_log: [box]
    - emit: {event: Drum, to: box}
    - tick: 1s
    - expect_log: []
    - emit: {event: Drum, to: hero}
    - tick: 1
    - expect_log: [hero]
  a freeze stops timers and keeps events:
    - launch: Clock
    - launch: Ear
    - emit: Go
    - launch: Cold
    - tick: 60
    - expect_log: [B]
    - tick: 1
    - expect_log: [f1, thawed, ear 0]
    - tick: 28
    - expect_log: []
    - tick: 1
    - expect_log: [clock]
    - tick: 1
    - expect_log: [C]
  a moved actor is sensed at the end, as teleported:
    - launch: Move
    - tick: 61
    - expect_log: []
    - tick: 1
    - expect_log: [in far true]
    - tick: 30
    - expect: abs(position(hero).x - 200) < 0.001
  and the same after a skip:
    - launch: Move
    - tick: 6
    - skip: true
    - tick: 3
    - expect_log: [in far true]
    - tick: 30
    - expect: abs(position(hero).x - 200) < 0.001
  an actor that is removed loses only its own track:
    - launch: PlayMove
    - tick: 10
    - despawn: box
    - tick: 1s
    - expect_log: [two, done]
    - expect: abs(position(hero).y + 60) < 0.001
  in a skip, listeners see the properties as of each key:
    - launch: Ear
    - launch: Clock
    - launch: Keys
    - tick: 2
    - skip: true
    - tick: 1
    - expect_log: [ear 30, next, ear 45]
  a skip passes say and wait, and ends at ask:
    - launch: Hold
    - tick: 1
    - skip: true
    - tick: 1
    - expect_log: [said, waited]
    - skip: true
    - tick: 1s
    - expect_log: []
    - answer: 1
    - tick: 10
    - expect_log: []
    - tick: 1s
    - expect_log: [end]
  a spawned role goes after a skip:
    - launch: Spawned
    - tick: 2
    - expect: "count_tagged('Old') == 1"
    - skip: true
    - tick: 2
    - expect: "count_tagged('Old') == 0"
    - expect_log: ["50", elder gone]
  the entity that it is played on is the instigator of last resort:
    - launch: {script: Who, on: box}
    - tick: 1
    - expect_log: [box]
