variables: {open: true, rings: 0}
events: {Bell: {}, Horn: {}, Siren: {}, Whisper: {}, Gate: {}, Chime: {}, Hit: {damage: int}, Visit: {}}
prefabs:
  Trap: {volume: {circle: 10}}
entities:
  hero: {at: [0, 0], shape: {circle: 4}, tags: [Player], variables: {hp: 3}}
  dog: {at: [0, 500], shape: {circle: 4}, tags: [Pet]}
  elder: {at: [0, 900]}
  pond: {at: [500, 500], volume: {circle: 20}}
  coin: {scripts: [Coin]}
trees:
  Story:
    do: {selector: [[{play: Audience}, {log: played}], {log: refused}]}
  Twice: {do: [{play: Long}, {play: Long}]}
  Coin: {do: [{wait_for: Take}, {launch: Long}, {despawn: self}]}
  Stubborn: {do: {while: true, do: {succeed: {play: Audience}}}}
sequences:
  Long: {length: 1s, tracks: [{events: [{at: 0s, do: {log: long}}, {at: 1s, do: {log: long ends}}]}]}
  Firm: {length: 1s, skippable: false, tracks: [{events: [{at: 1s, do: {log: firm ends}}]}]}
  Short: {length: 0.1s, tracks: [{events: [{at: 0s, do: {log: short}}]}]}
  Urgent: {length: 0.1s, tracks: [{events: [{at: 0s, do: {log: urgent}}]}]}
  Audience: {length: 0.1s, roles: {host: elder}, tracks: [{events: [{at: 0s, do: {log: audience}}]}]}
  Who: {length: 0.1s, roles: {lead: instigator}, tracks: [{events: [{at: 0s, do: {log: "${name(lead)}"}}]}]}
  Ring: {ambient: true, length: 0.1s, tracks: [{events: [{at: 0s, do: {set: {rings: rings + 1}}}]}]}
  Nested: {length: 0.1s, tracks: [{events: [{at: 0s, hold: true, do: {play: Short}}]}]}
triggers:
  - {id: Bell, kind: gameplay_event, event: Bell, sequence: Short}
  - {id: Whisper, kind: gameplay_event, event: Whisper, sequence: Short, busy: drop, consume: true}
  - {id: Horn, kind: gameplay_event, event: Horn, sequence: Urgent, priority: 5}
  - {id: Siren, kind: gameplay_event, event: Siren, sequence: Urgent, priority: 9, busy: interrupt}
  - {id: Gate, kind: gameplay_event, event: Gate, sequence: Short, when: open, consume: true, replay_safe: false}
  - {id: Chime, kind: gameplay_event, event: Chime, sequence: Ring, cooldown: 1s}
  - {id: Visit, kind: gameplay_event, event: Visit, sequence: Audience, consume: true}
  - {id: Hit, kind: gameplay_event, event: Hit, sequence: Who, when: event.damage >= instigator.hp}
  - {id: Pond, kind: area_enter, volume: pond, sequence: Who, by: Pet}
scenarios:
  the queue goes by priority, and holds a winner once:
    - launch: Long
    - tick: 5
    - emit: Bell
    - tick: 5
    - emit: Horn
    - emit: Bell
    - tick: 2s
    - expect_log: [long, long ends, urgent, short]
  drop gives up and spends nothing:
    - launch: Long
    - tick: 1
    - emit: Whisper
    - tick: 2s
    - expect_log: [long, long ends]
    - expect_diagnostic: sequence-dropped
    - emit: Whisper
    - tick: 1
    - expect_log: [short]
  drop also yields to a better request of its own tick:
    - emit: Whisper
    - emit: Horn
    - tick: 1s
    - expect_log: [urgent]
  interrupt skips, with all the effects:
    - launch: Long
    - tick: 5
    - emit: Siren
    - tick: 1
    - expect_log: [long, long ends, urgent]
  interrupt queues behind what cannot be skipped:
    - launch: Firm
    - tick: 5
    - emit: Siren
    - skip: true
    - tick: 55
    - expect_log: []
    - tick: 1
    - expect_log: [firm ends, urgent]
  a queued request is checked again:
    - launch: Long
    - tick: 1
    - emit: Gate
    - tick: 1
    - set: {open: false}
    - tick: 2s
    - expect_log: [long, long ends]
    - set: {open: true}
    - launch: Long
    - tick: 1
    - emit: Gate
    - tick: 1
    - replay: true
    - tick: 2s
    - expect_log: [long, long ends]
    - replay: false
    - emit: Gate
    - tick: 1
    - expect_log: [short]
  a missing role fails the play and spends no trigger:
    - despawn: elder
    - launch: Story
    - emit: Visit
    - tick: 2
    - expect_log: [refused]
    - expect: not input_locked()
    - spawn: {prefab: Trap, name: elder, at: [0, 900]}
    - emit: Visit
    - tick: 1
    - expect_log: [audience]
  a script that asks for ever does not hang the game:
    - despawn: elder
    - launch: Stubborn
    - tick: 3
    - expect: running('Stubborn')
  cancelling a play withdraws it:
    - launch: Long
    - launch: Story
    - tick: 5
    - stop: Story
    - tick: 2s
    - expect_log: [long, long ends]
  control does not return between cutscenes:
    - launch: Twice
    - tick: 1
    - repeat: 120
      do: [{expect: input_locked()}, {tick: 1}]
    - expect: not input_locked()
  a cutscene outlives the entity that launched it:
    - emit: {event: Take, to: coin}
    - tick: 2s
    - expect_log: [long, long ends]
  a cooldown counts from the start, and an ambient sequence does not queue:
    - launch: Long
    - emit: Chime
    - tick: 59
    - emit: Chime
    - tick: 1
    - expect: rings == 1
    - emit: Chime
    - tick: 1
    - expect: rings == 2
  a condition sees the event and the instigator:
    - emit: {event: Hit, to: hero, data: {damage: 2}}
    - tick: 1
    - expect_log: []
    - expect_diagnostic: trigger-lost
    - launch: Long
    - tick: 1
    - emit: {event: Hit, to: hero, data: {damage: 3}}
    - tick: 2s
    - expect_log: [long, long ends, hero]
  by says who may enter:
    - teleport: {entity: hero, to: [500, 500]}
    - tick: 1s
    - teleport: {entity: dog, to: [500, 500]}
    - tick: 1s
    - expect_log: [dog]
  the instigator of a play is the self of who played it:
    - launch: {script: Ask, on: dog}
    - tick: 1
    - expect_log: [dog]
  a cutscene cannot wait for another:
    - launch: Nested
    - tick: 1s
    - expect_diagnostic: cannot-wait
    - expect: not input_locked()
---
trees:
  Ask: {do: {play: Who}}
