# Instigators, tracks that come back, and triggers that compete.
variables: {x: 0.0, n: 0, gold: 0, flag: false, s: a}
events: {Go: {}, Bell: {}, Horn: {}, Hit: {damage: int}, Both: {}, Tagged: {}}
actions: {gate: {waits: true}}
prefabs: {Elder: {tags: [Old], variables: {hp: 1}}}
entities:
  hero: {external: true, at: [0, 0], shape: {circle: 4}, body: dynamic, tags: [Player.One], variables: {hp: 3}}
  box: {at: [0, 100], shape: {circle: 2}}
  hall: {at: [100, 0], volume: {box: [20, 20]}}
  here: {at: [0, 0], volume: {box: [20, 20]}, scripts: [Out]}
  yard: {at: [0, -200], volume: {box: [20, 20]}}
  any: {at: [0, 200], volume: {box: [20, 20]}}
  npc: {at: [500, 0], interactable: {range: 20}, scripts: [Npc]}
trees:
  Entry: {do: [{wait_for: {event: Volume.Enter, at: yard}}, {play: Who}]}
  Out: {do: [{wait_for: Volume.Exit}, {log: "out ${event.teleported}"}]}
  Npc: {do: [{wait_for: Go}, {play: Who}]}
  Ev: {do: [{wait_for: {event: Hit, at: box}}, {play: Who}]}
  Timeout: {do: {selector: [{timeout: 0.5s, do: {play: Spawns}}, {log: cut}]}}
  Sayer: {do: [{say: {who: a, text: b}}, {log: said}]}
sequences:
  A: {length: 1s, tracks: [{events: [{at: 0s, do: {log: a0}}, {at: 1s, do: {log: a1}}]}]}
  B: {length: 1s, tracks: [{events: [{at: 0s, do: {log: b0}}]}]}
  Who: {length: 1s, roles: {lead: instigator}, tracks: [{events: [{at: 0s, do: {log: "${name(lead)}"}}]}]}
  Spawns:
    length: 1s
    roles: {e: {spawn: Elder, at: [1, 1]}, lead: hero}
    tracks:
      - {property: lead.position, keys: [{at: 1s, value: [60, 0]}], end: restore}
      - {property: lead.hp, keys: [{at: 0s, value: 0}, {at: 1s, value: 10}], end: restore}
  Gate: {length: 1s, tracks: [{events: [{at: 0.5s, hold: true, do: {gate: {}}}, {at: 1s, do: {log: end}}]}]}
  SubHold: {length: 2s, tracks: [{sequences: [{at: 0.5s, play: Gate}]}, {events: [{at: 2s, do: {log: top}}]}]}
  Dmg: {length: 1s, tracks: [{events: [{at: 0s, do: {log: dmg}}]}]}
  Amb: {length: 1s, ambient: true, tracks: [{events: [{at: 0s, do: {log: amb}}]}]}
  AmbMove: {length: 1s, ambient: true, tracks: [{property: hero.position, keys: [{at: 1s, value: [200, 0]}]}]}
  Into: {length: 1s, tracks: [{property: hero.position, keys: [{at: 1s, value: [100, 0]}]}]}
triggers:
  - {id: Hall, kind: area_enter, volume: hall, sequence: A}
  - {id: Any, kind: area_enter, volume: any, sequence: Who, by: any}
  - {id: Hit, kind: gameplay_event, event: Hit, sequence: Dmg, when: event.damage > 3}
  - {id: Tie1, kind: gameplay_event, event: Both, sequence: B}
  - {id: Tie2, kind: gameplay_event, event: Both, sequence: A}
  - {id: Unsafe, kind: gameplay_event, event: Horn, sequence: B, replay_safe: false, priority: 9, consume: true}
  - {id: Safe, kind: gameplay_event, event: Horn, sequence: Amb}
  - {id: Tag, kind: gameplay_event, event: Tagged, sequence: B, required_tag: Key}
scenarios:
  the instigator is the self of who plays it:
    - emit: Go
    - tick: 1
    - expect_log: [npc]
  a level script gives the target of its event:
    - launch: Ev
    - emit: {event: Hit, to: box, data: {damage: 1}}
    - tick: 1
    - expect_log: [box]
  or the actor, for an event that has one:
    - launch: Entry
    - teleport: {entity: box, to: [0, -200]}
    - tick: 1
    - expect_log: [box]
  a timeout gives back input, tracks and roles:
    - launch: Timeout
    - tick: 29
    - expect: hero.hp > 3
    - tick: 3
    - expect_log: [cut]
    - expect: "position(hero).x == 0 and hero.hp == 3 and count_tagged('Old') == 0 and not input_locked()"
  a safe trigger wins over an unsafe one in replay playback:
    - replay: true
    - emit: Horn
    - tick: 1
    - expect_log: [amb]
    - expect_diagnostic: replay-unsafe
  replay safety is checked again in the queue:
    - launch: A
    - tick: 1
    - emit: Horn
    - tick: 1
    - replay: true
    - tick: 2s
    - replay: false
    - expect_log: [a0, a1]
    - emit: Horn
    - tick: 1
    - expect_log: [b0]
  the first declared wins a tie, and plays once:
    - emit: Both
    - tick: 1
    - emit: Both
    - tick: 3s
    - expect_log: [b0]
  an ambient track is sensed:
    - launch: AmbMove
    - tick: 40
    - expect_log: [out false, a0]
  a cutscene that ends in a volume sets off its trigger:
    - launch: Into
    - tick: 61
    - expect_log: []
    - tick: 1
    - expect_log: [out true, a0]
  a skip ends at an action in a sub-sequence:
    - launch: SubHold
    - tick: 1
    - skip: true
    - tick: 5s
    - expect_log: []
    - complete: gate
    - tick: 1
    - skip: true
    - tick: 1
    - expect_log: [end, top]
  a line and a cutscene each hold the input lock:
    - launch: Sayer
    - launch: B
    - tick: 2s
    - expect: input_locked()
    - answer: 1
    - tick: 1
    - expect: not input_locked()
  a skip waits out a pause and a restore:
    - launch: A
    - tick: 1
    - pause: true
    - skip: true
    - tick: 9
    - expect_log: [a0]
    - save_and_restore: true
    - tick: 2s
    - expect_log: []
    - pause: false
    - tick: 1
    - expect_log: [a1]
